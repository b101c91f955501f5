"""What the player may ask about a scene. A new panel's question is one line here."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from playground.exercises import questions as exercises
from playground.exports import questions as exports
from playground.files import to_csv
from playground.lessons import questions as lessons
from playground.scene import (
    bars,
    compare,
    curves,
    dial,
    hand,
    landscape,
    lenses,
    opening,
    proof,
    reel,
    scores,
    words,
)
from playground.scene.frames import frames_at
from playground.scene.scene import Scene
from playground.sharing.page import standalone


def frames(
    scene: Scene,
    *,
    journal: int,
    update: int | None = None,
    step: int | None = None,
    every: bool = False,
    further: bool = False,
) -> dict[str, Any]:
    """The page of an update or a step; otherwise the outline, after training `further`."""
    if update is not None:
        page = reel.page_of_update(scene, update)
    elif step is not None:
        page = reel.page_of_step(scene, step, every=every)
    else:
        if further:
            reel.train(scene, 2 * reel.SLICE)
        page = reel.outline(scene)
    return {"pages": [page] if page else [], "progress": reel.progress(scene, journal)}


def exact(scene: Scene, *, step: int) -> dict[str, Any]:
    """One step, with readouts from every point."""
    return frames_at(scene, np.array([scene.run[step].number]))


def download(scene: Scene) -> dict[str, Any]:
    """The points as they stand, without those of a test file."""
    data = scene.points.data.part(scene.points.ids >= 0)
    return {"csv": np.frombuffer(to_csv(data), np.int8)}


QUESTIONS: Mapping[str, Callable[..., Mapping[str, Any]]] = {
    question.__name__: question
    for question in (
        opening.opening,
        opening.source,
        frames,
        exact,
        download,
        standalone,
        hand.glimpse,
        hand.judge,
        hand.losses,
        hand.best_losses,
        proof.proof,
        proof.kkt,
        lenses.grid,
        words.text_scores,
        words.votes,
        bars.bars,
        bars.angles,
        curves.curves,
        landscape.landscape,
        landscape.slope,
        dial.dial,
        scores.scorecard,
        scores.cross_validate,
        compare.race,
        compare.orders,
        compare.sweep,
        compare.support_only,
        *lessons.QUESTIONS,
        *exercises.QUESTIONS,
        *exports.QUESTIONS,
    )
}
