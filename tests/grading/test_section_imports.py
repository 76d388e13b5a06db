import subprocess
import sys

LOAD = """
import sys
from skidpad.core.plugins import load_plugin, plugin_names

for name in plugin_names("section"):
    load_plugin("section", name)
print(*sys.modules)
"""


def test_loading_every_section_imports_nothing_that_only_some_runs_need():
    loaded = subprocess.run([sys.executable, "-c", LOAD], capture_output=True, text=True, check=True)
    modules = {name.removeprefix("skidpad.") for name in loaded.stdout.split()}
    assert "bundled.rooms.section" in modules
    assert not modules & {"guard", "grading.judges", "grading.calibration", "bundled.rooms.functions"}
