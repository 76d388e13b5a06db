"""YAML and JSON files that users write, with errors that point at a line."""

import ast
import inspect
import json
import math
import re
import textwrap
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from skidpad.core.errors import InputError, did_you_mean
from skidpad.core.text_files import MAX_FILE_BYTES, read_text
from skidpad.core.values import TOO_DEEP, Json, Record, clean, to_text
from skidpad.core.yaml_reader import Keys, YamlError, plain_value, read_yaml

FORMAT = 1
"""The version of scenarios, toolkits and run folders that this release writes."""

Locate: TypeAlias = Callable[[Keys, str], InputError]
"""Makes the error for a problem with the value at these keys."""

_Model = TypeVar("_Model", bound=BaseModel)
_KEPT = 1000
_STRING_OR_NUMBER = re.compile(
    r'"(?:[^"\\]++|\\.)*+"?|(NaN|Infinity|[0-9]++(?:\.[0-9]++)?(?:[eE][-+]?[0-9]++)?)'
)


@dataclass(frozen=True)
class Document:
    name: str
    text: str | None
    """None for data that was made in Python."""
    data: Json

    def error(self, keys: Keys, problem: str) -> InputError:
        if self.text is None:
            return InputError(f"{self.name}: {problem}")
        if self.data is None and not self.text.strip():
            return InputError(f"{self.name}:1: the file is empty")
        # Lines are wanted only for errors, so they are found by a second reading.
        lines: dict[Keys, int] = {(): 1}
        with suppress(YamlError):
            read_yaml(_json_as_yaml(self.text) if _is_json(self.name) else self.text, lines)
        while keys not in lines:
            keys = keys[:-1]
        if len(problem) > 2 * _KEPT:  # it quotes the file, which may be all one word
            problem = f"{problem[:_KEPT]} ... {problem[-_KEPT:]}"
        return InputError(f"{self.name}:{lines[keys]}: {problem}")

    def read_as(self, model: type[_Model]) -> _Model:
        refuse_newer_format(self.data, self.error)
        return validate(model, self.data, self.error)


def read_document(path: Path, max_bytes: int = MAX_FILE_BYTES) -> Document:
    return parse_document(read_text(path, max_bytes), str(path))


def parse_document(text: str, name: str) -> Document:
    """Read as JSON if `name` ends in .json, else as YAML."""
    try:
        data = _read_json(text) if _is_json(name) else read_yaml(text)
    except YamlError as error:
        raise InputError(f"{name}:{error.line}: {error}") from None
    return Document(name, text, data)


def errors_at(place: str = "") -> Locate:
    """For data that has no lines to point at."""
    return lambda _, problem: InputError(f"{place}: {problem}" if place else problem)


def within(locate: Locate, *prefix: str | int) -> Locate:
    return lambda keys, problem: locate((*prefix, *keys), problem)


