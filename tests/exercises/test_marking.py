"""Right answers are never marked wrong, and a mistake is named only when it was made.

Every answer here is worked from the question's own numbers, by rules that are written out below.
"""

import re
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.svm import SVC

from core import LOSSES
from tests.app.asking import ask
from tests.exercises.test_prediction import SLOPES, Round, by_kesler, by_newton, by_smo

HEDGE = "More than one mistake"
DERIVATIVES = SLOPES | {
    "squared_hinge": lambda y, z: 2 * (z - y) * (y * z < 1),
    "zero_one": lambda y, z: 0 * z,
}


class ExactRound(Round):
    """A question with its numbers as the server sent them, before the screen rounds them."""

    def __init__(self, query, step, every=False):
        super().__init__(query, step, every)
        self.given = self.question["given"]["slots"] if self.step else {}
        self.decimals = self.step and int(
            re.search(r"(\d+) decimal", self.question["precision"])[1]
        )


def list_descent_answers(question, loss, fires=False):
    """The true answer, and (name, answer) for each mistake that a student could make here."""
    given = question.given
    old, rate = np.append(question.vector("from"), given["from_b"]), given["rate"]
    is_weight = np.arange(len(old)) < len(old) - 1
    decay = given.get("penalty", 0) * old * is_weight
    tags = [] if "slope_b" in given else [""] if "y" in given else range(int(given["size"]))

    def compute_gradient(derivative, has_bias=True, is_weighted=True):
        terms = []
        for tag in tags:
            x = question.vector("x") if tag == "" else question.vector(f"x{tag}_", 0)
            z = round(given.get("dot", old[:-1] @ x) + has_bias * old[-1], 12)
            cost = given.get(f"c{tag}", 1) if is_weighted else 1
            terms.append(cost * derivative(given[f"y{tag}"], z) * np.append(x, 1))
        return np.mean(terms, axis=0)

    def is_mistake(y, z):
        return (z >= 0) != (y > 0) if fires else y * z <= 0

    own = (lambda y, z: -y * is_mistake(y, z)) if loss == "perceptron" else DERIVATIVES[loss]
    gradient = (
        compute_gradient(own) if tags else np.append(question.vector("slope"), given["slope_b"])
    )
    new = old - rate * (gradient + decay)
    gradients = [("sign", -gradient), ("sum", gradient * given.get("size", 1))]
    if tags:
        gradients += [
            ("score", compute_gradient(own, has_bias=False)),
            ("weight", compute_gradient(own, is_weighted=False)),
            *(("rule", compute_gradient(DERIVATIVES[it])) for it in DERIVATIVES if it != loss),
        ]
        if np.array_equal(old, new):
            gradients.append(("needless", compute_gradient(lambda y, z: -y)))
        if loss == "perceptron":
            gradients.append(("label", compute_gradient(lambda y, z: -1.0 * is_mistake(y, z))))
        if loss in ("perceptron", "squared"):
            signed = compute_gradient(lambda y, z: -2 * y * is_mistake(y, z))
            gradients.append(("signed error", signed))
        if loss == "squared":
            gradients.append(("targets", compute_gradient(lambda y, z: z - (y + 1) / 2)))
    biases = {
        "bias": old[-1],
        "bias sign": old[-1] + rate * gradient[-1],
        "bias rate": old[-1] - gradient[-1],
        "penalised bias": new[-1] - rate * given.get("penalty", 0) * old[-1],
    }
    return new, [
        ("unmoved", old),
        ("change", new - old),
        ("rate", old - gradient - decay),
        ("penalty", old - rate * gradient),
        *((name, np.append(new[:-1], bias)) for name, bias in biases.items()),
        *((name, old - rate * (wrong + decay)) for name, wrong in gradients),
    ]


def list_newton_answers(question):
    old, g, t = question.vector("from"), question.vector("g"), question.given["t"]
    new = by_newton(question)
    diagonal = np.array([question.given[f"inverse{k}{k}"] for k in (1, 2, 3)])
    return new, [
        *(("unmoved", old), ("sign", 2 * old - new), ("change", new - old)),
        *(("length", old + (new - old) / t), ("rule", old - t * g)),
        ("diagonal", old - t * diagonal * g),
    ]


def list_smo_answers(question):
    given, new = question.given, np.array(by_smo(question))
    old = np.r_[given["a_i"], given["a_j"], question.vector("from")]
    unclipped, t = np.array(by_smo(question, clip=False)), abs(new[0] - old[0])
    distance = np.linalg.norm(question.vector("x_i") - question.vector("x_j"))
    return new, [
        *(("unmoved", old), ("sign", 2 * old - new), ("clip", unclipped)),
        ("square", old + (unclipped - old) * distance),
        ("labels", np.r_[old[0] + t, old[1] - t, new[2:]]),
    ]


