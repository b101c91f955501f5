"""The Scores panel: a line on the training and the test points, beside a guess."""

from collections.abc import Mapping
from typing import Any

import numpy as np

import core
from core.arrays import Indices, Lines, Matrix, Vector
from core.losses import sigmoid
from core.measures import predicts_positive, scores
from core.rows import Rows
from core.scoring import Curves, Scores, confusion
from core.splits import folds
from playground.scene.scene import Scene
from playground.scene.space import Space

_FOLDS = 5
_MAX_EXACT_CORNERS = 2_000
_CURVE_RESOLUTION = 250  # grid cells along each axis; a chart is at most about as many pixels wide


def scorecard(
    scene: Scene, *, line: list[float] | Mapping[str, float], threshold: float
) -> dict[str, Any]:
    """`line` is already shifted by `threshold`, which is on the scale of the run's own scores."""
    w, b = scene.lines(line)
    parts = {"training": (scene.X, scene.codes), "test": scene.test}
    cards = {name: _Card(scene, X, codes, w, b) for name, (X, codes) in parts.items() if len(codes)}
    shown, card = list(cards.items())[-1]
    columns = {name: each.column() for name, each in cards.items()}
    columns["majority"] = _Card(scene, *parts[shown], *_guess(scene, w)).column()
    reply = {"shown": shown, "confusion": card.counts.tolist(), "columns": columns}
    reply["groups"] = _groups(scene, w, b)
    if card.curves is None:
        return reply
    current = int(predicts_positive(card.curves.thresholds[1:], scene.run.settings.ties).sum())
    vertices = _select_vertices(card.curves, current)
    curves = {name: values[vertices] for name, values in card.curves._asdict().items()}
    curves["thresholds"] = _get_midpoints(card.curves.thresholds, vertices) + threshold
    return reply | {
        "curves": curves,
        "current": int(vertices.searchsorted(current)),
        "prevalence": parts[shown][1].mean(),
        "range": (card.curves.thresholds[[-1, 1]] + threshold).tolist(),
        "probability": sigmoid(np.array(threshold)) if scene.story.log_odds else None,
    }


class _Card:
    """One classifier on one set of points. Only two classes have curves."""

    def __init__(self, scene: Scene, X: Rows, codes: Indices, w: Vector | Matrix, b: Any) -> None:
        self.counts = confusion(codes, scene.predict(X, w, b), len(scene.points.data.classes))
        self.curves = Curves.of(scores(X, w, b), codes == 1) if w.ndim == 1 else None

    def column(self) -> dict[str, float]:
        ranked = self.curves and {
            "auc": self.curves.auc,
            "average_precision": self.curves.average_precision,
        }
        return Scores.of(self.counts)._asdict() | (ranked or {})


def _guess(scene: Scene, w: Vector | Matrix) -> Lines:
    """The classifier that always names the class that is commonest in training."""
    sizes = np.bincount(scene.codes).astype(float)
    # A bias of ±1 would put every score on the margin, where `scores` takes its slow, exact path.
    return 0 * w, sizes if w.ndim == 2 else sizes.argmax() - 0.5


def cross_validate(scene: Scene) -> dict[str, Any]:
    """Over the training points. Each fold learns its own scaling or words, and its own line."""
    data, trained = scene.points.data, scene.points.trained
    training = data.part(trained)
    sizes = np.bincount(training.labels)
    if sizes.min() < 2:
        name = data.classes[sizes.argmin()]
        raise ValueError(
            f"Class “{name}” of column “{data.label}” has only one training row, "
            "and cross-validation needs two."
        )
    count = min(_FOLDS, int(sizes.min()))
    fold, results = folds(training.labels, count, scene.choices["seed"]), []
    for k in range(count):
        rest, own = training.part(fold != k), training.part(fold == k)
        space = Space.learn(rest, scene.choices)
        lines = _answer(scene, space.features(rest), rest.labels)
        results.append(_Card(scene, space.features(own), own.labels, *lines).column())
    table = {name: [result[name] for result in results] for name in results[0]}
    spreads = {name: [np.mean(values), np.std(values)] for name, values in table.items()}
    return {"folds": count, "scores": spreads}


def _answer(scene: Scene, X: Rows, labels: Indices) -> Lines:
    """The exact optimum or, for the perceptron, the end of a run of modest length."""
    settings = {
        name: value for name, value in scene.settings.items() if name not in ("start", "picks")
    }
    if scene.story.has_optimum:
        names = [scene.points.data.classes[k] for k in np.unique(labels)]
        model = core.fit(X, labels, scene.choices["algorithm"], class_names=names, **settings)
        if model.ending.kind == "impossible":
            raise ValueError(model.ending)
        return model.weights, model.bias
    limit = int(np.clip(4e7 / len(X) / scene.points.lines, 200, 20_000))
    end = core.train(X, labels, scene.choices["algorithm"], limit=limit, **settings)[-1]
    return end.weights, end.bias


def _select_vertices(curves: Curves, current: int) -> Indices:
    """Return the sorted indices of the points that draw both curves, including `current`.

    Every corner is kept, up to `_MAX_EXACT_CORNERS`. Beyond that, a corner is omitted only if a
    kept point lies in the same cell of a `_CURVE_RESOLUTION` grid.
    """
    rates = curves.false_positive_rate, curves.recall, curves.precision
    # The rate of a class that is absent is NaN.
    cells = [(rate * _CURVE_RESOLUTION).astype(np.int16) for rate in rates if rate[0] >= 0]
    cells_crossed = abs(np.diff(cells)).max(axis=0)
    # A step that adds only negatives is horizontal in ROC and vertical in precision-recall.
    has_corners = curves.recall[1:] > curves.recall[:-1]
    if 2 * np.count_nonzero(has_corners) > _MAX_EXACT_CORNERS:
        has_corners = cells_crossed > 1
    # The first point in each cell also gives a drag stops along the straight segments.
    keep = np.append(True, has_corners | (cells_crossed > 0)) | np.append(has_corners, True)
    keep[[1, current]] = True
    return np.flatnonzero(keep)


def _get_midpoints(thresholds: Vector, indices: Indices) -> Vector:
    """Return, for these points of a curve, a threshold that gives each and equals no score."""
    z = thresholds[1:]
    padding = (z[0] - z[-1]) / 50 or 2
    bounds = np.concatenate([[z[0] + padding], z, [z[-1] - padding]])
    return np.asarray((bounds[indices] + bounds[indices + 1]) / 2)


def _groups(scene: Scene, w: Vector | Matrix, b: Any) -> list[dict[str, Any]]:
    """The error in each class, and on each side of the edge of what training saw."""
    data, held, edge = scene.points.data, scene.points.held, scene.points.edge
    wrong = scene.predict(scene.points.features, w, b) != data.labels
    groups = {"everyone": np.ones(len(wrong), bool)}
    groups |= {f"class {name}": data.labels == k for k, name in enumerate(data.classes)}
    if np.isfinite(edge):
        groups |= {"seen part": data.X[:, 0] <= edge, "unseen part": data.X[:, 0] > edge}
    return [
        {
            "name": name,
            "parts": [
                [wrong[rows & part].sum() / (rows & part).sum(), (rows & part).sum()]
                for part in (~held, held)
            ],
        }
        for name, rows in groups.items()
    ]
