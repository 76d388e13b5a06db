import json
from pathlib import Path

import pytest

from samples import sample


@pytest.fixture
def run(cli, write):
    """One scenario, without its twin, into the folder `out`."""

    def run(agent, *flags, scenario=None, out="out"):
        return cli("run", write(scenario or sample()), "--agent", agent, "--no-twins", "--out", out, *flags)

    return run


@pytest.fixture
def summary():
    return lambda folder="out": json.loads(Path(folder, "summary.json").read_text())


@pytest.fixture
def reach(monkeypatch):
    """Sends a provider's SDK to its stand-in."""

    def reach(server):
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        return server.model

    return reach
