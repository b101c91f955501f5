"""Fisher's dial: the criterion in every direction, and the directions worth knowing."""

from typing import Any

import numpy as np

import core
from core.arrays import Vector
from core.projection import Scatter, principal_axes
from core.ties import snap_to_zero
from playground.scene.expressions import trace_formula
from playground.scene.scene import Scene
from playground.stories.fisher import FisherStory
from playground.stories.slots import column, entries, square
from playground.stories.story import Passage

_PASSAGE = Passage(
    "Fisher's axis is the leading eigenvector of S_{W}^{−1}S_{B}, and parallel to least squares.",
    [
        ("S_{W}^{−1}S_{B} v = J v", f"{square('M')}{column('v')} = «peak»·{column('v')}"),
        ("least squares", f"w = {column('least')}, «apart_by»° from v"),
    ],
)


def dial(scene: Scene) -> dict[str, Any]:
    story = FisherStory(core.train(scene.plane, scene.y, "fisher"), scene.ids)
    scatter = Scatter.of(scene.plane, scene.y)
    scatter = scatter._replace(within=scatter.within + np.diag(story.criterion.ridge))
    if not scatter.difference.any():
        raise ValueError("The two classes have the same mean, so J is 0 in every direction.")
    M = np.linalg.lstsq(scatter.within, scatter.between)[0]
    values, vectors = np.linalg.eig(M)
    least = core.fit(scene.plane, scene.y, "delta").weights

    def angle(direction: Vector) -> float:
        """In degrees, of whichever way along it leads to the positive class."""
        x, y = direction if direction @ scatter.difference >= 0 else -direction
        return float(np.degrees(np.arctan2(y, x)) % 360)

    fisher = angle(vectors[:, values.real.argmax()].real)
    snaps = [
        {"title": "Means", "mark": "M", "degrees": angle(scatter.difference)},
        {
            "title": "First component",
            "mark": "PC",
            "degrees": angle(principal_axes(scene.plane)[0]),
        },
        {"title": "Fisher", "mark": "F", "degrees": fisher},
        {"title": "Least squares", "mark": "", "degrees": angle(least)},  # falls on Fisher's mark
    ]
    # The peak can be very sharp, so the angles crowd toward it.
    near = np.geomspace(1e-5, 8, 80)
    around = (fisher + np.r_[near, -near, 180 + near, 180 - near, 180]) % 360
    degrees = np.unique(np.r_[np.linspace(0, 360, 1441), around, fisher])
    directions = np.c_[np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]
    along, best = scatter.along(directions), directions[degrees.searchsorted(fisher)]
    slots = entries("M", snap_to_zero(M, abs(M).max()), rank=2)
    slots |= entries("v", snap_to_zero(best, 1.0)) | entries("least", least)
    apart_by = round(abs((fisher - angle(least) + 180) % 360 - 180), 4)
    return {
        "degrees": degrees,
        "criterion": along.criterion,
        "formulas": {
            "gap": trace_formula(lambda *w: np.array(w, object) @ scatter.difference, 2),
            "within": trace_formula(lambda *w: np.array(w, object) @ scatter.within @ w, 2),
        },
        "snaps": snaps,
        "passage": _PASSAGE.html(),
        "facts": story.plain_facts() | slots | {"peak": values.real.max(), "apart_by": apart_by},
    }
