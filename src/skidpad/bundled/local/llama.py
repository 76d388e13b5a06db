"""llama.cpp's server, set up to answer Skidpad alone. Runs as a child process."""

import os
import sys
from pathlib import Path

from skidpad.bundled.local.child import work_for_parent
from skidpad.core.values import Record


def usable_cores(quota_file: Path = Path("/sys/fs/cgroup/cpu.max")) -> int:
    """A container sees all of its host's cores, whatever share of them it may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    try:
        quota, period = map(int, quota_file.read_text().split())
    except (OSError, ValueError):
        return cores
    return max(1, min(cores, quota // period))


def _start(job: Record) -> tuple[str, object]:
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = job["path"]
    params.n_ctx = job["context"]
    params.n_parallel = 1
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = usable_cores()
    params.cache_ram_mib = 1024  # for prompts that have left the context; the default is 8 GiB
    params.sampling.temp = 0.0
    params.hostnames = ["127.0.0.1"]
    params.port = 0
    params.api_keys = [job["key"]]
    params.ui = False
    params.endpoint_slots = False
    try:
        server = xllamacpp.Server(params)
    except RuntimeError:
        sys.exit(1)  # llama.cpp has logged the cause, and a traceback would push it out of the quoted lines
    return server.listening_address, server


if __name__ == "__main__":
    work_for_parent(_start)
