import random
import signal
import time

import gguf
import pytest

from skidpad.bundled.local.catalog import DEFAULT, HubModel
from skidpad.bundled.local.fetch import fetch
from skidpad.bundled.local.spec import locate
from skidpad.core.errors import InputError

MODEL = HubModel(DEFAULT)
PUBLISHED = f"{DEFAULT}-GGUF/smollm2-1.7b-instruct-q4_k_m.gguf"
WEIGHTS = b"GGUF" + random.Random(0).randbytes(299_996)

OPEN = """
import asyncio
from skidpad.bundled.local.catalog import DEFAULT, HubModel
from skidpad.bundled.local.spec import locate
print(asyncio.run(locate(HubModel(DEFAULT))))
"""

DIE_WHILE_CONVERTING = """
import gguf, os, signal
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
from skidpad.bundled.local.catalog import DEFAULT, HubModel
from skidpad.bundled.local.fetch import fetch
gguf.quantize = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
fetch(HubModel(DEFAULT))
"""


def stored():
    return sorted(path.name for path in MODEL.folder.rglob("*") if path.name != "lock")


def partial_sizes():
    return [path.stat().st_size for path in MODEL.folder.glob("partial/*")]


def downloads(hub):
    return [asked for method, _, asked in hub.requests if method == "GET"]


def wait_for_bytes(count, process):
    while partial_sizes() != [count]:
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.01)


@pytest.fixture
def published(hub):
    hub.files[PUBLISHED] = WEIGHTS
    return hub


@pytest.fixture
def unpublished(hub, checkpoint):
    hub.files = {f"{DEFAULT}/{name}": content for name, content in checkpoint.items()}
    return hub


async def test_the_publishers_file_is_announced_downloaded_and_then_needs_no_hub(published, capfd):
    path = await locate(MODEL)
    out, err = capfd.readouterr()
    assert path.read_bytes() == WEIGHTS
    assert stored() == ["smollm2-1.7b-instruct-q4_k_m.gguf"]
    assert out == ""
    assert err.splitlines()[0] == f"Downloading {DEFAULT}-GGUF: 300.0 kB."
    assert err.splitlines()[-1] == "Downloading: 100%"

    published.requests.clear()
    assert await locate(MODEL) == path
    assert published.requests == []


async def test_a_terminal_gets_a_bar_and_keeps_its_cursor(published, capfd, monkeypatch):
    for name, value in {"TTY_INTERACTIVE": "1", "TTY_COMPATIBLE": "1", "TERM": "xterm"}.items():
        monkeypatch.setenv(name, value)
    await locate(MODEL)
    err = capfd.readouterr().err
    assert "300.0/300.0 kB" in err
    assert "\x1b[?25l" not in err


async def test_without_the_publishers_file_the_checkpoint_is_converted(unpublished):
    tensors = {tensor.name: tensor for tensor in gguf.GGUFReader(await locate(MODEL)).tensors}
    keys = tensors["blk.0.attn_k.weight"]
    assert tensors["token_embd.weight"].tensor_type.name == "Q8_0"
    assert keys.tensor_type.name == "Q4_0"
    assert gguf.dequantize(keys.data, keys.tensor_type)[:, 0].tolist() == [0, 2, 1, 3, 4, 6, 5, 7]
    assert stored() == ["smollm2-1.7b-instruct-q4_0.gguf"]


async def test_a_checkpoint_in_the_hubs_own_cache_is_converted_offline(
    hub, checkpoint, tmp_path, monkeypatch
):
    shared = tmp_path / "hf/hub" / f"models--{DEFAULT.replace('/', '--')}"
    for name, content in {
        "refs/main": b"c",
        **{f"snapshots/c/{n}": c for n, c in checkpoint.items()},
    }.items():
        (shared / name).parent.mkdir(parents=True, exist_ok=True)
        (shared / name).write_bytes(content)
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert (await locate(MODEL)).read_bytes().startswith(b"GGUF")
    assert (shared / "snapshots/c/model.safetensors").exists()
    assert hub.requests == []


