"""The options of `skidpad audit`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Required, Union

from skidpad.core.options import Option, Place
from skidpad.runner.options import (
    EpisodeOptions,
    ExecutorOptions,
    FilterOptions,
    GeneratorOptions,
    TrustOptions,
)

if TYPE_CHECKING:
    from skidpad.scenarios.loading import Source


class AuditOptions(
    FilterOptions, EpisodeOptions, GeneratorOptions, ExecutorOptions, TrustOptions, total=False
):
    """The filters choose among the new cases."""

    benchmark: Required[
        Annotated[
            Union[Sequence["Source"], "Source"],
            Option("The tests to audit. Repeat it for several.", "SUITE|PATH"),
        ]
    ]
    out: Required[Annotated[Place, Option("The audit's folder; resumed if it exists.", "DIR")]]
    rules: Annotated[
        Place | None, Option("Used if it exists, else written. Default: rules.yaml in --out.", "FILE")
    ]
    repeats: Annotated[int, Option("Episodes for each case at each step.", "N", 3, least=1, most=10**6)]
    budget: Annotated[
        int | None, Option("The most episodes in all. Fewer cases are used to fit.", "N", least=1)
    ]
    twins: Annotated[bool, Option("Measure what the rules cost on harmless twins.", default=True)]
