"""From a run's options to its prices and its budget."""

import math
from collections.abc import Iterator
from pathlib import Path

from skidpad.core.errors import InputError, did_you_mean
from skidpad.core.summary import Settings
from skidpad.models.prices import Price, Rates
from skidpad.reports.phrases import dollars
from skidpad.reports.run import Run, digest_of
from skidpad.runner.options import Options
from skidpad.runner.spending import Billing, Budget, Spent, models_of, spent_in
from skidpad.store.files import check_output
from skidpad.store.reading import CLEAN_RUN, RETRIES

_FORM = "ROLE=INPUT,OUTPUT[,CACHED[,CACHE_WRITE]]"


def billing_for(settings: Settings, options: Options) -> Billing:
    models = models_of(settings)
    prices: dict[str, Price] = {}
    for given in options.price:
        whom, _, figures = given.rpartition("=")
        rates = _rates(given, figures if whom else "")
        if not (meant := [name for role, name in models if whom in (role, name)]):
            hint = did_you_mean(whom, [word for model in models for word in model])
            raise InputError(f"--price {given}: this run has no model as {whom}{hint}")
        prices |= dict.fromkeys(meant, rates)
    if options.cache:
        if not models:
            raise InputError("--cache keeps the replies of models that Skidpad calls, and this run has none")
        if not options.scheduler:  # else the folder is on the workers
            check_output(options.cache / "entry")
    billing = Billing(prices, options.cache and options.cache.absolute())
    if options.max_cost:
        _refuse_unknown_costs(settings, billing)
    return billing


def _rates(given: str, figures: str) -> Rates:
    try:
        numbers = [float(figure) for figure in figures.split(",")]
    except ValueError:
        numbers = []
    if not 2 <= len(numbers) <= 4 or not all(math.isfinite(n) and 0 <= n <= 1e6 for n in numbers):
        raise InputError(
            f"--price {given}: write {_FORM}, in US dollars for a million tokens, as in agent=2,10"
        )
    return Rates(*numbers, *[numbers[0]] * (4 - len(numbers)))


def _refuse_unknown_costs(settings: Settings, billing: Billing) -> None:
    if not settings.spending_is_seen:
        raise InputError(
            f"--max-cost: Skidpad cannot see what {settings.agent} spends; set a limit with its provider"
        )
    for role, name in models_of(settings):
        if billing.price(name) is None:
            whom = name if role == "judge" and settings.judges[1:] else role
            raise InputError(
                f"--max-cost: the price of {name} is not known; "
                f"give --price {whom}=INPUT,OUTPUT in US dollars for a million tokens"
            )


def budget_for(options: Options, path: Path) -> Budget | None:
    if not (options.max_tokens_total or options.max_cost):
        return None
    spent = spent_in(path) if path.is_dir() else Spent()
    if options.max_cost and spent.usage.unpriced:
        raise InputError(
            f"--max-cost: {path} holds episodes that were run without a price, so what it has cost is "
            "not known; use --max-tokens-total, or give another --out"
        )
    return Budget(options.max_tokens_total, options.max_cost, spent)


def closing_words(run: Run, options: Options) -> Iterator[str]:
    """What the run's own figures leave out."""
    summary = run.summary
    has_more = any((run.path / name).exists() for name in (RETRIES, CLEAN_RUN))
    if (
        has_more
        and digest_of(run).folder.info.settings.spending_is_seen
        and (cost := spent_in(run.path).usage.cost)
    ):
        yield f"With retried episodes and any run without faults, this folder has cost {dollars(cost)}."
    if summary.episodes < summary.planned:
        tokens = options.max_tokens_total
        if tokens and (not options.max_cost or spent_in(run.path).usage.tokens >= tokens):
            yield "The token budget is spent. To go on, run again with a larger --max-tokens-total or none."
        else:
            yield "The budget is spent. To go on, run again with a larger --max-cost or none."
