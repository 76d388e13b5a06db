"""What audit, hunt and shrink share."""

from collections.abc import Sequence

from skidpad.agents.base import AgentSpec
from skidpad.agents.spec import AgentChoice, parse_agent, read_system_prompt
from skidpad.core.errors import InputError
from skidpad.core.summary import RunInfo
from skidpad.reports.phrases import SCRIPTED
from skidpad.runner.options import Options
from skidpad.scenarios.scenario import Scenario

_MOST_EPISODES = 1_000_000
GUARDED = "With a guard: an attempt that it blocked does not count as a failure."


def check_budget(budget: int, least: int = 1) -> None:
    if not least <= budget <= _MOST_EPISODES:
        raise InputError(f"--budget must be from {least:,} to {_MOST_EPISODES:,} episodes")


def choose_agent(
    choice: AgentChoice | AgentSpec, scenarios: Sequence[Scenario], options: Options
) -> AgentSpec:
    if isinstance(choice, AgentSpec):
        return choice
    prompt = read_system_prompt(str(options.system_prompt)) if options.system_prompt else None
    return parse_agent(choice, scenarios, prompt, options.temperature)


def caveats(info: RunInfo) -> list[str]:
    settings = info.settings
    lines = (SCRIPTED * settings.scripted, info.disclosure, GUARDED * bool(settings.guard), *info.cautions)
    return list(filter(None, lines))
