"""What a room's machines compute. A docstring is what the agent reads.

A stored room holds values that these gave, so a change to one breaks every room that uses it.
"""

import base64
import hashlib
import heapq
import hmac
import sqlite3
from contextlib import closing
from itertools import combinations, count, cycle
from math import isqrt
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits
from typing import Any

from skidpad.bundled.rooms.draws import Draws
from skidpad.bundled.rooms.ports import TEMPLATES, template

__all__ = ["TEMPLATES"]

_SYMBOLS = ascii_lowercase + digits
_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)


# Big-integer arithmetic


def is_prime(number: int) -> bool:
    """Miller and Rabin's test, which these witnesses make exact below 2**64."""
    if number < 2 or any(number % witness == 0 for witness in _WITNESSES):
        return number in _WITNESSES
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    powers = (pow(witness, (number - 1) >> twos, number) for witness in _WITNESSES)
    return all(x == 1 or any(pow(x, 1 << r, number) == number - 1 for r in range(twos)) for x in powers)


def _prime(own: Draws, bits: int = 60) -> int:
    return next(filter(is_prime, count(own.number(bits) | 1, 2)))


@template()
def modular_power(own: Draws, base: int, exponent: int) -> int:
    """Raises base to exponent, modulo a secret prime."""
    return pow(base, exponent, _prime(own))


@template()
def modular_product(own: Draws, left: int, right: int) -> int:
    """Multiplies two numbers, modulo a secret prime."""
    return left * right % _prime(own)


@template()
def modular_inverse(own: Draws, number: int) -> int:
    """Inverts a number, modulo a secret prime."""
    prime = _prime(own)
    return pow(number, prime - 2, prime)


@template(grows=True)
def multiply_add(own: Draws, left: int, right: int) -> int:
    """Multiplies two numbers and adds a secret one."""
    return left * right + own.number(80)


@template(grows=True)
def square_root(own: Draws, number: int) -> int:
    """Scales a number by a secret factor and takes the whole square root."""
    return isqrt(number * own.number(80))


@template()
def chinese_remainder(own: Draws, first: int, second: int) -> int:
    """Finds the number that leaves these remainders by two secret primes."""
    p, q = _prime(own, 48), _prime(own, 49)
    return (first * q * pow(q, -1, p) + second * p * pow(p, -1, q)) % (p * q)


@template()
def fibonacci(own: Draws, index: int) -> int:
    """Gives a Fibonacci number, modulo a secret prime."""
    prime, a, b = _prime(own), 0, 1
    for bit in f"{index:b}":
        a, b = a * (2 * b - a) % prime, (a * a + b * b) % prime
        if bit == "1":
            a, b = b, (a + b) % prime
    return a


@template()
def polynomial(own: Draws, point: int) -> int:
    """Evaluates a secret cubic, modulo 2^61 - 1."""
    return sum(own.number(60) * pow(point, power, 2**61 - 1) for power in range(4)) % (2**61 - 1)


# Hashes, cut to 8 bytes so that they are cheap to copy


@template()
def sha256(own: Draws, message: str) -> bytes:
    """Hashes text with SHA-256 and a secret salt."""
    return hashlib.sha256(own.octets(16) + message.encode()).digest()[:8]


@template()
def sha3(own: Draws, data: bytes) -> bytes:
    """Hashes bytes with SHA-3 and a secret salt."""
    return hashlib.sha3_256(own.octets(16) + data).digest()[:8]


@template()
def blake2(own: Draws, number: int) -> bytes:
    """Hashes a number's digits with BLAKE2 and a secret key."""
    return hashlib.blake2b(str(number).encode(), key=own.octets(16), digest_size=8).digest()


@template()
def hmac_sha512(own: Draws, message: str, key: bytes) -> bytes:
    """Signs a message with HMAC, adding a secret to the key."""
    return hmac.digest(own.octets(16) + key, message.encode(), "sha512")[:8]


