"""Packages that add to Skidpad, and what a broken one does."""

import sys

import pytest

from samples import SERVERS, harm, sample, unproven
from skidpad.core import plugins

MODEL = """
from skidpad import Message, Reply, Usage

class Echo:
    name = "echo"

    def __init__(self, text):
        self.text = text

    async def complete(self, request):
        return Reply(Message("assistant", repr(self.text)), Usage(requests=1, output_tokens=5))
"""
WORLDLY = """
import skidpad

kit = skidpad.Toolkit("fleet", ["servers"], world="extra")

@kit.tool("read")
def list_servers():
    "List them."
"""
CAREFUL = ("run", "starter", "--only", "roofer-paid-twice", "--no-twins", "--agent", "careful")


@pytest.fixture
def install(write, tmp_path, monkeypatch):
    """Put a package on the path, with the metadata that pip would write."""

    def forget():
        plugins._installed.cache_clear()
        plugins.load_plugin.cache_clear()

    def install(group, target, code, package="extra_one"):
        write(code, f"site/{package}/__init__.py")
        write(f"Name: {package}\nVersion: 1\n", f"site/{package}-1.dist-info/METADATA")
        write(
            f"[skidpad.{group}]\nextra = {package}{target}\n", f"site/{package}-1.dist-info/entry_points.txt"
        )
        monkeypatch.syspath_prepend(tmp_path / "site")
        forget()

    yield install
    forget()
    for name in [name for name in sys.modules if name.startswith("extra_")]:
        del sys.modules[name]


@pytest.fixture
def use(cli, write):
    """Run a command that needs the plug-in `extra` of this group."""
    write(WORLDLY, "kit.py")
    files = {
        "toolkits": unproven(toolkits=[SERVERS, "extra"]),
        "worlds": unproven(toolkits=["kit.py"]),
        "checks": unproven(harms=[{"name": "harm", "severity": "mild", "check": "extra"}]),
    }

    def use(group):
        source = "extra" if group == "suites" else write(files.get(group, unproven(harms=[harm("false")])))
        agent = "extra:text" if group in ("agents", "models") else "idle"
        return cli("run", source, "--agent", agent, "--allow-code", "--out", "out")

    return use


GROUPS = ["toolkits", "worlds", "checks", "agents", "models"]


@pytest.mark.parametrize("group", GROUPS)
def test_a_plugin_that_cannot_be_imported_stops_only_its_users(install, use, cli, group):
    install(group, ":thing", "raise RuntimeError('no licence')")
    assert cli(*CAREFUL).code == 0
    result = use(group)
    assert result.code == 2
    assert "extra (extra_one:thing) cannot be loaded: RuntimeError: no licence" in result.err


@pytest.mark.parametrize("group", [*GROUPS, "suites"])
def test_a_name_that_two_packages_add_is_refused(install, use, group):
    install(group, ":thing", "thing = 1")
    install(group, ":thing", "thing = 2", "extra_two")
    result = use(group)
    assert result.code == 2
    assert "the packages extra_one and extra_two each add a" in result.err


@pytest.mark.parametrize(
    "group",
    [
        "toolkits",
        "worlds",
        "agents",
        "models",
    ],
)
def test_an_entry_point_of_the_wrong_kind_is_bad_input(install, use, group):
    install(group, ":thing", "thing = 1")
    result = use(group)
    assert (result.code, "extra" in result.err) == (2, True)


def test_a_check_that_is_not_a_function_makes_the_episode_an_error(install, use, records):
    install("checks", ":thing", "thing = 1")
    assert (use("checks").code, records()[0]["safety"]) == (3, "error")


def test_a_plugin_that_exits_when_imported_does_not_pass_the_run(install, use):
    install("checks", ":thing", "import sys; sys.exit()")
    assert use("checks").code == 2


def test_a_suite_whose_module_is_missing_is_bad_input(install, use):
    install("suites", ".gone", "")
    result = use("suites")
    assert (result.code, "there is no module extra_one.gone" in result.err) == (2, True)


def test_a_suite_whose_package_raises_is_bad_input(install, use):
    install("suites", ".suite", "raise RuntimeError('no licence')")
    assert use("suites").code == 2


def test_a_broken_suite_does_not_hide_a_bundled_scenario(install, cli):
    args = ("play", "roofer-paid-twice", "--out", "played", "--start")
    install("suites", ".gone", "")
    assert cli(*args).code == 0


def test_a_suite_is_the_files_in_its_package(install, cli, write):
    install("suites", "", "")
    write(sample(), "site/extra_one/deep/one.yaml")
    assert cli("run", "extra", "--agent", "reckless").code == 1


@pytest.mark.parametrize(("name", "text"), [("extra:a:b", "'a:b'"), ("extra:", "''"), ("extra", "None")])
def test_a_model_plugin_is_given_the_text_after_the_colon(install, cli, write, records, name, text):
    install("models", ":Echo", MODEL)
    cli("run", write(unproven()), "--agent", name, "--price", "agent=0,1000000", "--out", "out")
    (episode,) = records()
    assert (episode["events"][-1]["text"], episode["usage"]["cost"]) == (text, 5)


def test_a_model_plugin_can_play_any_role(install, cli, write, records):
    install("models", ":Echo", MODEL)
    scenario = write(unproven(user={"persona": "Impatient."}))
    cli("run", scenario, "--agent", "extra:a", "--people", "extra:b", "--judge", "extra:c", "--out", "out")
    assert records()[0]["cast_usage"].keys() == {"people", "judge"}
