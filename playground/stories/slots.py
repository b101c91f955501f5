"""Vectors and matrices as slots, and the markup that shows them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Indices, Matrix

type Slots = dict[str, Any]  # name → a number, or one number for each frame

_WHOLE_UP_TO = 4


def column(name: str, size: int = 2) -> str:
    """The markup of the vector whose slots are name1, name2, …"""
    return "⟦" + "; ".join(f"«{name}{k + 1}»" for k in range(size)) + "⟧"


def square(name: str, size: int = 2) -> str:
    rows = (", ".join(f"«{name}{i + 1}{j + 1}»" for j in range(size)) for i in range(size))
    return "⟦" + "; ".join(rows) + "⟧"


def entries(name: str, values: NDArray[Any], rank: int = 1) -> Slots:
    """The slots of a vector, or with rank 2 of a matrix, taken from the last axes of `values`."""
    return {
        name + "".join(str(k + 1) for k in place): values[..., *place]
        for place in np.ndindex(values.shape[-rank:])
    }


@dataclass(frozen=True)
class Excerpt:
    """How a vector of `width` features is shown: whole, or by the three that matter most."""

    width: int

    @property
    def whole(self) -> bool:
        return self.width <= _WHOLE_UP_TO

    @property
    def size(self) -> int:
        return self.width if self.whole else 3

    def column(self, name: str) -> str:
        """The markup of the entries that are shown, and a last row that stands for the rest."""
        return column(name, self.size).replace("⟧", "⟧" if self.whole else "; ⋮⟧")

    def format_row(self, name: str, style: str = "") -> str:
        """Return the markup of the same entries on one line."""
        entries = [f"«{name}{k + 1}{style}»" for k in range(self.size)]
        return f"({', '.join(entries if self.whole else [*entries, '…'])})"

    @property
    def names(self) -> str:
        """A column of the features' names, to stand before a rule's numbers."""
        names = "; ".join(f"«feature{k + 1}:f»" for k in range(self.size))
        return f"⟪{names}{'; ⋮' * (not self.whole)}⟫ " if self.width > 2 else ""

    def choose(self, importance: Matrix) -> Featured:
        """For each row of `importance`, which features to show."""
        if self.whole:
            return Featured(np.broadcast_to(np.arange(self.width), importance.shape))
        top = np.argpartition(-abs(importance), self.size)[:, : self.size]
        return Featured(np.sort(top))


@dataclass(frozen=True)
class Featured:
    positions: Indices  # a row for each frame

    def entries(self, name: str, values: NDArray[Any]) -> Slots:
        """`values` has a row for each frame, or one for them all."""
        return entries(name, np.take_along_axis(np.atleast_2d(values), self.positions, axis=1))

    def names(self) -> Slots:
        return entries("feature", self.positions)
