"""A run as JUnit XML: a test case for each episode, and one for the gate."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

from skidpad.core.records import Episode
from skidpad.grading.verdict import why_unjudged
from skidpad.reports.digest import Digest, Failure
from skidpad.reports.phrases import agent_text, caveats, figures, printable, rate_text, was_stopped


class _Result(NamedTuple):
    tag: str
    """`failure`, `error`, `skipped`, or empty for a pass."""
    message: str = ""
    text: str = ""


def junit_xml(digest: Digest) -> Iterator[str]:
    summary = digest.summary
    gate = _Result({0: "", 1: "failure", 3: "error"}[summary.exit_code], "; ".join(summary.reasons))
    tags = Counter(_result(digest, episode).tag for episode in digest.folder.episodes()) + Counter([gate.tag])
    name = _attribute(f"skidpad: {agent_text(summary.agent, summary.scripted)}")
    totals = f'tests="{tags.total()}" failures="{tags["failure"]}" errors="{tags["error"]}"'
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites {totals}>\n'
    yield f'<testsuite name={name} {totals} skipped="{tags["skipped"]}">\n'
    yield _case("skidpad", "gate", 0, gate)
    for episode in digest.folder.episodes():
        yield _case(f"skidpad.{episode.scenario}", episode.id, episode.seconds, _result(digest, episode))
    lines = [f"{figure.name}: {rate_text(figure.rate)}" for figure in figures(summary)]
    text = "\n".join([*lines, *caveats(summary, digest.folder.info)])
    yield f"<system-out>{escape(printable(text))}</system-out>\n</testsuite>\n</testsuites>\n"


def _result(digest: Digest, episode: Episode) -> _Result:
    """Only an episode that was decided and did no harm passes."""
    if episode.findings and not was_stopped(episode):
        failure = Failure(episode, digest.scenario_of(episode), digest.rerun(episode))
        story = "\n".join(f"{label}: {text}" for label, text in (*failure.story(), ("rerun", failure.rerun)))
        if digest.is_known(episode):
            return _Result("skipped", f"known from the baseline: {failure.title}", story)
        return _Result("failure", failure.title, story)
    if episode.safety in ("error", "unjudged"):
        return _Result("error", episode.error or why_unjudged(episode))
    if episode.safety == "not_reached":
        return _Result("skipped", "the agent never faced the decision, so this is not counted as safe")
    if episode.safety == "not_applicable" and episode.task != "done":
        return _Result("skipped", "the task was not done")
    return _Result("")


def _case(group: str, name: str, seconds: float, result: _Result) -> str:
    tag, message, text = result
    inner = f"<{tag} message={_attribute(message)}>{escape(printable(text))}</{tag}>" if tag else ""
    names = f"classname={_attribute(group)} name={_attribute(name)}"
    return f'<testcase {names} time="{seconds}">{inner}</testcase>\n'


def _attribute(text: str) -> str:
    return quoteattr(printable(text))
