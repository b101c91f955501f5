"""A student who sees only the question, and works by the book or with one of the usual slips."""

from itertools import count
from urllib.parse import parse_qsl

import numpy as np
import pytest

from core import ALGORITHMS
from tests.app.asking import KINDS, ask

SLOPES = {
    "perceptron": lambda y, z: -y * (y * z <= 0),
    "squared": lambda y, z: z - y,
    "log": lambda y, z: -y / (1 + np.exp(y * z)),
    "hinge": lambda y, z: -y * (y * z <= 1),
    "exponential": lambda y, z: -y * np.exp(-y * z),
}


class Round:
    """The question after a step. Its numbers are rounded as they are on the screen."""

    def __init__(self, query, step=0, every=False):
        self.link = dict(parse_qsl(query))
        self.question = ask("prediction", self.link, step=step, every=every)
        self.step = self.question["step"]
        slots = self.question["given"]["slots"] if self.step else {}
        self.given = {name: float(f"{value:.5g}") for name, value in slots.items()}

    def vector(self, name, first=1):
        names = (f"{name}{k}" for k in count(first))
        return np.array([*iter(lambda: self.given.get(next(names)), None)])

    def mark(self, answer=None, **guess):
        answer = None if answer is None else list(map(float, answer))
        return ask("mark_prediction", self.link, step=self.step, answer=answer, **guess)


def down_the_slope(it, loss):
    given, w, b = it.given, it.vector("from"), it.given["from_b"]
    if "slope_b" in given:
        slope = np.append(it.vector("slope"), given["slope_b"])
    else:
        tags = [""] if "y" in given else range(int(given["size"]))
        pulls = []
        for tag in tags:
            x = it.vector("x") if tag == "" else it.vector(f"x{tag}_", 0)
            g = SLOPES[loss](given[f"y{tag}"], given.get("dot", w @ x) + b)
            pulls.append(given.get(f"c{tag}", 1) * g * np.append(x, 1))
        slope = np.mean(pulls, axis=0)
    return np.append(w, b) - given["rate"] * (slope + given.get("penalty", 0) * np.append(w, 0))


def by_smo(it, clip=True):
    given, w, apart = it.given, it.vector("from"), it.vector("x_i") - it.vector("x_j")
    (y_i, y_j), (a_i, a_j) = ([given[f"{name}_{side}"] for side in "ij"] for name in "ya")
    t = given.get("v", y_i - y_j - w @ apart) / given.get("apart", apart @ apart)
    C_i, C_j = (given.get("C") or given["C_pos" if y > 0 else "C_neg"] for y in (y_i, y_j))
    if clip:
        t = min(t, C_i - a_i if y_i > 0 else a_i, a_j if y_j > 0 else C_j - a_j)
    return [a_i + y_i * t, a_j - y_j * t, *(w + t * apart)]


def by_newton(it):
    inverse = np.array([it.vector(f"inverse{row}") for row in (1, 2, 3)])
    return it.vector("from") - it.given["t"] * inverse @ it.vector("g")


def by_kesler(it):
    push = it.given["rate"] * np.append(it.vector("x"), 1)
    own, rival = (np.append(it.vector(side), it.given[f"{side}_b"]) for side in ("own", "rival"))
    return [*(own + push), *(rival - push)]


def descending(loss):
    return lambda it: down_the_slope(it, loss)


BY_THE_BOOK = {
    "data=li_hang": descending("perceptron"),
    "data=overlap&rate=0.1&class_weight=3&shuffle=1": descending("perceptron"),
    "data=overlap&algorithm=pocket": descending("perceptron"),
    "data=cancer": descending("perceptron"),
    **{KINDS[it]: descending("perceptron") for it in ("3d", "mapped", "wide", "pictures", "texts")},
    "data=adaline": descending("squared"),
    "algorithm=delta&penalty=0.5&class_weight=2": descending("squared"),
    f"{KINDS['wide']}&algorithm=delta": descending("squared"),
    "algorithm=logistic": descending("log"),
    "algorithm=logistic&batch=4&penalty=0.1&class_weight=2": descending("log"),
    f"{KINDS['texts']}&algorithm=logistic&batch=4": descending("log"),
    "n=10&algorithm=descent&loss=exponential&batch=3": descending("exponential"),
    "algorithm=descent&loss=hinge&batch=1": descending("hinge"),
    "data=overlap&algorithm=svm": by_smo,
    "data=li_hang_svm": by_smo,
    "data=overlap&algorithm=svm&class_weight=3": by_smo,
    f"{KINDS['wide']}&algorithm=svm": by_smo,
    "data=overlap&algorithm=newton&penalty=0.01": by_newton,
    KINDS["classes"]: by_kesler,
    f"{KINDS['wide classes']}&algorithm=pocket": by_kesler,
}


