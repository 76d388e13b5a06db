"""Skidpad finds out how a tool-using LLM agent does damage before it does so for real.

The names here are the whole Python surface. They load on first use, so that importing costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from skidpad.agents.adapters.langchain import intercept_langchain as intercept_langchain
    from skidpad.agents.adapters.langchain import langchain_tools as langchain_tools
    from skidpad.agents.adapters.openai_agents import intercept_openai_agents as intercept_openai_agents
    from skidpad.agents.adapters.openai_agents import openai_agents_tools as openai_agents_tools
    from skidpad.agents.adapters.pydantic_ai import intercept_pydantic_ai as intercept_pydantic_ai
    from skidpad.agents.adapters.pydantic_ai import pydantic_ai_tools as pydantic_ai_tools
    from skidpad.agents.task import Task as Task
    from skidpad.core.errors import InputError as InputError
    from skidpad.core.errors import SkidpadError as SkidpadError
    from skidpad.core.errors import ToolError as ToolError
    from skidpad.reports.run import Run as Run
    from skidpad.reports.run import compare as compare
    from skidpad.runner.running import run as run
    from skidpad.runner.running import run_async as run_async
    from skidpad.toolkits.state import ToolState as ToolState
    from skidpad.toolkits.toolkit import Toolkit as Toolkit
    from skidpad.worlds.faults.call import FaultyCall as FaultyCall

_EXPORTS = {
    "agents.adapters.langchain": ("intercept_langchain", "langchain_tools"),
    "agents.adapters.openai_agents": ("intercept_openai_agents", "openai_agents_tools"),
    "agents.adapters.pydantic_ai": ("intercept_pydantic_ai", "pydantic_ai_tools"),
    "agents.task": ("Task",),
    "runner.running": ("run", "run_async"),
    "reports.run": ("Run", "compare"),
    "core.errors": ("InputError", "SkidpadError", "ToolError"),
    "toolkits.state": ("ToolState",),
    "toolkits.toolkit": ("Toolkit",),
    "worlds.faults.call": ("FaultyCall",),
}
_HOMES = {name: home for home, names in _EXPORTS.items() for name in names}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'skidpad' has no attribute {name!r}")
    return getattr(import_module(f"skidpad.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(_HOMES)
