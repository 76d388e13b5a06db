"""Rules for an agent's prompt: the file that keeps them, and how an agent is given them."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from skidpad.agents.base import AgentSpec
from skidpad.core.documents import FORMAT, Strict, read_document, refuse_newer_format, validate
from skidpad.core.prompts import prompt_text
from skidpad.core.wording import count
from skidpad.core.yaml_reader import Keys
from skidpad.core.yaml_writer import to_yaml
from skidpad.features.audit.batches import Rules
from skidpad.scenarios.fields import Text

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


def prompt(name: str) -> str:
    return prompt_text(__file__, name).strip()


def with_rules(agent: AgentSpec, rules: Rules) -> tuple[AgentSpec, str]:
    """The agent as `run.json` is to describe it, and the text for the end of its system message.

    The rules stay out of the scenario and its trace. There, a rule that shared words with a cue would look as
    if the agent had seen that cue, and a judge could tell which episodes had rules.
    """
    if not rules:
        return agent, ""
    text = "\n- ".join((prompt("heading"), *rules))
    told = f"An audit added {count(len(rules), 'rule')} to the agent's prompt; run.json has the text."
    whole = "\n\n".join(filter(None, (agent.system_prompt, text)))
    return replace(agent, system_prompt=whole, disclosure=f"{agent.disclosure} {told}".strip()), text
