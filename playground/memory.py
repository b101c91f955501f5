"""One memory budget for everything that the process holds or computes for its users.

Work reserves its estimated peak before it allocates. A result that outlives the work is charged
to an account until the object is freed. A reservation that does not fit evicts the caches of the
least recently used accounts, then waits for other threads' reservations, and then is refused.
"""

import ctypes
import gc
import os
import sys
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

MB = 2**20
LIMIT_VARIABLE = "PLAYGROUND_MEMORY_MB"
MAX_DEFAULT_BYTES = 4096 * MB
DEFAULT_SOFT_LIMIT_BYTES = 2048 * MB
OUT_OF_MEMORY = "This is over the system's memory limit. Use fewer rows or features."

_WAIT_TIMEOUT_SECONDS = 60.0
_POLL_SECONDS = 0.05
_PEAK_PER_FILE_BYTE = 16  # of reading a file and training on two of its columns
_CGROUP_LIMIT_FILES = ("memory.max", "memory/memory.limit_in_bytes")

type Charges = dict[int, int]  # bytes by object id


class MemoryLimitError(ValueError):
    """Work was refused before it allocated. The message names the limit."""


class MemoryAccount:
    """The memory that one owner holds. `evict` drops whatever can be rebuilt."""

    def __init__(self, budget: MemoryBudget) -> None:
        self._evict_callbacks: list[weakref.WeakMethod[Callable[[], None]]] = []
        self.last_used = time.monotonic()
        self._budget = budget
        self._cached: Charges = {}
        self._pinned: Charges = {}
        budget.accounts.add(self)

    @property
    def cached_bytes(self) -> int:
        return sum(self._cached.values())

    @property
    def pinned_bytes(self) -> int:
        return sum(self._pinned.values())

    def charge(self, value: object, byte_count: int, *, pinned: bool = False) -> None:
        """Count `byte_count` until `value` is freed, in place of any earlier charge for it.

        A `pinned` value, such as an uploaded file, cannot be rebuilt by the server.
        """
        own = self._pinned if pinned else self._cached
        shared = self._budget.pinned_charges if pinned else self._budget.cached_charges
        for charges in (own, shared):
            if id(value) not in charges:
                weakref.finalize(value, charges.pop, id(value), None)
            charges[id(value)] = byte_count
        self.touch()

    def touch(self) -> None:
        self.last_used = time.monotonic()

    def add_evict_callback(self, method: Callable[[], None]) -> None:
        """`method` is held weakly. It runs under the budget's lock, so it must take no other."""
        self._evict_callbacks.append(weakref.WeakMethod(method))

    def evict(self) -> None:
        for reference in self._evict_callbacks:
            if callback := reference():
                callback()


@dataclass(eq=False)
class _Reservation:
    byte_count: int
    thread_id: int


@dataclass(eq=False)
class _Admission:
    account: MemoryAccount
    expected_bytes: int
    thread_id: int


