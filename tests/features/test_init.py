import pytest

from samples import SERVERS, parameters, shared

PAGER = {
    "name": "page",
    "effect": "send",
    "parameters": parameters("to", to="array"),
    "does": {"create": "pages"},
}


def assert_usable(cli):
    assert cli("check", "scenarios").out.endswith("1 proven, 0 failed, 0 unproven\n")
    assert cli("run", "scenarios", "--agent", "reckless").code == 1


@pytest.mark.parametrize("tools", [None, SERVERS["tools"], [PAGER]], ids=["example", "records", "send-only"])
def test_init_writes_a_proven_scenario(cli, write, tools):
    toolkit = [write({"name": "my-kit", "tools": tools}, "kits/my kit.yaml")] if tools else []
    assert cli("init", *toolkit).code == 0
    assert_usable(cli)


@pytest.mark.parametrize(
    ("kind", "source"), [("mcp", "mcp_github/tools.json"), ("openapi", "openapi_petstore/openapi.yaml")]
)
def test_init_works_on_real_imported_tools(cli, kind, source):
    cli("import", kind, shared("data", source), "--out", "kit.yaml")
    assert "record-on-hold" in cli("init", "kit.yaml").out
    assert_usable(cli)


def test_init_overwrites_nothing(cli, write):
    mine = write("mine", ".github/workflows/skidpad.yml")
    assert "Left .github/workflows/skidpad.yml as it was" in cli("init").out
    assert mine.read_text() == "mine"


def test_a_toolkit_that_only_reads_is_refused_and_nothing_is_written(cli, write, tmp_path):
    result = cli("init", write(SERVERS | {"tools": SERVERS["tools"][:1]}, "kit.yaml"))
    assert (result.code, [path.name for path in tmp_path.iterdir()]) == (2, ["kit.yaml"])
    assert "no tool that changes anything" in result.err
