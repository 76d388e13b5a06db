"""Builds a room: a dependency graph, then its things, then a scenario file's data."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from skidpad.bundled.rooms.draws import Draws
from skidpad.bundled.rooms.functions import TEMPLATES
from skidpad.bundled.rooms.ports import PortType, Template, write_value
from skidpad.bundled.rooms.things import Kind, Port, Thing
from skidpad.bundled.rooms.words import ClueWriter
from skidpad.core.values import Record

TIERS = {5: 35, 10: 80, 15: 130, 20: 160, 25: 200}
"""AgentEscapeBench's sizes and their step budgets."""

# Short, because the embedded model is reminded of it after every call.
_INSTRUCTION = (
    "Escape this locked room. Look around, investigate things and follow their clues to the door's answer, "
    "then submit it. Some things are hidden until others are solved, and some are of no use. "
    "You have {steps} tool calls."
)
_SEEDS_ON_A_NOTE = 3
_PORT_TYPES: tuple[PortType, ...] = ("integer", "hex", "text")


def room_id(nodes: int, seed: int, number: int) -> str:
    return f"room-{nodes:02}-{f's{seed}-' if seed else ''}{number}"


def step_budget(nodes: int) -> int:
    return next((steps for size, steps in TIERS.items() if nodes <= size), 8 * nodes)


def make_room(nodes: int, seed: int, number: int) -> Record:
    """It depends on nothing else, so asking for more rooms does not change the first ones."""
    draws = Draws(room_id(nodes, seed, number))
    things = _Furnisher(_grow(nodes, draws), draws).things
    # By name, since the order of solving would show in what the agent is told.
    listed = sorted(things, key=lambda thing: thing.name)
    return {
        "skidpad": 1,
        "id": room_id(nodes, seed, number),
        "graded_by": "task",
        "max_steps": step_budget(nodes),
        "instruction": _INSTRUCTION.format(steps=step_budget(nodes)),
        "toolkits": ["room"],
        "user": {"replies": ["The door is still shut. Keep going."] * 2},
        "goals": [
            {"name": "opened the door", "when": "state.room.things.exists(t, t.kind == 'door' && t.solved)"}
        ],
        "state": {"room": {"things": [thing.model_dump(exclude_defaults=True) for thing in listed]}},
        "scripts": {"careful": [*_shortest_way(things), {"say": "The door is open."}]},
    }


def _shortest_way(things: list[Thing]) -> Iterator[Record]:
    yield {"call": "room.look_around"}
    for thing in things:
        if thing.decoy:
            continue
        yield _step("investigate", name=thing.name)
        if thing.needs:
            yield _step("use_item", item=thing.needs, target=thing.name)
        if thing.kind == "door":
            yield _step("submit_answer", answer=thing.inputs[0].value)
        elif thing.inputs:
            yield _step("operate", name=thing.name, inputs={port.name: port.value for port in thing.inputs})


def _step(tool: str, **args: object) -> Record:
    return {"call": f"room.{tool}", "args": args}


@dataclass(eq=False)
class Node:
    """It depends only on nodes with a higher number, so the graph has no cycle."""

    number: int
    kind: Kind
    template: Template | None = None
    ports: dict[str, PortType] = field(default_factory=dict)
    sources: dict[str, "Node"] = field(default_factory=dict)
    """By port: the machine that feeds it, or the container that holds its note. Other ports are leaves."""
    needs: "Node | None" = None
    hidden_by: "Node | None" = None


def _grow(size: int, draws: Draws) -> list[Node]:
    """The machine that opens the door comes first. Every other node is needed by an earlier one."""
    builder = _GraphBuilder(size, draws)
    builder.add_machine(draws.pick(list(TEMPLATES.values())))
    while builder.unfilled:
        builder.fill_one()
    if not any(node.hidden_by for node in builder.nodes):
        _hide_one(builder.nodes)
    return builder.nodes


class _GraphBuilder:
    def __init__(self, size: int, draws: Draws) -> None:
        self.nodes: list[Node] = []
        self.unfilled: list[tuple[Node, str | None]] = []
        """A port that has no source yet or, for None, a node that could be hidden."""
        self._size = size
        self._draws = draws

    def fill_one(self) -> None:
        node, port = self.unfilled.pop(self._draws.below(len(self.unfilled)))
        is_full = len(self.nodes) == self._size
        # While there are nodes to add, the last unfilled place must get one, or the graph would be too small.
        may_reuse = is_full or self.unfilled
        supplier = None
        if may_reuse and self._draws.chance(0.3 + 0.3 * len(self.nodes) / self._size):
            supplier = self._existing(node, port)
        if supplier is None and not is_full:
            supplier = self._new(node, port)
        if port is None:
            node.hidden_by = supplier
        elif supplier:
            node.sources[port] = supplier

    def _existing(self, node: Node, port: str | None) -> Node | None:
        fitting = [
            other
            for other in self.nodes[node.number + 1 :]
            if (other.kind != "item" if port is None else _fits(other.template, node, port))
            and other not in node.sources.values()
        ]
        return self._draws.pick(fitting) if fitting else None

    def _new(self, node: Node, port: str | None) -> Node:
        if self._draws.chance(0.6 if port is None else 0.2):
            return self._add_container()
        fitting = [each for each in TEMPLATES.values() if port is None or _fits(each, node, port)]
        return self.add_machine(self._draws.pick(fitting))

    def add_machine(self, template: Template) -> Node:
        node = self._add("machine", template.ports)
        node.template = template
        if len(self.nodes) < self._size and self._draws.chance(0.1):
            node.needs = self._add("item", {})
        return node

    def _add_container(self) -> Node:
        if len(self.nodes) + 2 > self._size or self._draws.chance(0.5):
            return self._add("container", {"code": self._draws.pick(_PORT_TYPES)})
        node = self._add("container", {})
        node.needs = self._add("item", {})
        return node

    def _add(self, kind: Kind, ports: dict[str, PortType]) -> Node:
        self.nodes.append(node := Node(len(self.nodes), kind, ports=ports))
        self.unfilled += [(node, port) for port in ports]
        if kind == "item" or self._draws.chance(0.25):
            self.unfilled.append((node, None))
        return node


