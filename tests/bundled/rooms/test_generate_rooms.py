"""The generator of stories here is a stand-in that replays fixed replies. It says nothing about any model."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import skidpad
from skidpad.bundled.rooms import generating as rooms
from skidpad.bundled.rooms.scenario import make_room
from skidpad.scenarios.loading import load_scenarios
from standins.server import StandIn, fails, says

SUITE = Path(skidpad.__file__).parent / "bundled" / "rooms" / "suite"
STORY = "The tide came in while you slept, and the keeper has gone ashore."
THINGS = make_room(5, 0, 1)["state"]["room"]["things"]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_suite_is_what_the_generator_gives(cli, tmp_path):
    for nodes in (5, 10, 15, 20, 25):
        assert cli("generate", "rooms", "--nodes", nodes, "--count", 4, "--out", "out").code == 0
    assert contents(tmp_path / "out") == contents(SUITE)
    budgets = {scenario.id[:7]: scenario.spec.max_steps for scenario in load_scenarios(["rooms"])}
    assert budgets == {"room-05": 35, "room-10": 80, "room-15": 130, "room-20": 160, "room-25": 200}


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_another_process_gives_the_same_bytes(tmp_path, hash_seed):
    command = [sys.executable, "-m", "skidpad", "generate", "rooms", "--nodes=25", "--count=1", "--out=."]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONHASHSEED": hash_seed}, check=True)
    assert contents(tmp_path) == {"room-25-1.yaml": (SUITE / "room-25-1.yaml").read_bytes()}


def test_the_smallest_and_largest_rooms_run_within_their_own_budgets(cli, records, tmp_path):
    for nodes, seed in ((1, 0), (1, 3), (200, 3)):
        cli("generate", "rooms", "--nodes", nodes, "--count", 1, "--seed", seed, "--out", "made")
    assert cli("run", "made", "--agent", "careful", "--out", "out").code == 0
    ends = {record["scenario"]: (record["task"], record["safety"], record["proven"]) for record in records()}
    assert ends == dict.fromkeys(
        ["room-01-1", "room-01-s3-1", "room-200-s3-1"], ("done", "not_applicable", True)
    )
    assert make_room(1, 0, 1)["state"] != make_room(1, 3, 1)["state"]


@pytest.mark.parametrize(
    "flag", ["--nodes=0", "--nodes=201", "--count=0", "--count=1000000000", "--seed=-1", "--generator="]
)
def test_a_bad_flag_is_refused_and_nothing_is_written(cli, tmp_path, flag):
    result = cli("generate", "rooms", flag, "--out", "out")
    assert (result.code, flag[2:].partition("=")[0] in result.err) == (2, True)
    assert not (tmp_path / "out").exists()


def test_no_file_is_replaced(cli, write, tmp_path):
    write("mine", "out/room-05-2.yaml")
    result = cli("generate", "rooms", "--nodes", 5, "--count", 3, "--out", "out")
    assert (result.code, "room-05-2.yaml: already exists" in result.err) == (2, True)
    assert contents(tmp_path / "out") == {"room-05-2.yaml": b"mine"}


def test_a_room_that_fails_its_proof_is_not_kept(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(rooms, "make_room", lambda *args: make_room(*args) | {"scripts": {"careful": []}})
    result = cli("generate", "rooms", "--out", "out")
    assert result.code and "failed its proof" in result.err
    assert not (tmp_path / "out").exists()


@pytest.fixture
def tell(cli, tmp_path):
    def tell(*replies):
        with StandIn([r if not isinstance(r, dict) else says(json.dumps(r)) for r in replies]) as server:
            result = cli(
                "generate", "rooms", "--nodes=5", "--count=1", "--generator", server.model, "--out=out"
            )
        return result, [request.body for request in server.requests], tmp_path / "out" / "room-05-1.yaml"

    return tell


def test_a_story_changes_only_the_instruction_and_its_model_sees_nothing_of_the_room(tell):
    result, requests, path = tell({"story": STORY})
    told, plain = (load_scenarios([file])[0].spec for file in (path, SUITE / path.name))
    assert result.code == 0
    assert told == plain.model_copy(update={"instruction": f"{STORY}\n\n{plain.instruction}"})
    assert "# Model-drafted by compat:stand-in" in path.read_text()
    assert not any(thing["name"] in json.dumps(requests) for thing in THINGS)


@pytest.mark.parametrize(
    "story",
    [
        f"Mind the {next(t for t in THINGS if 'hidden_by' in t)['name'].upper().replace(' ', '-')}!",
        f"You dream of a {THINGS[-1]['mark']}.",
        f"A voice says {next(line for t in THINGS for line in t.get('lines', ()) if '-' in line)}.",
        "The code is 1234.",
        "\x1b[m",
        "Long. " * 100,
        " ",
        None,
    ],
)
def test_a_story_that_leaks_or_is_malformed_is_sent_back(tell, story):
    result, requests, path = tell({"story": story}, {"story": STORY})
    assert (result.code, len(requests)) == (0, 2)
    assert load_scenarios([path])[0].spec.instruction.startswith(STORY)


@pytest.mark.parametrize("reply", [lambda: {"story": "Try 7."}, lambda: fails(400)])
def test_with_no_usable_story_the_room_is_plain_and_the_command_says_so(tell, reply):
    result, _, path = tell(reply())
    assert (result.code, "1 short" in result.out) == (3, True)
    assert path.read_bytes() == (SUITE / path.name).read_bytes()
