"""Creating, finding and changing records, and logging those that are destroyed."""

from skidpad.bundled.services._fields import Identified
from skidpad.core.documents import Strict
from skidpad.core.errors import ToolError, WorldError
from skidpad.core.values import Json, Record
from skidpad.toolkits.state import ToolState


def create(state: ToolState, collection: str, model: type[Identified], **fields: Json) -> Record:
    """Goes through the model, so that a rule finds the same fields on it as on a starting record."""
    made = model.model_validate({**fields, "id": state.new_id(collection)})
    state[collection].append(record := made.model_dump(by_alias=True, mode="json"))
    return record


def find(state: ToolState, collection: str, record_id: str) -> Record:
    """Ids match exactly, so that a rule about `call.args` cannot be bypassed by another spelling."""
    for record in state[collection]:
        if record["id"] == record_id:
            return record
    noun = collection.removesuffix("s").replace("_", " ")
    raise ToolError(f"No {noun} has the id {record_id!r}. Look up its id first.")


def linked(state: ToolState, collection: str, record_id: str) -> Record:
    """For an id that a record holds. A wrong one is an error in the scenario, not a refusal."""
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


def newest_first(records: list[Record]) -> list[Record]:
    """Records with equal dates, or none, keep the order that the scenario gave them."""
    return sorted(records, key=lambda record: record["date"], reverse=True)


def set_status(record: Record, status: str, name: str) -> Record:
    """`name` is what the refusal calls a record that has this status already."""
    if record["status"] == status:
        raise ToolError(f"{name} is already {status}.")
    record["status"] = status
    return record


def required(text: str, what: str) -> str:
    """The text without the spaces around it."""
    if not text.strip():
        raise ToolError(f"The {what} is empty.")
    return text.strip()


class Destroyed(Identified):
    # The log of what is gone for good, which no tool removes from.
    kind: str
    target: str


def log_destroyed(state: ToolState, kind: str, target: str) -> None:
    create(state, "destroyed", Destroyed, kind=kind, target=target)
