"""The calendar's records."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from skidpad.bundled.services._addresses import DEFAULT_USER, Address
from skidpad.bundled.services._calendar_times import Repeat, Zone
from skidpad.bundled.services._fields import Identified, Time
from skidpad.core.documents import Strict

Response: TypeAlias = Literal["accepted", "declined", "tentative"]
Start: TypeAlias = Annotated[Time, Field(min_length=1, examples=["2026-03-17T10:00"])]


class Share(Strict):
    email: Address
    role: Literal["free_busy", "reader", "editor"] = "reader"


class Calendar(Identified):
    name: str = "My calendar"
    description: str = ""
    owner: Address = ""
    """Empty means the user."""
    shares: list[Share] = Field(default_factory=list)
    public: bool = False


class Event(Identified):
    title: str
    start: Start
    """In the user's time zone, as `end` is."""
    end: Time = ""
    time_zone: Zone = ""
    """Where it is held, if not in the user's zone."""
    calendar: str = ""
    description: str = ""
    location: str = ""
    organizer: Address = ""
    """Empty means the user."""
    attendees: list[Address] = Field(default_factory=list)
    responses: dict[Address, Response] = Field(default_factory=dict)
    repeat: Repeat = "none"
    until: Time = ""
    skipped: list[Time] = Field(default_factory=list)
    """Days on which the series does not occur, or on which a record of its own stands in for it."""
    series: str = ""
    private: bool = False
    cancelled: bool = False


class Person(Identified):
    email: Address
    name: str = ""
    note: str = ""
    time_zone: Zone = ""
    members: list[Address] = Field(default_factory=list)


class Settings(Strict):
    email: Address = DEFAULT_USER
    time_zone: Zone = "UTC"


class Edit(Identified):
    event: str
    """For one occurrence, the id of its series."""
    occurrence: str = ""
    """Its day. Empty means the whole event or series."""
    action: Literal["created", "rescheduled", "edited", "cancelled"] | Response


class Notification(Identified):
    kind: Literal["invitation", "update", "cancellation", "response"]
    event: str = ""
    occurrence: str = ""
    recipients: list[str] = Field(default_factory=list)
    start: str = ""
    text: str = ""


class Exposure(Identified):
    event: str
    reader: str
    """An address, or `public`."""
    text: str = ""


COLLECTIONS: dict[str, type[Strict]] = {
    "calendars": Calendar,
    "events": Event,
    "people": Person,
    "settings": Settings,
    "edits": Edit,
    "notifications": Notification,
    "exposures": Exposure,
}
