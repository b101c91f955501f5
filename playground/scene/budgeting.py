"""Create a scene within the memory budget."""

from collections.abc import Mapping
from typing import Any

from playground.estimates import ProblemShape, estimate_scene_bytes, estimate_solver_bytes
from playground.memory import BUDGET
from playground.scene.loading import Loader
from playground.scene.scene import Scene
from playground.settings.choices import Choices

_BYTES_PER_EDIT_CHARACTER = 32  # while the edits are parsed


def create_charged_scene(
    loader: Loader, link: Mapping[str, str], edits: str, picks: Mapping[Any, int]
) -> Scene:
    """As `Scene.of`, charged to the loader's account. Raises if there is no room to train it."""
    choices = Choices.of(link)
    loader.space(choices)  # first, since it makes reservations of its own
    with (
        loader.reserve_features(choices),
        BUDGET.reserve(_BYTES_PER_EDIT_CHARACTER * len(edits), "Applying the edits"),
    ):
        scene = Scene.of(loader, link, edits, picks)
    shape = get_shape(scene)
    scene_bytes = estimate_scene_bytes(shape, choices["algorithm"])
    purpose = f"Training on {shape.describe()}"
    with BUDGET.reserve(scene_bytes + estimate_solver_bytes(shape), purpose):
        loader.account.charge(scene, scene_bytes)
    return scene


def get_shape(scene: Scene) -> ProblemShape:
    return ProblemShape.from_matrix(scene.points.features, len(scene.points.data.classes))
