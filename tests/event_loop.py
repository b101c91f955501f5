import asyncio
from concurrent.futures import ThreadPoolExecutor


def run_async(coroutine):
    """As `asyncio.run`, in a thread: after any browser test, Playwright's loop has this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()
