"""Holding out a test set, and spoiling what is left to train on, as real data is spoilt."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import RandomState

from core.arrays import Indices, Mask, Vector
from core.splits import held_out
from playground.dataset import Dataset

_STREAM = 2  # apart from the shuffles and the split, which share the seed
_FAR = 6  # how many standard deviations out an outlier lands


@dataclass(frozen=True, eq=False)
class Sample:
    """`held` marks the test points. Training sees no point whose first feature is over `edge`."""

    dataset: Dataset
    held: Mask
    edge: float = np.inf


def sample(
    data: Dataset,
    *,
    holdout: float,
    unseen: float,
    flip: float,
    outliers: float,
    extra: str,
    seed: int,
) -> Sample:
    """Test points keep their true labels and places, so their scores expose each fault."""
    if data.texts is not None:  # which have no places to spoil
        unseen, outliers, extra = 0, 0, "real"
    if not len(data.X) or not (holdout or unseen or flip or outliers or extra != "real"):
        return Sample(data, np.zeros(len(data.X), bool))
    edge = _find_edge(data, unseen)
    held = held_out(data.labels, holdout, seed) | is_unseen(data, edge)
    _check(data, held, holdout)
    random = RandomState([seed, 0, _STREAM])
    queue = random.permutation(np.flatnonzero(~held))
    return Sample(_corrupt(data, held, queue, random, flip, outliers, extra), held, edge)


def sample_drawing(
    data: Dataset,
    ids: Indices,
    is_test: Mask,
    *,
    unseen: float,
    flip: float,
    outliers: float,
    extra: str,
    seed: int,
) -> Sample:
    """As `sample`, for drawn points that `is_test` has already split.

    The random draws belong to `ids`, so that adding a point does not reshuffle the faults.
    A drawing may lack a class for now, so none is refused.
    """
    if not len(ids) or not (unseen or flip or outliers or extra != "real"):
        return Sample(data, is_test)
    edge = _find_edge(data, unseen)
    held = is_test | is_unseen(data, edge)
    priority, noise = RandomState([seed, 1, _STREAM]).standard_normal((ids[-1] + 1, 2))[ids].T
    queue = np.flatnonzero(~held)[np.argsort(priority[~held])]
    random = RandomState([seed, 0, _STREAM])
    return Sample(_corrupt(data, held, queue, random, flip, outliers, extra, noise), held, edge)


def is_unseen(data: Dataset, edge: float) -> Mask:
    return np.asarray((data.X[:, :1] > edge).any(axis=1))


def _find_edge(data: Dataset, unseen: float) -> float:
    return float(np.quantile(data.X[:, 0], 1 - unseen)) if unseen else np.inf


def _corrupt(
    data: Dataset,
    held: Mask,
    queue: Indices,
    random: RandomState,
    flip: float,
    outliers: float,
    extra: str,
    noise: Vector | None = None,
) -> Dataset:
    """Outliers come from the front of `queue`, the shuffled training rows, and flips from its end.

    `noise` is the standard normal part of the `extra` feature; by default `random` draws it.
    """
    X, labels, features = data.X.copy(), data.labels.copy(), data.features
    if extra != "real":
        tracked = np.where(held, random.permutation(labels), labels) * (extra == "spurious")
        noise = random.standard_normal(len(X)) if noise is None else noise
        noise = noise + 5 * (tracked - tracked.mean())
        X[:, -1] = (X[:, -1].mean() + X[:, -1].std() * noise / (noise.std() or 1)).round(4)
        features = (*features[:-1], f"{extra} feature")
    strays = queue[: int(np.ceil(outliers * len(queue)))]
    if len(strays):  # one clump, of one class, as a faulty instrument would give
        away = X.mean(axis=0) - X[labels == labels[strays[0]]].mean(axis=0)
        away = np.where(away < 0, -1, 1) * (1 + np.arange(X.shape[1]) % 2) / 2
        jitter = random.standard_normal((len(strays), X.shape[1])) / 3
        X[strays] = (X.mean(axis=0) + X.std(axis=0) * (_FAR * away + jitter)).round(4)
        labels[strays] = labels[strays[0]]
    wrong = queue[::-1][: round(flip * len(queue))]
    classes = len(data.classes)
    labels[wrong] = (labels[wrong] + random.randint(1, classes, len(wrong))) % classes
    return replace(data, X=X, labels=labels, features=features)


def _check(data: Dataset, held: Mask, holdout: float) -> None:
    for k, name in enumerate(data.classes):
        rows = data.labels == k
        where = f"Class “{name}” of column “{data.label}”"
        if holdout and rows.sum() == 1:
            raise ValueError(
                f"{where} has only one row, so it cannot be in both the training and the test "
                "set. Add rows of that class, or set the test share to 0."
            )
        if rows.any() and held[rows].all():
            raise ValueError(f"{where} would have no row left to train on. Leave less unseen.")
