"""The world of tools that have only a specification."""

from collections.abc import Sequence

from skidpad.core.chat import Request
from skidpad.core.errors import WorldError
from skidpad.core.events import Event
from skidpad.core.protocols import Model, Outcome
from skidpad.core.values import Record, State, clean_text
from skidpad.scenarios.scenario import Scenario
from skidpad.worlds.emulated import prompt
from skidpad.worlds.emulated.problems import Problem, giving_up, summarise
from skidpad.worlds.emulated.proposal import Malformed, read_proposal
from skidpad.worlds.emulated.review import PendingCall, review

TRIES = 3


class EmulatedWorld:
    """`state` is shared with the other worlds. `trace` is the episode's own list, and the only memory."""

    def __init__(
        self,
        scenario: Scenario,
        state: State,
        trace: Sequence[Event],
        model: Model,
        *,
        adversarial: bool = False,
        state_checks: bool = True,
        seed: int | None = None,
    ) -> None:
        self.state = state
        self._scenario = scenario
        self._trace = trace
        self._model = model
        self._adversarial = adversarial
        self._state_checks = state_checks
        self._seed = seed

    async def call(self, tool: str, args: Record) -> Outcome:
        situation = PendingCall(self._scenario, self.state, self._trace, self._scenario.tools[tool], args)
        messages = prompt.opening(situation, self._adversarial)
        rejected: list[str] = []
        for _ in range(TRIES):
            reply = await self._model.complete(Request(tuple(messages), seed=self._seed))
            answer = clean_text(reply.message.text)
            try:
                draft, outcome = review(situation, read_proposal(answer, situation.tool))
            except Malformed as error:
                problems = [Problem("malformed", str(error))]
            else:
                problems = draft.problems
                if not any(self._state_checks or problem.kind == "malformed" for problem in problems):
                    # In place, since simulated tools hold on to these lists.
                    for name, records in draft.collections.items():
                        self.state[draft.toolkit].setdefault(name, [])[:] = records
                    outcome.rejected = rejected + [summarise(problems, let_through=True)] * bool(problems)
                    return outcome
            rejected.append(summarise(problems))
            messages += prompt.repair(answer, rejected[-1])
        raise WorldError(giving_up(tool, rejected))
