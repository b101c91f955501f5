"""Answers and progress in lessons: what is kept, what is shared, and how it is presented."""

import json

from playwright.sync_api import expect

from tests.browser.test_lessons import answer, expect_unmet, heading, load, outcome, visit
from tests.lessons.test_files import EXAMPLE

DIVERGES = "Send it up without limit"


def get_notice(app):
    return app.page.locator(".deck .changed")


def test_a_prediction_survives_a_reload_and_a_return_but_is_not_shared(app, visitor):
    def expect_answered():
        expect(outcome(app)).to_contain_text("Not this time. Each step leaps over the valley")
        expect(app.page.locator(".choices .wrong")).to_have_text("Leave it a little short")
        expect(app.page.locator(".choices .right")).to_contain_text(DIVERGES)
        app.until(rate="1", step="6")
        expect(get_notice(app)).to_be_hidden()

    visit(app, "lesson=delta&slide=3").press("Leave it a little short")
    expect_answered()
    link = app.page.url
    app.reload()
    expect_answered()
    app.press("Next slide").until(slide="4").press("Previous slide")
    expect_answered()
    visit(app, "lesson=delta&slide=3")
    expect_answered()

    app.press("Step")
    expect(get_notice(app)).to_contain_text("has changed since this answer")
    app.press("Restore")
    expect_answered()

    other = visitor()
    other.page.goto(link)
    other.until(rate="0.001", slide="3")
    expect(outcome(other)).to_be_empty()
    other.press(DIVERGES)
    expect(outcome(other)).to_contain_text("Right.")

    app.press("Reset slide").until(rate="0.001").reload()
    expect(app.button(DIVERGES)).to_be_enabled()
    expect(outcome(app)).to_be_empty()


def test_a_number_is_marked_on_the_readers_weights_and_is_kept(app):
    visit(app, "lesson=voting&slide=1").until(data="votes")
    expect(app.page.locator(".estimate")).to_contain_text("Answer to within 1%")
    app.page.get_by_label("Weight of great").fill("1")
    app.page.keyboard.press("Enter")
    app.until(start="1,-0.9,0.7,-0.6,-0.2").page.get_by_label("Your answer").fill("9/10")
    expect(app.reload().page.get_by_label("Your answer")).to_have_value("9/10")
    app.press("Check")
    for _ in range(2):
        expect(outcome(app)).to_contain_text("Right: 0.9. Two votes of 1, one of −0.9")
        expect(app.page.get_by_test_id("verdict")).to_contain_text("z = 0.9,")
        expect(app.page.get_by_label("Your answer")).to_have_value("9/10")
        visit(app, "lesson=voting&slide=1")


def test_a_question_waits_for_the_scene_that_it_describes(app):
    visit(app, "lesson=margin&slide=3").until(data="blank")
    app.drag((0.25, 1), (1.5, 1))
    expect(get_notice(app)).to_contain_text("needs the points as the slide had them")
    answer(app, "3/16")
    expect(app.banner).to_contain_text("Restore the slide, then answer")
    expect(outcome(app)).to_be_empty()
    app.press("Restore")
    expect(get_notice(app)).to_be_hidden()
    app.press("Check")
    expect(outcome(app)).to_contain_text("Right: 0.1875.")


def test_a_tasks_explanation_shows_only_beside_a_solution(app, visitor):
    visit(app, "lesson=hyperplane&slide=2").until(line="3,4,-5")
    bias = app.page.get_by_label("b", exact=True)
    bias.fill("-11")
    expect(outcome(app)).to_contain_text("Done. With b = −11")
    solved_link = app.until(line="3,4,-11").page.url
    bias.fill("-7")
    expect_unmet(app)
    expect(get_notice(app)).to_contain_text("You met this goal earlier")
    unsolved_link = app.until(line="3,4,-7").page.url
    app.press("Next slide").until(slide="3").press("Previous slide").until(line="3,4,-11")
    expect(outcome(app)).to_contain_text("Done. With b = −11")

    other = visitor()
    for link, line in ((solved_link, "3,4,-5"), (unsolved_link, "3,4,-7")):
        other.page.goto(link)
        expect_unmet(other.until(line=line))
        expect(get_notice(other)).to_be_hidden()


def test_progress_of_the_first_release_opens_and_its_deletion_can_be_undone(app):
    outline = {"title": "Old", "summary": "", "group": "", "minutes": 3, "slides": ["", "", ""]}
    source = EXAMPLE.replace("=perceptron", "=perceptron&panel=wieghts")
    storage = {
        "linear-playground/progress": [["neuron", [1, 2, 3]], ["own-old", [1, 3]]],
        "linear-playground/lessons": [["own-old", outline | {"name": "own-old", "source": source}]],
    }
    for key, entries in storage.items():
        script = "([key, text]) => localStorage.setItem(key, text)"
        visit(app).page.evaluate(script, [key, json.dumps(entries)])
    finished, begun = (app.page.get_by_role("img", name=f"{n} of 3 slides done") for n in (3, 2))
    visit(app, "lesson=own-old").until(data="li_hang")
    answer(app, "3")
    expect(outcome(app)).to_contain_text("Right: 3.")

    app.until(step="1").press("All lessons")
    expect(finished.or_(begun)).to_have_count(2)
    app.press("Clear my progress")
    expect(finished.or_(begun)).to_have_count(0)
    app.reload().press("Undo: restore my progress")
    expect(finished.or_(begun)).to_have_count(2)
    app.press("Remove Old")
    expect(begun).to_have_count(0)
    app.page.keyboard.press("Control+z")
    expect(begun).to_have_count(1)
    expect(outcome(visit(app, "lesson=own-old&slide=1"))).to_contain_text("Right: 3.")


def test_a_misspelt_file_is_refused_by_name(app):
    news = load(visit(app), EXAMPLE.replace("w + y x", r"\theta"))
    expect(news).to_contain_text(r"Line 8: \theta looks like LaTeX")


def test_a_clicker_reveals_and_turns_slides_when_presenting(app):
    press = app.page.keyboard.press
    visit(app, "lesson=mistakes&slide=2&present=1").until(step="1")
    press("PageDown")
    expect(outcome(app)).to_contain_text("It scores 22")
    expect(app.page.locator(".choices .right")).to_contain_text("No")
    expect(app.page.locator(".choices .wrong")).to_have_count(0)
    press("PageDown")
    app.until(slide="3").page.get_by_label("Your answer").focus()
    expect(outcome(app)).to_be_empty()
    for _ in range(3):  # reveal, turn, and reveal the task
        press("PageDown")
    expect(outcome(app)).to_contain_text("Like this. It took 7 updates")
    press("PageUp")
    expect(outcome(app)).to_contain_text("The answer is 4.")
    app.until(slide="3", step="3", present="1")

    app.press("Stop presenting")
    press("PageDown")
    expect(app.player).not_to_have_attribute("data-step", "3")
    assert app.settle().query["slide"] == "3"


def test_n_on_the_plot_goes_to_a_point_and_stays_on_the_slide(app):
    visit(app, "lesson=similarity&slide=2").until(data="blank")
    app.page.get_by_role("application", name="Cursor on the plot").press("n")
    expect(app.page.get_by_test_id("at-cursor")).to_contain_text("Point")
    assert app.settle().query["slide"] == "2"
    heading(app).press("n")
    app.until(slide="3")
