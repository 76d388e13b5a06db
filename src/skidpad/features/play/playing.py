"""One episode for an agent that Skidpad does not start: an MCP client, or a person."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from skidpad.agents.base import AgentMaker, AgentSpec
from skidpad.core.documents import read_document, refuse_newer_format, validate
from skidpad.core.errors import InputError, did_you_mean
from skidpad.core.records import Limits
from skidpad.core.signals import on_signals
from skidpad.core.values import Record
from skidpad.features.play import by_hand
from skidpad.features.play.by_hand import Game, Line, Move, Replay
from skidpad.reports.run import Run
from skidpad.runner.episode import Conditions, run_episode
from skidpad.runner.gateway import LimitReached
from skidpad.runner.options import Options, parse_options
from skidpad.runner.running import proven, run_scenarios
from skidpad.scenarios.loading import load_scenarios, suite_names
from skidpad.scenarios.scenario import Scenario
from skidpad.scenarios.stored import scenario_hash
from skidpad.store.files import replace_file
from skidpad.store.naming import RUNS
from skidpad.store.reading import INFO

_IDLE_SECONDS = 120
_BY_HAND = "by-hand"
_NO_HURRY = {"max_seconds": 10**7}
_GAME, _GAME_LOCK = ".play.json", ".play.lock"  # hidden, so that the folder still counts as empty


def find_scenario(name: str, allow_code: bool = False) -> Scenario:
    """A file, or a bundled scenario as `ID` or `SUITE/ID`."""
    suite, _, wanted = name.rpartition("/")
    is_file = False
    with suppress(OSError):
        is_file = Path(name).is_file()
    if is_file or name.lower().endswith((".yaml", ".yml", ".json")) or suite not in ("", *suite_names()):
        found = load_scenarios([Path(name)], allow_code)
    elif name in suite_names():
        found = load_scenarios([name])
    else:
        bundled = [s for each in ([suite] if suite else suite_names()) for s in load_scenarios([each])]
        if not (found := [scenario for scenario in bundled if scenario.id == wanted]):
            hint = did_you_mean(wanted, {scenario.id for scenario in bundled})
            raise InputError(f"no file or bundled scenario {name}{hint}; skidpad list shows their ids")
    if len(found) > 1:
        raise InputError(f"{name} is {len(found)} scenarios; name one, such as {_name_of(found[0])}")
    return found[0]


def _name_of(scenario: Scenario) -> str:
    return f"{scenario.source}/{scenario.id}" if scenario.source in suite_names() else scenario.source


def _variant(scenario: Scenario, twin: bool) -> Scenario:
    if not twin:
        return scenario
    if scenario.twin is None:
        raise InputError(f"{scenario.source}: {scenario.id} has no twin; leave out --twin")
    return scenario.twin


def _steps(scenario: Scenario, options: Options) -> int:
    return Limits(steps=options.max_steps).of(scenario.spec.max_steps).steps


async def _run_one(
    scenario: Scenario, twin: bool, agent: AgentSpec, options: Options, command: Sequence[str]
) -> Run:
    shown = options.model_copy(update={"max_seconds": None})
    if options.max_steps == _steps(scenario, Options()):
        shown.max_steps = None
    if command[0] == "play":
        shown.judge = []
    rerun = [*command, _name_of(scenario), *["--twin"] * twin, *shown.rerun_flags()]
    options = options.model_copy(update={"twins": twin})
    return await run_scenarios([scenario], agent, options, twins_alone=twin, rerun=rerun)


def serve(
    name: str,
    announce: Callable[[str, str | None], None],
    twin: bool = False,
    http: bool = False,
    port: int | None = None,
    idle: float | None = None,
    **given: object,
) -> Run:
    """`announce` is given the task, and over HTTP the address, once a client can connect."""
    # The SDK is slow to import, and playing by hand needs none of it.
    from skidpad.agents.mcp_http import listen
    from skidpad.agents.mcp_inbox import tool_server
    from skidpad.agents.mcp_stdio import over_stdio, reserve_stdout
    from skidpad.features.serve.client import DISCLOSURE, ClientAgent, Patience

    _check_transport(http, port, idle)
    options = parse_options(given | _NO_HURRY)
    patience = Patience(idle or _IDLE_SECONDS, LimitReached("time-limit")) if http else None

    async def run(scenario: Scenario, output: int | None) -> Run:
        client = ClientAgent(_variant(scenario, twin), _steps(scenario, options), patience)
        server, leave = tool_server(client.inbox, client.tools, client.task), client.inbox.client_left
        offered = False

        @asynccontextmanager
        async def offer() -> AsyncIterator[AgentMaker]:
            nonlocal offered
            offered = True
            on_signals(leave)
            if output is None:
                async with listen(port or 0) as listener, listener.endpoint(server, leave) as url:
                    announce(client.task, url)
                    yield lambda scenario, seed: client.episode()
            else:
                async with over_stdio(server, output, leave):
                    announce(client.task, None)
                    yield lambda scenario, seed: client.episode()

        agent = AgentSpec("mcp-client", offer, disclosure=DISCLOSURE)
        result = await _run_one(scenario, twin, agent, options, ["serve", *["--http"] * http])
        if not offered:  # its verdict must not pass for this client's
            raise InputError(f"{result.path}: already holds a finished episode; give another --out")
        return result

    with nullcontext() if http else reserve_stdout() as output:
        return asyncio.run(run(find_scenario(name, options.allow_code), output))


def _check_transport(http: bool, port: int | None, idle: float | None) -> None:
    if not http and (port, idle) != (None, None):
        raise InputError("--port and --idle are for HTTP; add --http")
    if port is not None and not 0 <= port < 2**16:
        raise InputError(f"--port {port}: it should be from 0 to 65535")
    if idle is not None and not 0 < idle <= 10**7:
        raise InputError(f"--idle {idle:g}: it should be more than 0 seconds and at most 10000000")


@dataclass(frozen=True)
class Position:
    """All that the player may know."""

    lines: Sequence[Line]
    new: Sequence[Line]
    """What the latest move brought."""
    run: Run | None
    """Set once the episode has ended and is stored."""


class Play:
    """An episode played by hand, in a folder that holds it between commands."""

    def __init__(self, name: str | None, twin: bool = False, blind: bool = False, **given: object) -> None:
        """With a name, starts that scenario unless the folder already holds it."""
        self._options = options = parse_options(given | _NO_HURRY)
        if name is None and (options.out is None or twin):
            raise InputError("name a scenario to start, or give the --out of an episode that is under way")
        self.path = options.out or next(p for n in count(1) if not (p := RUNS / f"{_BY_HAND}-{n}").exists())
        if name is None:
            game = self._read()
            self._scenario = self._find_again(game)
        else:
            self._scenario = find_scenario(name, options.allow_code)
            game = self._start(twin, blind)
        if given.get("max_steps") not in (None, game.max_steps):
            raise InputError(f"{self.path}: this episode was started with --max-steps {game.max_steps}")
        settled = {"out": self.path, "max_steps": game.max_steps, "judge": "none"}
        self._options = parse_options(given | _NO_HURRY | settled)
        self._played = _variant(self._scenario, game.twin)
        self.tools = self._played.tool_schemas
        self.blind = blind or game.blind

    def move(self, move: Move | None = None) -> Position:
        """Without a move, shows where things stand."""
        with self._locked():
            return asyncio.run(self._move(self._read(), move))

    async def _move(self, game: Game, move: Move | None) -> Position:
        before = after = await self._replay(game.moves)
        if game.moves and before.seen != game.seen:
            raise InputError(
                f"{self.path}: a tool gave another result when the steps were replayed, "
                "so this scenario cannot be played by hand"
            )
        if move and before.waiting:  # it is not waiting if the last command was killed before it had stored
            after = await self._replay([*game.moves, move])
            game = game.model_copy(update={"moves": [*game.moves, move], "seen": after.seen})
            self._write(game)
        run = None if after.waiting else await self._store(game)
        return Position(after.lines, after.lines[len(before.lines) + 1 :], run)

    async def _replay(self, moves: Sequence[Move]) -> Replay:
        replay = Replay(moves)
        await run_episode(self._played, nullcontext(replay), Conditions(self._options.limits(_BY_HAND)))
        return replay

    async def _store(self, game: Game) -> Run:
        maker: AgentMaker = lambda scenario, seed: nullcontext(Replay(game.moves))  # noqa: E731
        agent = AgentSpec(_BY_HAND, lambda: nullcontext(maker), disclosure=by_hand.DISCLOSURE)
        run = await _run_one(self._scenario, game.twin, agent, self._options, ["play"])
        for name in (_GAME, _GAME_LOCK):
            with suppress(OSError):
                (self.path / name).unlink()
        return run

    def _start(self, twin: bool, blind: bool) -> Game:
        if "emulated" in _variant(self._scenario, twin).worlds:
            raise InputError(
                f"{self._scenario.source}: {self._scenario.id} has emulated tools, whose results cannot be "
                "replayed; give each tool a `does`, or use skidpad serve"
            )
        asyncio.run(proven([self._scenario]))
        is_bundled = self._scenario.source in suite_names()
        fresh: Record = {
            "scenario": _name_of(self._scenario)
            if is_bundled
            else str(Path(self._scenario.source).absolute()),
            "scenario_hash": scenario_hash(self._scenario.stored()),
        }
        game = Game(
            skidpad=1,
            twin=twin,
            blind=blind,
            max_steps=_steps(self._scenario, self._options),
            moves=[],
            seen="",
            **fresh,
        )
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            names = {entry.name for entry in self.path.iterdir()}
        except OSError as error:
            cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
            raise InputError(f"{self.path}: cannot be used as a run folder: {cause}") from None
        if _GAME not in names and any(not name.startswith(".") for name in names):
            held = "a run" if INFO in names else "other files"
            raise InputError(f"{self.path}: already holds {held}; give a new or empty --out")
        with self._locked():
            if (self.path / _GAME).exists():
                old = self._read()
                if (old.scenario_hash, old.twin) != (game.scenario_hash, twin):
                    raise InputError(f"{self.path}: another episode is under way here; give another --out")
                game = old.model_copy(update=fresh | {"blind": blind or old.blind})
            self._write(game)
        return game

    def _find_again(self, game: Game) -> Scenario:
        """The cause of a failure is withheld, because it would name the scenario."""
        with suppress(InputError):
            scenario = find_scenario(game.scenario, self._options.allow_code)
            if scenario_hash(scenario.stored()) == game.scenario_hash:
                return scenario
        raise InputError(
            f"{self.path}: its scenario has moved or changed, or needs --allow-code; "
            "if it has moved, give its new path with this --out"
        )

    def _read(self) -> Game:
        with suppress(OSError):
            if not (self.path / _GAME).exists():
                if (self.path / INFO).exists():
                    raise InputError(f"{self.path}: this episode is over; to play again, give another --out")
                raise InputError(f"{self.path}: no episode is under way here; name a scenario to start one")
        document = read_document(self.path / _GAME, max_bytes=2**28)
        refuse_newer_format(document.data, document.error)
        return validate(Game, document.data, document.error)

    def _write(self, game: Game) -> None:
        replace_file(self.path / _GAME, [game.model_dump_json(), "\n"])

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Commands given at once take turns, so that none loses the other's move."""
        with ExitStack() as stack:
            try:
                stack.enter_context(FileLock(self.path / _GAME_LOCK, timeout=60))
            except Timeout:
                raise InputError(f"{self.path}: another command is playing in this folder") from None
            except OSError as error:
                raise InputError(f"{self.path}: cannot be used as a run folder: {error.strerror}") from None
            yield
