"""How `released/commands.json` and `released/names.json` were made, after the folders. No test runs this.

    PYTHONPATH=tests OLD/bin/python tests/compatibility/method/freeze_surface.py

OLD is a virtual environment with the release in it.
"""

import builtins
import inspect
import json
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from compatibility.members import describe, live_objects
from compatibility.outcomes import RELEASED
from pydantic import BaseModel, TypeAdapter

import skidpad
import skidpad.guard
from skidpad.cli import app

EXPORTED = ("Run", "Task", "Toolkit", "ToolState", "FaultyCall", "Guard")
DOCUMENTED = {"Conversation": ("hear", "tools", "wrap"), "Decision": ("args", "reason", "tool")}


def commands(command, words=()):
    flags, arguments = {}, []
    for one in command.params:
        traits = ["required"] if one.required else []
        traits += ["repeatable"] if one.multiple or one.nargs == -1 else []
        if not one.opts[0].startswith("-"):
            arguments.append(" ".join([one.name, *traits]))
            continue
        annotation = str(one.type_descriptor.annotation)
        kind = (
            "switch" if one.is_flag else "number" if "int" in annotation or "float" in annotation else "text"
        )
        flags |= dict.fromkeys([*one.opts, *one.secondary_opts], " ".join([kind, *traits]))
    children = getattr(command, "commands", {})
    yield " ".join(words), {"commands": list(children), "arguments": arguments, "flags": flags}
    for name, child in children.items():
        yield from commands(child, (*words, name))


def members(kind, value):
    """All of an exported class, the documented part of the guard's objects, and a record's data."""
    names = [name for name in dir(value) if not name.startswith("_")]
    if kind in DOCUMENTED:
        names = DOCUMENTED[kind]
    elif "." in kind:  # inside a record, only the stored fields are documented
        names = sorted(TypeAdapter(type(value)).dump_python(value, mode="json"))
    elif kind not in EXPORTED:
        names = [n for n in names if not hasattr(BaseModel, n) and not inspect.isroutine(getattr(value, n))]
    return {
        name: describe(member) if inspect.ismethod(member := getattr(value, name)) else None for name in names
    }


def write(name, data):
    (RELEASED / name).write_text(json.dumps(data, indent=1) + "\n")


if __name__ == "__main__":
    write("commands.json", dict(commands(typer.main.get_command(app))))
    modules = {skidpad: dir(skidpad), skidpad.guard: skidpad.guard.__all__}
    exports = {f"{m.__name__}.{name}": describe(getattr(m, name)) for m in modules for name in modules[m]}
    builtins.handed_out = {}
    with TemporaryDirectory() as folder:
        objects = live_objects(builtins.handed_out, Path(folder))
        write("names.json", {"exports": exports, "objects": {k: members(k, v) for k, v in objects.items()}})