def list_multiclass_answers(question):
    given, new = question.given, np.array(by_kesler(question))
    old = np.r_[question.vector("own"), given["own_b"], question.vector("rival"), given["rival_b"]]
    if given["z_own"] > given["z_rival"]:
        return old, [("unmoved", old), ("needless", new)]
    return new, [
        *(("unmoved", old), ("sign", 2 * old - new), ("rival", np.r_[new[:3], old[3:]])),
        ("rate", old + (new - old) / given["rate"]),
        ("bias", np.where([0, 0, 1] * 2, old, new)),
    ]


def descend(loss, fires=False):
    return lambda question: list_descent_answers(question, loss, fires)


SCENES = {
    **{
        f"{data}&algorithm={algorithm}&rate={rate}&ties={ties}": descend(
            "perceptron", ties == "fires"
        )
        for (data, rate), algorithm, ties in product(
            (("data=and", 0.1), ("data=overlap&n=20&class_weight=3", 0.3)),
            ("perceptron", "pocket"),
            ("mistake", "fires"),
        )
    },
    **{
        f"{data}&algorithm=descent&loss={loss}&batch={batch}": descend(loss)
        for loss in LOSSES
        for data, batch in (
            ("data=li_hang&rate=0.02&start=0.1,-0.3,0.2", 1),
            ("data=overlap&n=20&rate=0.05&penalty=0.5&class_weight=2", 4),
            ("data=overlap&n=20&rate=0.001&start=1,-2,0.5", "all"),
        )
    },
    "data=adaline": descend("squared"),
    "algorithm=delta": descend("squared"),
    "algorithm=logistic": descend("log"),
    "data=cancer&more=all&algorithm=logistic&batch=1": descend("log"),
    "data=overlap&algorithm=newton&penalty=0.01": list_newton_answers,
    "data=overlap&algorithm=newton&start=2,-3,1": list_newton_answers,
    "data=li_hang_svm": list_smo_answers,
    "data=overlap&algorithm=svm&C=0.1&class_weight=2": list_smo_answers,
    **{
        f"data=classes&classes={count}&algorithm={algorithm}&rate=0.3": list_multiclass_answers
        for count, algorithm in product((3, 5), ("perceptron", "pocket"))
    },
}


def assert_diagnosis(verdict, answer, made, mistakes, tolerance):
    """`made` is the mistake that gave `answer`, or None for an arbitrary wrong answer."""
    fitting = {name for name, wrong in mistakes if (abs(wrong - answer) <= tolerance).all()}
    if verdict["reason"] in dict(mistakes):
        assert verdict["reason"] in fitting
    else:
        assert made is None, (made, verdict)
        assert verdict["reason"] in ("other", "rounding", "scale", "facing", "cut")
    # These describe the numbers, and so are true of any mistake that leads to them.
    descriptions = {"unmoved", "sign", "bias", "bias sign", "change", "rival", "needless"}
    if made and HEDGE not in verdict["sentence"] and verdict["reason"] not in descriptions:
        assert verdict["reason"] == made


@pytest.mark.parametrize("query", SCENES)
def test_predictions(query):
    generator, step, question_count = np.random.default_rng(len(query)), 0, 0
    for round_index in range(4):
        question = ExactRound(query, step, every=round_index % 2 == 0)
        if not question.step:
            break
        truth, mistakes = SCENES[query](question)
        decimals, old = question.decimals, dict(mistakes)["unmoved"]
        for places in (decimals, decimals + 1, 12):
            assert question.mark(truth.round(places))["outcome"] == "right", (step, places)
        for places in range(2, decimals):
            assert question.mark(truth.round(places))["outcome"] != "wrong", (step, places)

        arbitrary = truth + generator.normal(size=(3, len(truth))) * 20 * 10.0**-decimals
        for made, answer in [*mistakes, *((None, it) for it in arbitrary)]:
            # The documented tolerance, and the rounding of the answer.
            tolerance = 10.0**-decimals + 0.0051 * abs(answer - old) + 1e-4 * abs(old).max()
            verdict = question.mark(answer.round(decimals))
            if verdict["outcome"] == "wrong":
                assert_diagnosis(verdict, answer, made, mistakes, tolerance)
            else:
                places = np.where(answer.round(decimals) == answer.round(decimals - 1), 2, decimals)
                assert (abs(answer - truth) <= tolerance + 10.0**-places / 2).all(), (made, verdict)
        step, question_count = question.step + int(generator.integers(3)), question_count + 1
    assert question_count or "zero_one" in query


@pytest.mark.parametrize(
    ("query", "step", "answer"),
    [("algorithm=logistic", 0, [0.39432, 0.43266, 0]), ("data=adaline", 2, [0.16, 0.18, 0.34])],
)
def test_answers_that_were_once_refused_are_right(query, step, answer):
    verdict = Round(query, step).mark(answer)
    assert verdict["outcome"] == "right" and all(verdict["marks"])
    assert verdict["truth"][2] == pytest.approx(answer[2], rel=0.02, abs=0)


