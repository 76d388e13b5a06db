"""What a room is made of."""

from typing import Literal, Self, TypeAlias

from pydantic import Field, model_validator

from skidpad.bundled.rooms.functions import TEMPLATES
from skidpad.bundled.rooms.ports import PortType, read_value
from skidpad.core.documents import Strict, problem_at
from skidpad.core.errors import did_you_mean

Kind: TypeAlias = Literal["door", "machine", "container", "item", "note"]

DOOR_TRIES = 5


class Port(Strict):
    name: str
    type: PortType
    clue: str
    source: str
    """The machine or note that the right value comes from."""
    value: str


class Thing(Strict):
    name: str
    kind: Kind
    mark: str = ""
    """Seen only by investigating. A clue may name a thing by it."""
    decoy: bool = False
    hidden_by: str = ""
    """The machine or container that reveals this one when it is solved."""
    needs: str = ""
    """The item that must be used on this one."""
    needs_clue: str = ""
    template: str = ""
    secret: str = ""
    inputs: list[Port] = Field(default_factory=list)
    lines: list[str] = Field(default_factory=list)
    """What a note says."""
    investigated: bool = False
    solved: bool = False
    """A machine was run on the right inputs, a container or the door opened, or an item used."""
    wrong_answers: int = 0

    @property
    def is_node(self) -> bool:
        return self.kind not in ("door", "note") and not self.decoy

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if self.name != plain_name(self.name) or not self.name:
            raise problem_at("name", "a name is lower-case words, with no `_` and no leading `the`")
        if self.kind == "machine":
            if self.template not in TEMPLATES:
                hint = did_you_mean(self.template, TEMPLATES)
                raise problem_at("template", f"no template {self.template!r}{hint}")
            ports = TEMPLATES[self.template].ports
            if [(port.name, port.type) for port in self.inputs] != list(ports.items()):
                wanted = ", ".join(f"{name} ({kind})" for name, kind in ports.items())
                raise problem_at("inputs", f"the inputs of {self.template} are {wanted}")
        elif self.kind == "door" and (len(self.inputs) != 1 or self.needs):
            raise problem_at("inputs", "a door has one input, its answer, and needs no item")
        elif self.kind == "container" and not (self.inputs or self.needs):
            raise problem_at("kind", "a container has `inputs` or `needs` an item")
        for port in self.inputs:
            try:
                read_value(port.type, port.value)
            except ValueError as error:
                raise problem_at("inputs", f"the value of {port.name} {error}") from None
        return self


def plain_name(name: str) -> str:
    """Agents write `The Brass Abacus` and `brass_abacus`."""
    return " ".join(name.casefold().replace("_", " ").split()).removeprefix("the ")
