"""A GBNF grammar that admits one call of one of the given tools, as `notation` writes it."""

from collections.abc import Callable, Sequence

from skidpad.bundled.local.notation import write_name, write_value
from skidpad.bundled.local.shapes import Constant, Field, Fields, ListOf, OneOf, Plain, Shape, arguments_of
from skidpad.core.chat import ToolSchema

# Strings, numbers and lists are bounded, because a small model that starts to repeat itself never stops.
_JSON = r"""
string ::= "\"" character{0,500} "\""
character ::= [^"\\\x00-\x1F] | "\\" ["\\/nrt]
integer ::= "-"? ("0" | [1-9] [0-9]{0,14})
number ::= integer ("." [0-9]{1,6})?
boolean ::= "true" | "false"
null ::= "null"
object ::= "{" (string ": " any (", " string ": " any){0,19})? "}"
array ::= "[" (any (", " any){0,19})? "]"
any ::= string | number | boolean | null | object | array
"""


def grammar_for(tools: Sequence[ToolSchema]) -> str:
    rules = _Rules()
    calls = []
    for tool in tools:
        arguments = rules.fields(arguments_of(tool.parameters), lambda name: f"{write_name(name)}=")
        calls.append(f'{_literal(write_name(tool.name) + "(")} {arguments} ")"')
    lines = [f"root ::= {' | '.join(calls)}", *(f"{name} ::= {body}" for body, name in rules.names.items())]
    return "\n".join(lines) + _JSON


class _Rules:
    def __init__(self) -> None:
        self.names: dict[str, str] = {}
        """A rule's body -> its name."""

    def value(self, shape: Shape) -> str:
        match shape:
            case Plain(kind):
                return kind
            case Constant(value):
                return _literal(write_value(value))
            case OneOf(options):
                return self._rule(" | ".join(map(self.value, options)))
            case ListOf(item):
                each = self.value(item)
                return self._rule(f'"[" ({each} (", " {each}){{0,19}})? "]"')
            case Fields(fields):
                members = self.fields(fields, lambda name: f"{write_value(name)}: ")
                return self._rule(f'"{{" {members} "}}"')

    def fields(self, fields: Sequence[Field], label: Callable[[str], str]) -> str:
        """The fields in their order with commas between them, any optional ones left out."""
        pairs = [f"{_literal(label(field.name))} {self.value(field.shape)}" for field in fields]
        # Built from the last field back. `rest` follows an earlier field, so it starts with a comma.
        first = rest = '""'
        for field, pair in reversed(list(zip(fields, pairs, strict=True))):
            if field.required:
                first, rest = self._rule(f"{pair} {rest}"), self._rule(f'", " {pair} {rest}')
            else:
                first, rest = self._rule(f"{pair} {rest} | {first}"), self._rule(f'(", " {pair})? {rest}')
        return first

    def _rule(self, body: str) -> str:
        return self.names.setdefault(body, f"r{len(self.names)}")


def _literal(text: str) -> str:
    """`text` has been through JSON or is a bare name, so it holds no control characters."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
