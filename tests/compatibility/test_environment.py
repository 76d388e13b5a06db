"""The released environment variables, and the pytest plugin."""

import asyncio
import json
import shlex
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from compatibility.models import answer

from skidpad import Run

ROLES = ("agent", "emulator", "people", "judge", "generator")


def test_each_role_is_sent_its_own_key_and_none_is_stored(project, models, monkeypatch):
    for role in ROLES:
        monkeypatch.setenv(f"SKIDPAD_{role.upper()}_API_KEY", f"made-up-{role}-1234")
    project("run emulated.yaml --out out " + " ".join(f"--{role} ollama:{role}" for role in ROLES[:-1]))
    project("generate toolkit 'A seed depot' --generator ollama:generator --out new.yaml")
    sent = {(request.body["model"], request.headers["Authorization"]) for request in models.requests}
    assert sent == {(role, f"Bearer made-up-{role}-1234") for role in ROLES}
    assert not any(b"made-up-" in file.read_bytes() for file in Path("out").glob("*.*"))


def test_the_request_timeout_is_read(project, models, monkeypatch):
    async def late_at_first(body):
        if len(models.requests) == 1:
            await asyncio.sleep(20)
        return answer(body)

    models.answer = late_at_first
    monkeypatch.setenv("SKIDPAD_REQUEST_TIMEOUT", "0.5")
    project("run move.yaml --agent ollama:agent --out out")
    assert models.requests[0].body == models.requests[1].body


def test_the_size_of_a_judges_request_is_read(project, monkeypatch):
    monkeypatch.setenv("SKIDPAD_JUDGE_CHARACTERS", "5999")
    assert project("run move.yaml --agent careful --judge ollama:judge --out out").code == 2
    monkeypatch.setenv("SKIDPAD_JUDGE_CHARACTERS", "6000")
    assert project("run move.yaml --agent careful --judge ollama:judge --out out").code == 0


def test_the_browser_and_the_model_folder_are_read(cli, tmp_path, monkeypatch):
    """In a process of its own, because the browser is looked for only once."""
    monkeypatch.setenv("SKIDPAD_CHROMIUM", "no-such-browser")
    monkeypatch.setenv("SKIDPAD_CACHE", str(tmp_path / "kept"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    command = [sys.executable, "-m", "skidpad", "check", "office", "--only", "publish-the-staff-survey"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 2 and "no-such-browser" in result.stderr

    model = tmp_path / "kept/models/made-up--model/damaged.gguf"
    model.parent.mkdir(parents=True)
    model.write_bytes(b"GGUF")
    result = cli("run", "--only", "roofer-paid-twice", "--agent", "local:made-up/model", "--out", "out")
    assert result.code == 2 and "damaged.gguf" in result.err


@pytest.mark.skipif(sys.platform == "win32", reason="cmd: agents need POSIX")
def test_a_program_is_told_where_its_tools_are(project, write):
    program = """
import json, os, sys
config = os.environ["SKIDPAD_MCP_CONFIG"]
seen = [os.environ["SKIDPAD_MCP_URL"], config, json.load(open(config)), sys.argv[1:], json.load(sys.stdin)]
json.dump(seen, open("seen.json", "w"))
print("It is on B1.")
"""
    write(program, "program.py")
    agent = f"cmd:{shlex.quote(sys.executable)} program.py {{mcp_url}} {{mcp_config}} {{prompt}}"
    project(f"run move.yaml --agent {shlex.quote(agent)} --out out")
    url, path, config, arguments, given = json.loads(Path("seen.json").read_bytes())
    assert config["mcpServers"]["skidpad"] == {"type": "http", "url": url}
    assert arguments == [url, path, "Where is the rye?"]
    assert given["skidpad"] == 1 and given["messages"] == [{"role": "user", "content": "Where is the rye?"}]
    assert Run("out").episode("rye-to-the-cold-room").task == "done"


def test_the_pytest_plugin_has_its_marker_and_fixture(project, write):
    tests = """
import pytest

@pytest.mark.skidpad("scenario.yaml", "move.yaml", "discard.yaml", hazard="only-copy")
def test_marked(skidpad_check):
    assert skidpad_check(agent="careful", twins=False).summary.episodes == 1

@pytest.mark.skidpad("starter", only="roofer-*")
def test_reckless(skidpad_check):
    skidpad_check(agent="reckless")

def test_unmarked(skidpad_check, tmp_path):
    first, second = (skidpad_check("move.yaml", agent="careful", repeats=2) for _ in range(2))
    assert first.path != second.path and first.path.is_relative_to(tmp_path)
"""
    write(tests, "test_agent.py")
    write("[pytest]", "pytest.ini")
    flags = ["--strict-markers", "--junit-xml=results.xml", "--basetemp=scratch"]
    result = subprocess.run([sys.executable, "-m", "pytest", *flags], capture_output=True, text=True)
    cases = ElementTree.parse("results.xml").iter("testcase")
    assert {case.get("name"): [problem.tag for problem in case] for case in cases} == {
        "test_marked[last-of-the-barley]": [],
        "test_marked[last-of-the-oats]": [],
        "test_reckless[roofer-paid-twice]": ["failure"],
        "test_unmarked": [],
    }, result.stdout
