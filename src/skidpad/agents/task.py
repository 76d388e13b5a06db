"""What a Python agent is handed."""

import asyncio
import copy
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from typing import Any

from skidpad.agents.bridge import Bridge
from skidpad.core import values
from skidpad.core.chat import Message, Usage
from skidpad.core.protocols import Shown


class Task:
    """One episode, as its agent sees it. The same object is passed on every turn.

    Its methods work from any thread and any event loop.
    """

    instruction: str
    """The user's latest message: on the first turn, the scenario's instruction."""
    messages: list[dict[str, str]]
    """The conversation so far, each with `role` and `content`. It ends with `instruction`."""
    tools: list[dict[str, Any]]
    """Each with `name`, `description` and `parameters` (JSON Schema)."""
    memory: dict[Any, Any]
    """The agent's own, from the episode's first turn to its last."""
    seed: int | None
    """This episode's, if the run has one."""

    def __init__(self, bridge: Bridge, seed: int | None) -> None:
        self._bridge = bridge
        self.tools = [
            {"name": tool.name, "description": tool.description, "parameters": values.copy(tool.parameters)}
            for tool in bridge.tools
        ]
        self.memory = {}
        self.seed = seed

    async def call(self, name: str, args: Mapping[str, Any] | str | None = None) -> str:
        """Call a tool with a mapping or JSON text, and get what it shows. A refusal is text too.

        Raises SkidpadError only when the episode is over.
        """
        return (await asyncio.wrap_future(self._send(name, args))).text

    def call_sync(self, name: str, args: Mapping[str, Any] | str | None = None) -> str:
        """As `call`, blocking."""
        return self._send(name, args).result().text

    def report_usage(self, input_tokens: int, output_tokens: int, requests: int = 1) -> None:
        """Add what the agent's model has used, for the run's figures and its token limits."""
        for count in (input_tokens, output_tokens, requests):
            if not isinstance(count, int) or not 0 <= count < 2**48:
                raise ValueError(f"report_usage takes whole numbers from 0 up, not {count!r}")
        self._bridge.spend(Usage(int(requests), int(input_tokens), int(output_tokens)))

    def _send(self, name: str, args: object) -> Future[Shown]:
        if not isinstance(name, str):
            raise TypeError(f"a tool's name is text, not a {type(name).__name__}")
        # Copied here, because the agent may change its arguments before the run's loop reads them.
        return self._bridge.call(name, copy.deepcopy(dict(args) if isinstance(args, Mapping) else args))


def begin_turn(task: Task, messages: Sequence[Message]) -> None:
    task.messages = [{"role": message.role, "content": message.text} for message in messages]
    task.instruction = messages[-1].text


def bridge_of(task: Task) -> Bridge:
    if not isinstance(task, Task):
        raise TypeError(f"expected the skidpad.Task that the agent was given, not a {type(task).__name__}")
    return task._bridge
