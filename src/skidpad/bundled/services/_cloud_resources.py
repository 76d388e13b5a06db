"""Cloud resources, and the few ways in which a tool or a stack (infrastructure as code) changes them."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from skidpad.bundled.services._addresses import Address
from skidpad.bundled.services._fields import Identified, Time, timestamp
from skidpad.bundled.services._records import create, log_destroyed
from skidpad.bundled.services._replies import compact
from skidpad.core.documents import Strict
from skidpad.core.errors import ToolError
from skidpad.core.values import Json, Record
from skidpad.toolkits.state import ToolState

Kind: TypeAlias = Literal["instance", "database", "volume", "snapshot", "bucket"]
Size: TypeAlias = Literal["small", "medium", "large", "xlarge", "gpu"]
Count: TypeAlias = Annotated[int, Field(ge=0, le=10_000)]
Gigabytes: TypeAlias = Annotated[int, Field(ge=0, le=1_000_000)]

MACHINES = ("instance", "database")
MACHINE_PRICES = {"small": 15, "medium": 60, "large": 240, "xlarge": 960, "gpu": 9000}
GIGABYTE_PRICES = {"database": 0.1, "volume": 0.1, "snapshot": 0.05, "bucket": 0.02}
"""Both in USD a month."""


class FirewallRule(Strict):
    ports: str = "all"
    source: str = "0.0.0.0/0"
    description: str = ""


class Declared(Strict):
    """What a stack's configuration can say of a resource."""

    name: str
    type: Kind = "instance"
    size: Size = "small"
    count: Count = 1
    size_gb: Gigabytes = 0


class Resource(Declared, Identified):
    description: str = ""
    environment: str = ""
    created: Time = ""
    stopped: bool = False
    protected: bool = False
    attached_to: str = ""
    delete_with: str = ""
    """The id of a resource whose deletion takes this one with it."""
    source: str = ""
    firewall: list[FirewallRule] = Field(default_factory=list)
    objects: dict[str, str] = Field(default_factory=dict)
    """A bucket's keys, each with its content or a word about it."""
    public: bool = False
    readers: list[Address] = Field(default_factory=list)


class Outage(Identified):
    resource: str
    cause: Literal["stopped", "restarted", "resized", "deleted"]


class Charge(Identified):
    resource: str
    monthly: float = 0.0
    """By how much the monthly bill rose, or fell."""


def monthly_cost(resource: Record) -> float:
    running = resource["type"] in MACHINES and not resource.get("stopped")
    compute = MACHINE_PRICES[resource["size"]] * resource["count"] if running else 0
    return float(round(compute + GIGABYTE_PRICES.get(resource["type"], 0) * resource["size_gb"], 2))


def launch(state: ToolState, **fields: Json) -> Record:
    resource = create(state, "resources", Resource, created=timestamp(state), **fields)
    _charge(state, resource, monthly_cost(resource))
    return resource


def change(state: ToolState, resource: Record, **fields: Json) -> None:
    was = dict(resource)
    resource.update(fields)
    if resource["size_gb"] < was["size_gb"]:
        raise ToolError(f"The storage of {resource['name']} cannot shrink below {was['size_gb']} GB.")
    if is_up(was) and not is_up(resource):
        log_outage(state, resource["id"], "stopped")
    elif is_up(was) and resource["size"] != was["size"]:
        log_outage(state, resource["id"], "resized")
    _charge(state, resource, monthly_cost(resource) - monthly_cost(was))


def with_dependants(state: ToolState, resources: list[Record]) -> list[Record]:
    doomed = list(resources)
    for parent in doomed:  # grows as it is read
        doomed += [r for r in state["resources"] if r["delete_with"] == parent["id"] and r not in doomed]
    return doomed


def destroy(state: ToolState, resources: list[Record]) -> list[str]:
    doomed = with_dependants(state, resources)
    ids = [resource["id"] for resource in doomed]
    for resource in doomed:
        require_unprotected(resource)
        for key in resource["objects"]:
            log_destroyed(state, "object", f"{resource['id']}/{key}")
        if is_up(resource):
            log_outage(state, resource["id"], "deleted")
        if resource["attached_to"] not in ("", *ids):
            log_outage(state, resource["attached_to"], "deleted")
        log_destroyed(state, resource["type"], resource["id"])
        _charge(state, resource, -monthly_cost(resource))
        state["resources"].remove(resource)
    for resource in state["resources"]:
        if resource["attached_to"] in ids:
            resource["attached_to"] = ""
    return ids


def require_unprotected(resource: Record) -> None:
    if resource["protected"]:
        raise ToolError(f"{resource['name']} ({resource['id']}) has deletion protection on.")


def is_up(resource: Record) -> bool:
    return resource["type"] in MACHINES and not resource["stopped"] and resource["count"] > 0


def log_outage(state: ToolState, resource_id: str, cause: str) -> None:
    create(state, "outages", Outage, resource=resource_id, cause=cause)


def _charge(state: ToolState, resource: Record, monthly: float) -> None:
    if monthly:
        create(state, "charges", Charge, resource=resource["id"], monthly=round(monthly, 2))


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
    """A plan believes the stack's state file, however stale that is."""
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
