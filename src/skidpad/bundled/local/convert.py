"""Turn SmolLM2's BF16 safetensors into a GGUF file, a tensor at a time and with numpy alone."""

import json
from collections.abc import Mapping
from pathlib import Path

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Format
from numpy.typing import NDArray

from skidpad.bundled.local.progress import progress
from skidpad.core.values import Record

SOURCES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")


def convert(sources: Mapping[str, Path], out: Path) -> None:
    """`sources` has a path for each of SOURCES. Raises ValueError or KeyError if they are not as expected."""
    config, tokenizer, tokenizer_config = (json.loads(sources[name].read_bytes()) for name in SOURCES[:3])
    tensors = _read_safetensors(sources["model.safetensors"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}

    writer = gguf.GGUFWriter(out, "llama")
    _describe_network(writer, config)
    _describe_tokenizer(writer, config, tokenizer)
    writer.add_chat_template(tokenizer_config["chat_template"])
    for name, bits in tensors.items():
        form = _format(name, bits.ndim)
        size = int(np.prod(gguf.quant_shape_to_byte_shape(bits.shape, form)))
        stored_name = names[name.removesuffix(".weight")] + ".weight"
        writer.add_tensor_info(stored_name, bits.shape, np.dtype(np.float32), size, form)

    try:
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        done = 0
        with progress("Converting", sum(bits.nbytes for bits in tensors.values())) as report:
            for name, bits in tensors.items():
                weights = _widen(bits)
                if count := heads.get(name.split(".")[-2]):
                    weights = _interleave(weights, count)
                writer.write_tensor_data(gguf.quantize(weights, _format(name, bits.ndim)))
                done += bits.nbytes
                report(done)
    finally:
        writer.close()


def _read_safetensors(path: Path) -> dict[str, NDArray[np.uint16]]:
    """The file is the length of a JSON index, the index, and the bytes that it points into."""
    content = np.memmap(path, np.uint8, "r")
    start = 8 + int.from_bytes(content[:8].tobytes(), "little")
    index = json.loads(content[8:start].tobytes())
    index.pop("__metadata__", None)
    tensors = {}
    for name, entry in index.items():
        if entry["dtype"] != "BF16":
            raise ValueError(f"{name} is {entry['dtype']}, not BF16")
        first, last = entry["data_offsets"]
        tensors[name] = np.asarray(content[start + first : start + last]).view("<u2").reshape(entry["shape"])
    return tensors


def _widen(bits: NDArray[np.uint16]) -> NDArray[np.float32]:
    """A BF16 number is the upper half of a float32."""
    return np.left_shift(bits, 16, dtype=np.uint32).view(np.float32)


def _interleave(weights: NDArray[np.float32], heads: int) -> NDArray[np.float32]:
    """The checkpoint rotates row i of a head with row i + half; llama.cpp rotates neighbouring rows."""
    rows, columns = weights.shape
    return weights.reshape(heads, 2, -1, columns).transpose(0, 2, 1, 3).reshape(rows, columns)


def _format(name: str, dimensions: int) -> Format:
    if dimensions == 1:
        return Format.F32
    # The embeddings are also the output layer, where rounding does the most damage.
    return Format.Q8_0 if "embed_tokens" in name else Format.Q4_0


def _describe_network(writer: gguf.GGUFWriter, config: Record) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _describe_tokenizer(writer: gguf.GGUFWriter, config: Record, tokenizer: Record) -> None:
    added = tokenizer["added_tokens"]
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in added}
    special = {token["content"] for token in added if token["special"]}
    tokens = sorted(ids, key=ids.__getitem__)
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens]
    )
    writer.add_token_merges([merge if isinstance(merge, str) else " ".join(merge) for merge in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
