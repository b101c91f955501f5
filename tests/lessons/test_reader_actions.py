"""A slide's text and marking stay true, whatever the reader does to the playground."""

import itertools
import math

import numpy as np
import pytest
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer
from sklearn.linear_model import LogisticRegression

from playground.data.corpora import CORPORA
from playground.lessons.links import Link
from playground.lessons.sight import Studio
from tests.lessons.test_files import EXAMPLE
from tests.lessons.test_files import check as check_source
from tests.lessons.test_library import LESSONS, check, numbers_in, question, slides


def get_slide(name, number):
    return LESSONS[name].slides[number - 1]


def change_scene(link, changes):
    """Unlike a lesson's own links, the reader's can have a `cut`."""
    if changes.startswith("cut="):
        return Link({**link.texts, "cut": changes.removeprefix("cut=")}, link.edits)
    return link.changed(Link.parse(changes))


def check_task(name, number, changes):
    slide = get_slide(name, number)
    return check(name, slide, change_scene(slide.scene, changes))


def mark_guess(name, slide, link, guess):
    return question("mark", name, slide, link, guess=guess, shown=link.snapshot())


def compare_scene(name, slide, link, outcome=None):
    reply = question("compare", name, slide, link, shown=link.snapshot(), outcome=outcome)
    return reply["difference"]


@pytest.mark.parametrize("seed", range(10))
def test_voting_is_marked_on_the_weights_that_the_reader_typed(seed):
    weights = np.random.default_rng(seed).integers(-20, 20, 5) / 10
    great, terrible, _, _, bias = weights
    first, second = get_slide("voting", 1), get_slide("voting", 2)
    edit = f"start={','.join(map(str, weights))}"

    link, expected = change_scene(first.scene, edit), 2 * great + terrible + bias
    mark = mark_guess("voting", first, link, expected)
    assert mark["right"] and not mark_guess("voting", first, link, expected + 0.2)["right"]
    assert numbers_in(mark["explain"]) == pytest.approx([great, terrible, bias, expected])
    assert Studio().sight(Link.of(mark["outcome"])).lines[0] == pytest.approx(weights[:4])

    mark = mark_guess("voting", second, change_scene(second.scene, edit), 0)
    assert mark["choice"] == {1: 0, -1: 1, 0: 2}[np.sign(bias)]


def test_voting_is_marked_on_the_trained_weights_that_are_on_show():
    slide = get_slide("voting", 1)
    link = change_scene(slide.scene, "step=end")
    (great, terrible, _, _), bias = Studio().sight(link).lines
    assert (great, terrible, bias) != (0.8, -0.9, -0.2)
    assert mark_guess("voting", slide, link, 2 * great + terrible + bias)["right"]


@pytest.mark.parametrize(("name", "slide"), slides("choice", "number"))
def test_a_prediction_takes_no_guess_on_a_scene_that_it_does_not_describe(name, slide):
    assert compare_scene(name, slide, slide.scene) == ""
    assert compare_scene(name, slide, change_scene(slide.scene, "panel=proof&speed=5")) == ""
    mark = mark_guess(name, slide, slide.scene, 0)
    assert compare_scene(name, slide, slide.outcome, mark["outcome"]) == ""

    changed = change_scene(slide.scene, "class_weight=3")
    assert "as the slide had it" in compare_scene(name, slide, changed)
    assert "has changed" in compare_scene(name, slide, changed, mark["outcome"])
    assert mark_guess(name, slide, changed, None)["outcome"] == slide.outcome.snapshot()
    if slide.is_model_marked:
        with pytest.raises(ValueError, match=r"^This question needs “"):
            mark_guess(name, slide, changed, 0)


@pytest.mark.parametrize(
    ("name", "number", "changes", "expected"),
    [
        ("margin", 3, "#edits=0,3,1,1;1,2,-1,1;2,-2,1,0;3,-1.5,-1,0", "the points"),
        ("margin", 4, "step=1", "the optimum"),
        ("hyperplane", 3, "line=3,4,0", "the line"),
        ("mistakes", 3, "step=5", "the run at step 2"),
        ("mistakes", 2, "picks=1:2", "the examples"),
        ("delta", 3, "step=20", "the run at its end"),
        ("imbalance", 2, "cut=-3", "the threshold"),
    ],
)
def test_the_difference_is_named(name, number, changes, expected):
    slide = get_slide(name, number)
    assert f"needs {expected}" in compare_scene(name, slide, change_scene(slide.scene, changes))


def test_a_typed_text_gets_a_reading_before_word_pairs_are_on():
    slide = get_slide("voting", 4)
    link = change_scene(slide.scene, "say=great")
    sight, reply = Studio().sight(link), check("voting", slide, link)
    expected = sight.lines[0][sight.scene.points.space.names.index("great")] + sight.lines[1]
    assert reply["goals"][1]["now"]["value"] == pytest.approx(expected)
    assert expected > 0 and not reply["met"]


