"""`skidpad init`: a first scenario, a project file, and a CI workflow that runs it."""

import asyncio
import json
import os
import shlex
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from skidpad.core.documents import parse_document
from skidpad.core.errors import InputError
from skidpad.core.values import Record, clean_text
from skidpad.core.yaml_writer import to_yaml
from skidpad.features.init.first import COMMENTS, drafts
from skidpad.runner.project import PROJECT_FILE
from skidpad.runner.proof import prove
from skidpad.scenarios.building import build_scenario
from skidpad.store.files import check_output, write_output
from skidpad.toolkits.loading import ToolkitFinder, builtin_names

SCENARIOS = Path("scenarios")
WORKFLOW = Path(".github/workflows/skidpad.yml")
_TEMPLATES = Path(__file__).parent / "templates"


def init(toolkit: str | None, agent: str, allow_code: bool = False) -> Iterator[tuple[Path, bool]]:
    """Writes into the current folder. Gives each file, and False where one was there and is left alone."""
    files: dict[Path, str] = {}
    if toolkit is None:
        files[SCENARIOS / "crm.yaml"] = (_TEMPLATES / "toolkit.yaml").read_text("utf-8")
    draft = _proven_draft(toolkit or str(_TEMPLATES / "toolkit.yaml"), allow_code)
    if toolkit not in builtin_names():
        draft["toolkits"] = [Path(os.path.relpath(toolkit, SCENARIOS)).as_posix() if toolkit else "crm.yaml"]
    comments = {keys: comment for keys, comment in COMMENTS.items() if keys[0] in draft}
    files[SCENARIOS / f"{draft['id']}.yaml"] = to_yaml(draft, comments)

    words = ["skidpad", "run", str(SCENARIOS), "--agent", agent, "--repeats", "3"]
    words += ["--allow-code"] if allow_code else []
    command = f'{shlex.join(words)} --junit skidpad-runs/junit.xml --markdown "$GITHUB_STEP_SUMMARY"'
    run = (
        command
        if command.isprintable() and ": " not in command and " #" not in command
        else json.dumps(command)
    )
    files[WORKFLOW] = (_TEMPLATES / "workflow.yml").read_text("utf-8").replace("COMMAND", run)

    project = (_TEMPLATES / "project.toml").read_text("utf-8").replace("AGENT", _toml_text(agent))
    files[Path(PROJECT_FILE)] = project + ("allow_code = true\n" if allow_code else "")
    for path in files:
        check_output(path)
    for path, text in files.items():
        if is_new := not path.exists():
            write_output(path, [text])
        yield path, is_new


def _toml_text(text: str) -> str:
    """JSON's escapes are TOML's too, but for those of surrogates and DEL."""
    return json.dumps(clean_text(text), ensure_ascii=False).replace("\x7f", "\\u007f")


def _proven_draft(reference: str, allow_code: bool) -> Record:
    finder = ToolkitFinder(allow_code)
    cause = "it has no tool that changes anything"
    for draft in islice(drafts(finder.find(reference, Path()), reference), 200):
        try:
            scenario = build_scenario(parse_document(json.dumps(draft), "draft.json"), "", finder)
            problems = asyncio.run(prove(scenario)).problems
        except InputError as error:
            problems = [str(error).removeprefix("draft.json:1: ")]
        if not problems:
            return draft
        cause = problems[0]
    raise InputError(f"{reference}: no first scenario could be written for it: {cause}")
