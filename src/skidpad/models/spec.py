"""Reads the text that names a model, and checks all that can be checked without a network."""

import os
import re
from contextlib import nullcontext
from functools import partial
from importlib.util import find_spec

from skidpad.core.errors import InputError, did_you_mean
from skidpad.core.plugins import load_plugin, plugin_names
from skidpad.models.addresses import check_url, hide_credentials, ollama_url, read_key, split_compat
from skidpad.models.base import ModelSpec
from skidpad.models.folder import parse_folder
from skidpad.models.prices import at_list_price
from skidpad.models.retries import RetryPolicy

_EXTRAS = ("openai", "anthropic", "google")
# For suggestions only: pydantic-ai decides what exists.
_BEST_KNOWN = ("local", "compat", "ollama", *_EXTRAS, "azure", "bedrock", "groq", "mistral", "openrouter")
_NICKNAMES = {"gpt": "openai", "claude": "anthropic", "gemini": "google"}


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
        return _parse_provider(text, policy)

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


def _parse_provider(text: str, policy: RetryPolicy) -> ModelSpec:
    """A PROVIDER:NAME that pydantic-ai serves. It is not imported before it is needed."""
    provider, colon, name = text.partition(":")
    if not colon and provider not in _BEST_KNOWN:
        likely = _NICKNAMES.get(text.partition("-")[0])
        hint = f" (did you mean {likely}:{text}?)" if likely else ""
        raise InputError(f"a model is written as local, PROVIDER:NAME or compat:NAME@URL{hint}")
    if not name.strip():
        raise InputError(f"no model is named; write {provider}:NAME")
    variables = _key_variables(provider)
    variable = next(filter(read_key, variables), None)
    if variables and not variable:
        raise InputError(f"no key; set {' or '.join(variables)}")

    from skidpad.models.provider_wire import check_provider, open_provider

    try:
        check_provider(text)
    except ImportError as error:
        raise _not_installed(provider, str(error)) from None
    return ModelSpec(text, partial(open_provider, text, variable, policy))


def _key_variables(provider: str) -> tuple[str, ...]:
    if find_spec("pydantic_ai") is None:
        if provider in _BEST_KNOWN:
            raise _not_installed(provider, "")
        raise InputError(f"{_unknown(provider)}; for more, run pip install '.[providers]' in the checkout")

    from pydantic_ai.exceptions import UserError
    from pydantic_ai.providers import infer_provider_class

    try:
        variables = infer_provider_class(provider).credential_env_vars
    except ImportError as error:
        raise _not_installed(provider, str(error)) from None
    except (ValueError, UserError):
        raise InputError(_unknown(provider)) from None
    # A gateway has a key of its own, which pydantic-ai asks for by name.
    return () if provider.startswith("gateway/") else variables


def _unknown(provider: str) -> str:
    if likely := _NICKNAMES.get(provider.lower()):
        return f"no provider {provider} (did you mean {likely}?)"
    return f"no provider {provider}{did_you_mean(provider.lower(), _BEST_KNOWN)}"


def _not_installed(provider: str, error_text: str) -> InputError:
    named = re.search(r"pydantic-ai-slim\[([\w-]+)\]", error_text)
    extra = named[1] if named else "openai" if provider == "azure" else provider
    fix = f"pip install 'pydantic-ai-slim[{extra}]'"
    if extra in _EXTRAS:
        fix = f"pip install '.[{extra}]' in Skidpad's checkout, or {fix} anywhere"
    return InputError(f"the {provider} provider is not installed; run {fix}")
