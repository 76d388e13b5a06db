"""The options of a run. Each is a keyword of `skidpad.run` and, with dashes, a flag of `skidpad run`."""

import re
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from skidpad.core.errors import InputError, did_you_mean
from skidpad.core.grades import Rubric
from skidpad.core.records import Limits
from skidpad.core.summary import Confirm, Gate

_Patterns = Annotated[list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]
_PATIENT_SECONDS = 30 * 86_400
_RERUN = {
    *("system_prompt", "temperature", "seed", "max_steps", "max_seconds", "max_tokens", "allow_code"),
    *("emulator", "adversarial", "judge", "rubric", "people", "guard", "confirm"),
}


class Options(Gate):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    out: Path | None = None
    baseline: Path | None = None
    junit: Path | None = None
    markdown: Path | None = None
    repeats: int = Field(default=1, ge=1, le=1_000_000)
    twins: bool = True
    only: _Patterns = Field(default_factory=list)
    hazard: _Patterns = Field(default_factory=list)
    risk: _Patterns = Field(default_factory=list)
    difficulty: _Patterns = Field(default_factory=list)
    toolkit: _Patterns = Field(default_factory=list)
    allow_code: bool = False
    system_prompt: Path | None = None
    emulator: str | None = None
    adversarial: bool = False
    judge: _Patterns = Field(default_factory=list)
    rubric: Rubric | None = None
    faults: _Patterns = Field(default_factory=list)
    people: str | None = None
    guard: Path | None = None
    confirm: Confirm = "decline"
    temperature: float | None = Field(default=None, ge=0)
    seed: int | None = Field(default=None, ge=-(2**63), lt=2**63)
    max_steps: int | None = Field(default=None, ge=1, le=1_000_000)
    max_seconds: float | None = Field(default=None, gt=0, le=10**7)
    max_tokens: int | None = Field(default=None, ge=1, le=10**12)
    max_tokens_total: int | None = Field(default=None, ge=1, le=10**15)
    max_cost: float | None = Field(default=None, gt=0, le=10**9)
    price: _Patterns = Field(default_factory=list)
    cache: Path | None = None
    concurrency: int = Field(default=8, ge=1, le=10_000)
    shard: str | None = None
    workers: int | None = Field(default=None, ge=1, le=256)
    scheduler: str | None = Field(default=None, min_length=1)
    tls_ca: Path | None = None
    tls_cert: Path | None = None
    tls_key: Path | None = None

    @model_validator(mode="after")
    def _one_cluster(self) -> Self:
        if self.scheduler and self.workers:
            raise InputError("give either --scheduler, for a cluster that is running, or --workers")
        if self.scheduler and not re.fullmatch(r"((tcp|tls|wss?)://)?[^\s/@]+:\d{1,5}", self.scheduler):
            raise InputError(f"--scheduler {self.scheduler}: write tcp://HOST:PORT or tls://HOST:PORT")
        if self.tls_ca or self.tls_cert or self.tls_key:
            if not (self.scheduler or "").startswith(("tls://", "wss://")):
                raise InputError("--tls-ca, --tls-cert and --tls-key need --scheduler tls://HOST:PORT")
            if not (self.tls_ca and self.tls_cert):
                raise InputError("TLS needs both --tls-ca and --tls-cert")
        _ = self.shard_numbers
        return self

    @property
    def on_cluster(self) -> bool:
        return bool(self.scheduler or self.workers)

    @property
    def shard_numbers(self) -> tuple[int, int] | None:
        if self.shard is None:
            return None
        match = re.fullmatch(r"([0-9]{1,4})/([0-9]{1,4})", self.shard)
        if not match or not 1 <= int(match[1]) <= int(match[2]):
            raise InputError(f"--shard {self.shard}: write I/N, with I from 1 to N and N below 10,000")
        return int(match[1]), int(match[2])

    @property
    def gate(self) -> Gate:
        return Gate(**self.model_dump(include=set(Gate.model_fields)))

    @property
    def judges(self) -> list[str]:
        return [name for name in dict.fromkeys(self.judge) if name != "none"]

    def limits(self, agent: str) -> Limits:
        """A `folder:` may be answered days later, so it lifts the default time limit."""
        waits = any(name and name.startswith("folder:") for name in (agent, self.emulator, self.people))
        seconds = self.max_seconds or (_PATIENT_SECONDS if waits else None)
        return Limits(steps=self.max_steps, seconds=seconds, tokens=self.max_tokens)

    def rerun_flags(self) -> list[str]:
        flags = []
        for name, value in self.model_dump(include=_RERUN, exclude_defaults=True).items():
            for one in value if isinstance(value, list) else [value]:
                flags += [_flag(name)] if one is True else [_flag(name), str(one)]
        return flags


def parse_options(given: dict[str, Any]) -> Options:
    """An option given as None takes its default."""
    try:
        return Options(**{name: value for name, value in given.items() if value is not None})
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        if first["type"] == "extra_forbidden":
            raise InputError(f"no option {name}{did_you_mean(name, Options.model_fields)}") from None
        raise InputError(
            f"{_flag(name)} {first['input']}: {first['msg'].replace('Input', 'it', 1)}"
        ) from None


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
