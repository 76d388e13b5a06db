"""Start llama.cpp on a GGUF file, and ask it to continue a prompt."""

import asyncio
import secrets
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

import aiohttp
import orjson

from skidpad.bundled.local.child import Child, run_child
from skidpad.core.chat import Usage
from skidpad.core.errors import InputError, ModelError
from skidpad.core.values import Record
from skidpad.models.replies import count_cached


@dataclass(frozen=True, slots=True)
class Completion:
    text: str
    usage: Usage
    cut_off: bool
    """It reached the limit on new tokens."""


@dataclass(frozen=True, slots=True)
class Server:
    url: str
    key: str = field(repr=False)
    context: int
    child: Child
    session: aiohttp.ClientSession
    log: IO[bytes]

    async def continue_text(self, prompt: str, settings: Record) -> Completion:
        body = {"prompt": prompt, "cache_prompt": True, **settings}
        try:
            async with self.session.post(f"{self.url}/completion", json=body) as response:
                answer = orjson.loads((await response.read()).decode(errors="replace"))
        except (aiohttp.ClientError, orjson.JSONDecodeError) as error:
            await self.check_alive()
            raise ModelError(f"llama.cpp gave no answer ({error}){_last_lines(self.log)}") from error
        if refusal := answer.get("error"):
            if refusal.get("type") == "exceed_context_size_error":
                raise self._overflow(refusal["n_prompt_tokens"])
            raise ModelError(f"llama.cpp refused the request: {refusal.get('message')}")
        usage = Usage(1, answer["tokens_evaluated"], answer["tokens_predicted"])
        count_cached(usage, answer.get("timings", {}).get("cache_n"))
        if answer["truncated"]:
            raise self._overflow(usage.tokens)
        return Completion(answer["content"], usage, cut_off=answer["stop_type"] == "limit")

    async def template_shows_tools(self) -> bool:
        async with self.session.get(f"{self.url}/props") as response:
            return bool((await response.json())["chat_template_caps"]["supports_tools"])

    async def check_alive(self) -> None:
        """For after a failed request. With the server gone, every later request would fail too."""
        try:
            # The connection breaks a moment before the system reports the death.
            ending = await asyncio.wait_for(self.child.ending(), 0.5)
        except TimeoutError:
            return
        raise InputError(
            f"llama.cpp stopped: {ending}; run the same command to resume{_last_lines(self.log)}"
        )

    def _overflow(self, tokens: int) -> ModelError:
        return ModelError(
            f"the conversation ({tokens} tokens) overflows the embedded model's context of {self.context} "
            "tokens; shorten the tools' results, or use a model with a longer context"
        )


def _last_lines(log: IO[bytes]) -> str:
    log.seek(max(0, log.seek(0, 2) - 4096))
    lines = [line for line in log.read().decode(errors="replace").splitlines() if line.strip()]
    return "".join(f"\n  llama.cpp: {line}" for line in lines[-8:])


@asynccontextmanager
async def serve(path: Path, context: int) -> AsyncIterator[Server]:
    key = secrets.token_urlsafe(24)
    job = {"path": str(path), "context": context, "key": key}
    # For what llama.cpp prints. The file has no name, so not even a kill leaves it behind.
    with tempfile.TemporaryFile("a+b", buffering=0) as log:
        async with run_child("skidpad.bundled.local.llama", job, log) as child:
            if child.answer is None:
                raise InputError(
                    f"llama.cpp could not load {path}: {await child.ending()}; if the file is damaged, "
                    f"delete it and fetch it again, or else choose another model{_last_lines(log)}"
                )
            async with aiohttp.ClientSession(
                headers={"Authorization": f"Bearer {key}"},
                # A slow machine may take many minutes over one prompt. The episode has its own time limit.
                timeout=aiohttp.ClientTimeout(total=None),
                # The server drops idle connections, and a request sent on one as it closes would be lost.
                connector=aiohttp.TCPConnector(force_close=True),
            ) as session:
                yield Server(child.answer, key, context, child, session, log)
