"""Least-recently-used caches that the memory budget can empty."""

import sys
import threading
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import wraps

from playground.memory import BUDGET, MemoryAccount

_BYTES_PER_REPR_CHARACTER = 8  # of small Python objects, from the length of their `repr`


class Recent[Value]:
    """Keeps the `size` values that were used last. Evicting `account` empties it."""

    def __init__(self, size: int, account: MemoryAccount | None = None) -> None:
        self._size = size
        self._values: dict[Hashable, Value] = {}
        self._lock = threading.RLock()
        if account:
            account.add_evict_callback(self.clear)

    def __iter__(self) -> Iterator[Value]:
        return iter(list(self._values.values()))

    def find(self, key: Hashable) -> Value | None:
        """The value for `key`, which becomes the most recently used, or None."""
        with self._lock:
            if (value := self._values.pop(key, None)) is not None:
                self._values[key] = value
            return value

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        with self._lock:
            if (value := self.find(key)) is None:
                value = self._values[key] = make()
                for oldest in list(self._values)[: -self._size]:
                    self._values.pop(oldest, None)
            return value

    def clear(self) -> None:
        """It takes no lock, so that an eviction never waits for a `make`."""
        self._values.clear()


@dataclass(eq=False)
class _Entry[Value]:
    value: Value


def cache_in_budget[**Parameters, Value](
    max_entries: int,
) -> Callable[[Callable[Parameters, Value]], Callable[Parameters, Value]]:
    """As `functools.lru_cache`, with arguments and results charged to the memory budget."""

    def decorate(function: Callable[Parameters, Value]) -> Callable[Parameters, Value]:
        account = MemoryAccount(BUDGET)
        entries: Recent[_Entry[Value]] = Recent(max_entries, account)

        @wraps(function)
        def call(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Value:
            key = (*args, *kwargs.items())
            # A miss is computed outside the cache's lock, so that a slow one blocks no other key.
            entry = entries.find(key)
            if entry is None:
                entry = created = _Entry(function(*args, **kwargs))
                result_bytes = _BYTES_PER_REPR_CHARACTER * len(repr(entry.value))
                account.charge(entry, sum(map(sys.getsizeof, key)) + result_bytes)
                entries.get(key, lambda: created)
            account.touch()
            return entry.value

        return call

    return decorate
