"""Everything that the player needs to draw a scene for the first time."""

import inspect
from typing import Any

from core import Ending
from core.ties import TOLERANCE
from playground.scene import reel
from playground.scene.curves import probability_ramp
from playground.scene.frames import blank_frame, optimum_frame
from playground.scene.lenses import lenses
from playground.scene.scene import Scene
from playground.stories.story import LOSS_TITLES, Passage

# These draw w itself, or slide along it, which only makes sense in its own plane.
_ONLY_IN_THE_PLANE = ("normal", "sum", "runner", "axis")
_UNTOLD = {
    "layers": (),
    "cases": {},
    "classCases": [],
    "facts": {},
    "objective": "loss",
    "loss": "",
    "lossName": "",
    "pace": 1,
    "stepsPerPass": 1,
    "fires": False,
    "takesPicks": False,
    "ramp": probability_ramp(),
}


def opening(scene: Scene, *, step: int, solve: bool = False) -> dict[str, Any]:
    """With `solve`, the optimum is found even if that takes a while."""
    data = scene.points.description() | {"picture": _picture(scene)}
    common: dict[str, Any] = {
        "points": scene.points.payload(),
        "data": data,
        "lenses": lenses(scene),
    }
    common |= {"page": reel.page_size(scene), "rounding": TOLERANCE, "obstacle": scene.obstacle}
    if scene.obstacle:
        ending = {"kind": "impossible", "sentence": scene.obstacle, "offers": []}
        return common | {
            "story": _UNTOLD,
            "optimum": None,
            "verdict": scene.obstacle,
            "pages": [blank_frame(scene) | {"key": "outline"}],
            "progress": {"updates": 0, "reached": 0, "ending": ending},
        }
    verdict = "" if scene.deferred and not solve else describe_solution(scene.solution[1])
    reel.train(scene, reel.SLICE / (20 if solve else 2))  # whoever wants the optimum wants it now
    pages = [reel.page_of_step(scene, step, every=False) if step else None, reel.outline(scene)]
    return common | {
        "story": _told(scene),
        "optimum": optimum_frame(scene),
        "verdict": verdict,
        "pages": [page for page in pages if page],
        "progress": reel.progress(scene, 1),
    }


def describe_solution(ending: Ending) -> str:
    """Return a solver's ending. The screen calls a converged one the optimum, in its own words."""
    evidence = ending.removeprefix("Converged: ")
    return evidence[:1].upper() + evidence[1:]


def source(scene: Scene) -> dict[str, str]:
    """The very function that is running."""
    learner = scene.run.learner
    file = learner.__module__.replace(".", "/") + ".py"
    return {"file": file, "code": inspect.getsource(learner)}


def _picture(scene: Scene) -> int:
    """The width of the picture that each example is, or 0."""
    side = scene.choices.source.picture
    return side if side**2 == len(scene.points.space.names) else 0


def _told(scene: Scene) -> dict[str, Any]:
    story, simple = scene.story, scene.points.simple
    exact = story.optimum()
    own = Passage(
        "This line is your own. Step, Back or Play returns to the run.", story.get_line_rows()
    )
    cut = Passage(
        "The threshold is now at a score of «threshold». The line and the scores on show have that "
        "taken off b, so that the cut is still at z = 0.",
        story.get_line_rows(),
    )
    cases = story.cases() | {"exact": exact, "hand": own, "cut": cut}
    return {
        "layers": [name for name in story.layers() if simple or name not in _ONLY_IN_THE_PLANE],
        "cases": {name: case.html() for name, case in cases.items()},
        "classCases": [case.html() for case in story.get_class_cases().values()],
        "facts": story.plain_facts(),
        "objective": story.objective_title,
        "loss": LOSS_TITLES[story.loss.name].lower(),
        "lossName": story.loss.name,
        "pace": story.pace,
        "stepsPerPass": story.steps_per_pass,
        "fires": story.settings.ties == "fires",
        "takesPicks": scene.takes_picks,
        "ramp": probability_ramp(),
    }
