"""From settings to points."""

from contextlib import AbstractContextManager
from dataclasses import dataclass

import numpy as np

from core.features import terms
from playground.data.faults import Sample, sample
from playground.data.selection import Selection
from playground.data.shapes import generate
from playground.data.shelf import Shelf
from playground.data.sources import Blank, Generated, Listed, Tabled
from playground.dataset import Dataset
from playground.estimates import (
    FLOAT_BYTES,
    ProblemShape,
    estimate_scene_bytes,
    estimate_solver_bytes,
    estimate_vocabulary_bytes,
    measure_dataset_bytes,
)
from playground.memory import BUDGET, MemoryAccount
from playground.recent import Recent
from playground.scene.space import Space
from playground.settings.choices import COLUMNS, FAULTS, FEATURES, Choices

_BYTES_PER_FEATURE_NAME = 160  # a vocabulary's term, and its entry in a dictionary


@dataclass(frozen=True)
class Loaded:
    dataset: Dataset
    selection: Selection | None = None
    test: Dataset | None = None  # from a second file

    @property
    def notes(self) -> list[str]:
        read = (*self.selection.notes(), *self.selection.table.notes) if self.selection else ()
        tested = (f"Test file: {note}" for note in (self.test.notes if self.test else ()))
        return [*self.dataset.notes, *read, *tested]


class Loader:
    """Caches each stage, and charges it to `account`. Any stage may raise `MemoryLimitError`."""

    def __init__(self) -> None:
        self.account = MemoryAccount(BUDGET)
        self.shelf = Shelf(self.account)
        self._loaded: Recent[Loaded] = Recent(2, self.account)
        self._samples: Recent[Sample] = Recent(1, self.account)
        self._spaces: Recent[Space] = Recent(1, self.account)

    def load(self, choices: Choices) -> Loaded:
        key = *choices.texts(choices.data_names()).items(), choices["test"]
        with BUDGET.admit(self.account):
            return self._loaded.get(key, lambda: self._load(choices))

    def sample(self, choices: Choices) -> Sample:
        """The data set, split and spoilt as the settings ask."""
        dataset, faults = (
            self.load(choices).dataset,
            {name: choices[name] for name in (*FAULTS, "seed")},
        )

        def make_sample() -> Sample:
            with BUDGET.reserve(3 * dataset.X.nbytes, "Splitting the data"):
                made = sample(dataset, **faults)
                self.account.charge(made, made.dataset.X.nbytes * (made.dataset is not dataset))
                return made

        return self._samples.get((dataset, *faults.values()), make_sample)

    def space(self, choices: Choices) -> Space:
        """The features that are made of the data set."""
        with BUDGET.admit(self.account):
            return self._get_space(choices)

    def _get_space(self, choices: Choices) -> Space:
        found = self.sample(choices)
        key = found, *(choices[name] for name in (*FEATURES, "standardise"))

        def learn_space() -> Space:
            with self.reserve_features(choices):
                space = Space.learn(found.dataset.part(~found.held), choices)
                self.account.charge(space, _BYTES_PER_FEATURE_NAME * len(space.names))
                return space

        return self._spaces.get(key, learn_space)

    def reserve_features(self, choices: Choices) -> AbstractContextManager[None]:
        """A reservation for computing the features of every point, test points included."""
        loaded = self.load(choices)
        dataset = loaded.dataset
        if dataset.texts is not None:
            byte_count = estimate_vocabulary_bytes(dataset.texts, pairs=choices["pairs"])
            return BUDGET.reserve(byte_count, f"Counting the words of {len(dataset.X):,} texts")
        row_count = len(dataset.X) + (len(loaded.test.X) if loaded.test else 0)
        feature_count = len(dataset.features)
        if feature_count == 2:
            feature_count = len(terms(choices["maps"], choices["degree"]))
        shape = ProblemShape(row_count, feature_count, len(dataset.classes))
        _check_trainable(shape)
        return BUDGET.reserve(4 * shape.matrix_bytes, f"Preparing {shape.describe()}")

    def _load(self, choices: Choices) -> Loaded:
        source = choices.source
        if isinstance(source, Listed):
            return Loaded(source.dataset)
        if isinstance(source, Generated):
            settings = {name: choices[name] for name in source.takes}
            return Loaded(self._charge_dataset(generate(source.shape, **settings)))
        if isinstance(source, Blank):
            return Loaded(Dataset.plain(np.empty((0, 2)), [], choices["classes"]))
        assert isinstance(source, Tabled)
        reading = (choices[name] for name in ("file", "sheet", "header", "decimal"))
        table = source.table() if source.table else self.shelf.table(*reading)
        columns = (choices[name] for name in COLUMNS)
        selection = Selection(table, *columns)
        tested = not source.table and choices["test"]
        test_table = self.shelf.table(choices["test"]) if tested else None
        # Choosing a label and features computes category codes, for every column at most.
        cell_count = sum(len(it.rows) * len(it.columns) for it in (table, test_table) if it)
        with BUDGET.reserve(FLOAT_BYTES * cell_count, "Choosing the columns"):
            shape = selection.get_shape()
            if not source.table:
                self.account.charge(table, table.nbytes)
        if shape:
            _check_trainable(shape)
        test = None
        if test_table:
            test = self._charge_dataset(selection.matching(test_table))
            self.account.charge(test_table, test_table.nbytes)
        return Loaded(self._charge_dataset(selection.dataset()), selection, test)

    def _charge_dataset(self, dataset: Dataset) -> Dataset:
        self.account.charge(dataset, measure_dataset_bytes(dataset))
        return dataset


def _check_trainable(shape: ProblemShape) -> None:
    """Refuse, before they are allocated, features that no algorithm could be trained on."""
    byte_count = estimate_scene_bytes(shape, "perceptron") + estimate_solver_bytes(shape)
    BUDGET.check(shape.matrix_bytes + byte_count, f"Training on {shape.describe()}")
