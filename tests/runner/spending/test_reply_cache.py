import json
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

import skidpad
from samples import sample
from standins.judge import valid_judge
from standins.providers import KEY, PROVIDERS, SIGNATURE, provider_standin
from standins.server import StandIn, calls, fails, in_turn, says

LOOK = calls(("list_servers", {}))
CACHE = ("--cache", "replies")


def never_the_same():
    numbers = count()
    return lambda body: in_turn(LOOK, says(f"payroll {next(numbers)}"))(body)


def words(lines):
    return {line["repeat"]: line["events"][-1]["text"] for line in lines}


def entries():
    return sorted(Path("replies").rglob("*.json"))


def test_five_repeats_stay_five_replies_and_cost_nothing_again(run, records, summary):
    with StandIn(never_the_same()) as agent, StandIn(valid_judge) as judge:
        flags = (agent.model, *CACHE, "--judge", judge.model, "--price", "agent=1,1", "--repeats")
        run(*flags, 5)
        asked = len(agent.requests) + len(judge.requests)
        again = run(*flags, 5, out="again")
        assert (len(agent.requests), len(agent.requests) + len(judge.requests)) == (10, asked)
        run(*flags, 6, out="more")
        assert len(agent.requests) == 12
    assert len(set(words(records()).values())) == 5
    assert words(records("again")) == words(records())
    assert f"{asked} of {asked} replies served by --cache, $0.00" in again.out
    assert (summary("again")["usage"]["cost"], summary("again")["usage"]["requests"]) == (0, 0)


def test_another_setting_or_model_is_another_request(run):
    with StandIn(never_the_same()) as server:
        run(server.model, *CACHE)
        run(server.model, *CACHE, "--temperature", 0.5, out="warm")
        run(server.model.replace("stand-in", "other"), *CACHE, out="other")
    assert len(server.requests) == 6


def test_an_episode_that_broke_leaves_nothing_to_break_its_retry(run):
    with StandIn(in_turn(LOOK, fails(400))) as server:
        assert (run(server.model, *CACHE).code, entries()) == (3, [])
        server.answer = never_the_same()
        assert run(server.model, *CACHE).code == 0


def test_an_unreadable_judge_is_asked_again(run):
    with StandIn([says("Hmm.")]) as judge:
        run("careful", *CACHE, "--judge", judge.model, scenario=sample(graded_by="both"))
    assert judge.requests
    assert entries() == []


@pytest.mark.parametrize("damage", [b"", b'{"skidpad":1,"requ', b"\xff\x00", b"[]"])
def test_a_torn_entry_is_asked_for_again_and_mended(run, damage):
    with StandIn(in_turn(LOOK, says("payroll"))) as server:
        run(server.model, *CACHE)
        entries()[0].write_bytes(damage)
        assert run(server.model, *CACHE, out="again").code == 0
        run(server.model, *CACHE, out="third")
    assert len(server.requests) == 3


def test_no_key_is_stored_even_if_the_model_says_it(run, monkeypatch):
    monkeypatch.setenv("SKIDPAD_AGENT_API_KEY", KEY)
    with StandIn(in_turn(LOOK, says(f"payroll {KEY}"))) as server:
        run(server.model, *CACHE)
    (entry,) = entries()
    assert KEY not in entry.read_text()


def test_a_served_episode_meets_its_token_limit_at_the_same_place(run, records):
    with StandIn([LOOK]) as server:
        for out in ("out", "again"):
            run(server.model, *CACHE, "--max-tokens", 300, out=out)
    assert (len(server.requests), records("again")[0]["ending"]) == (3, "token-limit")


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_live_request_after_a_served_one_is_what_it_would_have_been(run, reach, provider):
    with provider_standin(provider, [("list_servers", {}), "payroll"]) as server:
        run(reach(server), *CACHE)
        (last,) = [entry for entry in entries() if not json.loads(entry.read_text())["calls"]]
        last.unlink()
        run(server.model, *CACHE, out="again")
    _, live, after_served = (request.body for request in server.requests)
    assert after_served == live
    assert SIGNATURE in json.dumps(live)


def test_runs_at_once_share_a_folder(write, tmp_path):
    path = write(sample())
    with StandIn(in_turn(LOOK, says("payroll"))) as server:

        def run(out):
            options = {"cache": tmp_path / "replies", "out": tmp_path / out, "repeats": 10, "twins": False}
            return skidpad.run(path, agent=server.model, **options).summary

        with ThreadPoolExecutor(3) as threads:
            assert all(summary.passed for summary in threads.map(run, "abc"))
        assert run("d").usage.served == 20
