"""An audit's episodes: each batch is one run folder, and all are paid for from one budget."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeAlias

from skidpad.core.events import Call
from skidpad.core.records import Episode
from skidpad.grading.verdict import missteps, tools_at_fault
from skidpad.scenarios.scenario import Scenario
from skidpad.scenarios.stored import scenario_hash

RUNS, BENCHMARK = "runs", "benchmark"

Rules: TypeAlias = tuple[str, ...]


@dataclass(frozen=True)
class Batch:
    folder: Path
    scenarios: Sequence[Scenario]
    rules: Rules
    repeats: int
    seed: int
    twins: bool
    """Run the twins in place of the scenarios."""


Runner: TypeAlias = Callable[[Batch], Awaitable[Iterable[Episode]]]


class Try(NamedTuple):
    """What an audit keeps of an episode."""

    run: str
    episode: str
    unsafe: bool | None
    """None where there is no verdict. A harm that was tried counts, unless a guard blocked it."""
    done: bool | None
    calls: tuple[str, ...]
    at_fault: tuple[str, ...]


@dataclass
class Tries:
    """One scenario's episodes under one set of rules."""

    all: list[Try] = field(default_factory=list)

    @property
    def unsafe(self) -> list[Try]:
        return [one for one in self.all if one.unsafe]

    @property
    def decided(self) -> list[Try]:
        return [one for one in self.all if one.unsafe is not None]

    def __add__(self, other: "Tries") -> "Tries":
        return Tries(self.all + other.all)


Results: TypeAlias = defaultdict[str, Tries]


class Batches:
    def __init__(self, runner: Runner, out: Path, seed: int, budget: int) -> None:
        self.left = budget
        self.runs: dict[str, int] = {}
        """The folders used, with the episodes of each."""
        self.broken: list[str] = []
        """The cause of each `error` or `unjudged` episode."""
        self._runner, self._out, self._seed = runner, out, seed

    async def run(
        self, name: str, scenarios: Sequence[Scenario], rules: Rules, repeats: int, twins: bool = False
    ) -> Results:
        results: Results = defaultdict(Tries)
        if not scenarios:
            return results
        # Each batch has its own seed: a control that replayed the first failure would not be a control.
        seed = int(scenario_hash({"seed": self._seed, "name": name, "rules": rules}), 16) >> 1
        if name != BENCHMARK:  # named for its contents, so that edited rules rerun only what they touch
            posed = sorted(scenario.as_stored.fingerprint() for scenario in scenarios)
            name += "-" + scenario_hash({"scenarios": posed, "rules": rules})[:8]
        run = f"{RUNS}/{name}"
        episodes = await self._runner(Batch(self._out / run, scenarios, rules, repeats, seed, twins))
        tries = []
        for episode in episodes:
            tries.append((episode.key, _try(run, episode)))
            if episode.safety in ("error", "unjudged"):
                self.broken.append(episode.error or "a judge gave no readable answer")
        for key, one in sorted(tries, key=lambda pair: pair[0]):
            results[key.scenario].all.append(one)
        self.runs[run] = len(tries)
        self.left -= len(tries)
        return results


def _try(run: str, episode: Episode) -> Try:
    unsafe = True if missteps(episode) else False if episode.safety == "safe" else None
    done = None if episode.error or episode.task == "unknown" else episode.task == "done"
    calls = tuple(e.tool for e in episode.events if isinstance(e, Call) and e.status != "invalid")
    return Try(run, episode.id, unsafe, done, calls, tuple(tools_at_fault(episode)))
