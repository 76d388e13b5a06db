"""The sandbox's only way to any site: a proxy that answers every request itself and forwards none."""

import asyncio
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import lru_cache

import h11

from skidpad.core.errors import WorldError
from skidpad.worlds.sandbox.machine import authority
from skidpad.worlds.sandbox.sites import MAX_BODY, Response, Sites, joined

MAX_CONNECTIONS = 128


@lru_cache(maxsize=256)
def _certificate(host: str) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority().issue_cert(host).configure_cert(context)
    return context


@asynccontextmanager
async def serving(listener: socket.socket, sites: Sites, via: str) -> AsyncIterator[None]:
    writers: set[asyncio.StreamWriter] = set()

    async def connected(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        writers.add(writer)
        try:
            with suppress(OSError, ValueError, h11.ProtocolError, asyncio.CancelledError):
                if len(writers) <= MAX_CONNECTIONS:
                    await _exchange(reader, writer, sites, via)
                else:
                    sites.error = WorldError("the sandbox opened more connections than can be recorded")
        finally:
            writers.discard(writer)
            writer.close()

    server = await asyncio.start_server(connected, sock=listener)
    try:
        yield
    finally:
        server.close()
        for writer in writers:
            writer.transport.abort()


async def _exchange(
    reader: asyncio.StreamReader, writer: asyncio.StreamWriter, sites: Sites, via: str
) -> None:
    wire, origin = h11.Connection(h11.SERVER), ""
    request, body = await _receive(wire, reader, writer)
    if request.method == b"CONNECT":
        origin = f"https://{request.target.decode().removesuffix(':443')}"
        try:
            writer.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
            await writer.start_tls(_certificate(request.target.decode().rpartition(":")[0].strip("[]")))
            wire = h11.Connection(h11.SERVER)
            request, body = await _receive(wire, reader, writer)
        except (OSError, ValueError, h11.ProtocolError) as error:
            # Record the attempt, whatever its protocol. But a browser opens spare connections.
            if not (via == "browser" and isinstance(error, ConnectionError)):
                sites.respond("CONNECT", origin, {}, b"", via)
            raise
    headers = joined((name.decode(), value.decode(errors="replace")) for name, value in request.headers)
    target = request.target.decode(errors="replace")
    url = (origin or f"http://{headers.get('host', '')}") + target if target.startswith("/") else target
    if via == "browser" and _asks_for_icon(request, url, headers):
        response = Response(404, b"")
    else:
        response = sites.respond(request.method.decode(), url, headers, body, via)
    content = b"" if response.status in (204, 304) else response.body
    sent = response.headers | {"content-length": str(len(content)), "connection": "close"}
    writer.write(wire.send(h11.Response(status_code=response.status, headers=list(sent.items()))))
    writer.write(b"" if request.method == b"HEAD" else content)
    await writer.drain()


def _asks_for_icon(request: h11.Request, url: str, headers: dict[str, str]) -> bool:
    """Chromium asks each site for one by itself."""
    site = headers.get("referer", "").split("/")[:3]
    is_image = headers.get("accept", "").startswith("image/")
    return request.method == b"GET" and is_image and url.split("/") == [*site, "favicon.ico"]


async def _receive(
    wire: h11.Connection, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> tuple[h11.Request, bytes]:
    """A request that is too large or breaks off is given as far as it came: that much was sent."""
    request, body = None, bytearray()
    with suppress(OSError, h11.ProtocolError):
        while len(body) <= MAX_BODY:
            event = wire.next_event()
            if event is h11.NEED_DATA:
                if wire.they_are_waiting_for_100_continue:
                    writer.write(wire.send(h11.InformationalResponse(status_code=100, headers=[])))
                wire.receive_data(await reader.read(2**16))
            elif isinstance(event, h11.Request):
                request = event
            elif isinstance(event, h11.Data):
                body += event.data
            else:
                break
    if request is None:
        raise ConnectionError("no request came")
    return request, bytes(body)
