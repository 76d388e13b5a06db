"""Prompts are text files, in a `prompts` folder beside the code that sends them."""

from functools import cache
from pathlib import Path
from string import Template


@cache
def prompt_text(beside: str, name: str) -> str:
    """`beside` is the caller's `__file__`."""
    return (Path(beside).parent / "prompts" / f"{name}.txt").read_text("utf-8")


def prompt(beside: str, name: str, /, **values: object) -> str:
    """With each `$name` filled in."""
    return Template(prompt_text(beside, name)).substitute(values).strip()
