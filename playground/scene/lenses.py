"""The ways of looking at a scene. `web/plot/lenses` draws each kind."""

from typing import Any

import numpy as np

import core
from core.arrays import Indices, Matrix
from core.projection import principal_axes
from core.whitening import centred
from playground.scene.scene import Scene, spread

Lens = dict[str, Any]

_GRID = 56
_MOST_ROWS = 5_000  # to find a view's axes from


def lenses(scene: Scene) -> list[Lens]:
    """The first is the one that opens."""
    points, binary = scene.points, scene.points.lines == 1
    width, drawn = len(points.space.names), points.features[points.drawn]
    if not isinstance(drawn, np.ndarray):
        votes = {"name": "votes", "kind": "votes", "title": "Votes", "note": ""}
        return [votes, _scores(scene, None)] if binary else [_scores(scene, None)]
    if points.planar:
        kind = "curved" if points.space.terms else "flat"
        plane = {
            "name": "plane",
            "kind": kind,
            "title": "Plane",
            "note": "",
            "shapes": shapes(scene),
        }
        note = (
            "The height is the added terms' share of the score, so the cut is flat. Drag to turn."
        )
        lifted = {"name": "lifted", "kind": "space", "title": "Lifted", "note": note}
        return [plane, lifted] if points.space.terms and binary else [plane]
    if scene.obstacle:
        return [_columns(scene, drawn)]
    projected = [_scores(scene, drawn), _fisher(scene, drawn)]
    space = {"name": "space", "kind": "space", "title": "3D", "note": "Drag to turn."}
    return [space] * (width == 3) + projected[:: 1 if binary else -1] + [_columns(scene, drawn)]


def shapes(scene: Scene) -> list[list[float]]:
    """Each class's mean and scatter in the plane of the two columns that are shown."""
    if scene.obstacle or not isinstance(scene.X, np.ndarray):
        return []
    return _shapes(scene.X[:, scene.points.shown], scene.codes)


def grid(scene: Scene, *, box: list[float]) -> dict[str, Any]:
    """The features over part of the plane, which is given in the data's own units."""
    across, up = np.meshgrid(np.linspace(box[0], box[1], _GRID), np.linspace(box[2], box[3], _GRID))
    features = scene.points.space.of_columns(np.c_[across.ravel(), up.ravel()])
    return {"box": box, "side": _GRID, "features": features}


def _scores(scene: Scene, drawn: Matrix | None) -> Lens:
    lens: Lens = {"name": "scores", "kind": "scores", "title": "Scores"}
    if scene.points.lines > 1:
        note = "Exact: a point is right when its own class leads its best rival."
        return lens | {"note": note, "axes": ["lead over the best rival ÷ mean ‖w‖", ""]}
    lens["note"] = "Exact: each point is at its true distance from the boundary."
    if drawn is None:
        return lens | {"axes": ["z / ‖w‖", ""]}
    X = _some(scene)[0]
    up = (drawn - X.mean(axis=0)) @ principal_axes(X)[0]
    return lens | {"axes": ["z / ‖w‖", "first principal component"], "v": up}


def _fisher(scene: Scene, drawn: Matrix) -> Lens:
    X, codes = _some(scene)
    mean, spread_out = centred(X)
    found = core.fit(X, codes, "fisher").axes
    axes = np.zeros((0, X.shape[1])) if found is None else found[:2]
    names = ["Fisher's first axis", "Fisher's second axis"][: len(axes)]
    while len(axes) < 2:  # two classes have one axis, so the other shows most of what it leaves
        seen = spread_out @ axes.T
        left = spread_out - seen @ np.linalg.lstsq(seen, spread_out)[0]
        widest = principal_axes(left)[0]
        axes = np.vstack([axes, np.linalg.lstsq(spread_out, left @ widest)[0]])
        names.append("the widest direction left")
    seen = spread_out @ axes.T
    along = np.linalg.lstsq(seen, spread_out)[0]  # how a typical point changes along each axis
    u, v = axes @ (drawn - mean).T
    lens = {"name": "fisher", "kind": "projected", "title": "Fisher's axes", "axes": names}
    return lens | {
        "note": _describe_projection(scene, "through typical points"),
        "u": u,
        "v": v,
        "probes": np.vstack([mean, mean + along]),
        "shapes": _shapes(seen, codes),
    }


def _columns(scene: Scene, drawn: Matrix) -> Lens:
    shown = list(scene.points.shown)
    probes = np.tile(drawn.mean(axis=0) if scene.obstacle else _some(scene)[0].mean(axis=0), (3, 1))
    probes[:, shown] = [[0, 0], [1, 0], [0, 1]]
    note = _describe_projection(scene, "with every other feature at its mean")
    lens = {"name": "columns", "kind": "projected", "title": "Two columns", "note": note}
    return lens | {"probes": probes, "shapes": shapes(scene)}


def _describe_projection(scene: Scene, slice_description: str) -> str:
    """Return the legend's note. Only with two classes is the boundary of a slice drawn."""
    note = "Each point lies in the colour of the class predicted for it, from all its features."
    return note + f" The line is a slice, {slice_description}." * (scene.points.lines == 1)


def _some(scene: Scene) -> tuple[Matrix, Indices]:
    """Enough of the training points, with every class among them."""
    assert isinstance(scene.X, np.ndarray)
    rows = np.arange(len(scene.codes))[spread(len(scene.codes), _MOST_ROWS)]
    rows = np.union1d(rows, np.unique(scene.codes, return_index=True)[1])
    return scene.X[rows], scene.codes[rows]


def _shapes(X: Matrix, codes: Indices) -> list[list[float]]:
    """The mean, then the matrix that maps the unit circle to the ellipse at two deviations."""
    found = []
    for k in range(codes.max() + 1):
        mean, deviations = centred(X[codes == k])
        variances, axes = np.linalg.eigh(deviations.T @ deviations / max(len(deviations) - 1, 1))
        found.append([*mean, *(2 * axes * np.sqrt(np.maximum(variances, 0))).ravel()])
    return found
