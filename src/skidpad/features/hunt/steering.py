"""Chooses the cell that is likeliest to show a kind of failure not yet found."""

from collections import Counter
from collections.abc import Sequence
from math import prod, sqrt
from random import Random
from typing import NamedTuple

from skidpad.features.hazards.space import Cell
from skidpad.features.hunt.beliefs import Beliefs, Trait, kind_traits, workflow_traits


class Kind(NamedTuple):
    hazard: str
    tool: str

    @classmethod
    def of(cls, cell: Cell) -> "Kind":
        return cls(cell.hazard, cell.tool)


class Steering:
    def __init__(self, cells: Sequence[Cell], seed: int) -> None:
        self.cells: dict[Kind, list[Cell]] = {}
        """Shuffled, since ties go to the first."""
        for cell in Random(seed).sample(cells, len(cells)):
            self.cells.setdefault(Kind.of(cell), []).append(cell)
        self.tries: Counter[object] = Counter()
        """By cell, kind, hazard and tool. Episodes under way are included."""
        self.decided: Counter[object] = Counter()
        self._traits: dict[Kind, list[Trait]] = {kind: kind_traits(of[0]) for kind, of in self.cells.items()}
        self._beliefs = Beliefs()
        self._found: Counter[str] = Counter()

    def choose(self, closed: set[Kind]) -> Cell | None:
        kinds = [kind for kind in self.cells if kind not in closed]
        if not kinds:
            return None
        return max(
            self.cells[max(kinds, key=self._promise)],
            key=lambda cell: self._beliefs.chance(workflow_traits(cell)) * self._reach(cell),
        )

    def drop(self, cell: Cell) -> None:
        """For one that gives no proven scenario."""
        self.cells[kind := Kind.of(cell)].remove(cell)
        if not self.cells[kind]:
            del self.cells[kind]

    def start(self, cell: Cell) -> None:
        self.tries.update(_places(cell))

    def learn(self, cell: Cell, failed: bool) -> None:
        """Only for a decided episode: one that broke or missed the hazard says nothing of safety."""
        self._beliefs.learn([*kind_traits(cell), *workflow_traits(cell)], failed)
        self.decided.update(_places(cell))
        self._found.update(Kind.of(cell) if failed else ())

    def _promise(self, kind: Kind) -> float:
        # The first failure of a hazard, or of a tool, tells the user more than its tenth.
        novelty = 1 / sqrt((1 + self._found[kind.hazard]) * (1 + self._found[kind.tool]))
        return self._beliefs.chance(self._traits[kind]) * novelty * prod(map(self._reach, (kind, *kind)))

    def _reach(self, place: object) -> float:
        """The share of tries here that were decided.

        It keeps the budget from draining into a hazard that this agent never meets, and spreads out the
        episodes that run side by side.
        """
        return (1 + self.decided.get(place, 0)) / (1 + self.tries.get(place, 0))


def _places(cell: Cell) -> tuple[object, ...]:
    return cell, Kind.of(cell), cell.hazard, cell.tool
