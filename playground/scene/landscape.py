"""The Weights panel: a loss over two of w₁, w₂ and b, with the third held fixed."""

from typing import Any

import numpy as np

import core
from core import LOSSES, Model
from core.arrays import Matrix, Vector
from core.costs import mean_cost, weighted
from core.losses import LOG, PERCEPTRON, ZERO_ONE, Loss
from core.measures import scores
from playground.scene.hull import hull
from playground.scene.scene import Scene, spread
from playground.stories.story import LOSS_TITLES

_SMOOTH, _TERRACED = 41, 81  # heights along each side of the grid
_MOST_ROWS = 300
# A partial derivative below this fraction of its column's size is 0. Descent converges below it.
_GRADIENT_TOLERANCE = 2e-6
_MINIMUM_TOLERANCE = 1e-8  # a loss within this of the minimum, relative to 1 + minimum, attains it


def landscape(
    scene: Scene, *, axes: list[int], through: list[float] | None, loss: str | None, updates: int
) -> dict[str, Any]:
    """Evaluate `loss`, by default the run's, and the 0/1 loss on a slice along `axes`.

    The slice passes `through` a line or, with none, through the optimum of `loss`, the run's
    optimum or the run's end, whichever exists first.
    """
    run, requested = scene.run, LOSSES[loss] if loss in LOSSES else scene.story.loss
    chosen = LOG if requested is ZERO_ONE else requested  # the 0/1 loss has the second map
    taken = np.linspace(0, min(updates, run.updates), 200).astype(np.intp)
    path = np.c_[
        run.column(f"{scene.story.moving}weights")[taken],
        run.column(f"{scene.story.moving}bias")[taken],
    ]
    if run.finished and run.ending.kind == "diverged":
        path = path[: max(3, int((abs(path).max(axis=1) <= 30 * (1 + abs(path[:2]).max())).sum()))]
    optimum = _find_optimum(scene, chosen)
    optima = [optimum, _find_optimum(scene, ZERO_ONE) if requested is ZERO_ONE else optimum]
    candidates = {
        "the chosen line": None if through is None else np.append(*scene.lines(through)),
        "the optimum": optima[1],
        "the run's optimum": _get_line(scene.solution[0]),
        "the end of the run": path[-1],
    }
    anchored, anchor = next(item for item in candidates.items() if item[1] is not None)
    assert anchor is not None
    marked = [line for line in optima if line is not None]
    box = _box(np.vstack([path, anchor, *marked])[:, axes], scene, axes)
    grids = (chosen, _SMOOTH), (ZERO_ONE, _TERRACED)
    reply = {
        "box": box.ravel().tolist(),
        "anchor": anchor.tolist(),
        "axes": axes,
        "anchored": anchored,
        "optima": [None if line is None else line.tolist() for line in optima],
        "minimum": None if optimum is None else _get_height(scene, optimum, chosen),
        "titles": {name: title for name, title in LOSS_TITLES.items() if name != ZERO_ONE.name},
        "loss": chosen.name,
        "sampled": len(scene.y) > _MOST_ROWS and _MOST_ROWS,
        "heights": [_heights(scene, *grid, box, axes, anchor) for grid in grids],
    }
    if chosen is PERCEPTRON:
        reply["solutions"] = _solutions(scene, box, axes, anchor)
    return reply


def slope(
    scene: Scene, *, line: list[float], loss: str, minimum: float | None = None
) -> dict[str, Any]:
    """The true heights of a line, which need not lie in the slice, and the gradient there.

    Where the line attains `minimum`, the least value of `loss`, the gradient is 0: at a kink of
    the hinge loss, 0 is then a subgradient, and no other one is a direction of descent.
    """
    (w, b), chosen = scene.lines(line), LOSSES[loss]
    heights = [_get_height(scene, np.append(w, b), it) for it in (chosen, ZERO_ONE)]
    if minimum is not None and heights[0] - minimum <= _MINIMUM_TOLERANCE * (1 + minimum):
        return {"heights": heights, "gradient": [0.0] * 3}
    X, costs = scene.plane, scene.run.costs
    g = weighted(scene.y * chosen.slope(scene.y * scores(X, w, b)), costs)
    gradient = np.append(g @ X / len(g) + _penalty(scene, chosen) * w, g.mean())
    column_sizes = np.append(np.sqrt(np.einsum("ij,ij->j", X, X) / len(X)), 1)
    gradient[abs(gradient) <= _GRADIENT_TOLERANCE * mean_cost(costs) * column_sizes] = 0
    return {"heights": heights, "gradient": gradient.tolist()}


