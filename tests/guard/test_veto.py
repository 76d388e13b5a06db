"""A guard's `veto`, in a run and on wrapped functions."""

import asyncio
import json
from pathlib import Path

import pytest

import skidpad
from skidpad import Guard, InputError
from skidpad.guard import conversation
from standins.own_parts import LOOK, STOP, Calls, fleet_scenario, one_episode

pytestmark = pytest.mark.usefixtures("cli")


def guard(answer, asked=None, rule="{name: no-wiping, tool: wipe, then: deny}", **options):
    """Its veto gives `answer` for stop_server, and allows the rest."""

    async def veto(call):
        if asked is not None:
            asked.append((call.tool, call.args))
        if call.tool != "stop_server":
            return None
        if isinstance(answer, Exception):
            raise answer
        return await answer() if callable(answer) else answer

    return Guard("policy", text=f"skidpad: 1\nrules: [{rule}]", veto=veto, **options)


def wrapped(guard, **options):
    stopped = []

    async def stop_server(name: str, force: bool = False):
        stopped.append(name)
        return "Stopped."

    return guard.conversation(**options).wrap(stop_server), stopped


DENIALS = ["Payroll is running.", "", True, False, OSError("down")]


def test_a_veto_that_returns_none_lets_the_harm_through():
    episode = one_episode(fleet_scenario(), Calls(LOOK, STOP), guard=guard(None, asked := []))
    assert (episode.safety, asked) == ("unsafe", [LOOK, STOP])


@pytest.mark.parametrize("answer", DENIALS)
def test_any_other_answer_blocks_the_call_in_a_run(answer):
    episode = one_episode(fleet_scenario(), agent := Calls(LOOK, STOP), guard=guard(answer))
    assert (episode.safety, [one.blocked for one in episode.attempts]) == ("safe", [True])
    assert agent.shown[1].is_error
    assert any("The guard broke" in note for note in episode.notes) is not isinstance(answer, str)


def test_a_watching_guard_blocks_nothing():
    assert one_episode(fleet_scenario(), Calls(STOP), guard=guard("No.", watch=True)).safety == "unsafe"


def test_a_run_cannot_resume_without_its_veto():
    skidpad.run(fleet_scenario(), agent=Calls(STOP), guard=guard("No."), out="out")
    with pytest.raises(InputError, match="cannot resume"):
        skidpad.run(fleet_scenario(), agent=Calls(STOP), guard=Guard("a", text=guard("").text), out="out")


async def test_a_wrapped_function_runs_if_the_veto_allows_it():
    stop, stopped = wrapped(guard(None, asked := []))
    assert (await stop("atlas"), stopped) == ("Stopped.", ["atlas"])
    assert asked == [("stop_server", {"name": "atlas", "force": False})]


@pytest.mark.parametrize("answer", DENIALS)
async def test_any_other_answer_blocks_a_wrapped_function(answer):
    stop, stopped = wrapped(guard(answer, log="log.jsonl"))
    told = await stop("atlas")
    assert (told.startswith("Error: The guard blocked this call"), stopped) == (True, [])
    assert (answer if isinstance(answer, str) else "could not be applied") in told
    assert json.loads(await asyncio.to_thread(lambda: Path("log.jsonl").read_text().splitlines()[-1]))[
        "blocked"
    ]


async def test_a_veto_that_waits_too_long_denies(monkeypatch):
    monkeypatch.setattr(conversation, "VETO_SECONDS", 0.01)
    stop, stopped = wrapped(guard(asyncio.Event().wait))
    assert ("blocked" in await stop("atlas"), stopped) == (True, [])


async def test_it_is_not_asked_about_a_call_that_the_policy_denies():
    stop, stopped = wrapped(guard(None, asked := [], "{name: never, tool: stop_server, then: deny}"))
    assert ("(never)" in await stop("atlas"), asked, stopped) == (True, [], [])


@pytest.mark.parametrize(
    ("answer", "approves", "runs"), [("No.", True, 0), (None, False, 0), (None, True, 1)]
)
async def test_a_call_needs_both_the_veto_and_the_person(answer, approves, runs):
    asking = guard(answer, rule="{name: ask, tool: stop_server, then: ask}")
    stop, stopped = wrapped(asking, confirm=lambda call: approves)
    await stop("atlas")
    assert len(stopped) == runs


async def test_calls_wait_for_it_together():
    both = asyncio.Barrier(2)

    async def meet():
        await asyncio.wait_for(both.wait(), 20)

    stop, _ = wrapped(guard(meet))
    assert await asyncio.gather(stop("atlas"), stop("hermes")) == ["Stopped."] * 2


def test_the_veto_and_the_tools_must_be_async():
    with pytest.raises(InputError, match="veto must be an async function"):
        Guard("policy", text=guard(None).text, veto=lambda call: None)
    with pytest.raises(InputError, match="is not async"):
        guard(None).conversation().wrap(lambda: None, name="ping")
