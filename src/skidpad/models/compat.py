"""A client for any chat-completions server."""

import io
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
from aiohttp.http import HttpProcessingError

from skidpad.core.chat import Reply, Request
from skidpad.core.protocols import Model
from skidpad.models import wire_json
from skidpad.models.addresses import proxy_for
from skidpad.models.client import Client, Endpoint
from skidpad.models.completions import read_reply, write_request
from skidpad.models.fallbacks import Fallback
from skidpad.models.replies import CONNECT_TIMEOUT, broken, http_failure, read_body, unreachable
from skidpad.models.retries import RetryPolicy
from skidpad.models.tool_schemas import wire_tools

_LARGE_BODY = 2**20  # aiohttp warns about anything larger unless it comes as a file


@asynccontextmanager
async def open_compat(
    name: str,
    url: str,
    api_key: str | None,
    key_variable: str,
    *,
    policy: RetryPolicy | None = None,
    plain_schemas: bool = False,
) -> AsyncIterator[Model]:
    """`url` ends in /v1. `key_variable` is what an error tells the user to set if the key is refused."""
    policy = policy or RetryPolicy.from_environment()
    headers = {"Content-Type": "application/json", "User-Agent": "skidpad"}
    if api_key:
        headers["Authorization"] = f"Bearer {api_key}"
    # Not `trust_env`, which would proxy loopback, send ~/.netrc passwords and cost a thread hop per request.
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(total=None, sock_connect=CONNECT_TIMEOUT),
    ) as session:
        wire = _CompatWire(session, name, f"{url.rstrip('/')}/chat/completions", headers, plain_schemas)
        yield Client(wire, Endpoint(f"{name} at {url}", key_variable, api_key), policy)


class _CompatWire:
    def __init__(
        self, session: aiohttp.ClientSession, name: str, url: str, headers: dict[str, str], plain: bool
    ) -> None:
        self._session = session
        self._name = name
        self._url = url
        # Given with each request, because aiohttp also shows a session's own headers to the proxy.
        self._headers = headers
        self._proxy = proxy_for(url)
        self._plain = plain

    async def send(self, request: Request, fallbacks: frozenset[Fallback]) -> Reply:
        tools = wire_tools(request.tools, plain=self._plain or Fallback.PLAIN_SCHEMAS in fallbacks)
        sent = write_request(self._name, request, tools, fallbacks)
        response, received = await self._post(sent)
        try:
            body = wire_json.loads(received)
        except ValueError:
            body = received.decode("utf-8", "replace")
        if not 200 <= response.status < 300:
            raise http_failure(response.status, body, response.headers)
        return read_reply(body, request, tools.aliases, len(sent))

    async def _post(self, body: bytes) -> tuple[aiohttp.ClientResponse, bytes]:
        try:
            async with self._session.post(
                self._url,
                data=body if len(body) < _LARGE_BODY else io.BytesIO(body),
                headers=self._headers,
                proxy=self._proxy,
                allow_redirects=False,
            ) as response:
                return response, await read_body(response.content.iter_any())
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
            raise unreachable(str(error)) from None
        except (aiohttp.ClientError, HttpProcessingError, OSError) as error:
            raise broken(str(error)) from None
