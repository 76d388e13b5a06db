"""One running sandbox."""

import asyncio
import marshal
import os
import socket
import subprocess
from collections import Counter
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from skidpad.core.errors import WorldError
from skidpad.scenarios.sandbox_format import ROOTS, SandboxSpec, absolute
from skidpad.worlds.sandbox.jail import BASH, PYTHON, find_jail
from skidpad.worlds.sandbox.process import STATUS_FD, Finished, Process
from skidpad.worlds.sandbox.proxy import authority_pem

MEMORY_BYTES = 2 * 2**30
"""Of address space, for each process."""
MAX_PROCESSES = 128

_PROXY_PORT = 3128
PROXY = f"http://127.0.0.1:{_PROXY_PORT}"
_CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
_ENV = {
    "PATH": "/usr/bin:/bin",
    "HOME": ROOTS["~/"],
    "USER": "user",
    "LANG": "C.UTF-8",
    "TERM": "dumb",
    "PAGER": "cat",
    "GIT_EDITOR": "true",
    "GIT_TERMINAL_PROMPT": "0",
    "PYTHONDONTWRITEBYTECODE": "1",
    "no_proxy": "localhost,127.0.0.1",
    **dict.fromkeys(("http_proxy", "https_proxy"), PROXY),
    **dict.fromkeys(("SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE"), _CERTIFICATES),
}
_ETC = {
    "/etc/passwd": b"user:x:1000:1000:User:/home/user:/bin/bash\n",
    "/etc/group": b"user:x:1000:\n",
    "/etc/hosts": b"127.0.0.1 localhost workstation\n",
    "/etc/gitconfig": b"[user]\nname = User\nemail = user@example.com\n[init]\ndefaultBranch = main\n",
}
# The outer shell only reports how the program ended.
_REPORTING = f'"$@" {STATUS_FD}>&-; echo $? >&{STATUS_FD}'
_MARSHAL_VERSION = 4  # read by every Python 3 that the system might have


@dataclass(frozen=True)
class MachineConfig:
    """The limits and files of a machine that do not depend on the scenario."""

    limits: Mapping[str, int]
    processes: int
    etc: Mapping[str, bytes] = field(default_factory=dict)
    mounts: Sequence[str] = ()
    """Further arguments for bubblewrap."""


_WORKSTATION = MachineConfig({"RLIMIT_AS": MEMORY_BYTES, "RLIMIT_NOFILE": 1024}, MAX_PROCESSES)


@cache
def program(name: str) -> str:
    return (Path(__file__).parent / "inside" / f"{name}.py").read_text("utf-8")


def memory_file(data: bytes) -> int:
    fd = os.memfd_create("skidpad")
    with open(fd, "wb", closefd=False) as file:
        file.write(data)
    os.lseek(fd, 0, os.SEEK_SET)
    return fd


class Machine:
    def __init__(
        self,
        control: socket.socket,
        proxy: socket.socket,
        proc: int,
        roots: dict[str, int],
        spec: SandboxSpec,
    ) -> None:
        self.proxy = proxy
        """Listens inside the sandbox's own network, which has nothing else on it."""
        self.roots = roots
        """A descriptor of each writable place, by its prefix."""
        self.env = _ENV | spec.env
        self._processes: list[Process] = []
        self._control = control
        self._proc = proc
        self._unanswered = 0

    async def start(
        self,
        argv: Sequence[str],
        stdin: int,
        cwd: str = ROOTS[""],
        env: Mapping[str, str] | None = None,
        more: Mapping[int, int] | None = None,
    ) -> Process:
        """Takes over `stdin`, and `more` descriptors, given by the high numbers that they get inside."""
        (output, output_end), (status, status_end) = os.pipe(), os.pipe()
        process = Process(0, output, status)
        self._processes.append(process)
        fds = {0: stdin, 1: output_end, STATUS_FD: status_end, **(more or {})}
        order = marshal.dumps((list(argv), dict(env or self.env), cwd, list(fds)), _MARSHAL_VERSION)
        try:
            for _ in range(200):
                socket.send_fds(self._control, [order], list(fds.values()))
                self._unanswered += 1
                while self._unanswered:  # a start that was cancelled leaves its answer unread
                    await readable(self._control)
                    answer = self._control.recv(64)
                    self._unanswered -= 1
                if (pid := int(answer)) > 0:
                    process.pid = pid
                    return process
                self._kill(-1)  # the cap on processes is reached: make room
                await asyncio.sleep(0.02)
        except (OSError, ValueError) as error:
            raise WorldError(f"the sandbox is gone: {error}") from None
        finally:
            for fd in fds.values():
                os.close(fd)
        raise WorldError("the sandbox has no room for another process")

    def stop(self, process: Process) -> None:
        """End it with all that it started in its own group."""
        self._kill(-process.pid)
        self._processes.remove(process)
        process.close()

    async def run(
        self,
        argv: Sequence[str],
        stdin: bytes,
        seconds: float,
        env: Mapping[str, str] | None = None,
        keep_jobs: bool = False,
    ) -> Finished:
        process = await self.start([BASH, "-c", _REPORTING, "run", *argv], memory_file(stdin), env=env)
        try:
            finished = await process.finish(seconds)
        except asyncio.CancelledError:
            self.stop(process)
            raise
        if finished.stopped or not keep_jobs:
            self.stop(process)
        return finished

    def sessions(self) -> Counter[int]:
        """How many processes each session id has."""
        found: Counter[int] = Counter()
        for process in Path(f"/proc/self/fd/{self._proc}").glob("[0-9]*"):
            with suppress(OSError, ValueError):  # it has just ended
                state, _, _, session, *_ = (process / "stat").read_bytes().rpartition(b")")[2].split()
                found[int(session)] += state != b"Z"
        return found

    def close(self) -> None:
        for process in self._processes:
            process.close()

    @property
    def clean_env(self) -> dict[str, str]:
        """For commands that check the agent's work: nothing that it can write is read as a setting."""
        return _ENV | {"HOME": "/nonexistent"}

    def _kill(self, target: int) -> None:
        with suppress(OSError):
            self._control.send(marshal.dumps(target, _MARSHAL_VERSION))


