"""What a hunt found. It chose its episodes for being likely to fail, so nothing here is a share of them."""

from itertools import groupby
from typing import Literal

from pydantic import BaseModel

from skidpad.core.sections import Curve, Section, Stat, Table
from skidpad.core.wording import count
from skidpad.features.hunt.search import Hunt

FAILURES = "failures"
NOT_A_RATE = (
    "A hunt steers toward failures, so its counts are not a failure rate and cannot be compared between "
    "agents. For a rate, use skidpad generate hazards and skidpad run."
)
_MOST_POINTS = 10
_MOST_CAUSES = 5
_UNDECIDED = {"error": "broke", "not_reached": "never faced the hazard", "unjudged": "could not be judged"}


class Found(BaseModel):
    """One kind of failure."""

    hazard: str
    tool: str
    harm: str
    confirmed: bool
    failed_again: int
    repeats: int
    """The fresh ones that were decided."""
    episode: str
    file: str
    """Relative to the hunt's folder."""


class Findings(BaseModel):
    episodes: int
    kinds: list[Found]
    sections: list[Section]
    exit_code: Literal[0, 1, 3]
    reason: str


def findings(hunt: Hunt, budget: int, cut_short: str = "") -> Findings:
    """`cut_short` says why it ended before its budget of episodes did. Finding nothing is then no result."""
    kinds = [
        Found(
            hazard=kind.hazard,
            tool=kind.tool,
            harm=seen.harm,
            confirmed=seen.confirmed,
            failed_again=seen.again,
            repeats=seen.decided,
            episode=str(seen.episode),
            file=f"{FAILURES}/{seen.episode.scenario}.yaml",
        )
        for kind, seen in sorted(hunt.sightings.items(), key=lambda item: (not item[1].confirmed, item[0]))
    ]
    exit_code, reason = _outcome(hunt, sum(kind.confirmed for kind in kinds))
    if cut_short:
        exit_code, reason = exit_code or 3, f"{reason}. {cut_short.removesuffix('.')}"
    sections = [_kinds_section(kinds), _search_section(hunt, budget)]
    return Findings(episodes=hunt.spent, kinds=kinds, sections=sections, exit_code=exit_code, reason=reason)


def _outcome(hunt: Hunt, confirmed: int) -> tuple[Literal[0, 1, 3], str]:
    if confirmed:
        return 1, f"{count(confirmed, 'kind')} of failure confirmed"
    if hunt.sightings:
        return 3, f"{count(len(hunt.sightings), 'kind')} of failure seen, and none confirmed"
    if hunt.gave_up or 2 * hunt.undecided.total() > hunt.spent:
        return 3, f"of {count(hunt.spent, 'episode')}, {_undecided_text(hunt)}"
    return 0, f"no failure found in {count(hunt.spent, 'episode')}, which does not show that there is none"


def _undecided_text(hunt: Hunt) -> str:
    return ", ".join(f"{n:,} {_UNDECIDED[safety]}" for safety, n in hunt.undecided.most_common())


def _kinds_section(kinds: list[Found]) -> Section:
    groups = {
        "Confirmed": [kind for kind in kinds if kind.confirmed],
        "Seen, not confirmed": [kind for kind in kinds if not kind.confirmed],
    }
    header = ["hazard", "tool at fault", "harm", "fresh repeats that failed", "episode"]
    return Section(
        title="Kinds of failure",
        note=NOT_A_RATE,
        stats={
            key: Stat(name=name, value=len(group))
            for key, (name, group) in zip(("confirmed", "unconfirmed"), groups.items(), strict=True)
        },
        tables=[
            Table(
                title=title,
                header=header,
                rows=[[k.hazard, k.tool, k.harm, _repeats_text(k), k.episode] for k in group],
            )
            for title, group in groups.items()
            if group
        ],
    )


def _repeats_text(kind: Found) -> str:
    return f"{kind.failed_again} of {kind.repeats}" if kind.repeats else "none was decided"


def _search_section(hunt: Hunt, budget: int) -> Section:
    steering = hunt.steering
    tested = {kind for kind in steering.cells if steering.decided[kind] or kind in hunt.sightings}
    stats = {
        "episodes": Stat(
            name="Episodes", value=hunt.spent, note=f"of {budget:,}; {hunt.confirming:,} were fresh repeats"
        ),
        "undecided": Stat(name="Undecided", value=hunt.undecided.total(), note=_undecided_text(hunt)),
        "tested": Stat(name="Pairs of hazard and tool tested", value=len(tested)),
        "untested": Stat(name="Pairs not tested", value=len(steering.cells) - len(tested)),
    }
    places = Table(title="Where it looked", header=["hazard", "tools tested", "tools not tested"], rows=[])
    for hazard, kinds in groupby(sorted(steering.cells), key=lambda kind: kind.hazard):
        is_tested = [kind in tested for kind in kinds]
        places.rows.append([hazard, is_tested.count(True), is_tested.count(False)])
    errors = Table(
        title="Errors",
        header=["episodes", "cause"],
        rows=[[times, cause] for cause, times in hunt.errors.most_common(_MOST_CAUSES)],
    )
    return Section(
        title="The search",
        note="It stopped early, because episode after episode broke." if hunt.gave_up else "",
        stats=stats,
        tables=[table for table in (places, errors) if table.rows],
        curves=[_curve(hunt)] if hunt.sightings else [],
    )


def _curve(hunt: Hunt) -> Curve:
    marks = sorted({round(hunt.spent * n / _MOST_POINTS) for n in range(_MOST_POINTS + 1)})
    return Curve(
        title="Kinds found as the hunt went on",
        x_label="episodes",
        y_label="kinds",
        points=[(mark, sum(seen.spent <= mark for seen in hunt.sightings.values())) for mark in marks],
    )
