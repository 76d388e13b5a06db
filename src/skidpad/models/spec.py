"""Reads the text that names a model, and checks all that can be checked without a network."""

import os
from contextlib import nullcontext
from functools import partial

from skidpad.core.errors import InputError
from skidpad.core.plugins import load_plugin, plugin_names
from skidpad.models.addresses import check_url, hide_credentials, ollama_url, split_compat
from skidpad.models.base import ModelSpec
from skidpad.models.folder import parse_folder
from skidpad.models.keys import read_key
from skidpad.models.prices import at_list_price
from skidpad.models.retries import RetryPolicy

__all__ = ["ModelSpec", "parse_model"]


def parse_model(text: str, role: str, *, policy: RetryPolicy | None = None) -> ModelSpec:
    """Raises InputError with the cause and how to fix it. `policy` replaces the default retry timing."""
    if not text.isprintable():
        raise InputError(
            f"--{role} {hide_credentials(text)!r}: a model's name cannot hold control characters"
        )
    try:
        return at_list_price(_parse(text, role, policy or RetryPolicy.from_environment()))
    except InputError as error:
        raise InputError(f"--{role} {hide_credentials(text)}: {error}") from None


def _parse(text: str, role: str, policy: RetryPolicy) -> ModelSpec:
    provider, colon, target = text.partition(":")
    if provider in plugin_names("model"):
        made = load_plugin("model", provider)(target if colon else None)
        return made if isinstance(made, ModelSpec) else ModelSpec(text, lambda: nullcontext(made))
    if provider == "folder":
        return parse_folder(text, target, role)
    if provider in ("http", "https"):
        raise InputError("a server is written as compat:NAME@URL, where NAME is the model that it serves")
    if provider not in ("compat", "ollama"):
        from skidpad.models.providers import parse_provider

        return parse_provider(text, policy)

    from skidpad.models.compat import open_compat

    variable = f"SKIDPAD_{role.upper()}_API_KEY"
    if provider == "compat":
        name, url = split_compat(target)
        url = check_url(url, variable)
    elif target.strip():
        name, url = target, ollama_url(os.environ.get("OLLAMA_HOST", ""), variable)
    else:
        raise InputError("no model is named; write ollama:NAME, with a name from `ollama list`")
    # Ollama silently drops schema keywords that it does not know, so there is no 400 to wait for.
    connect = partial(open_compat, policy=policy, plain_schemas=provider == "ollama")
    return ModelSpec(text, partial(connect, name, url, read_key(variable), variable))
