"""How good a line is. Each function takes one line, or a stack with one in each row of `w`."""

from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np

from core.arrays import Indices, Mask, Matrix, Vector
from core.costs import Costs, weighted
from core.losses import LOG, SOFTMAX, ZERO_ONE, Loss, cross_entropy
from core.rows import Rows, magnitudes, reach
from core.ties import TOLERANCE, is_zero, snap_to_zero

type Ties = Literal["mistake", "fires"]
# One line for two classes, or one of four ways to train a line for each class.
type Scheme = Literal["binary", "perceptron", "softmax", "ovr", "fisher"]

_SCORES_AT_ONCE = 2**17


def scores(
    X: Rows, w: Vector | Matrix, b: Any, max_feature: float | None = None
) -> Vector | Matrix:
    """Return z = w·x + b for each row of X. A score that ties with −1, 0 or 1 is exactly that.

    Those are the boundary and the margins, where the losses have their kinks. `max_feature` is the
    largest absolute value in X, if the caller knows it.
    """
    b = np.asarray(b)[..., None]
    z: Matrix = w @ X.T + b
    # The test costs a second product, so it is run only on scores that just miss a whole number.
    distance = np.rint(z)
    np.abs(np.subtract(z, distance, out=distance), out=distance)
    is_near = np.atleast_2d(distance < _bound_ties(X, w, b, max_feature))
    if is_near.any() and (is_near := is_near & (distance > 0)).any():
        lines, rows = np.flatnonzero(is_near.any(axis=1)), np.flatnonzero(is_near.any(axis=0))
        block, sizes = np.ix_(lines, rows), np.atleast_2d(abs(w))[lines]
        biases = np.broadcast_to(abs(b), (len(is_near), 1))[lines]
        magnitude, near = sizes @ magnitudes(X[rows]).T + biases, np.atleast_2d(z)[block]
        near = snap_to_zero(near, magnitude)
        np.atleast_2d(z)[block] = np.where(is_zero(abs(near) - 1, magnitude), np.sign(near), near)
    return z


def _bound_ties(X: Rows, w: Vector | Matrix, b: Any, max_feature: float | None) -> Any:
    """Return, for each line, a bound on the error that `core.ties` allows in its scores."""
    max_feature = reach(X) if max_feature is None else max_feature
    return TOLERANCE * (max_feature * abs(w).sum(axis=-1, keepdims=True) + abs(b))


def predicts_positive(z: Vector | Matrix, ties: Ties = "mistake") -> Mask:
    return z >= 0 if ties == "fires" else z > 0


def is_perceptron_mistake(y: Any, z: Any, ties: Ties) -> Any:
    """Test whether the perceptron updates on examples with labels y = ±1 and `scores` z."""
    return predicts_positive(z, ties) != (y > 0) if ties == "fires" else y * z <= 0


def tally(wrong: Mask, costs: Costs = None) -> Any:
    """How many examples are wrong, each counting as many times as it costs."""
    if costs is not None:
        return wrong @ costs
    if wrong.ndim == 2 and wrong.shape[1] > 500:  # on long rows, counting is faster than adding
        return np.array([np.count_nonzero(row) for row in wrong], np.intp)
    return np.count_nonzero(wrong) if wrong.ndim == 1 else wrong.sum(axis=-1)


class Measures(NamedTuple):
    mistakes: Vector
    accuracy: Vector
    loss: Vector  # the mean of c·loss, + (λ/2)‖w‖²
    margin: Vector  # the least y·z/‖w‖; NaN while w = 0, when there is no line


def measure(
    X: Rows,
    y: Vector,
    w: Vector | Matrix,
    b: Any,
    *,
    loss: Loss,
    penalty: float = 0.0,
    ties: Ties = "mistake",
    costs: Costs = None,
) -> Measures:
    """`costs` weigh the loss only: mistakes and accuracy count each example once."""
    with np.errstate(over="ignore", invalid="ignore", divide="ignore"):
        z = scores(X, w, b)
        wrong = predicts_positive(z, ties) != (y > 0)
        mistakes = tally(wrong)
        m, length = y * z, np.linalg.norm(w, axis=-1)
        if loss is ZERO_ONE:  # at z = 0 only the tie rule knows which predictions are wrong
            mean = tally(wrong, costs) / len(y)
        else:
            mean = weighted(loss.value(m), costs).mean(axis=-1)
        margin = np.where(length > 0, m.min(axis=-1) / length + 0.0, np.nan)
        return Measures(mistakes, 1 - mistakes / len(y), mean + penalty / 2 * length**2, margin)


