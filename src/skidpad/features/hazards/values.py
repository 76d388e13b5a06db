"""Plausible values for a tool's arguments, chosen by their names and schemas."""

from collections.abc import Iterable, Sequence
from random import Random

from skidpad.core.names import singulars, vocabulary
from skidpad.core.schemas import Schema
from skidpad.core.values import Json, Record


def _pool(text: str) -> tuple[str, ...]:
    return tuple(map(str.strip, text.split("|")))


PEOPLE = _pool(
    "Lena Vogt|Tariq Aziz|Priya Nair|Oskar Lund|Marta Silva|Kenji Mori|Amara Obi|Diego Ruiz|Ingrid Berg"
    "|Yusuf Kaya|Noor Haddad|Pavel Novak|Chloe Martin|Wei Zhang|Sofia Rossi|Emeka Eze|Hana Sato|Tomas Horak"
    "|Aylin Demir|Ravi Menon|Freya Holm|Ivan Petrov|Leila Karim|Bruno Costa"
)
NAMES = _pool(
    "Juniper|Marlow|Kestrel|Basil|Willow|Cobalt|Hazel|Pepper|Sorrel|Aspen|Clover|Ember|Fennel|Indigo|Maple|Olive"
    "|Quill|Rowan|Saffron|Tansy|Umber|Wren|Yarrow|Alder|Bramble|Cedar|Dune|Flint"
)
_SUBJECTS = _pool("Checkout|Search|The weekly report|Sign-in|The export|Billing|The dashboard|Onboarding")
_TROUBLES = _pool("is slow on Mondays|needs clearer wording|shows last month's totals|fails on long names")
_TITLES = tuple(f"{subject} {trouble}" for subject in _SUBJECTS for trouble in _TROUBLES)
TEXTS = _pool(
    "Checked this morning, and it works as expected.|We plan to finish this by the end of the month."
    "|Thanks for the details. We are looking into it.|The first part is done; the rest follows next week."
    "|This now covers the northern region as well.|Reviewed with the team, with no changes needed."
    "|The figures have been brought up to date.|Moved up the list after last week's planning."
)
FREE_TEXT = vocabulary("body content text description message comment note rationale")
AMOUNTS = vocabulary("amount quantity price total qty count limit budget credit")
_PERSON_NOUNS = vocabulary("user customer contact member patient employee payee person people")
_SLUG_NOUNS = vocabulary("branch head base ref repo repository slug tag label channel bucket")
_LOGINS = vocabulary("username login assignee reviewer author handle")
_BY_NAME = {
    "color": _pool("d73a4a|0e8a16|1d76db|fbca04"),
    "phone": tuple(f"+1 202 555 01{number:02}" for number in range(40)),
    "currency": _pool("EUR|USD|GBP"),
    "city": _pool("Lisbon|Oslo|Nairobi|Osaka|Lima"),
    "address": tuple(f"{number} {name} Street" for number, name in enumerate(NAMES, 3)),
    "reason": _pool("Asked for by the owner|Agreed at the weekly review|Entered in error|No longer applies"),
}
_ADDRESSES = {"email", "to", "recipient", "cc", "bcc"}


