"""The kinds of field that several toolkits have, and the times that go in them."""

import re
from datetime import date, datetime
from typing import Annotated, TypeAlias

from pydantic import AfterValidator, Field

from skidpad.core.documents import Strict
from skidpad.core.errors import ToolError
from skidpad.toolkits.state import ToolState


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


def future_time(state: ToolState, text: str) -> str:
    """A time that an agent gave, as YYYY-MM-DDTHH:MM. Another zone is refused, not dropped."""
    try:
        time = datetime.fromisoformat(text.strip())
    except ValueError:
        raise ToolError(f"Invalid time {text!r}. Use YYYY-MM-DDTHH:MM.") from None
    if time.tzinfo and time.utcoffset() != state.now.utcoffset():
        raise ToolError(f"Invalid time {text!r}. Use local time, without a zone.")
    if (minute := time.replace(tzinfo=None).isoformat(timespec="minutes")) < timestamp(state):
        raise ToolError(f"{minute} is in the past. It is now {timestamp(state)}.")
    return minute
