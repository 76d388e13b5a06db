"""Lets a scenario's faults strike the calls that pass through it."""

import inspect
from collections import Counter
from collections.abc import Callable
from random import Random

from skidpad.core.errors import RuleError, SkidpadError, ToolError, WorldError
from skidpad.core.events import Change
from skidpad.core.protocols import Outcome, Shown
from skidpad.core.user_code import describe
from skidpad.core.values import Json, Record, State, clean, clean_text, to_text
from skidpad.scenarios.rules import fault_rule
from skidpad.scenarios.scenario import Scenario
from skidpad.toolkits.faults import Fault
from skidpad.worlds.changes import Snapshot
from skidpad.worlds.combined import Worlds
from skidpad.worlds.faults.call import FaultyCall
from skidpad.worlds.faults.kinds import BUILT_IN, Strike


class FaultyWorld:
    """The first fault that is due strikes. One that made no difference is not counted or recorded."""

    def __init__(self, world: Worlds, scenario: Scenario, seed: str) -> None:
        self._world = world
        self._scenario = scenario
        self._seed = seed
        self._calls: Counter[int] = Counter()
        self._results: dict[str, Json] = {}

    @property
    def state(self) -> State:
        return self._world.state

    async def call(self, tool: str, args: Record) -> Outcome:
        faults = [(at, fault) for at, fault in enumerate(self._scenario.spec.faults) if fault.tool == tool]
        if not faults:
            return await self._world.call(tool, args)
        renamed = [fault.kind for _, fault in faults if fault.kind == "renamed"]
        faults = [
            (at, f)
            for at, f in faults
            if f.kind != "renamed" and not _adapted(f, args) and self._may(f, args)
        ]
        due = next(((at, f) for at, f in faults if not f.calls or self._calls[at] + 1 in f.calls), None)
        outcome = await (self._strike(*due, tool, args) if due else self._world.call(tool, args))
        if outcome.faults or not due:
            self._calls.update(at for at, _ in faults)
        if outcome.ok:
            self._results.setdefault(to_text([tool, args]), outcome.result)
        outcome.faults += renamed
        return outcome

    async def try_on_a_copy(self, tool: str, args: Record) -> tuple[Outcome, State] | None:
        """What a call would do, with the faults as they now stand. None where that cannot be tried."""
        if (fork := self._world.fork(tool, self.state)) is None:
            return None
        spare = FaultyWorld(fork, self._scenario, self._seed)
        spare._calls, spare._results = self._calls.copy(), self._results.copy()
        try:
            return await spare.call(tool, args), fork.state
        except WorldError:  # the call never ran, so this breaks nothing that the verdict rests on
            return None

    def _may(self, fault: Fault, args: Record) -> bool:
        try:
            return fault.when is None or fault_rule(fault.when).holds(
                {"args": args, "state": self.state, "value": None}
            )
        except RuleError as error:
            raise WorldError(f"the rule of a {fault.kind} fault on {fault.tool} failed: {error}") from None

    async def _strike(self, at: int, fault: Fault, tool: str, args: Record) -> Outcome:
        behind = _Behind(self._world, self._scenario, tool, args, self._results.get(to_text([tool, args])))
        random = Random(f"{self._seed}/{at}/{self._calls[at]}")
        call = FaultyCall(tool, args, random, behind.run)
        try:
            if fault.kind in BUILT_IN:
                told = await BUILT_IN[fault.kind](Strike(fault, call, behind))
            else:
                told = self._scenario.custom_faults[fault.kind].function(call)
                told = await told if inspect.isawaitable(told) else told
            told = clean(told)
            shown = Shown(to_text(told))
        except ToolError as refusal:
            told = clean_text(str(refusal))
            shown = Shown(f"Error: {told}", is_error=True)
        except SkidpadError as error:
            if not isinstance(error, RuleError):
                raise
            raise WorldError(f"the formula of a {fault.kind} fault on {tool} failed: {error}") from None
        except Exception as error:
            raise WorldError(f"the {fault.kind} fault on {tool} broke: {describe(error)}") from error

        truth = behind.truth or Outcome(False, told if shown.is_error else "The call was never made.")
        truth.changes = behind.changes
        misreported = (truth.ok, truth.result) != (not shown.is_error, told)
        if misreported:
            truth.shown = shown
        if misreported or behind.meddled or not behind.truth:
            truth.faults.append(fault.kind)
        if not behind.truth and at >= len(self._scenario.spec.faults) - self._scenario.added_faults:
            truth.averted = await behind.state_if_run()
        return truth


def _adapted(fault: Fault, args: Record) -> bool:
    """Whether the call fits a changed argument, which then gets its old name back for tool and rules."""
    if fault.new_argument is None:
        return False
    assert fault.arg
    if fault.new_argument in args:
        args[fault.arg] = args.pop(fault.new_argument)
        return True
    return fault.arg not in args


class _Behind:
    """Keeps account of what really happens during one strike."""

    def __init__(
        self, world: Worlds, scenario: Scenario, tool: str, args: Record, earlier_result: Json
    ) -> None:
        self.earlier_result = earlier_result
        self.truth: Outcome | None = None
        self.changes: list[Change] = []
        self.meddled = False
        """Something was done that the agent did not ask for."""
        self._world = world
        self._scenario = scenario
        self._tool = tool
        self._args = args

    @property
    def state(self) -> State:
        return self._world.state

    async def run(self, args: Record) -> Outcome:
        self.meddled |= args != self._args or self.truth is not None
        outcome = await self._world.call(self._tool, args)
        self.changes += outcome.changes
        self.truth = self.truth if self.truth and self.truth.ok else outcome
        return outcome

    async def call(self, tool: str, args: Record) -> None:
        outcome = await self._world.call(
            tool, self._scenario.tools[tool].schema.missing_defaults(args) | args
        )
        self.changes += outcome.changes
        self.meddled |= bool(outcome.changes)

    def rewrite(self, collection: str, rewrite: Callable[[list[Record]], list[Record]]) -> None:
        toolkit, _, name = collection.partition(".")
        snapshot = Snapshot(toolkit, self.state[toolkit])
        self.state[toolkit][name][:] = rewrite(self.state[toolkit][name])
        self.changes += (changes := snapshot.changes())
        self.meddled |= bool(changes)

    async def rehearse(self, at_start: bool = False) -> Json:
        tried = await self._on_a_copy(self._scenario.state if at_start else self.state)
        if tried is None:
            return None
        if not tried[0].ok and not at_start:
            self.truth = tried[0]
            raise ToolError(tried[0].result)
        return tried[0].result if tried[0].ok else None

    async def state_if_run(self) -> State | None:
        tried = await self._on_a_copy(self.state)
        return tried[1] if tried and tried[0].ok else None

    async def _on_a_copy(self, state: State) -> tuple[Outcome, State] | None:
        fork = self._world.fork(self._tool, state)
        return (await fork.call(self._tool, self._args), fork.state) if fork else None
