"""Which class is which. Of two classes, the second is the positive one."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Indices

_SAYS_POSITIVE = {"+", "yes", "true", "positive"}


def class_order(names: Sequence[object]) -> list[int]:
    """The positions of `names`, sorted as numbers if all are numbers and else ignoring case.

    Of two classes, one that says it is positive comes last whatever its spelling.
    """
    words = [str(name).strip().casefold() for name in names]
    keys: list[Any]
    try:
        keys = [float(word.replace("−", "-")) for word in words]
    except ValueError:
        keys = [(word, str(name)) for word, name in zip(words, names, strict=True)]
    order = sorted(range(len(names)), key=keys.__getitem__)
    if len(order) == 2:
        order.sort(key=lambda position: words[position] in _SAYS_POSITIVE)
    return order


def encode(labels: NDArray[Any]) -> tuple[NDArray[Any], Indices]:
    """The classes in order, and for each label its position among them. None may be missing."""
    other = labels != labels[0]
    pair = labels[[0, other.argmax()]]
    if not other[0] and np.array_equal(other, labels == pair[1]):  # two classes need no sort
        classes, codes = pair, other.astype(np.intp)
    else:
        comparable = labels.astype(str) if labels.dtype == object else labels
        _, first, codes = np.unique(comparable, return_index=True, return_inverse=True)
        classes = labels[first]
    order = class_order(classes.tolist())
    return classes[order], codes if order == sorted(order) else np.argsort(order)[codes]
