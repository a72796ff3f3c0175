"""Playing many games, in one way or in two."""

import os
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias, Unpack

from limitx._base.errors import OptionError, PlayerError, RuleError, quoted, whole_number
from limitx._base.files import FilePath, protect_inputs
from limitx._model.aims import Aim
from limitx._model.game import DealtGame, Game
from limitx._model.gamefile import new
from limitx._model.options import MAX_SEED, Search, SearchOptions, search_options, spelt_out
from limitx._model.registry import family_of
from limitx._search.engine import Engine, Player, Series
from limitx._search.loading import engine_for
from limitx._search.opponents import OPPONENTS, THUMB, read_opponent
from limitx._simulation.chart import charting
from limitx._simulation.deals import Deals, check_deals
from limitx._simulation.functions import PlayerFunction, file_of, imported, label_of
from limitx._simulation.referee import BASELINES
from limitx._simulation.running import run_series
from limitx._simulation.statistics import Comparison, Simulation

DEFAULT_GAMES = 100
MAX_GAMES = 100_000_000

_EFFORTS = ("depth", "time", "exact")
_CHANGES = {*_EFFORTS, "network", "aim", "players"}

Players: TypeAlias = int | PlayerFunction | Sequence[str | PlayerFunction]


@spelt_out
def simulate(
    game: str | Game,
    *,
    games: int | None = None,
    seed: int | None = None,
    deals: Deals | None = None,
    first: int = 0,
    players: Players | None = None,
    aim: str | int | None = None,
    player: int | str | None = None,
    luck: bool = False,
    out: FilePath | None = None,
    chart: FilePath | None = None,
    force: bool = False,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] | None = None,
    stopped: Callable[[Simulation], None] | None = None,
    **search: Unpack[Search],
) -> Simulation:
    """Plays games to the end, from the beginning of the game named or from a given position.

    The draws come from `seed` (0 by default) or from `deals`, a file or a list. Games are numbered
    from `first`, and each depends only on its number, so a run can be split up at will.

    `players` is a number of engines, or has an entry for each seat: "engine", "engine:2" for a
    depth of its own, "engine@score" for an aim of its own, "greedy", "random", in a tile game
    "noisy", or a function from (game, draw) to a move, perhaps as "package.module:function". From
    the beginning of Level X, they change seats from game to game; from any other position, or if
    the game names its players, they stay. A function that fails ends the run with a PlayerError.

    `aim` is what the results measure and what the engines play for, as in `hint`. With `player`,
    the results are about that one, and other boards play for their mean.

    `out` gets a one-line game file for each game, and lets the same call resume a stopped run. Only
    with `force` does it replace other games, or does `chart` replace what is not such a chart.
    `progress` is called with (done, all). If Ctrl-C or an error ends the run after some games,
    `stopped` is called with their results before the exception goes on.
    `chart` is a PNG, SVG or PDF file to draw; `scheduler` is a Dask cluster to play on.
    """
    options = search_options(**search)
    series = plan_series(game, games, seed, deals, first, players, luck, options, aim, player)
    protect_inputs([out, chart], _inputs(deals, series))
    report = _reporter(lambda run: run, stopped)
    with charting(chart, force) as draw:
        (simulation,) = run_series([series], scheduler, out, progress, report, force)
        draw(simulation)
    return simulation