def test_the_largest_weights_of_the_spam_filter_are_on_content_words():
    corpus, vectorizer = CORPORA["spam"], CountVectorizer(token_pattern=r"(?u)\b\w[\w']*")
    model = LogisticRegression().fit(vectorizer.fit_transform(corpus.texts), corpus.labels)
    sight = Studio().sight(get_slide("voting", 5).scene)
    for words, weights in (
        (vectorizer.get_feature_names_out(), model.coef_[0]),
        (np.array(sight.scene.points.space.names), sight.lines[0]),
    ):
        ranked = words[np.argsort(-weights)]
        assert {"free", "claim", "click", "prize"} <= set(ranked[:8]) and ranked[-1] == "meeting"
        assert not ENGLISH_STOP_WORDS & {*ranked[:8], *ranked[-8:]}


@pytest.mark.parametrize("name", ["fisher", "eigenvector"])
def test_the_dial_is_done_only_where_the_line_classifies(name):
    slide = get_slide(name, 2)
    scene = Studio().sight(slide.scene).scene
    midpoint = (scene.X[scene.y > 0].mean(axis=0) + scene.X[scene.y < 0].mean(axis=0)) / 2
    solved = []
    for degrees in range(360):
        w = np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees))])
        reply = check_task(name, 2, f"line={w[0]:.9f},{w[1]:.9f},{-w @ midpoint:.9f}")
        if reply["met"]:
            solved.append(degrees)
            assert reply["explain"]
            assert np.mean(np.sign((scene.X - midpoint) @ w) == scene.y) > 0.9
    assert 123 in solved and 302 not in solved


@pytest.mark.parametrize(
    ("name", "number", "changes"),
    [
        ("zero-one", 3, "step=optimum"),  # no other loss
        ("logistic", 2, "line=2.6,2.9,-2.3"),
        ("delta", 4, "step=optimum"),  # "It takes 0 steps"
        ("cost", 2, "C=0.01&step=3"),  # the optimum's support vectors, beside another street
        ("imbalance", 3, "cut=-5"),  # no class weight
        ("activations", 3, "start=0,0,9"),  # another line
        ("margin", 5, f"#edits={';'.join(map(str, range(20)))}"),  # a support vector is gone
    ],
)
def test_a_task_is_not_done_by_a_route_that_its_explanation_does_not_describe(
    name, number, changes
):
    reply = check_task(name, number, changes)
    assert any(goal["met"] for goal in reply["goals"])
    assert (reply["met"], reply["explain"]) == (False, [])


def test_a_third_species_is_not_brought_in_by_merging_it_with_another():
    assert not check_task("classification", 4, "negative=rest")["met"]


def test_the_pocket_is_not_replaced_by_a_lucky_step():
    replies = [check_task("convergence", 4, f"step={step}") for step in range(0, 400, 20)]
    assert any(reply["goals"][0]["met"] for reply in replies)
    assert not any(reply["met"] for reply in replies)


def test_erasing_the_mistakes_is_not_erasing_the_far_triangles():
    slide, erased = get_slide("delta", 5), []
    for _ in range(10):
        sight = Studio().sight(change_scene(slide.scene, f"#edits={';'.join(erased)}"))
        margins = sight.scene.y * (sight.scene.X @ sight.lines[0] + sight.lines[1])
        if margins.min() > 0:
            break
        erased.append(str(sight.scene.ids[margins.argmin()]))
    assert not check("delta", slide, sight.link)["met"]
    assert check("delta", slide, slide.outcome)["met"]


@pytest.mark.parametrize(("name", "slide"), slides("task"))
def test_each_allowed_solution_of_a_task_gets_its_explanation(name, slide):
    steps = [slide.outcome.texts.get("step", "0"), "1", "7", "30", "end", "optimum"]
    explanations = []
    for step, *values in itertools.product(steps, *slide.controls.values()):
        changes = dict(zip(slide.controls, values, strict=True)) | {"step": step}
        reply = check(name, slide, Link({**slide.outcome.texts, **changes}, slide.outcome.edits))
        if reply["met"]:
            explanations.append(reply["explain"])
    assert explanations and all(explanations)
    assert all(map(math.isfinite, numbers_in(*explanations)))


@pytest.mark.parametrize("ending", ['{score(1)}."\nclaims = ["weight(1) = 1"]', '{weight(3)}."'])
def test_an_explanation_that_does_not_fit_the_readers_solution_is_withheld(ending):
    source = EXAMPLE.replace('{margin @ algorithm=svm&step=optimum}."', ending)
    reply = check_source("data=li_hang&line=2,2,-8", source)
    assert reply["met"] and reply["explain"] is None


@pytest.mark.parametrize(("name", "slide"), slides("number"))
def test_an_answer_within_the_stated_precision_is_right(name, slide):
    precision = question("card", name, slide, slide.scene)["precision"]
    mark = mark_guess(name, slide, slide.scene, None)
    value = mark["value"] * (100 if mark["unit"] == "percent" else 1)
    if precision == "Answer exactly.":
        guesses = [round(value)]
    elif precision == "Answer to within 1%, or to two decimal places.":
        guesses = [0.99 * value, 1.01 * value, round(value, 2)]
    else:
        tolerance = float(precision.removeprefix("Answer to within ").rstrip("."))
        guesses = [value - tolerance, value + tolerance]
    assert all(mark_guess(name, slide, slide.scene, guess)["right"] for guess in guesses)
