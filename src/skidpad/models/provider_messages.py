"""Conversations to and from pydantic-ai's message types."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from pydantic import TypeAdapter
from pydantic_ai.messages import (
    ModelMessage,
    ModelRequest,
    ModelRequestPart,
    ModelResponse,
    ModelResponsePart,
    SystemPromptPart,
    TextPart,
    ThinkingPart,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)

from skidpad.core.chat import Message, ToolCall
from skidpad.core.values import clean_text
from skidpad.models import wire_json
from skidpad.models.aliases import Aliases, CallIds

RESPONSE: TypeAdapter[Any] = TypeAdapter(ModelResponse)
"""Stores a message's `native`, and reads it back."""


def write_messages(conversation: Sequence[Message], aliases: Aliases) -> list[ModelMessage]:
    written: list[ModelMessage] = []
    for from_model, messages in groupby(conversation, lambda message: message.role == "assistant"):
        if from_model:
            written += (_write_response(message, aliases) for message in messages)
        else:  # the results of parallel calls must arrive in one turn
            written.append(ModelRequest([_write_part(message, aliases) for message in messages]))
    return written


def read_response(response: ModelResponse, aliases: Aliases, ids: CallIds) -> Message:
    calls: list[ToolCall] = []
    parts: list[ModelResponsePart] = []
    for part in response.parts:
        if isinstance(part, ToolCallPart):
            call = ToolCall(ids.claim(part.tool_call_id), aliases.name(part.tool_name), _arguments(part.args))
            calls.append(call)
            parts.append(_sendable(part, call, aliases))
        else:
            parts.append(part)
    text = "".join(part.content for part in parts if isinstance(part, TextPart))
    refusal = (response.provider_details or {}).get("refusal")
    if not text and not calls and isinstance(refusal, str):
        return Message("assistant", clean_text(refusal))
    reasoning = "\n".join(part.content for part in parts if isinstance(part, ThinkingPart) and part.content)
    native = replace(response, parts=parts)
    return Message("assistant", clean_text(text), tuple(calls), clean_text(reasoning), native)


def _sendable(part: ToolCallPart, call: ToolCall, aliases: Aliases) -> ToolCallPart:
    """Keeps the provider's own fields, which hold any signature."""
    arguments = wire_json.sendable_arguments(call.arguments)
    return replace(part, tool_name=aliases.alias(call.name), args=arguments, tool_call_id=call.id)


def _arguments(sent: object) -> str | None:
    # As text even where the wire has an object, so that nothing done to it can change the history.
    return sent if isinstance(sent, str | None) else wire_json.dumps(sent).decode()


def _write_response(message: Message, aliases: Aliases) -> ModelResponse:
    if isinstance(message.native, ModelResponse):
        return message.native
    parts: list[ModelResponsePart] = [TextPart(clean_text(message.text))] if message.text else []
    for call in message.calls:
        arguments = wire_json.sendable_arguments(call.arguments)
        parts.append(ToolCallPart(aliases.alias(call.name), arguments, call.id))
    return ModelResponse(parts)


def _write_part(message: Message, aliases: Aliases) -> ModelRequestPart:
    text = clean_text(message.text)
    if call := message.answers:
        return ToolReturnPart(
            aliases.alias(call.name), text, call.id, outcome="failed" if message.is_error else "success"
        )
    return SystemPromptPart(text) if message.role == "system" else UserPromptPart(text)
