"""Whose work runs when. Python runs one thread at a time, so short jobs do best in a queue."""

import asyncio
import ctypes
import sys
import threading
from collections.abc import Awaitable, Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from weakref import WeakValueDictionary

from playground import crowd

_TURN = 0.08  # seconds, after which a job goes on beside the queue
_PATIENCE = 1.0  # seconds, after which a job is stopped if its asker has gone
_GLANCE = 0.004
_QUICK_SWITCH, _USUAL_SWITCH = 0.001, sys.getswitchinterval()

Job = Callable[[], bytes]
Gone = Callable[[], Awaitable[bool]]


class Abandoned(BaseException):
    """Raised inside a job whose asker has gone."""


class Turns:
    """Each `owner` has one job at a time in the shared queue, so owners are served in rotation."""

    def __init__(self) -> None:
        self._asked, self._unasked = asyncio.Lock(), asyncio.Lock()
        self._owner_locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._long = 0  # jobs that have outlasted their turn

    async def asked(self, job: Job, gone: Gone, owner: Hashable) -> bytes:
        """A job that a person is waiting for."""
        owner_lock = self._owner_locks.setdefault(("asked", owner), asyncio.Lock())
        was_queued = owner_lock.locked()
        with crowd.waiting():
            async with owner_lock:
                if was_queued and await gone():
                    return b""
                async with self._asked:
                    thread, outcome = _start(job)
                    await asyncio.wait([outcome], timeout=_TURN)
                return await self._finish_job(thread, outcome, gone)

    async def unasked(self, job: Job, gone: Gone, owner: Hashable) -> bytes:
        """A job that only gets ahead. It runs while nobody waits for anything."""
        async with self._owner_locks.setdefault(("unasked", owner), asyncio.Lock()), self._unasked:
            while crowd.size():
                await asyncio.sleep(_GLANCE)
            if await gone():
                return b""
            with crowd.waiting():
                thread, outcome = _start(job)
                await asyncio.wait([outcome], timeout=_TURN)
                return await self._finish_job(thread, outcome, gone)

    async def _finish_job(
        self, thread: threading.Thread, outcome: asyncio.Future[bytes], gone: Gone
    ) -> bytes:
        """Wait for a job that has had its turn, and interrupt it if its client disconnects."""
        while not outcome.done():
            with self._beside_the_queue():
                await asyncio.wait([outcome], timeout=_PATIENCE)
            if not outcome.done() and await gone():
                _interrupt(thread)
                await asyncio.wait([outcome])
        return outcome.result()

    @contextmanager
    def _beside_the_queue(self) -> Iterator[None]:
        """NumPy lets go of the interpreter all the time, and beside a long job a short one would
        wait 5 ms to get it back, hundreds of times over. At other times, quick switches only cost.
        """
        self._long += 1
        sys.setswitchinterval(_QUICK_SWITCH)
        try:
            yield
        finally:
            self._long -= 1
            if not self._long:
                sys.setswitchinterval(_USUAL_SWITCH)


def _start(job: Job) -> tuple[threading.Thread, asyncio.Future[bytes]]:
    """The thread is the job's own, so an interruption that comes late can harm nothing else."""
    outcome: Future[bytes] = Future()

    def work() -> None:
        with suppress(Abandoned):
            try:
                outcome.set_result(job())
            except Exception as problem:
                outcome.set_exception(problem)
        if not outcome.done():
            outcome.set_result(b"")

    outcome.set_running_or_notify_cancel()
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread, asyncio.wrap_future(outcome)


def _interrupt(thread: threading.Thread) -> None:
    """As Ctrl+C would. `core` stays free of any check for it."""
    if thread.is_alive():
        who = ctypes.c_ulong(thread.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(who, ctypes.py_object(Abandoned))
