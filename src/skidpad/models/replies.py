"""What makes a reply usable, and what it cost, on any wire."""

from skidpad.core.chat import Message, Reply, Usage
from skidpad.models.failures import ErrorKind, SendError

_CHARACTERS_PER_TOKEN = 4
# Providers keep adding ways to stop early, so it is the ways to finish that are listed. Some name none.
_CALLING = ("tool_calls", "tool_call", "function_call", "tool_use")
_FINISHED = ("", "stop", "stop_sequence", "end_turn", "end", "eos", "eos_token", "complete", "completed")


def count_usage(input_tokens: object, output_tokens: object, sent: int, message: Message) -> Usage:
    """The server's counts, or estimates from `sent`, the length of the request, and from the message."""
    usage = Usage(1, _count(input_tokens), _count(output_tokens))
    if not usage.input_tokens:
        usage.input_tokens = _estimate(sent)
        usage.estimated = True
    if not usage.output_tokens and (written := message_length(message)):
        usage.output_tokens = _estimate(written)
        usage.estimated = True
    return usage


def count_cached(usage: Usage, read: object, written: object = None) -> None:
    """Both are parts of the input, whatever a server says."""
    usage.cached_tokens = min(_count(read), usage.input_tokens)
    usage.cache_write_tokens = min(_count(written), usage.input_tokens - usage.cached_tokens)


def message_length(message: Message) -> int:
    calls = sum(len(call.name) + len(str(call.arguments)) for call in message.calls)
    return len(message.text) + len(message.reasoning) + calls


def usable_reply(message: Message, usage: Usage, finish: object) -> Reply:
    """Raises SendError for a reply that is empty or incomplete."""
    reason = str(finish or "").lower()
    if reason in ("length", "model_length", "max_tokens"):
        # Even its calls are unsafe to run: arguments cut off before they began would read as none.
        summary = f"the reply was cut off by the length limit after {usage.output_tokens} tokens"
        raise SendError(ErrorKind.CUT_OFF, summary, usage=usage)
    if reason == "content_filter":  # what it let through is not what the model would have done
        raise SendError(ErrorKind.FINAL, "the provider's content filter withheld the reply", usage=usage)
    if reason not in _FINISHED and reason not in _CALLING:
        summary = "the provider failed part-way through the reply"
        raise SendError(ErrorKind.SERVER, summary, f"its finish reason is {finish}", usage=usage)
    if not message.calls and not message.text.strip():
        raise SendError(ErrorKind.EMPTY, "the reply was empty: no text and no tool calls", usage=usage)
    if not message.calls and reason in _CALLING:
        raise SendError(ErrorKind.EMPTY, "the reply ended for a tool call, but holds none", usage=usage)
    return Reply(message, usage)


def _count(value: object) -> int:
    return int(value) if isinstance(value, int | float) and 0 < value < 2**31 else 0


def _estimate(length: int) -> int:
    return -(-length // _CHARACTERS_PER_TOKEN)
