"""Everything that can be set on an algorithm, with its default and its check."""

import math
import reprlib
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from core.arrays import Indices, Lines, Vector
from core.losses import LOSSES
from core.measures import Ties
from core.problem import LARGEST

_DEAREST = 1e6  # class weight
_CHOICES = {
    "loss": tuple(LOSSES),
    "ties": ("mistake", "fires"),
    "threshold": ("priors", "midpoint"),
    "multiclass": ("auto", "ovr"),
}


@dataclass(frozen=True)
class Settings:
    loss: str = "log"
    rate: float | None = None  # None: 1 for the perceptron, and for descent a safe one
    batch: int | Literal["all"] = "all"
    penalty: float = 0.0
    C: float = 1.0
    shuffle: bool = False
    seed: int = 0
    start: tuple[Any, Any] | None = None  # None: zero
    ties: Ties = "mistake"
    threshold: Literal["priors", "midpoint"] = "priors"
    epochs: int = 1_000
    picks: Mapping[int, int] | None = None  # step → the row that the perceptron is shown there
    # None: every class counts 1, as does a class that a mapping leaves out.
    class_weight: Literal["balanced"] | Sequence[float] | Mapping[Any, float] | None = None
    multiclass: Literal["auto", "ovr"] = "auto"  # "ovr": each class against the rest

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            self._need(name, getattr(self, name) in choices, f"one of {', '.join(choices)}")
        good_rate = self.rate is None or _within(self.rate, 1e-300, LARGEST)
        self._need("rate", good_rate, "a number above 0")
        good_batch = self.batch == "all" or _whole(self.batch, 1)
        self._need("batch", good_batch, 'a whole number from 1, or "all"')
        self._need("penalty", _within(self.penalty, 0, LARGEST), "a number from 0")
        self._need("C", _within(self.C, 1e-300, math.inf), "a number above 0, or infinity")
        self._need("shuffle", self.shuffle in (True, False), "True or False")
        self._need("seed", _whole(self.seed, 0) and self.seed < 2**32, "a whole number from 0")
        self._need("epochs", _whole(self.epochs, 1), "a whole number from 1")

    def _need(self, name: str, holds: bool, what: str) -> None:
        if not holds:
            raise ValueError(f"{name} must be {what}, not {getattr(self, name)!r}.")

    def copy_values(self) -> Self:
        """A copy that shares no array, list or mapping with the caller."""
        values: dict[str, Any] = {
            name: deepcopy(dict(value) if isinstance(value, Mapping) else value)
            for name, value in vars(self).items()
        }
        return type(self)(**values)

    def chosen_rows(self, rows: int) -> dict[int, int]:
        picks = self.picks or {}
        good = isinstance(picks, Mapping) and all(
            _whole(step, 1) and _whole(row, 0) and row < rows for step, row in picks.items()
        )
        self._need("picks", good, f"a mapping from steps to rows below {rows:,}")
        return dict(picks)

    def class_costs(self, codes: Indices, classes: NDArray[Any]) -> Vector:
        """How many times an example of each class counts. "balanced" is n/(K·nₖ)."""
        given, class_count = self.class_weight, len(classes)
        if given is None:
            return np.ones(class_count)
        if isinstance(given, str) and given == "balanced":
            return len(codes) / (class_count * np.bincount(codes).astype(np.float64))
        if isinstance(given, Mapping):
            given = _order_class_weights(given, classes)
        good = isinstance(given, Sequence | np.ndarray) and len(given) == class_count
        good = good and all(_within(cost, 1 / _DEAREST, _DEAREST) for cost in given)
        each = f"a number between {1 / _DEAREST:g} and {_DEAREST:g} for each"
        self._need(
            "class_weight", good, f'None, "balanced", or {each} of the {class_count} classes'
        )
        return np.array(given, dtype=np.float64)

    def first_line(self, features: int, classes: int = 2) -> Lines:
        """One line for two classes, and one for each class of more."""
        each = (classes,) if classes > 2 else ()
        w, b = np.zeros((*each, features)), np.zeros(each)
        if self.start is not None:
            try:
                w, b = (np.array(part, dtype=float) for part in self.start)
                good = (w.shape, b.shape) == ((*each, features), each)
                good = good and bool((abs(np.append(w, b)) <= LARGEST).all())
            except TypeError, ValueError:
                good = False
            whose = f" and a bias for each of the {classes} classes" if each else ""
            self._need("start", good, f"(weights, bias), with {features} finite weights{whose}")
        return w, b if each else float(b)


def _order_class_weights(by_label: Mapping[Any, float], classes: NDArray[Any]) -> list[float]:
    """The weights in the order of `classes`, with 1 for a class that `by_label` leaves out."""
    weights = dict.fromkeys(classes, 1.0)
    for label in by_label:
        if label not in weights:
            raise ValueError(
                f"class_weight must be a mapping with at most one key for each of the "
                f"{len(classes)} classes, {reprlib.repr(classes.tolist())}; {label!r} is no class."
            )
    return [*(weights | dict(by_label)).values()]


def _within(value: Any, low: float, high: float) -> bool:
    return isinstance(value, Real) and low <= float(value) <= high


def _whole(value: Any, low: int) -> bool:
    return isinstance(value, Integral) and int(value) >= low
