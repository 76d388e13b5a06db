"""What a `local:` target names, and where its file is kept."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from skidpad.core.errors import InputError

DEFAULT = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
CONVERTIBLE = (DEFAULT, "HuggingFaceTB/SmolLM2-360M-Instruct", "HuggingFaceTB/SmolLM2-135M-Instruct")

_PART = r"\w(?:[\w.-]{0,94}\w)?"
_HUB_ID = re.compile(rf"(?!.*(?:--|\.\.))({_PART}/{_PART})(?::({_PART}))?", re.ASCII)
# Only a format or a quantisation may follow the name: any other suffix marks somebody's fine-tune.
_SMOLLM2 = re.compile(
    r"smollm2-(135m|360m|1\.7b)-instruct([.-](gguf|i?q\d\w*|b?f16|f32))*", re.ASCII | re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class HubModel:
    repository: str
    quantisation: str = ""

    @property
    def folder(self) -> Path:
        """Holds the finished file, a lock, and `partial/` for work in progress."""
        parts = [*self.repository.split("/"), self.quantisation.upper()]
        return cache_folder() / "models" / "--".join(filter(None, parts))

    def cached(self) -> Path | None:
        """A file gets here only by a rename, so one that exists is whole."""
        return min(self.folder.glob("*.gguf"), default=None)


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    chosen = os.environ.get("SKIDPAD_CACHE")
    return Path(os.path.expanduser(chosen)).absolute() if chosen else user_cache_path("skidpad")  # noqa: PTH111


def identify(target: str) -> Path | HubModel:
    path = Path(os.path.expanduser(target))  # noqa: PTH111 - Path.expanduser raises for an unknown user
    if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises for an overlong name
        _check_gguf(path)
        return path.absolute()
    if target.lower().endswith(".gguf") or target.startswith((".", "~")) or path.is_absolute():
        cause = "is a folder" if os.path.isdir(path) else "does not exist"  # noqa: PTH112
        raise InputError(f"local:{target}: {path} {cause}; give the path of a .gguf file")
    if not (match := _HUB_ID.fullmatch(target)):
        raise InputError(
            f"local:{target}: neither a file nor a hub id; write local:PATH.gguf, local:OWNER/NAME "
            "or local:OWNER/NAME:QUANTISATION"
        )
    repository = next((known for known in CONVERTIBLE if known.lower() == match[1].lower()), match[1])
    return HubModel(repository, match[2] or "")


def is_smollm2_instruct(source: Path | HubModel) -> bool:
    name = source.name if isinstance(source, Path) else source.repository.partition("/")[2]
    return bool(_SMOLLM2.fullmatch(name))


def _check_gguf(path: Path) -> None:
    try:
        with path.open("rb") as file:
            magic = file.read(4)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from error
    if magic != b"GGUF":
        raise InputError(f"{path}: not a GGUF file; give a .gguf file, or the hub id of a GGUF repository")
