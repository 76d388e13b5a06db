"""Playwright's driver, started once for the whole process. It holds nothing of one episode for the next.

Playwright's objects belong to one event loop, and episodes may come on many, so it has a loop and a thread
of its own. The driver exits when this process's end of its pipe closes.
"""

import asyncio
import atexit
import os
import threading
from collections.abc import Coroutine
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from playwright.async_api import Playwright, async_playwright

_T = TypeVar("_T")


class Driver:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._starting: asyncio.Task[Playwright] | None = None
        threading.Thread(target=self._loop.run_forever, name="skidpad-browser", daemon=True).start()
        atexit.register(self._stop, os.getpid())

    async def run(self, work: Coroutine[Any, Any, _T]) -> _T:
        """On the driver's loop, from any other. Cancelling this cancels the work."""
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, self._loop))

    async def playwright(self) -> Playwright:
        """Only within `run`."""
        self._starting = self._starting or asyncio.create_task(async_playwright().start())
        return await asyncio.shield(self._starting)

    def forget(self) -> None:
        """After the driver has died, so that the next episode starts another."""
        self._starting = None

    def _stop(self, owner: int) -> None:
        async def stop() -> None:
            await (await self.playwright()).stop()

        if self._starting and owner == os.getpid():
            with suppress(Exception):
                asyncio.run_coroutine_threadsafe(stop(), self._loop).result(5)


_LOCK = threading.Lock()


def shared_driver() -> Driver:
    with _LOCK:
        return _driver_of(os.getpid())


@cache
def _driver_of(process: int) -> Driver:
    """A forked child has none of its parent's threads."""
    return Driver()