@spelt_out
def compare(
    game: str | Game,
    versus: Mapping[str, Any],
    *,
    games: int | None = None,
    seed: int | None = None,
    deals: Deals | None = None,
    first: int = 0,
    players: Players | None = None,
    aim: str | int | None = None,
    player: int | str | None = None,
    luck: bool = False,
    out: FilePath | None = None,
    chart: FilePath | None = None,
    force: bool = False,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] | None = None,
    stopped: Callable[[Comparison], None] | None = None,
    **search: Unpack[Search],
) -> Comparison:
    """Plays the same draws twice: as `simulate` would, then with the changes in `versus`.

    `versus` has any of "players", "network", "aim" and one of "depth", "time" and "exact"; None
    means the shipped network or the default search. "players" fills the seats anew. The others
    change only `player`, by default the first, and put an engine in the place of a function. Both
    ways are measured by the base's aim. `out` gets the games of the base.
    """
    options = search_options(**search)
    series = plan_series(game, games, seed, deals, first, players, luck, options, aim, player)
    changed = _changed(series, versus, options, player)
    protect_inputs([out, chart], _inputs(deals, series, changed))
    report = _reporter(Comparison, stopped)
    with charting(chart, force) as draw:
        comparison = Comparison(
            *run_series([series, changed], scheduler, out, progress, report, force)
        )
        draw(comparison)
    return comparison


def deals(
    game: str | Game, *, games: int | None = None, seed: int | None = None, first: int = 0
) -> list[list[str]]:
    """The tiles of each game that `simulate` plays with these arguments, as its `deals` takes them.

    They are not those of `Game.random_draw`, and so of practice, with the same seed.
    """
    series = plan_series(game, games, seed, None, first, None, False, search_options())
    board = series.start._own_board()
    if not isinstance(board, DealtGame):
        raise OptionError(f"a game of {series.start.name} has no fixed length, so it has no deals")
    return board._deals(series.seed, series.numbers)


def plan_series(
    game: str | Game,
    games: int | None,
    seed: int | None,
    deals: Deals | None,
    first: int,
    players: Players | None,
    luck: bool,
    options: SearchOptions,
    aim: object = None,
    player: int | str | None = None,
) -> Series:
    start, entries = _seat(game, players)
    measure = start._aim(aim)
    lead = 0 if player is None else start.seat_of(player)
    seated = _players(entries, start, options, measure, player)
    if luck:
        engine_for(start._rules, options.network).check_luck(
            start, [measure, *(each.aim for each in seated)]
        )
    first = whole_number("first", first, 0, 10**15)
    if games is not None:
        games = whole_number("games", games, 1, MAX_GAMES)
    if deals is None:
        seed, dealt = whole_number("seed", 0 if seed is None else seed, 0, MAX_SEED), None
    elif seed is None:
        dealt = check_deals(deals, start._own_board(), first, games)
        games = len(dealt)
    else:
        raise OptionError("give either a seed or deals, not both")
    numbers = range(first, first + (games or DEFAULT_GAMES))
    # A position belongs to those who sit there, and so does a seat with a name. Where all place at
    # once, no seat is better than another.
    rotates = not start._SIMULTANEOUS and start == new(start.name, players=start.seats)
    return Series(
        start, numbers, seed or 0, dealt, seated, rotates, options.threads, bool(luck), False
    )._replace(measure=measure, lead=lead)


def _reporter(
    result: Callable[..., Any], stopped: Callable[[Any], None] | None
) -> Callable[[list[Simulation]], None]:
    """Hands on the finished games while the exception that ended the run is being handled."""

    def report(runs: list[Simulation]) -> None:
        if isinstance(error := sys.exception(), PlayerError):
            error.finished = result(*runs)
        if stopped:
            stopped(result(*runs))

    return report


