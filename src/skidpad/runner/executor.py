"""Plays or grades episodes for every command: within a budget, through the cache, here or on a cluster."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self, TypeVar

from skidpad.agents.base import AgentSpec
from skidpad.core.chat import Reply, Request, Usage
from skidpad.core.protocols import Model
from skidpad.core.records import Episode, EpisodeKey
from skidpad.models.base import ModelSpec, model_spec
from skidpad.reports.progress import Progress
from skidpad.runner.cluster.choosing import cluster_for
from skidpad.runner.fan_out import fan_out
from skidpad.runner.jobs import Doer, Job, open_here
from skidpad.runner.roles import Metered, role_specs
from skidpad.runner.settings import guard_in, run_settings
from skidpad.runner.spending import Budget, billing_for
from skidpad.scenarios.scenario import Scenario

_Job = TypeVar("_Job", bound=Job)


class Executor:
    """Making one checks all that can be checked. Models and workers start with the first job, if one comes.

    `options` are resolved, and hold at least the `ExecutorOptions`. Without an agent it can only grade.
    """

    def __init__(
        self,
        options: Mapping[str, Any],
        agent: AgentSpec | None = None,
        scenarios: Sequence[Scenario] = (),
        progress: Progress | None = None,
    ) -> None:
        self.agent = agent
        self.settings = run_settings(agent, options)
        self.progress = progress or Progress()
        self.scenarios = list(scenarios)
        """Those that workers are sent, and check, before the first job. Any other travels with its job."""
        self._guard = guard_in(options)
        self._cluster = cluster_for(options, self.settings, scenarios)
        # A running cluster's workers check the models, because it is they that need keys and packages.
        self._models = {} if options["scheduler"] else role_specs(options)
        self.generator = (
            None if (given := options.get("generator")) is None else model_spec(given, "generator")
        )
        self.billing = billing_for(self.settings, options)
        self.budget = Budget(options["max_tokens_total"], options["max_cost"])
        limits = (
            one.max_concurrency
            for one in (agent, *self._models.values())
            if isinstance(one, AgentSpec | ModelSpec)
        )
        self.concurrency: int = min(filter(None, (options["concurrency"], *limits)))
        self._stack = AsyncExitStack()
        self._do: Doer | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *failure: Any) -> None:
        self.progress.stop()
        await self._stack.__aexit__(*failure)

    async def start(self) -> Doer:
        if self._do is None:
            opening = (
                self._cluster.open(self.scenarios, self.billing, plays=self.agent is not None)
                if self._cluster
                else open_here(self.agent, self._models, self.settings, self.billing, self._guard)
            )
            self._do = await self._stack.enter_async_context(opening)
        return self._do

    async def run(
        self, jobs: Iterable[_Job], keep: Callable[[_Job, Episode], None], in_order: bool = False
    ) -> None:
        """Raises BudgetSpent, once those under way are kept, if a job had to be left.

        `in_order` keeps them in the order given, so that timing never changes what a search chooses next.
        """

        def take(job: _Job, episode: Episode) -> None:
            keep(job, episode)
            self.budget.add(episode.usages)
            self.progress.episode(episode)

        def may_start(running: int) -> bool:
            return running < self.concurrency and self.budget.affords(running)

        jobs = iter(jobs)
        if (first := next(jobs, None)) is not None:
            self.budget.check()
            if not await fan_out(chain([first], jobs), await self.start(), take, may_start, in_order):
                self.budget.check()

    async def open_generator(self, keep: Callable[[Usage], None]) -> Callable[[EpisodeKey], Model]:
        """Opens the model that writes between episodes. It shares their budget and cache."""
        assert self.generator
        name, opened = self.generator.name, await self._stack.enter_async_context(self.generator.open())

        def count(usage: Usage) -> None:
            keep(usage)
            self.budget.add([usage], is_episode=False)

        def for_episode(key: EpisodeKey) -> Model:
            model, replies = self.billing.priced("generator", name, opened), self.billing.replies(key)
            model = replies.before("generator", name, model) if replies else model
            return _WithinBudget(Metered(model, count), self.budget)

        return for_episode


@dataclass(frozen=True)
class _WithinBudget:
    model: Model
    budget: Budget

    async def complete(self, request: Request) -> Reply:
        self.budget.check()
        return await self.model.complete(request)