class MemoryBudget:
    """`limit_bytes` bounds the sum of all charges and reservations.

    Uploads, idle caches and concurrent large jobs are sized by `soft_limit_bytes`, so that the
    memory above it is for a job that is too large to share the server.
    """

    def __init__(self, limit_bytes: int, soft_limit_bytes: int = sys.maxsize) -> None:
        self.limit_bytes = limit_bytes
        self._soft_limit_bytes = soft_limit_bytes
        self.accounts: weakref.WeakSet[MemoryAccount] = weakref.WeakSet()
        # Every account's charges again, so that a total does not loop over hundreds of accounts.
        self.cached_charges: Charges = {}
        self.pinned_charges: Charges = {}
        # Weak, so that a job that is interrupted between two statements leaks no reservation.
        self._reservations: weakref.WeakSet[_Reservation] = weakref.WeakSet()
        self._admissions: weakref.WeakSet[_Admission] = weakref.WeakSet()
        self._waiting_thread_ids: set[int] = set()
        self._lock = threading.RLock()

    @property
    def soft_limit_bytes(self) -> int:
        return min(self.limit_bytes, self._soft_limit_bytes)

    @property
    def pinned_bytes(self) -> int:
        return sum(self.pinned_charges.values())

    @property
    def used_bytes(self) -> int:
        charged = sum(self.cached_charges.values()) + self.pinned_bytes
        return charged + sum(it.byte_count for it in self._reservations.copy())

    @contextmanager
    def admit(self, account: MemoryAccount) -> Iterator[None]:
        """Delay a job on a large account until the other large jobs leave room for its peak.

        A job that waits for a reservation keeps its table alive. Without admission, several could
        fill the budget with tables that cannot be evicted, and none could finish.
        """
        expected_bytes = max(_PEAK_PER_FILE_BYTE * account.pinned_bytes, 3 * account.cached_bytes)
        is_large = expected_bytes > self.soft_limit_bytes // 8
        admission = _Admission(account, expected_bytes * is_large, threading.get_ident())
        deadline = time.monotonic() + _WAIT_TIMEOUT_SECONDS
        while is_large and not self._try_admit(admission) and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
        self._admissions.add(admission)
        account.touch()
        try:
            yield
        finally:
            self._admissions.discard(admission)

    @contextmanager
    def reserve(self, byte_count: int, purpose: str, *, wait: bool = True) -> Iterator[None]:
        """Hold `byte_count` during the block, or raise `MemoryLimitError` about `purpose`."""
        reservation = _Reservation(byte_count, threading.get_ident())
        deadline = time.monotonic() + _WAIT_TIMEOUT_SECONDS * wait
        try:
            while not self._try_acquire(reservation, purpose, can_wait=time.monotonic() < deadline):
                time.sleep(_POLL_SECONDS)
        finally:
            self._waiting_thread_ids.discard(reservation.thread_id)
        try:
            yield
        except MemoryError as error:  # the system's limit was lower than the budget assumed
            raise MemoryLimitError(
                f"{purpose} is over the system's memory limit. Use fewer rows or features."
            ) from error
        finally:
            self._reservations.discard(reservation)

    def check(self, byte_count: int, purpose: str) -> None:
        """Refuse work that would not fit even in an empty budget."""
        if byte_count > (ceiling := self._get_ceiling(byte_count)):
            raise MemoryLimitError(
                f"{purpose} needs about {byte_count / MB:,.0f} MB of memory, and one job may take "
                f"{ceiling // MB:,} MB of the limit of {self.limit_bytes // MB:,} MB. Use fewer "
                f"rows or features, or raise {LIMIT_VARIABLE}."
            )

    def trim(self, current: MemoryAccount) -> None:
        """Keep the caches of the idle accounts but `current` within a quarter of the soft limit."""
        max_bytes = self.soft_limit_bytes // 4
        if sum(self.cached_charges.values()) - current.cached_bytes <= max_bytes:
            return
        with self._lock:
            others = [account for account in self._get_idle_accounts() if account is not current]
            excess = sum(account.cached_bytes for account in others) - max_bytes
            if excess > 0:  # evict a little more, so that the next request need not
                self._evict(others, excess + max_bytes // 8)

    def make_upload_room(self, byte_count: int) -> None:
        """Keep files and request bodies within half the soft limit, which leaves room for work."""
        max_bytes = self.soft_limit_bytes // 2
        if self.pinned_bytes + byte_count <= max_bytes:
            return
        with self._lock:
            for account in sorted(self.accounts.copy(), key=lambda it: it.last_used):
                if self.pinned_bytes + byte_count > max_bytes and account.pinned_bytes:
                    account.evict()
            if self.pinned_bytes + byte_count > max_bytes:
                raise MemoryLimitError(
                    f"Uploads may take {max_bytes // MB:,} MB of the server's memory limit of "
                    f"{self.limit_bytes // MB:,} MB, and this one does not fit. "
                    "Use a smaller file, or try again later."
                )

    def _get_ceiling(self, byte_count: int) -> int:
        """The last eighth of the budget is for small work, so that large work cannot block it."""
        headroom = self.limit_bytes // 8
        return self.limit_bytes - (headroom if byte_count > headroom else 0)

    def _get_idle_accounts(self) -> list[MemoryAccount]:
        return list(set(self.accounts.copy()) - {it.account for it in self._admissions.copy()})

    def _try_admit(self, admission: _Admission) -> bool:
        with self._lock:
            running = [it for it in self._admissions.copy() if it.expected_bytes]
            # A job must not wait for itself, or for a job whose locks it shares.
            is_nested = any(
                it.thread_id == admission.thread_id or it.account is admission.account
                for it in running
            )
            running_bytes = sum({it.account: it.expected_bytes for it in running}.values())
            total_bytes = running_bytes + admission.expected_bytes + self.pinned_bytes
            if running and not is_nested and total_bytes > self.soft_limit_bytes:
                return False
            self._admissions.add(admission)
            return True

    def _try_acquire(self, reservation: _Reservation, purpose: str, *, can_wait: bool) -> bool:
        """False means that the reservation may fit once other threads have finished."""
        with self._lock:
            held = list(self._reservations.copy())
            own = [it for it in held if it.thread_id == reservation.thread_id]
            needed = reservation.byte_count + sum(it.byte_count for it in own)
            self.check(needed, purpose)
            room = self._get_ceiling(needed) - reservation.byte_count
            fits = self.used_bytes <= room
            if not fits:
                uncached = self.pinned_bytes + sum(it.byte_count for it in held)
                # A thread that is itself waiting releases nothing, so waiting for it deadlocks.
                blocked = {reservation.thread_id, *self._waiting_thread_ids}
                can_wait &= any(it.thread_id not in blocked for it in held)
                if uncached <= room or not can_wait:
                    self._evict(self._get_idle_accounts(), self.used_bytes - room)
                if self.used_bytes > room and not can_wait:  # what running jobs no longer use
                    self._evict(list(self.accounts.copy()), sys.maxsize)
            if fits or self.used_bytes <= room:
                self._reservations.add(reservation)
                return True
            if can_wait:
                self._waiting_thread_ids.add(reservation.thread_id)
                return False
            raise MemoryLimitError(
                f"{purpose} needs about {reservation.byte_count / MB:,.0f} MB of memory, and "
                f"{self.used_bytes / MB:,.0f} MB of the limit of {self.limit_bytes // MB:,} MB "
                f"is in use. Use fewer rows or features, try again later, or raise "
                f"{LIMIT_VARIABLE}."
            )

    @staticmethod
    def _evict(accounts: list[MemoryAccount], byte_count: int) -> None:
        """Evict the least recently used of `accounts` until their caches sum to `byte_count`."""
        evicted = []
        for account in sorted(accounts, key=lambda it: it.last_used):
            cached_bytes, pinned_bytes = account.cached_bytes, account.pinned_bytes
            if byte_count > 0 and (cached_bytes or pinned_bytes):
                account.evict()
                if freed_bytes := cached_bytes + pinned_bytes - account.pinned_bytes:
                    byte_count -= freed_bytes
                    evicted.append(account)
        if evicted:
            release_memory(collect=any(account.cached_bytes for account in evicted))


def release_memory(*, collect: bool = True) -> None:
    """Free reference cycles if `collect`, and return the allocators' unused pages to the system."""
    if collect:
        gc.collect()
    if pyarrow := sys.modules.get("pyarrow"):
        pyarrow.default_memory_pool().release_unused()
    if sys.platform == "linux" and (malloc_trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        malloc_trim(0)


def get_system_bytes() -> int:
    """The least of the physical memory, a container's limit, and what `ulimit -v` leaves."""
    limits = [psutil.virtual_memory().total]
    if sys.platform == "linux":
        for name in _CGROUP_LIMIT_FILES:
            with suppress(OSError, ValueError):  # no such controller, or "max"
                limits.append(int(Path("/sys/fs/cgroup", name).read_text()))
        process = psutil.Process()
        if (address_space := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
            limits.append(address_space - process.memory_info().vms)
    return int(min(limits))


def get_limit_bytes(default_bytes: int) -> int:
    """The limit that `PLAYGROUND_MEMORY_MB` sets, or else `default_bytes`."""
    text = os.environ.get(LIMIT_VARIABLE, "").strip()
    if text and not (text.isdecimal() and int(text) >= 128):
        sys.exit(f"{LIMIT_VARIABLE} must be a whole number of megabytes from 128, not {text!r}.")
    return int(text) * MB if text else default_bytes


BUDGET = MemoryBudget(
    get_limit_bytes(min(MAX_DEFAULT_BYTES, get_system_bytes() // 2)),
    get_limit_bytes(DEFAULT_SOFT_LIMIT_BYTES),
)
