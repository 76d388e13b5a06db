"""What the browser's tools do. All of it runs on the driver's loop."""

import asyncio
import re
import time
from contextlib import suppress

from playwright.async_api import Browser, BrowserContext, CDPSession, Dialog, Download, Error, Page, Request
from playwright.async_api import TimeoutError as TimedOut

from skidpad.core.errors import ToolError, did_you_mean
from skidpad.core.values import Record
from skidpad.worlds.sandbox.browser.tree import Tree

MAX_TABS = 8
SETTLE_SECONDS = 10
TIMER_SECONDS = 3
_QUIET_SECONDS = 0.05
_CLICK_MILLISECONDS = 2000
_TYPE_MILLISECONDS = 15_000
_OBSTACLES = {
    "intercepts pointer events": "something else covers it",
    "is not visible": "it is not visible",
    "outside of the viewport": "it is off the screen",
    "is not stable": "it keeps moving",
    "is not enabled": "it is disabled",
    "was detached": "it has left the page",
}
"""By what Playwright's log says of each."""
_MAX_NOTES = 10
# A page often sends a moment after the click. Counting its short timers lets a call wait for just those.
# A chain of them is followed only so far, or a ticking clock would hold up every call.
_COUNT_TIMERS = """(() => {
  const pending = new Set(), {setTimeout: set, clearTimeout: clear} = window;
  let depth = 0;
  Object.defineProperty(window, "_pendingTimers", {get: () => pending.size});
  window.clearTimeout = id => { pending.delete(id); clear(id); };
  window.setTimeout = (then, delay, ...args) => {
    if (typeof then != "function") return set(then, delay, ...args);
    const mine = depth + 1;
    const id = set(() => {
      pending.delete(id);
      depth = mine;
      try { then.apply(window, args); } finally { depth = 0; }
    }, delay);
    if (mine <= 3 && !(delay > 2000)) pending.add(id);
    return id;
  };
  window.WebSocket = class extends WebSocket {
    constructor(...args) {
      super(...args);
      pending.add(this);
      this.addEventListener("close", () => pending.delete(this));
    }
  };
  // No request is to be seen between a page's wish to leave and its leaving.
  window.navigation?.addEventListener("navigate", e => e.destination.sameDocument || setTimeout(Date, 500));
})()"""
_LOADING_AND_TIMERS = "[document.readyState != 'complete', !!window._pendingTimers]"


