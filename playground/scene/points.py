"""The points of a scene, as edited, with those for training told apart from those for testing."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from core.arrays import Indices, Mask
from core.rows import Rows
from playground.data.edits import Edits, first_new_row
from playground.data.faults import is_unseen, sample_drawing
from playground.data.sources import Blank
from playground.dataset import Dataset
from playground.scene.loading import Loader
from playground.scene.space import Space
from playground.settings.catalogue import MAX_CLASSES
from playground.settings.choices import FAULTS, Choices

_MOST_DRAWN = 100_000
_MOST_TEXTS = 1_000
_MOST_PRODUCTS = 1_500_000  # points × features × lines that the browser scores in one frame


@dataclass(frozen=True)
class Points:
    """`ids` ascend, and last through edits. A test file's are negative, and cannot be edited."""

    data: Dataset
    ids: Indices
    held: Mask  # kept out of training
    space: Space
    unedited: Dataset
    swapped: bool  # whether the two classes are not in their usual order
    shown: tuple[int, int]  # the two columns to plot against each other
    noun: str  # what a point is called, before its number
    edge: float  # training sees no point whose first feature is above it
    hidden_count: int = 0  # drawn points whose class is beyond the number of classes

    @classmethod
    def of(cls, loader: Loader, choices: Choices, edits: str) -> Self:
        loaded, sample = loader.load(choices), loader.sample(choices)
        base, selection = sample.dataset, loaded.selection
        reversed_ = bool(selection and selection.swapped)
        is_drawing, class_count = isinstance(choices.source, Blank), len(base.classes)
        parsed = Edits.parse(edits, len(base.X), MAX_CLASSES if is_drawing else class_count)
        data, ids = parsed.apply(base, reversed_=reversed_)
        # A drawing keeps the points of the classes that a lower `classes` setting leaves out.
        if hidden_count := int((data.labels >= class_count).sum()):
            data, ids = data.part(data.labels < class_count), ids[data.labels < class_count]
        added = ids >= len(base.X)
        is_test = parsed.select_test_points(ids[added], choices["holdout"], choices["seed"])
        if is_drawing:
            faults = {name: choices[name] for name in (*FAULTS, "seed") if name != "holdout"}
            sample = sample_drawing(data, ids, is_test, **faults)
            data, held = sample.dataset, sample.held
            space = Space.learn(data.part(~held), choices)
        else:
            is_test |= is_unseen(data, sample.edge)[added]
            held, space = np.r_[sample.held[ids[~added]], is_test], loader.space(choices)
        if test := loaded.test:
            ids = np.r_[np.arange(-len(test.X), 0), ids]
            held = np.r_[np.ones(len(test.X), bool), held]
            X, labels = np.r_[test.X, data.X], np.r_[test.labels, data.labels]
            data = replace(data, X=X, labels=labels, rows=np.r_[test.rows, data.rows])
        swapped = "swap" in choices.names() and choices["swap"] and len(data.classes) == 2
        if swapped:
            # Points are called by their side, − or +. Texts keep the names of their classes.
            names = data.classes if data.texts is None else data.classes[::-1]
            data = replace(data, labels=1 - data.labels, classes=names)
        noun = "Row" if selection else "Point" if data.texts is None else "Text"
        shown = selection.shown if selection else (0, 1)
        return cls(
            data,
            ids,
            held,
            space,
            base,
            swapped or reversed_,
            shown,
            noun,
            sample.edge,
            hidden_count,
        )

    @cached_property
    def features(self) -> Rows:
        return self.space.features(self.data)

    @property
    def trained(self) -> Mask | slice:
        return ~self.held if self.held.any() else slice(None)

    @property
    def lines(self) -> int:
        """How many lines a classifier of these points has."""
        return len(self.data.classes) if len(self.data.classes) > 2 else 1

    @property
    def planar(self) -> bool:
        """Whether the points have just two columns of their own, so that a hand can edit them."""
        return len(self.data.features) == 2

    @property
    def simple(self) -> bool:
        """Whether the classifier is one straight line in that plane."""
        return self.planar and not self.space.terms and self.lines == 1

    @cached_property
    def drawn(self) -> Indices | slice:
        """A crowd is thinned at random, but a rare class and the hand's own points stay."""
        n, labels = len(self.ids), self.data.labels
        most = min(_MOST_DRAWN, _MOST_PRODUCTS // (len(self.space.names) * self.lines))
        most = _MOST_TEXTS if self.space.vocabulary else max(most, 200)
        if n <= most:
            return slice(None)
        chance = np.maximum(most / n, most / 100 / np.maximum(np.bincount(labels), 1))[labels]
        lots = np.random.RandomState(0).random_sample(self.ids[-1] - min(self.ids[0], 0) + 1)
        return np.flatnonzero((lots[self.ids] < chance) | (self.ids >= len(self.unedited.X)))

    def payload(self) -> dict[str, Any]:
        """The browser scores the points itself, except texts, which have too many weights."""
        data, drawn = self.data, self.drawn
        texts = data.texts is not None
        x1, x2 = np.zeros((2, len(self.ids[drawn]))) if texts else data.X[drawn][:, self.shown].T
        columns = {"x1": x1, "x2": x2, "k": data.labels[drawn].astype(np.int8)}
        columns |= {"ids": self.ids[drawn], "rows": data.rows[drawn], "held": self.held[drawn]}
        beyond = not texts and len(self.space.names) > 2
        return columns | ({"features": self.features[drawn]} if beyond else {})

    def description(self) -> dict[str, Any]:
        scaling = self.space.scaling
        return {
            "classes": self.data.classes,
            "features": self.space.names,
            "counts": np.bincount(self.data.labels[self.trained], minlength=2).tolist(),
            "total": len(self.ids),
            "tested": int(self.held.sum()),
            "hiddenCount": self.hidden_count,
            "centre": scaling.centre.tolist() if scaling else [],
            "spread": scaling.spread.tolist() if scaling else [],
            "standardised": scaling is not None,
            "swapped": self.swapped,
            "shown": self.shown,
            "lines": self.lines,
            "planar": self.planar,
            "simple": self.simple,
            "worded": self.data.texts is not None,
            "noun": self.noun,
            "edge": self.edge,
            "firstNewId": len(self.unedited.X),
            "firstNewRow": first_new_row(self.unedited),
        }
