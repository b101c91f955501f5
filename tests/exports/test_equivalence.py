"""Where a script calls scikit-learn equivalent, running both gives the same weights."""

import random
import sys
import types

import numpy as np
import pytest

from tests.exports.scenes import Scene, uploaded

pytestmark = pytest.mark.filterwarnings("ignore:::sklearn")

DATA = [
    "li_hang",
    "moons&n=60&degree=4",
    "classes&classes=3&noise=2&n=60",
    "classes&classes=3&noise=2&n=60&multiclass=ovr",
    "spam",
]
COLLINEAR = "a,b,sum,label\n" + "".join(
    f"{k % 7},{k % 5 * 10},{k % 7 + k % 5 * 10},{k % 3 == 0 or k % 7 > 4}\n" for k in range(40)
)


def run_both(query, step, monkeypatch):
    """Return the claim and its relative error, or None if the script makes no claim."""
    module = types.ModuleType("exported")
    monkeypatch.setitem(sys.modules, "exported", module)
    script = Scene(query).text("program", kind="py", step=step)
    exec(compile(script, "exported", "exec", dont_inherit=True), vars(module))
    if not hasattr(module, "with_scikit_learn"):
        assert "scikit-learn has no equivalent" in script
        return None
    claim, (X, codes, _) = module.with_scikit_learn.__doc__, module.prepare()
    ours, theirs = (
        np.c_[np.atleast_2d(w), np.atleast_1d(b)]
        for w, b in (module.train(X, codes), module.with_scikit_learn(X, codes))
    )
    if "direction" in claim:
        ours, theirs = (line[:, :-1] / np.linalg.norm(line[:, :-1]) for line in (ours, theirs))
    if "differ in b" in claim:
        ours, theirs = ours[:, :-1], theirs[:, :-1]
    return claim, abs(ours - theirs).max() / max(abs(ours).max(), 1e-6)


@pytest.mark.parametrize("data", DATA)
def test_every_claimed_optimum_agrees(data, monkeypatch):
    generator, errors = random.Random(data), {}
    for algorithm in (
        "fisher",
        f"svm&C={generator.choice(['0.01', '1'])}",
        f"svm&C={generator.choice(['1e5', 'inf'])}",
        "logistic&penalty=0.01",
        "newton",
        "delta",
        f"descent&loss=squared&batch=5&penalty={generator.choice([1e-6, 10])}",
        "descent&loss=hinge&penalty=0.1",
    ):
        weight = generator.choice(["", "&class_weight=balanced"])
        query = f"data={data}&algorithm={algorithm}{weight}"
        has_optimum = Scene(query).ask("opening", step=0, solve=True)["optimum"]
        if has_optimum and (result := run_both(query, None, monkeypatch)):
            errors[query] = result[1]
    assert len(errors) >= 3
    assert max(errors.values()) < 1e-3, errors


@pytest.mark.parametrize("data", ["overlap&n=40", "and", "li_hang", "spam"])
def test_all_claimed_steps_agree(data, monkeypatch):
    generator, errors = random.Random(data), {}
    losses = "squared", "log", "hinge", "squared_hinge", "perceptron"
    for algorithm in "perceptron", *(f"descent&batch=1&loss={loss}" for loss in losses):
        for rate in 2**-7, generator.choice([0.1, 0.2, 5]):
            query = f"data={data}&algorithm={algorithm}&rate={rate}&epochs=30"
            query += generator.choice(["", "&penalty=0.1", "&class_weight=3", "&shuffle=1"])
            result = run_both(query, Scene(query).reach(200), monkeypatch)
            if result and "same steps" in result[0]:
                errors[query] = result[1]
    assert len(errors) >= 3
    assert max(errors.values()) < 1e-7, errors


@pytest.mark.parametrize(
    ("query", "step"),
    [
        ("data=overlap&algorithm=logistic&batch=1&rate=1&penalty=2.1", 100),  # ηλ > 1
        ("data=overlap&algorithm=logistic&batch=1&rate=20", 2_000),  # rounding is amplified
        ("data=and&algorithm=perceptron&rate=0.1", 20),  # a tie at z = 0
        ("data=li_hang&algorithm=descent&loss=hinge&batch=1&rate=0.2", 7),  # a tie at y z = 1
    ],
)
def test_steps_that_scikit_learn_takes_differently_are_not_claimed(query, step):
    script = Scene(query).text("program", kind="py", step=step)
    assert "partial_fit" not in script


def test_ties_in_exact_arithmetic_are_still_claimed(monkeypatch):
    claim, error = run_both("data=and&rate=0.5", Scene("data=and&rate=0.5").reach(99), monkeypatch)
    assert ("same steps" in claim, error) == (True, 0)


@pytest.mark.parametrize("algorithm", ["fisher", "delta", "newton"])
def test_an_optimum_that_is_not_unique_is_not_claimed(algorithm, monkeypatch):
    query = uploaded(COLLINEAR.encode(), f"more=all&algorithm={algorithm}")
    assert len(Scene(query).shown(None)) == 4
    assert run_both(query, None, monkeypatch) is None


@pytest.mark.parametrize(("C", "is_unique"), [(0.001, False), (100, True)])
def test_the_svms_bias_is_claimed_only_if_it_is_unique(C, is_unique, monkeypatch):
    query = f"data=li_hang_svm&class_weight=balanced&algorithm=svm&C={C}"
    claim, error = run_both(query, None, monkeypatch)
    assert ("differ in b" not in claim) == is_unique
    assert error < 1e-5


def test_fisher_on_singular_scatter_is_not_claimed(monkeypatch):
    assert run_both("data=spam&algorithm=fisher", None, monkeypatch) is None
