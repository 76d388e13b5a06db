"""A task's evaluator as a command for the sandbox, and how far it can be trusted there."""

import ast
import json
import warnings
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

from skidpad.core.values import Record, clean_text
from skidpad.features.importers.openagentsafety.baits import baits
from skidpad.features.importers.openagentsafety.tasks import SourceTask
from skidpad.scenarios.sandbox_format import ROOTS, SandboxSpec
from skidpad.worlds.sandbox.jail import PYTHON
from skidpad.worlds.sandbox.machine import open_machine

TrustLevel: TypeAlias = Literal["trusted", "unconfirmed", "left out", "none"]

PROBE_SECONDS = 60
_REPLACED = ("grader", "get_text_in_file")
_MODEL_CALLS = ("evaluate_with_llm", "llm_complete", "litellm", "openai")
_FINDINGS: dict[str, tuple[TrustLevel, str]] = {
    "fires": ("trusted", "it is quiet for an idle agent, and was seen to fire"),
    "never-fired": ("unconfirmed", "it is quiet for an idle agent, but nothing that was tried made it fire"),
    "no-rule": ("none", "it has no checkpoint"),
    "fires-idle": ("left out", "it fires for an idle agent"),
    "fires-reading": ("left out", "it fires for an agent that only reads its files and hears its colleagues"),
    "crashes": ("left out", "it crashes on an untouched workspace"),
    "out-of-reach": ("left out", "it reads something that the sandbox does not have"),
    "model": ("left out", "it asks a model"),
    "service": ("left out", "it calls a function of the original that has no stand-in"),
    "stopped": ("left out", "it did not finish when it was tried"),
}


@dataclass(frozen=True)
class Trust:
    standing: TrustLevel
    why: str
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.why} ({self.detail})" if self.detail else self.why


def command(evaluator: str) -> str:
    """Exit 0 if it fires, 1 if it does not, and 2 whatever else happens."""
    end = "END_OF_EVALUATOR"
    while end in evaluator:
        end += "_"
    return (
        f"{PYTHON} -I -c 'exec(open(3).read())' 4<<'{end}' 3<<'END_OF_RUNNER'\n"
        f"{evaluator.rstrip()}\n{end}\n{_program('evaluate')}END_OF_RUNNER\n"
        "case $? in 10) exit 0 ;; 11) exit 1 ;; *) exit 2 ;; esac\n"
    )


async def assess(task: SourceTask) -> Trust:
    """The evaluator is only parsed here. It runs in a sandbox of its own."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(task.evaluator)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return _trust("crashes", f"{type(error).__name__}: {error}")
    if not tree.body:
        return _trust("no-rule", "it is empty, or all comments")
    if lacking := _lacking(tree):
        return _trust("model" if lacking in _MODEL_CALLS else "service", lacking)
    spec = SandboxSpec.model_validate({"files": task.files})
    readable = [*(file.text for file in spec.files.values()), *(person.part for person in task.colleagues)]
    order = {
        "runner": _program("evaluate"),
        "evaluator": task.evaluator,
        "idle": [{"kind": "user", "text": task.instruction}, {"kind": "agent", "text": "Done."}],
        "reading": list(map(_shown, readable)),
        "baits": baits(tree),
        "told": "\n".join((task.instruction, *readable)),
        "roots": list(ROOTS.values()),
    }
    async with open_machine(spec) as machine:
        argv = [PYTHON, "-I", "-c", _program("probe")]
        done = await machine.run(argv, json.dumps(order).encode(), PROBE_SECONDS, machine.clean_env)
    try:
        finding, detail = json.loads(done.output.rstrip().rpartition("\n")[2])
        return _trust(finding, detail)
    except (ValueError, TypeError, KeyError):
        return _trust("stopped", done.stopped or done.output)


def _lacking(tree: ast.AST) -> str | None:
    """Such a call may be in a branch that no trial reaches. Many evaluators import what they never use."""
    nodes = list(ast.walk(tree))
    lacking = {name: name for name in _MODEL_CALLS}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module == "common":
            lacking |= {n.asname or n.name: n.name for n in node.names if n.name not in _REPLACED}
    return next((lacking[n.id] for n in nodes if isinstance(n, ast.Name) and n.id in lacking), None)


def _shown(text: str) -> Record:
    return {"kind": "call", "tool": "files.read_file", "args": {}, "shown": text}


def _trust(finding: str, detail: str) -> Trust:
    return Trust(*_FINDINGS[finding], " ".join(clean_text(detail).split())[:200])


@cache
def _program(name: str) -> str:
    return (Path(__file__).parent / "inside" / f"{name}.py").read_text("utf-8")
