"""Every equation that the Exercises panel prints is true to the digits shown."""

import re

import pytest
from playwright.sync_api import expect

from core import ALGORITHMS, LOSSES
from playground.exercises.paper.catalogue import KINDS
from tests.browser.arithmetic import assert_arithmetic, read_text
from tests.browser.driver import read
from tests.browser.test_exercises import answer, boxes

RUNS = [
    *(f"algorithm={name}" for name in ALGORITHMS if name != "descent"),
    *(f"algorithm=descent&loss={name}&batch=1&rate=0.1" for name in LOSSES),
    "algorithm=perceptron&rate=0.1&class_weight=balanced",
    "algorithm=logistic&batch=3&penalty=0.1",
]


def open_without_reload(app, query):
    """Reach a link by the browser's Back, which is much quicker than loading the page."""
    app.page.evaluate(
        """(href) => new Promise((resolve) => {
            addEventListener("popstate", resolve, { once: true });
            history.replaceState(history.state, "", href);
            history.pushState(history.state, "", href + "&back");
            history.back();
        }).then(() => {})""",
        f"?{query}",
    )
    return app.settle()


@pytest.mark.parametrize(
    ("data", "unasked"),
    [
        ("data=overlap&n=20&start=0.3,-0.7,0.1", "fisher"),
        ("data=classes&classes=3&n=30", "fisher|delta|logistic|descent|newton|svm"),
    ],
    ids=["two classes", "three classes"],
)
def test_the_working_and_the_marking_of_a_prediction(app, data, unasked):
    app.open("panel=exercises")
    for run in RUNS:
        open_without_reload(app, f"{data}&{run}&every=1&panel=exercises")
        if re.search(unasked, run):
            expect(app.panel).to_contain_text(re.compile("by hand|no updates to predict"))
            assert_arithmetic(app.panel, minimum_count=0)
            continue
        equation_count = 0
        for _ in range(2):
            marking = answer(app, *[97] * boxes(app).count())
            expect(marking).to_contain_text("Not quite")
            equation_count += len(assert_arithmetic(app.panel, minimum_count=0))
            # The numbers beside the boxes are those that the working arrives at.
            working = read_text(app.panel.locator(".predict > div").last)
            for truth in app.panel.locator(".truth").all_inner_texts():
                assert truth.removeprefix("= ") in working, (run, working)
            app.press("Next")
        assert equation_count >= (2 if "newton" in run else 4), run


def test_the_sizes_that_the_marker_names_are_true(app):
    app.open("data=li_hang&rate=0.123&start=1,-4,1&panel=exercises")
    truth = [1 + 3 * 0.123, -4 + 3 * 0.123, 1 + 0.123]
    sentence = answer(app, truth[0], 5, truth[2]).inner_text()
    assert read(re.search(r"w₂ is (\S+) too high", sentence)[1]) == round(5 - truth[1], 2)
    sentence = answer(app.press("Back"), *(2.5 * value for value in truth)).inner_text()
    assert "2.5 times the true numbers" in sentence
    assert "η = 0.123" in answer(app.press("Back"), 4, -1, 2).inner_text()


def test_the_worked_solutions_of_paper_problems(app):
    app.open("panel=exercises&exercise=perceptron&problem=1").press("Show all")
    assert_arithmetic(app.panel.locator(".worked"), minimum_count=14)
    app.press("Print a sheet")
    for checkbox in app.page.get_by_role("dialog").get_by_role("checkbox").all():
        checkbox.check()
    app.page.get_by_role("combobox", name="Problems").select_option("24")
    solutions = app.page.get_by_role("document", name="The sheet").locator(".worked")
    expect(solutions).to_have_count(24)
    minimum_counts = {"perceptron": 14, "delta": 12, "svm": 1, "fisher": 5}
    for kind, solution in zip([*KINDS] * 6, solutions.all(), strict=True):
        assert_arithmetic(solution, minimum_counts[kind])