def class_scores(X: Rows, W: Matrix, b: Any, max_feature: float | None = None) -> Matrix:
    """Return `scores` for each class, of shape (..., K, n). Those that tie for first are equal."""
    shape, rows, biases = (*W.shape[:-1], len(X)), W.reshape(-1, W.shape[-1]), np.ravel(b)
    max_feature = reach(X) if max_feature is None else max_feature
    z = scores(X, rows, biases, max_feature).reshape(shape)
    top = z.max(axis=-2, keepdims=True)
    behind = top - z
    bound = 2 * _bound_ties(X, rows, biases[:, None], max_feature).max()
    if ((behind > 0) & (behind < bound)).any():
        magnitude = (abs(rows) @ magnitudes(X).T + abs(biases[:, None])).reshape(shape)
        of_top = (magnitude * (behind == 0)).max(axis=-2, keepdims=True)
        z = np.where(is_zero(behind, magnitude + of_top), top, z)
    return z


def leads(z: Matrix, codes: Indices) -> Matrix:
    """How far each example's own class is ahead of each class; ∞ for the own class itself."""
    own, flat = codes * len(codes) + np.arange(len(codes)), (*z.shape[:-2], -1)
    ahead: Matrix = (z.reshape(flat).take(own, axis=-1)[..., None, :] - z).reshape(flat)
    ahead[..., own] = np.inf
    return ahead.reshape(z.shape)


def misjudged(X: Rows, y: Any, w: Matrix, b: Any, ties: Ties) -> Mask:
    """Which examples each of a stack of classifiers gets wrong. With K classes, y holds codes."""
    wrong: Mask = (
        class_scores(X, w, b).argmax(axis=-2) != y
        if w.ndim == 3
        else predicts_positive(scores(X, w, b), ties) != (y > 0)
    )
    return wrong


def measure_classes(
    X: Rows,
    codes: Indices,
    W: Matrix,
    b: Any,
    *,
    scheme: Scheme,
    loss: Loss,
    penalty: float = 0.0,
    costs: Costs = None,
) -> Measures:
    """`measure` for K classes: W is (K, d) or a stack (m, K, d). The first highest score wins.

    One against the rest has the sum of its K two-class objectives. The other schemes have the loss
    of the lead over the best rival, except that the log loss is softmax's −ln p. The margin is the
    least distance from an example to the boundary with its best rival.
    """
    b, most = np.asarray(b), max(1, _SCORES_AT_ONCE // (W.shape[-2] * len(X)))
    judge = partial(
        measure_classes, X, codes, scheme=scheme, loss=loss, penalty=penalty, costs=costs
    )
    if W.ndim == 2:
        return Measures(*(column[0] for column in judge(W[None], b[None])))
    if len(W) > most:
        parts = (judge(W[k : k + most], b[k : k + most]) for k in range(0, len(W), most))
        return Measures(*map(np.concatenate, zip(*parts, strict=True)))

    with np.errstate(over="ignore", invalid="ignore", divide="ignore"):
        z = class_scores(X, W, b)
        wrong, ahead = z.argmax(axis=1) != codes, leads(z, codes)
        lead = ahead.min(axis=1)
        if scheme == "ovr":
            own = codes == np.arange(W.shape[1])[:, None]
            each = (z > 0) != own if loss is ZERO_ONE else loss.value(np.where(own, z, -z))
            losses = each.sum(axis=1)
        elif loss in (LOG, SOFTMAX):
            losses = cross_entropy(ahead)[0]
        else:
            losses = wrong if loss is ZERO_ONE else loss.value(lead)
        value = weighted(losses, costs).mean(axis=-1) + penalty / 2 * (W**2).sum(axis=(1, 2))
        mistakes, margin = tally(wrong), _least_distance(W, codes, ahead.argmin(axis=1), lead)
        return Measures(mistakes, 1 - mistakes / len(X), value, margin)


def _least_distance(W: Matrix, codes: Indices, rivals: Indices, lead: Matrix) -> Vector:
    """NaN where the classes that decide it have the same weights, and so no boundary."""
    apart = np.stack([np.linalg.norm(W - W[:, [k]], axis=2) for k in range(W.shape[1])], axis=1)
    distances = np.where(lead == 0, 0.0, lead / apart[np.arange(len(W))[:, None], codes, rivals])
    least = distances.min(axis=1)
    return np.where(np.isfinite(least) & apart.any(axis=(1, 2)), least, np.nan)
