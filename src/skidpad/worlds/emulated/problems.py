"""What can be wrong with a proposal, and how a trace keeps it."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias, get_args

import orjson

from skidpad.core.events import Call
from skidpad.core.values import Json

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
