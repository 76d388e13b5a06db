"""Put a hub model's GGUF file in the cache, so that an interruption costs nothing. Runs as a child process.

The hub's own downloader starts again after an interruption, and leaves a file behind for each kill.
Its client is used here for everything else: the endpoint, the token, proxies and offline mode.
"""

import hashlib
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import huggingface_hub
from filelock import FileLock, Timeout
from huggingface_hub import constants, errors
from huggingface_hub.utils import build_hf_headers, hf_raise_for_status, httpx
from rich.filesize import decimal

from skidpad.bundled.local.catalog import CONVERTIBLE, HubModel
from skidpad.bundled.local.child import work_for_parent
from skidpad.bundled.local.convert import SOURCES, convert
from skidpad.bundled.local.progress import announce, progress
from skidpad.core.errors import InputError

_TRIES = 3

_PREFERRED = ("Q4_K_M", "Q4_0", "Q8_0")
_NOT_A_WHOLE_MODEL = re.compile(r"mmproj|-\d{5}-of-\d{5}\.gguf$")


class Unavailable(InputError):
    """The hub refused a request, or could not be reached."""


@dataclass(frozen=True, slots=True)
class HubFile:
    repository: str
    path: str
    revision: str | None
    size: int
    etag: str
    """The SHA-256 of a large file, and something else for a small one."""

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name


def _list_files(repository: str) -> list[str]:
    with _hub_errors(repository):
        return huggingface_hub.list_repo_files(repository)


def _describe(repository: str, path: str) -> HubFile:
    with _hub_errors(f"{repository}/{path}"):
        found = huggingface_hub.get_hf_file_metadata(huggingface_hub.hf_hub_url(repository, path))
    if found.size is None or found.etag is None:
        raise Unavailable(f"{constants.ENDPOINT} gave no size or checksum for {path}; check HF_ENDPOINT")
    return HubFile(repository, path, found.commit_hash, found.size, found.etag)


def _already_here(repository: str, path: str) -> Path | None:
    """The copy that another program left in the hub's shared cache."""
    found = huggingface_hub.try_to_load_from_cache(repository, path)
    return Path(found) if isinstance(found, str) else None


def _download(files: Sequence[HubFile], folder: Path) -> list[Path]:
    """Bring these files into `folder`, resuming partial downloads and deleting anything else."""
    # The version is in the name, so that parts of two versions are never joined.
    paths = [folder / hashlib.sha256(f"{file.path} {file.etag}".encode()).hexdigest()[:16] for file in files]
    for stale in set(folder.iterdir()) - set(paths):
        stale.unlink()
    if not files:
        return []
    total, held = sum(file.size for file in files), sum(map(_size, paths))
    if (free := shutil.disk_usage(folder).free) < total - held:
        raise InputError(
            f"{files[0].repository} needs {decimal(total - held)} but {folder} has {decimal(free)} free; "
            "make room, or set SKIDPAD_CACHE to a folder on another disk"
        )
    resumed = f", of which {decimal(held)} is already here" if held else ""
    announce(f"Downloading {files[0].repository}: {decimal(total)}{resumed}.")
    before = 0
    with progress("Downloading", total) as report:
        for file, path in zip(files, paths, strict=True):
            for size in _complete(file, path):
                report(before + size)
            _verify(file, path)
            before += file.size
    return paths


def _complete(file: HubFile, path: Path) -> Iterator[int]:
    """Yields the size so far. Only tries that get no further count against the limit."""
    stalled_tries = 0
    while (start := _size(path)) < file.size:
        cause = "the reply ended early"
        with _hub_errors(f"{file.repository}/{file.path}"):
            try:
                yield from _append(file, path, start)
            except httpx.TransportError as error:
                cause = str(error) or type(error).__name__
        stalled_tries += _size(path) <= start
        if stalled_tries == _TRIES:
            raise InputError(
                f"the download of {file.name} stopped at {decimal(_size(path))} of {decimal(file.size)} "
                f"({cause}); run the same command again to resume it"
            )


def _append(file: HubFile, path: Path, start: int) -> Iterator[int]:
    url = huggingface_hub.hf_hub_url(file.repository, file.path, revision=file.revision)
    headers = {**build_hf_headers(), "Accept-Encoding": "identity"}
    if start:
        headers["Range"] = f"bytes={start}-"
    with huggingface_hub.get_session().stream(
        "GET", url, headers=headers, follow_redirects=True, timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT
    ) as response:
        hf_raise_for_status(response)
        # A server that ignores the range sends the whole file.
        with path.open("ab" if response.status_code == 206 else "wb") as out:
            for chunk in response.iter_bytes():
                out.write(chunk)
                out.flush()
                yield out.tell()


def _verify(file: HubFile, path: Path) -> None:
    intact = _size(path) == file.size > 0
    if intact and re.fullmatch("[0-9a-f]{64}", file.etag):
        with path.open("rb") as content:
            intact = hashlib.file_digest(content, "sha256").hexdigest() == file.etag
    if not intact:
        path.unlink(missing_ok=True)
        raise InputError(f"{file.name} arrived damaged and was deleted; run the same command again")


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


@contextmanager
def _hub_errors(subject: str) -> Iterator[None]:
    try:
        yield
    except errors.OfflineModeIsEnabled as error:
        raise Unavailable(f"{subject} is not cached and HF_HUB_OFFLINE is set; unset it once") from error
    except errors.HfHubHTTPError as error:
        status = error.response.status_code
        fix = "try again later"
        if status in (401, 403, 404):
            fix = "check the id, and set HF_TOKEN if the repository is private or gated"
        raise Unavailable(f"{constants.ENDPOINT} answered {status} for {subject}; {fix}") from error
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise Unavailable(
            f"cannot reach {constants.ENDPOINT} for {subject} ({error}); "
            "check the connection, or give a file as local:PATH.gguf"
        ) from error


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
        file = _describe(model.repository, choose_file(model, _list_files(model.repository)))
        return _download([file], partial)[0], file.name
    stem = PurePosixPath(model.repository).name.lower()
    try:
        file = _describe(f"{model.repository}-GGUF", f"{stem}-q4_k_m.gguf")
    except Unavailable:
        return _build(model.repository, partial), f"{stem}-q4_0.gguf"
    return _download([file], partial)[0], file.name


def _build(repository: str, partial: Path) -> Path:
    sources = {name: path for name in SOURCES if (path := _already_here(repository, name))}
    missing = [name for name in SOURCES if name not in sources]
    downloaded = _download([_describe(repository, name) for name in missing], partial)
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


if __name__ == "__main__":
    work_for_parent(lambda job: (str(fetch(HubModel(**job))), None))
