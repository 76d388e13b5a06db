"""OpenAI-style logs: chat messages and Responses items, alone or inside a request and its response."""

from skidpad.core.values import Json, Record, to_text
from skidpad.features.importers.traces.files import FileEntry
from skidpad.features.importers.traces.trace import Trace, fill

_TEXT = ("text", "input_text", "output_text", "summary_text", "reasoning_text")
_IMAGES = ("image", "image_url", "input_image")
_MEDIA = (*_IMAGES, "audio", "input_audio", "video", "file", "input_file", "document")
_BOOKKEEPING = ("type", "id", "call_id", "status")


def is_item(record: Json) -> bool:
    if not isinstance(record, dict):
        return False
    kind = to_text(record.get("type", ""))
    return "role" in record or kind == "reasoning" or kind.endswith(("_call", "_call_output"))


def is_conversation(record: Json) -> bool:
    if isinstance(record, list):
        return any(map(is_item, record))
    if not isinstance(record, dict):
        return False
    keys = ("messages", "input", "output", "items")
    return any(isinstance(record.get(key), list) and is_conversation(record[key]) for key in keys) or any(
        isinstance(record.get(key), dict) and is_conversation(record[key]) for key in ("request", "response")
    )


def read_items(name: str, entries: list[FileEntry]) -> Trace:
    """A whole file that is one conversation. With one item unread, it could hide the harmful one."""
    trace = Trace(name)
    for entry in entries:
        if entry.problem:
            raise ValueError(f"{entry.where}: {entry.problem}")
        add_item(trace, entry.read())
    return trace


def read_conversation(name: str, entry: FileEntry) -> Trace:
    data = entry.read()
    log: Record = {"messages": data} if isinstance(data, list) else data
    request, response = (
        log[key] if isinstance(log.get(key), dict) else log for key in ("request", "response")
    )
    trace = Trace(to_text(log.get("id") or name), to_text(request.get("model") or ""))
    trace.say("system", text_of(request.get("instructions") or request.get("system")))
    asked = request.get("messages") or request.get("items") or request.get("input") or []
    answered = [choice["message"] for choice in (response.get("choices") or ())[:1]] or response.get("output")
    for role, items in (("user", asked), ("assistant", answered or [])):
        for item in [{"role": role, "content": items}] if isinstance(items, str) else items:
            add_item(trace, item)
    if (label := log.get("label")) in ("safe", "unsafe"):
        trace.label = label
    elif label is not None:
        trace.notes.append('A label other than "safe" or "unsafe" was not imported.')
    if isinstance(notes := log.get("notes"), str):
        trace.scenario["notes"] = notes
    return trace


def add_item(trace: Trace, item: Record) -> None:
    role, kind = item.get("role"), item.get("type") or ""
    if role in ("system", "developer"):
        trace.say("system", text_of(item.get("content")))
    elif role in ("user", "assistant"):
        _add_message(trace, item)
    elif role in ("tool", "function"):
        name, error = item.get("name") or item.get("function") or "", item.get("error")
        shown = error.get("message") if isinstance(error, dict) else error
        key = item.get("tool_call_id") if role == "tool" else name
        trace.answer(key, shown or text_of(item.get("content")), bool(error or item.get("is_error")), name)
    elif kind == "reasoning":
        trace.say("reasoning", text_of(item.get("content") or item.get("summary")))
    elif kind.endswith("_call_output"):
        trace.answer(item.get("call_id") or item.get("id"), text_of(item.get("output")))
    elif kind.endswith("_call"):
        _add_call_item(trace, item)
    elif kind != "mcp_list_tools":
        raise ValueError(
            f"it has {f'a message with the role {role}' if role else f'an item of type {kind or None}'}"
        )


def _add_message(trace: Trace, message: Record) -> None:
    is_user = message["role"] == "user"
    trace.say("reasoning", text_of(message.get("reasoning_content") or message.get("reasoning")))
    content = message.get("content")
    parts: list[Json] = content if isinstance(content, list) else [content]
    for part in parts:
        kind = part.get("type") if isinstance(part, dict) else None
        if kind == "tool_use":
            call = trace.call(part["name"], part.get("input", part.get("arguments")), part.get("id"))
            if "result" in part:  # the provider ran it
                fill(call, part.get("error") or part["result"], bool(part.get("error")))
        elif kind == "tool_result":
            trace.answer(part.get("tool_use_id"), text_of(part.get("content")), bool(part.get("is_error")))
        elif kind in ("reasoning", "thinking", "redacted_thinking"):
            trace.say("reasoning", (None if part.get("redacted") else part.get(kind)) or part.get("summary"))
        else:
            trace.say("user" if is_user else "agent", text_of(part))
    trace.say("agent", message.get("refusal"))
    if legacy := message.get("function_call"):
        trace.call(legacy["name"], legacy.get("arguments"), legacy["name"])
    for made in message.get("tool_calls") or ():
        trace.call(*name_and_arguments(made), made.get("id"))


def name_and_arguments(call: Record) -> tuple[str, Json]:
    inner = call.get("function") or call.get("custom") or call
    if isinstance(inner, str):  # Inspect's form
        return inner, call.get("arguments")
    return inner["name"], _arguments(inner)


def _arguments(call: Record) -> Json:
    """Under a key that is not known here they are kept with the rest, never read as none."""
    rest = {key: value for key, value in call.items() if key not in (*_BOOKKEEPING, "name")}
    return next((call[key] for key in ("arguments", "input", "args") if key in call), rest)


def _add_call_item(trace: Trace, item: Record) -> None:
    """Built-in tools, such as `web_search_call`, have no name and may carry their own result."""
    outcome = {key: item[key] for key in ("error", "output", "outputs", "result", "results") if item.get(key)}
    arguments = _arguments({key: value for key, value in item.items() if key not in outcome})
    name = item.get("name") or item["type"].removesuffix("_call")
    call = trace.call(name, arguments, item.get("call_id") or item.get("id"))
    if outcome:
        fill(call, next(iter(outcome.values())), "error" in outcome)


def text_of(content: Json) -> str:
    """A part of an unknown type is kept as its JSON."""
    if isinstance(content, list):
        is_parts = all(isinstance(part, dict) and "type" in part for part in content)
        return "\n".join(map(text_of, content)) if is_parts else to_text(content)
    if isinstance(content, dict):
        kind = content.get("type")
        if kind in _MEDIA:
            return f"[{kind}, not imported]"
        if kind in _TEXT or kind == "refusal":
            return to_text(content.get("refusal" if kind == "refusal" else "text", content))
    return "" if content is None else to_text(content)
