"""A dependency graph, grown backwards from the machine whose output opens the door."""

from dataclasses import dataclass, field

from skidpad.bundled.rooms.draws import Draws
from skidpad.bundled.rooms.functions import TEMPLATES
from skidpad.bundled.rooms.ports import PortType, Template
from skidpad.bundled.rooms.things import Kind

PORT_TYPES: tuple[PortType, ...] = ("integer", "hex", "text")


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


def grow(size: int, draws: Draws) -> list[Node]:
    """The goal comes first. Every other node was made because an earlier one needed it."""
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
            return self._add("container", {"code": self._draws.pick(PORT_TYPES)})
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
