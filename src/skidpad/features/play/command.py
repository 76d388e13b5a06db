"""`skidpad play`."""

from collections.abc import Sequence
from typing import Annotated

from skidpad.core.errors import InputError
from skidpad.core.options import Argument, Option
from skidpad.features.arguments import RunOut, Twin
from skidpad.runner.options import CodeOptions, MaxSteps

_WORDS = "A file, or a bundled scenario as ID or SUITE/ID. Not needed again once --out holds the episode."
_START = "Print the tools and the conversation so far, and exit."


class PlayOptions(CodeOptions, total=False):
    out: RunOut
    twin: Twin
    blind: Annotated[bool, Option("Withhold the verdict, and exit 0.")]
    max_steps: MaxSteps


def play_command(
    options: PlayOptions,
    words: Annotated[Sequence[str], Argument(_WORDS, "[SCENARIO] [ARGS]...")] = (),
    start: Annotated[bool, Option(_START, flags=("--start", "--show"), in_file=False)] = False,
    call: Annotated[
        str | None, Option("Call a tool with ARGS: key=value pairs, or JSON.", "TOOL", in_file=False)
    ] = None,
    say: Annotated[str | None, Option("Reply to the user.", "TEXT", in_file=False)] = None,
) -> int:
    """Be the agent yourself, seeing only what an agent would.

    Interactive, or one step per command with --start, --call and --say. The last step exits as `run` does.
    """
    from skidpad.features.play.playing import Move, Playing, call_move
    from skidpad.features.play.prompt import EpisodeOver, PlayerPrompt

    args = list(words)
    is_argument = bool(args) and call is not None and ("=" in args[0] or args[0].lstrip()[:1] in "{[")
    name = args.pop(0) if args and not is_argument else None
    if start + (call is not None) + (say is not None) > 1:
        raise InputError("give one of --start, --call and --say at a time")
    if args and call is None:
        raise InputError(f"unexpected {args[0]}: give one scenario, and quote the text of --say")
    if options["out"] is None and (call, say) != (None, None):
        raise InputError("--call and --say need --out, the folder that keeps the steps")
    prompt = PlayerPrompt(game := Playing(name, options), options["allow_code"])
    try:
        if call is not None:
            prompt.step(call_move(call, args, game.tools))
        elif say is not None:
            prompt.step(Move(text=say))
        else:
            return prompt.start(interactive=not start)
    except EpisodeOver as over:
        return over.exit_code
    return 0
