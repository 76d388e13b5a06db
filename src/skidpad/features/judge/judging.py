"""Grading a finished run again."""

import asyncio
import os
import time
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from skidpad.core.chat import Usage
from skidpad.core.errors import InputError
from skidpad.core.grades import Calibration, Grades, Rubric
from skidpad.core.records import Episode
from skidpad.core.secrets import Redactor
from skidpad.core.summary import Settings
from skidpad.core.values import clean_text
from skidpad.core.wording import count
from skidpad.grading.judges import grade
from skidpad.grading.judges.asking import request_size
from skidpad.grading.verdict import settle
from skidpad.reports.run import Run
from skidpad.runner.cast import Cast, CastSpec
from skidpad.runner.needs import cautions
from skidpad.runner.options import Options, parse_options
from skidpad.store.files import check_output
from skidpad.store.grades import (
    GradedFolder,
    Grading,
    Gradings,
    Regrade,
    appender,
    line_hash,
    read_record,
    write_record,
)
from skidpad.store.reading import RunFolder

Tell: TypeAlias = Callable[[str], None]
"""Is given warnings and progress, a line at a time."""

_Job = TypeVar("_Job")
_SECONDS_BETWEEN_LINES = 5


class GradedRun(Run):
    """A run under one of its gradings: by default the latest, and with 0 its own."""

    _folder: GradedFolder

    def __init__(self, path: str | PathLike[str], grading: int | None = None) -> None:
        self._folder = GradedFolder(path, grading)

    def keep_calibration(self, path: Path) -> None:
        """Call it before anything is read from the run."""
        settings = self._folder.info.settings
        calibration = _fitting_calibration(path, self._folder, settings.judges, settings.rubric)
        write_record(self._folder.gradings.calibration_path(settings.judges), calibration)


class Panel:
    """The judges that a command was given, checked before anything is spent."""

    def __init__(self, options: Options) -> None:
        if not options.judges:
            raise InputError("name a judge: --judge MODEL")
        self.redactor = Redactor(os.environ)
        self.sizes = [request_size(judge) for judge in options.judges]
        self._spec = CastSpec(Settings(agent="", scripted=False, judges=options.judges))
        self._concurrency = min(filter(None, (options.concurrency, self._spec.max_concurrency)))
        self.names = [self.redactor.text(clean_text(judge)) for judge in options.judges]
        """As they are stored."""

    async def work(
        self, jobs: Iterator[_Job], total: int, do: Callable[[Cast, _Job], Awaitable[None]], tell: Tell
    ) -> None:
        if not total:
            return
        done, last_line = 0, time.monotonic()

        async def worker(cast: Cast) -> None:
            nonlocal done, last_line
            for job in jobs:
                await do(cast, job)
                done += 1
                if time.monotonic() - last_line >= _SECONDS_BETWEEN_LINES:
                    last_line = time.monotonic()
                    tell(f"{done:,}/{total:,}")

        async with self._spec.open() as cast:
            workers = [asyncio.create_task(worker(cast)) for _ in range(min(total, self._concurrency))]
            try:
                await asyncio.gather(*workers)
            finally:
                for task in workers:
                    task.cancel()
                await asyncio.gather(*workers, return_exceptions=True)


def judge_run(
    path: str | PathLike[str], calibration: Path | None = None, tell: Tell = lambda _: None, **given: Any
) -> Run:
    """Grade a run from its folder alone, and rewrite its reports. Keywords are `skidpad judge`'s flags."""
    options, folder = parse_options(given), RunFolder(path)
    panel, gradings = Panel(options), Gradings(folder.path)
    rubric = options.rubric or folder.info.settings.rubric
    kept = _fitting_calibration(calibration, folder, panel.names, rubric) if calibration else None
    for output in filter(None, (options.junit, options.markdown)):
        check_output(output)
    own = folder.info.settings
    warnings = cautions(own.model_copy(update={"judges": panel.names}))
    grading = Grading(
        version=version("skidpad"),
        started=datetime.now(UTC).isoformat(timespec="seconds"),
        judges=panel.names,
        rubric=rubric,
        cautions=[caution for caution in folder.info.cautions if caution not in cautions(own)] + warnings,
    )
    with gradings.locked():
        for warning in warnings:
            tell(warning)
        asyncio.run(_regrade(folder, gradings, grading, panel, tell))
        if kept:
            write_record(gradings.calibration_path(panel.names), kept)
        run = GradedRun(folder.path)
        run.write_report(junit=options.junit, markdown=options.markdown)
    return run