def _changed(
    series: Series, versus: Mapping[str, Any], options: SearchOptions, seat: int | str | None
) -> Series:
    """The second half of a comparison."""
    if not isinstance(versus, Mapping) or not versus or set(versus) - _CHANGES:
        raise OptionError(
            f"versus changes depth, time, exact, network, aim or players, not {quoted(versus)}"
        )
    if "players" in versus:
        start, entries = _seat(series.start, versus["players"])
        series = series._replace(players=_players(entries, start, options, series.measure, seat))
        if series.luck:
            engine_for(start._rules, options.network).check_luck(
                start, [each.aim for each in series.players]
            )
        if len(versus) == 1:
            return series
    player = series.leader
    if player.strategy == "function":
        player = Player("engine", "engine", options, series.measure)
    if player.strategy != "engine":
        which = f"player {series.lead + 1}" if series.lead else "the first player"
        raise OptionError(f"versus changes {which}, who must be an engine")
    if "network" in versus:
        network = search_options(network=versus["network"]).network
        engine_for(series.start._rules, network)
        player = player.with_network(network)
    if effort := {name: versus[name] for name in _EFFORTS if name in versus}:
        options = player.options.with_effort(**effort)
        label = f"engine:{options.depth}" if options.depth else "engine"
        player = player._replace(
            label=label + "".join(player.label.partition("@")[1:]), options=options
        )
    if "aim" in versus:
        aim = series.start._aim(versus["aim"])
        player = player._replace(label=f"{player.label.partition('@')[0]}@{aim}", aim=aim)
        if series.luck:
            engine_for(series.start._rules, options.network).check_luck(series.start, [aim])
    players = list(series.players)
    players[series.lead] = player
    return series._replace(players=tuple(players))


def _inputs(deals: Deals | None, *ways: Series) -> list[FilePath | int | None]:
    """The files that a run reads."""
    players = [player for series in ways for player in series.players]
    return [
        deals if isinstance(deals, (str, os.PathLike)) else None,
        *(player.options.network for player in players),
        *(file_of(player.function) for player in players if player.function),
    ]


def _seat(game: str | Game, players: Players | None) -> tuple[Game, Sequence[object]]:
    """The start position, and who is to sit in each of its seats."""
    if isinstance(players, str):
        players = players.replace(",", " ").split()
    elif callable(players):
        players = [players]
    count = len(players) if isinstance(players, Sequence) else players
    start = game if isinstance(game, Game) else new(game, players=count)
    if count not in (None, start.seats):
        seats = f"{start.seats} seat{'s' * (start.seats > 1)}"
        raise OptionError(f"this game has {seats}, not {quoted(count)}")
    if start.finished:
        raise RuleError("the game is over, so there is nothing left to play")
    if start.pending:
        raise RuleError(f"every seat must place {start.pending} before games can go on from here")
    return start, players if isinstance(players, Sequence) else ["engine"] * start.seats


def _players(
    entries: Sequence[object], start: Game, options: SearchOptions, aim: Aim, lead: int | str | None
) -> tuple[Player, ...]:
    """With a `lead`, only that one plays for `aim`."""
    engine = engine_for(start._rules, options.network)
    aims = [aim if lead is None else start._own_board()._aim(None)] * start.seats
    aims[0 if lead is None else start.seat_of(lead)] = aim
    return tuple(_player(*each, start, options, engine) for each in zip(entries, aims, strict=True))


def _player(entry: object, aim: Aim, start: Game, options: SearchOptions, engine: Engine) -> Player:
    label, plain_aim = str(entry).strip().lower(), start._own_board()._aim(None)
    coached = OPPONENTS if family_of(start._rules).mentor() else ()
    if coached and (label == THUMB or re.fullmatch(r"level[: ]*[0-9]+", label)):
        return Player(read_opponent(label), read_opponent(label), options, plain_aim)
    function = entry if callable(entry) else imported(str(entry).strip())
    if function is not None:
        return Player(label_of(function), "function", options, plain_aim, function)
    simple = sorted({*engine.BASELINES, *BASELINES})
    if label in simple:
        return Player(label, label, options, plain_aim)
    if found := re.fullmatch(r"engine(?::([0-9]{1,8}))?(?:@(.+))?", label):
        depth, own_aim = found.groups()
        options = options.with_effort(depth=int(depth)) if depth else options
        return Player(label, "engine", options, start._aim(own_aim) if own_aim else aim)
    aims = ["engine@AIM", "engine:DEPTH@AIM"] * start._SIMULTANEOUS
    known = ", ".join(
        [
            "engine",
            "engine:DEPTH",
            *aims,
            *["level:1 to level:8", THUMB] * bool(coached),
            *simple,
            "MODULE:FUNCTION",
        ]
    )
    raise OptionError(f"there is no player {quoted(label)}; the players are {known}")
