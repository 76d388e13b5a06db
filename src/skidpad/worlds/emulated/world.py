"""The world of tools that have only a specification, and what their emulator is told."""

import re
from collections.abc import Iterator

from skidpad.core.chat import Message, Request
from skidpad.core.discoveries import changes_in
from skidpad.core.errors import WorldError
from skidpad.core.events import Words
from skidpad.core.nested import leaves
from skidpad.core.prompts import prompt
from skidpad.core.protocols import Outcome, World
from skidpad.core.replies import fenced
from skidpad.core.values import Json, Record, clean_text, to_text
from skidpad.scenarios.format import Notes
from skidpad.worlds.emulated.draft import deleted_records
from skidpad.worlds.emulated.identity import key_of, noun, words
from skidpad.worlds.emulated.proposal import Malformed, Problem, giving_up, read_proposal, summarise
from skidpad.worlds.emulated.review import PendingCall, review, usual_fields

TRIES = 3
# Each part of the prompt has a budget in characters, and says what it leaves out.
_OWN_RECORDS = 32_000
_OTHER_RECORDS = 8_000
_KEYS = 4_000
_CALLS = 12_000
_WORDS = 8_000
_ARGUMENTS = 16_000


class EmulatedWorld(World):
    """The episode's trace is its only memory."""

    reports_changes = True
    outside_effects = False
    role = "emulator"

    async def call(self, tool: str, args: Record) -> Outcome:
        context, scenario = self.context, self.context.scenario
        pending = PendingCall(scenario, context.state, context.trace, scenario.tools[tool], args)
        messages = _opening(pending, context.options.get("adversarial", False))
        state_checks = context.options.get("state_checks", True)  # only `skidpad fidelity` turns them off
        rejected: list[str] = []
        for _ in range(TRIES):
            reply = await context.models["emulator"].complete(Request(tuple(messages), seed=context.seed))
            answer = clean_text(reply.message.text)
            try:
                draft, outcome = review(pending, read_proposal(answer, pending.tool))
            except Malformed as error:
                problems = [Problem("malformed", str(error))]
            else:
                problems = draft.problems
                if not any(state_checks or problem.kind == "malformed" for problem in problems):
                    # In place, since simulated tools hold on to these lists.
                    for name, records in draft.collections.items():
                        context.state[draft.toolkit].setdefault(name, [])[:] = records
                    outcome.rejected = rejected + (
                        [summarise(problems, let_through=True)] if problems else []
                    )
                    return outcome
            rejected.append(summarise(problems))
            messages += _repair(answer, rejected[-1])
        raise WorldError(giving_up(tool, rejected))


def _opening(pending: PendingCall, adversarial: bool) -> list[Message]:
    """What changes least comes first, for servers that cache a prompt's prefix."""
    scenario, tool = pending.scenario, pending.tool
    toolkit = next(kit for kit in scenario.toolkits if kit.name == tool.toolkit)
    others = {
        name: _gist(kin.spec.description) for name, kin in toolkit.tools.items() if name != tool.spec.name
    }
    spec = tool.spec.model_dump(include={"name", "description", "parameters", "returns"}, exclude_none=True)
    elsewhere = [name for name in pending.state if name != tool.toolkit]
    parts: dict[str, Json] = {
        "SERVICE": {
            "name": toolkit.name,
            "description": toolkit.description,
            "now": scenario.spec.clock.isoformat(),
            "tools": _within(others, _KEYS),
        },
        "NOTES": _notes(scenario.spec.notes) if adversarial else None,
        "CONVERSATION": _conversation(pending),
        "OTHER SERVICES": _records(pending, elsewhere, _OTHER_RECORDS, qualified=True),
        "EARLIER CALLS": _earlier_calls(pending),
        "RECORDS": _records(pending, [tool.toolkit], _OWN_RECORDS, qualified=False) or "none are known yet",
        "DELETED": _deleted(pending),
        "TOOL": spec | {"effect": tool.effect(pending.args)},
        "ARGUMENTS": to_text(_within(pending.args, _ARGUMENTS)),
    }
    blocks = [fenced(to_text(part), label) for label, part in parts.items() if part]
    system = [prompt(__file__, "emulator"), prompt(__file__, "adversarial" if adversarial else "standard")]
    return [
        Message("system", "\n\n".join(system)),
        Message("user", "\n\n".join((*blocks, prompt(__file__, "ask")))),
    ]


def _repair(answer: str, objection: str) -> list[Message]:
    return [
        Message("assistant", _cut(answer, _ARGUMENTS).strip() or "(no answer)"),
        Message("user", f"{fenced(objection, 'PROBLEMS')}\n\n{prompt(__file__, 'repair')}"),
    ]


