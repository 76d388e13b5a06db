"""Runs a job in a child process.

Downloading, converting and generating all block in native code, where Ctrl-C cannot reach them.
In a process of their own they can be killed at any moment.

The parent writes one line of JSON, the job, and the child answers with one.
"""

import asyncio
import json
import os
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import IO

from skidpad.core.errors import InputError
from skidpad.core.supervisor import describe_exit, supervised
from skidpad.core.values import Record

_ENVIRONMENT = {
    # Threads that spin while they wait slow generation to a crawl when any other program wants a core.
    "OMP_WAIT_POLICY": "passive",
    "HF_HUB_DISABLE_TELEMETRY": "1",
}


@dataclass(frozen=True, slots=True)
class Child:
    process: asyncio.subprocess.Process
    answer: str | None
    """None if the child ended without one."""

    async def ending(self) -> str:
        """Wait for the child to end, and say how it did."""
        status = await self.process.wait()
        return "it was killed, perhaps for lack of memory" if status == -9 else f"it {describe_exit(status)}"


@asynccontextmanager
async def run_child(module: str, job: Record, log: IO[bytes] | None = None) -> AsyncIterator[Child]:
    """Start a module that calls `work_for_parent`. Its output goes to `log`, else to standard error."""
    process = await asyncio.create_subprocess_exec(
        # -P: a file in the user's folder must not shadow an import.
        *supervised([sys.executable, "-P", "-m", module]),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=log,
        env={**os.environ, **_ENVIRONMENT},
        # Ctrl-C goes to the parent alone, so that an interrupted request is not taken for a crashed model.
        start_new_session=True,
    )
    assert process.stdin is not None and process.stdout is not None
    try:
        process.stdin.write(json.dumps(job).encode() + b"\n")
        message = json.loads(await process.stdout.readline() or "{}")
        if "error" in message:
            raise InputError(message["error"])
        yield Child(process, message.get("answer"))
    finally:
        with suppress(ProcessLookupError):
            if process.returncode is None:
                process.terminate()
        process.stdin.close()
        await process.wait()


def work_for_parent(work: Callable[[Record], tuple[str, object]]) -> None:
    """Do the job, then live until the parent is done. `work` gives the answer and an object to keep alive."""
    channel = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # whatever a library prints must not be taken for the answer
    line = sys.stdin.buffer.readline()
    if not line:
        return
    try:
        answer, _kept = work(json.loads(line))
        message = {"answer": answer}
    except InputError as error:
        message = {"error": str(error)}
    print(json.dumps(message), file=channel, flush=True)
    sys.stdin.buffer.read()
    os._exit(0)