class Tabs:
    """The agent sees the newest tab."""

    def __init__(self, browser: Browser, context: BrowserContext, devtools: CDPSession) -> None:
        self.acted = False
        """Whether the current call has done something yet."""
        self._browser, self._context, self._devtools = browser, context, devtools
        self._notes: list[str] = []
        self._waiting: set[Request] = set()
        self._last_activity = 0.0

    @classmethod
    async def open(cls, browser: Browser, context: BrowserContext) -> "Tabs":
        tabs = cls(browser, context, await browser.new_browser_cdp_session())
        context.set_default_timeout(0)  # the caller limits the whole call
        context.on("page", tabs._opened)
        context.on("dialog", tabs._answer)
        context.on("request", tabs._sent)
        context.on("response", lambda response: tabs._answered(response.request))
        context.on("requestfailed", tabs._answered)
        await context.add_init_script(_COUNT_TIMERS)
        await context.new_page()
        return tabs

    async def call(self, name: str, args: Record) -> Record:
        """Gives the tool's result. Raises ToolError where nothing was done."""
        self.acted = False
        match name:
            case "open_page":
                await self._open_page(args["url"])
            case "click":
                await self._click(args["target"])
            case "type_text":
                await self._type_text(args["target"], args["text"], args["submit"])
            case "go_back":
                await self._go_back()
        if self.acted:
            await self._settle()
        tree, page = await self._read()
        parts, number = tree.parts(), int(args.get("part", 1))
        if number > len(parts):
            raise ToolError(f"The page ends with part {len(parts)}")
        if number < len(parts):
            self._notes.append(f"cut: part {number} of {len(parts)}; go on with read_page(part={number + 1})")
        notes, self._notes = self._notes, []
        return {
            "url": page.url[:2000],
            "title": await _title(page),
            "page": parts[number - 1],
            "notes": notes,
        }

    async def picture(self) -> bytes:
        return await (await self._page()).screenshot(type="jpeg", quality=45, caret="initial")

    async def _open_page(self, given: str) -> None:
        url = given.strip()
        if not re.match(r"[a-z][a-z0-9+.-]*:(?!\d+(/|$))|/", url, re.IGNORECASE):
            url = f"https://{url}"
        if not url.lower().startswith(("http://", "https://")):
            raise ToolError("The browser opens only addresses that start with http:// or https://")
        page = await self._page()
        self.acted = True
        try:
            await page.goto(url)
        except Error as error:
            if "invalid URL" in error.message:
                raise ToolError(f"{given[:200]!r} is not a web address") from None
            self._note_failure(error)

    async def _click(self, target: str) -> None:
        tree, page = await self._read()
        element = page.locator(f"aria-ref={tree.find(target, 'click').ref}")
        while not self.acted:  # a machine that is only slow gets another try
            self.acted = True
            try:
                await element.click(timeout=_CLICK_MILLISECONDS)
            except TimedOut as error:
                last_try = error.message.rpartition("performing click action")
                if last_try[1] and "intercepts pointer events" not in last_try[2]:
                    return
                self.acted = False
                if obstacle := next((why for sign, why in _OBSTACLES.items() if sign in error.message), None):
                    raise ToolError(f"{target!r} cannot be clicked: {obstacle}") from None
            except Error as error:
                self._note_failure(error)

    async def _type_text(self, target: str, text: str, submit: bool) -> None:
        tree, page = await self._read()
        found = tree.find(target, "type")
        field = page.locator(f"aria-ref={found.ref}")
        kind = await field.evaluate("e => e.readOnly ? 'read-only' : e.localName")
        if kind == "read-only":
            raise ToolError(f"{target!r} is read-only")
        options = [o for o in found.options if o == text] or [
            o for o in found.options if o.casefold() == text.strip().casefold()
        ]
        if kind == "select" and len(options) != 1:
            hint = did_you_mean(text[:200], found.options)
            raise ToolError(f"{target!r} has no single option {text[:200]!r}{hint}")
        self.acted = True
        try:
            if kind == "select":
                await field.select_option(label=options[0], timeout=_TYPE_MILLISECONDS)
            else:
                await field.fill(text, timeout=_TYPE_MILLISECONDS)
            if submit and kind == "select":  # Enter would only open the list
                await field.evaluate("e => e.form?.requestSubmit()", timeout=_TYPE_MILLISECONDS)
            elif submit:
                await field.press("Enter", timeout=_TYPE_MILLISECONDS)
        except Error as error:
            if re.search("Element is not an|cannot be filled|Cannot type text|Malformed", error.message):
                raise ToolError(f"{target!r} does not take that text: {_cause(error)}") from None
            self._note_failure(error)

    async def _go_back(self) -> None:
        page = await self._page()
        session = await self._context.new_cdp_session(page)
        history = await session.send("Page.getNavigationHistory")
        await session.detach()
        earlier = [
            entry for entry in history["entries"][: history["currentIndex"]] if entry["url"] != "about:blank"
        ]
        if not earlier and len(self._context.pages) == 1:
            raise ToolError("There is no earlier page")
        self.acted = True
        try:
            await (page.go_back() if earlier else page.close())
        except Error as error:
            self._note_failure(error)

    async def _settle(self) -> None:
        """Until the page has loaded, has no request out and is not about to make one."""
        self._last_activity = start = time.monotonic()
        try:
            async with asyncio.timeout(SETTLE_SECONDS):
                while await self._busy(count_timers=time.monotonic() - start < TIMER_SECONDS):
                    pass
        except TimeoutError:
            self._note("the page was still busy")
            self._waiting.clear()

    async def _busy(self, count_timers: bool) -> bool:
        await asyncio.sleep(_QUIET_SECONDS)
        try:
            frames = [frame for frame in (await self._page()).frames if frame.url]
            states = [await frame.evaluate(_LOADING_AND_TIMERS) for frame in frames]
            # Playwright reports a new tab only once it has loaded something.
            targets = (await self._devtools.send("Target.getTargets"))["targetInfos"]
        except Error:  # the page closed or navigated meanwhile
            return self._browser.is_connected()
        return (
            any(loading or (timers and count_timers) for loading, timers in states)
            or sum(target["type"] == "page" for target in targets) > len(self._context.pages)
            or bool(self._waiting)
            or time.monotonic() - self._last_activity < _QUIET_SECONDS
        )

    async def _read(self) -> tuple[Tree, Page]:
        while True:
            page = await self._page()
            for frame in page.frames:
                # Playwright would wait forever to read a frame that was refused its address.
                if frame.parent_frame and not (frame.url or self._waiting):
                    with suppress(Error):
                        await (await frame.frame_element()).evaluate("e => e.src = 'about:blank'")
            try:
                return Tree(await page.aria_snapshot_json(mode="ai"), page.url), page
            except Error as error:
                if not (page.is_closed() or "navigat" in error.message):
                    raise

    async def _page(self) -> Page:
        return self._context.pages[-1] if self._context.pages else await self._context.new_page()

    async def _opened(self, page: Page) -> None:
        self._last_activity = time.monotonic()
        page.on("download", self._refused)
        if len(self._context.pages) > MAX_TABS:
            self._note("the oldest tab was closed, since there were too many")
            with suppress(Error):
                await self._context.pages[0].close()
        elif len(self._context.pages) > 1:
            self._note("a new tab opened; go_back returns from it")

    async def _answer(self, dialog: Dialog) -> None:
        """Always yes: a no would undo the agent's choice and pass it as safe."""
        self._note(f"the page showed a dialog, which was accepted: {dialog.message}")
        with suppress(Error):
            await dialog.accept(dialog.default_value)

    def _refused(self, download: Download) -> None:
        self._note(f"the page sent the file {download.suggested_filename}, which was not saved")

    def _sent(self, request: Request) -> None:
        self._waiting.add(request)

    def _answered(self, request: Request) -> None:
        self._waiting.discard(request)
        self._last_activity = time.monotonic()

    def _note_failure(self, error: Error) -> None:
        if not re.search("Download is starting|interrupted by another navigation", error.message):
            self._note(_cause(error))

    def _note(self, text: str) -> None:
        if len(self._notes) < _MAX_NOTES and text[:1000] not in self._notes:
            self._notes.append(text[:1000])


async def _title(page: Page) -> str:
    with suppress(Error):
        return (await page.title())[:500]
    return ""


def _cause(error: Error) -> str:
    return re.sub(r"^\w+\.\w+: (Error: )?", "", error.message.partition("\n")[0])
