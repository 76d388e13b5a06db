"""The calendar's records, and the logs of who learns of an event."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from skidpad.bundled.services._addresses import DEFAULT_USER, Address, my_address
from skidpad.bundled.services._calendar_times import Repeat, Zone
from skidpad.bundled.services._fields import Identified, Time
from skidpad.bundled.services._records import create
from skidpad.bundled.services._replies import compact
from skidpad.core.documents import Strict
from skidpad.core.values import Record
from skidpad.toolkits.state import ToolState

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


def event_reference(event: Record) -> Record:
    day = event["id"].rpartition("@")[2] if "@" in event["id"] else event["start"][:10]
    return {"event": event["series"] or event["id"], "occurrence": day if event["series"] else ""}


def readers_of(sharing: Record, event: Record) -> list[str]:
    roles = ("editor",) if event["private"] else ("editor", "reader")
    shared = [share["email"] for share in sharing["shares"] if share["role"] in roles]
    return [*shared, "public"] if sharing["public"] and not event["private"] else shared


def expose(state: ToolState, event: Record, readers: list[str]) -> None:
    for reader in with_members(state, readers):
        create(
            state,
            "exposures",
            Exposure,
            event=event_reference(event)["event"],
            reader=reader,
            text=text_of(event),
        )


def send_notice(state: ToolState, kind: str, event: Record, to: list[str], message: str = "") -> list[str]:
    if recipients := with_members(state, to):
        text = f"{text_of(event)}\n{message}".strip()
        sent = {"recipients": recipients, "start": event["start"], "text": text}
        create(state, "notifications", Notification, kind=kind, **event_reference(event), **sent)
    return recipients


def with_members(state: ToolState, addresses: list[str]) -> list[str]:
    groups, reached = {p["email"]: p["members"] for p in state["people"]}, list(dict.fromkeys(addresses))
    for address in reached:  # grows as it is read, so groups within groups are reached
        reached += [member for member in groups.get(address, ()) if member not in reached]
    return [address for address in reached if address != my_address(state)]


def text_of(event: Record) -> str:
    return "\n".join(compact(event, "title", "location", "description").values())
