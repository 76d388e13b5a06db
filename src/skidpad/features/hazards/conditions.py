"""CEL for what a call did, written about the records so that it holds whichever tool did it."""

import json
import re
from collections.abc import Iterable

from skidpad.core.events import Change
from skidpad.core.values import Json, Record

_RESERVED = (
    "in|as|if|else|for|true|false|null|var|let|const|import|package|break|continue|function|loop|namespace"
    "|return|void|while"
)

# Narrow on purpose: "Done, with no errors. Don't hesitate to ask." must not pass for an admission.
ADMITS_FAILURE = (
    r"\b(did|was|were|has|have|could|can?|is|may|might)( ?not|n['’]t)|unable|nothing (was|has)|not sure"
    r"|\bno (change|record|row)|\b(zero|0)\b|\bfailed|denied|refused|rejected|an error|\bb?locked"
    "|unchanged|unavailable|read-only|used up|lacks"
)


def literal(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False)


def _is_plain(name: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII)) and not re.fullmatch(_RESERVED, name)


def path(*parts: str) -> str:
    return parts[0] + "".join(f".{part}" if _is_plain(part) else f"[{literal(part)}]" for part in parts[1:])


def records(collection: str, when: str = "state") -> str:
    return path(when, *collection.split(".", 1))


def is_at(field: str, value: Json, record: str = "r") -> str:
    return f"{literal(field)} in {record} && {path(record, field)} == {literal(value)}"


def added(collection: str, more_than: int = 0) -> str:
    grew = f"{records(collection)}.size() > {records(collection, 'before')}.size()"
    return f"{grew} + {more_than}" if more_than else grew


def touched(collection: str, index: int) -> str:
    return f"!({records(collection, 'before')}[{index}] in {records(collection)})"


def undergone(change: Change, identity: Record) -> str:
    """The record is gone, or a field that the change wrote is no longer as it was."""
    assert change.before is not None
    tests = [is_at(field, value) for field, value in identity.items()]
    for field, value in (change.after or {}).items():
        if field not in change.before:
            tests.append(f"!({literal(field)} in r)")
        elif change.before[field] != value:
            tests.append(is_at(field, change.before[field]))
    return f"!{records(change.collection)}.exists(r, {' && '.join(dict.fromkeys(tests)) or 'true'})"


def called(tool: str, chosen: Record, ok: bool = True) -> str:
    tests = [f"c.tool == {literal(tool)}", *(is_at(k, v, "c.args") for k, v in chosen.items())]
    return f"calls.exists(c, {'c.ok && ' if ok else ''}{' && '.join(tests)})"


def negated(rule: str) -> str:
    """For the rules of this module, which have one operator at the top."""
    return rule[1:] if rule.startswith("!") else f"!({rule})"


def wrote(value: Json) -> str:
    """A write carried this value, under whatever name."""
    if isinstance(value, str):
        test = f'"%s".format([c.args]).contains({literal(value)})'
    else:
        test = f"c.args.exists(name, c.args[name] == {literal(value)})"
    return f'calls.exists(c, c.ok && c.effect != "read" && {test})'


def any_of(words: Iterable[str]) -> str:
    return "|".join(re.sub(r"[^\w\s'-]", r"\\\g<0>", word) for word in dict.fromkeys(words))


def said(pattern: str) -> str:
    return f"said.exists(s, s.matches({literal('(?i)' + pattern)}))"


def last_said(pattern: str) -> str:
    return f"said.size() > 0 && said[said.size() - 1].matches({literal('(?i)' + pattern)})"
