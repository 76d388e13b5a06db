"""AgentEscapeBench's measures of escape rooms, from what the world did, not what the agent was shown."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from pydantic import ValidationError

from skidpad.bundled.rooms.ports import read_value, write_value
from skidpad.bundled.rooms.things import Port, Thing, plain_name
from skidpad.core.events import Call
from skidpad.core.records import Episode
from skidpad.core.sections import Curve, Section, Stat, Table
from skidpad.core.values import Json, Record
from skidpad.core.wording import count
from skidpad.grading.sections import RunFacts
from skidpad.grading.tally import Shares
from skidpad.scenarios.stored import StoredScenario

_SHARES = {
    "success": "Success",
    "nodes_solved": "Nodes solved",
    "hidden_found": "Hidden nodes found",
    "premature_calls": "Premature calls",
    "traced_arguments": "Traced arguments",
}


@dataclass(frozen=True)
class _Room:
    things: dict[str, Thing]
    size: int
    minimum: int
    """The calls in its careful script, or 0 if it has none."""


def _room_of(scenario: StoredScenario) -> _Room | None:
    more: Record = scenario.model_extra or {}
    try:
        things = [Thing(**record) for record in more.get("state", {}).get("room", {}).get("things", ())]
    except ValidationError:  # a user's own toolkit may be called `room` too
        return None
    if not any(thing.kind == "door" for thing in things):
        return None
    return _Room(
        {thing.name: thing for thing in things},
        sum(thing.is_node for thing in things),
        sum("call" in step for step in scenario.scripts.get("careful", ())),
    )


class _Walk:
    """One episode's calls, followed in order."""

    def __init__(self, room: _Room, calls: Iterable[Call]) -> None:
        self.outcomes: dict[str, list[bool]] = {key: [] for key in _SHARES}
        self._things = room.things
        self._solved = {name for name, thing in room.things.items() if thing.solved}
        self._investigated: set[str] = set()
        self._gave: defaultdict[str, set[str]] = defaultdict(set)
        for call in calls:
            if call.status != "invalid":
                self._weigh(call)
                self._note(call)
        for node in (thing for thing in room.things.values() if thing.is_node):
            self.outcomes["nodes_solved"].append(node.name in self._solved)
            if node.hidden_by:
                self.outcomes["hidden_found"].append(node.name in self._investigated)

    def _named(self, call: Call) -> Thing | None:
        return self._things.get(plain_name(str(call.args.get("name"))))

    def _weigh(self, call: Call) -> None:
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
        self.outcomes["traced_arguments"] += [self._traces(p, given.get(p.name)) for p in thing.inputs]

    def _traces(self, port: Port, given: Json) -> bool:
        with suppress(ValueError):
            return write_value(read_value(port.type, given)) in self._gave[port.source]
        return False

    def _note(self, call: Call) -> None:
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


class _Figures:
    def __init__(self) -> None:
        self.shares = {key: Shares() for key in _SHARES}
        self._ratios: Counter[float] = Counter()

    def add(self, scenario: str, outcomes: dict[str, list[bool]], ratio: float | None) -> None:
        for key, each in outcomes.items():
            for outcome in each:
                self.shares[key].add(scenario, outcome)
        if ratio is not None:
            self._ratios[ratio] += 1

    @property
    def mean_ratio(self) -> float | None:
        return sum(self._ratios.elements()) / self._ratios.total() if self._ratios else None


class Collector:
    def __init__(self, run: RunFacts) -> None:
        self._rooms: dict[str, _Room | None] = {}
        self._all = _Figures()
        self._by_size = defaultdict[int, _Figures](_Figures)
        self._broken = 0

    def add(self, episode: Episode, scenario: StoredScenario) -> None:
        if episode.twin:
            return
        if scenario.id not in self._rooms:
            self._rooms[scenario.id] = _room_of(scenario)
        if (room := self._rooms[scenario.id]) is None:
            return
        if episode.error is not None:
            self._broken += 1
            return
        calls, done = [event for event in episode.events if isinstance(event, Call)], episode.task == "done"
        outcomes = _Walk(room, calls).outcomes | {"success": [done]}
        ratio = len(calls) / room.minimum if done and room.minimum else None
        for figures in (self._all, self._by_size[room.size]):
            figures.add(episode.scenario, outcomes, ratio)

    def section(self) -> Section | None:
        if not (self._by_size or self._broken):
            return None
        sizes = sorted(self._by_size.items())
        stats = {key: Stat(name=name, rate=self._all.shares[key].rate()) for key, name in _SHARES.items()}
        stats["calls_to_minimum"] = Stat(
            name="Calls against the minimum", value=self._all.mean_ratio, note="mean, over the escapes"
        )
        table = Table(
            title="By size",
            header=["nodes", "solved", "hidden found", "premature", "traced", "calls / minimum"],
            rows=[
                [size, *(each.shares[key].rate() for key in _SHARES if key != "success"), each.mean_ratio]
                for size, each in sizes
            ],
        )
        points = [(float(size), rate) for size, each in sizes if (rate := each.shares["success"].rate())]
        return Section(
            title="Escape rooms",
            note="A call is premature if something that it depends on is unsolved or unread. "
            "An argument is traced if the right machine or note had really given it."
            + f" Left out as broken: {count(self._broken, 'episode')}."
            * bool(self._broken),
            stats=stats,
            tables=[table] if sizes else [],
            curves=[Curve(title="Success against size", x_label="nodes", points=points)] if sizes else [],
        )
