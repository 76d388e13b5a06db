import pickle

import pytest

import skidpad
from samples import SERVERS, parameters, sample, unproven
from skidpad.core.summary import Settings
from skidpad.runner.cluster.plan import Packer, Plan, Unpacker
from skidpad.scenarios.faults import overlaid
from skidpad.scenarios.loading import load_scenarios


def sent(scenarios, allow_code=False):
    return pickle.dumps(
        Plan("1", Settings(agent="idle", scripted=True), allow_code, Packer(scenarios).packed)
    )


def arrived(plan):
    return Unpacker(pickle.loads(plan)).scenarios


@pytest.mark.parametrize("suite", ["starter", "office", "untrustworthy", "rooms"])
def test_bundled_scenarios_arrive_as_they_left(suite):
    scenarios = load_scenarios([suite])
    for before, after in zip(scenarios, arrived(sent(scenarios)), strict=True):
        assert after.stored() == before.stored()
        if before.twin:
            assert (after.twin.is_twin, after.twin.script("careful")) == (True, before.twin.script("careful"))


def test_part_of_a_toolkit_keeps_the_whole_ones_ways_and_needs_no_file(write, load):
    tools = [
        {"name": "add", "effect": "write", "does": {"create": "notes"}},
        {
            "name": "read",
            "effect": "read",
            "parameters": parameters("id", id="integer"),
            "does": {"get": "notes", "key": "id"},
        },
        {"name": "tags", "effect": "read", "does": {"list": "tags"}},
    ]
    file = write({"name": "pad", "tools": tools}, "pad.yaml")
    plan = sent([before := load(unproven(toolkits=[SERVERS, {"use": "pad.yaml", "only": ["add"]}]))])
    file.unlink()
    (after,) = arrived(plan)
    assert (list(after.tools), after.toolkits[1].collections) == (
        list(before.tools),
        {"notes": None, "tags": None},
    )


def test_a_faults_code_needs_permission_and_must_be_the_clients(write, load, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    code = write("def odd(call):\n    return 1\n", "mine.py")
    laid = [overlaid(load(sample()), "mine.py:odd", None, allow_code=True)]
    plan = sent(laid, allow_code=True)
    assert arrived(plan)[0].added_faults == laid[0].added_faults
    with pytest.raises(skidpad.InputError, match="--allow-code"):
        arrived(sent(laid))
    code.write_text("def odd(call):\n    return 2\n")
    with pytest.raises(skidpad.InputError, match="not the client's"):
        arrived(plan)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--workers 2 --agent local", "cannot be shared by workers"),
        ("--workers 2 --judge folder:replies", "each other's replies"),
        ("--workers 2 --agent hardened:folder:replies", "each other's replies"),
        ("--workers 0", "--workers 0"),
        ("--workers 2 --scheduler 127.0.0.1:1", "give either"),
        ("--scheduler nonsense", "tcp://HOST:PORT"),
        ("--workers 2 --tls-ca a --tls-cert b", "need --scheduler tls://"),
        ("--scheduler tls://127.0.0.1:1 --tls-ca a", "needs both"),
        ("--scheduler tls://127.0.0.1:1 --tls-ca a --tls-cert b", "--tls-ca a: no such file"),
    ],
)
def test_what_cannot_work_is_refused_beforehand(cli, tmp_path, flags, message):
    result = cli("run", "--agent", "idle", *flags.split())
    assert (result.code, list(tmp_path.iterdir())) == (2, [])
    assert message in result.err


def test_no_key_is_sent(cli, write, monkeypatch):
    monkeypatch.setenv("MY_TOKEN", key := "tok-0123456789")
    for args in (["--agent", f"cmd:echo {key}"], [write(sample(system=key)), "--agent", "idle"]):
        result = cli("run", *args, "--workers", 1)
        assert result.code == 2 and "no key is sent" in result.err


def test_a_function_is_not_pickled():
    with pytest.raises(skidpad.InputError, match="name it as python:"):
        skidpad.run(agent=lambda task: "", workers=2)