async def test_any_gguf_repository_can_be_fetched(hub):
    hub.files = {"acme/tiny/tiny-Q8_0.gguf": b"GGUF 8", "acme/tiny/small/tiny-Q4_K_M.gguf": b"GGUF 4"}
    assert (await locate(HubModel("acme/tiny"))).read_bytes() == b"GGUF 4"
    assert (await locate(HubModel("acme/tiny", "q8_0"))).read_bytes() == b"GGUF 8"


async def test_kills_and_ctrl_c_leave_one_partial_file_and_the_download_resumes(published, python):
    for published.stop_at, stop in [(100_000, signal.SIGKILL), (200_000, signal.SIGINT)]:
        process = python(OPEN)
        wait_for_bytes(published.stop_at, process)
        process.send_signal(stop)
        process.communicate()
        assert MODEL.cached() is None
    published.stop_at = None
    assert (await locate(MODEL)).read_bytes() == WEIGHTS
    assert downloads(published) == [None, "bytes=100000-", "bytes=200000-"]
    assert stored() == ["smollm2-1.7b-instruct-q4_k_m.gguf"]


@pytest.mark.parametrize("change", ["nothing", "the server ignores ranges", "a new version"])
async def test_a_download_that_keeps_breaking_is_given_up_and_finished_later(published, change):
    published.stop_at = 100_000
    published.released.set()
    with pytest.raises(InputError, match=r"stopped at 100\.0 kB of 300\.0 kB .* again to resume"):
        await locate(MODEL)
    published.stop_at = None
    published.ranges = change != "the server ignores ranges"
    if change == "a new version":
        published.files[PUBLISHED] = WEIGHTS[::-1]
    assert (await locate(MODEL)).read_bytes() == published.files[PUBLISHED]
    assert len(stored()) == 1


async def test_a_killed_conversion_is_done_again_with_no_second_download(unpublished, python):
    for _ in range(2):
        assert python(DIE_WHILE_CONVERTING).wait() == -signal.SIGKILL
        assert MODEL.cached() is None
        assert len(partial_sizes()) == 5
    assert len(gguf.GGUFReader(await locate(MODEL)).tensors) == 2
    assert len(downloads(unpublished)) == 4
    assert stored() == ["smollm2-1.7b-instruct-q4_0.gguf"]


def test_two_processes_share_one_download(published, python):
    published.stop_at = 100_000
    first = python(OPEN)
    wait_for_bytes(100_000, first)
    second = python(OPEN)
    assert second.stderr.readline().startswith("Waiting for another process")
    published.stop_at = None
    published.released.set()
    assert first.communicate()[0] == second.communicate()[0] == f"{MODEL.cached()}\n"
    assert downloads(published) == [None, "bytes=100000-"]


async def test_a_damaged_download_is_not_kept(published):
    published.corrupt = True
    with pytest.raises(InputError, match="arrived damaged"):
        await locate(MODEL)
    assert stored() == ["partial"]


async def test_a_checkpoint_that_cannot_be_converted_says_what_to_delete(unpublished):
    unpublished.files[f"{DEFAULT}/model.safetensors"] = b"not what it claims to be"
    with pytest.raises(InputError, match=r"cannot convert .* delete .*partial"):
        await locate(MODEL)


async def test_an_unknown_repository_says_to_check_the_id(hub):
    with pytest.raises(InputError, match="answered 404 for acme/absent; check the id"):
        await locate(HubModel("acme/absent"))


async def test_an_unreachable_hub_is_named(hub):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(InputError, match=r"cannot reach http://127\.0\.0\.1"):
        await locate(MODEL)


def test_a_cache_that_cannot_be_written_names_the_variable(hub, tmp_path):
    (tmp_path / "cache").write_text("a file is in the way")
    with pytest.raises(InputError, match="set SKIDPAD_CACHE"):
        fetch(MODEL)
