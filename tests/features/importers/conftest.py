import json
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import pytest

from skidpad.core.errors import ToolError
from skidpad.features.importers.tools.importing import import_tools
from skidpad.toolkits.loading import ToolkitFinder
from skidpad.toolkits.state import ToolState


@dataclass
class Service:
    """An imported toolkit as a scenario would load it, called with valid arguments only."""

    path: Path
    remarks: list

    def __post_init__(self):
        self.toolkit = ToolkitFinder().find(self.path.name, self.path.parent)
        self.tools = self.toolkit.tools
        self.effects = {name: tool.spec.effect for name, tool in self.tools.items()}
        self.reset()

    def reset(self):
        self.records = {name: [] for name in self.toolkit.collections}
        self._state = ToolState(self.records, {}, datetime(2026, 1, 1, tzinfo=UTC))

    def __call__(self, tool, /, **args):
        tool = self.tools[tool]
        assert tool.schema.problems(args) == [], tool.name
        try:
            return tool.run(self._state, args | tool.schema.missing_defaults(args))
        except ToolError as refusal:
            return str(refusal)

    def said_of(self, tool):
        return " ".join(remark.text for remark in self.remarks if remark.tool == tool)


@pytest.fixture
def imported(tmp_path):
    """Import a path or a source's name as it is, and anything else as a JSON file."""

    def imported(kind, source, **options):
        if not isinstance(source, str | Path):
            (tmp_path / "source.json").write_text(json.dumps(source))
            source = tmp_path / "source.json"
        out = tmp_path / "kit.yaml"
        return Service(out, import_tools(kind, source, out, force=True, **options).remarks)

    return imported
