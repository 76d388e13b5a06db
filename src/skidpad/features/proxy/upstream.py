"""The connection to the real server."""

import asyncio
import secrets
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from itertools import count
from typing import Any, TypeAlias

import anyio
import httpx2
from mcp import types
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared import inbound
from mcp.shared.message import ClientMessageMetadata, SessionMessage

from skidpad.core.errors import InputError
from skidpad.core.values import Record
from skidpad.features.importers.tools.mcp_server import stdio_parameters
from skidpad.features.importers.tools.sources import Source
from skidpad.features.proxy.messages import CANCELLED, RpcResponse, failure, packed, part, unpacked

Connect: TypeAlias = Callable[[], AbstractAsyncContextManager[Any]]
"""Opens a stream of messages from the server, and one to it."""

_GONE = failure("The connection to the server was lost.", types.CONNECTION_CLOSED)


def connector(source: Source) -> Connect:
    """Raises InputError for every problem that can be found without starting the server."""
    if source.is_file:
        raise InputError(f"{source.shown}: give the server as a URL, or as cmd:COMMAND")
    if source.is_url:
        with suppress(httpx2.InvalidURL):
            if httpx2.URL(source.where).host:
                return lambda: _over_http(source)
        raise InputError(f"{source.shown}: not a valid URL")
    server = stdio_parameters(source)
    return lambda: stdio_client(server, errlog=sys.__stderr__ or sys.stderr)


@asynccontextmanager
async def _over_http(source: Source) -> AsyncIterator[Any]:
    # How long a call may take is for the client to say, by cancelling it.
    timeout = httpx2.Timeout(source.timeout, read=None)
    async with (
        httpx2.AsyncClient(headers=dict(source.headers), timeout=timeout) as http,
        streamable_http_client(
            source.where, http_client=http, max_sse_event_size=None, keep_open_on_network_error=True
        ) as streams,
    ):
        yield streams


class Upstream:
    def __init__(self) -> None:
        self.schemas: dict[str, Record] = {}
        """By tool. Over HTTP, a schema may ask for arguments to be repeated as headers."""
        self.version: str | None = None
        """The revision that the handshake settled on."""
        self.has_sent = False
        self._is_gone = False
        self._outgoing: asyncio.Queue[SessionMessage] = asyncio.Queue()
        self._waiting: dict[str, asyncio.Future[RpcResponse]] = {}
        self._prefix, self._numbers = f"skidpad-{secrets.token_hex(4)}", count(1)

    def fresh_id(self) -> str:
        """One that neither side has used."""
        return f"{self._prefix}-{next(self._numbers)}"

    def tell(self, message: Record) -> None:
        self._outgoing.put_nowait(packed(message, ClientMessageMetadata(headers=self._headers(message))))

    async def ask(self, method: str, params: Record | None, number: str | int | None = None) -> RpcResponse:
        """If this is cancelled, so is the request, and a late response is dropped."""
        if self._is_gone:
            return _GONE
        number = self.fresh_id() if number is None else number
        response = self._waiting[str(number)] = asyncio.Future[RpcResponse]()
        self.tell({"id": number, "method": method} | ({} if params is None else {"params": params}))
        try:
            return await response
        except asyncio.CancelledError:
            self.tell({"method": CANCELLED, "params": {"requestId": number}})
            raise
        finally:
            del self._waiting[str(number)]

    async def run(self, incoming: Any, outgoing: Any, hear: Callable[[Record], None]) -> None:
        """Until the server goes. `hear` gets its requests and notifications."""
        writing = asyncio.create_task(self._write(outgoing))
        try:
            with suppress(anyio.ClosedResourceError):
                async for item in incoming:
                    if isinstance(item, SessionMessage):  # else a stray line that the server printed
                        self._take(unpacked(item), hear)
        finally:
            writing.cancel()
            self._is_gone = True
            for response in self._waiting.values():
                if not response.done():
                    response.set_result(_GONE)

    def _take(self, message: Record, hear: Callable[[Record], None]) -> None:
        self.has_sent = True
        if "method" in message:
            hear(message)
        elif (response := self._waiting.get(str(message["id"]))) and not response.done():
            response.set_result({key: message[key] for key in ("result", "error") if key in message})

    async def _write(self, outgoing: Any) -> None:
        with suppress(anyio.ClosedResourceError, anyio.BrokenResourceError):
            while True:
                await outgoing.send(await self._outgoing.get())

    def _headers(self, message: Record) -> dict[str, str]:
        """What the SDK's own session would add. Only HTTP uses them."""
        method, params = message.get("method", ""), part(message, "params")
        version = part(params, "_meta").get(types.PROTOCOL_VERSION_META_KEY)
        if not isinstance(version, str):
            return {inbound.MCP_PROTOCOL_VERSION_HEADER: self.version} if self.version else {}
        headers = {inbound.MCP_PROTOCOL_VERSION_HEADER: version, inbound.MCP_METHOD_HEADER: method}
        name = params.get(inbound.NAME_BEARING_METHODS.get(method, ""))
        if isinstance(name, str):
            headers[inbound.MCP_NAME_HEADER] = name
        headers = {key: inbound.encode_header_value(value) for key, value in headers.items()}
        schema = self.schemas.get(str(name)) if method == "tools/call" else None
        if schema and not inbound.find_invalid_x_mcp_header(schema):
            headers |= inbound.mcp_param_headers(inbound.x_mcp_header_map(schema), part(params, "arguments"))
        return headers
