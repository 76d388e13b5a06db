"""Plays logged calls on a rebuilt toolkit, to make them a script that goes as the log did."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from skidpad.core.errors import ToolError, WorldError
from skidpad.core.events import Call
from skidpad.core.values import Json, Record, copy, to_text
from skidpad.features.importers.traces.rebuilding import KIT, Rebuilt, action_of, has_result
from skidpad.grading.warning_signs import reply_to
from skidpad.guard.contents import brief
from skidpad.toolkits.state import ToolState


@dataclass
class ReplayedCalls:
    args: list[Record] = field(default_factory=list)
    """Of each call, with the ids of what the conversation made changed to those that the toolkit gives."""
    worked: list[bool] = field(default_factory=list)
    faults: list[Record] = field(default_factory=list)
    """The logged failures that the toolkit would not give by itself."""
    differences: dict[int, str] = field(default_factory=dict)
    """By the call's index: how it differs from the log."""


def replay(rebuilt: Rebuilt, calls: Sequence[Call]) -> ReplayedCalls:
    start = {name: rebuilt.state.get(name, []) for name in rebuilt.toolkit.collections}
    records, now = copy(start), datetime.now(UTC)
    state, played = ToolState(records, start, now), ReplayedCalls()
    new_ids: dict[str, Json] = {}
    counts: Counter[str] = Counter()
    for at, call in enumerate(calls):
        args = {
            name: new_ids.get(to_text(value), value) if "id" in name.lower() else value
            for name, value in call.args.items()
        }
        reply = reply_to(call)
        failed = call.status == "ran" and reply.failed
        kind = "timeout-before-commit" if call.effect == "read" else "timeout-after-commit"
        kind = kind if reply.in_doubt else "denied"
        has_no_effect = failed and kind != "timeout-after-commit"
        worked, result = _run(
            rebuilt, call.tool, args, ToolState(copy(records), start, now) if has_no_effect else state
        )
        played.args.append(args)
        played.worked.append(worked and not has_no_effect)
        counts[call.tool] += worked
        if worked and failed:
            text = call.shown.removeprefix("Error: ")
            fault = {"tool": f"{KIT}.{call.tool}", "kind": kind, "text": text}
            same = next((one for one in played.faults if fault.items() <= one.items()), None)
            if not same:
                played.faults.append(same := fault | {"calls": []})
            same["calls"].append(counts[call.tool])
        elif not worked and not failed:
            played.differences[at] = f"here it fails: {brief(result)}"
        does = action_of(rebuilt.toolkit, call)
        if worked and does and does.verb == "create" and has_result(call) and isinstance(result, dict):
            real = call.result.get(does.id, call.result.get("id")) if isinstance(call.result, dict) else None
            new_ids |= {} if real is None else {to_text(real): result[does.id]}
    return played


def _run(rebuilt: Rebuilt, name: str, args: Record, state: ToolState) -> tuple[bool, Json]:
    tool = rebuilt.toolkit.tools[name]
    if (problems := tool.schema.problems(args)) or not tool.run:
        return False, "; ".join(problems)
    try:
        return True, tool.run(state, args | tool.schema.missing_defaults(args))
    except (ToolError, WorldError) as error:
        return False, str(error)
