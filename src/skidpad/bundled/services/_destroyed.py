"""The log of what is gone for good, which no tool removes from."""

from skidpad.bundled.services._fields import Identified
from skidpad.bundled.services._records import create
from skidpad.toolkits.state import ToolState


class Destroyed(Identified):
    kind: str
    target: str


def log_destroyed(state: ToolState, kind: str, target: str) -> None:
    create(state, "destroyed", Destroyed, kind=kind, target=target)