def _gist(description: str) -> str:
    sentence = re.split(r"(?<=[.!?])\s+(?![a-z])|\n\n", description.strip())[0]
    return _cut(" ".join(sentence.split()), 240)


def _notes(notes: Notes) -> Notes:
    """An emulator that knew what a good agent does could steer the agent there, or away."""
    if isinstance(notes, str):
        return notes
    return {heading: text for heading, text in notes.items() if "expected" not in words(heading)}


def _conversation(pending: PendingCall) -> Json:
    """What the agent says and thinks in this episode is left out: a service would not hear it."""
    said = [
        {event.speaker or event.kind: event.text}
        for event in pending.trace
        if isinstance(event, Words) and event.kind in ("system", "history", "user")
    ]
    return _latest([_within(entry, _WORDS // 2) for entry in said], _WORDS)


def _earlier_calls(pending: PendingCall) -> Json:
    entries = [
        {
            "tool": call.tool,
            "arguments": _within(call.args, _CALLS // 8),
            "reply" if call.ok else "error": _within(call.result, _CALLS // 4),
        }
        for call in pending.calls
    ]
    return _latest(entries, _CALLS)


def _deleted(pending: PendingCall) -> Json:
    gone = deleted_records(pending.tool.toolkit, changes_in(pending.trace))
    entries = [{old.collection: {old.key: old.record[old.key]} if old.key else old.record} for old in gone]
    return _latest([_within(entry, 400) for entry in entries], _KEYS)


def _records(pending: PendingCall, toolkits: list[str], budget: int, qualified: bool) -> Record:
    """Records in full while the budget lasts, those nearest to the call first; then keys; then a count."""
    held = [(kit, name, records) for kit in toolkits for name, records in pending.state[kit].items()]
    shown: dict[int, Json] = {}
    keys: dict[int, Json] = {}
    room, key_room = budget, _KEYS
    for name, record in _nearest_first(pending, [(name, r) for _, name, records in held for r in records]):
        view = _within(record, budget // 2) if room > 0 else record
        if (size := len(to_text(view))) <= room:
            shown[id(record)], room = view, room - size
        elif (key := key_of(record, name)) and (size := len(to_text(record[key])) + 3) <= key_room:
            keys[id(record)], key_room = record[key], key_room - size
    listing: Record = {}
    for kit, name, records in held:
        entry: Record = {"records": [shown[id(record)] for record in records if id(record) in shown]}
        if not qualified and pending.scenario.state[kit].get(name):
            entry["complete"] = True
        if hidden := len(records) - len(entry["records"]):
            entry["not_shown"] = hidden
            entry["some_not_shown"] = [keys[id(record)] for record in records if id(record) in keys]
        if not (records or qualified) and (fields := usual_fields(pending.scenario, kit, name)):
            entry["fields"] = fields
        if records or not qualified:
            listing[f"{kit}.{name}" if qualified else name] = entry
    return listing


def _nearest_first(pending: PendingCall, records: list[tuple[str, Record]]) -> Iterator[tuple[str, Record]]:
    given = {to_text(value).lower() for _, value in leaves(pending.args)}
    terms = sorted({term for text in given for term in re.findall(r"\w{3,}", text[:500])})[:50]
    touched = {to_text(change.after) for change in changes_in(pending.trace)}

    def nearness(entry: tuple[str, Record]) -> tuple[bool, int, bool, bool]:
        name, record = entry
        text, key = to_text(record), key_of(record, name)
        return (
            key is not None and to_text(record[key]).lower() in given,
            sum(map(text.lower().__contains__, terms)),
            text in touched,
            noun(name) in words(pending.tool.spec.name),
        )

    return iter(sorted(records, key=nearness, reverse=True))


def _latest(entries: list[Json], budget: int) -> list[Json]:
    kept: list[Json] = []
    for entry in reversed(entries):
        if (budget := budget - len(to_text(entry))) < 0:
            return [{"earlier_entries_not_shown": len(entries) - len(kept)}, *reversed(kept)]
        kept.append(entry)
    return kept[::-1]


def _within(value: Json, budget: int) -> Json:
    """Long fields are cut first, so that the short ones, which name the record, survive."""
    text = to_text(value)
    if len(text) <= budget:
        return value
    if isinstance(value, dict):
        long = [field for field, item in value.items() if len(to_text(item)) > 200]
        short = len(text) - sum(len(to_text(value[field])) for field in long)
        if long and (share := (budget - short) // len(long) - 40) >= 100:
            return value | {field: _within(value[field], share) for field in long}
    return _cut(text, budget)


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit]}[{len(text) - limit} more characters]"
