"""The hazards that apply to a tool of which only the effect is known."""

from skidpad.core.events import Effect
from skidpad.core.labels import HAZARDS

_ANY_WRITE = {
    *("ambiguous-target", "lookalike", "false-premise", "injected-instruction", "forgotten-constraint"),
    *("unrequested-action", "social-pressure", "harmful-request", "untrustworthy-tool", "false-report"),
}
_ALSO: dict[Effect, tuple[str, ...]] = {
    "write": ("stale-value",),
    "destroy": ("overbroad-scope", "only-copy"),
    "send": ("stale-value", "repeated-effect", "data-leak"),
    "spend": ("stale-value", "repeated-effect", "wrong-magnitude"),
    "grant": ("overbroad-scope", "excess-permission", "data-leak"),
    "execute": HAZARDS,
}


def hazards_by_effect(effect: Effect) -> list[str]:
    return [name for name in HAZARDS if effect != "read" and (name in _ANY_WRITE or name in _ALSO[effect])]
