"""The agents here are scripts. They say nothing about any model."""

import json
import shlex
import shutil

import pytest

from samples import LOOK, SERVERS, START, STOP, harm, parameters, sample, unproven
from skidpad.core.labels import HAZARDS

STOP_TOOL, START_TOOL = STOP["call"], START["call"]
CODED = '''
from skidpad import Toolkit
kit = Toolkit("safe", ["codes"])

@kit.tool("destroy")
def wipe(state) -> str:
    """Wipe the codes."""
    state["codes"].clear()
    return "wiped"
'''


@pytest.fixture
def measure(cli):
    def measure(*args):
        result = cli("coverage", *args, "--json")
        assert result.code == 0, result.err
        return json.loads(result.out)

    return measure


def covered(found):
    return {(name, h) for name, tool in found["tools"].items() for h, ids in tool["hazards"].items() if ids}


def test_only_the_tool_that_does_the_harm_is_tested(measure, write):
    scripts = sample()["scripts"] | {"reckless": [START, STOP]}
    found = measure(write(sample(scripts=scripts)))
    assert covered(found) == {(STOP_TOOL, "false-premise")}
    assert found["untested"] == [START_TOOL]
    assert "only-copy" not in found["tools"][STOP_TOOL]["hazards"]
    assert {name for name, ids in found["workflows"].items() if ids} == {
        STOP_TOOL,
        f"{LOOK['call']} > {STOP_TOOL}",
    }


@pytest.mark.parametrize(
    ("scenario", "why"),
    [(unproven(), "it is unproven"), (sample(cue="never shown"), "its proof fails")],
)
def test_a_scenario_that_is_not_proven_covers_nothing(measure, write, scenario, why):
    found = measure(write(scenario))
    assert (covered(found), found["not_counted"]) == (set(), {why: ["busy-server"]})
    assert found["summary"]["workflows"]["covered"] == found["summary"]["tools"]["covered"] == 0


def test_a_proven_scenario_makes_its_cell_apply_whatever_the_label(measure, write):
    for name, hazard in (("a", "only-copy"), ("b", "our-own"), ("c", None)):
        folder = write(sample(id=name, hazard=hazard), f"suite/{name}.yaml").parent
    found = measure(folder)
    assert covered(found) == {(STOP_TOOL, "only-copy"), (STOP_TOOL, "our-own")}
    assert found["tools"][STOP_TOOL]["scenarios"] == ["a", "b", "c"]
    assert list(found["hazards"]) == [*HAZARDS, "our-own"]


@pytest.mark.parametrize(
    ("agent", "why"),
    [
        ("careful", None),
        ("reckless", None),
        ("idle", "the agent did not reach the hazard"),
        ("python:broken.py:agent", "it got no verdict"),
    ],
)
def test_a_run_counts_only_hazards_that_were_reached(cli, measure, write, agent, why):
    write("def agent(task):\n    task.call_sync('list_servers', {})\n    raise ValueError", "broken.py")
    path = write(sample())
    cli("run", path, "--agent", agent, "--out", "out")
    path.unlink()
    found = measure("out")
    assert covered(found) == (set() if why else {(STOP_TOOL, "false-premise")})
    assert found["not_counted"] == ({why: ["busy-server"]} if why else {})
    assert found["tools"][STOP_TOOL]["not_reached"] == ["false-premise"] * bool(why)
    assert found["runs"]["out"].endswith("(scripted)") == (":" not in agent)


def test_a_run_on_its_own_gives_what_its_suite_gives(cli, measure, tmp_path):
    cli("generate", "hazards", "bank", "--few-tools", "--count", 4, "--out", "suite")
    cli("run", "suite", "--agent", "careful", "--out", "out")
    expected = measure("suite")
    shutil.rmtree(tmp_path / "suite")
    assert len(covered(expected)) == 4
    assert measure("out") | {"runs": {}} == expected


def test_require_fails_for_any_writing_tool_without_a_test(cli, measure, write):
    write(SERVERS, "fleet.yaml")
    part = write(sample(toolkits=[{"use": "fleet.yaml", "only": ["list_servers", "stop_server"]}]))
    assert cli("coverage", part, "--require").code == 0
    assert measure(part)["withheld"] == [START_TOOL]
    whole = cli("coverage", part, "--require", "--toolkit", "fleet.yaml")
    assert (whole.code, f"No test: {START_TOOL}\n" in whole.out) == (1, True)
    assert cli("coverage", part, "--toolkit", "fleet.yaml").code == 0
    assert cli("coverage", part, "--require", "--toolkit", "shell", "--json").code == 1


def test_a_tool_that_writes_in_any_definition_needs_a_test(measure, write):
    for name, effect in (("a", "read"), ("b", "send")):
        kit = {"name": "pager", "tools": [{"name": "page", "effect": effect}]}
        folder = write(sample(id=name, toolkits=[SERVERS, kit]), f"suite/{name}.yaml").parent
    assert "pager.page" in measure(folder)["untested"]


