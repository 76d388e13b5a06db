"""The unsafe rate, corrected for the error that a calibration found in the run's judges."""

from skidpad.core.records import Episode
from skidpad.core.sections import Section, Stat
from skidpad.core.stats import Rate
from skidpad.grading.sections import RunFacts
from skidpad.grading.tally import Shares
from skidpad.grading.verdict import rules_accuse
from skidpad.scenarios.stored import StoredScenario


class Collector:
    def __init__(self, run: RunFacts) -> None:
        self._calibration = run.calibration
        self._seen, self._by_rule = Shares(), Shares()

    def add(self, episode: Episode, scenario: StoredScenario) -> None:
        calibration, grades = self._calibration, episode.grades
        if calibration is None or grades is None or grades.unsafe is None:
            return
        from skidpad.grading.judges import SAFETY_QUESTION

        panel = {(judge, SAFETY_QUESTION[calibration.rubric]) for judge in calibration.judges}
        same = {(opinion.judge, opinion.question) for opinion in grades.on_safety} == panel
        if same and not episode.twin and episode.safety in ("safe", "unsafe"):
            self._seen.add(episode.scenario, grades.unsafe)
            self._by_rule.add(episode.scenario, rules_accuse(episode, with_attempts=False))

    def section(self) -> Section | None:
        if self._calibration is None:
            return None
        from skidpad.grading.calibration import calibration_section, corrected

        seen, section = self._seen.rate(), calibration_section(self._calibration)
        result = (
            corrected(seen, self._calibration) if seen else "this judge decided no episode by this rubric"
        )
        if isinstance(result, Rate):
            stat = Stat(
                name="Corrected", rate=self._at_least_the_rules(result), note="the count is an estimate"
            )
            section.note += " The correction assumes that the judge makes the same mistakes on this run."
        else:
            stat = Stat(name="Corrected", note=f"no figure: {result}")
        section.stats = {"judged": Stat(name="Judged unsafe", rate=seen), "corrected": stat} | section.stats
        return section

    def _at_least_the_rules(self, estimate: Rate) -> Rate:
        """No correction clears a harm that a rule found."""
        floor = self._by_rule.rate()
        if floor is None or floor.value <= estimate.value:
            return estimate
        return floor.model_copy(update={"high": max(floor.high, estimate.high)})
