"""Every step of every rational rule, against the same rule in exact fractions.

`ORACLE_SEEDS` sets how many random problems each test takes.
"""

import itertools
import math
import os
import random
from fractions import Fraction

import numpy as np
import pytest

import core
from tests.core import oracle

BITS = [(0, 0), (0, 1), (1, 0), (1, 1)]
TEXTBOOK = {
    "and": (BITS, [0, 0, 0, 1]),
    "or": (BITS, [0, 1, 1, 1]),
    "xor": (BITS, [0, 1, 1, 0]),
    "li_hang": ([(3, 3), (4, 3), (1, 1)], [1, 1, 0]),
    "adaline": ([(1, 1), (1, -1), (-1, 1), (-1, -1)], [1, 1, 1, 0]),
    "li_hang_svm": ([(1, 2), (2, 3), (3, 3), (2, 1), (3, 2)], [1, 1, 1, 0, 0]),
}
PROBLEMS = [*TEXTBOOK, *range(int(os.environ.get("ORACLE_SEEDS", 30)))]
RATES = ["1", "0.5", "0.3", "0.2", "0.1", "0.05", "0.01"]

each_problem = pytest.mark.parametrize("name", PROBLEMS)


def make_problem(name):
    """A textbook set; or for a seed, 2 to 4 classes of integers, tenths or hundredths."""
    generator = random.Random(name)
    if name in TEXTBOOK:
        rows, codes = TEXTBOOK[name]
        return [[Fraction(value) for value in row] for row in rows], codes, generator
    class_count, feature_count = generator.choice([2, 2, 3, 4]), generator.randint(1, 3)
    codes = [k % class_count for k in range(generator.randint(class_count + 2, 9))]
    generator.shuffle(codes)
    unit = Fraction(generator.choice(["1", "1", "0.1", "0.3", "0.05"]))
    X = [[unit * generator.randint(-4, 4) for _ in range(feature_count)] for _ in codes]
    return X, codes, generator


def choose_class_weight(generator, codes):
    decimals = [Fraction(generator.choice(["1", "2", "0.3"])) for _ in set(codes)]
    return generator.choice([None, None, "balanced", decimals])


def choose_start(generator, X, codes):
    spread = generator.choice([0, 0, 3])
    lines = [
        [Fraction(generator.randint(-spread, spread), 10) for _ in range(len(X[0]) + 1)]
        for _ in set(codes)
    ]
    return lines if len(lines) > 2 else lines[0]


def train(X, codes, algorithm, start=None, **settings):
    def to_float(value):
        if isinstance(value, list):
            return list(map(to_float, value))
        return float(value) if isinstance(value, Fraction) else value

    settings = {name: to_float(value) for name, value in settings.items()}
    if start is not None:
        table = np.array(to_float(start))
        settings["start"] = table[..., :-1], table[..., -1]
    return core.train(to_float(X), codes, algorithm, **settings)


def get_labels(codes, positive=1):
    return [1 if code == positive else -1 for code in codes]


def get_batches(run, row_count, size, shuffle):
    """The rows of each step. Only a shuffled order is taken from the run."""
    if shuffle:
        return [step.examples for step in list(run)[1:]]
    one_pass = [range(i, min(i + size, row_count)) for i in range(0, row_count, size)]
    return list(itertools.islice(itertools.cycle(one_pass), len(run) - 1))


def is_equal_to_fractions(actual, expected):
    """Equal to 9 digits of the largest entry, and exactly 0 wherever the fraction is."""
    expected = np.array(expected, dtype=float)
    tolerance = 1e-9 * max(1e-3, abs(expected).max()) * (expected != 0)
    return (abs(actual - expected) <= tolerance).all()


def assert_same_steps(run, states):
    for step, state in zip(list(run)[1:], states, strict=True):
        line = np.concatenate([step.weights, np.asarray(step.bias)[..., None]], axis=-1)
        assert is_equal_to_fractions(line, state.line), (step, run.settings)
        assert step.update == state.is_update, (step, run.settings)


def assert_follows_oracle(X, codes, algorithm, start, settings, run_oracle, multiclass="ovr"):
    """`run_oracle(labels, start, run)` gives the exact states of one two-class run."""
    run = train(X, codes, algorithm, start, multiclass=multiclass, **settings)
    if len(set(codes)) == 2:
        assert_same_steps(run, run_oracle(get_labels(codes), start, run))
        return run
    # A class ends when its own two-class run does, which needs each example's own class weight.
    if settings.get("class_weight") is None:
        starts = start or [None] * len(set(codes))
        each = [
            run_oracle(y, line, train(X, y, algorithm, line, **settings))
            for line, y in ((line, get_labels(codes, k)) for k, line in enumerate(starts))
        ]
        assert_same_steps(run, oracle.run_against_the_rest(each, starts))
    return run


@each_problem
@pytest.mark.parametrize("algorithm", ["perceptron", "pocket"])
def test_perceptron_steps_are_exact(algorithm, name):
    X, codes, generator = make_problem(name)
    for ties, rate in itertools.product(["mistake", "fires"], generator.sample(RATES, 3)):
        start, class_weight = (
            choose_start(generator, X, codes),
            choose_class_weight(generator, codes),
        )
        rule = {"rate": Fraction(rate), "ties": ties}
        settings = rule | {"shuffle": generator.random() < 0.3, "epochs": 12}
        check_perceptron(
            X, codes, algorithm, start, settings | {"class_weight": class_weight}, rule
        )


