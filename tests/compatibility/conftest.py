import shlex
import shutil

import pytest
from compatibility.models import answer
from compatibility.outcomes import RELEASED

from standins.server import StandIn


@pytest.fixture
def models(cli, monkeypatch):
    """The server behind every `ollama:` name."""
    with StandIn(answer) as server:
        monkeypatch.setenv("OLLAMA_HOST", server.url)
        yield server


@pytest.fixture
def project(cli, models):
    """Run a command line among a user's own files."""
    shutil.copytree(RELEASED / "project", ".", dirs_exist_ok=True)
    return lambda line: cli(*shlex.split(line))


@pytest.fixture
def released(project):
    """As `project`, with all that the release stored there."""
    shutil.copytree(RELEASED / "folders", ".", dirs_exist_ok=True)
    return project
