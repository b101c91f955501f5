"""A file with an unknown name or value is refused by name, and a stored one still plays."""

import re
from pathlib import Path

import pytest

from playground.lessons import shelf
from playground.lessons.validation import VIEW_VALUES
from tests.app.asking import ask
from tests.lessons.test_files import EXAMPLE, load

IGNORED_FAULTS = [
    ("w + y x", r"w + \theta", r"Line 8: \\theta looks like LaTeX"),
    ("w + y x", r"w + \beta x", r"Line 8: \\beta looks like LaTeX"),
    ("w + y x", r"w \times x", r"\\times looks like LaTeX"),
    ("w + y x", r"\nu + \rho", r"\\nu looks like LaTeX"),
    ('"The first update"', r'"""The \frac12 update"""', r"Line 6: \\frac looks like LaTeX"),
    ("{points} points", "{points points", "Slide 1, “text”: The brace in “{points” has no"),
    ("{points} points", "points} points", "Slide 1, “text”: The brace in “points}” has no"),
    ("$w_{1}$", "$w_{1$", "Slide 1, “ask”: The brace in “w_{1” has no"),
    ("It cycles", "It {cycles", "Slide 2, “choices”: The brace in “{cycles”"),
    ("= cycling", "= cycleing", "Slide 2, “choices”: ending .*“cycleing”. Did you mean cycling"),
    ("updates = 7", "separable != maybe", "Slide 2, “claims”: separable must be one of yes, no"),
    ("updates = 7", "prediction(1) != cat", "Slide 2, “claims”: prediction must be one .*“cat”"),
    ("step=1", "step=1&panel=wieghts", "Slide 1, “show”: panel .*“wieghts”. Did you mean weights"),
    ("step=optimum}", "step=optimum&panel=x}", "Slide 3, “explain”: panel must be one of"),
    ("minutes = 3", 'cover = "data=and&view=plain"', "“cover”: view must be one of"),
    ("minutes = 3", 'cover = "data=iris&x=9"', "“cover”: x must be one of 1, 2, 3, 4, not “9”"),
    ("minutes = 3", 'cover = "data=iris&positive=4"', "positive must be one of 1, 2, 3, not"),
    ("minutes = 3", 'cover = "data=and#edits=x"', "“cover”: .*edit"),
    ("=perceptron", "=perceptron#edit=0", "Slide 1, “scene”: .* edits after its #, not “edit”"),
    ("=perceptron", "=perceptron&hide=panel,chrts", "Slide 1, “scene”: hide .*“chrts”"),
    ("=perceptron", "=perceptron&rivals=svm;fisger", "Slide 1, “scene”: .*algorithm .*“fisger”"),
    ("=perceptron", "=perceptron&rivals=svm+c:1", "Slide 1, “scene”: .* no setting called “c”"),
    ("=perceptron", "=perceptron&rivals=svm+C:big", "Slide 1, “scene”: The setting C .*“big”"),
    *(
        ("=perceptron", f"=perceptron&{name}=nope", f"Slide 1, “scene”: {name} must be .*“nope”")
        for name in (*VIEW_VALUES, "sweep", "through", "weights_class")
    ),
]
OTHER_FAULTS = [
    ("w + y x", r"w + \alpha", r"Line 8: \\alpha looks like LaTeX"),
    ("w + y x", r"w + \xi", r"Line 8: \\xi looks like LaTeX"),
    ("answer =", 'editable = ["stat"]\nanswer =', "Slide 1, “editable”: .* called “stat”"),
    ("answer =", 'editable = ["start"]\nanswer =', "Slide 1, “text”: With “editable”"),
    ("tool =", 'editable = ["start"]\ntool =', "Slide 3 has “editable”, so it needs"),
]


@pytest.mark.parametrize(("old", "new", "message"), IGNORED_FAULTS + OTHER_FAULTS)
def test_an_unknown_name_or_value_is_named(old, new, message):
    assert old in EXAMPLE
    with pytest.raises(ValueError, match=message):
        load(EXAMPLE.replace(old, new, 1))


@pytest.mark.parametrize(("old", "new", "_"), IGNORED_FAULTS)
def test_a_stored_lesson_with_such_a_fault_still_plays(old, new, _):
    source = EXAMPLE.replace(old, new, 1)
    kinds = [ask("lesson_card", {}, source=source, slide=slide)["kind"] for slide in (1, 2, 3)]
    assert kinds == ["number", "choice", "task"]
    assert ask("lesson_mark", {}, source=source, slide=2, guess=0)["right"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("points. On", r"points.\n\nnow\tthen\r\nOn"),
        ("w + y x", r"\u03b8 \U000003b8 \\{ \\} \" x"),
        ("minutes = 3", r'minutes = 3  # no "\theta" here'),
        ("=perceptron", "=perceptron&panel=compare&part=50&rivals=svm+C:0.1;fisher&speed=0.5"),
        (
            "=perceptron",
            "=perceptron&run_step=3&panel=&hide=&rivals=none&through=1,-0.5,2e-7&sweep=0.003",
        ),
    ],
)
def test_valid_escapes_and_values_load(old, new):
    assert old in EXAMPLE
    assert len(load(EXAMPLE.replace(old, new, 1))["slides"]) == 3


@pytest.mark.parametrize("name", shelf.sources())
def test_a_built_in_lesson_loads_as_a_file(name):
    assert ask("lesson_outline", {}, source=shelf.sources()[name])["title"]


@pytest.mark.parametrize("name", ["panel", "view", "slice", "hide"])
def test_the_accepted_values_are_the_documented_ones(name):
    manual = (Path(__file__).parents[2] / "docs" / "sharing.md").read_text(encoding="utf-8")
    documented = re.search(rf"^\| `{name}`[^|]*\|(.*)", manual, re.MULTILINE)[1]
    assert set(re.findall(r"`(\w+)`", documented)) == set(VIEW_VALUES[name])
