"""Conditions under which scikit-learn's arithmetic gives the same weights as `core`'s."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import core
from core import Model
from core.arrays import Indices, Matrix
from core.rows import dense, squared_norms
from core.whitening import centred, spreads, triangle
from playground.exports.steps import SECONDS
from playground.scene.scene import Scene

_KINKS = {"perceptron": 0.0, "hinge": 1.0}  # the margin at which the derivative jumps
_MAX_MARGIN = 1e11  # scikit-learn clips a derivative at 1e12
_NEAR_KINK = 1e-10  # relative to the score's terms
_EXACT_BITS = 8  # after the binary point
_MAX_EXACT = 2.0**20
_PERTURBATION = 1e-12
_MAX_DRIFT = 1e-7
_VALUES_PER_CHUNK = 2**20
_MIN_SINGULAR_VALUE = 1e-5  # of standardised columns
_BIAS_SHIFT = 1e-6
_MAX_KERNEL_ERROR = 1e-3  # in a score, whose margin is 1


def has_same_steps(scene: Scene, step: int) -> bool:
    """Test whether scikit-learn's SGD follows this one-example-per-step run up to `step`."""
    run, settings = scene.run, scene.run.settings
    rate = settings.rate or 0.0
    if rate * settings.penalty > 1:  # it clips the factor 1 − ηλ at 0
        return False
    assert run.schedule is not None
    X, kink = dense(scene.X), _KINKS.get(settings.loss)
    inputs: tuple[ArrayLike, ...] = X, rate, run.class_costs, *settings.first_line(X.shape[1])
    exact = not settings.penalty and all(map(_is_short_binary, inputs))
    chunk_count = step * X.shape[1] // _VALUES_PER_CHUNK + 1
    for before in np.array_split(np.arange(step), min(chunk_count, step)):
        rows = [run.schedule.examples(number + 1)[0] for number in before.tolist()]
        w, b = run.lines(run.numbers.searchsorted(before, side="right") - 1)
        terms = np.c_[w * X[rows], b]
        margins, magnitudes = scene.y[rows] * terms.sum(axis=1), abs(terms).sum(axis=1)
        if not abs(margins).max() < _MAX_MARGIN:
            return False
        # `core` resolves a tie as exact arithmetic does, and scikit-learn by its rounding error.
        if kink is not None and not (exact and magnitudes.max() < _MAX_EXACT):
            # A weight that has cancelled to 0 keeps the rounding error of its updates.
            update_sizes = (before > 0) * rate * (squared_norms(X[rows]) + 1)
            if (abs(margins - kink) < _NEAR_KINK * (magnitudes + update_sizes)).any():
                return False
    return kink is not None or _is_stable(scene, step)


def _is_short_binary(values: ArrayLike) -> bool:
    """Test for binary fractions so short that a run's sums and products need no rounding."""
    return not (np.asarray(values) * 2**_EXACT_BITS % 1).any()


def _is_stable(scene: Scene, step: int) -> bool:
    """Test that a tiny error stays tiny. At a large rate, each step can amplify it."""
    run, rate = scene.run, (scene.run.settings.rate or 0) * (1 + _PERTURBATION)
    settings: dict[str, Any] = scene.settings | {"rate": rate}
    perturbed = core.train(scene.X, scene.codes, scene.choices["algorithm"], **settings)
    perturbed.record(step=step, seconds=SECONDS)
    if perturbed.reached < step:
        return False
    first, second = (np.append(it[step].weights, it[step].bias) for it in (run, perturbed))
    return bool(abs(first - second).max() <= _MAX_DRIFT * abs(first).max())


def has_independent_columns(X: Matrix, groups: Indices | None = None) -> bool:
    """Test that the scatter of `X`, within `groups` if given, is far from singular.

    Otherwise many weights give the same scores, and each library picks another. Both give a
    column of zeros the weight 0.
    """
    X = X[:, X.any(axis=0)]
    if not 0 < X.shape[1] < len(X):
        return False
    _, deviations = centred(X)
    scale = spreads(deviations) * np.sqrt(len(X))
    if not scale.all():
        return False
    for group in () if groups is None else np.unique(groups):
        deviations[groups == group] = centred(deviations[groups == group])[1]
    return bool(np.linalg.svdvals(triangle(deviations / scale))[-1] > _MIN_SINGULAR_VALUE)


def has_unique_hinge_bias(scene: Scene, model: Model) -> bool:
    """Test that moving any bias either way raises the hinge loss. It can be flat in between."""
    z = np.atleast_2d(model.scores(scene.X).T)
    positive = scene.codes == (np.arange(len(z))[:, None] if len(z) > 1 else 1)
    y, costs = np.where(positive, 1.0, -1.0), scene.run.class_costs[scene.codes]
    slopes = [
        (-y * direction * (y * (z + direction * _BIAS_SHIFT) < 1)) @ costs for direction in (-1, 1)
    ]
    return bool(np.min(slopes) > 1e-9 * costs.sum())


def fits_single_precision(X: Matrix, alpha_norm: float) -> bool:
    """Test whether `SVC`, which stores x·x′ as float32, can find multipliers of this norm."""
    error = float(np.finfo(np.float32).eps) * squared_norms(X).max() * alpha_norm
    return bool(error <= _MAX_KERNEL_ERROR)
