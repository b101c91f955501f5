"""Sharing the server: its time, and its memory."""

import asyncio
import threading
import time

from playground import crowd
from playground.memory import BUDGET, MB
from playground.server.desk import Desk
from playground.server.turns import Turns
from tests.app.asking import ask, frames
from tests.event_loop import run_async


async def present():
    return False


async def gone():
    return True


def test_a_long_job_lets_others_by_and_stops_when_its_asker_goes():
    order = []

    def endless():
        try:
            while True:
                sum(range(1000))
        finally:
            order.append("stopped")

    async def scene():
        turns = Turns()
        long = asyncio.create_task(turns.asked(endless, gone, "a"))
        await asyncio.sleep(0)
        ahead = asyncio.create_task(turns.unasked(lambda: order.append("ahead"), present, "b"))
        await turns.asked(lambda: order.append("short"), present, "c")
        await asyncio.gather(long, ahead)

    run_async(scene())
    assert order == ["short", "stopped", "ahead"] and crowd.size() == 0


def test_an_abandoned_run_is_made_again_whole():
    desk, link = Desk(), {"data": "xor", "algorithm": "delta", "n": "5000", "shuffle": "1"}
    started = threading.Event()

    def far():
        started.set()
        return ask("exact", link, desk=desk, step=900_000)

    async def leaves():
        return started.is_set()

    assert run_async(Turns().asked(far, leaves, "a")) == b""
    again, fresh = (frames(ask("exact", link, desk=it, step=700)) for it in (desk, Desk()))
    assert again[0]["w1"] == fresh[0]["w1"] and again[0]["step"] == 700


def test_the_longest_idle_lose_their_runs_when_memory_is_short(monkeypatch):
    monkeypatch.setattr(BUDGET, "limit_bytes", 32 * MB)  # of which a quarter is for caches
    visitors = [Desk() for _ in range(12)]
    for desk in visitors:
        ask("exact", {"data": "xor", "algorithm": "delta", "shuffle": "1"}, desk=desk, step=20_000)
        time.sleep(0.001)
    held = [sum(scene.nbytes for scene in desk._scenes) for desk in visitors]
    assert held[0] == 0 < held[-1] and sum(held[:-1]) <= 8 * MB
