"""The Compare panel: other algorithms, orders and settings on the same points."""

from collections.abc import Mapping
from typing import Any

import numpy as np

import core
from core import Model
from core.arrays import Matrix, Vector
from playground.scene.frames import flat, hand_frame
from playground.scene.reel import SLICE
from playground.scene.scene import Scene
from playground.settings.catalogue import FIELDS
from playground.settings.choices import Choices
from playground.settings.fields import write_number
from playground.stories import STORIES

MOST_RIVALS = 8
_ORDERS = 50
_LONGEST_RACE = 100_000  # updates
_POWERS = np.arange(-6, 7) / 2


def race(
    scene: Scene,
    *,
    rivals: list[Mapping[str, str]],
    ghosts: list[list[float] | Mapping[str, float]],
    update: int | None,
    attempt: int,
) -> dict[str, Any]:
    """Each rival after as many updates as the run has had or, with none given, at its own end.

    Rivals train a slice at a time. While one is `behind`, the player makes another `attempt`.
    """
    goal = _LONGEST_RACE if update is None else update
    rows: list[dict[str, Any]] = []
    for texts in rivals[:MOST_RIVALS]:
        if error := _validate_rival(texts):
            rows.append(_describe_failure(f"Not valid: {texts.get('algorithm', '')[:40]}", error))
            continue
        rival = scene.rival(texts)
        if rival.obstacle:
            rows.append(_describe_failure(_name(rival), rival.obstacle))
            continue
        run = rival.run
        run.record(updates=goal, seconds=SLICE / len(rivals))
        used = min(goal, run.updates)
        ended = run.ending if run.finished and used == run.updates else None
        rows.append(
            _scored(scene, *(each[0] for each in run.lines([used])))
            | {"name": _name(rival), "updates": used, "behind": used < goal and not run.finished}
            | {"kind": ended and ended.kind, "ending": ended and str(ended)}
        )
    pinned = [_scored(scene, *scene.lines(line)) for line in ghosts[:MOST_RIVALS]]
    algorithms = FIELDS["algorithm"].titles()
    reply = {"rivals": rows, "ghosts": pinned, "name": _name(scene), "algorithms": algorithms}
    return reply | {"update": update}


def _validate_rival(texts: Mapping[str, str]) -> str:
    """Return the error in a rival's settings, or an empty string."""
    choices = Choices()
    if errors := choices.update(texts):
        return errors[0]
    unknown = sorted(texts.keys() - {"algorithm", *choices.algorithm_names()})
    return f"{choices['algorithm']} has no setting called “{unknown[0][:40]}”." if unknown else ""


def _describe_failure(name: str, reason: str) -> dict[str, Any]:
    """Return the row of a rival that cannot be trained."""
    figures = dict.fromkeys(("loss", "margin", "accuracy", "updates"), np.nan)
    return figures | {"name": name, "kind": "impossible", "ending": reason}


def orders(scene: Scene) -> dict[str, Any]:
    """Where the perceptron ends for each of many orders, and the one line of the SVM."""
    X, y = scene.plane, scene.y
    separable = core.separability(X, y).separable
    epochs = int(np.clip(2e6 / len(y), 3, 1_000)) if separable else 3
    runs = [
        core.train(X, y, "perceptron", shuffle=True, seed=seed, epochs=epochs, limit=3_000)
        for seed in range(_ORDERS)
    ]
    w, b = np.array([run[-1].weights for run in runs]), np.array([run[-1].bias for run in runs])
    C = np.inf if separable else 1.0
    svm = _svm(scene, X, y, C)
    return {
        "lines": np.c_[w, b],
        "margins": np.array([scene.judge(*line).margin for line in zip(w, b, strict=True)]),
        "converged": sum(run.ending.kind == "converged" for run in runs),
        "separable": separable,
        "svm": _scored(scene, svm.weights, float(svm.bias))
        | _describe_classifier(scene, svm, _get_svm_caption(C)),
    }


def sweep(scene: Scene) -> dict[str, Any]:
    """The exact optimum for each λ where the algorithm has one, and else the SVM's for each C."""
    penalised = "penalty" in scene.settings and scene.story.loss.name not in (
        "zero_one",
        "perceptron",
    )
    name, algorithm = ("penalty", scene.choices["algorithm"]) if penalised else ("C", "svm")
    kept = {
        key: value
        for key, value in scene.settings.items()
        if key in ("loss", "class_weight") and (penalised or key != "loss")
    }
    rungs = []
    for value in (float(f"{10 ** (power - penalised):.0e}") for power in _POWERS):
        settings: dict[str, Any] = kept | {name: value}
        model = core.fit(scene.plane, scene.y, algorithm, **settings)
        rung = _scored(scene, model.weights, float(model.bias))
        caption = f"The optimum with λ = {value:g}" if penalised else _get_svm_caption(value)
        rung |= _describe_classifier(scene, model, caption)
        rung |= {"value": value, "width": 2 / np.linalg.norm(model.weights)}
        rung["support"] = None if model.support is None else len(model.support)
        rungs.append(rung | {"change": {"algorithm": algorithm, name: write_number(value)}})
    return {"symbol": "λ" if penalised else "C", "rungs": rungs}


def support_only(scene: Scene) -> dict[str, Any]:
    """The SVM of every point, and the SVM of its support vectors alone."""
    C = scene.settings.get("C", 1.0)
    whole = _svm(scene, scene.plane, scene.y, C)
    assert whole.support is not None
    rows = whole.support
    alone = _svm(scene, scene.plane[rows], scene.y[rows], C)
    caption = _get_svm_caption(C)
    classifiers = [
        _describe_classifier(scene, whole, caption),
        _describe_classifier(scene, alone, f"{caption}, from its support vectors alone"),
    ]
    lines = [[*model.weights.tolist(), model.bias] for model in (whole, alone)]
    return {"lines": lines, "classifiers": classifiers, "ids": scene.ids[rows], "C": C}


def _describe_classifier(scene: Scene, model: Model, caption: str) -> dict[str, Any]:
    """Return the equation and readouts of `model`, which the plot draws in place of the run."""
    page = hand_frame(scene, model.weights, float(model.bias))
    return {"page": page | {"kind": "comparison", "cases": ["comparison"]}, "caption": caption}


def _get_svm_caption(C: float) -> str:
    return "The hard-margin SVM" if np.isinf(C) else f"The SVM with C = {C:g}"


def _svm(scene: Scene, X: Matrix, y: Vector, C: float) -> Model:
    model = core.fit(X, y, "svm", C=C, class_weight=list(scene.run.class_costs))
    if model.ending.kind == "impossible":
        raise ValueError(model.ending)
    return model


def _scored(scene: Scene, w: Vector | Matrix, b: Any) -> dict[str, Any]:
    """Every line is judged by the same loss, that of the run on show, with no penalty."""
    measures = scene.judge(w, b, penalty=0.0)
    tested = scene.judge(w, b, test=True) if len(scene.test[1]) else measures
    line = np.empty(0) if scene.points.space.vocabulary else flat(w, b)
    return {
        "line": line,
        "loss": measures.loss,
        "margin": measures.margin,
        "accuracy": tested.accuracy,
    }


def _name(scene: Scene) -> str:
    """The algorithm, with whatever is not at its default."""
    choices = scene.choices
    changed = [name for name in choices.algorithm_names() if choices[name] != choices.default(name)]
    settings = (f"{name} {text}" for name, text in choices.texts(changed).items())
    return ", ".join([STORIES[choices["algorithm"]].short_title, *settings])
