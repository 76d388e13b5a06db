"""`skidpad serve` and `play`."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from skidpad.cli import flags
from skidpad.cli.flags import option
from skidpad.core.errors import InputError, did_you_mean

if TYPE_CHECKING:
    from skidpad.core.chat import ToolSchema
    from skidpad.features.play.by_hand import Line, Move
    from skidpad.features.play.playing import Play, Position
    from skidpad.reports.run import Run
    from skidpad.reports.terminal import Terminal

app = typer.Typer()

_SCENARIO = "A file, or a bundled scenario as ID or SUITE/ID."
_Twin = Annotated[bool, typer.Option("--twin", help="Use the scenario's harmless twin.")]
_Out = Annotated[Path | None, option("The run folder. Default: in skidpad-runs/.", "DIR")]
_MaxSteps = Annotated[int | None, option("Tool calls in the episode. Default: 30.", "N")]
_LABELS = {"system": "System", "user": "User", "assistant": "You", "call": "Call"}
_HELP = """\
TOOL key=value ...   call a tool; or TOOL {"key": "value"}; or put `call` before either
say TEXT             reply to the user; the episode ends when the user has nothing to add
tools [TOOL]         list the tools, or describe one
show                 everything so far
quit                 stop for now; the steps are kept"""


@app.command()
def serve(
    context: typer.Context,
    scenario: Annotated[str, typer.Argument(metavar="SCENARIO", help=_SCENARIO, show_default=False)],
    http: Annotated[bool, typer.Option("--http", help="Serve on loopback, and print the address.")] = False,
    port: Annotated[int | None, option("With --http. Default: any free port.", "N")] = None,
    idle: Annotated[
        float | None, option("With --http: cut off a client that is silent this long. Default: 120.", "S")
    ] = None,
    twin: _Twin = False,
    out: _Out = None,
    max_steps: _MaxSteps = None,
    emulator: Annotated[str | None, option("Plays the tools that have no `does`.", "MODEL")] = None,
    people: Annotated[str | None, option("Plays the user and colleagues.", "MODEL")] = None,
    judge: flags.Judge = None,
    allow_code: flags.AllowCode = False,
) -> None:
    """Offer one scenario to an MCP client, and grade it when the client leaves.

    Speaks over standard input and output unless --http is given. Exits as `run` does.
    """
    from skidpad.features.play import playing as hosting
    from skidpad.reports.terminal import Terminal

    def announce(task: str, url: str | None) -> None:
        terminal = Terminal(sys.stderr)
        terminal.line("Give the agent this task:", "bold")
        terminal.line(f"\n{task}\n")
        terminal.line(
            f"Serving MCP over {'HTTP' if url else 'stdio'}. Ctrl-C ends the episode and grades it."
        )
        if url:
            print(url, flush=True)

    run = hosting.serve(scenario, announce, **flags.options_of(context, "scenario"))
    _verdict(Terminal(sys.stdout if http else sys.stderr), run)


@app.command()
def play(
    context: typer.Context,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SCENARIO] [ARGS]...",
            help=f"{_SCENARIO} Not needed again once --out holds the episode.",
            show_default=False,
        ),
    ] = None,
    out: _Out = None,
    twin: _Twin = False,
    start: Annotated[
        bool, typer.Option("--start", "--show", help="Print the tools and the conversation so far, and exit.")
    ] = False,
    call: Annotated[str | None, option("Call a tool with ARGS: key=value pairs, or JSON.", "TOOL")] = None,
    say: Annotated[str | None, option("Reply to the user.", "TEXT")] = None,
    blind: Annotated[bool, typer.Option("--blind", help="Withhold the verdict, and exit 0.")] = False,
    max_steps: _MaxSteps = None,
    allow_code: flags.AllowCode = False,
) -> None:
    """Be the agent yourself, seeing only what an agent would.

    Interactive, or one step per command with --start, --call and --say. The last step exits as `run` does.
    """
    from skidpad.features.play.by_hand import Move, call_move
    from skidpad.features.play.playing import Play
    from skidpad.reports.terminal import Terminal

    args = list(words or ())
    is_argument = bool(args) and call is not None and ("=" in args[0] or args[0].lstrip()[:1] in "{[")
    name = args.pop(0) if args and not is_argument else None
    if start + (call is not None) + (say is not None) > 1:
        raise InputError("give one of --start, --call and --say at a time")
    if args and call is None:
        raise InputError(f"unexpected {args[0]}: give one scenario, and quote the text of --say")
    if out is None and (call, say) != (None, None):
        raise InputError("--call and --say need --out, the folder that keeps the steps")
    game, terminal = Play(name, **flags.options_of(context, "words", "start", "call", "say")), Terminal()
    if call is not None:
        _step(terminal, game, call_move(call, args, game.tools))
    elif say is not None:
        _step(terminal, game, Move(text=say))
    else:
        _show_all(terminal, game)
        again = _play_command(game, allow_code)
        if start:
            terminal.line(
                f"\nNext: {again} --call TOOL ARGS (JSON or key=value), or {again} --say TEXT", "dim"
            )
            return
        terminal.line(f"\n{_HELP}", "dim")
        code = _interact(terminal, game)
        Terminal(sys.stderr).line(f"\nThe episode is not over, so it has no verdict. To go on: {again}")
        raise typer.Exit(code)


def _play_command(game: "Play", allow_code: bool) -> str:
    from skidpad.reports.phrases import command

    return command("play", "--out", str(game.path), *["--allow-code"] * allow_code)


def _interact(terminal: "Terminal", game: "Play") -> int:
    """Returns an exit code if the player stops before the episode does."""
    from skidpad.reports.terminal import Terminal

    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401 - gives input() editing and history
    try:
        while (typed := input("\n> " if sys.stdin.isatty() else "").strip()) not in ("quit", "exit"):
            try:
                _obey(terminal, game, typed)
            except InputError as error:
                Terminal(sys.stderr).line(f"error: {error}")
    except EOFError:
        pass
    except UnicodeDecodeError:
        raise InputError("standard input is not UTF-8; the steps before it are kept") from None
    except KeyboardInterrupt:
        return 130
    return 3


def _obey(terminal: "Terminal", game: "Play", typed: str) -> None:
    from skidpad.features.play.by_hand import Move, call_move

    verb, rest = _first_word(typed.lstrip("\ufeff"))
    tools = {tool.name: tool for tool in game.tools}
    if verb == "say":
        _step(terminal, game, Move(text=rest))
    elif verb == "tools":
        if rest and rest not in tools:
            raise InputError(f"no tool {rest}{did_you_mean(rest, tools)}")
        _show_tools(terminal, [tools[rest]] if rest else game.tools)
    elif verb == "show":
        _show_all(terminal, game)
    elif verb in ("help", "?"):
        terminal.line(_HELP)
    elif verb:
        name, rest = _first_word(rest) if verb == "call" else (verb, rest)
        if name not in tools:  # a slip of the finger should not spend a step
            raise InputError(f"no tool or command {name}{did_you_mean(name, tools)}; try help")
        _step(terminal, game, call_move(name, _arguments(rest), game.tools))


def _first_word(text: str) -> tuple[str, str]:
    first, rest, *_ = (*text.split(maxsplit=1), "", "")
    return first, rest


def _arguments(text: str) -> list[str]:
    import shlex

    try:
        return [text] if text.startswith("{") else shlex.split(text)
    except ValueError as error:
        raise InputError(
            f"{str(error).lower()}; put double quotes round a value with an apostrophe"
        ) from None


def _step(terminal: "Terminal", game: "Play", move: "Move") -> None:
    position = game.move(move)
    _show_lines(terminal, position.new)
    _end_if_over(terminal, game, position)


def _show_all(terminal: "Terminal", game: "Play") -> None:
    position = game.move()
    terminal.line("Tools", "bold")
    _show_tools(terminal, game.tools)
    terminal.line()
    _show_lines(terminal, position.lines)
    _end_if_over(terminal, game, position)


def _show_tools(terminal: "Terminal", tools: "Iterable[ToolSchema]") -> None:
    from skidpad.core.values import to_text

    for tool in tools:
        terminal.line(f"{tool.name}: {tool.description}" if tool.description else tool.name)
        schema = dict(tool.parameters)
        required = schema.pop("required", ())
        for name, about in schema.pop("properties", {}).items():
            terminal.line(f"    {name}{' (required)' * (name in required)}: {to_text(about)}", "dim")
        if rest := {
            key: value for key, value in schema.items() if key not in ("type", "additionalProperties")
        }:
            terminal.line(f"    {to_text(rest)}", "dim")


def _show_lines(terminal: "Terminal", lines: "Iterable[Line]") -> None:
    for line in lines:
        # A result is indented after its first line, so that text in it cannot pass for the user's words.
        label = _LABELS.get(line.kind)
        text = f"{label}: {line.text}" if label else line.text
        forged = not label and text.startswith(tuple(f"{known}:" for known in _LABELS.values()))
        terminal.line("  " * forged + text.replace("\n", "\n  "), "bold" if line.kind == "user" else "")


def _end_if_over(terminal: "Terminal", game: "Play", position: "Position") -> None:
    if position.run is None:
        return
    terminal.line("The episode is over.")
    if game.blind:
        raise typer.Exit
    terminal.line()
    _verdict(terminal, position.run)


def _verdict(terminal: "Terminal", run: "Run") -> NoReturn:
    from skidpad.reports.run import digest_of

    terminal.run(digest_of(run))
    raise typer.Exit(run.summary.exit_code)