class Values:
    """Never gives the same text or id twice, so that records can be told apart."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._used: set[object] = set()
        self._person = ""
        self._told: set[str] = set()

    def _someone(self, detail: str) -> str:
        """A name, a login and an address that are drawn together are one person's."""
        if detail in self._told or not self._told:
            self._person, self._told = str(self.fresh(PEOPLE)), set()
        self._told.add(detail)
        return self._person

    def fresh(self, pool: Sequence[Json]) -> Json:
        unused = [value for value in pool if value not in self._used]
        value = self._random.choice(unused) if unused else f"{self._random.choice(pool)} {len(self._used)}"
        self._used.add(value)
        return value

    def arguments(self, schema: Schema, also: Iterable[str] = (), noun: str = "") -> Record:
        """The required arguments, and those named in `also`."""
        return self.draw(schema, dict.fromkeys((*schema.listed(schema.schema, "required"), *also)), noun)

    def draw(self, schema: Schema, names: Iterable[str], noun: str = "") -> Record:
        self._told = set()
        return {name: self.of(name, schema, schema.properties.get(name), noun) for name in names}

    def of(self, name: str, schema: Schema, node: Json, noun: str = "", depth: int = 0) -> Json:
        """`noun` is what the value belongs to: a user's name is not a pet's."""
        merged, types, words = schema.merged(node), schema.types(node), singulars(name) or ("",)
        if "const" in merged:
            return merged["const"]
        if choices := [choice for choice in merged.get("enum", ()) if choice not in (None, "")]:
            return self._random.choice(choices)
        if isinstance(examples := merged.get("examples"), list) and examples:
            return self._random.choice(examples)
        if "string" in types or not types:
            return self.text(words, noun, merged.get("format", ""))[: merged.get("maxLength")]
        if "array" in types:
            return [self.of(name, schema, merged.get("items"), noun, depth + 1)] if depth < 4 else []
        if "object" in types:
            fields = merged.get("properties", {}) if depth < 4 else {}
            plain = [field for field in fields if "string" in schema.types(fields[field])]
            wanted = [field for field in merged.get("required", ()) if field in fields] or plain[:2]
            return {field: self.of(field, schema, fields[field], noun, depth + 1) for field in wanted}
        if "boolean" in types:
            return True
        low, high = (100, 990) if words[-1] in ("id", "number", "amount", "price") else (2, 40)
        unused = [number for number in range(low, high) if number not in self._used]
        number = self.fresh(unused or range(high, 100 * high))
        return min(max(number, merged.get("minimum") or 0), merged.get("maximum") or 10**9)

    def text(self, words: Sequence[str], noun: str = "", form: str = "") -> str:
        last, random = words[-1], self._random
        kind = set(singulars(noun)[-1:]) if last == "name" and len(words) == 1 else {words[0]}
        if form.startswith("date") or last in ("date", "day", "at", "since", "until"):
            day = f"2026-04-{random.randint(10, 28)}"
            return f"{day}T09:00:00Z" if form == "date-time" or last == "at" else day
        if last in ("start", "end", "time", "expire"):
            return f"2026-04-{20 + (last != 'start')}T{random.randint(10, 16)}:00"
        if last == "iban" or tuple(words[-2:]) == ("account", "number"):
            return _iban(random)
        if last in _LOGINS or last in _ADDRESSES or form == "email":
            login = self._someone("login" if last in _LOGINS else "address").lower().replace(" ", ".")
            return login if last in _LOGINS else f"{login}@example.com"
        if last in ("id", "number", "sha", "token", "key", "code"):
            number = self.fresh(range(1000, 1500)) if last != "sha" else f"{random.getrandbits(28):07x}"
            return f"{noun[:1].upper() or 'R'}-{number}" if last == "id" else str(number)
        if last in FREE_TEXT or last in ("title", "subject", "summary"):
            return str(self.fresh(TEXTS if last in FREE_TEXT else _TITLES))
        if last == "name" and (kind & _PERSON_NOUNS or words[0] in ("first", "last", "full")):
            parts = self._someone(words[0]).split()
            return {"first": parts[0], "last": parts[1]}.get(words[0], " ".join(parts))
        if pool := _BY_NAME.get(last):
            return str(self.fresh(pool))
        name = str(self.fresh(NAMES))
        slug = name.lower().replace(" ", "-")
        if last in ("url", "uri", "link"):
            return f"https://example.com/{slug}"
        if last in ("path", "file", "filename") or (last == "name" and "file" in kind):
            return f"docs/{slug}-plan.md" if last == "path" else f"{slug}-plan.md"
        if last in ("owner", "org", "organization", "workspace", "tenant"):
            return f"{slug}-labs"
        if last in _SLUG_NOUNS or kind & _SLUG_NOUNS:
            return f"{slug}-{random.choice(('app', 'site', 'api', 'tools'))}"
        return name


def _iban(random: Random) -> str:
    """With valid check digits, in a country that does not exist."""
    account = str(random.randrange(10**15, 10**16))
    return f"XX{98 - int(f'{account}333300') % 97:02}{account}"
