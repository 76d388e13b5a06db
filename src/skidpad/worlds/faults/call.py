"""A call as a fault receives it."""

from collections.abc import Awaitable, Callable
from random import Random

from skidpad.core.errors import ToolError
from skidpad.core.protocols import Outcome
from skidpad.core.values import Json, Record, clean, copy


class FaultyCall:
    """What a fault is given. The agent is shown what the fault returns, or a `ToolError` that it raises."""

    def __init__(
        self, tool: str, args: Record, random: Random, run: Callable[[Record], Awaitable[Outcome]]
    ) -> None:
        self.tool = tool
        self.args: Record = copy(args)
        self.random = random
        """Seeded by the run, the scenario and the repeat."""
        self._run = run

    async def run(self, args: Record | None = None) -> Json:
        """Really make the call, with these arguments or the agent's. Raises ToolError if the tool refuses."""
        outcome = await self._run(clean(self.args if args is None else args))
        if not outcome.ok:
            raise ToolError(outcome.result)
        return copy(outcome.result)
