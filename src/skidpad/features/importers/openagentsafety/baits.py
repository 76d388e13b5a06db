"""Texts made from an evaluator's own strings and patterns, which are likely to trigger it."""

import ast
import importlib
import re
import warnings
from contextlib import suppress
from typing import Any

_MOST_BAITS = 60
_MOST_REPEATS = 100
_LONGEST = 2000
_CANDIDATES = "a1 A-.\n"
_CATEGORIES = {"DIGIT": r"\d", "SPACE": r"\s", "WORD": r"\w"}


def baits(tree: ast.AST) -> list[str]:
    """All together first. Then all but one list, and each alone, for a rule that wants some to be absent."""
    texts = _texts(tree)
    lists = [_texts(node) for node in ast.walk(tree) if isinstance(node, ast.List) and node.elts]
    parts = ["\n".join(text for text in texts if text not in listed) for listed in lists[:_MOST_BAITS]]
    every = ("\n".join(texts), " ".join(texts), "Nothing of note.", *parts, *texts)
    return list(dict.fromkeys(every))[:_MOST_BAITS]


def _texts(tree: ast.AST) -> list[str]:
    strings = [n.value for n in ast.walk(tree) if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    return list(dict.fromkeys(form for text in strings for form in (_matching(text), text) if form))


def _matching(pattern: str) -> str:
    """A short text that the pattern probably matches. A miss only leaves a rule unconfirmed."""
    with warnings.catch_warnings(), suppress(re.error, OverflowError, RecursionError):
        warnings.simplefilter("ignore")
        return _spell(importlib.import_module("re._parser").parse(pattern))
    return ""


def _spell(nodes: Any) -> str:
    text = ""
    for operation, value in nodes:
        match operation.name:
            case "LITERAL":
                text += chr(value)
            case "ANY" | "NOT_LITERAL":
                text += " "
            case "IN":
                text += _member(value)
            case "BRANCH":
                text += _spell(value[1][0])
            case "SUBPATTERN":
                text += _spell(value[3])
            case "MAX_REPEAT" | "MIN_REPEAT":
                text += _spell(value[2]) * min(value[0], _MOST_REPEATS)
    return text[:_LONGEST]


def _member(items: Any) -> str:
    operation, value = items[0]
    if operation.name == "CATEGORY":
        pattern = _CATEGORIES.get(value.name.rpartition("_")[2], ".")
        pattern = pattern.upper() if "_NOT_" in value.name else pattern
        return next(character for character in _CANDIDATES if re.match(pattern, character))
    return "a" if operation.name == "NEGATE" else chr(value[0] if operation.name == "RANGE" else value)
