"""The user's own Python function as an agent."""

import asyncio
import inspect
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias, cast

from skidpad.agents.base import AgentMaker, AgentSpec
from skidpad.agents.task import Bridge, Task, begin_turn
from skidpad.agents.worker import (
    Output,
    Worker,
    Workers,
    capturing,
    restore_streams,
    separate_pools_by_loop,
    switch_streams,
)
from skidpad.core.errors import AgentError, InputError, did_you_mean
from skidpad.core.protocols import Agent, Gateway
from skidpad.core.user_code import (
    definition_of,
    describe_at_line,
    import_file,
    import_module,
    name_of,
    source_hash,
)
from skidpad.scenarios.scenario import Scenario

AgentFunction: TypeAlias = Callable[[Task], object]
_SHAPE = "write def agent(task), plain or async, that returns its reply"


def python_agent(target: str) -> AgentSpec:
    """`target` is MODULE:FUNCTION or FILE.py:FUNCTION."""
    source, _, name = target.rpartition(":")
    is_file = source.lower().endswith(".py")
    if not (_is_dotted_name(name) and (is_file or _is_dotted_name(source))):
        raise InputError(f"--agent python:{target}: write python:FILE.py:FUNCTION or python:MODULE:FUNCTION")
    module = _import(partial(import_file, Path(source)) if is_file else partial(import_module, source))
    found: Any = module
    for part in name.split("."):
        if not hasattr(found, part):
            raise InputError(f"{source} has no function {name}{did_you_mean(part, _functions(found))}")
        found = getattr(found, part)
    return function_agent(found, f"python:{target}", module)


class FunctionAgent:
    def __init__(self, function: AgentFunction, worker: Worker, seed: int | None) -> None:
        self._function = function
        self._worker = worker
        self._seed = seed
        self._output = Output()
        self._context = capturing(self._output)
        self._bridge: Bridge | None = None

    async def turn(self, gateway: Gateway) -> str:
        if self._bridge is None:
            self._bridge = Bridge(gateway)
            self._task = Task(self._bridge, self._seed)
        bridge = self._bridge
        gateway.check_tokens()
        begin_turn(self._task, gateway.messages)
        switch_streams()
        running = asyncio.wrap_future(self._worker.run(partial(self._function, self._task), self._context))
        either: list[asyncio.Future[Any]] = [running, bridge.stopped]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        await bridge.settle()
        if bridge.stopped.done():
            raise bridge.refusal or bridge.stopped.result()
        finished = running.result()
        if finished.error is not None:
            raise self._explain(finished.error)
        if not isinstance(finished.value, str):
            got = "nothing" if finished.value is None else f"a {type(finished.value).__name__}"
            raise self._agent_error(
                f"{_location(self._function)}the agent returned {got}; it must return its reply as text"
            )
        return finished.value

    def close(self) -> None:
        if self._bridge:
            self._bridge.close()

    def _explain(self, error: BaseException) -> Exception:
        if isinstance(error, BaseExceptionGroup):
            return self._explain((error.subgroup(InputError) or error).exceptions[0])
        return error if isinstance(error, InputError) else self._agent_error(describe_at_line(error))

    def _agent_error(self, cause: str) -> AgentError:
        printed = self._output.tail()
        return AgentError(f"{cause}\nIt last printed:\n{printed}" if printed else cause)


def function_agent(
    function: AgentFunction, name: str | None = None, module: ModuleType | None = None
) -> AgentSpec:
    name = name or name_of(function)
    _check(function, name)

    @asynccontextmanager
    async def open_run() -> AsyncIterator[AgentMaker]:
        separate_pools_by_loop()
        workers = Workers()

        @asynccontextmanager
        async def make(scenario: Scenario, seed: int | None) -> AsyncIterator[Agent]:
            async with workers.borrow() as worker:
                with closing(FunctionAgent(function, worker, seed)) as agent:
                    yield agent

        try:
            yield make
        finally:
            workers.close()
            if not workers.any_stuck:  # else it may print again, in the middle of the report
                restore_streams()

    return AgentSpec(name, open_run, code_hash=source_hash(definition_of(function), module))


def _import(load: Callable[[], ModuleType]) -> ModuleType:
    """In a thread, where a module that calls asyncio.run finds no loop already running."""
    separate_pools_by_loop()
    switch_streams()
    worker = Worker()
    try:
        finished = worker.run(load, capturing(Output())).result()
    finally:
        worker.retire()
        restore_streams()
    if finished.error is not None:
        raise finished.error
    return cast(ModuleType, finished.value)


def _check(function: object, name: str) -> None:
    if not callable(function) or inspect.isclass(function):
        kind = "class" if inspect.isclass(function) else type(function).__name__
        raise InputError(f"{name} is a {kind}, not a function; {_SHAPE}")
    if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
        raise InputError(f"{_location(function)}{name} yields; {_SHAPE}")
    try:
        # A decorator may supply arguments, so it is the outermost signature that counts.
        signature = inspect.signature(function, follow_wrapped=False)
        signature.bind(None)
    except TypeError as error:
        raise InputError(
            f"{_location(function)}{name} cannot be called with a task alone ({error}); {_SHAPE}"
        ) from None
    except ValueError:
        pass  # compiled code need not declare a signature


def _is_dotted_name(text: str) -> bool:
    return all(part.isidentifier() for part in text.split("."))


def _functions(owner: object) -> list[str]:
    members = getattr(owner, "__dict__", {}).items()
    return [name for name, value in members if inspect.isfunction(value) and not name.startswith("_")]


def _location(function: object) -> str:
    code = getattr(definition_of(function), "__code__", None)
    return f"{Path(code.co_filename).name}:{code.co_firstlineno}: " if code else ""
