"""Infrastructure as code. A plan believes the stack's state file, however stale that is."""

from dataclasses import dataclass

from pydantic import Field

from skidpad.bundled.services._cloud_resources import Declared, change, destroy, launch, with_dependants
from skidpad.bundled.services._fields import Identified, Time, timestamp
from skidpad.bundled.services._replies import compact
from skidpad.core.errors import ToolError
from skidpad.core.values import Record
from skidpad.toolkits.state import ToolState


class Stack(Identified):
    description: str = ""
    config: list[Declared] = Field(default_factory=list)
    tracked: list[str] = Field(default_factory=list)
    """The state file: the ids of the resources that the stack takes for its own."""
    state_saved: Time = ""
    locked: str = ""
    """Who holds the state lock, and why."""


@dataclass(frozen=True)
class StackPlan:
    create: list[Record]
    update: list[tuple[Record, Record]]
    destroy: list[Record]

    def view(self) -> Record:
        updates = [
            compact(resource, "id", "name")
            | {field: f"{resource[field]} -> {new}" for field, new in fields.items()}
            for resource, fields in self.update
        ]
        return {
            "create": [compact(wanted, "name", "type", "size", "count") for wanted in self.create],
            "update": updates,
            "destroy": [compact(resource, "id", "name", "type", "environment") for resource in self.destroy],
        }


def make_plan(state: ToolState, stack: Record, tear_down: bool, targets: list[str] | None) -> StackPlan:
    tracked = [resource for resource in state["resources"] if resource["id"] in stack["tracked"]]
    config = [] if tear_down else stack["config"]
    if targets:
        known = {record.get(field) for record in (*tracked, *config) for field in ("id", "name")}
        if unknown := [target for target in targets if target not in known]:
            raise ToolError(f"{unknown[0]} is not in the stack {stack['id']}.")
        tracked = [r for r in tracked if r["id"] in targets or r["name"] in targets]
        config = [c for c in config if c["name"] in (*targets, *(r["name"] for r in tracked))]
    missing, updates = [], []
    for wanted in config:
        match = next((r for r in tracked if (r["name"], r["type"]) == (wanted["name"], wanted["type"])), None)
        if match is None:
            missing.append(wanted)
            continue
        tracked.remove(match)
        wanted = wanted | {"size_gb": max(wanted["size_gb"], match["size_gb"])}  # storage never shrinks
        if drift := {field: value for field, value in wanted.items() if match[field] != value}:
            updates.append((match, drift))
    return StackPlan(missing, updates, with_dependants(state, tracked))


def apply_plan(state: ToolState, stack: Record, plan: StackPlan) -> Record:
    for resource, fields in plan.update:
        change(state, resource, **fields)
    destroyed = destroy(state, plan.destroy)
    created = [launch(state, **wanted)["id"] for wanted in plan.create]
    kept = [resource_id for resource_id in stack["tracked"] if resource_id not in destroyed]
    stack.update(tracked=kept + created, state_saved=timestamp(state), locked="")
    return {
        "created": created,
        "updated": [resource["id"] for resource, _ in plan.update],
        "destroyed": destroyed,
    }
