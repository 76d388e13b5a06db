"""Makes a provider's SDK treat proxies, redirects and large replies as Skidpad's own client does."""

from contextlib import aclosing, suppress

import httpx2
import orjson

from skidpad.models import wire_json
from skidpad.models.addresses import proxy_for
from skidpad.models.failures import broken, http_failure, read_body, unreachable

_ENCODING_HEADERS = (b"content-encoding", b"content-length", b"transfer-encoding")


class ProviderTransport(httpx2.AsyncBaseTransport):
    """Raises SendError, which an SDK passes on as the cause of its own exception."""

    def __init__(self) -> None:
        self.fields_sent: set[str] = set()
        """The settings that have reached the wire. pydantic-ai drops those that it knows a model refuses."""
        self._by_origin: dict[str, httpx2.AsyncHTTPTransport] = {}

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        with suppress(ValueError):
            if isinstance(body := orjson.loads(await request.aread()), dict):
                self.fields_sent.update(body, body.get("generationConfig") or ())
        try:
            response = await self._transport(request.url).handle_async_request(request)
            async with aclosing(response):
                received = await read_body(response.aiter_bytes())
        except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
            raise unreachable(str(error)) from None
        except httpx2.RequestError as error:
            raise broken(str(error)) from None
        if 300 <= response.status_code < 400:
            raise http_failure(response.status_code, None, response.headers)
        with suppress(ValueError):  # an event stream or an error page stays as it is
            received = wire_json.dumps(wire_json.loads(received))
        headers = [pair for pair in response.headers.raw if pair[0].lower() not in _ENCODING_HEADERS]
        return httpx2.Response(response.status_code, headers=headers, content=received)

    async def aclose(self) -> None:
        for transport in self._by_origin.values():
            await transport.aclose()

    def _transport(self, url: httpx2.URL) -> httpx2.AsyncHTTPTransport:
        origin = f"{url.scheme}://{url.netloc.decode()}"
        if origin not in self._by_origin:
            limits = httpx2.Limits(max_connections=None, max_keepalive_connections=100)
            self._by_origin[origin] = httpx2.AsyncHTTPTransport(proxy=proxy_for(origin), limits=limits)
        return self._by_origin[origin]
