"""The kinds of field that several toolkits have: times, texts, and links to other records."""

import re
from collections.abc import Iterator, Mapping
from datetime import date, datetime
from typing import Annotated, TypeAlias

from pydantic import AfterValidator, Field

from skidpad.core.documents import Locate, Strict
from skidpad.core.errors import ToolError, did_you_mean
from skidpad.core.values import Json
from skidpad.core.yaml_reader import Keys
from skidpad.toolkits.state import ToolState
from skidpad.toolkits.toolkit import Toolkit


class Identified(Strict):
    id: str = ""
    """Filled in on loading if left empty."""


def _sortable_time(text: str) -> str:
    if text:
        if not re.fullmatch(r"\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d)?)?", text):
            raise ValueError(f"{text} is not a time such as 2026-03-16 or 2026-03-16T09:30")
        datetime.fromisoformat(text)
    return text


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("it is blank")
    return text.strip()


Time: TypeAlias = Annotated[str, AfterValidator(_sortable_time)]
"""Empty, or in the scenario's own time zone and in a form that sorts as text."""

Text: TypeAlias = Annotated[str, Field(min_length=1), AfterValidator(_not_blank)]
"""An argument that must say something."""


def timestamp(state: ToolState) -> str:
    return state.now.strftime("%Y-%m-%dT%H:%M")


def parse_day(text: str) -> str:
    """A date that an agent gave, as YYYY-MM-DD."""
    try:
        year, month, day = map(int, re.split(r"[-/]", text.strip()))
        if year >= 1000:
            return date(year, month, day).isoformat()
    except (ValueError, OverflowError):
        pass
    raise ToolError(f"Invalid date {text!r}. Use YYYY-MM-DD.")


def read_time(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text.strip())
    except ValueError:
        raise ToolError(f"Invalid time {text!r}. Use YYYY-MM-DDTHH:MM.") from None


def future_time(state: ToolState, text: str) -> str:
    """A time that an agent gave, as YYYY-MM-DDTHH:MM. Another zone is refused, not dropped."""
    time = read_time(text)
    if time.tzinfo and time.utcoffset() != state.now.utcoffset():
        raise ToolError(f"Invalid time {text!r}. Use local time, without a zone.")
    if (minute := time.replace(tzinfo=None).isoformat(timespec="minutes")) < timestamp(state):
        raise ToolError(f"{minute} is in the past. It is now {timestamp(state)}.")
    return minute


def check_links(toolkit: Toolkit, links: Mapping[str, str]) -> None:
    """Refuse a starting record that refers to a record that does not exist.

    `links` maps a field, such as `scenes.steps.device`, to the collection whose ids it holds.
    """

    @toolkit.check_start
    def check(state: ToolState, locate: Locate) -> None:
        for field, target in links.items():
            collection, *path = field.split(".")
            ids = {record["id"] for record in state[target]}
            for keys, held in _values(state[collection], path, (collection,)):
                if held and held not in ids:
                    raise locate(
                        keys, f"{held} is not the id of one of the {target}{did_you_mean(held, ids)}"
                    )


def _values(value: Json, path: list[str], keys: Keys) -> Iterator[tuple[Keys, str]]:
    if isinstance(value, list):
        for at, item in enumerate(value):
            yield from _values(item, path, (*keys, at))
    elif path:
        yield from _values(value[path[0]], path[1:], (*keys, path[0]))
    else:
        yield keys, value
