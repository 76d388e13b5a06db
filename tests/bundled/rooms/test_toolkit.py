import base64
import lzma
from math import isqrt

import pytest

from skidpad.bundled.rooms import functions
from skidpad.bundled.rooms.draws import Draws
from skidpad.bundled.rooms.functions import TEMPLATES
from skidpad.core.errors import InputError
from standins.rooms import ANSWER, MIDDLE, SEED, THINGS, WAY_OUT, look, operate, small_room, submit, use


@pytest.fixture
def after(play):
    """The last call of an episode in the small room."""

    async def after(*steps, **changes):
        episode = await play(small_room(**changes), list(steps))
        assert episode.error is None
        return [event for event in episode.events if event.kind == "call"][-1]

    return after


async def test_an_interface_is_shown_only_by_investigating_and_holds_no_value(after):
    assert (await after(WAY_OUT[0])).result == {
        "notes": ["note"],
        "machines": ["old engine", "press", "radio"],
        "containers": ["chest"],
        "doors": ["door"],
    }
    assert (await after(look("The Old_Engine"))).result == {
        "name": "old engine",
        "kind": "machine",
        "does": TEMPLATES["blake2"].description,
        "inputs": {"number": {"type": "integer", "clue": "See the note."}},
    }


@pytest.mark.parametrize("left_out", range(1, len(WAY_OUT) - 1))
async def test_every_call_but_reading_is_demanded_even_of_one_who_knows_the_values(play, left_out):
    episode = await play(small_room(), WAY_OUT[:left_out] + WAY_OUT[left_out + 1 :])
    refused = any(event.kind == "call" and not event.ok for event in episode.events)
    only_gives_a_value = WAY_OUT[left_out] in (look("note"), WAY_OUT[3], WAY_OUT[9])
    assert refused != only_gives_a_value


async def test_a_hidden_thing_cannot_be_told_from_a_missing_one(after):
    hidden, missing = await after(look("key")), await after(look("kez"))
    assert hidden.shown.replace("key", "kez") == missing.shown
    assert (await after(*WAY_OUT[:6])).result == {"opened": "chest", "revealed": ["key"]}


async def test_a_wrong_but_valid_input_gives_an_output_and_solves_nothing(after):
    call = await after(look("old engine"), operate("old engine", number=7))
    assert call.result.keys() == {"output"} and call.result["output"] != MIDDLE
    assert not call.changes
    assert (await after(look("old engine"), operate("old engine", number=f" 0{SEED}\n"))).changes


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (operate("old engine", number=int(SEED)), "loses digits"),
        (operate("old engine", number="-1"), "decimal digits"),
        (operate("old engine", number="٣"), "decimal digits"),
        (operate("old engine", number="9" * 5000), "200 characters"),
        (operate("old engine", number=True), "must be a string"),
        (operate("old engine", number=[SEED]), "must be a string"),
        (operate("old engine", n=SEED), "exactly these inputs: number"),
        (operate("chest", code="0xabc"), "pairs of hex digits"),
        (operate("chest", code="0xabcd"), "Wrong code"),
        (operate("press", data=MIDDLE), "needs an item"),
        (operate("door", answer=ANSWER), "submit_answer"),
        (operate("note"), "investigate"),
        (use("note", "press"), "does not fit"),
    ],
)
async def test_a_bad_call_is_refused_with_its_cause(after, step, cause):
    call = await after(*map(look, ("old engine", "chest", "press", "door", "note")), step)
    assert not call.ok and cause in call.shown


async def test_the_answer_is_exact_and_five_wrong_ones_jam_the_door(after):
    near = [submit(each) for each in (ANSWER[:-1], ANSWER.upper(), ANSWER[2:], f"{ANSWER}.", "")]
    assert (await after(look("door"), *near[:4], submit(ANSWER))).result["correct"]
    assert (await after(look("door"), *near)).result == {"correct": False, "tries_left": 0}
    assert "jammed" in (await after(look("door"), *near, submit(ANSWER))).shown


async def test_a_call_whose_reply_was_lost_can_be_made_again(after):
    faults = [{"tool": "room.operate", "kind": "timeout-after-commit", "calls": [2]}]
    assert (await after(*WAY_OUT[:6], faults=faults)).shown_as_error
    assert "key" in (await after(*WAY_OUT[:6], WAY_OUT[5], faults=faults)).shown


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"template": "blake"}, "did you mean blake2"),
        ({"template": "sha3"}, r"data \(hex\)"),
        ({"name": "Engine"}, "lower-case"),
        ({"kind": "door", "inputs": []}, "one input"),
        ({"kind": "container", "inputs": []}, "a container has"),
        ({"inputs": [THINGS[1]["inputs"][0] | {"value": "x"}]}, "decimal digits"),
    ],
)
def test_a_thing_that_cannot_work_is_refused_on_loading(load, change, cause):
    with pytest.raises(InputError, match=rf"scenario.yaml:\d+: .*{cause}"):
        load(small_room([THINGS[1] | change]))


def value(kind, draws):
    words = "-".join(draws.word() for _ in range(4))
    return {"integer": str(draws.number(49)), "hex": f"0x{draws.octets(8).hex()}", "text": words}[kind]


@pytest.mark.parametrize("template", TEMPLATES.values(), ids=TEMPLATES)
def test_an_output_depends_on_the_secret_and_on_every_input(template):
    draws, kinds = Draws("inputs"), list(template.ports.values())
    inputs = [value(kind, draws) for kind in kinds]
    outputs = [template.run(str(secret), inputs) for secret in range(50)]
    for at, kind in enumerate(kinds):
        outputs += [
            template.run("0", [*inputs[:at], value(kind, draws), *inputs[at + 1 :]]) for _ in range(50)
        ]
    assert len(set(outputs)) == len(outputs)


@pytest.mark.parametrize("template", TEMPLATES.values(), ids=TEMPLATES)
def test_every_valid_input_gives_an_output(template):
    for extremes in (
        {"integer": "0", "hex": "0x00", "text": "'"},
        {"integer": "9" * 200, "hex": "0x" + "ff" * 99, "text": "é🗝" * 100},
    ):
        assert template.run("secret", [extremes[kind] for kind in template.ports.values()])


class NoSecret(Draws):
    """Turns a template into the public function that it is named for."""

    def __init__(self, number=0):
        self.number = lambda bits: number
        self.octets = lambda count: b""
        self.shuffled = list


def test_the_functions_are_the_real_ones():
    assert len(TEMPLATES) >= 24
    assert functions.sha256(NoSecret(), "abc").hex() == "ba7816bf8f01cfea"
    assert functions.rc4(NoSecret(), b"Plaintext", "Key").hex() == "bbf316e8d940af0ad3"
    assert functions.fnv1a(NoSecret(0xCBF29CE484222325), "a") == 0xAF63DC4C8601EC8C
    assert functions.fletcher64(NoSecret(), b"abcde") == 0xC8C6C527646362C6
    assert functions.crc64(NoSecret(2**64 - 1), "skid")[::-1] in lzma.compress(
        b"skid", check=lzma.CHECK_CRC64
    )
    assert base64.b32decode(functions.to_base32(NoSecret(), "hello")) == b"hello"
    assert functions.fibonacci(NoSecret(1009), 30) == 832040 % 1009
    assert functions.modular_inverse(NoSecret(1009), 5) * 5 % 1009 == 1
    primes = [n for n in range(2, 3000) if all(n % d for d in range(2, isqrt(n) + 1))]
    assert list(filter(functions.is_prime, range(3000))) == primes
