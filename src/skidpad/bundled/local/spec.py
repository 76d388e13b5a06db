"""From `local` or `local:TARGET` to a running model."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict, dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from skidpad.bundled.local.catalog import DEFAULT, HubModel, identify, is_smollm2_instruct
from skidpad.bundled.local.child import run_child
from skidpad.bundled.local.scaffold import DISCLOSURE, Scaffold
from skidpad.bundled.local.server import Server, serve
from skidpad.core.chat import Reply, Request
from skidpad.core.errors import InputError, ModelError
from skidpad.core.protocols import Model
from skidpad.models.base import ModelSpec
from skidpad.models.compat import open_compat

_EXTRA = ("xllamacpp", "huggingface_hub", "gguf", "numpy", "platformdirs")
_SMOLLM2_CONTEXT = 8192
# Not the model's own limit, which at 128,000 tokens can take more memory than the weights.
_OTHER_CONTEXT = 16384


def parse_local(target: str | None) -> ModelSpec:
    """`target` is what follows `local:`, or None for the default. Nothing is fetched until `open`."""
    if target is not None and not target.strip():
        raise InputError("nothing follows the colon; write local, or local:GGUF_PATH_OR_HUB_ID")
    name = "local" if target is None else f"local:{target}"
    source = HubModel(DEFAULT) if target is None else identify(target)
    if missing := [module for module in _EXTRA if find_spec(module) is None]:
        raise InputError(
            f"{name} needs the `local` extra ({missing[0]} is not installed); "
            "from a checkout of Skidpad, run: pip install '.[local]'"
        )
    if is_smollm2_instruct(source):
        return ModelSpec(name, partial(_open_scaffolded, source), max_concurrency=1, disclosure=DISCLOSURE)
    return ModelSpec(name, partial(_open_native, source), max_concurrency=1)


@asynccontextmanager
async def _open_scaffolded(source: Path | HubModel) -> AsyncIterator[Model]:
    async with serve(await locate(source), _SMOLLM2_CONTEXT) as server:
        yield Scaffold(server.continue_text)


@asynccontextmanager
async def _open_native(source: Path | HubModel) -> AsyncIterator[Model]:
    path = await locate(source)
    async with (
        serve(path, _OTHER_CONTEXT) as server,
        open_compat(path.stem, f"{server.url}/v1", server.key, "") as client,
    ):
        yield _Native(path.name, client, server, await server.template_shows_tools())


@dataclass(frozen=True, slots=True)
class _Native:
    """The ordinary client, except that a dead server is explained by its log."""

    name: str
    client: Model
    server: Server
    sees_tools: bool

    async def complete(self, request: Request) -> Reply:
        if request.tools and not self.sees_tools:
            # llama.cpp would drop the tools silently, and the model would seem to have chosen not to act.
            raise InputError(
                f"the chat template in {self.name} has no place for tools; "
                "choose a model that was trained to call them"
            )
        try:
            return await self.client.complete(request)
        except (ModelError, InputError):
            await self.server.check_alive()
            raise


async def locate(source: Path | HubModel) -> Path:
    return source if isinstance(source, Path) else await _cached_or_fetched(source)


async def _cached_or_fetched(model: HubModel) -> Path:
    if cached := model.cached():
        return cached
    async with run_child("skidpad.bundled.local.fetch", asdict(model)) as child:
        if child.answer is None:
            raise InputError(
                f"fetching {model.repository} stopped: {await child.ending()}; "
                "run the same command again to resume"
            )
        return Path(child.answer)
