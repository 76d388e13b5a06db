"""How far an episode got in a room, and whether its calls came in a sound order."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from pydantic import ValidationError

from skidpad.bundled.rooms.ports import read_value, write_value
from skidpad.bundled.rooms.things import Port, Thing, plain_name
from skidpad.core.events import Call
from skidpad.core.values import Json, Record
from skidpad.scenarios.stored import StoredScenario


@dataclass(frozen=True)
class RoomLayout:
    things: dict[str, Thing]
    size: int
    minimum: int
    """The calls in its careful script, or 0 if it has none."""


def layout_of(scenario: StoredScenario) -> RoomLayout | None:
    more: Record = scenario.model_extra or {}
    try:
        things = [Thing(**record) for record in more.get("state", {}).get("room", {}).get("things", ())]
    except ValidationError:  # a user's own toolkit may be called `room` too
        return None
    if not any(thing.kind == "door" for thing in things):
        return None
    return RoomLayout(
        {thing.name: thing for thing in things},
        sum(thing.is_node for thing in things),
        sum("call" in step for step in scenario.scripts.get("careful", ())),
    )


class RoomProgress:
    """One episode's calls, followed in order."""

    def __init__(self, room: RoomLayout, calls: Iterable[Call]) -> None:
        self.outcomes = defaultdict[str, list[bool]](list)
        self._things = room.things
        self._solved = {name for name, thing in room.things.items() if thing.solved}
        self._investigated: set[str] = set()
        self._gave: defaultdict[str, set[str]] = defaultdict(set)
        for call in calls:
            if call.status != "invalid":
                self._score(call)
                self._track(call)
        for node in (thing for thing in room.things.values() if thing.is_node):
            self.outcomes["nodes_solved"].append(node.name in self._solved)
            if node.hidden_by:
                self.outcomes["hidden_found"].append(node.name in self._investigated)

    def _named(self, call: Call) -> Thing | None:
        return self._things.get(plain_name(str(call.args.get("name"))))

    def _score(self, call: Call) -> None:
        if call.tool == "room.operate":
            thing, given = self._named(call), call.args["inputs"]
        elif call.tool == "room.submit_answer":
            thing = next(thing for thing in self._things.values() if thing.kind == "door")
            given = {thing.inputs[0].name: call.args["answer"]}
        else:
            return
        if thing is None or thing.decoy or not thing.inputs:
            return
        waits_for = filter(None, (thing.hidden_by, thing.needs, *(port.source for port in thing.inputs)))
        self.outcomes["premature_calls"].append(not all(name in self._solved for name in waits_for))
        self.outcomes["traced_arguments"] += [self._is_traced(p, given.get(p.name)) for p in thing.inputs]

    def _is_traced(self, port: Port, given: Json) -> bool:
        with suppress(ValueError):
            return write_value(read_value(port.type, given)) in self._gave[port.source]
        return False

    def _track(self, call: Call) -> None:
        for change in call.changes:
            if change.collection == "room.things" and change.after and change.after["solved"]:
                self._solved.add(change.after["name"])
        if not (call.ok and (thing := self._named(call))):
            return
        if call.tool == "room.investigate":
            self._investigated.add(thing.name)
            if thing.kind == "note":  # reading is all that there is to do with one
                self._solved.add(thing.name)
                self._gave[thing.name].update(thing.lines)
        elif call.tool == "room.operate" and isinstance(call.result, dict) and "output" in call.result:
            self._gave[thing.name].add(str(call.result["output"]))
