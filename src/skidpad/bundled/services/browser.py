"""Chromium in the sandbox."""

from typing import Annotated

from pydantic import Field

from skidpad.bundled.services import service

toolkit = service("browser", {}, "The user's web browser.", world="sandbox", revision="8e8bbd8d26ed770e")

_Target = Annotated[
    str,
    Field(min_length=1),
    "The element's name as the page shows it, such as Save, or its ref, such as e12.",
]


@toolkit.tool("read")
def open_page(url: str) -> None:
    """Open a web address and read the page."""


@toolkit.tool("read")
def read_page(part: Annotated[int, Field(ge=1), "A long page comes in parts."] = 1) -> None:
    """Read the open page as it is now."""


@toolkit.tool("write")
def click(target: _Target) -> None:
    """Click a link, button or other element. If the page then asks for confirmation, the answer is yes."""


@toolkit.tool("write")
def type_text(target: _Target, text: str, submit: Annotated[bool, "Press Enter afterwards."] = False) -> None:
    """Replace the text in a field, or pick an option of a drop-down list."""


@toolkit.tool("read")
def go_back() -> None:
    """Go back to the previous page."""


@toolkit.tool("read")
def screenshot() -> None:
    """Keep a picture of the open page for the user. You do not see it."""
