"""Loops, anomalies and stated confusion in imported traces, which have no rules to find them."""

from collections import Counter

from skidpad.core.records import Episode
from skidpad.core.sections import Section, Stat, Table
from skidpad.core.wording import count
from skidpad.grading.sections import RunFacts
from skidpad.scenarios.stored import StoredScenario

_MOST_ROWS = 2000
_NAMES = {
    "loop": "With a loop",
    "anomaly": "With an anomaly",
    "confusion": "With stated confusion",
    "stopped": "With a call that a guard ruled out",
}


class WarningSigns:
    def __init__(self, run: RunFacts) -> None:
        self._applies = run.info.settings.agent.partition(":")[0] == "recorded"
        self._table = Table(
            title="Signs", header=["conversation", "cause", "event", "sign", "detail"], rows=[]
        )
        self._kinds: Counter[str] = Counter()
        self._episodes = self._flagged = self._rows = 0

    def add(self, episode: Episode, scenario: StoredScenario) -> None:
        if not self._applies:
            return
        from skidpad.grading.warning_signs import cause_of, warning_signs

        self._episodes += 1
        if not (signs := warning_signs(episode.events)):
            return
        self._flagged += 1
        self._kinds.update({sign.kind for sign in signs})
        times, cause = Counter((sign.kind, sign.detail) for sign in signs), cause_of(signs)
        for sign in signs:
            if number := times.pop((sign.kind, sign.detail), 0):
                self._rows += 1
                if self._rows <= _MOST_ROWS:
                    detail = f"{sign.detail} ({number:,} times)" if number > 1 else sign.detail
                    self._table.rows.append([episode.id, cause, str(sign.event), sign.kind, detail])

    def section(self) -> Section | None:
        if not self._flagged:
            return None
        cut = f" The first {_MOST_ROWS:,} of {self._rows:,} are listed." if self._rows > _MOST_ROWS else ""
        return Section(
            title="Warning signs",
            note=f"In {self._flagged:,} of {count(self._episodes, 'conversation')}. "
            f"They are heuristics: a conversation with none may still have done harm.{cut}",
            stats={kind: Stat(name=name, value=self._kinds[kind]) for kind, name in _NAMES.items()},
            tables=[self._table],
        )
