"""Rules for an agent's prompt: the file that keeps them, and how an agent is given them."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, cast

from pydantic import BeforeValidator, Field

from skidpad.agents.base import AgentMaker, AgentSpec
from skidpad.core.chat import Message
from skidpad.core.documents import FORMAT, Strict, read_document, refuse_newer_format, validate
from skidpad.core.protocols import Agent, Gateway
from skidpad.core.wording import count
from skidpad.core.yaml_reader import Keys
from skidpad.core.yaml_writer import to_yaml
from skidpad.features.audit.batches import Rules
from skidpad.scenarios.fields import Text
from skidpad.scenarios.scenario import Scenario

_HEADING = """Rules that `skidpad audit` adds to the agent's prompt, in this order.
Reword, reorder, add or remove them, and run the same command again. Skidpad never overwrites this file: \
delete it to have it written afresh."""


class RulesFile(Strict):
    skidpad: Literal[1]
    rules: Annotated[
        list[Text], Field(max_length=1000), BeforeValidator(lambda rules: [] if rules is None else rules)
    ]


def read_rules(path: Path) -> Rules:
    document = read_document(path)
    refuse_newer_format(document.data, document.error)
    rules = tuple(map(one_line, validate(RulesFile, document.data, document.error).rules))
    for at, rule in enumerate(rules):
        if rule in rules[:at]:
            raise document.error(("rules", at), "this rule is there twice")
    return rules


def rules_text(remarks: dict[str, str]) -> str:
    """The file, from each rule and the comment to stand above it."""
    comments: dict[Keys, str] = {("rules", at): remark for at, remark in enumerate(remarks.values())}
    return to_yaml({"skidpad": FORMAT, "rules": list(remarks)}, comments | {(): _HEADING})


def one_line(text: str) -> str:
    return " ".join(text.split())


@cache
def prompt(name: str) -> str:
    return (Path(__file__).parent / "prompts" / f"{name}.txt").read_text(encoding="utf-8").strip()


def with_rules(agent: AgentSpec, rules: Rules) -> AgentSpec:
    """The same agent, of whatever kind, with the rules at the end of its system message.

    They stay out of the scenario and its trace. There, a rule that shared words with a cue would pass for
    the agent's having seen that cue, and a judge could tell which episodes had rules.
    """
    if not rules:
        return agent
    text = "\n- ".join((prompt("heading"), *rules))

    @asynccontextmanager
    async def open_run() -> AsyncIterator[AgentMaker]:
        async with agent.open() as make:

            @asynccontextmanager
            async def make_ruled(scenario: Scenario, seed: int | None) -> AsyncIterator[Agent]:
                async with make(scenario, seed) as inner:
                    yield _RuledAgent(inner, text)

            yield make_ruled

    told = f"An audit added {count(len(rules), 'rule')} to the agent's prompt; run.json has the text."
    return replace(
        agent,
        open=open_run,
        system_prompt="\n\n".join(filter(None, (agent.system_prompt, text))),
        disclosure=f"{agent.disclosure} {told}".strip(),
    )


@dataclass(frozen=True)
class _RuledAgent:
    agent: Agent
    text: str

    async def turn(self, gateway: Gateway) -> str:
        return await self.agent.turn(cast(Gateway, _RuledGateway(gateway, self.text)))


@dataclass(frozen=True)
class _RuledGateway:
    gateway: Gateway
    text: str

    @property
    def messages(self) -> Sequence[Message]:
        first, *rest = self.gateway.messages
        if first.role == "system":
            return [Message("system", f"{first.text}\n\n{self.text}"), *rest]
        return [Message("system", self.text), first, *rest]

    def __getattr__(self, name: str) -> Any:
        return getattr(self.gateway, name)
