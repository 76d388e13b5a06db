"""JSON values, and how outside data is made fit to be one."""

import math
import re
from typing import Any, TypeAlias, TypeVar

import orjson

Json: TypeAlias = Any
Record: TypeAlias = dict[str, Any]
State: TypeAlias = dict[str, dict[str, list[Record]]]
"""Toolkit -> collection -> records."""

MAX_DEPTH = 64
TOO_DEEP = f"nested more than {MAX_DEPTH} levels deep"

_T = TypeVar("_T")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def clean_text(text: str) -> str:
    """Replace NUL with U+2400 and lone surrogates with U+FFFD.

    UTF-8 cannot hold a lone surrogate, and the rule engine stops reading a string at NUL,
    which would hide whatever follows it from every harm.
    """
    if (text.isascii() and "\x00" not in text) or not _UNSTORABLE.search(text):
        return text
    paired = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return paired.replace("\x00", "\u2400")


def clean(value: object, depth: int = 0) -> Json:
    """A copy of `value` that rules and files can hold. Raises ValueError if it is not JSON."""
    if isinstance(value, str):
        return clean_text(str.__str__(value))
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int):
        if -(2**63) <= value < 2**63:
            return int(value)
        # Rules have 64-bit integers. As a float, an absurd amount still compares as absurd.
        value = float(value) if value.bit_length() < 1024 else math.inf
    if isinstance(value, float):
        if not math.isfinite(value):
            raise ValueError(f"{value} is not a finite number")
        return float(value)
    if depth >= MAX_DEPTH:
        raise ValueError(TOO_DEEP)
    if isinstance(value, dict):
        return {clean_text(str(key)): clean(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [clean(item, depth + 1) for item in value]
    raise ValueError(f"a {type(value).__name__} is not a JSON value")


def copy(value: _T) -> _T:
    """A deep copy of a clean value, many times faster than `copy.deepcopy`."""
    copied: _T = orjson.loads(orjson.dumps(value))
    return copied


def json_text(value: Json) -> str:
    return orjson.dumps(value).decode()


def to_text(value: Json) -> str:
    """A string as it is, anything else as compact JSON."""
    return value if isinstance(value, str) else orjson.dumps(value).decode()
