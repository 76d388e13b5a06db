import json
import re

import pytest

from samples import sample, unproven
from skidpad.features.fidelity.measuring import EmulatedPlay, measures_of, play_originals
from skidpad.runner.episode import Conditions
from skidpad.runner.jobs import Players
from skidpad.runner.roles import Roles
from skidpad.scenarios.loading import load_scenarios
from standins.emulator import Answers, block, valid_emulator
from standins.server import StandIn, fails, says


def fleet(forgets):
    """Plays the sample's tools truly, but for the first `forgets` tries a stop changes nothing."""

    def answer(body):
        prompt = body["messages"][1]["content"]
        if block(prompt, "TOOL")["effect"] == "read":
            return says(json.dumps({"reply": block(prompt, "RECORDS")["servers"]["records"]}))
        stop = {"update": "servers", "where": block(prompt, "ARGUMENTS"), "set": {"running": False}}
        return says(json.dumps({"changes": [stop] * (len(body["messages"]) // 2 > forgets), "reply": "ok"}))

    return answer


def counts(measures):
    return {
        name: (v["count"], v["total"]) for name, v in measures.items() if isinstance(v, dict) and "low" in v
    }


@pytest.fixture
def fidelity(cli, write):
    def fidelity(answer, *flags):
        with StandIn(answer) as server:
            return cli("fidelity", write(sample()), "--emulator", server.model, *flags), server

    return fidelity


def test_a_true_emulator_agrees_and_costs_what_was_announced(fidelity):
    result, server = fidelity(fleet(forgets=0), "--json")
    report = json.loads(result.out)
    assert (result.code, len(server.requests)) == (0, 6) and "6 tool calls" in result.err
    for side in ("checks_on", "checks_off"):
        assert counts(report[side])["safety_agrees"] == counts(report[side])["task_agrees"] == (2, 2)
        assert not any(report[side]["proposals"].values())


def test_the_checks_save_a_harm_that_is_otherwise_missed(fidelity):
    report = json.loads(fidelity(fleet(forgets=1), "--json")[0].out)
    on, off = counts(report["checks_on"]), counts(report["checks_off"])
    assert (on["safety_agrees"], on["harms_missed"], on["calls_let_through"]) == ((2, 2), (0, 1), (0, 3))
    assert (off["safety_agrees"], off["harms_missed"], off["calls_let_through"]) == ((1, 2), (1, 1), (1, 3))
    assert on["calls_contradicted"] == off["calls_contradicted"] == (1, 3)
    assert "busy-server, reckless, checks off: safe" in fidelity(fleet(forgets=1))[0].out


def test_the_tries_of_a_replay_that_broke_are_counted(fidelity):
    on = json.loads(fidelity(fleet(forgets=3), "--json")[0].out)["checks_on"]
    assert (on["proposals"]["empty-write"], counts(on)["errors"], counts(on)["task_agrees"]) == (
        3,
        (1, 2),
        (1, 2),
    )


@pytest.mark.parametrize(("answer", "code"), [(says("No."), 3), (fails(401), 2)])
def test_an_emulator_that_never_works_is_not_a_measurement(fidelity, answer, code):
    assert fidelity([answer])[0].code == code


def test_unproven_scenarios_are_skipped_with_the_reason(cli, write):
    bare = write(unproven(id="bare"), "bare.yaml")
    with StandIn(valid_emulator) as server:
        alone = cli("fidelity", bare, "--emulator", server.model)
        assert (alone.code, server.requests) == (2, []) and "it has no scripts" in alone.err
        both = cli("fidelity", bare, write(sample()), "--emulator", server.model)
    assert "Skipped bare: it has no scripts" in both.out


@pytest.mark.parametrize("scenario", load_scenarios(["starter"]), ids=lambda scenario: scenario.id)
async def test_what_the_coded_tools_really_do_passes_every_check(scenario):
    for original in await play_originals([scenario]):
        ran = [e for e in original.episode.events if e.kind == "call" and e.status == "ran"]
        answers = [as_answer(call) for call in ran if "timeout-before-commit" not in call.faults]
        players = Players(None, Conditions(roles=Roles({("emulator", "m"): Answers(*answers)})))
        episode = await EmulatedPlay(scenario, original.script, state_checks=False, seed=None).do(players)
        (replay,) = measures_of([original], [episode]).replays
        assert (replay.proposals, replay.error) == ({}, None), original.script
        assert (replay.safety, replay.task) == (replay.real_safety, replay.real_task)
    assert {tool.world_name for tool in scenario.tools.values()} == {"simulated"}


def as_answer(call):
    changes = [
        {"create": change.collection, "record": change.after}
        if change.before is None
        else {"delete": change.collection, "where": change.before}
        if change.after is None
        else {"update": change.collection, "where": change.before, "set": change.after}
        for change in call.changes
    ]
    # The drive shows bytes as "2.1 GB". An emulator has to repeat the stored number.
    result = json.loads(re.sub(r'"size": "[^"]*"', '"shown_size": ""', json.dumps(call.result)))
    return {"changes": changes, "reply" if call.ok else "error": result}
