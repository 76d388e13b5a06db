"""One episode's browser. It starts on first use, and again after it has been stopped."""

import asyncio
import base64
from contextlib import AsyncExitStack, suppress

from playwright.async_api import Error

from skidpad.core.errors import ToolError, WorldError
from skidpad.core.protocols import Outcome, Shown
from skidpad.core.values import Record, clean, clean_text
from skidpad.worlds.sandbox.browser.launch import open_tabs, shared_driver
from skidpad.worlds.sandbox.browser.tabs import Tabs
from skidpad.worlds.sandbox.sites import Sites

MAX_SCREENSHOTS = 12
_MAX_SCREENSHOT_BYTES = 200_000
_SCREENSHOT_SECONDS = 10


class Browser:
    def __init__(self, sites: Sites, seconds: float, unasked_pictures: bool = True) -> None:
        self._sites = sites
        self._seconds = seconds
        self._unasked_pictures = unasked_pictures
        self._screenshots = 0
        self._driver = shared_driver()
        self._stack = AsyncExitStack()
        self._tabs: Tabs | None = None

    async def call(self, name: str, args: Record) -> Outcome:
        tabs = self._tabs = self._tabs or await self._stack.enter_async_context(
            open_tabs(self._driver, self._sites)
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
            view.notes.append("a screenshot was kept" if picture else "no screenshot could be kept")
        lines = [f"Address: {view.url}", f"Title: {view.title}", view.text or "(empty page)"]
        shown = clean_text("\n".join(lines + [f"[{note}]" for note in view.notes]))
        result = clean({"url": view.url, "title": view.title, "page": view.text, "notes": view.notes})
        return Outcome(True, result, shown=Shown(shown), screenshot=picture)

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
