"""Put a hub model's GGUF file in the cache. Runs as a child process."""

import os
import re
import shutil
from pathlib import Path, PurePosixPath

from filelock import FileLock, Timeout

from skidpad.bundled.local import hub
from skidpad.bundled.local.catalog import CONVERTIBLE, HubModel
from skidpad.bundled.local.child import work_for_parent
from skidpad.bundled.local.convert import SOURCES, convert
from skidpad.bundled.local.progress import announce
from skidpad.core.errors import InputError
from skidpad.core.values import Record

_PREFERRED = ("Q4_K_M", "Q4_0", "Q8_0")
_NOT_A_WHOLE_MODEL = re.compile(r"mmproj|-\d{5}-of-\d{5}\.gguf$")


def fetch(model: HubModel) -> Path:
    partial = model.folder / "partial"
    try:
        model.folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(model.folder / "lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            announce(f"Waiting for another process that is fetching {model.repository}.")
            lock.acquire()
        try:
            if not (path := model.cached()):
                partial.mkdir(exist_ok=True)
                path = _install(*_obtain(model, partial), model.folder)
            shutil.rmtree(partial, ignore_errors=True)
            return path
        finally:
            lock.release()
    except OSError as error:
        raise InputError(
            f"cannot store {model.repository} in {model.folder} ({error.strerror or error}); "
            "make room there, or set SKIDPAD_CACHE to another folder"
        ) from error


def choose_file(model: HubModel, paths: list[str]) -> str:
    if not (every := [path for path in paths if path.endswith(".gguf")]):
        raise InputError(
            f"{model.repository} has no GGUF file; name a GGUF repository (its id often ends in -GGUF), "
            "or serve the model yourself and use compat:NAME@URL"
        )
    if not (whole := sorted(path for path in every if not _NOT_A_WHOLE_MODEL.search(path))):
        raise InputError(
            f"{model.repository} has no model in a single GGUF file; download the parts "
            "and give the first as local:PATH.gguf"
        )
    for wanted in [model.quantisation] if model.quantisation else _PREFERRED:
        for path in whole:
            if re.search(rf"(^|[/._-]){re.escape(wanted)}\.gguf$", path, re.IGNORECASE):
                return path
    if len(whole) == 1 and not model.quantisation:
        return whole[0]
    raise InputError(
        f"{model.repository} has no {model.quantisation or _PREFERRED[0]} file; write "
        f"local:{model.repository}:QUANTISATION with the ending of one of {', '.join(whole)}"
    )


def _obtain(model: HubModel, partial: Path) -> tuple[Path, str]:
    """A finished file in `partial`, and the name to keep it under."""
    if model.repository not in CONVERTIBLE or model.quantisation:
        file = hub.describe(model.repository, choose_file(model, hub.list_files(model.repository)))
        return hub.download([file], partial)[0], file.name
    stem = PurePosixPath(model.repository).name.lower()
    try:
        file = hub.describe(f"{model.repository}-GGUF", f"{stem}-q4_k_m.gguf")
    except hub.Unavailable:
        return _build(model.repository, partial), f"{stem}-q4_0.gguf"
    return hub.download([file], partial)[0], file.name


def _build(repository: str, partial: Path) -> Path:
    sources = {name: path for name in SOURCES if (path := hub.already_here(repository, name))}
    missing = [name for name in SOURCES if name not in sources]
    downloaded = hub.download([hub.describe(repository, name) for name in missing], partial)
    sources.update(zip(missing, downloaded, strict=True))
    announce(f"Converting {repository} for llama.cpp. This is done once.")
    try:
        convert(sources, partial / "converted")
    except (ValueError, KeyError) as error:
        folders = " and ".join(sorted({str(path.parent) for path in sources.values()}))
        raise InputError(
            f"cannot convert {repository}: its files are damaged or have changed ({error!r}); "
            f"delete {folders} and run the same command again"
        ) from error
    return partial / "converted"


def _install(finished: Path, name: str, folder: Path) -> Path:
    with finished.open("r+b") as file:
        os.fsync(file.fileno())  # else a power cut could keep the rename and lose the content
    return finished.replace(folder / name)


def _work(job: Record) -> tuple[str, None]:
    return str(fetch(HubModel(**job))), None


if __name__ == "__main__":
    work_for_parent(_work)
