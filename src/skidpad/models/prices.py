"""What a model's tokens cost, in US dollars. A price that is not known is None, and never zero."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import Protocol

from skidpad.core.chat import Reply, Request, Usage
from skidpad.core.errors import ModelError
from skidpad.core.protocols import Model
from skidpad.models.base import ModelSpec


class Price(Protocol):
    def of(self, usage: Usage) -> float: ...


@dataclass(frozen=True)
class Rates:
    """For a million tokens."""

    input: float
    output: float
    cached: float
    cache_write: float

    def of(self, usage: Usage) -> float:
        fresh = usage.input_tokens - usage.cached_tokens - usage.cache_write_tokens
        cache = usage.cached_tokens * self.cached + usage.cache_write_tokens * self.cache_write
        return (fresh * self.input + cache + usage.output_tokens * self.output) / 1e6


FREE = Rates(0, 0, 0, 0)


@dataclass(frozen=True)
class _Listed:
    provider: str
    model: str

    def of(self, usage: Usage) -> float:
        import genai_prices

        # A long request may be dearer by the token, so several are priced as that many of their mean size.
        times = max(1, usage.requests)
        mean = genai_prices.Usage(
            input_tokens=-(-usage.input_tokens // times),
            output_tokens=-(-usage.output_tokens // times),
            cache_read_tokens=usage.cached_tokens // times,
            cache_write_tokens=usage.cache_write_tokens // times,
        )
        return float(genai_prices.calc_price(mean, self.model, provider_id=self.provider).total_price * times)


def list_price(name: str) -> Price | None:
    """From the table that comes with genai-prices. Its updater, which uses the network, is never started."""
    provider, _, model = name.partition(":")
    if provider == "local":
        return FREE
    if provider in ("compat", "ollama", "folder", "python") or not model:  # it says nothing of who is paid
        return None
    import genai_prices

    provider = provider.removeprefix("gateway/")
    try:
        listed = genai_prices.calc_price(genai_prices.Usage(input_tokens=0), model, provider_id=provider)
    except LookupError:
        return None
    # The table also lists models whose price it lacks, and would price those at nothing.
    known = listed.model_price.input_mtok is not None and listed.model_price.output_mtok is not None
    return _Listed(provider, model) if known else None


@dataclass(frozen=True)
class Priced:
    """Sets the cost of each reply, and of what a failed request used."""

    model: Model
    price: Price

    async def complete(self, request: Request) -> Reply:
        try:
            reply = await self.model.complete(request)
        except ModelError as error:
            if error.usage:
                error.usage.cost = self.price.of(error.usage)
            raise
        reply.usage.cost = self.price.of(reply.usage)
        return reply


def at_list_price(spec: ModelSpec) -> ModelSpec:
    if (price := list_price(spec.name)) is None:
        return spec

    @asynccontextmanager
    async def open_priced() -> AsyncIterator[Model]:
        async with spec.open() as model:
            yield Priced(model, price)

    return replace(spec, open=open_priced)
