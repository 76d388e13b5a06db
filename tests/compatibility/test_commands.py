"""Every released command, flag and argument is still taken. A release may add to them, and not take away."""

import json
import re
from importlib.metadata import version
from pathlib import Path

import pytest
import yaml
from compatibility.outcomes import RELEASED, read

COMMANDS = read(RELEASED / "commands.json")
LEAVES = [name for name, command in COMMANDS.items() if not command["commands"]]

# Without these, a command that needs no argument would start real work.
STOP_EARLY = {
    **dict.fromkeys(("run", "list", "check", "fidelity"), "--only nothing"),
    "coverage": "--toolkit nothing",
    "init": "--agent nothing",
}
# Enough for each command to get as far as checking the values of its repeatable flags.
VALID = {
    "run": "scenario.yaml --agent ollama:agent",
    "list": "scenario.yaml",
    "check": "scenario.yaml",
    "judge": "graded-run",
    "calibrate": "graded-run",
    "fidelity": "scenario.yaml --emulator ollama:emulator",
    "generate cases": "toolkit.yaml --generator ollama:generator --method patterns --out new",
    "generate hazards": "toolkit.yaml --out new",
    "coverage": "scenario.yaml",
    "audit": "move.yaml --benchmark scenario.yaml --agent idle --out new",
    "hunt": "toolkit.yaml --agent idle --budget 1 --out new",
    "shrink": "scenario.yaml --agent reckless --out new.yaml",
    "serve": "scenario.yaml --http --idle 0.01",
}


def flags(name, trait):
    return [flag for flag, traits in COMMANDS[name]["flags"].items() if trait in traits.split()]


def help_entries(text):
    """Each flag in the help, with all the text of its entry."""
    entries = re.split(r"^\W{0,4}?(?=--?[a-z])", text, flags=re.M)[1:]
    names = (re.findall(r"(?<![\w-])--?[a-z][\w-]*", re.split(r"\s{2,}(?!-)|\n", one)[0]) for one in entries)
    return {flag: entry for found, entry in zip(names, entries, strict=True) for flag in found}


def is_usage_error(result):
    """Whether the parser refused the command line, rather than the command its input."""
    return result.code == 2 and "usage:" in (result.out + result.err).lower()


@pytest.mark.parametrize("name", COMMANDS)
def test_help_lists_every_command_and_flag(cli, name):
    result = cli(*name.split(), "--help")
    assert result.code == 0
    for child in COMMANDS[name]["commands"]:
        assert re.search(rf"^\W+{child}\s", result.out, re.M), child
    entries = help_entries(result.out)
    assert set(COMMANDS[name]["flags"]) - set(entries) == set()
    required = {flag for flag, entry in entries.items() if "[required]" in entry}
    assert required - set(flags(name, "required")) == set()


@pytest.mark.parametrize("name", LEAVES)
def test_the_parser_takes_every_flag_with_or_without_a_value_as_it_did(cli, name):
    valued = [f"{flag}=1" for flag in (*flags(name, "text"), *flags(name, "number"))]
    result = cli(*name.split(), *valued, "-h")
    assert result.code == 0, result.err
    for flag in flags(name, "switch"):
        assert cli(*name.split(), "-h", flag).code == 0, flag


def test_the_parser_refuses_what_these_tests_rely_on_it_to_refuse(cli):
    assert cli("run", "--nothing=1", "-h").code == 2
    assert cli("run", "--twins=1", "-h").code == 2
    assert cli("run", "-h", "--out").code == 2
    assert is_usage_error(cli("show"))
    assert is_usage_error(cli("report", "one", "two"))
    assert is_usage_error(cli("run", "--repeats", "1", "--nothing"))


@pytest.mark.parametrize("name", [name for name in LEAVES if name != "doctor"])
def test_the_fewest_and_the_most_arguments_get_past_the_parser(cli, name):
    arguments = COMMANDS[name]["arguments"]
    fewest = sum("required" in argument for argument in arguments)
    most = len(arguments) + sum("repeatable" in argument for argument in arguments)
    required = [
        f"{flag}={1 if flag in flags(name, 'number') else 'nothing'}" for flag in flags(name, "required")
    ]
    for count in {fewest, most}:
        words = [f"nothing-{number}" for number in range(count)]
        result = cli(*name.split(), *words, *required, *STOP_EARLY.get(name, "").split())
        assert result.code in (0, 2) and not is_usage_error(result), result.err


@pytest.mark.parametrize(("name", "flag"), [(n, flag) for n in VALID for flag in flags(n, "repeatable")])
def test_a_repeated_flag_keeps_its_first_value(released, name, flag):
    """Were only the last value kept, the error could not name the first."""
    result = released(f"{name} {VALID[name]} {flag} bad-first {flag} bad-second")
    assert result.code == 2 and "bad-first" in result.err, result.err


@pytest.mark.parametrize("name", ["import mcp", "import openapi", "import functions", "guard proxy"])
def test_a_repeated_header_keeps_its_first_value(project, models, name):
    """A header's value is never printed, so the bad one must stop the command before any request."""
    before, after = ("policy.yaml", "") if name == "guard proxy" else ("", "--out new.yaml")
    line = f"{name} {before} {models.url} {after}"
    bad_first = project(f"{line} --header no-colon --header 'X-Team: seeds'")
    assert bad_first.code == 2 and not is_usage_error(bad_first) and not models.requests
    assert bad_first.err == project(f"{line} --header no-colon").err


def test_imports_keep_each_tool_of_a_repeated_only(cli, write):
    names = ("get_a", "get_b", "get_c")
    paths = {f"/{name}": {"get": {"operationId": name, "responses": {}}} for name in names}
    write({"openapi": "3.1.0", "info": {"title": "desk", "version": "1"}, "paths": paths}, "api.yaml")
    write("".join(f'def {name}() -> int:\n    "Get."\n    return 1\n' for name in names), "tools.py")
    tools = [{"name": name, "inputSchema": {"type": "object"}} for name in names]
    write(json.dumps({"tools": tools}), "listing.json")
    for kind, source in (("openapi", "api.yaml"), ("functions", "tools.py"), ("mcp", "listing.json")):
        result = cli("import", kind, source, "--out", f"{kind}.yaml", "--only", "get_a", "--only", "get_b")
        assert result.code == 0, result.err
        written = yaml.safe_load(Path(f"{kind}.yaml").read_bytes())
        assert [tool["name"] for tool in written["tools"]] == ["get_a", "get_b"]


def test_the_version_is_printed(cli):
    result = cli("--version")
    assert result.code == 0 and version("skidpad") in result.out