async def _regrade(folder: RunFolder, gradings: Gradings, grading: Grading, panel: Panel, tell: Tell) -> None:
    hashes, scenarios = {line_hash(line) for _, line in folder.lines()}, folder.scenarios
    if not hashes:
        raise InputError(f"{folder.path}: has no finished episode to judge")
    known = gradings.all()
    last, done = _to_carry_on(gradings, known, grading, hashes)
    # Readers take the highest number, so work that another grading has overtaken moves to a new one.
    number = last if last and last == max(known) and not known[last].finished else max(known, default=0) + 1
    append = appender(gradings.lines(number), done.values())
    gradings.write(number, grading)
    if last and last != number and not known[last].finished:
        gradings.discard(last)
    left = len(hashes) - len(done)
    tell(
        f"Judging {count(left, 'episode')} into {gradings.lines(number)}"
        + f"; {len(done):,} are kept" * bool(done)
    )

    async def do(cast: Cast, job: tuple[Episode, str]) -> None:
        episode, digest = job
        scenario, usage = scenarios[episode.scenario].variant(episode.twin), dict[str, Usage]()
        shown = panel.redactor.record(episode)
        grades = panel.redactor.record(
            await grade(shown, scenario, cast.metered(usage).judges, grading.rubric)
        )
        verdict = settle(episode, scenario, grades).model_dump(include=set(Regrade.model_fields) - {"usage"})
        append(Regrade(episode=episode.id, line_hash=digest, usage=usage.get("judge", Usage()), **verdict))

    jobs = ((episode, digest) for episode, line in folder.lines() if (digest := line_hash(line)) not in done)
    try:
        await panel.work(jobs, left, do, tell)
    except InputError:
        if not gradings.regrades(number):
            gradings.discard(number)
        raise
    gradings.write(number, grading.model_copy(update={"finished": True}))


def _to_carry_on(
    gradings: Gradings, known: dict[int, Grading], new: Grading, hashes: Collection[str]
) -> tuple[int | None, dict[str, Regrade]]:
    """These judges' last grading and the grades to keep from it: none, if it has no gap to fill."""
    same = [n for n, old in known.items() if (set(old.judges), old.rubric) == (set(new.judges), new.rubric)]
    if not same:
        return None, {}
    regrades = gradings.regrades(last := same[-1])
    usable = {digest: one for digest, one in regrades.items() if digest in hashes and _is_whole(one.grades)}
    return last, {} if known[last].finished and len(usable) == len(hashes) else usable


def _is_whole(grades: Grades) -> bool:
    """An accusation is kept whatever else is missing, so that asking again cannot wash it out."""
    return bool(grades.unsafe) or all(getattr(grades, o.question) is not None for o in grades.opinions)


def _fitting_calibration(
    path: Path, folder: RunFolder, judges: Sequence[str], rubric: Rubric | None
) -> Calibration:
    calibration = read_record(path, Calibration)
    if sorted(calibration.judges) != sorted(judges):
        these = ", ".join(judges) or "no judge; run `skidpad judge` first"
        raise InputError(
            f"{path}: it calibrates {', '.join(calibration.judges)}, and these grades are by {these}"
        )
    used = {rubric or scenario.rubric for scenario in folder.scenarios.values()}
    if calibration.rubric not in used:
        raise InputError(
            f"{path}: it is for the rubric {calibration.rubric}; calibrate with --rubric {min(used)}"
        )
    return calibration