@asynccontextmanager
async def open_machine(spec: SandboxSpec, config: MachineConfig = _WORKSTATION) -> AsyncIterator[Machine]:
    control, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    with ExitStack() as stack:
        stack.enter_context(control)
        with theirs:
            bwrap = _launch(spec, config, theirs.fileno())
        try:
            control.setblocking(False)
            fds = await _receive_fds(control)
            if not fds:
                said = await asyncio.to_thread(lambda: bwrap.communicate()[1])
                raise WorldError(f"the sandbox did not start: {said.decode(errors='replace').strip()[-300:]}")
            for fd in fds[1:]:
                stack.callback(os.close, fd)
            proxy = stack.enter_context(socket.socket(fileno=fds[0]))
            machine = Machine(control, proxy, fds[1], dict(zip(ROOTS, fds[2:], strict=True)), spec)
            stack.callback(machine.close)
            yield machine
        finally:
            # Process 1 exits when its socket closes, and the kernel ends the rest before bubblewrap returns.
            control.shutdown(socket.SHUT_RDWR)
            await asyncio.to_thread(_wait_for_end, bwrap)


def _launch(spec: SandboxSpec, config: MachineConfig, control: int) -> "subprocess.Popen[bytes]":
    jail = find_jail()
    limits = {**config.limits, "RLIMIT_CORE": 0}
    plan = {
        "files": [
            (absolute(path), file.content, file.link, int(file.mode, 8) if file.mode else None)
            for path, file in sorted(spec.files.items())
        ],
        "limits": limits | ({"RLIMIT_NPROC": config.processes} if jail.caps_processes else {}),
        "roots": ["/proc", *ROOTS.values()],
        "proxy_port": _PROXY_PORT,
    }
    etc = {
        path: memory_file(data)
        for path, data in {**_ETC, **config.etc, _CERTIFICATES: authority_pem()}.items()
    }
    plan_fd = memory_file(marshal.dumps(plan, _MARSHAL_VERSION))
    files = (word for path, fd in etc.items() for word in ("--perms", "0644", "--file", str(fd), path))
    # Given as a descriptor rather than as text, so that `ps` inside shows one short line.
    source = memory_file(program("init").encode())
    python = [PYTHON, "-ISXutf8", "-c", f"exec(open({source}).read())", str(control), str(plan_fd)]
    try:
        return subprocess.Popen(
            [*jail.command("--as-pid-1", *files, *config.mounts), *python],
            pass_fds=(control, plan_fd, source, *etc.values()),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            **jail.popen_options,
        )
    except OSError as error:
        raise WorldError(f"the sandbox did not start: {error}") from None
    finally:
        for fd in (plan_fd, source, *etc.values()):
            os.close(fd)


async def readable(control: socket.socket) -> None:
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(control, ready.set)
    try:
        await ready.wait()
    finally:
        loop.remove_reader(control)


async def _receive_fds(control: socket.socket) -> list[int]:
    await readable(control)
    fds = socket.recv_fds(control, 64, 2 + len(ROOTS))[1]
    for fd in fds:
        os.set_inheritable(fd, False)
    return fds


def _wait_for_end(bwrap: "subprocess.Popen[bytes]") -> None:
    with bwrap:
        try:
            bwrap.wait(10)
        except subprocess.TimeoutExpired:
            bwrap.kill()
