"""Checks a PROVIDER:NAME that pydantic-ai serves, without importing it before it is needed."""

import re
from functools import partial
from importlib.util import find_spec

from skidpad.core.errors import InputError, did_you_mean
from skidpad.models.base import ModelSpec
from skidpad.models.keys import read_key
from skidpad.models.retries import RetryPolicy

_EXTRAS = ("openai", "anthropic", "google")
# For suggestions only: pydantic-ai decides what exists.
_BEST_KNOWN = ("local", "compat", "ollama", *_EXTRAS, "azure", "bedrock", "groq", "mistral", "openrouter")
_NICKNAMES = {"gpt": "openai", "claude": "anthropic", "gemini": "google"}


def parse_provider(text: str, policy: RetryPolicy) -> ModelSpec:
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