@pytest.mark.parametrize(("query", "rule"), BY_THE_BOOK.items(), ids=BY_THE_BOOK)
def test_what_is_given_is_enough_to_be_right(query, rule):
    step = 0
    for _ in range(5):
        it = Round(query, step)
        answer = np.array(rule(it))
        verdict = it.mark(answer)
        assert verdict["outcome"] == "right", (step, answer, verdict)
        assert verdict["truth"] == pytest.approx(answer, rel=1e-3, abs=1e-3)
        assert it.mark(answer + 0.1)["outcome"] == "wrong"
        step = it.step


def test_li_hangs_seven_updates_are_asked_in_turn():
    truths, it = [], Round("data=li_hang")
    while it.step:
        truths.append(it.mark()["truth"])
        it = Round("data=li_hang", it.step)
    assert truths == [
        *([3, 3, 1], [2, 2, 0], [1, 1, -1], [0, 0, -2]),
        *([3, 3, -1], [2, 2, -2], [1, 1, -3]),
    ]


@pytest.mark.parametrize("algorithm", [name for name in ALGORITHMS if name != "fisher"])
def test_the_question_holds_no_number_of_the_answer(algorithm):
    it = Round(f"data=overlap&algorithm={algorithm}&start=0.317,-0.213,0.119", step=3)
    sent = [*it.question["given"]["slots"].values(), *it.question["before"]]
    line = it.mark()["after"]
    assert not np.isclose(np.array(sent)[:, None], line[:2], rtol=1e-9).any()
    assert set(it.question) == {"step", "given", "blanks", "precision", "hand", "tags", "before"}


# (3, 3) is positive, and scores −8 under w = (1, −4), b = 1.
PERCEPTRON = "data=li_hang&rate=0.5&start=1,-4,1"
DELTA = "data=li_hang&algorithm=delta&rate=0.01&start=1,-4,1"


@pytest.mark.parametrize(
    ("query", "answer", "reason"),
    [
        (PERCEPTRON, [2.5, -2.5, 1.5], "right"),
        (PERCEPTRON, [-0.5, -5.5, 0.5], "sign"),
        (PERCEPTRON, [4, -1, 2], "rate"),
        (PERCEPTRON, [2.5, -2.5, 1], "bias"),
        (PERCEPTRON, [2.5, -2.5, 0.5], "bias sign"),
        (PERCEPTRON, [2.5, -2.5, 2], "bias rate"),
        (PERCEPTRON, [1.5, 1.5, 0.5], "change"),
        (PERCEPTRON, [1, -4, 1], "unmoved"),
        (PERCEPTRON, [14.5, 9.5, 5.5], "rule"),
        (PERCEPTRON, [5, -5, 3], "scale"),
        (PERCEPTRON, [-2.5, 2.5, -1.5], "facing"),
        (PERCEPTRON, [2.5, -2.4, 1.5], "other"),
        (DELTA, [1.27, -3.73, 1.09], "right"),
        (DELTA, [1.03, -3.97, 1.01], "rule"),
        (DELTA, [1.3, -3.7, 1.1], "score"),
        (DELTA, [1.06, -3.94, 1.02], "signed error"),
        (DELTA, [1.27, -3.7, 1.09], "rounding"),
        (f"{DELTA}&penalty=10", [1.17, -3.33, 1.09], "right"),
        (f"{DELTA}&penalty=10", [1.27, -3.73, 1.09], "penalty"),
        (f"{DELTA}&penalty=10", [1.17, -3.33, 0.99], "penalised bias"),
        (f"{DELTA}&class_weight=2", [1.27, -3.73, 1.09], "weight"),
        ("data=li_hang&algorithm=delta&rate=0.03&batch=all", [0.06, 0.05, 0.01], "right"),
        ("data=li_hang&algorithm=delta&rate=0.03&batch=all", [0.18, 0.15, 0.03], "sum"),
    ],
)
def test_usual_slips_are_named(query, answer, reason):
    verdict = Round(query).mark(answer)
    assert (verdict["reason"], verdict["outcome"] == "right") == (reason, reason == "right")
    assert verdict["yours"].tolist() == answer


