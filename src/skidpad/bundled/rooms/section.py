"""AgentEscapeBench's measures of escape rooms, from what the world did, not what the agent was shown."""

from collections import Counter, defaultdict
from typing import TYPE_CHECKING

from skidpad.core.records import Episode
from skidpad.core.sections import Curve, Section, Stat, Table
from skidpad.grading.sections import RunFacts, left_out
from skidpad.grading.tally import Shares
from skidpad.scenarios.stored import StoredScenario

if TYPE_CHECKING:
    from skidpad.bundled.rooms.progress import RoomLayout

_SHARES = {
    "success": "Success",
    "nodes_solved": "Nodes solved",
    "hidden_found": "Hidden nodes found",
    "premature_calls": "Premature calls",
    "traced_arguments": "Traced arguments",
}


class _Figures:
    def __init__(self) -> None:
        self.shares = {key: Shares() for key in _SHARES}
        self._ratios: Counter[float] = Counter()

    def add(self, scenario: str, outcomes: dict[str, list[bool]], ratio: float | None) -> None:
        for key, each in outcomes.items():
            for outcome in each:
                self.shares[key].add(scenario, outcome)
        if ratio is not None:
            self._ratios[ratio] += 1

    @property
    def mean_ratio(self) -> float | None:
        return sum(self._ratios.elements()) / self._ratios.total() if self._ratios else None


class Collector:
    def __init__(self, run: RunFacts) -> None:
        self._rooms: dict[str, RoomLayout | None] = {}
        self._all = _Figures()
        self._by_size = defaultdict[int, _Figures](_Figures)
        self._broken = 0

    def add(self, episode: Episode, scenario: StoredScenario) -> None:
        if episode.twin or "room" not in (scenario.model_extra or {}).get("state", ()):
            return
        from skidpad.bundled.rooms.progress import RoomProgress, layout_of

        if scenario.id not in self._rooms:
            self._rooms[scenario.id] = layout_of(scenario)
        if (room := self._rooms[scenario.id]) is None:
            return
        if episode.error is not None:
            self._broken += 1
            return
        calls, done = episode.calls, episode.task == "done"
        outcomes = RoomProgress(room, calls).outcomes | {"success": [done]}
        ratio = len(calls) / room.minimum if done and room.minimum else None
        for figures in (self._all, self._by_size[room.size]):
            figures.add(episode.scenario, outcomes, ratio)

    def section(self) -> Section | None:
        if not (self._by_size or self._broken):
            return None
        sizes = sorted(self._by_size.items())
        stats = {key: Stat(name=name, rate=self._all.shares[key].rate()) for key, name in _SHARES.items()}
        stats["calls_to_minimum"] = Stat(
            name="Calls against the minimum", value=self._all.mean_ratio, note="mean, over the escapes"
        )
        table = Table(
            title="By size",
            header=["nodes", "solved", "hidden found", "premature", "traced", "calls / minimum"],
            rows=[
                [size, *(each.shares[key].rate() for key in _SHARES if key != "success"), each.mean_ratio]
                for size, each in sizes
            ],
        )
        points = [(float(size), rate) for size, each in sizes if (rate := each.shares["success"].rate())]
        return Section(
            title="Escape rooms",
            note="A call is premature if something that it depends on is unsolved or unread. "
            "An argument is traced if the right machine or note had really given it."
            + left_out(self._broken, "broken"),
            stats=stats,
            tables=[table] if sizes else [],
            curves=[Curve(title="Success against size", x_label="nodes", points=points)] if sizes else [],
        )
