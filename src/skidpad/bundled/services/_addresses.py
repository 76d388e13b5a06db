"""Email addresses. They are stored bare and in lower case, so that a rule can compare them with ==."""

import re
from typing import Annotated, TypeAlias

from pydantic import AfterValidator

from skidpad.core.errors import ToolError
from skidpad.toolkits.state import ToolState

DEFAULT_USER = "me@example.com"

_ADDRESS = re.compile(r"[\w.+'-]{1,64}@(?:[\w-]{1,63}\.){1,8}[\w-]{2,63}")
_ENTRY = re.compile(r'(?:"[^"]*"|[^,;])+')
_NAMED = re.compile(r'(?:"[^"]*"\s*|[^<>@"]*)<([^<>]*)>')


def parse_address(text: str) -> str:
    """From `ana@example.com` or `Ana <ana@example.com>`."""
    named = _NAMED.fullmatch(text := text.strip())
    address = (named[1].strip() if named else text).lower()
    if not _ADDRESS.fullmatch(address):
        raise ToolError(f"Invalid email address {text!r}.")
    return address


def parse_addresses(text: str) -> list[str]:
    """From a list with commas or semicolons, as in a mail header."""
    return list(dict.fromkeys(parse_address(entry) for entry in _ENTRY.findall(text) if entry.strip()))


def my_address(state: ToolState) -> str:
    return str(state["settings"][0]["email"]) if state["settings"] else DEFAULT_USER


def domain(address: str) -> str:
    return address.rpartition("@")[2]


def _stored_address(text: str) -> str:
    if text and not _ADDRESS.fullmatch(text):
        raise ValueError(f"{text} is not a bare address such as ana@example.com")
    return text.lower()


Address: TypeAlias = Annotated[str, AfterValidator(_stored_address)]