def test_too_few_digits_to_show_the_step_leave_the_question_open():
    question = Round("data=li_hang&rate=0.0001&start=1,-4,1")
    assert question.question["precision"].startswith("Round to 5 decimal places")
    assert question.mark([1, -4, 1])["outcome"] == "open"
    assert question.mark([1.0003, -3.9997, 1.0001])["outcome"] == "right"


def test_two_causes_of_one_answer_are_both_named():
    sentence = Round("data=li_hang&rate=0.5&start=1,-4,1").mark([4, -1, 2])["sentence"]
    assert all(part in sentence for part in (HEDGE, "left out the rate", "y − sign(z)"))


def train_on_paper(rows, y, start, passes, get_push, has_bias=True):
    line = np.array(start, float)
    for row, label in [*zip(rows, y, strict=True)] * passes:
        line = line + get_push(label, line @ row, row) * row * [1, 1, has_bias]
    return line


def bisect(positive, negative, w):
    return np.append(w, -w @ (positive + negative) / 2)


def list_paper_answers(problem):
    points = np.array(problem["points"], float)
    X, y = points[:, :2], points[:, 2]
    rows = np.c_[X, np.ones(len(y))]
    if problem["kind"] == "perceptron":

        def train(passes=3, fires=False, **options):
            def get_push(label, z, _):
                return label * ((z >= 0) != (label > 0) if fires else label * z <= 0)

            return train_on_paper(rows, y, [0, 0, 0], passes, get_push, **options)

        wrong = {"one pass": train(1), "bias": train(has_bias=False), "ties": train(fires=True)}
        return train(), [*wrong.items()]
    if problem["kind"] == "delta":
        start = np.array(problem["settings"]["start"].split(","), float)
        pushes = {
            "true": lambda label, z, _: (label - z) / 4,
            "sign": lambda label, z, _: (z - label) / 4,
            "rate": lambda label, z, _: label - z,
            "stale": lambda label, _, row: (label - start @ row) / 4,
            "rule": lambda label, z, _: label * (label * z <= 0) / 4,
        }
        lines = {name: train_on_paper(rows, y, start, 1, push) for name, push in pushes.items()}
        lines["bias"] = train_on_paper(rows, y, start, 1, pushes["true"], has_bias=False)
        return lines.pop("true"), [*lines.items()]
    if problem["kind"] == "svm":
        model = SVC(kernel="linear", C=1e6, tol=1e-9).fit(X, y)
        truth = [
            float(Fraction(it).limit_denominator(8)) for it in (*model.coef_[0], *model.intercept_)
        ]
        pairs = product(X[y > 0], X[y < 0])
        return np.array(truth), [
            ("pair", bisect(p, q, 2 * (p - q) / ((p - q) @ (p - q)))) for p, q in pairs
        ]
    model = LinearDiscriminantAnalysis(store_covariance=True).fit(X, y)
    (minus, plus), scatter = model.means_, model.covariance_
    directions = {
        "means": plus - minus,
        "inverse": scatter @ (plus - minus),
        "diagonal": (plus - minus) / scatter.diagonal(),
    }
    wrong = [(name, bisect(plus, minus, w)) for name, w in directions.items()]
    return np.append(model.coef_[0], model.intercept_).round(12), wrong


@pytest.mark.parametrize("kind", ["perceptron", "delta", "svm", "fisher"])
def test_paper_problems(kind):
    generator, diagnosed = np.random.default_rng(0), set()
    for seed in map(str, generator.integers(1, 1_000_000, 15)):
        problem = ask("paper_problem", {}, kind=kind, seed=seed)
        count, unit = re.search(r"(\d) (decimal|significant)", problem["precision"]).groups()
        number_format = f".{count}{'f' if unit == 'decimal' else 'g'}"

        def mark(answer, seed=seed, number_format=number_format):
            rounded = [float(format(value, number_format)) for value in answer]
            return ask("mark_problem", {}, kind=kind, seed=seed, answer=rounded)

        def normalise(line):
            return line / np.linalg.norm(line) if kind == "fisher" else line

        truth, mistakes = list_paper_answers(problem)
        mistakes.append(("bias sign", truth * [1, 1, -1]))
        for factor in (1, 0.25, 1 / np.linalg.norm(truth), 0.003, 70) if kind == "fisher" else (1,):
            assert mark(factor * truth)["outcome"] == "right", (seed, factor)
        scaled = [(name, normalise(wrong)) for name, wrong in mistakes]
        for made, answer in [*mistakes, (None, truth + generator.normal(size=3))]:
            verdict = mark(answer)
            if verdict["outcome"] == "wrong":
                assert_diagnosis(verdict, normalise(answer), made, scaled, 0.011)
                diagnosed.add(verdict["reason"])
            else:
                assert normalise(answer) == pytest.approx(normalise(truth), abs=0.011)
    assert diagnosed >= set(dict(mistakes))
