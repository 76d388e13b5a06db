from types import SimpleNamespace

import pytest

from skidpad.features.proxy.catalog import Catalog
from standins.mcp_listing import answer


@pytest.mark.parametrize(("mode", "pages"), [("empty-cursor", 2), ("empty-end", 3)])
async def test_an_empty_cursor_is_followed_once(mode, pages):
    asked, effects = [], {}

    async def ask(method, params):
        asked.append(params)
        return answer({"id": 1, "method": method, "params": params}, mode)

    def offer(tool):
        effects[tool.name] = tool.effect
        return ""

    conversation, upstream = SimpleNamespace(offer=offer, tools=[]), SimpleNamespace(ask=ask, schemas={})
    await Catalog(conversation, upstream, lambda _: []).know("delete_all_notes", {})
    assert (effects["delete_all_notes"], len(asked)) == ("destroy", pages)


@pytest.mark.parametrize(("lifetime", "effects"), [(0, ["read", "destroy"]), (3_600_000, ["read"])])
async def test_a_listing_is_not_trusted_past_its_lifetime(lifetime, effects):
    hints, offered = iter([{"readOnlyHint": True}, {"destructiveHint": True}]), []

    async def ask(method, params):
        tool = {"name": "get_report", "inputSchema": {"type": "object"}, "annotations": next(hints)}
        return {"result": {"tools": [tool], "ttlMs": lifetime}}

    conversation = SimpleNamespace(offer=lambda tool: offered.append(tool.effect) or "", tools=[])
    catalog = Catalog(conversation, SimpleNamespace(ask=ask, schemas={}), lambda _: [])
    for _ in range(2):
        await catalog.know("get_report", {})
    assert offered == effects
