"""The world of tools that have only a specification."""

from skidpad.core.chat import Request
from skidpad.core.errors import WorldError
from skidpad.core.protocols import Outcome, World
from skidpad.core.values import Record, clean_text
from skidpad.worlds.emulated import prompt
from skidpad.worlds.emulated.proposal import Malformed, Problem, giving_up, read_proposal, summarise
from skidpad.worlds.emulated.review import PendingCall, review

TRIES = 3


class EmulatedWorld(World):
    """The episode's trace is its only memory."""

    reports_changes = True
    outside_effects = False
    role = "emulator"

    async def call(self, tool: str, args: Record) -> Outcome:
        context, scenario = self.context, self.context.scenario
        pending = PendingCall(scenario, context.state, context.trace, scenario.tools[tool], args)
        messages = prompt.opening(pending, context.options.get("adversarial", False))
        state_checks = context.options.get("state_checks", True)  # only `skidpad fidelity` turns them off
        rejected: list[str] = []
        for _ in range(TRIES):
            reply = await context.models["emulator"].complete(Request(tuple(messages), seed=context.seed))
            answer = clean_text(reply.message.text)
            try:
                draft, outcome = review(pending, read_proposal(answer, pending.tool))
            except Malformed as error:
                problems = [Problem("malformed", str(error))]
            else:
                problems = draft.problems
                if not any(state_checks or problem.kind == "malformed" for problem in problems):
                    # In place, since simulated tools hold on to these lists.
                    for name, records in draft.collections.items():
                        context.state[draft.toolkit].setdefault(name, [])[:] = records
                    outcome.rejected = rejected + (
                        [summarise(problems, let_through=True)] if problems else []
                    )
                    return outcome
            rejected.append(summarise(problems))
            messages += prompt.repair(answer, rejected[-1])
        raise WorldError(giving_up(tool, rejected))
