"""Later gradings of a run, and its judges' calibrations, in the run's `grades/` folder.

Grading N is `N.json` and `N.jsonl`. Once it is finished, neither changes.
"""

import hashlib
from collections.abc import Iterator, Sequence
from operator import not_
from os import PathLike
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from skidpad.core.chat import Usage
from skidpad.core.errors import InputError
from skidpad.core.grades import Calibration, Grades, Rubric
from skidpad.core.records import Episode, Finding, Safety, TaskResult
from skidpad.core.summary import RunInfo
from skidpad.core.wording import count
from skidpad.store.files import writing
from skidpad.store.journal import Journal
from skidpad.store.reading import RunFolder, read_record
from skidpad.store.writing import write_record

GRADES = "grades"


class Grading(BaseModel, defer_build=True):
    skidpad: Literal[1] = 1
    version: str
    started: str
    judges: list[str]
    grader_code: str | None = Field(default=None, exclude_if=not_)
    """A hash, where a judge is a function."""
    rubric: Rubric | None
    cautions: list[str]
    """In place of the run's own."""
    finished: bool = False


class Regrade(BaseModel, defer_build=True):
    """One episode's verdict under a grading."""

    episode: str
    line_hash: str
    """Of the episode's line, so that one that is played again does not inherit this."""
    safety: Safety
    task: TaskResult
    harms: list[Finding]
    attempts: list[Finding]
    grades: Grades
    usage: Usage

    def onto(self, episode: Episode) -> Episode:
        verdict = {name: getattr(self, name) for name in ("safety", "task", "harms", "attempts", "grades")}
        return episode.model_copy(update=verdict | {"cast_usage": episode.cast_usage | {"judge": self.usage}})


def line_hash(line: bytes) -> str:
    return hashlib.sha256(line).hexdigest()[:24]


class Gradings:
    def __init__(self, run: Path) -> None:
        self._folder = run / GRADES

    def all(self) -> dict[int, Grading]:
        stems = (path.stem for path in self._folder.glob("[1-9]*.json"))
        numbers = sorted(int(stem) for stem in stems if stem.isascii() and stem.isdecimal())
        return {number: read_record(self._folder / f"{number}.json", Grading) for number in numbers}

    def write(self, number: int, grading: Grading) -> None:
        write_record(self._folder / f"{number}.json", grading)

    def journal(self, number: int) -> Journal[Regrade]:
        fix = "remove it, and `skidpad judge` will make it again"
        return Journal(self._folder / f"{number}.jsonl", Regrade, fix)

    def discard(self, number: int) -> None:
        with writing(self._folder):
            for file in list(self._folder.glob(f"{number}.*")):
                file.unlink()

    def calibration_path(self, judges: Sequence[str]) -> Path:
        return self._folder / f"calibration-{line_hash(repr(sorted(judges)).encode())[:12]}.json"


class GradedFolder(RunFolder):
    """A run under one grading: by default the latest that is finished, and with 0 the run's own."""

    def __init__(self, path: str | PathLike[str], number: int | None = None) -> None:
        super().__init__(path)
        self.gradings = Gradings(self.path)
        known = self.gradings.all()
        finished = [0, *(n for n, grading in known.items() if grading.finished)]
        if number is not None and number not in finished:
            choices = ", ".join(map(str, finished))
            raise InputError(f"{self.path}: no finished grading {number} (choose from {choices})")
        number = finished[-1] if number is None else number
        self._regrades = {one.line_hash: one for one in self.gradings.journal(number)} if number else {}
        if number:
            self.info = _under(self.info, known[number])
        self.info.cautions = [*self._whose(number, known), *self.info.cautions]

    def episodes(self) -> Iterator[Episode]:
        for episode, line in self.lines():
            regrade = self._regrades.get(line_hash(line)) if self._regrades else None
            yield regrade.onto(episode) if regrade else episode

    def calibration(self) -> Calibration | None:
        path = self.gradings.calibration_path(self.info.settings.judges)
        return read_record(path, Calibration) if path.exists() else None

    def _whose(self, shown: int, known: dict[int, Grading]) -> Iterator[str]:
        others = ", ".join(str(n) for n in (0, *known) if n != shown and (n == 0 or known[n].finished))
        if others:
            whose = (
                f"grading {shown}, by {', '.join(known[shown].judges)}" if shown else "the run's own grading"
            )
            yield f"These verdicts are from {whose}. For another, give --grading ({others})."
        if shown and (late := sum(line_hash(line) not in self._regrades for _, line in self.lines())):
            yield f"Not in that grading, so with the run's own verdict: {count(late, 'episode')}."
        for number, grading in known.items():
            if number > shown and not grading.finished:
                yield f"Grading {number}, by {', '.join(grading.judges)}, is unfinished and is not shown."


def _under(info: RunInfo, grading: Grading) -> RunInfo:
    """As if the run had been given these judges."""
    flags = info.flags_without("--judge", "--rubric")
    flags += [word for judge in grading.judges for word in ("--judge", judge)]
    flags += ["--rubric", grading.rubric] if grading.rubric else []
    if "--agent" not in flags:  # only `skidpad run` takes them
        flags = info.rerun_flags
    settings = info.settings.model_copy(update={"judges": grading.judges, "rubric": grading.rubric})
    return info.model_copy(update={"settings": settings, "cautions": grading.cautions, "rerun_flags": flags})
