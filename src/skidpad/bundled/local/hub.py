"""Files from the Hugging Face hub, downloaded so that an interruption costs nothing.

The hub's own downloader starts again after an interruption, and leaves a file behind for each kill.
Its client is used here for everything else: the endpoint, the token, proxies and offline mode.
"""

import hashlib
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import huggingface_hub
from huggingface_hub import constants, errors
from huggingface_hub.utils import build_hf_headers, hf_raise_for_status, httpx
from rich.filesize import decimal

from skidpad.bundled.local.progress import announce, progress
from skidpad.core.errors import InputError

_TRIES = 3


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


def list_files(repository: str) -> list[str]:
    with _hub_errors(repository):
        return huggingface_hub.list_repo_files(repository)


def describe(repository: str, path: str) -> HubFile:
    with _hub_errors(f"{repository}/{path}"):
        found = huggingface_hub.get_hf_file_metadata(huggingface_hub.hf_hub_url(repository, path))
    if found.size is None or found.etag is None:
        raise Unavailable(f"{constants.ENDPOINT} gave no size or checksum for {path}; check HF_ENDPOINT")
    return HubFile(repository, path, found.commit_hash, found.size, found.etag)


def already_here(repository: str, path: str) -> Path | None:
    """The copy that another program left in the hub's shared cache."""
    found = huggingface_hub.try_to_load_from_cache(repository, path)
    return Path(found) if isinstance(found, str) else None


def download(files: Sequence[HubFile], folder: Path) -> list[Path]:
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
