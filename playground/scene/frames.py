"""Frames: for each classifier that the player can show, every number that goes with it."""

from typing import Any

import numpy as np

from core.arrays import Indices, Matrix, Vector
from core.rows import stored
from core.ties import add
from playground.scene.scene import Scene
from playground.stories.moments import Moments
from playground.stories.slots import Featured, Slots

Frames = dict[str, Any]

_SCORES = 600_000  # lines × points in one reply; beyond it the readouts come from a sample


def frames_at(scene: Scene, steps: Indices, most_scores: int = _SCORES) -> Frames:
    """The frames of these recorded steps. One alone is always exact."""
    moments, story = Moments(scene.run, steps), scene.story
    featured = story.featured(moments)
    cases, slots = story.working(moments, featured)
    slots |= {"step": steps, "update": moments.updates, "changed": moments.changed}
    old = moments.before("weights"), moments.before("bias")
    if scene.points.lines == 1:
        slots |= featured.entries("old", old[0]) | {"old_b": old[1]}
    new = moments.after("weights"), moments.after("bias")
    frames = _frames(scene, "step", *new, slots, featured, most_scores)
    hand = np.where(moments.examples >= 0, scene.ids[moments.examples], -1)
    frames |= {"cases": np.asarray(cases).tolist(), "hand": hand}
    return frames | (
        {"old": flat(*old)} if len(scene.points.space.names) <= 3 or scene.points.planar else {}
    )


def optimum_frame(scene: Scene) -> Frames | None:
    if (model := scene.best) is None:
        return None
    w, b = model.weights[None], np.array([model.bias])
    objective = scene.story.objective(w, b, scene.judge(w, b))
    slots = scene.story.optimum_working(model, float(objective[0]))
    frames = _frames(scene, "optimum", w, b, slots) | {"cases": ["exact"]}
    if model.alpha is not None and model.alpha.ndim == 1:
        frames["support"] = {"ids": scene.ids[model.support], "alpha": model.alpha[model.support]}
    return frames


def hand_frame(scene: Scene, w: Vector, b: float) -> Frames:
    """The frame of a line that the person placed."""
    return _frames(scene, "hand", w[None], np.array([b]), {}) | {"cases": ["hand"]}


def blank_frame(scene: Scene) -> Frames:
    """What stands in for a run that cannot start."""
    names = ["step", "update", "changed", "w1", "w2", "b"]
    frames = {"kind": "step", "names": names, "table": np.zeros(len(names)), "cases": ["start"]}
    return frames | {"lines": np.zeros(scene.size)}


def flat(w: Matrix, b: Any) -> Matrix:
    """Each line's weights and then its bias, as the player holds them."""
    return np.concatenate([w, np.asarray(b)[..., None]], axis=-1)


def _frames(
    scene: Scene,
    kind: str,
    w: Matrix,
    b: Vector,
    own: Slots,
    featured: Featured | None = None,
    most_scores: int = _SCORES,
) -> Frames:
    slots = _readouts(scene, w, b, most_scores)
    featured = featured or scene.story.choose_features(w)
    slots |= scene.story.get_line_slots(w, b, featured)
    if scene.points.lines == 1:
        own_w, own_b = scene.points.space.to_own_units(w, b)
        slots |= featured.entries("own", own_w) | {"own_b": own_b}
    slots |= featured.names() | own
    table = np.empty((len(b), len(slots)))
    for position, values in enumerate(slots.values()):
        table[:, position] = values
    frames = {"kind": kind, "names": list(slots), "table": table}
    return frames if scene.points.space.vocabulary else frames | {"lines": flat(w, b)}


def _readouts(scene: Scene, w: Matrix, b: Vector, most_scores: int) -> Slots:
    best, each = scene.best, slice(len(b))
    n, tested = len(scene.codes), len(scene.test[1])
    # A row of many features costs more to score, though far less than in proportion.
    cost = len(b) * scene.points.lines * max(1, stored(scene.X).size // n // 16)
    most = max(most_scores // cost, 200) if len(b) > 1 else n + tested
    judged: tuple[Matrix, Vector] = w, b
    if best:
        judged = np.concatenate([w, best.weights[None]]), np.concatenate([b, np.array([best.bias])])
    measures = scene.judge(*judged, most_rows=most)
    objective = scene.story.objective(*judged, measures)
    to_go = abs(add(objective[each], -objective[-1])) if best else np.nan
    slots = {"test": scene.judge(w, b, test=True, most_rows=most).accuracy} if tested else {}
    return slots | {
        "sampled": most < max(n, tested),
        "mistakes": np.ceil(measures.mistakes[each] * n / min(most, n)),
        "accuracy": measures.accuracy[each],
        "margin": measures.margin[each],
        "loss": objective[each],
        "to_go": to_go,
    }
