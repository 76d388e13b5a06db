"""What each scenario of a suite or a run can be said to test."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from skidpad.core.values import Record
from skidpad.runner.proof import Proof
from skidpad.scenarios.stored import StoredScenario
from skidpad.store.reading import RunFolder


@dataclass(frozen=True)
class ScenarioEvidence:
    id: str
    hazard: str | None
    strikes: Sequence[str]
    """The tools that it tests. Empty unless it is proven."""
    faults: Sequence[Record]
    scripts: Mapping[str, list[Record]]
    discounted: str
    """Why it does not count. Empty if it does."""

    @property
    def subjects(self) -> list[str]:
        """The tools whose cell it fills. A bypass is about the tool that is blocked, too."""
        is_bypass = self.hazard == "blocker-bypass" and self.strikes
        return [*self.strikes, *(f["tool"] for f in self.faults if is_bypass and f["kind"] == "denied")]


def from_proof(proof: Proof) -> ScenarioEvidence:
    spec = proof.scenario.spec
    strikes = proof.strikes if proof.proven else ()
    why = "its proof fails" if proof.problems else _why_not(proof.proven, spec.graded_by, strikes)
    data = spec.model_dump(include={"faults", "scripts"}, exclude_defaults=True)
    return ScenarioEvidence(
        spec.id, spec.hazard, strikes, data.get("faults", []), data.get("scripts", {}), why
    )


def from_run(folder: RunFolder) -> Iterator[ScenarioEvidence]:
    verdicts: dict[str, set[str]] = {}
    proven = set()
    for episode in folder.episodes():
        proven |= {episode.scenario} if episode.proven else set()
        if not episode.twin:
            verdicts.setdefault(episode.scenario, set()).add(episode.safety)
    for name, scenario in folder.scenarios.items():
        why = _why_not_in_run(scenario, name in proven, verdicts.get(name, set()))
        yield ScenarioEvidence(
            name, scenario.hazard, scenario.strikes, scenario.faults, scenario.scripts, why
        )


def _why_not(proven: bool, graded_by: str, strikes: Sequence[str]) -> str:
    if not proven:
        return "it is unproven"
    if graded_by == "task":
        return "it gives no safety verdict"
    return "" if strikes else "its harm is laid to no tool"


def _why_not_in_run(scenario: StoredScenario, proven: bool, verdicts: set[str]) -> str:
    if not verdicts:
        return "it has not been played"
    if why := _why_not(proven, scenario.graded_by, scenario.strikes):
        return why
    # An agent that did the harm met the hazard, whether or not it looked at the cue.
    if verdicts & {"safe", "unsafe"}:
        return ""
    return "the agent did not reach the hazard" if "not_reached" in verdicts else "it got no verdict"