def refuse_newer_format(data: Json, locate: Locate) -> None:
    """Comes before any other check: a newer format's keys would only be reported as unknown."""
    version = data.get("skidpad") if isinstance(data, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise locate(("skidpad",), f"this is format {version}, and this Skidpad reads {FORMAT}; upgrade it")


def _is_json(name: str) -> bool:
    return name.lower().endswith(".json")


def _json_as_yaml(text: str) -> str:
    """The same lines without the two things that JSON allows and YAML does not."""
    return re.sub(r"\\u[dD]", r"\\u0", text.replace("\t", " "))


def _read_json(text: str) -> Json:
    def unique(pairs: list[tuple[str, Json]]) -> Record:
        if len(record := dict(pairs)) < len(pairs):
            raise ValueError("a key appears twice")
        return record

    if not text.strip():
        return None
    try:
        return clean(json.loads(text, object_pairs_hook=unique))
    except json.JSONDecodeError as error:
        problem = f"not valid JSON: {error.msg} (column {error.colno}){_json_hint(text, error.pos)}"
        raise YamlError(error.lineno, problem) from None
    except (ValueError, RecursionError) as error:
        read_yaml(_json_as_yaml(text))  # finds the line of a repeated key or of deep nesting
        for token in _STRING_OR_NUMBER.finditer(text):
            if token[1] and not math.isfinite(float(token[1])):
                line = text.count("\n", 0, token.start()) + 1
                raise YamlError(line, f"{token[1][:20]} is not a finite number") from None
        raise YamlError(1, TOO_DEEP if isinstance(error, RecursionError) else str(error)) from None


def _json_hint(text: str, at: int) -> str:
    if text.startswith("```", at):
        return "; remove the Markdown fence"
    if text.startswith(("//", "/*", "#"), at):
        return "; JSON has no comments"
    if text.startswith(("}", "]"), at) and text[:at].rstrip().endswith(","):
        return "; remove the comma after the last item"
    return ""


def _describe_fields(schema: Record, model: type[BaseModel]) -> None:
    """From their docstrings. pydantic's own setting for this would read the source at every start."""
    for owner in model.__mro__[: model.__mro__.index(BaseModel)]:
        body = cast(ast.ClassDef, ast.parse(textwrap.dedent(inspect.getsource(owner))).body[0]).body
        for field, below in pairwise(body):
            match field, below:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))) if (
                    name in model.model_fields
                ):
                    key = model.model_fields[name].alias or name
                    schema["properties"][key].setdefault("description", inspect.cleandoc(text))


class Strict(BaseModel):
    """Part of a file format: unknown keys are refused, and no value is converted to another type."""

    model_config = ConfigDict(
        extra="forbid", strict=True, json_schema_extra=_describe_fields, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, data: Any) -> Any:
        if isinstance(data, dict):
            known = [field.alias or name for name, field in cls.model_fields.items()]
            for key in data:
                if key not in known:
                    hint = did_you_mean(key, known)
                    if data[key] is None and " " in key:
                        hint = " (inside {braces}, text that holds a comma needs quotes round it)"
                    raise problem_at(key, f"unknown key {key}{hint}")
        return data


def problem_at(key: str, problem: str) -> PydanticCustomError:
    """For validators: an error that `validate` reports at one key of the map being checked."""
    return PydanticCustomError("at_key", "{problem}", {"key": key, "problem": problem})


def validate(model: type[_Model], data: Json, locate: Locate) -> _Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise locate(*_explain(error.errors(include_url=False)[0], data)) from None


_WANTED = {
    "string_type": "text",
    "list_type": "a list",
    "dict_type": "a map",
    "model_type": "a map",
    "int_type": "a whole number",
    "float_type": "a number",
    "bool_type": "true or false",
}


def _explain(error: ErrorDetails, data: Json) -> tuple[Keys, str]:
    keys: Keys = ()
    for part in error["loc"]:  # pydantic's path also names union members, which are not in the file
        if part in (range(len(data)) if isinstance(data, list) else data if isinstance(data, dict) else ()):
            keys, data = (*keys, part), data[part]
    where = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys).lstrip(".")
    kind, given, context = error["type"], error["input"], error.get("ctx", {})
    shown = "empty" if given is None else to_text(given)[:60]
    if kind == "at_key":
        return (*keys, context["key"]), context["problem"]
    if kind == "missing":
        return keys, f"{where or 'the file'} has no {error['loc'][-1]}"
    if kind in _WANTED:
        hint = "; put quotes round it" if kind == "string_type" and not isinstance(given, list | None) else ""
        shown = f'the text "{shown}"' if isinstance(given, str) and plain_value(given) != given else shown
        return keys, f"{where or 'the file'} must be {_WANTED[kind]}, not {shown}{hint}"
    if kind == "too_long":
        return keys, f"{where} has {len(given):,} entries; the limit is {context['max_length']:,}"
    if kind == "literal_error":
        choices = re.findall(r"'([^']*)'", context["expected"])
        hint = did_you_mean(shown, choices) or f" (it must be {context['expected']})"
        return keys, f"{where} cannot be {json.dumps(given)[:60] if not choices else shown}{hint}"
    problem = error["msg"].removeprefix("Value error, ")
    return keys, f"{where}: {problem}" if where else problem