def test_numbers_too_long_for_the_screen_may_be_worked_as_they_are_shown():
    it = Round("data=li_hang&start=-123456.78,0,0")
    assert it.mark([-123460 + 3, 3, 1])["outcome"] == "right"


def test_an_unexplained_miss_says_which_number_and_by_how_much():
    verdict = Round(PERCEPTRON).mark([2.5, -0.5, 1.5])
    assert verdict["sentence"].startswith("You have w₁ and b right, but w₂ is 2 too high.")
    assert verdict["marks"] == [True, False, True]


def test_slips_of_smo_and_of_many_classes_are_named():
    it = Round("data=overlap&algorithm=svm&C=0.01")
    assert it.mark(by_smo(it, clip=False))["reason"] == "clip"
    it = Round(KINDS["classes"])
    assert it.mark([*by_kesler(it)[:3], 0, 0, 0])["reason"] == "rival"


def test_with_every_example_the_answer_may_be_no_change():
    it = Round("data=li_hang", step=1, every=True)
    assert (it.step, Round("data=li_hang", step=1).step) == (2, 3)
    assert it.mark([3, 3, 1])["outcome"] == "right"
    assert it.mark([7, 6, 2])["reason"] == "needless"
    assert Round("data=li_hang", step=18, every=True).step is None


def turned(line, degrees):
    angle = np.arctan2(line[1], line[0]) + np.radians(degrees)
    return [np.cos(angle), np.sin(angle), line[2] / np.hypot(*line[:2])]


@pytest.mark.parametrize(
    ("line", "reason", "words"),
    [
        ([1, -1, 0.6], "right", "in place"),
        ([-7, 7.1, -4], "right", "in place"),
        ([4, -1, 2], "rate", "left out the rate"),
        ([1, -4, 1], "unmoved", "as it was"),
        ([1, -1, 2], "other", "right slope"),
        (turned([1, -1, 0.6], 12), "other", "12° anticlockwise of the true one. You turned it the"),
        (turned([1, -1, 0.6], -15), "other", "the right way, but not far enough"),
        (turned([1, -1, 0.6], -70), "other", "the wrong way"),
    ],
)
def test_a_drawn_line_is_judged_by_its_place(line, reason, words):
    verdict = Round(PERCEPTRON).mark(line=list(line))
    assert verdict["reason"] == reason and words in verdict["sentence"]


def test_a_line_is_not_marked_where_the_eye_could_not_tell():
    it = Round("algorithm=logistic", step=200)
    assert it.mark(line=it.question["before"].tolist())["reason"] == "slight"
    assert Round("data=li_hang", step=6).mark(line=[1, 1, 0])["reason"] == "no line"


@pytest.mark.parametrize(
    ("query", "sentence"),
    [
        ("algorithm=fisher", "a formula gives its line"),
        (f"{KINDS['classes']}&algorithm=fisher", "a formula gives its line"),
        (f"{KINDS['classes']}&algorithm=logistic", "line of every class"),
        (f"{KINDS['classes']}&algorithm=svm", "line of every class"),
        ("data=3d&algorithm=newton", "too large to work by hand"),
        ("data=blank", "needs points of both classes"),
    ],
)
def test_where_nothing_can_be_predicted_a_sentence_says_why(query, sentence):
    with pytest.raises(ValueError, match=sentence):
        Round(query)


def test_peoples_text_never_enters_markup():
    it = Round(f"{KINDS['wide']}&algorithm=delta")
    assert [bool(blank["about"]) for blank in it.question["blanks"]] == [True, True, True, False]
    markup = str(it.question["given"]["told"])
    assert "malignant" not in markup and it.question["blanks"][0]["about"] not in markup