def _find_optimum(scene: Scene, loss: Loss) -> Vector | None:
    """Return the (w₁, w₂, b) that minimises `loss` as it is mapped, or None if no line does."""
    # Fisher's discriminant is judged by the log loss, but does not minimise it.
    if loss is scene.story.loss and scene.choices["algorithm"] != "fisher":
        return _get_line(scene.solution[0])
    weights = scene.settings["class_weight"]
    model = core.fit(scene.plane, scene.y, "descent", loss=loss.name, class_weight=weights)
    return _get_line(model if model.ending.kind == "converged" else None)


def _get_line(model: Model | None) -> Vector | None:
    return None if model is None else np.append(model.weights, model.bias)


def _get_height(scene: Scene, line: Vector, loss: Loss) -> float:
    return float(scene.judge(line[:2], line[2], loss=loss, penalty=_penalty(scene, loss)).loss)


def _penalty(scene: Scene, loss: Loss) -> float:
    return scene.story.penalty if loss is scene.story.loss and loss is not ZERO_ONE else 0.0


def _box(corners: Matrix, scene: Scene, axes: list[int]) -> Matrix:
    """Each axis's two ends: around the path, and square unless the columns' units forbid it."""
    low, high = corners.min(axis=0), corners.max(axis=0)
    unit = np.append(abs(scene.plane).mean(axis=0), 1)[axes]
    unit = np.ones(2) if unit.min() == 0 or unit.max() < 6 * unit.min() else unit
    half = 0.85 * (max(((high - low) * unit).max(), (abs(corners) * unit).max() / 2) or 1) / unit
    return np.column_stack([(low + high) / 2 - half, (low + high) / 2 + half])


def _heights(
    scene: Scene, loss: Loss, side: int, box: Matrix, axes: list[int], anchor: Vector
) -> Vector:
    """Row by row, from the least value of the second axis."""
    lines = np.tile(anchor, (side * side, 1))
    lines[:, axes] = np.stack(
        np.meshgrid(*np.linspace(box[:, 0], box[:, 1], side).T), axis=-1
    ).reshape(-1, 2)
    blocks = np.array_split(lines, len(lines) // 100)  # each fits in the processor's cache
    rows, penalty = spread(len(scene.y), _MOST_ROWS), _penalty(scene, loss)
    signed = np.c_[scene.plane[rows], np.ones(len(scene.y[rows]))].T * scene.y[rows]
    costs = np.ones(signed.shape[1]) if scene.run.costs is None else scene.run.costs[rows]
    means = np.concatenate([loss.value(block @ signed) @ costs for block in blocks]) / len(costs)
    heights: Vector = means + penalty / 2 * (lines[:, :2] ** 2).sum(axis=1)
    return heights


def _solutions(scene: Scene, box: Matrix, axes: list[int], anchor: Vector) -> Matrix:
    """The corners of what every example's half-plane y·z > 0 leaves of the box."""
    polygon = np.tile(anchor, (4, 1))
    polygon[:, axes] = np.column_stack([box[0, [0, 1, 1, 0]], box[1, [0, 0, 1, 1]]])
    for sign in (-1, 1):
        for x in hull(scene.plane[scene.y == sign]):  # the points inside a hull add no constraint
            margins, kept = sign * (polygon @ np.append(x, 1)), []
            for k, corner in enumerate(polygon):
                if (margins[k] > 0) != (margins[k - 1] > 0):
                    share = margins[k] / (margins[k] - margins[k - 1])
                    kept.append(corner + share * (polygon[k - 1] - corner))
                if margins[k] > 0:
                    kept.append(corner)
            polygon = np.array(kept).reshape(-1, 3)
    return polygon[:, axes]
