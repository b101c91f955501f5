"""The memory budget: eviction, refusal, and estimates that are at least the measured peaks."""

import gc
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import numpy as np
import pytest

from playground import fit
from playground.data.shelf import MissingFile, Payload
from playground.lessons.links import Link
from playground.lessons.sight import Studio
from playground.memory import BUDGET, MB, MemoryAccount, MemoryBudget, MemoryLimitError
from playground.recent import Recent, cache_in_budget
from playground.server.desk import Desk
from tests.app.asking import ask, frames
from tests.files.large_tables import make_categorical_csv, make_numeric_csv


def create_cache(budget, byte_count):
    account = MemoryAccount(budget)
    cache = Recent(1, account)
    account.charge(cache.get("key", lambda: Payload(b"")), byte_count)
    return account, cache


def test_a_reservation_evicts_the_least_recently_used_caches_and_no_more():
    budget = MemoryBudget(800 * MB)
    owners = [create_cache(budget, 200 * MB) for _ in range(3)]
    owners[0][0].touch()
    with budget.reserve(250 * MB, "Work"):
        assert [len(list(cache)) for _, cache in owners] == [1, 0, 1]
        assert budget.used_bytes == 650 * MB
    assert budget.used_bytes == 400 * MB


def test_work_that_can_never_fit_is_refused_and_evicts_nothing():
    budget = MemoryBudget(800 * MB)
    account, _cache = create_cache(budget, 200 * MB)
    refusal = pytest.raises(MemoryLimitError, match=r"Work needs about 750 MB.*limit of 800 MB")
    with refusal, budget.reserve(750 * MB, "Work"):
        pass
    assert account.cached_bytes == 200 * MB


def test_one_job_may_exceed_the_soft_limit_but_idle_caches_and_uploads_may_not():
    budget = MemoryBudget(1600 * MB, soft_limit_bytes=800 * MB)
    with budget.reserve(1400 * MB, "Work"):
        assert budget.used_bytes == 1400 * MB
    with pytest.raises(MemoryLimitError, match=r"1,500 MB.*may take 1,400 MB.*limit of 1,600 MB"):
        budget.check(1500 * MB, "Work")
    with pytest.raises(MemoryLimitError, match="Uploads may take 400 MB"):
        budget.make_upload_room(401 * MB)
    owners = [create_cache(budget, 150 * MB) for _ in range(3)]
    budget.trim(owners[-1][0])
    assert [len(list(cache)) for _, cache in owners] == [0, 1, 1]


def test_large_work_waits_for_other_large_work_and_small_work_does_not():
    budget, order, started = MemoryBudget(800 * MB), [], threading.Event()

    def reserve(byte_count, name):
        started.set()
        with budget.reserve(byte_count, name):
            order.append(name)

    with ThreadPoolExecutor(2) as pool, budget.reserve(700 * MB, "first"):
        pool.submit(reserve, 500 * MB, "second")
        started.wait()
        pool.submit(reserve, 50 * MB, "small").result()
        order.append("first")
    assert order == ["small", "first", "second"]


def test_two_threads_that_would_wait_for_each_other_do_not_deadlock():
    budget, both_hold = MemoryBudget(800 * MB), threading.Barrier(2)

    def reserve_twice():
        with suppress(MemoryLimitError), budget.reserve(300 * MB, "Outer"):
            both_hold.wait()
            with budget.reserve(300 * MB, "Inner"):
                return True
        return False

    with ThreadPoolExecutor(2) as pool:
        results = [pool.submit(reserve_twice) for _ in range(2)]
        assert sorted(it.result(timeout=30) for it in results) == [False, True]


def test_visitors_who_arrive_together_are_all_served_within_the_budget(monkeypatch):
    monkeypatch.setattr(BUDGET, "limit_bytes", 160 * MB)
    desks, all_ready = [Desk() for _ in range(8)], threading.Barrier(8)
    files = [it.loader.shelf.add(make_numeric_csv(150_000, 4, k)) for k, it in enumerate(desks)]

    def open_file(desk, file):
        all_ready.wait()
        return ask("opening", {"data": "file", "file": file}, desk=desk, step=0)["data"]["total"]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(open_file, desks, files)) == [150_000] * 8
    assert BUDGET.used_bytes <= 160 * MB


