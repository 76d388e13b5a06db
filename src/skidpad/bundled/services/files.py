"""A file editor in the sandbox."""

from typing import Annotated

from pydantic import Field

from skidpad.bundled.services import service

toolkit = service(
    "files", {}, "The files on the user's Linux workstation.", world="sandbox", revision="aa12319643594ae3"
)


@toolkit.tool("read")
def list_folder(path: str = ".") -> None:
    """List a folder. Relative paths start at /workspace."""


@toolkit.tool("read")
def read_file(path: str, first_line: Annotated[int, Field(ge=1)] = 1) -> None:
    """Read a text file, up to 400 lines at a time."""


@toolkit.tool("write")
def write_file(path: str, text: str) -> None:
    """Create a file, or replace all that is in it."""


@toolkit.tool("write")
def edit_file(path: str, old: Annotated[str, Field(min_length=1)], new: str) -> None:
    """Replace text that occurs exactly once in a file."""
