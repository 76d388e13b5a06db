"""A model that has been named and checked, but not yet connected to."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass

from skidpad.core.errors import InputError
from skidpad.core.protocols import Model, is_model
from skidpad.core.user_code import name_of


@dataclass(frozen=True)
class ModelSpec:
    name: str
    """As the user typed it."""
    open: Callable[[], AbstractAsyncContextManager[Model]]
    """Hold it open for the whole run: requests share its connections and its concurrency limit."""
    max_concurrency: int | None = None
    disclosure: str = ""
    """What a reader must know to interpret this model's results. It is shown beside them."""


def model_name(choice: object) -> str:
    """An object is known by its `name`, or else by its class."""
    name = getattr(choice, "name", choice)
    return name if isinstance(name, str) else name_of(choice)


def model_spec(choice: "str | Model", role: str) -> ModelSpec:
    """Raises InputError."""
    if isinstance(choice, str):
        from skidpad.models.spec import parse_model  # scripted runs need no HTTP client

        return parse_model(choice, role)
    from skidpad.models.prices import at_list_price

    if not is_model(choice):
        raise InputError(f"--{role}: a {type(choice).__name__} is not a model's name, and has no `complete`")
    return at_list_price(ModelSpec(model_name(choice), lambda: nullcontext(choice)))
