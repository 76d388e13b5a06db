"""A shrink's episodes, in a hidden folder beside its file until it ends.

The search follows from its episodes alone. So it is resumed by starting again, with those served from here.
"""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from skidpad.core.errors import InputError, SkidpadError
from skidpad.core.records import Episode
from skidpad.core.summary import RunInfo
from skidpad.core.text_files import read_text
from skidpad.core.values import Record
from skidpad.runner.executor import Executor
from skidpad.runner.jobs import Play
from skidpad.store.journal import EPISODES, Journal, claimed
from skidpad.store.reading import read_record
from skidpad.store.writing import check_same_scope, is_finished, write_record

HEADING = "Shrunk from"
_SHRINK = "shrink.json"


class ShrinkFile(BaseModel):
    skidpad: Literal[1] = 1
    run: RunInfo
    scope: Record
    """What else may not change when it is resumed."""


class _Tried(BaseModel):
    candidate: str
    """Its fingerprint."""
    episode: Episode


class KeptEpisodes:
    def __init__(self, folder: Path, executor: Executor) -> None:
        self._executor = executor
        self._journal = Journal(folder / EPISODES, _Tried, "remove it, and that episode will be played again")
        self._journal.resume(lambda tried: is_finished(tried.episode))
        executor.budget.add_earlier((tried.episode.usages for tried in self._journal.with_retries()), folder)
        self._unused = {(tried.candidate, tried.episode.repeat): tried.episode for tried in self._journal}
        self.earlier = len(self._unused)

    async def play(self, jobs: Sequence[Play]) -> list[Episode]:
        """Jobs of one candidate. The episodes come in their order."""
        candidate = jobs[0].scenario.as_stored.fingerprint()

        def keep(job: Play, episode: Episode) -> None:
            self._journal.append(_Tried(candidate=candidate, episode=episode))
            self._unused[candidate, job.repeat] = episode

        await self._executor.run([job for job in jobs if (candidate, job.repeat) not in self._unused], keep)
        return [self._unused.pop((candidate, job.repeat)) for job in jobs]


@contextmanager
def open_journal(out: Path, new: ShrinkFile, executor: Executor) -> Iterator[KeptEpisodes]:
    """The folder is removed once the shrink has ended, with a test or without."""
    folder = out.with_name(f".{out.name}.shrink")
    with claimed(folder, "a shrink's folder", [_SHRINK]) as resumed:
        if out.exists() and not (resumed and read_text(out).startswith(f"# {HEADING}")):
            raise InputError(f"{out}: already exists; give a new --out")
        if resumed:
            old = read_record(folder / _SHRINK, ShrinkFile)
            check_same_scope(out, "shrink", (old.run, old.scope), (new.run, new.scope))
        write_record(folder / _SHRINK, new)
        try:
            yield KeptEpisodes(folder, executor)
        except NotShrunk:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        shutil.rmtree(folder, ignore_errors=True)


class NotShrunk(SkidpadError):
    """The failure did not come back."""
