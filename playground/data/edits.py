"""What a person has done to the points by hand, kept as a difference from the data set.

A point's id is its position in the data set; added points take the ids after the last. The text
form, which links hold, is entries joined by ";": `id,x1,x2,class` places a point, `id` erases one.

The first entry may be `split:` and one character for each added id in turn: its class as a base-36
digit, or "-" for an unused id. It records the added points as they were before the first edit made
with a test share, so that later edits move none of them across the split.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.random import RandomState

from core.arrays import Indices, Mask
from core.problem import LARGEST
from core.splits import held_out
from playground.dataset import Dataset

MAX_EDITS = 100_000
_SPLIT_ENTRY = re.compile(r"split:([\da-z-]*);", re.ASCII)
_SPLIT_STREAM = 4  # apart from the other random streams that share the seed
_GOLDEN_RATIO = (5**0.5 - 1) / 2


@dataclass(frozen=True)
class Edits:
    """`split_classes` maps each added id in the stratified split to its class in that split."""

    erased: list[int]
    placed: Mapping[int, tuple[float, float, int]]
    split_classes: Mapping[int, int]

    @classmethod
    def parse(cls, text: str, first_new_id: int, class_count: int) -> Self:
        split_entry = _SPLIT_ENTRY.match(text)
        entries = text[split_entry.end() :] if split_entry else text
        erased, placed = _parse_entries(entries, first_new_id, class_count)
        if split_entry:
            digits = enumerate(split_entry[1], first_new_id)
            return cls(erased, placed, {key: int(it, 36) for key, it in digits if it != "-"})
        added_ids = sorted(key for key in placed.keys() - erased if key >= first_new_id)
        return cls(erased, placed, {key: placed[key][2] for key in added_ids})

    def apply(self, dataset: Dataset, *, reversed_: bool = False) -> tuple[Dataset, Indices]:
        """The edited data set, and the id of each of its points.

        An edit counts the classes in their usual order, even if the data set has them `reversed_`.
        """
        n = len(dataset.X)
        if not self.erased and not self.placed:
            return dataset, np.arange(n)
        if dataset.X.shape[1] != 2:
            raise ValueError("Only points with two features can be edited.")
        where = np.array(sorted(self.placed), dtype=np.intp)
        values = np.array([self.placed[key] for key in where.tolist()]).reshape(-1, 3)
        if reversed_:
            values[:, 2] = 1 - values[:, 2]
        added = where[where >= n]
        ids = np.concatenate([np.arange(n), added])
        X = np.concatenate([dataset.X, np.empty((len(added), 2))])
        labels = np.concatenate([dataset.labels, np.zeros_like(added)])
        rows = np.concatenate([dataset.rows, added - n + first_new_row(dataset)])
        X[ids.searchsorted(where)], labels[ids.searchsorted(where)] = values[:, :2], values[:, 2]
        keep = ~np.isin(ids, self.erased)
        return replace(dataset, X=X, labels=labels, rows=rows).part(keep), ids[keep]

    def select_test_points(self, added_ids: Indices, share: float, seed: int) -> Mask:
        """Which of `added_ids` are test points. No point's side depends on the others in it.

        Those in `split_classes` are split by class. Any later point is decided by its id, with a
        low-discrepancy sequence, so that each stroke of the hand has close to `share` in the test.
        """
        if not share or not len(added_ids):
            return np.zeros(len(added_ids), bool)
        split_ids = np.fromiter(self.split_classes, np.intp)
        is_test = held_out(np.fromiter(self.split_classes.values(), np.intp), share, seed)
        offset = RandomState([seed, 0, _SPLIT_STREAM]).random_sample()
        return np.where(
            np.isin(added_ids, split_ids),
            np.isin(added_ids, split_ids[is_test]),
            (offset + added_ids * _GOLDEN_RATIO) % 1 < share,
        )


def first_new_row(dataset: Dataset) -> int:
    """The number that the first added point is known by."""
    return int(dataset.rows.max(initial=0)) + 1


def _parse_entries(
    text: str, first_new_id: int, class_count: int
) -> tuple[list[int], dict[int, tuple[float, float, int]]]:
    if text.count(";") >= MAX_EDITS:
        raise ValueError(f"At most {MAX_EDITS:,} points can be edited by hand.")
    erased, placed = [], {}
    try:
        for entry in text.split(";") if text else ():
            key, *rest = entry.split(",")
            if not 0 <= int(key) < first_new_id + 10 * MAX_EDITS:
                raise ValueError
            if not rest:
                erased.append(int(key))
                continue
            x1, x2, label = map(float, rest)
            if not (abs(x1) <= LARGEST and abs(x2) <= LARGEST and label in range(class_count)):
                raise ValueError
            placed[int(key)] = x1, x2, int(label)
    except ValueError:
        raise ValueError("The edited points are damaged, so they cannot be shown.") from None
    return erased, placed
