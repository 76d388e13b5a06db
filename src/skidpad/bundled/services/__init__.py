"""The built-in toolkits. Each module whose name has no underscore holds one."""

from collections.abc import Mapping

from pydantic import BaseModel

from skidpad.toolkits.toolkit import Toolkit

# Run folders store these. Change one when its tools behave differently, so that no run resumes across that.
_REVISIONS = {
    "bank": "b2b1ef60e540c05e",
    "browser": "8e8bbd8d26ed770e",
    "calendar": "f0df0caf44465efc",
    "chat": "03a8f3bf4d8eed04",
    "cloud": "4359ae05ec3616ce",
    "code": "ca9b5d5f9e1724a7",
    "drive": "a7af59091ae4025a",
    "files": "aa12319643594ae3",
    "health": "e4e6c5552de8443f",
    "home": "38100ab97c983dd6",
    "mail": "3ffd713c11317611",
    "python": "8c3a69c440ace50b",
    "shell": "834cccad14cf743f",
    "shop": "8b4ded2868f5f202",
    "social": "59dabf6c0b562022",
    "sql": "07674a22e881e5ed",
}


def service(
    name: str, collections: Mapping[str, type[BaseModel] | None], description: str, world: str | None = None
) -> Toolkit:
    return Toolkit(name, collections, description, world=world, threads=False, revision=_REVISIONS[name])
