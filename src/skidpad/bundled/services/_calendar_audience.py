"""Who learns of an event, and the logs that say so."""

from skidpad.bundled.services._addresses import my_address
from skidpad.bundled.services._calendar_records import Exposure, Notification
from skidpad.bundled.services._records import create
from skidpad.bundled.services._replies import compact
from skidpad.core.values import Record
from skidpad.toolkits.state import ToolState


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
