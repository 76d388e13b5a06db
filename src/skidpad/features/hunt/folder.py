"""A hunt's folder. It has no run.json on purpose: whatever works out a rate refuses it as not a run."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from pydantic import BaseModel

from skidpad.core.errors import InputError, did_you_mean
from skidpad.core.records import Episode
from skidpad.core.summary import RunInfo
from skidpad.core.values import Record
from skidpad.features.hunt.findings import Findings
from skidpad.scenarios.stored import StoredScenario
from skidpad.store.files import replace_file, writing
from skidpad.store.grades import appender, read_record, write_record
from skidpad.store.new_files import output_folder
from skidpad.store.reading import EPISODES, REPORT, RETRIES, SCENARIOS, read_lines
from skidpad.store.writing import difference

HUNT, TRIED = "hunt.json", "tried"
_LOCK = ".lock"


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
        self.tried = {line.scenario.id: line for line, _ in read_lines(path / SCENARIOS, Tried)}

    def episodes(self) -> Iterator[Episode]:
        for episode, _ in read_lines(self.path / EPISODES, Episode):
            if episode.scenario not in self.tried:
                raise InputError(f"{self.path / EPISODES}: {episode.id} is not part of this hunt; remove it")
            yield episode

    def episode(self, name: str) -> Episode:
        episodes = {episode.id: episode for episode in self.episodes()}
        if (episode := episodes.get(name.removesuffix(":1"))) is None:
            raise InputError(f"{self.path}: no episode {name}{did_you_mean(name, episodes)}")
        return episode

    def file_of(self, scenario: str) -> Path:
        return self.path / TRIED / f"{scenario}.yaml"


class HuntWriter(HuntFolder):
    """As in a run, episodes that broke are set aside on resuming. They go back into the budget."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        if errors := [episode for episode in self.episodes() if episode.safety == "error"]:
            earlier = [episode for episode, _ in read_lines(path / RETRIES, Episode)]
            appender(path / RETRIES, chain(earlier, (error for error in errors if error not in earlier)))
        self.append = appender(path / EPISODES, (e for e in self.episodes() if e.safety != "error"))
        played = {episode.scenario for episode in self.episodes()}
        for name in self.tried.keys() - played:
            with writing(path):
                self.file_of(self.tried.pop(name).scenario.id).unlink(missing_ok=True)
        self._append_tried = appender(path / SCENARIOS, self.tried.values())

    def add(self, tried: Tried, text: str) -> None:
        """Before its first episode."""
        self.write(self.file_of(tried.scenario.id), text)
        self._append_tried(tried)
        self.tried[tried.scenario.id] = tried

    def write(self, file: Path, text: str) -> None:
        with writing(file):
            file.parent.mkdir(exist_ok=True)
        replace_file(file, [text])

    def finish(self, findings: Findings) -> None:
        self.file.findings = findings
        write_record(self.path / HUNT, self.file)


@contextmanager
def open_hunt_folder(path: Path, new: HuntFile) -> Iterator[HuntWriter]:
    """Holds the folder's lock. If bad input stops a new hunt before its first episode, nothing is left."""
    with output_folder(path), ExitStack() as stack:
        is_new = not (path / HUNT).exists()
        if is_new and any(not entry.name.startswith(".") for entry in path.iterdir()):
            raise InputError(f"{path}: holds other files and is not a hunt; give a new or empty --out")
        try:
            stack.enter_context(FileLock(path / _LOCK, timeout=0))
        except Timeout:
            raise InputError(f"{path}: another hunt is writing to this folder") from None
        if (path / HUNT).exists():
            old = read_record(path / HUNT, HuntFile)
            changed = (f"{name} changed" for name, value in new.scope.items() if old.scope.get(name) != value)
            if cause := difference(old.run, new.run) or next(changed, None):
                raise InputError(f"{path}: cannot resume this hunt, because {cause}; give another --out")
            new.run.started, is_new = old.run.started, False
        write_record(path / HUNT, new)
        with writing(path):
            (path / REPORT).unlink(missing_ok=True)
        writer = HuntWriter(path)
        try:
            yield writer
        except InputError:
            if is_new and next(writer.episodes(), None) is None:
                stack.close()
                _remove(writer)
            raise


def _remove(folder: HuntFolder) -> None:
    own = (folder.path / name for name in (HUNT, EPISODES, SCENARIOS, _LOCK))
    with writing(folder.path):
        for file in (*map(folder.file_of, folder.tried), *own):
            file.unlink(missing_ok=True)
        if folder.tried:
            (folder.path / TRIED).rmdir()