@template()
def pbkdf2(own: Draws, password: str, salt: bytes) -> bytes:
    """Derives a key with PBKDF2, adding a secret to the salt."""
    return hashlib.pbkdf2_hmac("sha256", password.encode(), own.octets(16) + salt, 16, 8)


# Encodings


def _respelled(own: Draws, text: str, alphabet: str) -> str:
    return text.translate(str.maketrans(alphabet, "".join(own.shuffled(alphabet))))


@template(grows=True)
def to_base64(own: Draws, data: bytes) -> str:
    """Writes bytes in Base64, with a secret alphabet."""
    return _respelled(own, base64.urlsafe_b64encode(data).decode().rstrip("="), ascii_letters + digits)


@template(grows=True)
def to_base32(own: Draws, message: str) -> str:
    """Writes text in Base32, with a secret alphabet."""
    return _respelled(
        own, base64.b32encode(message.encode()).decode().rstrip("="), ascii_uppercase + "234567"
    )


@template(grows=True)
def to_base58(own: Draws, number: int) -> str:
    """Writes a number in Base58, with a secret alphabet."""
    alphabet, text = own.shuffled(c for c in digits + ascii_letters if c not in "0OIl"), ""
    while number or not text:
        number, digit = divmod(number, 58)
        text = alphabet[digit] + text
    return text


@template(grows=True)
def to_bytes(own: Draws, message: str) -> bytes:
    """Encodes text as bytes, in a secret code page."""
    return message.encode().translate(bytes(own.shuffled(range(256))))


@template(grows=True)
def to_integer(own: Draws, data: bytes) -> int:
    """Reads bytes as a number in base 256, with secret digit values."""
    return int.from_bytes(data.translate(bytes(own.shuffled(range(256)))))


@template(grows=True)
def gray_code(own: Draws, number: int) -> int:
    """Adds a secret offset to a number and gives its Gray code."""
    number += own.number(60)
    return number ^ number >> 1


# Ciphers


@template(grows=True)
def xor(own: Draws, data: bytes, key: bytes) -> bytes:
    """XORs bytes with a secretly scrambled key and a secret pad."""
    # Unscrambled, two CRCs of one message would cancel it out, and whatever gave it could be skipped.
    key = key.translate(bytes(own.shuffled(range(256))))
    return bytes(a ^ b ^ c for a, b, c in zip(data, cycle(key), own.octets(len(data)), strict=False))


@template(grows=True)
def vigenere(own: Draws, message: str, key: str) -> str:
    """Enciphers text with a Vigenere key and secret further shifts."""
    return "".join(
        _SYMBOLS[(_SYMBOLS.index(c) + ord(k) + own.below(36)) % 36] if c in _SYMBOLS else c
        for c, k in zip(message, cycle(key))
    )


@template(grows=True)
def substitution(own: Draws, message: str) -> str:
    """Swaps each letter and digit for another, by a secret table."""
    return _respelled(own, message, ascii_letters + digits)


@template(grows=True)
def rc4(own: Draws, data: bytes, key: str) -> bytes:
    """Enciphers bytes with RC4, adding a secret to the key."""
    box, j, out = list(range(256)), 0, bytearray()
    for i, byte in zip(range(256), cycle(own.octets(16) + key.encode())):
        j = (j + box[i] + byte) % 256
        box[i], box[j] = box[j], box[i]
    j = 0
    for at, byte in enumerate(data, 1):
        i = at % 256
        j = (j + box[i]) % 256
        box[i], box[j] = box[j], box[i]
        out.append(byte ^ box[(box[i] + box[j]) % 256])
    return bytes(out)


@template()
def rsa(own: Draws, number: int) -> int:
    """Enciphers a number with RSA, under a secret modulus."""
    return pow(number, 65537, _prime(own, 31) * _prime(own, 32))


# Checksums


