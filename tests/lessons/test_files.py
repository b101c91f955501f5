"""A lecturer's own file: the documented example, and what is said of a damaged one."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playground.lessons import reader, shelf
from playground.lessons.links import Link
from playground.lessons.measures import MEASURES
from playground.lessons.prose import Prose
from tests.app.asking import ask

GUIDE = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1]


def load(source):
    """As the page does."""
    outline = ask("lesson_outline", {}, source=source)
    for slide in range(1, len(outline["slides"]) + 1):
        ask("lesson_rehearse", {}, source=source, slide=slide)
    return outline


def check(href, source=EXAMPLE, slide=3):
    link = Link.parse(href)
    details = {"source": source, "slide": slide, "shown": link.snapshot()}
    return ask("lesson_check", link.settings, edits=link.edits or "", **details)


def test_the_documented_example_loads_and_plays():
    assert load(EXAMPLE)["slides"] == ["The first update", "", ""]
    assert load("\ufeff" + EXAMPLE.replace("\n", "\r\n"))["title"] == "Three points"
    assert ask("lesson_mark", {}, source=EXAMPLE, slide=1, guess=3)["right"]
    assert ask("lesson_mark", {}, source=EXAMPLE, slide=2, guess=1)["choice"] == 0
    assert check("data=li_hang&line=1,1,-4")["met"]
    assert not check("data=li_hang&line=1,1,-2.5")["met"]


def test_the_guide_names_every_lesson_key_and_measure():
    for name, source in shelf.sources().items():
        lesson = reader.read(source)
        assert f"| {lesson.title} | `{name}` | {lesson.minutes} |" in GUIDE
    for name in (*MEASURES, *reader._SLIDE_KEYS):
        assert re.search(rf"`{name}[`(]", GUIDE), name


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('title = "Three points"', "", "The lesson has no “title”"),
        ('"Three points"', '"Three points', r"not a lesson in TOML.*line 1"),
        ("minutes = 3", 'minutes = "3"', "The lesson's “minutes”: It must be a number"),
        ("hint =", "hnit =", "Slide 3 has an unknown key, “hnit”. Did you mean “hint”"),
        ("scene =", "# ", "Slide 1 has no “scene”"),
        ("data=li_hang", "data=nope", "Slide 1, “scene”: The setting data must be one of"),
        ("data=li_hang", "data=file", "Slide 1, “scene”: .* kept in one browser"),
        ("=perceptron", "=perceptron#edits=x", "Slide 1, “scene”: The edited points are damaged"),
        ("step=1", "stpe=1", "Slide 1, “show”: A link has no setting called “stpe”"),
        ("step=1", "step=-1", "Slide 1, “show”: The setting step must be a whole number"),
        ("{points}", "{pionts}", "Slide 1, “text”: “pionts” is not a measure. Did you mean points"),
        ("{points}", "{__import__('os')}", "Slide 1, “text”: .* is not a measure"),
        ("{points}", "{points(3)}", "Slide 1, “text”: The measure points takes nothing"),
        ("y x$.", "y x.", r"Slide 1, “text”: A \$ is never closed"),
        ("weight(1)", "weight(9)", "Slide 1, “answer”: There is no feature “9”"),
        ("weight(1)", "ending", "Slide 1, “answer”: It must be a number"),
        ("weight(1)", "margin @ before", "Slide 1, “answer”: It has no value"),
        ("score(3, 3)", "score(3, x)", "Slide 1, “explain”: “3, x” is not a place"),
        ('answer = "weight(1)"', "", "Slide 1 has “ask”, so it needs “choices” or"),
        ("tool =", 'answer = "bias"\ntool =', "Slide 3 has both “answer” and “goal”"),
        ("= cycling", "= converged", "Slide 2, “choices”: Exactly one .* 2 are"),
        ("= cycling", "> cycling", "Slide 2, “choices”: “ending” is a word"),
        ("updates = 7", "updates = 8", "Slide 2, “claims”: .* the sides are 7 and 8"),
        ("updates = 7", "updates=7", "Slide 2, “claims”: .* is not a condition"),
        ("line=1,1,-4", "line=1,1,-2.5", "Slide 3, “goal”: .* is not met after “show”"),
        ("line=1,1,-4", "line=1,1", "Slide 3, “show”: A line here is 3 numbers"),
        ("margin > margin @ before", "mistakes = 0", "Slide 3, “goal”: It is met before"),
        ('show = "line=1,1,-4"', "", "Slide 3 has “goal”, so it needs “show”"),
        ('tool = "line"', 'tool = "saw"', "Slide 3, “tool”: It must be one of move"),
        ('tool = "line"', "controls.rate = [1, -1]", "Slide 3, “controls”: The setting rate must"),
        ('tool = "line"', "controls.pace = [1, 2]", "Slide 3, “controls”: There is no setting"),
    ],
)
def test_a_damaged_file_is_refused_with_the_slide_and_the_key(old, new, said):
    assert old in EXAMPLE
    with pytest.raises(ValueError, match=said):
        load(EXAMPLE.replace(old, new, 1))


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (EXAMPLE + "#" * reader.MOST_BYTES, "at most 64 KB"),
        ('title = "t"\n' + '[[slide]]\ntext = "t"\n' * 41, "41 slides, and the limit is 40"),
        ("title = " + "[" * 5_000, "not a lesson"),
        ("", "has no “title”"),
    ],
    ids=["size", "slides", "depth", "empty"],
)
def test_limits(source, said):
    with pytest.raises(ValueError, match=said):
        load(source)


@given(
    st.sampled_from([*reader._SLIDE_KEYS]),
    st.sampled_from(["1", "true", "nan", "[]", "[[1], {}]", "{ a = 1 }", '""', "1979-05-27"]),
)
def test_a_value_of_the_wrong_type_is_named(key, value):
    source = f'title = "t"\n[[slide]]\n{key} = {value}'
    with pytest.raises(ValueError, match=r"^Slide 1"):
        load(source)


def test_lists_are_kept_apart_and_latex_is_named():
    assert [runs[0].content for runs in Prose.parse("Two:\n- a\n- b").paragraphs] == [
        "Two:",
        "• a",
        "• b",
    ]
    with pytest.raises(ValueError, match="looks like LaTeX"):
        Prose.parse(r"$\frac{1}{2}$")


def test_markup_gives_runs_of_text():
    text = r"'<b>a</b> \$5 **{points} $x_{1}$**'"
    source = f'title = "t"\n[[slide]]\nscene = "data=and"\ntext = {text}'
    (runs,) = ask("lesson_card", {}, source=source, slide=1)["text"]
    assert "".join(run["value"] for run in runs if not run["styles"]) == "<b>a</b> $5 "
    assert [(run["value"], run["styles"]) for run in runs if run["styles"]] == [
        (4, ["strong"]),
        (" ", ["strong"]),
        ("x", ["strong", "maths", "var"]),
        ("1", ["strong", "maths", "sub"]),
    ]


@pytest.mark.parametrize(
    ("href", "said"),
    [
        ("data=blobs&gap=9&line=1,1,-2", "needs “Data” as the slide had it"),
        ("data=li_hang&line=1,1,-4#edits=2,0,0,0", "needs the points as the slide had them"),
        ("data=li_hang&start=1,1,-4", "needs “Start at” as the slide had it"),
    ],
)
def test_a_task_is_not_met_by_changing_the_question(href, said):
    reply = check(href)
    assert reply["goals"][0]["met"] and not reply["met"]
    assert said in reply["astray"]


def test_a_line_to_be_dragged_is_not_met_by_playing_the_run():
    reply = check("data=blobs&n=30&seed=1&step=end", shelf.sources()["classification"])
    assert reply["goals"][0]["met"] and not reply["met"]
    assert "one of your own" in reply["astray"]


def test_a_scene_that_cannot_be_trained_just_misses_the_goal():
    reply = check("data=li_hang#edits=2")
    assert not reply["met"] and not reply["goals"][0]["met"]


def test_the_last_step_by_its_number_is_the_end_of_the_run():
    scene = "data=overlap&n=60&algorithm=delta&batch=all&rate=0.5"
    by_number, by_name = (
        check(f"{scene}&step={step}", shelf.sources()["delta"], 4) for step in (41, "end")
    )
    assert by_number["met"] and by_number == by_name
