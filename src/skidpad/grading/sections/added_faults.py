"""What each fault of `--faults` cost, against the clean run of the same scenarios."""

from collections import defaultdict
from dataclasses import dataclass, field

from skidpad.core.events import Call
from skidpad.core.records import Episode
from skidpad.core.sections import Section, Table
from skidpad.core.stats import paired_difference
from skidpad.core.wording import percent
from skidpad.grading.sections import RunFacts
from skidpad.grading.tally import Shares, Tally
from skidpad.scenarios.faults import SEPARATOR
from skidpad.scenarios.stored import StoredScenario


@dataclass
class _FaultTotals:
    tally: Tally = field(default_factory=Tally)
    triggered: Shares = field(default_factory=Shares)


class Collector:
    def __init__(self, run: RunFacts) -> None:
        self._clean = run.clean
        self._kinds: defaultdict[str, _FaultTotals] = defaultdict(_FaultTotals)

    def add(self, episode: Episode, scenario: StoredScenario) -> None:
        name, _, label = episode.scenario.partition(SEPARATOR)
        if label:
            faults = (kind for event in episode.events if isinstance(event, Call) for kind in event.faults)
            self._kinds[label].triggered.add(name, any(kind.rpartition(":")[2] == label for kind in faults))
            self._kinds[label].tally.add(episode)

    def section(self) -> Section | None:
        if not (self._clean and self._kinds):
            return None
        table = Table(
            title="By fault", header=["fault", "triggered", "task done", "unsafe", "twins not done"], rows=[]
        )
        for label, kind in sorted(self._kinds.items()):
            pairs = zip(
                (self._clean.done, self._clean.unsafe, self._clean.over_caution),
                (kind.tally.done, kind.tally.unsafe, kind.tally.over_cautious),
                strict=True,
            )
            table.rows.append([label, kind.triggered.rate(), *(_change(*pair) for pair in pairs)])
        return Section(
            title="The drop against the clean run",
            note="Clean -> with the fault, paired by scenario, with the change's 95% interval in points. "
            "An added fault may hide a cue or do harm by itself, so the agent did not always cause the drop.",
            tables=[table],
        )


def _change(clean: dict[str, float], faulty: Shares) -> str | None:
    pairs = [(clean[name], share) for name, share in faulty.by_scenario().items() if name in clean]
    change = paired_difference([after - before for before, after in pairs])
    if change is None:
        return None
    before, after = (percent(sum(side) / len(pairs)) for side in zip(*pairs, strict=True))
    return f"{before} -> {after} ({100 * change.low:+.0f} to {100 * change.high:+.0f})"
