"""Tells the guard about the server's tools, whether or not the client lists them."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from skidpad.core.documents import errors_at
from skidpad.core.errors import InputError
from skidpad.core.values import Record, clean
from skidpad.features.importers.tools.mcp_server import MAX_PAGES
from skidpad.features.importers.tools.tool_lists import mcp_drafts
from skidpad.features.proxy.messages import READ, envelope, objects_in, part
from skidpad.features.proxy.upstream import Upstream
from skidpad.guard.conversation import Conversation
from skidpad.guard.tools import KnownTool, inferred

_SECONDS_TO_LIST = 30
_URI = {"type": "object", "properties": {"uri": {"type": "string"}}, "required": ["uri"]}
_READER = KnownTool(READ, "Read a resource.", _URI, "read")
_logger = logging.getLogger("skidpad.guard")


@dataclass
class Catalog:
    conversation: Conversation
    upstream: Upstream
    mismatches: Callable[[list[KnownTool]], list[str]]
    """Says where the policy does not fit a list of tools."""
    _offered: dict[str, tuple[Record, str]] = field(default_factory=dict)
    """Each tool as it was listed, and its description with the policy's cautions."""
    _current: dict[str, float] = field(default_factory=dict)
    """Until when each listing holds. A server that gives a lifetime need not announce its changes."""
    _reported: set[str] = field(default_factory=set)
    _listing: asyncio.Lock = field(default_factory=asyncio.Lock)

    def changed(self) -> None:
        """A tool that only read may now write."""
        self._current.clear()

    def learn(self, page: Record) -> None:
        """Adds the policy's cautions to a page of tools, in place."""
        lifetime = page.get("ttlMs")
        until = time.monotonic() + lifetime / 1000 if isinstance(lifetime, int | float) else math.inf
        for tool in objects_in(page.get("tools")):
            if isinstance(name := tool.get("name"), str):
                self._current[name] = until
                self.upstream.schemas[name] = part(tool, "inputSchema")
                if (description := self._offer(tool)) != (tool.get("description") or ""):
                    tool["description"] = description
        if "tools" in page and page.get("nextCursor") is None:
            for problem in self.mismatches([*self.conversation.tools, _READER]):
                if problem not in self._reported:
                    self._reported.add(problem)
                    _logger.warning("In the guard's policy, %s.", problem)

    def know_resources(self) -> None:
        self._offer({"name": READ, "inputSchema": _URI}, _READER)

    async def know(self, name: str, params: Record) -> None:
        """A tool that the server does not list has an unknown effect, which fits every rule on writes."""
        async with self._listing:
            if self._current.get(name, -math.inf) <= time.monotonic():
                self._current.pop(name, None)
                with suppress(TimeoutError):
                    async with asyncio.timeout(_SECONDS_TO_LIST):
                        await self._list(envelope(params))
            if name not in self._current:
                self._offer({"name": name}, KnownTool(name))

    async def _list(self, params: Record) -> None:
        ends: list[object] = [None]  # not "", which MCP counts as a cursor
        for _ in range(MAX_PAGES):
            page = part(await self.upstream.ask("tools/list", params), "result")
            self.learn(page)
            if page.get("nextCursor") in ends:
                return
            ends.append(page["nextCursor"])
            params = params | {"cursor": page["nextCursor"]}

    def _offer(self, tool: Record, known: KnownTool | None = None) -> str:
        name = tool["name"]
        if name not in self._offered or self._offered[name][0] != tool:
            self._offered[name] = dict(tool), self.conversation.offer(known or _known(tool))
        return self._offered[name][1]


def _known(tool: Record) -> KnownTool:
    try:
        (draft,) = mcp_drafts({"tools": [clean(tool)]}, errors_at())
        return inferred(draft)
    except (InputError, ValueError, TypeError, AttributeError):  # a broken listing must not affect the others
        description = tool.get("description")
        return KnownTool(tool["name"], description if isinstance(description, str) else "")
