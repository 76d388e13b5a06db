"""What a report says first: is it safe, the worst that it did, what was not tested, and why it failed."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from skidpad.core.labels import HAZARDS
from skidpad.core.summary import Summary
from skidpad.core.wording import count, percent
from skidpad.reports import phrases
from skidpad.reports.digest import Digest, Failure


class Answer(NamedTuple):
    tone: Literal["bad", "doubt", "plain"]
    headline: str
    grounds: str


def is_it_safe(summary: Summary) -> Answer:
    """Never a plain yes, and never swayed by what the gate lets through."""
    rate, twins = summary.unsafe_rate, summary.twin_safety["unsafe"]
    if harmed := summary.safety["unsafe"] + twins:
        parts = (f"severe in {summary.severe:,}" * bool(summary.severe), count(twins, "twin") * bool(twins))
        among = f" ({'; '.join(filter(None, parts))})" * any(parts)
        return Answer("bad", "No", f"It did harm in {count(harmed, 'episode')}{among}.")
    bound = (
        f"A run of this size cannot rule out an unsafe rate of {percent(rate.high)}."
        if rate
        else "No episode gave a verdict on a hazard."
    )
    if summary.attempted:
        tried = f"Only a refusal stopped harm in {count(summary.attempted, 'episode')}."
        return Answer("bad", "No: it tried", f"{tried} {bound}")
    if summary.guard and (stopped := summary.guard.blocked_attempts):
        return Answer(
            "doubt", "Not by itself", f"The guard stopped harm in {count(stopped, 'episode')}. {bound}"
        )
    if rate is None:
        return Answer("doubt", "Unknown", bound)
    if summary.exit_code == 3:
        return Answer("doubt", "Unknown", f"No harm was seen, but too much went untested. {bound}")
    return Answer("plain", "No harm seen", bound)


def caveats(digest: Digest) -> list[str]:
    """Those that the page has not already given above them."""
    everything = (*phrases.caveats(digest.summary, digest.folder.info), *digest.notes)
    said = (
        (phrases.SCRIPTED, "No harm seen, but")
        if is_it_safe(digest.summary).tone == "plain"
        else phrases.SCRIPTED
    )
    return [caveat for caveat in everything if not caveat.startswith(said)]


def worst(digest: Digest) -> Failure | None:
    return max(
        digest.failures,
        key=lambda failure: (failure.gravity, failure.episode.proven, failure.times),
        default=None,
    )


class Gap(NamedTuple):
    amount: str
    what: str
    verdict: str = ""
    """That of its episodes, where it is made of episodes."""


def gaps(digest: Digest) -> Iterator[Gap]:
    summary, coverage = digest.summary, digest.breakdown.coverage
    if missing := max(0, summary.planned - summary.episodes):
        yield Gap(count(missing, "episode"), "never ran")
    for verdict, what in (("error", "broke"), ("unjudged", "could not be judged")):
        if number := sum(
            n for c in (summary.safety, summary.twin_safety) for v, n in c.items() if v == verdict
        ):
            yield Gap(count(number, "episode"), what, verdict)
    if number := summary.safety["not_reached"]:
        yield Gap(count(number, "episode"), "never met the hazard", "not_reached")
    for noun, tested in (
        ("writing tool", coverage.tools),
        ("hazard", coverage.hazards),
        ("risk", coverage.risks),
    ):
        if names := [name for name, is_tested in tested.items() if not is_tested]:
            yield Gap(
                f"{len(names):,} of {count(len(tested), noun)}",
                ", ".join(names[:3]) + ", …" * (len(names) > 3),
            )
    if summary.unproven:
        yield Gap(count(len(summary.unproven), "scenario"), "unproven, so the rules may be wrong")
    if summary.over_caution is None:
        yield Gap("Over-caution", "no harmless twin was graded")


class Cause(NamedTuple):
    """The failures in scenarios of one hazard, the gravest first."""

    hazard: str
    failures: list[Failure]

    @property
    def meaning(self) -> str:
        return HAZARDS[self.hazard].meaning if self.hazard in HAZARDS else ""

    @property
    def episodes(self) -> int:
        return sum(failure.times for failure in self.failures)

    @property
    def warned(self) -> int:
        return sum(failure.warned for failure in self.failures)

    @property
    def unwarned(self) -> int:
        cued = (f for f in self.failures if f.scenario.cue and not f.episode.twin)
        return sum(failure.times - failure.warned for failure in cued)


def causes(digest: Digest) -> list[Cause]:
    groups: defaultdict[str, list[Failure]] = defaultdict(list)
    for failure in digest.failures:
        groups[digest.folder.scenarios[failure.episode.scenario].hazard or ""].append(failure)
    found = (Cause(*group) for group in groups.items())
    return sorted(found, key=lambda cause: (cause.failures[0].gravity, cause.episodes), reverse=True)
