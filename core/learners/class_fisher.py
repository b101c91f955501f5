"""Fisher's discriminant for many classes, stepped as it is derived."""

from typing import Literal, NamedTuple, get_args

import numpy as np

from core.arrays import Indices, Matrix, Vector
from core.costs import Costs
from core.learners.fisher import scatter, summarise_class
from core.rows import Rows
from core.solvers.fisher import Threshold, describe, discriminant, log_priors
from core.steps import Step, Steps
from core.ties import snap_gram, snap_to_zero
from core.zero_weights import snap_weights

type ClassStage = Literal["start", "means", "scatter", "matrices", "axes", "threshold"]


class ClassDerivation(NamedTuple):
    """The working, in which only `stage` changes. `ridge` is as in `Derivation`."""

    stage: ClassStage
    means: Matrix  # (K, d)
    scatters: Matrix  # (K, d, d)
    within: Matrix  # S_W = Σ Sₖ
    between: Matrix  # S_B = Σ nₖ (mₖ − m)(mₖ − m)ᵀ
    ridge: float
    axes: Matrix  # one in each row, strongest first: K − 1, unless the means span fewer
    shares: Vector  # of the between-class variance
    priors: Vector  # ln πₖ


def class_fisher(X: Rows, y: Indices, *, threshold: Threshold, costs: Costs) -> Steps:
    """The axes are the eigenvectors of S_W⁻¹S_B, and along them the nearest mean wins (Rao, 1948).

    With Σ = S_W/(n − K) and the overall mean m: wₖ = Σ⁻¹(mₖ − m) and bₖ = ln πₖ − wₖ·(mₖ + m)/2.
    """
    classes = describe(X, y, int(y.max()) + 1)
    summaries = (summarise_class(X[y == k]) for k in range(len(classes.counts)))
    means, scatters = map(np.array, zip(*summaries, strict=True))
    S_W = snap_gram(scatters.sum(axis=0))
    S_B = scatter(np.sqrt(classes.counts)[:, None] * snap_to_zero(classes.offsets, classes.size))
    priors = log_priors(classes, y, threshold, costs)
    best = discriminant(classes, priors)
    assert best.axes is not None
    assert best.shares is not None

    axes = snap_weights(X, best.axes, np.zeros(len(best.axes)))[0] if len(best.axes) else best.axes
    working = (means, scatters, S_W, S_B, classes.ridge, axes, best.shares, priors)
    nothing = np.zeros_like(means), np.zeros(len(means))
    for number, stage in enumerate(get_args(ClassStage.__value__)):
        W, b = snap_weights(X, best.weights, best.bias) if stage == "threshold" else nothing
        yield Step(number, W, b, detail=ClassDerivation(stage, *working))
    return best.ending
