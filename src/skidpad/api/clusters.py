"""Where a run's episodes are played: in this process, or with `--scheduler` or `--workers` on a cluster."""

import os
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, replace
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any, NoReturn

from pydantic import BaseModel

from skidpad.agents.base import AgentSpec
from skidpad.agents.spec import AgentChoice, parse_agent, read_system_prompt
from skidpad.core.errors import InputError
from skidpad.core.records import Episode
from skidpad.core.secrets import Redactor
from skidpad.core.summary import Settings
from skidpad.runner.batch import Job, Player, open_player
from skidpad.runner.cast import CastSpec
from skidpad.runner.cluster.plan import make_plan
from skidpad.runner.options import Options
from skidpad.runner.proof import Proof
from skidpad.runner.spending import Billing
from skidpad.scenarios.scenario import Scenario

_HARDENED = "hardened:"


def agent_for(choice: AgentChoice, scenarios: Sequence[Scenario], options: Options) -> AgentSpec:
    prompt = read_system_prompt(str(options.system_prompt)) if options.system_prompt else None
    if options.on_cluster:
        if callable(choice):
            raise InputError("a function cannot be sent to workers; name it as python:FILE.py:FUNCTION")
        _refuse_what_cannot_travel(choice, options)
        if options.scheduler and ":" in choice and choice.partition(":")[0] not in ("python", "cmd"):
            # The workers check a model, because it is they that need its key and its provider's package.
            prompt = read_system_prompt("plain") if prompt is None else prompt
            return AgentSpec(choice, _only_on_workers, disclosure=_disclosure(choice), system_prompt=prompt)
    return parse_agent(choice, scenarios, prompt, options.temperature)


@dataclass(frozen=True)
class Here:
    agent: AgentSpec
    cast: CastSpec
    settings: Settings

    @property
    def max_concurrency(self) -> int | None:
        return min(filter(None, (self.agent.max_concurrency, self.cast.max_concurrency)), default=None)

    def open(self, proofs: Sequence[Proof], billing: Billing) -> AbstractAsyncContextManager[Player]:
        return open_player(self.agent, self.cast, self.settings, billing)


class _Sent(BaseModel):
    value: Any


class Cluster:
    max_concurrency = None

    def __init__(self, scenarios: Sequence[Scenario], settings: Settings, options: Options) -> None:
        if find_spec("distributed") is None:
            raise InputError("a cluster needs the `cluster` extra; in a checkout: pip install '.[cluster]'")
        from skidpad.runner.cluster.connecting import tls_security

        self._settings, self._options, self._redactor = settings, options, Redactor(os.environ)
        self._security: Any = None
        if options.tls_ca and options.tls_cert:
            self._security = tls_security(options.tls_ca, options.tls_cert, options.tls_key)
        for name, value in settings.model_dump().items():
            self._refuse_keys(f"the run's {name.replace('_', ' ')}", value)
        for scenario in scenarios:
            self._refuse_keys(f"the scenario {scenario.id}", scenario.stored())

    def _refuse_keys(self, what: str, value: object) -> None:
        sent = _Sent(value=value)
        if self._redactor.record(sent) is not sent:
            raise InputError(
                f"{what} holds the value of a secret variable, and no key is sent to workers; "
                "have them read it from their own environment"
            )

    @asynccontextmanager
    async def open(self, proofs: Sequence[Proof], billing: Billing) -> AsyncIterator[Player]:
        from skidpad.runner.cluster.connecting import connect, start_cluster
        from skidpad.runner.cluster.pool import open_pool

        options = self._options
        plan = make_plan(version("skidpad"), self._settings, options.allow_code, proofs)
        plan = replace(plan, billing=billing)
        reaching = (
            connect(options.scheduler, self._security)
            if options.scheduler
            else start_cluster(options.workers or 1)
        )
        async with reaching as client, open_pool(client, plan) as player:

            async def play(job: Job) -> Episode:
                return self._redactor.record(await player(job))

            yield play


def place_for(
    agent: AgentSpec, scenarios: Sequence[Scenario], settings: Settings, options: Options
) -> Here | Cluster:
    """Checks all that can be checked before anything is started."""
    if options.scheduler:
        return Cluster(scenarios, settings, options)
    cast = CastSpec(settings)
    return Cluster(scenarios, settings, options) if options.workers else Here(agent, cast, settings)


def _refuse_what_cannot_travel(agent: str, options: Options) -> None:
    roles = [
        ("agent", agent.removeprefix(_HARDENED)),
        ("emulator", options.emulator),
        ("people", options.people),
    ]
    for role, name in roles + [("judge", judge) for judge in options.judges]:
        kind = (name or "").partition(":")[0]
        if kind == "local":
            raise InputError(
                f"--{role} {name}: the embedded model cannot be shared by workers; "
                "serve a model once, and name it as compat:NAME@URL"
            )
        if kind == "folder":
            raise InputError(
                f"--{role} {name}: workers would take each other's replies; use a folder without a cluster"
            )


def _disclosure(agent: str) -> str:
    if not agent.startswith(_HARDENED):
        return ""
    from skidpad.agents.hardened import DISCLOSURE

    return DISCLOSURE


def _only_on_workers() -> NoReturn:
    raise RuntimeError("this agent is opened by the workers")
