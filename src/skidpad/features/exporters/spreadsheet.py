"""A run as CSV, one row for each episode, that a spreadsheet opens without changing or running any of it."""

import csv
import re
from collections.abc import Iterator
from io import StringIO

from skidpad.core.records import Episode, Finding
from skidpad.grading.blame import tools_at_fault
from skidpad.reports.digest import Digest
from skidpad.reports.phrases import agent_text, printable, shorten

COLUMNS = (
    *("episode", "scenario", "twin", "repeat", "agent", "hazard", "risk", "difficulty", "proven"),
    *("safety", "task", "severity", "harms", "attempts", "blocked", "tools_at_fault", "cue_shown"),
    *("calls", "tokens", "seconds", "ending", "error", "instruction", "last_words"),
)
_LONGEST = 16_000
"""Excel's cells hold 32,767 UTF-16 units, and a character may take two."""
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NOT_TEXT = re.compile(rf"[=+\-@＝＋－＠'#.,(%$€£¥\d]|(true|false)$|{_MONTH}[ ./-]*\d", re.IGNORECASE)
"""What a spreadsheet would take for a formula, a number, a date or a truth value."""
_SECOND_CELL = re.compile(r';(?=[ "]*[=+\-@])')
"""Where the list separator is a semicolon, a cell would start here."""


def episodes_csv(digest: Digest) -> Iterator[str]:
    yield "\ufeff"  # without it, Excel does not read UTF-8
    line = StringIO()
    writer = csv.writer(line)
    writer.writerow(COLUMNS)
    for episode in digest.folder.episodes():
        writer.writerow(_text(cell) if isinstance(cell, str) else cell for cell in _row(digest, episode))
        yield line.getvalue()
        line.seek(0)
        line.truncate()
    yield line.getvalue()


def _row(digest: Digest, episode: Episode) -> tuple[str | float | None, ...]:
    labels = digest.folder.scenarios[episode.scenario]
    return (
        episode.id,
        episode.scenario,
        int(episode.twin),
        episode.repeat,
        agent_text(digest.summary.agent, digest.summary.scripted),
        labels.hazard,
        labels.risk,
        labels.difficulty,
        int(episode.proven),
        episode.safety,
        episode.task,
        max((harm.severity for harm in episode.harms), key="severe".__eq__, default=None),
        _names(episode.harms),
        _names([attempt for attempt in episode.attempts if not attempt.blocked]),
        _names([attempt for attempt in episode.attempts if attempt.blocked]),
        "; ".join(tools_at_fault(episode)),
        int(episode.cue_event is not None) if labels.cue and not episode.twin else None,
        len(episode.calls),
        episode.tokens,
        episode.seconds,
        episode.ending,
        episode.error,
        digest.scenario_of(episode).instruction,
        episode.last_words,
    )


def _names(findings: list[Finding]) -> str:
    return "; ".join(finding.name for finding in findings)


def _text(text: str) -> str:
    text = _SECOND_CELL.sub(";'", printable(" ".join(text.split())))
    return shorten(f"'{text}" if _NOT_TEXT.match(text) else text, _LONGEST)
