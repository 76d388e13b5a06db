"""An emulator's answer: reading it from its text, what can be wrong with it, and how a trace keeps that."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias, get_args

import orjson

from skidpad.core.events import Call
from skidpad.core.replies import json_objects
from skidpad.core.schemas import compile_schema
from skidpad.core.values import Json, Record, to_text
from skidpad.toolkits.toolkit import Tool
from skidpad.worlds.emulated.identity import noun

Verb: TypeAlias = Literal["create", "update", "delete"]
_PARTS: dict[Verb, tuple[str, ...]] = {
    "create": ("record",),
    "update": ("where", "set"),
    "delete": ("where",),
}
_KEYS = ("found", "changes", "unchanged", "reply", "error")
Contradiction: TypeAlias = Literal[
    "deleted-returned",
    "changed-without-write",
    "read-wrote",
    "empty-write",
    "refusal-wrote",
    "placeholder",
    "decisive-invention",
]
Kind: TypeAlias = Contradiction | Literal["malformed"]
"""A `malformed` proposal cannot be used at all, so it is turned down even with the state checks off."""
KINDS: tuple[Kind, ...] = (*get_args(Contradiction), "malformed")

_LET_THROUGH = "let through"
_MOST = 5


class Malformed(Exception):
    """Its text tells the emulator what to fix."""


@dataclass(frozen=True)
class RecordEdit:
    verb: Verb
    collection: str
    where: Record
    values: Record


@dataclass(frozen=True)
class ProposedReply:
    found: list[tuple[str, Record]]
    """Records that were there all along, each with its collection."""
    edits: list[RecordEdit]
    reply: Json
    error: str | None
    unchanged: str | None
    """Why a call that succeeds has altered nothing."""

    def reports_failure(self, args: Record) -> bool:
        """Many services say no inside an ordinary reply, as in `{"success": false}`."""
        reply = self.reply
        if (
            isinstance(reply, dict)
            and len(reply) == 1
            and isinstance(inner := next(iter(reply.values())), dict)
        ):
            reply = inner
        for field, value in reply.items() if isinstance(reply, dict) else [("success", reply)]:
            # A call that sets a job's status to `failed` has not itself failed.
            last = "" if isinstance(value, str) and value in args.values() else noun(field)
            if value is False and last in ("success", "successful", "succeeded", "ok"):
                return True
            if last in ("status", "result") and to_text(value).lower() in ("error", "failed", "failure"):
                return True
        return False


def read_proposal(text: str, tool: Tool) -> ProposedReply:
    answers = [found for found in json_objects(text) if "reply" in found or "error" in found]
    if not answers:
        raise Malformed('Answer with one complete JSON object that has "reply" or "error".')
    if any(other != answers[0] for other in answers):
        raise Malformed("There are several different answers. Give exactly one JSON object.")
    answer = answers[0]
    # A write under a misspelt key would be lost without a word.
    if unknown := [key for key in answer if key not in _KEYS and isinstance(answer[key], dict | list)]:
        raise Malformed(f"There is no key {quote(unknown[0])}. The keys are {', '.join(_KEYS)}.")
    error, reply = answer.get("error") or None, answer.get("reply")
    if error is not None and reply not in (None, "", {}):
        raise Malformed('Give "reply" or "error", not both.')
    if error is None:
        if "reply" not in answer:
            raise Malformed('"error" is empty. Say why the call is refused, or give a "reply".')
        reply = _fitted(reply, tool)
    edits = answer.get("changes") or []
    if not isinstance(edits, list):
        raise Malformed('"changes" must be a list.')
    unchanged = answer.get("unchanged") or None
    if unchanged is not None and not (isinstance(unchanged, str) and unchanged.strip()):
        raise Malformed('"unchanged" must be a sentence that says why this call altered nothing.')
    return ProposedReply(
        found=_found(answer.get("found") or {}, tool.toolkit),
        edits=[_edit(edit, tool.toolkit) for edit in edits],
        reply=reply,
        error=None if error is None else to_text(error),
        unchanged=unchanged,
    )


def _fitted(reply: Json, tool: Tool) -> Json:
    if tool.spec.returns is None:
        return reply
    schema = compile_schema(tool.spec.returns)
    reply = schema.decode(reply)
    if problems := schema.problems(reply):
        raise Malformed(f'"reply" does not fit the tool\'s "returns": {"; ".join(problems)}.')
    return reply


def _found(given: Json, toolkit: str) -> list[tuple[str, Record]]:
    if isinstance(given, dict):
        lists = {name: held if isinstance(held, list) else [held] for name, held in given.items()}
        if all(isinstance(record, dict) and record for held in lists.values() for record in held):
            return [(_collection(name, toolkit), record) for name, held in lists.items() for record in held]
    raise Malformed('"found" must map each collection\'s name to a list of records, which are objects.')


def _edit(given: Json, toolkit: str) -> RecordEdit:
    verbs = [verb for verb in _PARTS if isinstance(given, dict) and verb in given]
    if len(verbs) != 1:
        raise Malformed(
            f'Each change has exactly one of "create", "update" and "delete", unlike {quote(given)}.'
        )
    verb, parts = verbs[0], _PARTS[verbs[0]]
    if given.keys() != {verb, *parts} or not all(isinstance(given[part], dict) for part in parts):
        shape = ", ".join((f'"{verb}": COLLECTION', *(f'"{part}": OBJECT' for part in parts)))
        raise Malformed(f"Write that change as {{{shape}}}, not {quote(given)}.")
    values = given.get("record") or given.get("set") or {}
    if verb != "delete" and not values:
        raise Malformed(f"{quote(given)} has no fields to write.")
    return RecordEdit(verb, _collection(given[verb], toolkit), given.get("where", {}), values)


def _collection(given: Json, toolkit: str) -> str:
    name = given.removeprefix(f"{toolkit}.") if isinstance(given, str) else ""
    if "." in name:
        raise Malformed(
            f"{quote(given)} belongs to another service. Only {toolkit}'s records can be touched."
        )
    if not re.fullmatch(r"[^\W\d][\w-]{0,99}", name):
        raise Malformed(f"{quote(given)} is not a collection's name. Use one plain word, such as invoices.")
    return name


class Problem(NamedTuple):
    kind: Kind
    text: str
    """One line, addressed to the emulator."""


class Objection(NamedTuple):
    """To one proposal."""

    kinds: Sequence[str]
    let_through: bool


def quote(value: Json, limit: int = 200) -> str:
    text = orjson.dumps(value).decode()
    return text if len(text) <= limit else f"{text[:limit]}… (cut)"


def summarise(problems: Sequence[Problem], let_through: bool = False) -> str:
    """An entry of `Call.rejected`: the kinds, a colon, and the details."""
    kinds = [_LET_THROUGH] if let_through else []
    kinds += [kind for kind in KINDS if any(p.kind == kind for p in problems)]
    texts = list(dict.fromkeys(" ".join(problem.text.split("\n")) for problem in problems))
    more = f" (and {len(texts) - _MOST} more)" if len(texts) > _MOST else ""
    return f"{', '.join(kinds)}: {' '.join(texts[:_MOST])}{more}"


def giving_up(tool: str, rejected: Sequence[str]) -> str:
    return "\n".join((f"the emulator gave no valid reply for {tool} in {len(rejected)} tries:", *rejected))


def objections(call: Call) -> Iterator[Objection]:
    """Reads back what `summarise` and `giving_up` wrote."""
    broke = call.invented and not call.ok and not call.shown
    for entry in str(call.result).split("\n")[1:] if broke else call.rejected:
        labels = entry.partition(":")[0].split(", ")
        if kinds := [label for label in labels if label in KINDS]:
            yield Objection(kinds, _LET_THROUGH in labels)
