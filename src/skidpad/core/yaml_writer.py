"""JSON values written as YAML that people can edit, and that `read_yaml` reads back unchanged.

PyYAML's emitter cannot write comments, quotes by YAML 1.1, and doubles apostrophes, which rules are full of.
ruamel.yaml changes some rare keys. Both are slower, and would still need our code to choose each style.
"""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping
from types import MappingProxyType

from skidpad.core.values import Json
from skidpad.core.yaml_reader import Keys

WIDTH = 110

# What YAML forbids, takes for a line end, or would let a terminal or an editor act on.
_UNPRINTABLE = re.compile(
    r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
# Starts with a letter, so that no version of YAML takes it for a number or a date.
_PLAIN = re.compile(r"(?:[^\W\d]|[$/(])(?:[^:#\n]|:(?=\S)|(?<=\S)#)*(?<!\s)")
_FLOW_SYNTAX = re.compile(r"[,\[\]{}?:]")
_NOT_TEXT = frozenset(("null", "true", "false", "yes", "no", "on", "off", "y", "n"))
_BREAK = re.compile(r"(?<=\S) (?=\S)")
_LONGEST_PLAIN_KEY = 250  # YAML allows 1,024 bytes


def to_yaml(data: Json, comments: Mapping[Keys, str] = MappingProxyType({})) -> str:
    """`data` is a clean JSON value. A comment goes above the value at its keys; `()` heads the file."""
    writer = _BlockWriter(comments)
    is_block = isinstance(data, dict | list) and data
    body = writer.block(data, (), "") if is_block else [_flow(data)]
    return "\n".join((*writer.comment((), ""), *body, ""))


class _BlockWriter:
    def __init__(self, comments: Mapping[Keys, str]) -> None:
        self._comments = comments
        self._holds_comment = {keys[:end] for keys in comments for end in range(len(keys))}

    def comment(self, keys: Keys, indent: str) -> Iterator[str]:
        for line in self._comments.get(keys, "").splitlines():
            printable = _UNPRINTABLE.sub("\ufffd", line)
            parts = textwrap.wrap(
                printable, _room(indent) - 2, break_long_words=False, break_on_hyphens=False
            )
            yield from (f"{indent}# {part}".rstrip() for part in parts or [""])

    def block(self, value: Json, keys: Keys, indent: str) -> Iterator[str]:
        is_map, last_was_tall = isinstance(value, dict), False
        for key, item in value.items() if is_map else enumerate(value):
            here = (*keys, key)
            lines = list((self._entry if is_map else self._item)(item, here, indent))
            is_tall = not is_map and len(keys) <= 1 and len(lines) > 3
            if key and not is_map and (is_tall or last_was_tall):
                yield ""
            last_was_tall = is_tall
            yield from self.comment(here, indent)
            yield from lines

    def _entry(self, value: Json, keys: Keys, indent: str) -> Iterator[str]:
        key = _scalar(keys[-1])
        if len(key) > _LONGEST_PLAIN_KEY:
            yield f"{indent}? {key}"
            key = ""
        yield from self._after(f"{indent}{key}:", value, keys, indent + "  ")

    def _item(self, value: Json, keys: Keys, indent: str) -> Iterator[str]:
        lines = list(self._after(f"{indent}-", value, keys, indent + "  "))
        if lines[0] == f"{indent}-" and not lines[1].lstrip().startswith("#"):
            lines[:2] = [f"{indent}- {lines[1].lstrip(' ')}"]
        yield from lines

    def _after(self, head: str, value: Json, keys: Keys, indent: str) -> Iterator[str]:
        room = WIDTH - len(head) - 1
        if isinstance(value, str):
            first, *rest = _text(value, room, indent)
            yield from (f"{head} {first}", *rest)
        elif not isinstance(value, dict | list) or not value:
            yield f"{head} {_flow(value)}"
        elif keys not in self._holds_comment and _is_shallow(value) and len(line := _flow(value)) <= room:
            yield f"{head} {line}"
        else:
            yield head
            yield from self.block(value, keys, indent)


def _is_shallow(value: Json, levels: int = 3) -> bool:
    if isinstance(value, dict | list) and value:
        items = value.values() if isinstance(value, dict) else value
        return levels > 0 and len(value) <= WIDTH and all(_is_shallow(item, levels - 1) for item in items)
    return not (isinstance(value, str) and "\n" in value)


def _flow(value: Json) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    return _quoted(value) if isinstance(value, str) and _FLOW_SYNTAX.search(value) else _scalar(value)


def _scalar(value: Json) -> str:
    if not isinstance(value, str):
        return json.dumps(value, allow_nan=False)
    is_plain = _PLAIN.fullmatch(value) and value.lower() not in _NOT_TEXT and not _UNPRINTABLE.search(value)
    return value if is_plain else _quoted(value)


def _quoted(text: str) -> str:
    if (
        ('"' in text or "\\" in text)
        and "'" not in text
        and "\n" not in text
        and not _UNPRINTABLE.search(text)
    ):
        return f"'{text}'"
    return _escaped(text)


def _escaped(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(text, ensure_ascii=False))


def _text(text: str, room: int, indent: str) -> list[str]:
    """The first line goes after the key, and has `room` characters."""
    if "\n" not in text and (len(line := _scalar(text)) <= room or not _BREAK.search(text)):
        return [line]
    body, width = text.removesuffix("\n"), _room(indent)
    if _UNPRINTABLE.search(text) or not body or body[0] in " \n" or body[-1] == "\n" or " \n" in body + "\n":
        # A block would lose these, or keep spaces that an editor strips.
        first, *rest = _wrap(_escaped(text), width)
        return [first, *(indent + line for line in rest)]
    chomp, lines = "-" if body == text else "", body.split("\n")
    style = "|"
    if "\n " not in body and (len(lines) == 1 or max(map(len, lines)) > width):
        # Folding turns one line end into a space, so each real one takes an empty line more.
        style, lines = ">", [part for line in lines for part in (*(_wrap(line, width) if line else ()), "")]
        lines.pop()
    return [style + chomp, *(indent + line if line else "" for line in lines)]


def _wrap(text: str, width: int) -> list[str]:
    """Breaks only at a single space, which is what a reader puts back."""
    lines: list[str] = []
    for word in _BREAK.split(text):
        if lines and len(lines[-1]) + len(word) < width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _room(indent: str) -> int:
    return max(WIDTH - len(indent), 40)
