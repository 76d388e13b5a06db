"""Joins Playwright to a Chromium inside the sandbox, by a pipe and no port.

Playwright gives its pipe only to a program that it starts itself. So it starts a few lines that hand the
pipe to us, and we give it to Chromium, on a machine that ends as every other does.
"""

import asyncio
import atexit
import os
import secrets
import socket
import struct
import sys
import threading
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import cache
from typing import Any, TypeVar

from playwright.async_api import Error, Playwright, async_playwright

from skidpad.core.errors import WorldError
from skidpad.scenarios.sandbox_format import SandboxSpec
from skidpad.worlds.sandbox.browser.chromium import FLAGS, find_chromium, machine_config
from skidpad.worlds.sandbox.browser.tabs import Tabs
from skidpad.worlds.sandbox.jail import BASH
from skidpad.worlds.sandbox.machine import PROXY, Machine, memory_file, open_machine, readable
from skidpad.worlds.sandbox.proxy import serving
from skidpad.worlds.sandbox.sites import Sites

_T = TypeVar("_T")
_START_SECONDS = 60
_LOG = "/tmp/chromium.log"
_CHROMIUM = f'exec "$@" 3<&97 4>&98 97<&- 98>&- >{_LOG} 2>&1'
_HAND_OVER = """
import _socket, os, sys
line = _socket.socket(_socket.AF_UNIX)
line.connect("\\0" + sys.argv[1])
pipe = b"".join(fd.to_bytes(4, sys.byteorder) for fd in (3, 4))
line.sendmsg([b"."], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, pipe)])
os.closerange(3, 5)
line.recv(1)
"""


class Driver:
    """Playwright's driver, started once for the whole process. It holds nothing of one episode for the next.

    Playwright's objects belong to one event loop, and episodes may come on many, so it has a loop and a
    thread of its own. The driver exits when this process's end of its pipe closes.
    """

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


@asynccontextmanager
async def open_tabs(driver: Driver, sites: Sites) -> AsyncIterator[Tabs]:
    config, program = machine_config(find_chromium())
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(socket.socket(socket.AF_UNIX))
        listener.bind(f"\0{(name := f'skidpad-{secrets.token_hex(16)}')}")
        listener.listen()
        machine = await stack.enter_async_context(open_machine(SandboxSpec(), config))
        await stack.enter_async_context(serving(machine.proxy, sites, via="browser"))
        starting = asyncio.create_task(_start_chromium(listener, machine, program))
        try:
            async with asyncio.timeout(_START_SECONDS):
                tabs = await driver.run(_connect(driver, name))
        except (Error, TimeoutError) as error:
            log = await machine.run(["tail", "-n", "3", _LOG], b"", 10)
            why = log.output.strip() if log.exit_code == 0 else ""
            raise WorldError(f"Chromium did not start: {why or _first_line(error)}") from None
        finally:
            starting.cancel()
            await asyncio.wait([starting])
            with suppress(asyncio.CancelledError):
                stack.enter_context(starting.result())
        yield tabs


async def _connect(driver: Driver, name: str) -> Tabs:
    try:
        browser = await (await driver.playwright()).chromium.launch(
            executable_path=sys.executable,
            ignore_default_args=True,
            args=["-ISc", _HAND_OVER, name, "--remote-debugging-pipe"],
            handle_sigint=False,
            timeout=_START_SECONDS * 1000,
        )
    except Error:
        raise
    except Exception as error:  # noqa: BLE001 - Playwright reports the death of its driver as a bare Exception
        driver.forget()
        raise WorldError(f"Playwright's driver is gone: {_first_line(error)}") from None
    # Only this context knows the proxy, so what Chromium asks for by itself goes nowhere.
    context = await browser.new_context(
        proxy={"server": PROXY, "bypass": "<-loopback>"},
        viewport={"width": 1024, "height": 640},
        accept_downloads=False,
    )
    return await Tabs.open(browser, context)


async def _start_chromium(listener: socket.socket, machine: Machine, program: str) -> socket.socket:
    """Returns the connection to Playwright's child, which exits when that is closed."""
    while True:
        await readable(listener)
        line = listener.accept()[0]
        if struct.unpack("3I", line.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))[1] == os.geteuid():
            break
        line.close()
    try:
        await readable(line)
        pipe = dict(zip((97, 98), socket.recv_fds(line, 1, 2)[1], strict=True))
        argv = [BASH, "-c", _CHROMIUM, "chromium", program, *FLAGS]
        await machine.start(argv, memory_file(b""), env={"HOME": "/tmp", "LANG": "C.UTF-8"}, more=pipe)
    except BaseException:
        line.close()
        raise
    return line


def _first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0] or "it took too long"
