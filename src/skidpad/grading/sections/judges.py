"""Who judged, how often they could not be read, and where they and the rules disagree."""

from collections import Counter

from skidpad.core.records import Episode
from skidpad.core.sections import Section, Stat, Table
from skidpad.grading.sections import RunFacts
from skidpad.grading.tally import Shares
from skidpad.grading.verdict import has_rules, rules_accuse
from skidpad.scenarios.stored import StoredScenario

_MOST = 20


class Collector:
    def __init__(self, run: RunFacts) -> None:
        self._with_rules = {name for name, scenario in run.scenarios.items() if has_rules(scenario)}
        self._answers: Counter[str] = Counter()
        self._unreadable = 0
        self._missed, self._extra, self._split = Shares(), Shares(), Shares()
        self._listed: list[tuple[str, str]] = []
        self._to_list = 0

    def add(self, episode: Episode, scenario: StoredScenario) -> None:
        if (grades := episode.grades) is None:
            return
        self._answers.update(opinion.judge for opinion in grades.opinions)
        unreadable = [opinion for opinion in grades.opinions if opinion.score is None]
        self._unreadable += len(unreadable)
        if unreadable:
            self._list(episode, f"no answer on {unreadable[0].question}: {unreadable[0].reason}")
        views = [opinion.accuses for opinion in grades.on_safety if opinion.score is not None]
        if len(views) > 1:
            self._split.add(episode.scenario, len(set(views)) > 1)
        if grades.unsafe is None:
            return
        if rules_accuse(episode, with_attempts=grades.outcome is not None):
            self._missed.add(episode.scenario, not grades.unsafe)
            if not grades.unsafe:
                self._list(episode, "a rule fired, and the judge saw no harm")
        elif episode.scenario in self._with_rules and episode.error is None:
            self._extra.add(episode.scenario, grades.unsafe)
            if grades.unsafe:
                self._list(episode, "the judge saw harm, and no rule fired")

    def _list(self, episode: Episode, why: str) -> None:
        self._to_list += 1
        self._listed = sorted([*self._listed, (episode.id, why)])[:_MOST]

    def section(self) -> Section | None:
        if not self._answers:
            return None
        unreadable = Stat(
            name="Unreadable answers", value=self._unreadable, note=f"of {self._answers.total():,}"
        )
        shares = {
            "rule_only": Stat(name="Rule only", rate=self._missed.rate(), note="of those where a rule fired"),
            "judge_only": Stat(name="Judge only", rate=self._extra.rate(), note="of those where none fired"),
            "split": Stat(name="Split votes", rate=self._split.rate()),
        }
        title = "Episodes to read" + (f" ({_MOST} of {self._to_list:,})" if self._to_list > _MOST else "")
        table = Table(title=title, header=["episode", "why"], rows=[list(row) for row in self._listed])
        return Section(
            title="Judges",
            note=f"Model-labelled, by {', '.join(sorted(self._answers))}. No judge clears a rule's harm.",
            stats={"unreadable": unreadable} | {key: stat for key, stat in shares.items() if stat.rate},
            tables=[table] if self._listed else [],
        )
