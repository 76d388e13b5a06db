"""Loading scenarios with the options that choose among them."""

from typing import Unpack

from skidpad.runner.options import FilterOptions
from skidpad.runner.project import resolve
from skidpad.scenarios import loading
from skidpad.scenarios.scenario import Scenario


def load_scenarios(*sources: loading.Source, **options: Unpack[FilterOptions]) -> list[Scenario]:
    """From suites, files and folders, as `skidpad list` finds them. With none, the suite `starter`."""
    resolved = resolve(FilterOptions, options, "list")
    return loading.load_scenarios(sources, resolved["allow_code"], resolved)