def test_a_function_cache_is_charged_and_evicted(monkeypatch):
    calls = []
    repeat = cache_in_budget(4)(lambda text: calls.append(text) or text * 1_000_000)
    gc.collect()
    baseline = BUDGET.used_bytes
    assert repeat("a") == repeat("a") and calls == ["a"]
    assert BUDGET.used_bytes - baseline >= 1_000_000
    monkeypatch.setattr(BUDGET, "limit_bytes", MB)
    BUDGET.trim(MemoryAccount(BUDGET))
    repeat("a")
    assert calls == ["a", "a"]


def test_eviction_keeps_the_file_in_use_and_gives_the_same_run_again():
    desk = Desk()
    used, spare, newest = (desk.loader.shelf.add(make_numeric_csv(200, 2, it)) for it in range(3))
    desk.loader.shelf.in_use = {used}
    link = {"data": "file", "file": used, "algorithm": "delta"}
    expected = frames(ask("exact", link, desk=desk, step=50))
    desk.account.evict()
    gc.collect()
    assert desk.account.cached_bytes == 0
    np.testing.assert_equal(frames(ask("exact", link, desk=desk, step=50)), expected)
    assert len(desk.loader.shelf.table(newest).rows) == 200
    with pytest.raises(MissingFile):
        desk.loader.shelf.table(spare)


@pytest.mark.parametrize(
    ("link", "table_shape"),
    [
        ({"algorithm": "svm", "more": "all"}, (20_000, 40)),
        ({"algorithm": "newton", "more": "all", "holdout": "0.3", "flip": "0.1"}, (20_000, 40)),
        ({"algorithm": "fisher", "more": "all"}, (500, 500)),
        (
            {"data": "classes", "classes": "6", "n": "20000", "degree": "4", "algorithm": "svm"},
            None,
        ),
        ({"data": "overlap", "n": "100000", "algorithm": "logistic"}, None),
    ],
)
def test_what_is_allocated_was_estimated_first(link, table_shape, monkeypatch):
    desk, reserve, budgeted = Desk(), BUDGET.reserve, []
    if table_shape:
        link = link | {
            "data": "file",
            "file": desk.loader.shelf.add(make_numeric_csv(*table_shape)),
        }

    @contextmanager
    def record_reservation(*arguments):
        with reserve(*arguments):
            budgeted.append(BUDGET.used_bytes)
            yield

    for account in list(BUDGET.accounts):  # so that nothing else is freed meanwhile
        if account is not desk.account:
            account.evict()
    gc.collect()
    monkeypatch.setattr(BUDGET, "reserve", record_reservation)
    baseline = BUDGET.used_bytes
    tracemalloc.start()
    try:
        for question, details in [
            ("opening", {"step": 3}),
            ("scorecard", {"line": {"step": 3}, "threshold": 0}),
            ("proof", {"finished": False}),
            ("download", {}),
        ]:
            budgeted.clear()
            tracemalloc.reset_peak()
            with suppress(ValueError):  # not every panel takes every scene
                ask(question, link, desk=desk, **details)
            assert tracemalloc.get_traced_memory()[1] <= max(budgeted) - baseline, question
    finally:
        tracemalloc.stop()


def test_the_updates_of_a_lessons_scene_are_charged_and_refused_over_the_limit(monkeypatch):
    def parse_link(epochs):
        return Link.parse(f"data=digits&negative=each&algorithm=delta&step=end&epochs={epochs}")

    studio = Studio()
    sight = studio.sight(parse_link(2))
    bytes_before = studio.loader.account.cached_bytes
    assert sight.at_end
    assert studio.loader.account.cached_bytes - bytes_before > 0.9 * sight.scene.run.nbytes > MB
    monkeypatch.setattr(BUDGET, "limit_bytes", 200 * MB)
    longer = Studio().sight(parse_link(100))
    with pytest.raises(MemoryLimitError, match="Recording"):
        assert longer.at_end


def test_fit_refuses_a_one_hot_expansion_before_allocating_it(tmp_path, monkeypatch, capsys):
    (tmp_path / "table.csv").write_bytes(make_categorical_csv(20_000))
    monkeypatch.setenv("PLAYGROUND_MEMORY_MB", "512")
    monkeypatch.setattr(BUDGET, "limit_bytes", BUDGET.limit_bytes)  # which `fit` changes
    tracemalloc.start()
    status = fit.main([str(tmp_path / "table.csv")])
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    (message,) = capsys.readouterr().err.splitlines()
    assert status == 2 and "20,000 rows and 3,000 features" in message and "512 MB" in message
    assert peak_bytes < 20_000 * 3_000 * 8 / 2
