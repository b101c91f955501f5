"""How much memory a request may allocate, beyond what its scene already holds."""

from collections.abc import Mapping
from typing import Any

from playground.estimates import (
    ProblemShape,
    estimate_learner_bytes,
    estimate_recording_bytes,
    estimate_scene_bytes,
    estimate_solver_bytes,
)
from playground.memory import MB
from playground.scene.budgeting import get_shape
from playground.scene.compare import MOST_RIVALS
from playground.scene.scene import MOST_UPDATES, Scene

_BASE_BYTES = 16 * MB  # a slice of training, and a reply
_BYTES_PER_CSV_NUMBER = 100  # as text, in the file and in the copies of the reply
_BYTES_PER_PICTURE = 48 * MB  # of the largest size that an animation accepts


def estimate_request_bytes(scene: Scene, question: str, details: Mapping[str, Any]) -> int:
    shape = get_shape(scene)
    learner_bytes = estimate_scene_bytes(shape, scene.choices["algorithm"]) + sum(
        shape.matrix_bytes + estimate_learner_bytes(shape, rival.get("algorithm", "perceptron"))
        for rival in details.get("rivals", ())[:MOST_RIVALS]
    )
    return (
        _BASE_BYTES
        + max(learner_bytes - scene.nbytes, 0)
        + estimate_solver_bytes(shape)
        + _estimate_run_growth_bytes(scene, details)
        + _estimate_export_bytes(shape, question, details)
    )


def _estimate_run_growth_bytes(scene: Scene, details: Mapping[str, Any]) -> int:
    """Only a request for a given step trains for longer than a slice of time."""
    update_count = min(max(details.get("step") or 0, 0), MOST_UPDATES)
    return estimate_recording_bytes(update_count, scene.size)


def _estimate_export_bytes(shape: ProblemShape, question: str, details: Mapping[str, Any]) -> int:
    if question == "download" and shape.sparse_value_count is None:
        return _BYTES_PER_CSV_NUMBER * shape.row_count * (shape.feature_count + 1)
    return _BYTES_PER_PICTURE * min(len(details.get("samples") or details.get("pictures", ())), 4)
