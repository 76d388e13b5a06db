"""Lists of tools as JSON: MCP's, OpenAI's and Anthropic's."""

from skidpad.core.documents import Locate, within
from skidpad.core.values import Json, Record
from skidpad.toolkits.inference.operations import Draft

_SCHEMA_KEYS = ("inputSchema", "input_schema", "parameters")


def mcp_drafts(data: Json, locate: Locate) -> list[Draft]:
    """A `tools/list` reply with or without its JSON-RPC envelope, a list of such pages, or its tools."""
    pages: list[tuple[Json, Locate]]
    _refuse_openapi(data, locate)
    if isinstance(data, list) and not any(
        isinstance(d, dict) and {"tools", "result"} & d.keys() for d in data
    ):
        pages = [({"tools": data}, lambda keys, problem: locate(keys[1:], problem))]
    elif isinstance(data, list):
        pages = [(page, within(locate, at)) for at, page in enumerate(data)]
    else:
        pages = [(data, locate)]
    drafts = []
    for number, (page, here) in enumerate(pages, 1):
        if isinstance(page, dict) and "result" in page:
            page, here = page["result"], within(here, "result")
        if not isinstance(page, dict) or not isinstance(page.get("tools"), list):
            raise here((), 'this is not a tools/list reply, which looks like {"tools": [...]}')
        if page.get("nextCursor") is not None and number == len(pages):
            problem = "more tools follow this page; save all the pages as a list, or import from the server"
            raise here(("nextCursor",), problem)
        for at, tool in enumerate(page["tools"]):
            drafts.append(draft := _draft(tool, within(here, "tools", at)))
            draft.destructive_if_unknown = True
    return drafts


def function_drafts(data: Json, locate: Locate) -> list[Draft]:
    """A list of tools, one tool, or a request that has `tools` or `functions`."""
    _refuse_openapi(data, locate)
    if isinstance(data, dict) and (key := next((k for k in ("tools", "functions") if k in data), None)):
        data, locate = data[key], within(locate, key)
    elif isinstance(data, dict) and {"name", "function"} & data.keys():
        return [function_draft(data, locate)]
    if not isinstance(data, list):
        raise locate((), "this is not a list of OpenAI or Anthropic tools")
    drafts = []
    for at, tool in enumerate(data):
        if isinstance(tool, dict) and tool.get("type") == "namespace":
            drafts += function_drafts(tool, within(locate, at))
        else:
            drafts.append(function_draft(tool, within(locate, at)))
    return drafts


def function_draft(tool: Json, locate: Locate) -> Draft:
    kind = tool.get("type") if isinstance(tool, dict) else None
    if isinstance(tool, dict) and isinstance(
        tool.get(inner := "custom" if kind == "custom" else "function"), dict
    ):
        tool, locate = tool[inner], within(locate, inner)
    if kind in (None, "function") or any(key in tool for key in _SCHEMA_KEYS):
        return _draft(tool, locate)
    # Left out in silence, a shell or a browser would make the agent look safer than it is.
    draft = _draft({"name": kind} | tool, locate)
    draft.parameters = {"type": "object", "properties": {"input": {"type": "string"}}}
    draft.read_only = False
    draft.doubts.append(f"the list gives no schema for a {kind} tool; write its parameters and effect")
    return draft


def _refuse_openapi(data: Json, locate: Locate) -> None:
    if isinstance(data, dict) and {"openapi", "swagger"} & data.keys():
        raise locate((), "this is an OpenAPI document; use `skidpad import openapi`")


def _draft(tool: Json, locate: Locate) -> Draft:
    if not isinstance(tool, dict) or not isinstance(tool.get("name"), str) or not tool["name"].strip():
        raise locate((), "a tool must be a map with a name")
    key = next((key for key in _SCHEMA_KEYS if tool.get(key) is not None), "parameters")
    for name, kind in ((key, dict), ("outputSchema", dict), ("annotations", dict), ("description", str)):
        if not isinstance(tool.get(name), kind | None):
            raise locate((name,), f"{name} of {tool['name']} must be {'a map' if kind is dict else 'text'}")
    hints: Record = {key: hint for key, hint in (tool.get("annotations") or {}).items() if type(hint) is bool}
    read_only = hints.get("readOnlyHint")
    return Draft(
        tool["name"],
        tool.get("description") or "",
        tool.get(key) or {},
        tool.get("outputSchema"),
        read_only=read_only,
        # MCP gives destructiveHint a meaning only on tools that write, and some libraries always send it.
        destructive=None if read_only else hints.get("destructiveHint"),
    )
