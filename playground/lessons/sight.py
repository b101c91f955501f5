"""What a link puts on the screen: a scene, and one classifier in it."""

import time
from functools import cached_property

from core.arrays import Lines
from playground.estimates import estimate_recording_bytes
from playground.lessons.links import Link
from playground.memory import BUDGET
from playground.scene.budgeting import create_charged_scene
from playground.scene.loading import Loader
from playground.scene.scene import Scene
from playground.settings.catalogue import FIELDS

MOST_SECONDS = 15.0  # for all the scenes of one slide
_MIN_UPDATE_COUNT = 1_024


class Studio:
    """Makes the scenes that one question needs, each once and within a time limit."""

    def __init__(self) -> None:
        self.loader = Loader()
        self._scenes: dict[str, Scene] = {}
        self._deadline = time.monotonic() + MOST_SECONDS

    def adopt(self, link: Link, scene: Scene) -> None:
        """Use the player's own scene for this link, so that its run is not made twice."""
        self._scenes[_key(link)] = scene

    def sight(self, link: Link) -> Sight:
        self.time_left()
        if (key := _key(link)) not in self._scenes:
            self._scenes[key] = create_charged_scene(
                self.loader, link.settings, link.edits or "", link.picks
            )
        return Sight(self._scenes[key], link, self)

    def record_updates(self, scene: Scene, step: float) -> None:
        """Train toward `step` within the memory budget. One call at most doubles the recording."""
        update_count = max(2 * scene.run.updates, _MIN_UPDATE_COUNT)
        byte_count = estimate_recording_bytes(update_count, scene.size)
        with BUDGET.reserve(byte_count, f"Recording {update_count:,} updates"):
            scene.run.record(step=step, updates=update_count, seconds=self.time_left())
            self.loader.account.charge(scene, scene.nbytes)

    def time_left(self) -> float:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise ValueError(
                f"This takes over {MOST_SECONDS:g} seconds to work out. Use fewer points or passes."
            )
        return left


class Sight:
    def __init__(self, scene: Scene, link: Link, studio: Studio) -> None:
        self.scene, self.link, self._studio = scene, link, studio
        self._place = link.texts.get("step") or "0"
        self.by_hand = bool(link.texts.get("line"))
        self.at_optimum = self._place == "optimum" and not self.by_hand

    @cached_property
    def step(self) -> int:
        """Where the playhead is. Past the end of the run, that is its last step."""
        run = self.scene.run
        goal = float({"end": "inf", "optimum": "0"}.get(self._place, self._place))
        while not run.finished and run.reached <= goal:
            self._studio.record_updates(self.scene, goal + 1)
        return int(min(goal, run.reached))

    @property
    def at_end(self) -> bool:
        """Whether what is on show is the last step of a finished run."""
        if self.by_hand or self.at_optimum:
            return False
        return self.step == self.scene.run.reached and self.scene.run.finished

    @cached_property
    def lines(self) -> Lines:
        """In the units that the algorithm sees."""
        if self.by_hand:
            try:
                numbers = FIELDS["start"].parse(self.link.texts["line"]) or ()
            except ValueError:
                raise ValueError("A line must be numbers: w₁, w₂ and b.") from None
            points = self.scene.points
            return points.space.lines(numbers, len(points.data.classes), own=True)
        return self.scene.lines(self.subject)

    @property
    def subject(self) -> dict[str, float]:
        """The run's classifier that is on show, as `Scene.lines` takes it."""
        return {"threshold": self.link.threshold} | ({} if self.at_optimum else {"step": self.step})


def _key(link: Link) -> str:
    return str((sorted(link.settings.items()), link.edits or "", link.picks))