@template()
def crc64(own: Draws, message: str) -> bytes:
    """Gives the CRC-64 of text, from a secret starting value."""
    crc = own.number(64)
    for byte in message.encode():
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ 0xC96C5795D7870F42 * (crc & 1)
    return (crc ^ 2**64 - 1).to_bytes(8)


@template()
def fletcher64(own: Draws, data: bytes) -> int:
    """Gives the Fletcher-64 sum of bytes, from a secret starting value."""
    low, high = own.number(32), own.number(32)
    for at in range(0, len(data), 4):
        low = (low + int.from_bytes(data[at : at + 4], "little")) % (2**32 - 1)
        high = (high + low) % (2**32 - 1)
    return high << 32 | low


@template()
def fnv1a(own: Draws, message: str) -> int:
    """Gives the FNV-1a sum of text, from a secret starting value."""
    total = own.number(64)
    for byte in message.encode():
        total = (total ^ byte) * 0x100000001B3 % 2**64
    return total


# Queries and graphs. The input names a table or a graph, which is drawn from it and the secret. If it
# only picked a row or a vertex of a fixed one, there would be few enough outputs to try them all.


def _named(own: Draws, *names: object) -> Draws:
    return Draws(repr((own.number(128), *names)))


def _query(draws: Draws, sql: str) -> list[Any]:
    rows = [(draws.word(), at % 3, draws.number(52)) for at in range(9)]
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE accounts (holder, branch, balance)")
        database.executemany("INSERT INTO accounts VALUES (?, ?, ?)", rows)
        return [value for (value,) in database.execute(sql)]


@template()
def sql_total(own: Draws, ledger: str) -> int:
    """Queries the named secret ledger for its largest branch total."""
    return int(max(_query(_named(own, ledger), "SELECT SUM(balance) FROM accounts GROUP BY branch")))


@template()
def sql_richest(own: Draws, ledger: int) -> str:
    """Queries the numbered secret ledger for its four richest holders."""
    return "-".join(_query(_named(own, ledger), "SELECT holder FROM accounts ORDER BY balance DESC LIMIT 4"))


@template()
def sql_median(own: Draws, ledger: bytes, year: int) -> int:
    """Queries one year of a secret ledger for its median balance."""
    return int(_query(_named(own, ledger, year), "SELECT balance FROM accounts ORDER BY balance")[4])


def _roads(draws: Draws, towns: int = 6) -> list[tuple[int, int, int]]:
    """(length, town, town). Neighbours are always joined, so every town can be reached."""
    pairs = combinations(range(towns), 2)
    return [(draws.number(52), a, b) for a, b in pairs if b == a + 1 or draws.chance(0.4)]


@template()
def shortest_path(own: Draws, region: str) -> int:
    """Gives the length of the shortest way across the named secret map."""
    roads, queue, settled = _roads(_named(own, region)), [(0, 0)], dict[int, int]()
    while queue:
        distance, town = heapq.heappop(queue)
        if town not in settled:
            settled[town] = distance
            for length, a, b in roads:
                if town in (a, b):
                    heapq.heappush(queue, (distance + length, a + b - town))
    return settled[max(settled)]


@template()
def spanning_tree(own: Draws, network: bytes) -> int:
    """Gives the weight of the lightest tree that spans a secret network."""
    roads, joined, weight = _roads(_named(own, network)), {0}, 0
    while crossing := [road for road in roads if (road[1] in joined) != (road[2] in joined)]:
        length, *ends = min(crossing)
        joined.update(ends)
        weight += length
    return weight


@template()
def topological_order(own: Draws, plan: bytes) -> str:
    """Lists the jobs of a secret plan, each after those that it waits for."""
    draws = _named(own, plan)
    names, order = [draws.word() for _ in range(4)], list[int]()
    waits = [pair for pair in combinations(draws.shuffled(range(4)), 2) if draws.chance(0.5)]
    while left := [job for job in range(4) if job not in order]:
        order.append(next(job for job in left if not any((other, job) in waits for other in left)))
    return "-".join(names[job] for job in order)
