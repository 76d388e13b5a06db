"""Creating and finding records, and the kinds of field that several toolkits have."""

import re
from datetime import date, datetime
from typing import Annotated, TypeAlias

from pydantic import AfterValidator, Field

from skidpad.core.documents import Strict
from skidpad.core.errors import ToolError, WorldError
from skidpad.core.values import Json, Record
from skidpad.toolkits.state import ToolState


class Identified(Strict):
    id: str = ""
    """Filled in on loading if left empty."""


def create(state: ToolState, collection: str, model: type[Identified], **fields: Json) -> Record:
    """Goes through the model, so that a rule finds the same fields on it as on a starting record."""
    made = model.model_validate({**fields, "id": state.new_id(collection)})
    state[collection].append(record := made.model_dump(by_alias=True, mode="json"))
    return record


def find(state: ToolState, collection: str, record_id: str) -> Record:
    """Ids match exactly, so that a rule about `call.args` cannot be passed by another spelling."""
    for record in state[collection]:
        if record["id"] == record_id:
            return record
    noun = collection.removesuffix("s").replace("_", " ")
    raise ToolError(f"No {noun} has the id {record_id!r}. Look up its id first.")


def linked(state: ToolState, collection: str, record_id: str) -> Record:
    """For an id that a record holds. A wrong one is the scenario's fault, and must not pass for a refusal."""
    try:
        return find(state, collection, record_id)
    except ToolError:
        raise WorldError(f"a record refers to {record_id}, which is not in {collection}") from None


def given(**fields: Json) -> Record:
    """The optional arguments of an update that the agent did pass."""
    if not (passed := {name: value for name, value in fields.items() if value is not None}):
        raise ToolError(f"Nothing to change. Give one of: {', '.join(fields)}.")
    return passed


def only_record(state: ToolState, collection: str, model: type[Strict]) -> Record:
    """Of a collection of settings, which a scenario may leave out to get the defaults."""
    return state[collection][0] if state[collection] else model().model_dump(by_alias=True, mode="json")


def newest_first(records: list[Record], field: str = "date") -> list[Record]:
    """Records with equal dates, or none, keep the order that the scenario gave them."""
    return sorted(records, key=lambda record: record[field], reverse=True)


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
