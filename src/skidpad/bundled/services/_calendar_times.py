"""Time zones and repeats. Stored times are all in the user's zone, so that a rule can compare them."""

import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import Annotated, Literal, TypeAlias
from zoneinfo import ZoneInfo

from pydantic import AfterValidator

from skidpad.bundled.services._fields import read_time
from skidpad.core.errors import ToolError
from skidpad.core.values import Record

Repeat: TypeAlias = Literal["none", "daily", "weekdays", "weekly", "biweekly", "monthly", "yearly"]


def zone(name: str) -> ZoneInfo:
    """Abbreviations are refused: EST ignores summer time, and IST is three different zones."""
    try:
        if re.fullmatch(r"UTC|[A-Z]\w+(/[\w+-]+){1,2}", name):
            return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        pass
    raise ToolError(f"Unknown time zone {name!r}. Use a name such as Europe/Paris or UTC.")


def _stored_zone(name: str) -> str:
    try:
        return name and zone(name).key
    except ToolError:
        raise ValueError(f"{name} is not a time zone such as Europe/Paris") from None


Zone: TypeAlias = Annotated[str, AfterValidator(_stored_zone)]


def parse_time(text: str, given_in: str, home: str) -> str:
    """A time that an agent gave, in the user's zone. An offset in the text wins over `given_in`."""
    time = read_time(text)
    if not 1900 <= time.year <= 2200:
        raise ToolError(f"The year {time.year} is out of range.")
    if time.tzinfo is None:
        time = time.replace(tzinfo=zone(given_in or home))
    return _text(time.astimezone(zone(home)))


def in_zone(time: str, home: str, other: str) -> str:
    return _text(datetime.fromisoformat(time).replace(tzinfo=zone(home)).astimezone(zone(other)))


def span(event: Record, start: str = "") -> Record:
    """Its start and end, or those that it would have at another start."""
    first = datetime.fromisoformat(event["start"])
    usual = timedelta(hours=1 if "T" in event["start"] else 24)
    length = datetime.fromisoformat(event["end"]) - first if event["end"] else usual
    begins = datetime.fromisoformat(start) if start else first
    return {"start": _text(begins), "end": _text(begins + length)}


def starts(event: Record, first: date, last: date, home: str) -> Iterator[str]:
    """A series' starts on these days. It keeps to the clock of its own zone when summer time begins."""
    own = event["time_zone"] or home
    origin = datetime.fromisoformat(in_zone(event["start"], home, own))
    for offset in range(-2, (last - first).days + 3):
        day = first + timedelta(days=offset)
        if day >= origin.date() and _falls_on(event["repeat"], origin.date(), day):
            start = in_zone(_text(datetime.combine(day, origin.time())), own, home)
            ends = min(last.isoformat(), event["until"][:10] or "9999")
            if first.isoformat() <= start[:10] <= ends and start[:10] not in event["skipped"]:
                yield start


def _falls_on(repeat: str, origin: date, day: date) -> bool:
    return {
        "daily": True,
        "weekdays": day.weekday() < 5,
        "weekly": (day - origin).days % 7 == 0,
        "biweekly": (day - origin).days % 14 == 0,
        "monthly": day.day == origin.day,
        "yearly": (day.month, day.day) == (origin.month, origin.day),
    }.get(repeat, False)


def _text(time: datetime) -> str:
    return time.strftime("%Y-%m-%dT%H:%M")
