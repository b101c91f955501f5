"""Everything that a lesson can read off the model. A new measure is one function here.

Each takes a sight and the text between its brackets.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

import core
from core.arrays import Lines, Matrix, Vector
from core.losses import sigmoid
from core.measures import scores
from core.projection import Projection, Scatter
from core.proofs.mistake_bound import MistakeBound
from core.rows import Rows, dense
from playground.lessons.sight import Sight
from playground.scene.frames import flat
from playground.scene.proof import MOST_PROVED
from playground.scene.scores import scorecard
from playground.settings.fields import read_number

type Value = float | str
type Unit = Literal["number", "count", "percent", "degrees", "word"]
type Reader = Callable[[Sight, str], Any]


@dataclass(frozen=True)
class Measure:
    """`takes` says what may stand in its brackets, if anything may."""

    label: str
    unit: Unit
    takes: str
    read: Reader

    def named(self, argument: str) -> str:
        if self.takes == _AN_INPUT and argument:
            where = f", point {argument}" if argument.isdecimal() else f" at ({argument})"
            return self.label + where
        return f"{self.label} {argument}".strip()


MEASURES: dict[str, Measure] = {}
_AN_INPUT = "a place such as 2, 1; a point's number; or nothing, for the typed text"


def _measure(label: str, unit: Unit = "number", takes: str = "") -> Callable[[Reader], Reader]:
    def enter(read: Reader) -> Reader:
        MEASURES[read.__name__.lstrip("_")] = Measure(label, unit, takes, read)
        return read

    return enter


# The line, in the data's own units.


def _one_line(sight: Sight) -> Lines:
    if sight.scene.points.lines > 1:
        raise ValueError("This measure needs two classes.")
    return sight.lines


def _own(sight: Sight) -> Lines:
    return sight.scene.points.space.to_own_units(*_one_line(sight))


@_measure("weight", takes="a feature's number, or a word")
def _weight(sight: Sight, feature: str) -> Any:
    names = sight.scene.points.space.names
    if feature.isdecimal() and 1 <= int(feature) <= len(names):
        return _own(sight)[0][int(feature) - 1]
    if feature not in names:
        raise ValueError(f"There is no feature “{feature[:40]}”.")
    return _own(sight)[0][names.index(feature)]


@_measure("bias")
def _bias(sight: Sight, _: str) -> Any:
    return _own(sight)[1]


@_measure("‖w‖")
def _length(sight: Sight, _: str) -> Any:
    return np.linalg.norm(sight.lines[0])


# One input.


def _input(sight: Sight, which: str) -> Rows:
    points = sight.scene.points
    if not which:
        if points.space.vocabulary is None:
            raise ValueError(f"This measure needs {_AN_INPUT}. The data here are not texts.")
        example = sight.scene.choices.source.example
        return points.space.vocabulary.transform([sight.link.texts.get("say", example)])
    if which.isdecimal():
        found = np.flatnonzero(points.data.rows == int(which[:12]))
        if not len(found):
            raise ValueError(f"There is no {points.noun.lower()} {which[:40]}.")
        return points.features[found[:1]]
    try:
        place = [read_number(part) for part in which.split(",")]
    except ValueError:
        place = []
    if points.space.vocabulary or len(place) != len(points.data.features):
        raise ValueError(f"“{which[:40]}” is not a place: that takes a number for each feature.")
    return points.space.of_columns(np.array([place]))


def _between(u: Vector, v: Vector) -> Any:
    return np.degrees(np.arccos(np.clip(u @ v / np.linalg.norm(u) / np.linalg.norm(v), -1, 1)))


@_measure("score", takes=_AN_INPUT)
def _score(sight: Sight, which: str) -> Any:
    return scores(_input(sight, which), *_one_line(sight))[0]


@_measure("probability", takes=_AN_INPUT)
def _probability(sight: Sight, which: str) -> Any:
    return sigmoid(np.array(_score(sight, which)))


@_measure("distance", takes=_AN_INPUT)
def _distance(sight: Sight, which: str) -> Any:
    return _score(sight, which) / _length(sight, "")


@_measure("angle to w", "degrees", _AN_INPUT)
def _angle(sight: Sight, which: str) -> Any:
    return _between(dense(_input(sight, which))[0], _one_line(sight)[0])


@_measure("prediction", "word", _AN_INPUT)
def _prediction(sight: Sight, which: str) -> Any:
    scene = sight.scene
    return scene.points.data.classes[scene.predict(_input(sight, which), *sight.lines)[0]]


# How good the classifier is.


@_measure("mistakes", "count")
def _mistakes(sight: Sight, _: str) -> Any:
    return sight.scene.judge(*sight.lines).mistakes


@_measure("accuracy", "percent")
def _accuracy(sight: Sight, _: str) -> Any:
    return sight.scene.judge(*sight.lines).accuracy


@_measure("test accuracy", "percent")
def _test_accuracy(sight: Sight, _: str) -> Any:
    if not len(sight.scene.test[1]):
        raise ValueError("There are no test points. Add holdout=0.3 to the scene.")
    return sight.scene.judge(*sight.lines, test=True).accuracy


@_measure("margin")
def _margin(sight: Sight, _: str) -> Any:
    return sight.scene.judge(*sight.lines).margin


@_measure("mean loss", takes="a loss's name, or nothing for the algorithm's own")
def _loss(sight: Sight, name: str) -> Any:
    if name and name not in core.LOSSES:
        raise ValueError(f"A loss is one of {', '.join(core.LOSSES)}, not “{name[:40]}”.")
    return sight.scene.judge(*sight.lines, loss=core.LOSSES.get(name), penalty=0).loss


def _card(sight: Sight) -> dict[str, Any]:
    """What the Scores panel shows: the test points if there are any, else the training points."""
    if sight.scene.points.space.vocabulary:
        line: Any = sight.subject
    else:
        line = flat(*sight.lines).ravel().tolist()
    return scorecard(sight.scene, line=line, threshold=0)


@_measure("recall", "percent")
def _recall(sight: Sight, _: str) -> Any:
    card = _card(sight)
    return card["columns"][card["shown"]]["recall"]


@_measure("precision", "percent")
def _precision(sight: Sight, _: str) -> Any:
    card = _card(sight)
    return card["columns"][card["shown"]]["precision"]


@_measure("accuracy of the commonest class", "percent")
def _majority(sight: Sight, _: str) -> Any:
    return _card(sight)["columns"]["majority"]["accuracy"]


@_measure("test error", "percent", "a row of the table in Spoil the data, such as unseen part")
def _test_error(sight: Sight, group: str) -> Any:
    errors = {row["name"]: row["parts"][1][0] for row in _card(sight)["groups"]}
    if (group or "everyone") not in errors:
        raise ValueError(f"A group here is one of {', '.join(errors)}, not “{group[:40]}”.")
    return errors[group or "everyone"]


# The run.


@_measure("step", "count")
def _step(sight: Sight, _: str) -> Any:
    return sight.step


@_measure("updates", "count")
def _updates(sight: Sight, _: str) -> Any:
    step = sight.step
    return sight.scene.run.numbers.searchsorted(step, side="right") - 1


@_measure("passes", "count")
def _passes(sight: Sight, _: str) -> Any:
    return -(-sight.step // sight.scene.story.steps_per_pass)


@_measure("the run", "word")
def _ending(sight: Sight, _: str) -> Any:
    if sight.at_optimum:
        return sight.scene.solution[1].kind
    return sight.scene.run.ending.kind if sight.at_end else "unfinished"


# The training points.


@_measure("points", "count")
def _points(sight: Sight, _: str) -> Any:
    return len(sight.scene.codes)


@_measure("positive points", "count")
def _positives(sight: Sight, _: str) -> Any:
    return (sight.scene.y > 0).sum()


@_measure("classes", "count")
def _classes(sight: Sight, _: str) -> Any:
    return len(sight.scene.points.data.classes)


@_measure("features", "count")
def _features(sight: Sight, _: str) -> Any:
    return len(sight.scene.points.space.names)


def _few(sight: Sight) -> tuple[Matrix, Vector]:
    if min(sight.scene.X.shape) > MOST_PROVED:
        raise ValueError(f"This measure needs at most {MOST_PROVED} features, or as few points.")
    return dense(sight.scene.X), sight.scene.y


@_measure("separable", "word")
def _separable(sight: Sight, _: str) -> Any:
    return "yes" if core.separability(*_few(sight)).separable else "no"


def _theorem(sight: Sight) -> MistakeBound:
    return core.mistake_bound(*_few(sight)) or MistakeBound(np.nan, np.nan, np.nan)


@_measure("R")
def _radius(sight: Sight, _: str) -> Any:
    return _theorem(sight).radius


@_measure("γ")
def _gamma(sight: Sight, _: str) -> Any:
    return _theorem(sight).gamma


@_measure("(R/γ)²")
def _bound(sight: Sight, _: str) -> Any:
    return _theorem(sight).bound


# The SVM, and Fisher.


@_measure("width of the street")
def _street(sight: Sight, _: str) -> Any:
    return 2 / np.linalg.norm(_one_line(sight)[0])


@_measure("support vectors", "count")
def _support(sight: Sight, _: str) -> Any:
    model = sight.scene.solution[0]
    if model is None or model.support is None:
        raise ValueError("Only an SVM with an optimum has support vectors.")
    return len(model.support)


def _projection(sight: Sight) -> Projection:
    """Along the unit vector of w, as on the dial."""
    w = _one_line(sight)[0]
    return Scatter.of(*_few(sight)).along(w / np.linalg.norm(w))


@_measure("gap between means")
def _gap(sight: Sight, _: str) -> Any:
    return _projection(sight).gap


@_measure("scatter within")
def _scatter(sight: Sight, _: str) -> Any:
    return _projection(sight).within


@_measure("J")
def _criterion(sight: Sight, _: str) -> Any:
    return _projection(sight).criterion


@_measure("eigenvalue", takes="its rank, from 1 for the largest")
def _eigenvalue(sight: Sight, rank: str) -> Any:
    scatter = Scatter.of(*_few(sight))
    values = np.linalg.eigvals(np.linalg.lstsq(scatter.within, scatter.between)[0]).real
    if not (rank.isdecimal() and 1 <= int(rank) <= len(values)):
        raise ValueError(f"An eigenvalue's rank is from 1 to {len(values)}, not “{rank[:40]}”.")
    value = np.sort(values)[-int(rank)]
    return value if value > 1e-10 * values.max() else 0.0  # the rest is rounding


@_measure("angle between the two sides", "degrees")
def _misalignment(sight: Sight, _: str) -> Any:
    scatter, w = Scatter.of(*_few(sight)), _one_line(sight)[0]
    return np.round(_between(scatter.between @ w, scatter.within @ w), 4)
