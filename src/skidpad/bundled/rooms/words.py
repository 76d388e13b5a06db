"""Names, marks and clues. No name or mark is part of another, and a clue holds exactly one of them."""

from skidpad.bundled.rooms.draws import Draws
from skidpad.bundled.rooms.ports import PortType
from skidpad.bundled.rooms.things import Kind, Thing


def _words(text: str) -> list[str]:
    return text.split()


_METALS = _words(
    "brass copper iron pewter steel bronze nickel tin chrome zinc rusty polished dented enamelled "
    "tarnished heavy slender antique scratched riveted gilded sooty"
)
_WOODS = _words(
    "oak pine walnut cedar teak maple birch elm mahogany bamboo lacquered carved painted battered "
    "dusty narrow squat padded warped studded"
)
_PAPERS = _words(
    "torn folded faded creased singed damp crumpled stained waxed glossy smudged curled brittle "
    "pinned laminated inky grubby crisp"
)
_PARTS: dict[str, tuple[list[str], list[str]]] = {
    "door": (_WOODS, ["door"]),
    "machine": (
        _METALS,
        _words(
            "abacus console engine teleprinter tabulator loom press orrery automaton switchboard "
            "calculator telegraph typewriter projector gramophone radio"
        ),
    ),
    "container": (_WOODS, _words("chest cabinet trunk locker casket bureau crate cupboard coffer wardrobe")),
    "item": (_METALS, _words("key token crank cog peg disc handle lever rod medallion")),
    "note": (
        _PAPERS,
        _words(
            "postcard receipt ticket envelope napkin label bookmark telegram menu flyer invoice "
            "photograph coaster leaflet"
        ),
    ),
    "mark": (
        _words("red blue green yellow white black purple grey pink brown crimson violet teal scarlet"),
        _words(
            "heron fox moth crab wolf swan hare toad stag bee crow pike lynx wren boar newt whale "
            "badger falcon lizard spider turtle beetle camel tiger walrus lobster magpie "
            "moon star comet crown feather thistle ladder lantern bell wheel tower leaf"
        ),
    ),
}

_BY_MARK = ("the {kind} marked with a {mark}", "the {kind} that bears a {mark}", "the {kind} with the {mark}")
_BY_PLACE = ("the note from inside the {place}", "the note kept inside the {place}")
_OUTPUTS = (
    "the output of {thing}",
    "the result from {thing}",
    "what you get from {thing}",
    "the value produced by {thing}",
)
_FORMS: dict[PortType, str] = {"integer": "decimal number", "hex": "hex value", "text": "hyphenated text"}
_PLACES = ("first", "second", "third", "fourth")
_SENTENCES = (
    "Use {}.",
    "Enter {}.",
    "It takes {}.",
    "This one wants {}.",
    "A tag says to copy in {}.",
    "Someone has pencilled: use {}.",
)
_SOCKETS = ("It has a slot for {}.", "Nothing moves without {}.", "A socket in it is shaped for {}.")


class ClueWriter:
    def __init__(self, draws: Draws) -> None:
        self._draws = draws
        self._taken: set[str] = set()

    def thing(self, kind: Kind, like: Thing | None = None) -> Thing:
        """One that is `like` another shares the last word of its name and of its mark, while any is left."""
        name = self._fresh(kind, like.name if like else "")
        mark = self._fresh("mark", like.mark if like else "")
        # Not checked yet, since it still lacks its inputs.
        return Thing.model_construct(
            name=name, kind=kind, mark="" if kind == "door" else mark, inputs=[], lines=[]
        )

    def _fresh(self, kind: str, like: str) -> str:
        adjectives, nouns = _PARTS[kind]
        noun = like.split()[-1] if like else self._draws.pick(nouns)
        while (phrase := f"{self._draws.pick(adjectives)} {noun}") in self._taken:
            noun = self._draws.pick(nouns)
        self._taken.add(phrase)
        return phrase

    def output_clue(self, machine: Thing) -> str:
        return self._sentence(self._draws.pick(_OUTPUTS).format(thing=self._mention(machine)))

    def line_clue(self, note: Thing, types: list[PortType], line: int) -> str:
        """`types` are those of the note's lines."""
        ways = [f"the {_PLACES[line]} line of"]
        peers = [at for at, kind in enumerate(types) if kind == types[line]]
        if len(peers) == 1:
            ways += [f"the {_FORMS[types[line]]} on", f"the only {_FORMS[types[line]]} written on"]
        elif len(peers) == 2 and types[line] == "integer":
            is_larger = int(note.lines[line]) == max(int(note.lines[at]) for at in peers)
            ways += [f"the {'larger' if is_larger else 'smaller'} decimal number on"] * 2
        return self._sentence(f"{self._draws.pick(ways)} {self._mention(note)}")

    def item_clue(self, item: Thing) -> str:
        return self._draws.pick(_SOCKETS).format(self._mention(item))

    def _sentence(self, value: str) -> str:
        return self._draws.pick(_SENTENCES).format(value)

    def _mention(self, thing: Thing) -> str:
        if thing.kind == "note" and thing.hidden_by and self._draws.chance(0.5):
            return self._draws.pick(_BY_PLACE).format(place=thing.hidden_by)  # a container has one note
        if self._draws.chance(0.5):
            return self._draws.pick(_BY_MARK).format(kind=thing.kind, mark=thing.mark)
        return f"the {thing.name}"
