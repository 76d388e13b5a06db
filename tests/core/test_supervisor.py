import os
import signal
import subprocess
import sys

import psutil
import pytest

from skidpad.core.supervisor import supervised

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can adopt a detached process")

# Ignores SIGTERM and the end of its input, and has a child that left its process group.
STUBBORN = """
import os, signal, subprocess, sys, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
child = subprocess.Popen(["sleep", "300"], start_new_session=True)
print(os.getpid(), child.pid, file=sys.stderr, flush=True)
time.sleep(300)
"""


@pytest.mark.parametrize(
    ("script", "status"),
    [("", 0), ("exit 7", 7), ("kill -KILL $$", -9), ("kill -TERM $$", -15), ("kill -PIPE $$", -13)],
)
def test_the_streams_and_the_exit_status_are_the_programs(script, status):
    command = supervised(["sh", "-c", f"cat; echo oh >&2; {script}"])
    done = subprocess.run(command, input=b"hello", capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (status, b"hello", b"oh\n")


def test_a_closed_output_is_noticed_while_the_program_runs():
    command = supervised(["sh", "-c", "exec sleep 300 >&-"])
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert (process.stdout.read(), process.poll()) == (b"", None)
        process.terminate()


def test_a_program_that_cannot_start_is_named():
    done = subprocess.run(supervised(["no-such-program"]), capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr == "no-such-program: cannot be started: No such file or directory\n"


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_proxied_server_does_not_outlive_skidpad(write, number):
    server = f"cmd:{sys.executable} -S {write(STUBBORN, 'server.py')}"
    policy = write({"skidpad": 1, "rules": []}, "policy.yaml")
    command = [sys.executable, "-m", "skidpad", "guard", "proxy", policy, server]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as skidpad:
        pids = next(line.split() for line in skidpad.stderr if line[0].isdigit())
        started = [psutil.Process(int(pid)) for pid in pids]
        os.kill(skidpad.pid, number)
    assert psutil.wait_procs(started, timeout=60)[1] == []
