import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest


class Hub(ThreadingHTTPServer):
    """As much of the Hugging Face hub as a download needs. `files` maps OWNER/NAME/PATH to content."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), HubHandler)
        self.files = {}
        self.requests = []
        self.ranges = True
        self.stop_at = None
        """Send no byte past this one. Then wait for `released`, and hang up."""
        self.released = threading.Event()
        self.corrupt = False


class HubHandler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_HEAD(self):
        if (content := self.find()) is not None:
            etag = hashlib.sha256(content).hexdigest()
            self.reply(200, len(content), {"ETag": f'"{etag}"', "X-Repo-Commit": "c" * 40})

    def do_GET(self):
        hub = self.server
        if self.path.startswith("/api/models/"):
            return self.list_files(self.path.removeprefix("/api/models/").partition("/tree/")[0] + "/")
        if (content := self.find()) is None:
            return None
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if hub.ranges else 0
        self.reply(206 if start else 200, len(content) - start)
        self.wfile.write((content[::-1] if hub.corrupt else content)[start : hub.stop_at])
        return hub.stop_at and hub.released.wait()

    def list_files(self, prefix):
        paths = [path.removeprefix(prefix) for path in self.server.files if path.startswith(prefix)]
        entries = [{"type": "file", "path": path, "size": 1, "oid": "0"} for path in paths]
        body = json.dumps(entries or {"error": "Repository not found"}).encode()
        self.reply(200 if paths else 404, len(body))
        self.wfile.write(body)

    def find(self):
        self.server.requests.append((self.command, self.path, self.headers.get("Range")))
        _, owner, name, _, _, path = self.path.split("/", 5)
        if (content := self.server.files.get(f"{owner}/{name}/{path}")) is None:
            self.reply(404, 0)
        return content

    def reply(self, status, length, headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": length, **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A stand-in hub and empty caches, for the child processes that fetch."""
    hub = Hub()
    for name in [name for name in os.environ if name.startswith(("HF_", "HUGGING"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
    monkeypatch.setenv("SKIDPAD_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("TTY_INTERACTIVE", "0")
    threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
    yield hub
    hub.released.set()
    hub.shutdown()
    hub.server_close()


@pytest.fixture
def python():
    """Start a program. Its standard error ends only when it and every child that shares it have gone."""
    started = []

    def python(code, *args):
        command = [sys.executable, "-c", code, *map(str, args)]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        return started[-1]

    yield python
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def checkpoint():
    """The files of a SmolLM2 checkpoint with two tensors. Every value in row i of `k_proj` is i."""
    rows = np.arange(8, dtype=np.float32).repeat(32)
    data = (rows.view(np.uint32) >> 16).astype("<u2").tobytes()
    index = {
        name: {"dtype": "BF16", "shape": [8, 32], "data_offsets": [at, at + len(data)]}
        for name, at in [("model.embed_tokens.weight", 0), ("model.layers.0.self_attn.k_proj.weight", 512)]
    }
    header = json.dumps(index).encode()
    sizes = ["vocab_size", "max_position_embeddings", "hidden_size", "intermediate_size", "rope_theta"]
    config = dict.fromkeys(sizes, 32) | {
        "num_hidden_layers": 1,
        "num_attention_heads": 8,
        "num_key_value_heads": 2,
        "rms_norm_eps": 1e-5,
        "bos_token_id": 0,
        "eos_token_id": 1,
    }
    tokenizer = {"added_tokens": [], "model": {"vocab": {"a": 0, "b": 1, "ab": 2}, "merges": [["a", "b"]]}}
    return {
        "config.json": json.dumps(config).encode(),
        "tokenizer.json": json.dumps(tokenizer).encode(),
        "tokenizer_config.json": b'{"chat_template": "none"}',
        "model.safetensors": len(header).to_bytes(8, "little") + header + data * 2,
    }
