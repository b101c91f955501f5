"""Points and an algorithm together. Everything is worked out when it is first asked for."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

import numpy as np

import core
from core import Ending, Model, Run
from core.arrays import Indices, Lines, Matrix, Vector
from core.costs import costs_of
from core.losses import Loss
from core.measures import (
    Measures,
    class_scores,
    measure,
    measure_classes,
    predicts_positive,
    scores,
)
from core.rows import Rows
from playground.estimates import ProblemShape, estimate_scene_bytes
from playground.recent import Recent
from playground.scene.loading import Loader
from playground.scene.points import Points
from playground.settings.choices import Choices
from playground.stories import story_of
from playground.stories.story import Story

MOST_UPDATES = 1_000_000
_MOST_WEIGHTS = 2**24  # kept of one run: 128 MB
_SOLVED_UNASKED = 2e8  # the rough count of multiplications in one step of an exact solver
_NO_TARGET = Ending(
    "impossible",
    "The perceptron has no optimum to jump to: it stops at any line without mistakes, and its "
    "loss is least at w = 0, which is no line.",
)


class Scene:
    """`X` holds the training points as the algorithm sees them, and `codes` their classes.

    `picks` maps a step to the id of the point that the person chose for it.
    """

    def __init__(self, points: Points, choices: Choices, picks: Mapping[int, int]) -> None:
        self.points, self.choices, self._picks = points, choices, picks
        self.X: Rows = points.features[points.trained]
        self.codes, self.ids = points.data.labels[points.trained], points.ids[points.trained]
        self.size = points.lines * (len(points.space.names) + 1)  # the numbers in a classifier
        self._rivals: Recent[Scene] = Recent(8)

    @classmethod
    def of(
        cls, loader: Loader, link: Mapping[str, str], edits: str, picks: Mapping[Any, int]
    ) -> Self:
        """From its recipe."""
        choices, chosen = Choices.of(link), {int(step): int(key) for step, key in picks.items()}
        return cls(Points.of(loader, choices, edits), choices, chosen)

    @cached_property
    def y(self) -> Vector:
        if self.points.lines > 1:
            raise ValueError(
                "This needs two classes. Choose one class against another or the rest."
            )
        return 2.0 * self.codes - 1

    @property
    def plane(self) -> Matrix:
        """`X`, for whatever draws one straight line through two columns."""
        if not self.points.simple:
            raise ValueError("This needs two classes and two features, with no feature map.")
        assert isinstance(self.X, np.ndarray)
        return self.X

    @cached_property
    def test(self) -> tuple[Rows, Indices]:
        return self.points.features[self.points.held], self.points.data.labels[self.points.held]

    @cached_property
    def obstacle(self) -> str:
        """Why nothing can be trained, if that is so."""
        names = self.points.data.classes
        absent = np.flatnonzero(np.bincount(self.codes, minlength=len(names)) == 0)
        if len(absent):
            wanted = " and one of ".join(f"“{names[k]}”" for k in absent[:3])
            every = "both classes" if len(names) == 2 else "every class"
            points = "training points" if self.points.held.any() else "points"
            return f"A classifier needs {points} of {every}. Add a point of class {wanted}."
        try:
            self._run  # noqa: B018
        except ValueError as refusal:
            return str(refusal)
        return ""

    @cached_property
    def settings(self) -> dict[str, Any]:
        """The algorithm's settings as `core` takes them."""
        settings = {name: self.choices[name] for name in self.choices.algorithm_names()}
        classes = len(self.points.data.classes)
        if start := settings.get("start"):
            settings["start"] = self.points.space.lines(start, classes, own=True)
        weight = settings["class_weight"]
        number = (1.0, weight) if classes == 2 else None
        settings["class_weight"] = {"balanced": weight, 1: None}.get(weight, number)
        if self.takes_picks:
            rows = {step: int(self.ids.searchsorted(key)) for step, key in self._picks.items()}
            known = (step for step in rows if self._picks[step] in self.ids[rows[step] :][:1])
            settings["picks"] = {step: rows[step] for step in known}
        return settings

    @property
    def takes_picks(self) -> bool:
        return "picks" in core.ALGORITHMS[self.choices["algorithm"]].takes

    @cached_property
    def _run(self) -> Run:
        wide = self.points.space.vocabulary  # of which `core` keeps only the changes
        limit = MOST_UPDATES if wide else min(MOST_UPDATES, _MOST_WEIGHTS // self.size)
        return core.train(
            self.X,
            self.codes,
            self.choices["algorithm"],
            limit=limit,
            class_names=self.points.data.classes,
            **self.settings,
        )

    @property
    def run(self) -> Run:
        if self.obstacle:
            raise ValueError(self.obstacle)
        return self._run

    @cached_property
    def story(self) -> Story:
        return story_of(
            self.choices["algorithm"], self.run, self.points.data.rows[self.points.trained]
        )

    @cached_property
    def solution(self) -> tuple[Model | None, Ending]:
        """The exact optimum where one exists, and the sentence that says what it is or why not."""
        if not self.story.has_optimum:
            return None, _NO_TARGET
        try:
            model = core.fit(
                self.X,
                self.codes,
                self.choices["algorithm"],
                class_names=self.points.data.classes,
                **self.settings,
            )
        except ValueError as refusal:
            return None, Ending("impossible", str(refusal))
        return model if model.ending.kind == "converged" else None, model.ending

    @property
    def deferred(self) -> bool:
        """Whether solving would hold up the first picture, so that it waits to be asked for."""
        work = np.prod(self.X.shape, dtype=float) * min(self.X.shape) * self.points.lines**2
        return self.story.has_optimum and work > _SOLVED_UNASKED and "solution" not in vars(self)

    @property
    def best(self) -> Model | None:
        return None if self.deferred else self.solution[0]

    @property
    def nbytes(self) -> int:
        """Roughly the memory that it holds: its runs, and its learners' copies of its features."""
        recorded = self._run.nbytes if "_run" in vars(self) else 0
        shape = ProblemShape.from_matrix(self.points.features, len(self.points.data.classes))
        held = estimate_scene_bytes(shape, self.choices["algorithm"])
        return recorded + held + sum(rival.nbytes for rival in self._rivals)

    def rival(self, texts: Mapping[str, str]) -> Scene:
        """Another algorithm, or other settings, on the same points."""

        def make() -> Scene:
            choices = Choices()
            choices.update({**self.choices.texts(["data", "class_weight"]), **texts})
            return Scene(self.points, choices, {})

        return self._rivals.get(str(texts), make)

    def lines(self, subject: list[float] | Mapping[str, float]) -> Lines:
        """The classifier that the player means: by its numbers or, for texts, by its step.

        With no step it is the optimum. A `threshold` slides it.
        """
        if isinstance(subject, list):
            return self.points.space.lines(subject, len(self.points.data.classes))
        found = self.run[int(subject["step"])] if "step" in subject else self.solution[0]
        if found is None:
            raise ValueError(self.solution[1])
        return found.weights, found.bias - subject.get("threshold", 0)

    def predict(self, X: Rows, w: Any, b: Any) -> Indices:
        if self.points.lines > 1:
            return np.asarray(class_scores(X, w, b).argmax(axis=0))
        return predicts_positive(scores(X, w, b), self.run.settings.ties).astype(np.intp)

    def judge(
        self,
        w: Vector | Matrix,
        b: Any,
        *,
        loss: Loss | None = None,
        penalty: float | None = None,
        test: bool = False,
        most_rows: int | None = None,
    ) -> Measures:
        """Lines measured by the run's own rules, except where others are given."""
        X, codes = self.test if test else (self.X, self.codes)
        rows, run = spread(len(codes), most_rows), self.run
        rules: dict[str, Any] = {
            "loss": loss or self.story.loss,
            "penalty": self.story.penalty if penalty is None else penalty,
            "costs": None if test else costs_of(rows, run.costs),
        }
        if self.points.lines > 1:
            return measure_classes(X[rows], codes[rows], w, b, scheme=run.scheme, **rules)
        return measure(X[rows], 2.0 * codes[rows] - 1, w, b, ties=run.settings.ties, **rules)


def spread(n: int, most: int | None) -> Indices | slice:
    """Multiples of the golden ratio spread evenly, and fall in step with no pattern in the rows."""
    if most is None or n <= most:
        return slice(None)
    return (np.arange(most) * 0.6180339887498949 % 1 * n).astype(np.intp)
