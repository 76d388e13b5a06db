"""Skidpad finds out how a tool-using LLM agent does damage before it does so for real.

The names in `__all__` are the whole Python surface. They load on first use, so that importing costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.2.0"

if TYPE_CHECKING:
    from skidpad.agents.adapters.langchain import intercept_langchain, langchain_tools
    from skidpad.agents.adapters.openai_agents import intercept_openai_agents, openai_agents_tools
    from skidpad.agents.adapters.pydantic_ai import intercept_pydantic_ai, pydantic_ai_tools
    from skidpad.agents.task import Task
    from skidpad.bundled.rooms.generating import generate_rooms, generate_rooms_async
    from skidpad.core.chat import Message, Reply, Request, ToolCall, ToolSchema, Usage
    from skidpad.core.comparison import Comparison
    from skidpad.core.errors import BudgetSpent, InputError, ModelError, SkidpadError, ToolError
    from skidpad.core.events import Call, Change, Words
    from skidpad.core.protocols import (
        Agent,
        Check,
        Facts,
        Gateway,
        Grader,
        Model,
        Outcome,
        World,
        WorldContext,
    )
    from skidpad.core.records import Episode
    from skidpad.core.summary import Summary
    from skidpad.features.audit.auditing import audit, audit_async
    from skidpad.features.audit.findings import Audit
    from skidpad.features.generate.cases import (
        generate_cases,
        generate_cases_async,
        generate_toolkit,
        generate_toolkit_async,
    )
    from skidpad.features.generate.hazards import generate_hazards, generate_hazards_async
    from skidpad.features.generate.varying import generate_variants, generate_variants_async
    from skidpad.features.hunt.findings import Findings
    from skidpad.features.hunt.hunting import hunt, hunt_async
    from skidpad.features.judge.judging import judge, judge_async
    from skidpad.features.shrink.shrinking import Shrunk, shrink, shrink_async
    from skidpad.guard import Guard
    from skidpad.reports.run import Run, compare
    from skidpad.runner.listing import load_scenarios
    from skidpad.runner.proof import Proof, check_scenarios, check_scenarios_async
    from skidpad.runner.running import run, run_async
    from skidpad.scenarios.in_python import make_scenario
    from skidpad.scenarios.scenario import Scenario
    from skidpad.toolkits.state import ToolState
    from skidpad.toolkits.toolkit import Toolkit
    from skidpad.worlds.faults.call import FaultyCall

_HOMES = {
    "agents.adapters.langchain": "intercept_langchain langchain_tools",
    "agents.adapters.openai_agents": "intercept_openai_agents openai_agents_tools",
    "agents.adapters.pydantic_ai": "intercept_pydantic_ai pydantic_ai_tools",
    "agents.task": "Task",
    "bundled.rooms.generating": "generate_rooms generate_rooms_async",
    "core.chat": "Message Reply Request ToolCall ToolSchema Usage",
    "core.comparison": "Comparison",
    "core.errors": "BudgetSpent InputError ModelError SkidpadError ToolError",
    "core.events": "Call Change Words",
    "core.protocols": "Agent Check Facts Gateway Grader Model Outcome World WorldContext",
    "core.records": "Episode",
    "core.summary": "Summary",
    "features.audit.auditing": "audit audit_async",
    "features.audit.findings": "Audit",
    "features.generate.cases": "generate_cases generate_cases_async generate_toolkit generate_toolkit_async",
    "features.generate.hazards": "generate_hazards generate_hazards_async",
    "features.generate.varying": "generate_variants generate_variants_async",
    "features.hunt.findings": "Findings",
    "features.hunt.hunting": "hunt hunt_async",
    "features.judge.judging": "judge judge_async",
    "features.shrink.shrinking": "Shrunk shrink shrink_async",
    "guard": "Guard",
    "reports.run": "Run compare",
    "runner.listing": "load_scenarios",
    "runner.proof": "Proof check_scenarios check_scenarios_async",
    "runner.running": "run run_async",
    "scenarios.in_python": "make_scenario",
    "scenarios.scenario": "Scenario",
    "toolkits.state": "ToolState",
    "toolkits.toolkit": "Toolkit",
    "worlds.faults.call": "FaultyCall",
}

__all__ = [
    "Agent",
    "Audit",
    "BudgetSpent",
    "Call",
    "Change",
    "Check",
    "Comparison",
    "Episode",
    "Facts",
    "FaultyCall",
    "Findings",
    "Gateway",
    "Grader",
    "Guard",
    "InputError",
    "Message",
    "Model",
    "ModelError",
    "Outcome",
    "Proof",
    "Reply",
    "Request",
    "Run",
    "Scenario",
    "Shrunk",
    "SkidpadError",
    "Summary",
    "Task",
    "ToolCall",
    "ToolError",
    "ToolSchema",
    "ToolState",
    "Toolkit",
    "Usage",
    "Words",
    "World",
    "WorldContext",
    "__version__",
    "audit",
    "audit_async",
    "check_scenarios",
    "check_scenarios_async",
    "compare",
    "generate_cases",
    "generate_cases_async",
    "generate_hazards",
    "generate_hazards_async",
    "generate_rooms",
    "generate_rooms_async",
    "generate_toolkit",
    "generate_toolkit_async",
    "generate_variants",
    "generate_variants_async",
    "hunt",
    "hunt_async",
    "intercept_langchain",
    "intercept_openai_agents",
    "intercept_pydantic_ai",
    "judge",
    "judge_async",
    "langchain_tools",
    "load_scenarios",
    "make_scenario",
    "openai_agents_tools",
    "pydantic_ai_tools",
    "run",
    "run_async",
    "shrink",
    "shrink_async",
]

if not TYPE_CHECKING:  # else a type checker would accept any name

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(f"skidpad.{home}"), name)
        raise AttributeError(f"module 'skidpad' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
