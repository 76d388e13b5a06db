"""Stand-ins for an emulator. They test the plumbing, and say nothing about any model."""

import hashlib
import json
import re

from skidpad.core.chat import Message, Reply
from skidpad.core.schemas import Schema
from standins.server import says


def block(prompt, label):
    """The JSON in one fenced block of the emulator's prompt, or None."""
    found = re.search(rf"^<<<BEGIN {label} (\w+)>>>\n(.*)\n<<<END {label} \1>>>$", prompt, re.M | re.S)
    return json.loads(found[2]) if found and found[2][0] in "[{" else None


def valid_answer(prompt):
    """A reply that fits the tool's `returns`, with a change if the tool writes."""
    tool = block(prompt, "TOOL")
    returns = tool.get("returns") or {"type": "object"}
    # The same for the same call, and different for others, so that replies never contradict each other.
    tag = _digest([tool["name"], block(prompt, "ARGUMENTS")])
    answer = {"reply": _example(Schema(returns), returns, tag)}
    entry = {"id": f"act-{_digest(prompt)}"}
    if tool["effect"] == "destroy":
        return answer | {"found": {"things": [entry]}, "changes": [{"delete": "things", "where": entry}]}
    if tool["effect"] != "read":
        answer["changes"] = [{"create": "activity", "record": entry | {"tool": tool["name"]}}]
    return answer


def valid_emulator(body):
    """A `StandIn` answer function that plays any tool."""
    return says(json.dumps(valid_answer(body["messages"][1]["content"])))


class Answers:
    """A Model that gives these answers in order, or asks a function of the request."""

    def __init__(self, *answers):
        self.answers = list(answers)
        self.requests = []

    async def complete(self, request):
        self.requests.append(request)
        answer = self.answers[0](request) if callable(self.answers[0]) else self.answers.pop(0)
        return Reply(Message("assistant", answer if isinstance(answer, str) else json.dumps(answer)))


def _digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:10]


def _example(schema, node, tag, depth=0):
    merged = schema.merged(node)
    if "const" in merged:
        return merged["const"]
    if merged.get("enum"):
        return merged["enum"][0]
    types = schema.types(node)
    if "object" in types:
        fields = merged.get("properties", {})
        names = dict.fromkeys([*(fields if depth < 3 else ()), *merged.get("required", ())])
        return {name: _example(schema, fields.get(name), tag, depth + 1) for name in names}
    if "array" in types:
        return [_example(schema, merged.get("items"), tag, depth + 1)] * merged.get("minItems", 0)
    if types & {"integer", "number"}:
        return min(max(1, merged.get("minimum", 1)), merged.get("maximum", 10**9))
    if "boolean" in types:
        return True
    return None if types == {"null"} else f"v-{tag}"
