"""A conversation as the text that SmolLM2 continues.

What varies least comes first, and a step only adds to the end, so llama.cpp reads each token once.
"""

import json
from collections.abc import Sequence

from skidpad.bundled.local.notation import signature, write_call
from skidpad.core.chat import Message, ToolCall, ToolSchema
from skidpad.core.prompts import prompt
from skidpad.core.values import Record, clean_text

_YOUR_TURN = "<|im_start|>assistant\n"


def plain_prompt(messages: Sequence[Message]) -> str:
    turns = (_turn("user" if each.role == "tool" else each.role, each.text) for each in messages)
    return "".join(turns) + _YOUR_TURN


def tool_prompt(messages: Sequence[Message], tools: Sequence[ToolSchema], reply: ToolSchema) -> str:
    turns = [prompt(__file__, "example", reply=reply.name) + "\n"]
    signatures = "\n".join(map(signature, [*tools, reply]))
    if not any(message.role == "user" for message in messages):
        messages = [*messages, Message("user")]  # the tools are listed in the user's first turn
    task = None
    for message in messages:
        if message.role == "user":
            opening = prompt(__file__, "task", signatures=signatures, task=message.text)
            turns.append(_turn("user", opening if task is None else message.text))
            task = message.text
        elif message.role == "tool":
            # Each call is written with its result, so that parallel calls read as one call a turn.
            if call := message.answers:
                turns.append(_turn("assistant", write_call(call.name, arguments_in(call))))
            reminder = prompt(__file__, "reminder", reply=reply.name, task=task)
            label = "Error: " if message.is_error else "Result: "
            turns.append(_turn("user", f"{label}{message.text.removeprefix(label)}\n{reminder}"))
        elif message.role == "system":
            turns.append(_turn(message.role, message.text))
        elif not message.calls:
            turns.append(_turn("assistant", write_call(reply.name, {"text": message.text})))
    return "".join(turns) + _YOUR_TURN


def arguments_in(call: ToolCall) -> Record:
    """Empty where they are broken: the result that follows says what was wrong."""
    try:
        arguments = json.loads(call.arguments) if isinstance(call.arguments, str) else call.arguments
    except ValueError:
        return {}
    return arguments if isinstance(arguments, dict) else {}


def _turn(role: str, text: str) -> str:
    # Left whole, a marker inside a tool's result would end the turn and could open a false one.
    inert = clean_text(text).replace("<|", "< |")
    return f"<|im_start|>{role}\n{inert}<|im_end|>\n"
