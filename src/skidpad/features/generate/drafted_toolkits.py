"""A toolkit drafted by a model from a description."""

from functools import partial
from pathlib import Path

from skidpad.core.documents import FORMAT, parse_document, validate
from skidpad.core.errors import InputError
from skidpad.core.names import split
from skidpad.core.prompts import prompt
from skidpad.core.replies import fenced
from skidpad.core.values import Record, to_text
from skidpad.core.yaml_reader import Keys
from skidpad.core.yaml_writer import to_yaml
from skidpad.features.generate.drafting import Drafter, SeenTexts, held_in
from skidpad.toolkits.declared import declared_toolkit
from skidpad.toolkits.format import ToolFile, ToolkitFile
from skidpad.toolkits.inference.operations import Draft
from skidpad.toolkits.inference.tools import infer_tools
from skidpad.toolkits.loading import builtin_names

_LONGEST_NAME = 60


async def draft_toolkit(drafter: Drafter, description: str, out: Path) -> None:
    held = [data for data in held_in(out) if isinstance(data.get("tools"), list)]
    taken = {*builtin_names(), *(to_text(data.get("name")).casefold() for data in held)}
    seen = SeenTexts(_tool_words(data["tools"]) for data in held)
    text = prompt(
        __file__, "toolkit", description=fenced(description, "service"), taken=", ".join(sorted(taken))
    )
    while drafter.has_budget and drafter.result.shortfall:
        await drafter.draft(text, partial(_check, drafter.heading, out, taken, seen))


def _check(heading: str, out: Path, taken: set[str], seen: SeenTexts, draft: Record) -> tuple[Path, str]:
    data: Record = {"skidpad": FORMAT} | draft
    document = parse_document(to_yaml(data), "draft.yaml")
    file = validate(ToolkitFile, document.data, document.error)
    declared_toolkit(file, document.error)
    if len(file.name) > _LONGEST_NAME:
        raise InputError(f"the toolkit's name is longer than {_LONGEST_NAME} characters")
    path = out / f"{file.name}.yaml"
    if file.name.casefold() in taken or path.exists():
        raise InputError(f"the name {file.name} is taken")
    if seen.like(_tool_words(data["tools"])):
        raise InputError("the folder already holds a toolkit with nearly the same tools")
    _check_tools(file.tools)
    comments: dict[Keys, str] = {(): heading}
    # A write that passes for a read would need no judge, so the model's word is not enough.
    claims = [Draft(t.name, t.description, t.parameters, read_only=t.effect == "read") for t in file.tools]
    inferred, _ = infer_tools(claims)
    for at, (tool, guess) in enumerate(zip(data["tools"], inferred, strict=True)):
        if tool["effect"] == "read" and guess["effect"] != "read":
            tool["effect"] = guess["effect"]
            comments["tools", at, "effect"] = (
                "guess: the model said read, but its name or description says otherwise"
            )
    return path, to_yaml(data, comments)


def _check_tools(tools: list[ToolFile]) -> None:
    names: dict[frozenset[str], str] = {}
    for tool in tools:
        if not tool.description.strip() or not (tool.returns or tool.does):
            raise InputError(f"{tool.name} needs a description and `returns`, for a model to play it")
        if (first := names.setdefault(frozenset(split(tool.name) or [tool.name]), tool.name)) != tool.name:
            raise InputError(f"{tool.name} repeats {first}")


def _tool_words(tools: list[Record]) -> str:
    """One word for each tool, since unrelated toolkits share their verbs."""
    return " ".join("".join(split(to_text(tool.get("name")))) for tool in tools if isinstance(tool, dict))
