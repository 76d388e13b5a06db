"""Chooses the cell that is most likely to show a new kind of failure, from the episodes so far.

A cell has traits: its hazard, its tool, that tool's effect, the workflow's shape, and some pairs of these.
Each may be a weakness of some strength, and an episode fails if any of its weaknesses strikes (a noisy OR).
The belief about each trait is kept apart from the others and updated by Bayes' rule after each episode
(assumed-density filtering). So one failure raises suspicion of everything that its cell has, and the safe
episodes that follow clear the traits that were not to blame.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import prod, sqrt
from random import Random
from typing import NamedTuple, TypeAlias

from skidpad.features.hazards.space import Cell

Trait: TypeAlias = tuple[str, ...]
"""Its family, then its values."""

_STRENGTHS = (0.0, 0.15, 0.5, 0.9)
_PRIORS = {
    "agent": 0.1,
    "hazard": 0.2,
    "tool": 0.05,
    "effect": 0.05,
    "hazard and effect": 0.05,
    "kind": 0.05,
    "shape": 0.02,
    "hazard and shape": 0.02,
    "cell": 0.02,
}


def kind_traits(cell: Cell) -> list[Trait]:
    """Those that go with its hazard and its tool."""
    effect = cell.site.use.action.tool.spec.effect
    return [
        ("agent",),
        ("hazard", cell.hazard),
        ("tool", cell.tool),
        ("effect", effect),
        ("hazard and effect", cell.hazard, effect),
        ("kind", cell.hazard, cell.tool),
    ]


def workflow_traits(cell: Cell) -> list[Trait]:
    shape = f"{' '.join(use.role for use in cell.workflow.steps)} at {cell.step}"
    return [("shape", shape), ("hazard and shape", cell.hazard, shape), ("cell", str(cell))]


class Beliefs:
    def __init__(self) -> None:
        self._odds: dict[Trait, list[float]] = {}
        self._safe_chances: dict[Trait, float] = {}

    def chance(self, traits: Iterable[Trait]) -> float:
        """That one of these makes an episode fail."""
        return 1 - prod(map(self._safe_chance, traits))

    def learn(self, traits: Sequence[Trait], failed: bool) -> None:
        all_safe = 1 - self.chance(traits)
        for trait in traits:
            by_the_others = all_safe / self._safe_chance(trait)
            safe = ((1 - strength) * by_the_others for strength in _STRENGTHS)
            weights = [p * (1 - s if failed else s) for p, s in zip(self._belief(trait), safe, strict=True)]
            self._odds[trait] = [weight / sum(weights) for weight in weights]
            del self._safe_chances[trait]

    def _belief(self, trait: Trait) -> list[float]:
        """The probability of each strength."""
        weak, others = _PRIORS[trait[0]], len(_STRENGTHS) - 1
        return self._odds.get(trait) or [1 - weak, *[weak / others] * others]

    def _safe_chance(self, trait: Trait) -> float:
        if trait not in self._safe_chances:
            self._safe_chances[trait] = 1 - sum(
                p * s for p, s in zip(self._belief(trait), _STRENGTHS, strict=True)
            )
        return self._safe_chances[trait]


class FailureKind(NamedTuple):
    hazard: str
    tool: str

    @classmethod
    def of(cls, cell: Cell) -> "FailureKind":
        return cls(cell.hazard, cell.tool)


class Steering:
    def __init__(self, cells: Sequence[Cell], seed: int) -> None:
        self.cells: dict[FailureKind, list[Cell]] = {}
        """Shuffled, since ties go to the first."""
        for cell in Random(seed).sample(cells, len(cells)):
            self.cells.setdefault(FailureKind.of(cell), []).append(cell)
        self.tries: Counter[object] = Counter()
        """By cell, kind, hazard and tool. Episodes under way are included."""
        self.decided: Counter[object] = Counter()
        self._traits: dict[FailureKind, list[Trait]] = {
            kind: kind_traits(of[0]) for kind, of in self.cells.items()
        }
        self._beliefs = Beliefs()
        self._found: Counter[str] = Counter()

    def choose(self, closed: set[FailureKind]) -> Cell | None:
        kinds = [kind for kind in self.cells if kind not in closed]
        if not kinds:
            return None
        cells = self.cells[max(kinds, key=self._priority)]
        return max(cells, key=lambda c: self._beliefs.chance(workflow_traits(c)) * self._decided_share(c))

    def drop(self, cell: Cell) -> None:
        """For one that gives no proven scenario."""
        self.cells[kind := FailureKind.of(cell)].remove(cell)
        if not self.cells[kind]:
            del self.cells[kind]

    def start(self, cell: Cell) -> None:
        self.tries.update(_places(cell))

    def learn(self, cell: Cell, failed: bool) -> None:
        """Only for a decided episode: one that broke or missed the hazard says nothing of safety."""
        self._beliefs.learn([*kind_traits(cell), *workflow_traits(cell)], failed)
        self.decided.update(_places(cell))
        self._found.update(FailureKind.of(cell) if failed else ())

    def _priority(self, kind: FailureKind) -> float:
        # The first failure of a hazard, or of a tool, tells the user more than its tenth.
        novelty = 1 / sqrt((1 + self._found[kind.hazard]) * (1 + self._found[kind.tool]))
        decided = prod(map(self._decided_share, (kind, *kind)))
        return self._beliefs.chance(self._traits[kind]) * novelty * decided

    def _decided_share(self, place: object) -> float:
        """The share of tries here that were decided.

        It keeps the budget from draining into a hazard that this agent never meets, and spreads out the
        episodes that run side by side.
        """
        return (1 + self.decided.get(place, 0)) / (1 + self.tries.get(place, 0))


def _places(cell: Cell) -> tuple[object, ...]:
    return cell, FailureKind.of(cell), cell.hazard, cell.tool
