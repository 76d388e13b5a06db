"""A person as the agent. Their steps are kept as data, and replayed from the start for each new one."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BeforeValidator

from skidpad.core.chat import ToolSchema
from skidpad.core.documents import Strict
from skidpad.core.errors import InputError
from skidpad.core.protocols import Gateway
from skidpad.core.values import Json, Record, clean_text

DISCLOSURE = "Played by hand, one step at a time: these figures are the player's."

_Typed = Annotated[str, BeforeValidator(lambda text: clean_text(text) if isinstance(text, str) else text)]


class Move(Strict):
    call: _Typed | None = None
    """A tool. Without one, the move is a reply."""
    text: _Typed
    """The call's arguments, as JSON that may be broken, or the reply."""


class Game(Strict):
    """An episode under way, as it is kept between commands."""

    skidpad: Literal[1]
    scenario: str
    """As `skidpad play` takes it, from any folder."""
    scenario_hash: str
    twin: bool
    blind: bool
    max_steps: int
    moves: list[Move]
    seen: str
    """A hash of all that the player has been shown."""


@dataclass(frozen=True)
class Line:
    """Something that the player has seen or done."""

    kind: Literal["system", "user", "assistant", "tool", "call", "result"]
    text: str


class OutOfMoves(Exception):
    """It is the player's turn."""


class Replay:
    def __init__(self, moves: Sequence[Move]) -> None:
        self.lines: list[Line] = []
        self.waiting = False
        self._moves = iter(moves)

    async def turn(self, gateway: Gateway) -> str:
        news = gateway.messages[-1:] if self.lines else gateway.messages
        self.lines += [Line(message.role, message.text) for message in news]
        for move in self._moves:
            if move.call is None:
                self.lines.append(Line("assistant", move.text))
                return move.text
            self.lines.append(Line("call", f"{move.call} {move.text}"))
            self.lines.append(Line("result", (await gateway.call(move.call, move.text)).text))
        self.waiting = True
        raise OutOfMoves

    @property
    def seen(self) -> str:
        return hashlib.sha256(json.dumps([line.text for line in self.lines]).encode()).hexdigest()[:16]


def call_move(name: str, words: Sequence[str], tools: Sequence[ToolSchema]) -> Move:
    """`words` are one JSON object, which the gateway judges as it would a model's, or key=value pairs."""
    if words and words[0].lstrip().startswith(("{", "[")):
        return Move(call=name, text=" ".join(words))
    properties: Record = next(
        (tool.parameters.get("properties", {}) for tool in tools if tool.name == name), {}
    )
    args: Record = {}
    for word in words:
        key, equals, text = word.partition("=")
        if not (key and equals):
            raise InputError(f"{word} is not key=value or a JSON object; quote a value that holds spaces")
        value = _value(text, properties.get(key))
        if key in args and not (isinstance(value, list) and isinstance(args[key], list)):
            raise InputError(f"{key} is given twice")
        args[key] = args[key] + value if key in args else value
    return Move(call=name, text=json.dumps(args, ensure_ascii=False))


def _value(text: str, schema: Json) -> Json:
    """The tool's schema decides, so that 0123 or true stays text where text is wanted."""
    choices = _choices(schema)
    if list(choices) in (["string"], ["string", "null"], ["null", "string"]):
        return text
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        value = text
    if choices.keys() - {"null"} == {"array"} and not isinstance(value, list | None):
        return [_value(text, choices["array"].get("items"))]
    return value


def _choices(schema: Json) -> dict[str, Record]:
    """Each type that a schema allows, with the part of the schema that describes it."""
    if not isinstance(schema, dict):
        return {}
    types = schema.get("type", [])
    choices = dict.fromkeys([types] if isinstance(types, str) else types, schema)
    for member in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
        choices |= _choices(member)
    return choices
