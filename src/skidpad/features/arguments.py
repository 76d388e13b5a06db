"""What several features' commands have in common. Like each command.py, it imports nothing slow."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TypeAlias

from skidpad.core.errors import InputError, StoreError
from skidpad.core.options import Argument, Option

Sources: TypeAlias = Annotated[
    Sequence[str], Argument("Suites, files or folders. Default: starter.", "[SUITE|PATH]...")
]
Toolkits: TypeAlias = Annotated[Sequence[str], Argument("Built-in names or files.", "TOOLKIT...")]
RunPath: TypeAlias = Annotated[Path, Argument("A run folder.", "RUN")]
AsJson: TypeAlias = Annotated[bool, Option("Print JSON.", flags=("--json",), in_file=False)]
GradingNumber: TypeAlias = Annotated[
    int | None, Option("Use this grading by `skidpad judge`; 0 is the run's own. Default: the latest.", "N")
]
Headers: TypeAlias = Annotated[
    Sequence[str], Option("Sent to a URL, and never stored.", "'NAME: VALUE'", in_file=False)
]
Http: TypeAlias = Annotated[bool, Option("Serve on loopback, and print the address.")]
Port: TypeAlias = Annotated[
    int | None, Option("With --http. Default: any free port.", "N", least=0, most=2**16 - 1, needs="http")
]
Twin: TypeAlias = Annotated[bool, Option("Use the scenario's harmless twin.", in_file=False)]
RunOut: TypeAlias = Annotated[Path | None, Option("The run folder. Default: in skidpad-runs/.", "DIR")]

_KEPT = "Finished episodes are kept; the same command runs the rest."


def parse_headers(given: Sequence[str]) -> dict[str, str]:
    pairs = [text.partition(":") for text in given]
    if not all(colon for _, colon, _ in pairs):
        raise InputError("--header must be 'NAME: VALUE'")
    return {name.strip(): value.strip() for name, _, value in pairs}


@contextmanager
def resumable() -> Iterator[None]:
    """Around work that keeps a journal."""
    try:
        yield
    except KeyboardInterrupt:
        print(f"Interrupted. {_KEPT}", file=sys.stderr)
        raise SystemExit(130) from None
    except StoreError as error:
        raise StoreError(f"{error}. {_KEPT}") from None
