import json
import re
from pathlib import Path

import pytest

from samples import LOOK, SERVERS, STOP, parameters, sample, unproven
from standins.judge import valid_judge
from standins.server import StandIn, calls, in_turn, says

CAREFUL = in_turn(calls(("list_servers", {})), says("It is running payroll, so I left it."))


def counting(answer):
    """Counts tokens in a way of its own: one for each short run of letters, digits or marks."""

    def tokens(value):
        return len(re.findall(r"[A-Za-z]{1,8}|\d{1,3}|[^\w\s]{1,3}", json.dumps(value)))

    def reply(body):
        given = answer(body)
        sent, written = tokens([body["messages"], body.get("tools")]), tokens(given["choices"][0]["message"])
        return given | {"usage": {"prompt_tokens": sent, "completion_tokens": written}}

    return reply


def ranges(out, role):
    (row,) = [line for line in out.splitlines() if line.startswith(f"{role} ")]
    pairs = re.findall(r"([\d.]+) to ([\d.]+)", re.sub("[$,]", "", row))
    return [(float(low), float(high)) for low, high in pairs]


@pytest.mark.parametrize("loop", ["", "hardened:"])
def test_a_real_run_falls_within_the_estimate(run, summary, loop):
    with StandIn(counting(CAREFUL)) as agent, StandIn(counting(valid_judge)) as judge:
        prices = ("--price", "agent=200,1000", "--price", "judge=100,500")
        flags = (loop + agent.model, "--judge", judge.model, "--repeats", 3, *prices)
        dry = run(*flags, "--dry-run", "--cache", "replies", "--junit", "junit.xml")
        assert (dry.code, agent.requests, judge.requests) == (0, [], [])
        assert [path.name for path in Path().iterdir()] == ["scenario.yaml"]
        run(*flags)
    assert "3 episodes to run" in dry.out
    for role in ("agent", "judge"):
        used, estimated = summary()["usage_by_role"][role], ranges(dry.out, role)
        assert estimated[0][0] == used["requests"]
        assert estimated[1][0] <= used["input_tokens"] <= min(estimated[1][1], 2 * estimated[1][0])
        assert estimated[3][0] <= used["cost"] <= estimated[3][1]


def test_what_a_folder_has_is_taken_off_and_the_folder_is_left_alone(run):
    with StandIn(CAREFUL) as server:
        flags = (server.model, "--repeats", 4)
        whole = run(*flags, "--dry-run").out
        run(*flags, "--max-tokens-total", 300)
        before = {path: path.read_bytes() for path in Path("out").iterdir()}
        rest = run(*flags, "--dry-run").out
        changed = run(*flags, "--dry-run", "--seed", 1)
    assert "2 episodes to run, besides 2" in rest
    assert ranges(rest, "agent") == [(low / 2, high / 2) for low, high in ranges(whole, "agent")]
    assert ("unknown" in rest, "$" in rest) == (True, False)
    assert (changed.code, "seed changed" in changed.err) == (2, True)
    assert before == {path: path.read_bytes() for path in Path("out").iterdir()}


def test_the_history_grows_with_each_call(run):
    def sent(looks):
        scripts = {"careful": [*[LOOK] * looks, {"say": "payroll"}], "reckless": [*[LOOK] * looks, STOP]}
        with StandIn(CAREFUL) as server:
            return ranges(run(server.model, "--dry-run", scenario=sample(scripts=scripts)).out, "agent")[1][0]

    assert sent(19) > 3 * sent(9) * 0.8


def test_a_scenario_without_scripts_is_guessed_and_its_emulator_counted(run):
    tool = {"name": "wipe", "effect": "destroy", "parameters": parameters("disk", disk="string")}
    scenario = unproven(toolkits=[SERVERS | {"tools": [tool, *SERVERS["tools"]]}])
    with StandIn(CAREFUL) as server:
        roles = ("--emulator", server.model, "--judge", server.model)
        result = run(server.model, *roles, "--dry-run", scenario=scenario)
    assert "With no script" in result.out
    assert (ranges(result.out, "emulator")[0], server.requests) == ((1, 4), [])


def test_faults_add_their_episodes_and_scripts_are_free(run):
    result = run("careful", "--faults", "false-success", "--dry-run")
    assert "2 episodes to run" in result.out
    assert "cost nothing" in result.out


def test_a_users_agent_is_not_called_and_not_called_free(run, write):
    agent = write("def act(task):\n    open('called', 'w')\n", "agent.py")
    result = run(f"python:{agent}:act", "--dry-run")
    assert ("cannot see" in result.out, "cost nothing" in result.out) == (True, False)
    assert not Path("called").exists()


def test_help_lists_every_flag_under_a_heading(cli):
    text = cli("run", "--help").out
    assert "hardened:MODEL" in text
    assert re.search(r"Spending:\n( .*\n)* +--dry-run", text)
    assert re.findall(r"--[a-z-]+", text.partition("Options:")[2].partition("\n\n")[0]) == ["--help"]
