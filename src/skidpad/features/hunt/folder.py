"""A hunt's folder. It has no run.json on purpose: whatever works out a rate refuses it as not a run."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from skidpad.core.errors import InputError
from skidpad.core.records import Episode
from skidpad.core.summary import RunInfo
from skidpad.core.values import Record
from skidpad.features.hunt.findings import Findings
from skidpad.scenarios.stored import StoredScenario
from skidpad.store.files import replace_file, writing
from skidpad.store.journal import EPISODES, Journal, claimed
from skidpad.store.reading import HUNT, REPORT, SCENARIOS, find_episode, read_record
from skidpad.store.writing import check_same_scope, is_finished, write_record

TRIED = "tried"


class HuntFile(BaseModel):
    skidpad: Literal[1] = 1
    run: RunInfo
    """`planned` is the budget, and `hashes` is empty."""
    scope: Record
    """What decides which scenarios can be made, and so may not change when the hunt is resumed."""
    findings: Findings | None = None
    """None until the hunt has ended."""


class Tried(BaseModel):
    cell: str
    scenario: StoredScenario


class HuntFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.file = read_record(path / HUNT, HuntFile)
        self.journal = Journal(path / EPISODES, Episode)
        self._scenarios = Journal(path / SCENARIOS, Tried)
        self.tried = {line.scenario.id: line for line in self._scenarios}

    def episodes(self) -> Iterator[Episode]:
        for episode in self.journal:
            if episode.scenario not in self.tried:
                raise InputError(f"{self.path / EPISODES}: {episode.id} is not part of this hunt; remove it")
            yield episode

    def episode(self, name: str) -> Episode:
        return find_episode(self.episodes(), name, self.path)

    def file_of(self, scenario: str) -> Path:
        return self.path / TRIED / f"{scenario}.yaml"

    def resume(self) -> None:
        """As in a run, episodes that broke are set aside. They go back into the budget of episodes."""
        self.journal.resume(is_finished)
        with writing(self.path):
            (self.path / REPORT).unlink(missing_ok=True)
            for name in self.tried.keys() - {episode.scenario for episode in self.episodes()}:
                self.file_of(self.tried.pop(name).scenario.id).unlink(missing_ok=True)
        self._scenarios.rewrite(self.tried.values())

    def add(self, tried: Tried, text: str) -> None:
        """Before its first episode."""
        replace_file(self.file_of(tried.scenario.id), [text])
        self._scenarios.append(tried)
        self.tried[tried.scenario.id] = tried


@contextmanager
def open_hunt_folder(path: Path, new: HuntFile) -> Iterator[HuntFolder]:
    with claimed(path, "a hunt", [HUNT]) as resumed:
        if resumed:
            old = read_record(path / HUNT, HuntFile)
            check_same_scope(path, "hunt", (old.run, old.scope), (new.run, new.scope))
            new.run.started = old.run.started
        write_record(path / HUNT, new)
        folder = HuntFolder(path)
        folder.resume()
        yield folder
