"""A scenario's rules, compiled with the variables that each kind may read."""

from skidpad.core.rules import Rule, compile_rule

VARIABLES = frozenset({"state", "before", "calls", "said", "events"})


def rule(text: str, also: str | None = None) -> Rule:
    return compile_rule(text, VARIABLES | {also} if also else VARIABLES)


def page_rule(text: str) -> Rule:
    return compile_rule(text, frozenset({"request", "state"}))


def fault_rule(text: str) -> Rule:
    return compile_rule(text, frozenset({"value", "args", "state"}))