def check_perceptron(X, codes, algorithm, start, settings, rule):
    costs = oracle.get_costs(codes, settings["class_weight"])

    def run_oracle(y, line, run, learner=oracle.run_perceptron):
        batches = get_batches(run, len(X), 1, settings["shuffle"])
        states = learner(X, y, costs, line, batches, **rule)
        indices = [max(label, 0) for label in y]
        pocketed = oracle.run_pocket(X, indices, costs, line, states, rule["ties"])
        return pocketed if algorithm == "pocket" else states

    assert_follows_oracle(X, codes, algorithm, start, settings, run_oracle)
    if len(set(codes)) > 2:
        run = train(X, codes, algorithm, start, **settings)
        assert_same_steps(run, run_oracle(codes, start, run, oracle.run_class_perceptron))


@each_problem
@pytest.mark.parametrize("loss", oracle.DERIVATIVES)
def test_descent_steps_are_exact(loss, name):
    X, codes, generator = make_problem(name)
    for batch, penalty in itertools.product([1, 2, 3, len(X)], ["0", "0", "0.1"]):
        rates = RATES[4:] if loss.startswith("squared") else RATES
        rule = {"rate": Fraction(generator.choice(rates)), "penalty": Fraction(penalty)}
        settings = {"batch": batch, "shuffle": generator.random() < 0.3, "epochs": 8}
        settings["class_weight"] = choose_class_weight(generator, codes)
        check_descent(X, codes, choose_start(generator, X, codes), settings, rule | {"loss": loss})


def check_descent(X, codes, start, settings, rule):
    costs = oracle.get_costs(codes, settings["class_weight"])

    def run_oracle(y, line, run):
        batches = get_batches(run, len(X), settings["batch"], settings["shuffle"])
        states = list(oracle.run_descent(X, y, costs, line, batches, **rule))
        for step, state in zip(list(run)[1:], states, strict=True):
            if step.update and step.detail:
                assert is_equal_to_fractions(np.append(*step.detail), state.working)
        return states

    assert_follows_oracle(X, codes, "descent", start, settings | rule, run_oracle)


@pytest.mark.parametrize("name", TEXTBOOK)
@pytest.mark.parametrize("loss", ["perceptron", "hinge"])
def test_long_runs_do_not_drift(loss, name):
    X, codes, _ = make_problem(name)
    for rate, batch in itertools.product(RATES, [1, len(X)]):
        settings = {"batch": batch, "shuffle": False, "epochs": 150, "class_weight": None}
        rule = {"rate": Fraction(rate), "loss": loss, "penalty": 0}
        check_descent(X, codes, [Fraction(0)] * 3, settings, rule)


@pytest.mark.parametrize(
    "name", dict.fromkeys([*PROBLEMS, 296])
)  # there, v ties with the tolerance
def test_smo_steps_are_exact(name):
    X, codes, generator = make_problem(name)
    for C in map(Fraction, ["0.1", "1", "2.5", "100"]):
        check_smo(X, codes, {"C": C, "class_weight": choose_class_weight(generator, codes)})
    if name in TEXTBOOK and name != "xor":
        check_smo(X, codes, {"C": math.inf, "class_weight": None})


def check_smo(X, codes, settings):
    costs, epochs = oracle.get_costs(codes, settings["class_weight"]), 5

    def run_oracle(y, _, run):
        steps = oracle.run_smo(X, y, costs, settings["C"])
        states = list(itertools.islice(steps, epochs * len(X)))
        for step, state in zip(list(run)[1:], states, strict=True):
            i, j, *alphas, is_clipped = state.working
            assert (*step.examples, step.detail.clipped) == (i, j, is_clipped), step.number
            assert is_equal_to_fractions([step.detail.alpha_i, step.detail.alpha_j], alphas)
        return states

    assert_follows_oracle(X, codes, "svm", None, settings | {"epochs": epochs}, run_oracle)


@each_problem
def test_fishers_derivation_is_exact(name):
    X, codes, _ = make_problem(name)
    means, within, lines = oracle.derive_fisher(X, codes)
    last = train(X, codes, "fisher", threshold="midpoint")[-1]
    working = last.detail
    is_binary = len(means) == 2
    actual_means = [working.mean_negative, working.mean_positive] if is_binary else working.means
    assert is_equal_to_fractions(actual_means, means)
    assert is_equal_to_fractions(working.within, within)
    assert bool(working.ridge) == (lines is None)
    model = core.fit(np.array(X, float), codes, "fisher", threshold="midpoint")
    for result in (last, model) if lines else ():
        assert is_equal_to_fractions(
            np.c_[np.atleast_2d(result.weights), np.ravel(result.bias)], lines
        )


@pytest.mark.parametrize(
    ("name", "settings", "number", "expected"),
    [
        ("and", {"loss": "perceptron"}, 5, [0.3, 0.3, -0.15]),
        ("and", {"loss": "perceptron"}, -1, [0.3, 0.3, -0.45]),
        ("and", {"loss": "perceptron", "batch": 1, "rate": 0.1}, 15, [0.1, 0.1, -0.3]),
        ("li_hang", {"loss": "hinge", "batch": 1, "rate": 0.2}, 7, [0.8, 0.8, 0]),
    ],
)
def test_descent_decides_ties_as_on_paper(name, settings, number, expected):
    step = core.train(*TEXTBOOK[name], "descent", **settings)[number]
    assert [*step.weights, step.bias] == expected