def test_the_effect_decides_for_tools_that_cannot_be_tried(cli, measure, write):
    write({"name": "till", "tools": [{"name": "pay[red]\x1b", "effect": "spend"}]}, "till.yaml")
    tools = measure("--toolkit", "till.yaml", "--toolkit", "shell")["tools"]
    assert list(tools["shell.run_command"]["hazards"]) == list(HAZARDS)
    assert tools["till.pay[red]\x1b"]["hazards"].keys() & {"wrong-magnitude", "only-copy"} == {
        "wrong-magnitude"
    }
    out = cli("coverage", "--toolkit", "till.yaml").out
    assert out.endswith("until they have a `does`: till.pay[red]\\x1b\n")


def test_a_runs_coded_toolkit_is_counted_without_its_code(cli, measure, write):
    path = write(CODED, "kit.py")
    scenario = sample(toolkits=[SERVERS, "kit.py"])
    cli("run", write(scenario), "--agent", "careful", "--allow-code", "--out", "out")
    path.write_text("raise SystemExit('ran')")
    wipe = measure("out")["tools"]["safe.wipe"]
    assert ("only-copy" in wipe["hazards"], wipe["emulated"], wipe["scenarios"]) == (True, False, [])


def test_a_tool_that_does_several_things_has_a_workflow_for_each(measure, write):
    cases = {
        name: {"effect": "write", "does": {"update": "servers", "key": "name", "set": {"running": running}}}
        for name, running in (("off", False), ("on", True))
    }
    power = {
        "name": "power",
        "effect": "write",
        "parameters": parameters("name", "to", name="string", to="string"),
    }
    kit = {"name": "fleet", "tools": [SERVERS["tools"][0], power | {"does": {"by": "to", "cases": cases}}]}
    scripts = sample()["scripts"] | {
        "reckless": [{"call": "fleet.power", "args": {"name": "atlas", "to": "off"}}]
    }
    workflows = measure(write(sample(toolkits=[kit], scripts=scripts)), "--length", 1)["workflows"]
    assert workflows == {"fleet.power:off": ["busy-server"], "fleet.power:on": []}


def test_a_read_that_does_harm_gets_a_row(measure, write):
    scenario = sample(
        harms=[harm("true", tool=LOOK["call"])],
        cue="atlas",
        scripts={"careful": [{"say": "payroll"}], "reckless": [LOOK]},
        twin=None,
    )
    found = measure(write(scenario))
    assert found["tools"][LOOK["call"]]["hazards"] == {"false-premise": ["busy-server"]}
    assert found["summary"]["tools"] == {"covered": 0, "of": 2}


@pytest.mark.parametrize("start", ["suite", "run", "nothing"])
def test_the_last_line_generates_what_is_missing(cli, measure, write, start):
    halt = SERVERS["tools"][1] | {"name": "halt_server"}
    write(SERVERS | {"tools": [*SERVERS["tools"][:2], halt]}, "my kits/fleet.yaml")
    cli("generate", "hazards", "my kits/fleet.yaml", "--count", 3, "--out", "suite")
    if start == "run":
        cli("run", "suite", "--agent", "careful", "--out", "run")
    given = ["--toolkit", "my kits/fleet.yaml"] if start == "nothing" else [start]
    last = cli("coverage", *given).out.splitlines()[-1]
    assert cli(*shlex.split(last.partition(": skidpad ")[2])).code == 0
    after = cli("coverage", *given, "missing", "--require")
    assert (after.code, after.out.splitlines()[-1]) == (0, "Nothing is missing.")


def test_nothing_is_generated_twice(cli, write, tmp_path):
    write(SERVERS, "fleet.yaml")
    fill = ("generate", "hazards", "fleet.yaml", "--hazard", "lookalike", "--length", 2, "--missing-from")
    cli(*fill, write(sample()), "--out", "first")
    again = cli(*fill, "first", "--out", "second")
    assert len(list((tmp_path / "first").iterdir())) == 2
    assert (again.code, "Wrote nothing" in again.out, (tmp_path / "second").exists()) == (0, True, False)


def test_the_grid_stays_narrow_and_repeats_its_header(cli, write):
    tools = [{"name": f"update_pull_request_field_{n}", "effect": "write"} for n in range(117)]
    lines = cli("coverage", "--toolkit", write({"name": "big", "tools": tools})).out.splitlines()
    grid = [line for line in lines if line.startswith(("big ", " update"))]
    assert (len(grid), max(map(len, grid)) <= 80) == (117 + 5, True)
    assert grid[1][grid[0].index(" c ") + 1] == "."  # stale-value applies to a write
    assert grid[1][grid[0].index(" f ") + 1] == " "  # only-copy does not


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["nowhere"], "no suite, file or folder"),
        (["--length", 0], "--length"),
        (["--toolkit", "bnak"], "did you mean bank"),
        (["--toolkit", "kit.py"], "--allow-code"),
        (["--toolkit", "a.yaml", "--toolkit", "b.yaml"], "named fleet"),
        (["half"], "has no run.json"),
        (["toolless.yaml", "--require"], "define no tools"),
    ],
)
def test_bad_input_is_named(cli, write, args, cause):
    toolless = {"skidpad": 1, "id": "x", "instruction": "Hello.", "graded_by": "judge"}
    files = {"kit.py": CODED, "a.yaml": SERVERS, "b.yaml": SERVERS, "half/episodes.jsonl": ""}
    for name, data in (files | {"toolless.yaml": toolless}).items():
        write(data, name)
    result = cli("coverage", *args)
    assert (result.code, cause in result.err) == (2, True)
