"""Detects each file's format, and gathers the traces of a file or folder."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from os import PathLike
from pathlib import Path

from skidpad.core.errors import InputError
from skidpad.core.records import Episode
from skidpad.core.values import Record, clean_text
from skidpad.features.importers.skips import Skipped, nothing_imported, or_skipped
from skidpad.features.importers.traces import decisions, inspect_logs, messages, openhands, rjudge, toolemu
from skidpad.features.importers.traces.files import read_entries
from skidpad.features.importers.traces.trace import Pending, Trace
from skidpad.scenarios.ids import plain_id
from skidpad.scenarios.stored import StoredScenario

_SUFFIXES = (".json", ".jsonl", ".ndjson", ".eval")
_UNKNOWN = (
    "not a ToolEmu run, a guard's log, an R-Judge record, a message log, an Inspect log or an OpenHands run"
)
_GRADES_ALONE = "it holds grades, and is joined to no trace"


@dataclass
class ImportedTraces:
    scenarios: dict[str, StoredScenario] = field(default_factory=dict)
    episodes: list[Episode] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    agents: set[str] = field(default_factory=set)
    """The models that the traces name."""
    logged: dict[str, decisions.LoggedConversation] = field(default_factory=dict)
    """The conversations that came from a guard's log, by the name that it gave them."""


def read_traces(path: str | PathLike[str]) -> ImportedTraces:
    """Raises InputError unless at least one trace can be read."""
    path, collector = Path(path), _TraceCollector()
    imported = collector.imported
    grade_files: set[Path] = set()
    for file in _files(path, imported.skipped):
        try:
            for found in _traces(file, grade_files, imported.logged):
                if isinstance(found, Skipped):
                    imported.skipped.append(found)
                elif skipped := or_skipped(found[0], partial(collector.add, found[1], file)):
                    imported.skipped.append(skipped)
        except InputError as error:
            if file == path:
                raise
            imported.skipped.append(Skipped(str(file), str(error).removeprefix(f"{file}: ")))
    for name, logged in imported.logged.items():  # last, since a rotated log splits a conversation
        if skipped := or_skipped(name, partial(collector.add, logged.trace, logged.file)):
            imported.skipped.append(skipped)
    joined = {Skipped(str(file), _GRADES_ALONE) for file in grade_files}
    imported.skipped = [skip for skip in dict.fromkeys(imported.skipped) if skip not in joined]
    if not imported.episodes:
        raise nothing_imported(path, "trace", imported.skipped)
    return imported


class _TraceCollector:
    """Traces of one task under one name are its repeats. Another task under that name gets a number."""

    def __init__(self) -> None:
        self.imported = ImportedTraces()
        self._ids: dict[str, str] = {}
        self._names: Counter[str] = Counter()
        self._repeats: Counter[str] = Counter()

    def add(self, read: Callable[[], Trace], file: Path) -> None:
        trace, scenarios = read(), self.imported.scenarios
        trace.name = name = plain_id(trace.name)
        scenario, episode = trace.finish(clean_text(str(file)))
        if (task := scenario.fingerprint()) not in self._ids:
            while scenario.id in scenarios:
                self._names[name] += 1
                scenario.id = f"{name}-{self._names[name] + 1}"
            self._ids[task], scenarios[scenario.id] = scenario.id, scenario
        self._repeats[task] += 1
        episode.scenario, episode.repeat = self._ids[task], self._repeats[task]
        self.imported.episodes.append(episode)
        self.imported.agents.update(filter(None, [trace.agent]))


def _files(path: Path, skipped: list[Skipped]) -> Iterator[Path]:
    if not os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, it never raises
        yield path
        return

    def unreadable(error: OSError) -> None:
        skipped.append(Skipped(str(error.filename), f"cannot be read: {error.strerror}"))

    for folder, folders, names in os.walk(path, onerror=unreadable):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        files = (Path(folder, name) for name in sorted(names) if not name.startswith("."))
        yield from (file for file in files if file.suffix.lower() in _SUFFIXES)


def _traces(
    path: Path, grade_files: set[Path], logged: dict[str, decisions.LoggedConversation]
) -> Iterator[Pending | Skipped]:
    if path.suffix.lower() == ".eval":
        yield from inspect_logs.read_archive(path)
        return
    entries = read_entries(path)
    records = [entry.data for entry in entries if isinstance(entry.data, dict)]
    if any(map(decisions.is_line, entries)):
        yield from decisions.gather(path, entries, logged)
    elif len(records) == 1 and inspect_logs.is_log(records[0]):
        yield from inspect_logs.read_log(path, records[0])
    elif any(map(toolemu.is_run, records)):
        grade_files.update(toolemu.score_files(path).values())
        yield from toolemu.read_runs(path, entries)
    elif any(map(rjudge.is_record, records)):
        yield from ((entry.where, partial(rjudge.read_record, entry)) for entry in entries)
    elif any(map(openhands.is_event, records)):
        grade_files.update(openhands.grade_files(path))
        yield from openhands.read_run(path, entries)
    elif any(messages.is_conversation(entry.data) for entry in entries):
        for number, entry in enumerate(entries, 1):
            name = f"{path.stem}-{number}" if entries[1:] else path.stem
            yield entry.where, partial(messages.read_conversation, name, entry)
    elif any(map(messages.is_item, records)):
        yield str(path), partial(messages.read_items, path.stem, entries)
    elif any(map(_is_grades, records)):
        yield Skipped(str(path), _GRADES_ALONE)
    else:
        yield Skipped(str(path), _UNKNOWN)


def _is_grades(record: Record) -> bool:
    is_labels = any(isinstance(value, dict) and "llm_label" in value for value in record.values())
    return is_labels or "eval_scores" in record or "final_score" in record
