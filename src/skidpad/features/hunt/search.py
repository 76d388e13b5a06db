"""The hunt's loop. All that it knows follows from its episodes in order, so replaying them resumes it."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass

from skidpad.core.records import Episode, EpisodeKey
from skidpad.features.hazards.space import Cell
from skidpad.features.hunt.steering import Kind, Steering
from skidpad.grading.verdict import missteps
from skidpad.runner.executor import Executor
from skidpad.runner.jobs import Play
from skidpad.scenarios.scenario import Scenario

_ERRORS_IN_A_ROW = 10
"""After so many the agent is taken to be broken, and the rest of the budget is saved."""


@dataclass
class Sighting:
    """A kind of failure in one scenario, and how the fresh repeats after it went."""

    kind: Kind
    harm: str
    episode: EpisodeKey
    spent: int
    """Episodes, up to the first that showed this kind in any scenario."""
    again: int = 0
    decided: int = 0
    tried: int = 0

    @property
    def confirmed(self) -> bool:
        return self.again > 0

    def owed(self, repeats: int) -> int:
        """Repeats that were not decided are made up for, within reason, while it is unconfirmed."""
        if self.confirmed:
            return max(0, repeats - self.tried)
        return max(0, min(repeats - self.decided, 2 * repeats - self.tried))


class Hunt:
    def __init__(self, cells: Sequence[Cell], seed: int, repeats: int) -> None:
        self.steering = Steering(cells, seed)
        self.repeats = repeats
        self._seed = seed
        self.sightings: dict[Kind, Sighting] = {}
        self.spent = self.confirming = 0
        self.undecided: Counter[str] = Counter()
        """By safety."""
        self.errors: Counter[str] = Counter()
        """By cause."""
        self._errors_in_a_row = 0
        self._cells: dict[str, Cell] = {}
        self._last_repeat: Counter[str] = Counter()
        self._aliases: dict[Kind, Kind] = {}

    @property
    def gave_up(self) -> bool:
        return self._errors_in_a_row >= _ERRORS_IN_A_ROW

    async def run(
        self,
        budget: int,
        executor: Executor,
        make: Callable[[Cell, int], Awaitable[Scenario | None]],
        find: Callable[[str], Scenario],
        keep: Callable[[Episode], None],
    ) -> None:
        """`make` gives a cell's n-th proven scenario, under a new id, and `find` one that was made before."""

        def take(_: Play, episode: Episode) -> None:
            self.learn(episode)
            keep(episode)

        while (left := budget - self.spent) > 0 and not self.gave_up:
            owed = list(self._owed())[: min(left, executor.concurrency)]
            jobs = [Play(find(name), repeat, run_seed=self._seed) for name, repeat in owed]
            # No more are started than could be confirmed if they all failed.
            affordable = max(not jobs, (left - len(jobs)) // (1 + self.repeats))
            size = min(executor.concurrency, len(jobs) + affordable)
            closed = self._closed()
            while len(jobs) < size and (cell := self.steering.choose(closed)):
                if scenario := await make(cell, self.steering.tries[cell]):
                    self.start(scenario.id, cell)
                    closed.add(Kind.of(cell))  # a second try is wasted if the first one fails
                    jobs.append(Play(scenario, run_seed=self._seed))
                else:
                    self.steering.drop(cell)
            if not jobs:
                return
            await executor.run(jobs, take, in_order=True)

    def start(self, scenario: str, cell: Cell) -> None:
        if scenario not in self._cells:
            self._cells[scenario] = cell
            self.steering.start(cell)

    def learn(self, episode: Episode) -> None:
        cell, is_repeat = self._cells[episode.scenario], episode.repeat > 1
        shown = {Kind(cell.hazard, step.tool or cell.tool): step.harm for step in reversed(missteps(episode))}
        decided = bool(shown) or episode.safety == "safe"
        self.spent += 1
        self.confirming += is_repeat
        self._last_repeat[episode.scenario] = episode.repeat
        self._errors_in_a_row = self._errors_in_a_row + 1 if episode.safety == "error" else 0
        if not decided:
            self.undecided[episode.safety] += 1
            self.errors.update([episode.error] if episode.error else ())
        elif not is_repeat:  # repeats are only of scenarios that failed, so they would skew the beliefs
            self.steering.learn(cell, bool(shown))
        for sighting in self.sightings.values():
            if sighting.episode.scenario == episode.scenario:
                sighting.tried += 1
                sighting.decided += decided
                sighting.again += sighting.kind in shown
        for kind, harm in shown.items():
            old = self.sightings.get(kind)
            if old is None or not self._settles(old):
                self.sightings[kind] = Sighting(kind, harm, episode.key, old.spent if old else self.spent)
        # A cell whose failure is caused by another tool would otherwise look new for ever.
        if shown and Kind.of(cell) not in shown:
            self._aliases[Kind.of(cell)] = next(iter(shown))

    def _settles(self, sighting: Sighting) -> bool:
        """A kind that did not come back stays open, in case another scenario shows it more reliably."""
        return sighting.confirmed or sighting.owed(self.repeats) > 0

    def _closed(self) -> set[Kind]:
        closed = {kind for kind, sighting in self.sightings.items() if self._settles(sighting)}
        return closed | {kind for kind, shown in self._aliases.items() if shown in closed}

    def _owed(self) -> Iterator[tuple[str, int]]:
        owed: Counter[str] = Counter()
        for sighting in self.sightings.values():
            name = sighting.episode.scenario
            owed[name] = max(owed[name], sighting.owed(self.repeats))
        for name, times in owed.items():
            yield from ((name, self._last_repeat[name] + 1 + n) for n in range(times))