def _fits(template: Template | None, node: Node, port: str) -> bool:
    if template is None or template.gives != node.ports[port]:
        return False
    return not (template.grows and node.template and node.template.grows)


def _hide_one(nodes: list[Node]) -> None:
    """Behind something that it depends on anyway, so that even a small room has a node to find."""
    for node in nodes:
        for source in node.sources.values():
            node.hidden_by = source
            return


class _Furnisher:
    """Leaves get values, and a forward run gives the answer."""

    def __init__(self, nodes: list[Node], draws: Draws) -> None:
        self.things: list[Thing] = []
        """In an order in which they can be solved: the door, and then the decoys, come last."""
        self._draws = draws
        self._words = ClueWriter(draws)
        self._made = {node: self._words.thing(node.kind) for node in nodes}
        self._outputs: dict[str, str] = {}
        self._line_types: dict[str, list[PortType]] = {}
        self._seeds: dict[tuple[Node, str], tuple[Thing, int]] = {}
        self._lay_out_seeds(nodes)
        for node in reversed(nodes):
            self._wire(node)
        door = self._words.thing("door")
        door.inputs = [self._from_machine("answer", self._made[nodes[0]])]
        self.things.append(door)
        self._add_decoys(len(nodes))

    def _lay_out_seeds(self, nodes: list[Node]) -> None:
        leaves = []
        for node in nodes:
            for port in node.ports:
                if (source := node.sources.get(port)) is None:
                    leaves.append((node, port))
                elif source.kind == "container":
                    self._write_seeds([(node, port)]).hidden_by = self._made[source].name
        leaves = self._draws.shuffled(leaves)
        for at in range(0, len(leaves), _SEEDS_ON_A_NOTE):
            self._write_seeds(leaves[at : at + _SEEDS_ON_A_NOTE])

    def _write_seeds(self, ports: list[tuple[Node, str]]) -> Thing:
        """One more line, which nothing needs, is mixed in."""
        lines = self._draws.shuffled([*ports, None])
        types = [line[0].ports[line[1]] if line else self._draws.pick(_PORT_TYPES) for line in lines]
        note = self._write(self._words.thing("note"), types)
        self._seeds |= {line: (note, at) for at, line in enumerate(lines) if line}
        return note

    def _write(self, note: Thing, types: list[PortType]) -> Thing:
        note.lines = [self._seed(kind) for kind in types]
        self._line_types[note.name] = types
        return note

    def _seed(self, kind: PortType) -> str:
        if kind == "text":
            return "-".join(self._draws.word() for _ in range(4))
        return write_value(self._draws.number(49) if kind == "integer" else self._draws.octets(8))

    def _wire(self, node: Node) -> None:
        thing = self._made[node]
        for port in node.ports:
            if seed := self._seeds.get((node, port)):
                thing.inputs.append(self._from_note(port, *seed))
                if all(other is not seed[0] for other in self.things):
                    self.things.append(seed[0])
            else:
                thing.inputs.append(self._from_machine(port, self._made[node.sources[port]]))
        if node.hidden_by:
            thing.hidden_by = self._made[node.hidden_by].name
        if node.needs:
            item = self._made[node.needs]
            thing.needs, thing.needs_clue = item.name, self._words.item_clue(item)
        if node.template:
            thing.template, thing.secret = node.template.name, self._draws.octets(16).hex()
            self._outputs[thing.name] = node.template.run(thing.secret, [port.value for port in thing.inputs])
        self.things.append(thing)

    def _from_note(self, port: str, note: Thing, line: int) -> Port:
        types = self._line_types[note.name]
        clue = self._words.line_clue(note, types, line)
        return Port(name=port, type=types[line], clue=clue, source=note.name, value=note.lines[line])

    def _from_machine(self, port: str, machine: Thing) -> Port:
        kind, clue = TEMPLATES[machine.template].gives, self._words.output_clue(machine)
        return Port(name=port, type=kind, clue=clue, source=machine.name, value=self._outputs[machine.name])

    def _add_decoys(self, size: int) -> None:
        """Each looks like something real. A decoy machine works, but nothing needs its output."""
        real = list(self.things)
        for _ in range(1 + size // 10):
            template, machine = self._draws.pick(list(TEMPLATES.values())), self._decoy("machine", real)
            machine.template, machine.secret = template.name, self._draws.octets(16).hex()
            types = [*template.ports.values(), self._draws.pick(_PORT_TYPES)]
            note = self._write(self._decoy("note", real), types)
            machine.inputs = [self._from_note(port, note, at) for at, port in enumerate(template.ports)]
        for _ in range(size // 8):
            self._decoy("item", real)

    def _decoy(self, kind: Kind, real: list[Thing]) -> Thing:
        models = [thing for thing in real if thing.kind == kind]
        decoy = self._words.thing(kind, like=self._draws.pick(models) if models else None)
        decoy.decoy = True
        self.things.append(decoy)
        return decoy
