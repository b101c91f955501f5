"""What a student has typed into an exercise, and its marking, outlast a reload."""

from playwright.sync_api import expect

from playground.exercises.paper.catalogue import make_problem
from tests.browser.test_exercises import answer, boxes


def read_boxes(app):
    return [box.input_value() for box in boxes(app).all()]


def test_a_prediction_and_the_tally_survive_a_reload(app):
    marking, tally = (app.page.get_by_test_id(name) for name in ("marking", "tally"))
    app.open("data=adaline&step=2&panel=exercises")
    expect(app.page.get_by_test_id("precision")).to_contain_text("decimal places")
    boxes(app).first.fill("4/25")
    assert read_boxes(app.reload()) == ["4/25", "", ""]

    expect(answer(app, "4/25", "0,18", "0.34")).to_contain_text("Right.")
    app.until(step="3").reload()
    expect(marking).to_contain_text("Right.")
    expect(tally).to_have_text("1 of 1 right")
    assert read_boxes(app) == ["4/25", "0,18", "0.34"]

    app.press("Next").press("Reset")
    expect(tally).to_be_hidden()
    app.reload().press("Undo reset")
    expect(tally).to_have_text("1 of 1 right")
    expect(marking).to_be_empty()
    assert read_boxes(app) == ["", "", ""]


def test_too_few_digits_are_not_counted(app):
    app.open("data=li_hang&rate=0.0001&start=1,-4,1&panel=exercises")
    expect(answer(app, 1, -4, 1)).to_contain_text("too few digits")
    assert app.step == 0
    expect(answer(app, 1.0003, -3.9997, 1.0001)).to_contain_text("Right.")
    expect(app.page.get_by_test_id("tally")).to_have_text("1 of 1 right")


def test_a_paper_answer_survives_a_reload_and_another_problem(app):
    texts = [str(number) for number in make_problem("delta", 12).answer.numbers]
    app.open("panel=exercises&exercise=delta&problem=12")
    expect(answer(app, *texts)).to_contain_text("Right.")
    app.press("Show the first step").press("SVM")
    assert read_boxes(app) == ["", "", ""]
    app.press("Delta rule").until(exercise="delta").reload()
    expect(app.page.get_by_test_id("marking")).to_contain_text("Right.")
    expect(app.panel.locator(".worked > li")).to_have_count(1)
    assert read_boxes(app) == texts
