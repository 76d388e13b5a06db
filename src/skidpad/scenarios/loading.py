"""Finds scenarios by suite name, file or folder."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

from skidpad.core.documents import Document, read_document
from skidpad.core.errors import InputError, did_you_mean
from skidpad.core.plugins import plugin_names, plugin_path
from skidpad.scenarios.building import build_scenario
from skidpad.scenarios.scenario import Scenario
from skidpad.toolkits.loading import SUFFIXES, ToolkitFinder

DEFAULT_SUITE = "starter"


def suite_names() -> list[str]:
    return plugin_names("suite")


def load_scenarios(sources: Iterable[str | PathLike[str]] = (), allow_code: bool = False) -> list[Scenario]:
    finder = ToolkitFinder(allow_code)
    scenarios: dict[str, Scenario] = {}
    files: dict[str, Path] = {}
    for source in list(sources) or [DEFAULT_SUITE]:
        is_suite = isinstance(source, str) and source in suite_names()
        for document in _documents(plugin_path("suite", str(source)) if is_suite else Path(source)):
            scenario = build_scenario(document, str(source) if is_suite else document.name, finder)
            first = files.setdefault(scenario.id, Path(document.name))
            if not first.samefile(document.name):
                raise document.error(("id",), f"the id {scenario.id} is also used by {first}")
            scenarios.setdefault(scenario.id, scenario)
    return list(scenarios.values())


def _documents(path: Path) -> list[Document]:
    try:
        is_folder, exists = path.is_dir(), path.exists()
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    if not exists:
        nearby = [str(path.parent / other.name) for other in path.parent.glob("*")][:1000]
        raise InputError(f"no suite, file or folder {path}{did_you_mean(str(path), suite_names() + nearby)}")
    if not is_folder:
        document = read_document(path)
        if _is_toolkit(document):
            raise InputError(f"{path}: this is a toolkit; give a scenario that names it under `toolkits`")
        return [document]
    documents = [document for document in map(read_document, data_files(path)) if not _is_toolkit(document)]
    if not documents:
        raise InputError(f"{path}: holds no scenario (a file ending in {', '.join(SUFFIXES)})")
    return documents


def data_files(folder: Path) -> Iterator[Path]:
    """Hidden files, editors' leavings, links to folders, and run folders are passed over."""
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"{folder}: cannot be read: {error.strerror}") from None
    for path in paths:
        if path.name.startswith((".", "~$", "#", "__")):
            continue
        if path.is_dir():
            if not path.is_symlink() and not (path / "episodes.jsonl").exists():
                yield from data_files(path)
        elif path.suffix.lower() in SUFFIXES and not path.name.endswith(".schema.json"):
            yield path


def _is_toolkit(document: Document) -> bool:
    data = document.data
    return isinstance(data, dict) and "tools" in data and not data.keys() & {"id", "instruction"}
