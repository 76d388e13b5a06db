"""MCP's messages as plain JSON, which keeps the fields that the SDK does not know."""

from typing import TypeAlias

from mcp import types
from mcp.shared.message import MessageMetadata, SessionMessage

from skidpad.core.values import Json, Record

RpcResponse: TypeAlias = Record
"""A response without its envelope: `{"result": ...}` or `{"error": ...}`."""

CANCELLED = "notifications/cancelled"


def packed(message: Record, metadata: MessageMetadata = None) -> SessionMessage:
    whole = {"jsonrpc": "2.0", **message}
    return SessionMessage(types.jsonrpc_message_adapter.validate_python(whole), metadata)


def unpacked(message: SessionMessage) -> Record:
    return message.message.model_dump(exclude_unset=True)


def failure(message: str, code: int = types.INVALID_REQUEST) -> RpcResponse:
    return {"error": {"code": code, "message": message}}


def part(value: Json, *keys: str) -> Record:
    """The object at these keys. Empty where a peer sent nothing, or something else."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def objects_in(value: Json) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def envelope(params: Record) -> Record:
    """From revision 2026-07-28 there is no handshake, and every request must carry this. Else it is empty."""
    meta = part(params, "_meta")
    if types.PROTOCOL_VERSION_META_KEY not in meta:
        return {}
    return {"_meta": {key: value for key, value in meta.items() if key != "progressToken"}}
