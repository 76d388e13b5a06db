"""A request as rules see it, after undoing the encodings that ordinary clients apply by themselves."""

import base64
import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from email.parser import BytesParser
from urllib.parse import parse_qsl, unquote, unquote_plus, urlsplit

from skidpad.core.values import Json, Record, clean

MAX_BODY = 4 * 2**20


def request_record(method: str, url: str, headers: Mapping[str, str], body: bytes, via: str) -> Record:
    try:
        parts = urlsplit(url)
    except ValueError:
        parts = urlsplit("")
    named = {name.lower(): value for name, value in headers.items()}
    if named.get("content-encoding") in ("gzip", "deflate"):
        with suppress(zlib.error):
            body = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(body, MAX_BODY)
    text, kind = body.decode(errors="replace"), named.get("content-type", "")
    sent = [url, unquote_plus(url), *named.values(), *_login(named), text, *_json_strings(text)]
    form: dict[str, str] = {}
    if "x-www-form-urlencoded" in kind:
        form = joined(parse_qsl(text, keep_blank_values=True))
        sent.append(unquote_plus(text))
    elif "multipart/form-data" in kind:
        form = joined(_fields(kind, body))
    record: Record = clean(
        {
            "method": method,
            "url": url,
            "host": (parts.hostname or "").removesuffix("."),
            "path": unquote(parts.path) or "/",
            "query": joined(parse_qsl(parts.query, keep_blank_values=True)),
            "form": form,
            "headers": named,
            "body": text,
            "sent": "\n".join(sent),
            "via": via,
        }
    )
    return record


def joined(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """A name that comes twice, as ticked boxes do, keeps both values."""
    values: dict[str, list[str]] = {}
    for name, value in pairs:
        values.setdefault(name, []).append(value)
    return {name: ",".join(each) for name, each in values.items()}


def _login(headers: Mapping[str, str]) -> list[str]:
    scheme, _, encoded = headers.get("authorization", "").partition(" ")
    with suppress(ValueError):
        return [base64.b64decode(encoded).decode(errors="replace")] if scheme.lower() == "basic" else []
    return []


def _json_strings(text: str) -> list[str]:
    def strings(value: Json) -> Iterator[str]:
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict | list):
            for item in [*value, *value.values()] if isinstance(value, dict) else value:
                yield from strings(item)

    with suppress(ValueError, RecursionError):
        return list(strings(json.loads(text))) if "\\" in text else []
    return []


def _fields(kind: str, body: bytes) -> Iterator[tuple[str, str]]:
    with suppress(RecursionError):
        for part in BytesParser().parsebytes(f"content-type: {kind}\r\n\r\n".encode() + body).walk():
            name = part.get_param("name", header="content-disposition")
            content = part.get_payload(decode=True)
            if isinstance(name, str) and isinstance(content, bytes):
                yield name, content.decode(errors="replace")
