"""What a run's own figures leave out about its spending."""

from collections.abc import Iterator

from skidpad.core.errors import BudgetSpent
from skidpad.reports.phrases import dollars
from skidpad.reports.run import Run
from skidpad.runner.executor import Executor
from skidpad.runner.spending import Budget, usage_in
from skidpad.store.journal import RETRIES
from skidpad.store.reading import CLEAN_RUN


def closing_words(run: Run, executor: Executor) -> Iterator[str]:
    has_more = any((run.path / name).exists() for name in (RETRIES, CLEAN_RUN))
    if has_more and executor.settings.spending_is_seen:
        whole = Budget()
        for usages in usage_in(run.path, run.path / CLEAN_RUN):
            whole.add(usages)
        if cost := whole.spent.cost:
            yield f"With retried episodes and any run without faults, this folder has cost {dollars(cost)}."
    if run.summary.episodes < run.summary.planned:
        try:
            executor.budget.check()
        except BudgetSpent as spent:
            yield str(spent)
