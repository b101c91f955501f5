"""The Update panel fits its rows, holds them still, and says only what it shows."""

import pytest
from playwright.sync_api import expect

from tests.browser.arithmetic import assert_arithmetic


@pytest.mark.parametrize(
    "query",
    [
        "data=overlap&algorithm=svm&step=3",
        "data=classes&classes=20&algorithm=delta&step=3",
        "data=iris&negative=each&more=all&algorithm=logistic&batch=1&step=60",
    ],
)
def test_the_panel_needs_no_scrolling(app, query):
    assert app.open(query).panel.evaluate("panel => panel.scrollHeight - panel.clientHeight") <= 1


def test_the_class_tabs_keep_their_positions_between_steps(app):
    app.open("data=classes&algorithm=logistic&batch=1")
    tabs, positions = app.panel.get_by_role("group", name="Classes").get_by_role("button"), set()
    for _ in range(6):
        app.press("Step")
        positions.add(tuple((box["x"], box["y"]) for box in (t.bounding_box() for t in tabs.all())))
    assert [len(layout) for layout in positions] == [4], positions


def test_a_many_class_step_without_an_update_prints_both_scores(app):
    expect(app.open("data=classes&step=2").panel).to_contain_text("nothing changes")
    assert_arithmetic(app.panel, minimum_count=2)


def test_weights_are_counted_as_shown_only_when_they_are(app):
    app.open("data=digits&negative=each&algorithm=fisher&step=2")
    expect(app.panel).to_contain_text("scatter within")
    expect(app.panel).not_to_contain_text("Showing")
    expect(app.press("End").panel).to_contain_text("Showing 3 of 64 weights")
