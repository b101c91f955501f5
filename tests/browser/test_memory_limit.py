"""A real server with a cap on its address space, and visitors who send it too much."""

import asyncio
import sys
import time
from pathlib import Path

import psutil
import pytest
from aiohttp import ClientResponseError
from playwright.sync_api import expect

from benchmarks.browser import APP, free_port, serve
from benchmarks.student import Student
from playground.memory import MB
from tests.event_loop import run_async
from tests.files.hostile_workbooks import HOSTILE_WORKBOOKS
from tests.files.large_tables import make_categorical_csv, make_numeric_csv

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")

BUDGET_MB = 1024
BASE_MB = 250  # what docs/hosting.md says the process needs besides
CAPPED_APP = (
    *("env", f"PLAYGROUND_MEMORY_MB={BUDGET_MB}", "prlimit", f"--as={3072 * MB}", *APP),
    *("--server.maxUploadSize", "40", "--server.disconnectedSessionTTL", "3"),
)


@pytest.fixture(scope="module")
def capped_server():
    """The URL and the process."""
    port = free_port()
    with serve(CAPPED_APP, port=port) as url:
        (process,) = [it for it in psutil.Process().children() if str(port) in it.cmdline()]
        yield url, process


def get_resident_mb(process, field):
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


def check_page_works(app):
    """A changed setting needs both a Streamlit rerun and a new run from our routes."""
    with app.page.expect_response("**/ask/opening") as opening:
        app.nudge("Noise")
    assert opening.value.status == 200
    assert app.settle().press("Step").step == 1


def test_hostile_files_are_refused_and_another_page_keeps_working(capped_server, visitor):
    url, _ = capped_server
    bystander, uploader = visitor(url).open("algorithm=logistic"), visitor(url).open()
    for make_workbook in HOSTILE_WORKBOOKS.values():
        with uploader.page.expect_response("**/_playground/files") as upload:
            uploader.upload(make_workbook(), "table.xlsx")
        assert upload.value.status == 422
        expect(uploader.banner).to_contain_text(upload.value.text())
    check_page_works(bystander)

    uploader.upload(make_categorical_csv(100_000))
    settings = uploader.until(data="file").query
    uploader.open(f"data=file&file={settings['file']}&more=all")
    expect(uploader.banner).to_contain_text("100,000 rows and 3,000 features")
    expect(uploader.banner).to_contain_text(f"limit of {BUDGET_MB:,} MB")
    check_page_works(bystander)


def test_eight_large_files_stay_in_the_budget_and_another_page_keeps_working(
    capped_server, visitor
):
    url, process = capped_server
    bystander = visitor(url).open("algorithm=logistic")

    async def upload_together():
        students = [Student(url, "") for _ in range(8)]
        contents = [make_numeric_csv(1_000_000, 4, seed) for seed in range(8)]

        async def open_file(student, content):
            await student.open()
            file = (await student.post("files", content))["file"]
            await student.change({"data": "file", "file": file})
            student.ahead.cancel()

        await asyncio.gather(*map(open_file, students, contents, strict=True))
        totals = [(await it.ask("opening", step=0))["data"]["total"] for it in students]
        with pytest.raises(ClientResponseError, match="422"):
            await students[0].post("files", bytes(41 * MB))
        await asyncio.gather(*(student.leave() for student in students))
        return totals

    assert run_async(upload_together()) == [1_000_000] * 8
    check_page_works(bystander)
    assert get_resident_mb(process, "VmHWM") < BUDGET_MB + BASE_MB


def test_an_upload_is_freed_after_its_visitor_has_left(capped_server):
    url, process = capped_server

    async def upload_and_leave():
        student = Student(url, "")
        await student.open()
        await student.post("files", make_numeric_csv(1_000_000, 4))
        held_mb = get_resident_mb(process, "VmRSS")
        student.ahead.cancel()
        await student.socket.close()
        async with asyncio.timeout(60):  # nothing here reaches Streamlit, which expires lazily
            while get_resident_mb(process, "VmRSS") > held_mb - 60:
                await asyncio.sleep(0.1)
            with pytest.raises(ClientResponseError, match="410"):
                while True:
                    await student.ask("source")
                    await asyncio.sleep(0.1)
        await student.leave()

    run_async(upload_and_leave())


def test_a_page_that_was_offline_until_its_file_was_freed_carries_on(capped_server, visitor):
    url, _ = capped_server
    app, sockets, is_offline = visitor(url), [], False

    def route_socket(socket):
        if is_offline:
            socket.close()
        else:
            sockets.extend([socket.connect_to_server(), socket])

    app.page.route_web_socket("**/_stcore/stream", route_socket)
    with app.open().page.expect_request("**/_playground/files") as upload:
        app.upload(make_numeric_csv(1_234, 2))
    expected_step = app.until(data="file").press("Step", 2).step
    is_offline = True
    for socket in sockets:
        socket.close()
    headers = {"X-Desk": upload.value.headers["x-desk"]}
    deadline = time.monotonic() + 60
    while app.page.request.post(f"{url}_playground/ask/source", headers=headers).status != 410:
        assert time.monotonic() < deadline, "the desk was not closed"
        app.page.wait_for_timeout(100)
    is_offline = False
    app.page.get_by_role("tab", name="Scores").click()
    expect(app.panel).to_contain_text("ROC AUC", timeout=60_000)
    assert app.expect_points(1_234).step == expected_step > 0 and app.query["data"] == "file"
