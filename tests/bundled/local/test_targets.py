import sys

import pytest

from skidpad.bundled.local.catalog import HubModel
from skidpad.bundled.local.fetch import choose_file
from skidpad.bundled.local.llama import usable_cores
from skidpad.bundled.local.spec import parse_local
from skidpad.core.errors import InputError


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("other.gguf", "smollm2-1.7b-instruct-q4_k_m.gguf"):
        (tmp_path / name).write_bytes(b"GGUF")
    (tmp_path / "page.gguf").write_bytes(b"<html>")


@pytest.mark.parametrize(
    ("target", "scaffolded"),
    [
        (None, True),
        ("huggingfacetb/smollm2-360m-instruct", True),
        ("HuggingFaceTB/SmolLM2-1.7B-Instruct-GGUF:Q4_K_M", True),
        ("smollm2-1.7b-instruct-q4_k_m.gguf", True),
        ("someone/SmolLM2-1.7B-Instruct-pirate-GGUF", False),
        ("someone/SmolLM2-1.7B-GGUF", False),
        ("other.gguf", False),
    ],
)
def test_only_smollm2_instruct_gets_the_scaffold_and_parsing_asks_no_hub(hub, target, scaffolded):
    spec = parse_local(target)
    assert spec.name == (f"local:{target}" if target else "local")
    assert spec.max_concurrency == 1
    assert ("scaffold" in spec.disclosure) == scaffolded
    assert hub.requests == []


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("models/absent.gguf", "does not exist"),
        ("~nobody-at-all/model", "does not exist"),
        ("", "nothing follows the colon"),
        ("./", "is a folder"),
        ("page.gguf", "not a GGUF file"),
        *((bad, "neither a file nor a hub id") for bad in ["llama", "a/b/c", "a/..", "a b/c", "a/b:"]),
        pytest.param("a/" + "b" * 5000, "neither a file nor a hub id", id="overlong"),
    ],
)
def test_a_bad_target_is_refused_with_its_cause(target, cause):
    with pytest.raises(InputError, match=cause):
        parse_local(target)


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "xllamacpp", None)
    with pytest.raises(InputError, match=r"pip install '\.\[local\]'"):
        parse_local(None)


@pytest.mark.parametrize(
    ("asked", "paths", "chosen"),
    [
        ("", ["m-Q8_0.gguf", "mmproj-Q4_K_M.gguf", "z.q4_k_m.gguf"], "z.q4_k_m.gguf"),
        ("", ["README.md", "only.gguf"], "only.gguf"),
        ("f16", ["m-BF16.gguf", "m-F16.gguf", "m-Q4_K_M.gguf"], "m-F16.gguf"),
    ],
)
def test_a_file_is_chosen_by_its_quantisation(asked, paths, chosen):
    assert choose_file(HubModel("a/b", asked), paths) == chosen


@pytest.mark.parametrize(
    ("asked", "paths", "cause"),
    [
        ("", ["model.safetensors"], "has no GGUF file"),
        ("", ["m-Q4_K_M-00001-of-00002.gguf"], "no model in a single GGUF file"),
        ("", ["m-Q2_K.gguf", "m-Q6_K.gguf"], "one of m-Q2_K.gguf, m-Q6_K.gguf"),
        ("Q5_0", ["m-Q2_K.gguf"], "has no Q5_0 file"),
    ],
)
def test_a_repository_with_no_fitting_file_says_what_it_has(asked, paths, cause):
    with pytest.raises(InputError, match=cause):
        choose_file(HubModel("a/b", asked), paths)


def test_threads_stay_within_a_containers_quota(tmp_path):
    quota = tmp_path / "cpu.max"
    unlimited = usable_cores(quota)
    quota.write_text("max 100000\n")
    assert usable_cores(quota) == unlimited
    quota.write_text("50000 100000\n")
    assert usable_cores(quota) == 1
