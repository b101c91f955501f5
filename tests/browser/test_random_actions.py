"""Seeded random actions through the whole app, with invariants checked between them.

`RANDOM_ACTION_COUNT` sets the total number of actions, and `RANDOM_ACTION_SEED` the first seed.
Odd seeds run with `LATENCY_MS` of latency on HTTP and the WebSocket.
"""

import math
import os
import random
import re

import pytest

from tests.browser.random_actions import (
    ALL_WEIGHTS,
    IN_PAGE_WEIGHTS,
    NO_ACTION,
    PAGE_TIMEOUT_MS,
    open_link,
    perform_action,
)
from tests.browser.readout_invariant import find_readout_errors
from tests.browser.reload_invariant import (
    find_link_errors,
    find_reload_errors,
    track_activity,
    wait_for_state,
)

LATENCY_MS = 300
ACTIONS_PER_SEED, RELOAD_INTERVAL, LINK_INTERVAL = 60, 12, 20
FIRST_SEED = int(os.environ.get("RANDOM_ACTION_SEED", 0))
SEED_COUNT = int(os.environ.get("RANDOM_ACTION_COUNT", 120)) // ACTIONS_PER_SEED
INVALID_TEXT = re.compile(
    r"\bNaN\b|\bnan\b|undefined|Infinity|\[object|«|»|Traceback|not understood"
)


def create_app(visitor, latency_ms):
    app = visitor()
    app.page.set_default_timeout(PAGE_TIMEOUT_MS)
    return track_activity(app.add_latency(latency_ms) if latency_ms else app)


def collect_page_errors(app):
    """Return a list to which script errors and failed requests are appended as they occur."""
    errors = []
    # Streamlit looks for its server under each part of the path, and refusals have a status.
    app.page.on(
        "console",
        lambda it: (
            it.type == "error" and "Failed to load" not in it.text and errors.append(it.text)
        ),
    )
    app.page.on("pageerror", lambda error: errors.append(error.stack))
    app.page.on("response", lambda it: it.status in (400, 500) and errors.append(it.url))
    return errors


def check_readouts(app):
    """The URL may lag the picture, so a violation counts if it remains when the page is stable."""
    if errors := find_readout_errors(app.settle()):
        wait_for_state(app)
        errors = find_readout_errors(app)
    return errors


@pytest.mark.parametrize(
    ("seed", "latency_ms"),
    [(seed, LATENCY_MS * (seed % 2)) for seed in range(FIRST_SEED, FIRST_SEED + SEED_COUNT)],
)
def test_random_actions_keep_the_invariants(visitor, seed, latency_ms):
    app, rng, log = create_app(visitor, latency_ms), random.Random(seed), []
    errors, readout_check_count = collect_page_errors(app), 0
    app.open()

    def act(weights):
        log.append(perform_action(app, rng, weights))
        print(log[-1], app.page.url)
        return log[-1]

    for index in range(1, ACTIONS_PER_SEED + 1):
        if index % RELOAD_INTERVAL == 0:
            errors += find_reload_errors(app, lambda: act(IN_PAGE_WEIGHTS))
        else:
            act({open_link: 1} if index % RELOAD_INTERVAL == 5 else ALL_WEIGHTS)
        # With latency, half of the actions overtake the replies to the previous one.
        if not app.button("Pause").count() and not (latency_ms and rng.random() < 0.5):
            readout_errors = check_readouts(app)
            readout_check_count += readout_errors is not None
            errors += readout_errors or []
        errors += INVALID_TEXT.findall(app.page.locator("body").inner_text())
        errors += app.page.get_by_test_id("stException").all_inner_texts()
        if index % LINK_INTERVAL == 0:
            errors += find_link_errors(app)
        assert not errors, "\n".join(errors)
    print(f"The readouts were checked {readout_check_count} times.")
    assert sum(entry != NO_ACTION for entry in log) > ACTIONS_PER_SEED / 2
    assert readout_check_count >= 3


def test_the_readout_invariant_detects_the_readouts_of_another_line(visitor):
    app = create_app(visitor, 0).open("data=overlap&holdout=0.3&algorithm=logistic&step=3")
    assert check_readouts(app) == []
    # The server now judges another line than the one that is drawn.
    app.page.route(
        "**/ask/judge*",
        lambda route: route.continue_(post_data=route.request.post_data.replace("[1,", "[-1,")),
    )
    errors = check_readouts(app.open("data=overlap&holdout=0.3&algorithm=logistic&line=1,2,0"))
    names = {error.split()[0] for error in errors}
    assert names == {"mistakes", "accuracy", "test", "loss", "margin", "to_go", "The"}


def test_the_readout_invariant_detects_a_line_that_is_not_drawn(visitor):
    app = create_app(visitor, 0).open("line=1,2,0")
    assert check_readouts(app) == []
    app.plot.locator("canvas").nth(2).evaluate("(canvas) => canvas.getContext('2d').reset()")
    [error] = check_readouts(app)
    assert "is not drawn" in error


def test_the_reload_invariant_detects_lost_state(visitor):
    app = create_app(visitor, LATENCY_MS).open("step=2")
    step = app.button("Step").click
    assert find_reload_errors(app, step) == []
    app.page.evaluate(
        "history.replaceState = history.pushState = Storage.prototype.setItem = () => {}; null"
    )
    assert any("step is" in error for error in find_reload_errors(app, step))


def type_probability(app):
    app.page.get_by_label("The threshold's probability").fill("0.2")


@pytest.mark.parametrize(
    ("query", "action", "expected"),
    [
        ("panel=scores", type_probability, {"cut": repr(math.log(0.2 / 0.8))}),
        ("", lambda app: app.button("Jump to the optimum").click(), {"step": "optimum"}),
        ("panel=compare&part=sweep", lambda app: app.button("Use it").click(), {"step": "optimum"}),
    ],
    ids=["probability", "optimum", "sweep"],
)
def test_an_action_survives_an_immediate_reload(visitor, query, action, expected):
    app = create_app(visitor, LATENCY_MS).open(f"data=overlap&algorithm=logistic&step=5&{query}")
    assert find_reload_errors(app, lambda: action(app)) == []
    assert expected.items() <= app.query.items()
