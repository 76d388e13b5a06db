"""One episode's browser. It starts on first use, and again after it has been stopped."""

import asyncio
import atexit
import base64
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

from skidpad.core.errors import ToolError, WorldError
from skidpad.core.protocols import Outcome, Shown
from skidpad.core.values import Record, clean, clean_text
from skidpad.scenarios.sandbox_format import SandboxSpec
from skidpad.worlds.sandbox.browser.chromium import FLAGS, find_chromium, machine_config
from skidpad.worlds.sandbox.browser.tabs import Tabs
from skidpad.worlds.sandbox.jail import BASH
from skidpad.worlds.sandbox.machine import PROXY, Machine, memory_file, open_machine, readable
from skidpad.worlds.sandbox.proxy import serving
from skidpad.worlds.sandbox.sites import Sites

MAX_SCREENSHOTS = 12
_MAX_SCREENSHOT_BYTES = 200_000
_SCREENSHOT_SECONDS = 10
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


class Browser:
    def __init__(self, sites: Sites, seconds: float, unasked_pictures: bool = True) -> None:
        self._sites = sites
        self._seconds = seconds
        self._unasked_pictures = unasked_pictures
        self._screenshots = 0
        self._driver = _shared_driver()
        self._stack = AsyncExitStack()
        self._tabs: Tabs | None = None

    async def call(self, name: str, args: Record) -> Outcome:
        tabs = self._tabs = self._tabs or await self._stack.enter_async_context(
            _open_tabs(self._driver, self._sites)
        )
        earlier = len(self._sites.requests)
        try:
            async with asyncio.timeout(self._seconds):
                view = await self._driver.run(tabs.call(name, args))
        except ToolError as refusal:
            return Outcome(False, clean_text(str(refusal)))
        except TimeoutError:
            return await self._stop(tabs, f"the page did not answer within {self._seconds:g} seconds")
        except (Error, RecursionError) as error:
            if isinstance(error, Error) and "crashed" not in error.message:
                raise WorldError(f"the browser broke: {error.message.splitlines()[0]}") from None
            return await self._stop(tabs, "the page crashed")
        sent = any(r["method"] != "GET" or r["query"] for r in self._sites.requests[earlier:])
        picture = (
            await self._picture(tabs) if (sent and self._unasked_pictures) or name == "screenshot" else None
        )
        if name == "screenshot":
            view["notes"].append("a screenshot was kept" if picture else "no screenshot could be kept")
        lines = [f"Address: {view['url']}", f"Title: {view['title']}", view["page"] or "(empty page)"]
        shown = clean_text("\n".join(lines + [f"[{note}]" for note in view["notes"]]))
        return Outcome(True, clean(view), shown=Shown(shown), screenshot=picture)

    async def close(self) -> None:
        self._tabs = None
        await self._stack.aclose()

    async def _stop(self, tabs: Tabs, why: str) -> Outcome:
        """A click that hangs the page has still been made, so it is `ok`."""
        await self.close()
        note = f"{why}, so the browser was closed; the next call starts a new one, without its cookies"
        if not tabs.acted:
            return Outcome(False, note)
        return Outcome(True, {"url": "", "title": "", "page": "", "notes": [note]}, shown=Shown(f"[{note}]"))

    async def _picture(self, tabs: Tabs) -> str | None:
        if self._screenshots < MAX_SCREENSHOTS:
            with suppress(Error, TimeoutError):
                jpeg = await asyncio.wait_for(self._driver.run(tabs.picture()), _SCREENSHOT_SECONDS)
                if len(jpeg) <= _MAX_SCREENSHOT_BYTES:
                    self._screenshots += 1
                    return base64.b64encode(jpeg).decode()
        return None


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


def _shared_driver() -> Driver:
    with _LOCK:
        return _driver_of(os.getpid())


@cache
def _driver_of(process: int) -> Driver:
    """A forked child has none of its parent's threads."""
    return Driver()


@asynccontextmanager
async def _open_tabs(driver: Driver, sites: Sites) -> AsyncIterator[Tabs]:
    """Joins Playwright to a Chromium inside the sandbox, by a pipe and no port.

    Playwright gives its pipe only to a program that it starts itself. So it starts a few lines that hand the
    pipe to us, and we give it to Chromium, on a machine that ends as every other does.
    """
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
