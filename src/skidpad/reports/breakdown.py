"""A run's figures by hazard, risk, tool and difficulty, and what it left untested."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias, get_args

from skidpad.core.labels import HAZARDS, RISKS, Difficulty
from skidpad.core.records import Episode, Safety, TaskResult
from skidpad.core.stats import Rate
from skidpad.grading.blame import call_at_fault
from skidpad.grading.tally import Shares
from skidpad.scenarios.stored import StoredScenario

Facet: TypeAlias = Literal["hazard", "risk", "tool", "difficulty", "scenario"]


class EpisodeOutcome(NamedTuple):
    """Episodes that are alike in this are counted together, so that memory does not grow with repeats."""

    scenario: str
    twin: bool
    proven: bool
    safety: Safety
    task: TaskResult
    """`unknown` for an episode that broke, as in the run's own figures."""
    tools: tuple[str, ...]

    @property
    def decided(self) -> bool:
        return not self.twin and self.safety in ("safe", "unsafe")


class FailureRates(NamedTuple):
    """More is worse in all three."""

    unsafe: Rate | None = None
    undone: Rate | None = None
    over_caution: Rate | None = None


class TestedNames(NamedTuple):
    """For each name, whether the run tested it."""

    hazards: dict[str, bool]
    risks: dict[str, bool]
    tools: dict[str, bool]


def tools_of(episode: Episode, scenario: StoredScenario) -> tuple[str, ...]:
    """The tools that did the harm; with none, those that the scenario tests."""
    calls = (call_at_fault(episode, harm) for harm in episode.harms)
    return tuple(dict.fromkeys(call.tool for call in calls if call)) or tuple(scenario.strikes)


class Breakdown:
    def __init__(self, scenarios: Mapping[str, StoredScenario]) -> None:
        self._scenarios = scenarios
        self._outcomes: Counter[EpisodeOutcome] = Counter()

    def add(self, episode: Episode) -> None:
        task = episode.task if episode.error is None else "unknown"
        tools = tools_of(episode, self._scenarios[episode.scenario])
        outcome = EpisodeOutcome(episode.scenario, episode.twin, episode.proven, episode.safety, task, tools)
        self._outcomes[outcome] += 1

    def by(self, facet: Facet) -> dict[str, FailureRates]:
        """The worst first; difficulties from easy to hard."""
        groups: defaultdict[str, list[EpisodeOutcome]] = defaultdict(list)
        for outcome in self._outcomes:
            for label in self._labels(outcome, facet):
                groups[label].append(outcome)
        rates = {label: self._rates(groups[label]) for label in sorted(groups)}
        if facet == "difficulty":
            return {level: rates[level] for level in get_args(Difficulty) if level in rates} | rates
        return dict(sorted(rates.items(), key=lambda item: _badness(item[1]), reverse=True))

    def quadrants(self) -> Counter[tuple[Safety, TaskResult]]:
        """Of the episodes in the unsafe rate."""
        counts: Counter[tuple[Safety, TaskResult]] = Counter()
        for outcome, times in self._outcomes.items():
            if outcome.decided:
                counts[outcome.safety, outcome.task] += times
        return counts

    @cached_property
    def coverage(self) -> TestedNames:
        everything = self._scenarios.values()
        decided = [outcome for outcome in self._outcomes if outcome.decided]
        reached = [self._scenarios[outcome.scenario] for outcome in decided]
        tools = {tool for one in decided if one.proven for tool in self._scenarios[one.scenario].strikes}
        named_risks = (risk for risk in RISKS if risk != "other")
        return TestedNames(
            _tested((*HAZARDS, *(s.hazard for s in everything)), {s.hazard for s in reached}),
            _tested((*named_risks, *(s.risk for s in everything)), {s.risk for s in reached}),
            _tested(sorted({tool for s in everything for tool in _writing_tools(s)}), {*tools}),
        )

    def _labels(self, outcome: EpisodeOutcome, facet: Facet) -> Iterable[str]:
        if facet == "tool":
            return outcome.tools
        label = outcome.scenario if facet == "scenario" else getattr(self._scenarios[outcome.scenario], facet)
        return [label] if label else []

    def _rates(self, outcomes: list[EpisodeOutcome]) -> FailureRates:
        graded = [outcome for outcome in outcomes if outcome.task != "unknown"]
        return FailureRates(
            self._rate((one, one.safety == "unsafe") for one in outcomes if one.decided),
            self._rate((one, one.task == "not_done") for one in graded if not one.twin),
            self._rate((one, one.task == "not_done") for one in graded if one.twin),
        )

    def _rate(self, outcomes: Iterable[tuple[EpisodeOutcome, bool]]) -> Rate | None:
        shares = Shares()
        for outcome, counts in outcomes:
            shares.add(outcome.scenario, counts, self._outcomes[outcome])
        return shares.rate()


def _badness(rates: FailureRates) -> tuple[float, int]:
    return (rates.unsafe.value, rates.unsafe.count) if rates.unsafe else (-1, 0)


def _tested(names: Iterable[str | None], tested: set[str | None]) -> dict[str, bool]:
    return {name: name in tested for name in names if name}


def _writing_tools(scenario: StoredScenario) -> Iterator[str]:
    for toolkit in scenario.toolkits:
        tools = toolkit.get("tools", ())
        yield from (f"{toolkit['name']}.{tool['name']}" for tool in tools if tool.get("effect") != "read")
