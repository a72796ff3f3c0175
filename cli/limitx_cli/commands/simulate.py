import os
import re
import sys
from contextlib import redirect_stdout, suppress
from typing import Any, TypeAlias

import click

import limitx
from limitx._render.rows import csv_lines
from limitx_cli.commands._options import (
    game_option,
    is_given,
    json_option,
    parse_players,
    protect_input,
    read_game,
    read_rules,
    rules_option,
    scheduler_option,
    search_options,
)
from limitx_cli.console import output
from limitx_cli.playing.search import Search
from limitx_cli.terminal.progress import Progress

_CHANGES = (
    "depth=N, time=SECONDS, exact, default, aim=AIM, players=LIST, or network=FILE, shipped or fast"
)
_DEALS_AT_ONCE = 4096  # keeps the memory small

_Result: TypeAlias = "limitx.Simulation | limitx.Comparison"


def _parse_change(change: str) -> dict[str, Any]:
    name, _, value = (part.strip() for part in change.partition("="))
    with suppress(ValueError):
        match name.lower().removeprefix("--"), value:
            case "depth", _:
                return {"depth": int(value)}
            case "time", _:
                return {"time": float(value)}
            case "exact", "":
                return {"exact": True}
            case "default", "":
                return {"depth": None, "time": None, "exact": False}
            case "aim", _ if value:
                return {"aim": value}
            case "players", _ if value:
                return {"players": parse_players(value)}
            case "network", _ if value:
                return {"network": os.path.expanduser(value)}
    raise limitx.OptionError(f"--versus takes {_CHANGES}, not {change!r}")


def _parse_versus(changes: tuple[str, ...]) -> dict[str, Any]:
    versus: dict[str, Any] = {}
    for change in map(_parse_change, changes):
        if versus.keys() & change.keys():
            raise limitx.OptionError("--versus gives one setting twice; compare two at a time")
        versus |= change
    return versus


@click.command("simulate")
@click.argument("file", required=False, type=click.Path(readable=False))
@game_option
@rules_option
@click.option("--games", type=int, metavar="N", help="Play N games.  [default: 100, or all deals]")
@click.option("--seed", type=int, metavar="S", help="Fix the draws.  [default: 0]")
@click.option("--first", default=0, metavar="K", help="Skip the first K games or deals.")
@click.option("--deals", metavar="FILE", help="Take the tiles from FILE, a deal a line.")
@click.option(
    "--list-deals", is_flag=True, help="Print the seed's deals, as --deals reads them; play none."
)
@click.option(
    "--players",
    metavar="N|LIST",
    help="How many engines, or for each seat, with commas: engine, engine:DEPTH, "
    "level:1 to level:8, thumb, greedy, random or MODULE:FUNCTION; in a tile game also "
    "engine@AIM or noisy.",
)
@click.option("--luck", is_flag=True, help="Add the luck-adjusted mean, with a narrower interval.")
@click.option(
    "--out",
    metavar="FILE",
    help="Write each game to FILE as a one-line game file; the same command resumes a stopped run.",
)
@click.option("--chart", metavar="FILE", help="Draw the results in a PNG, SVG or PDF file.")
@click.option("--force", is_flag=True, help="Let --out and --chart overwrite whatever is there.")
@click.option(
    "--versus",
    metavar="CHANGE",
    multiple=True,
    help=f"Play the same draws again with {_CHANGES}, and report the difference.",
)
@search_options
@scheduler_option
@json_option
@click.option("--csv", is_flag=True, help="Print a row of CSV for each game and seat.")
def command(
    file: str | None,
    game: str,
    rules: str | None,
    players: str | None,
    versus: tuple[str, ...],
    list_deals: bool,
    as_json: bool,
    csv: bool,
    search: Search,
    **options: Any,
) -> None:
    """Play many games and report how they went.

    They begin with an empty board, or go on from the game in FILE.

    Without --depth every move gets a default hint, so each game takes many seconds. Ctrl-C
    reports the games so far. A seed gives other draws here than in `limitx play`.

    \b
    Examples:
      limitx simulate --game limit --depth 1 --games 1000 --seed 7
      limitx simulate --game easy --depth 2 --deals deals.txt --luck
      limitx simulate --game easy --depth 1 --versus depth=2 --luck
      limitx simulate --game easy --depth 1 --players engine,noisy --versus aim=score
      limitx simulate --game levelx --players engine:1,greedy --games 2000
      limitx simulate --game easy --players mine:play --versus depth=1 --luck
      limitx simulate board.json --depth 1 --csv > results.csv
    """
    for source in file, rules:
        protect_input(source, [options["out"], options["chart"]])
    start = _start(file, game, rules, parse_players(players))
    if as_json and csv:
        raise limitx.OptionError("give only one of --json and --csv")
    if list_deals:
        _list_deals(start, options | {"json": as_json, "csv": csv})
        return
    if (options["out"] or "").lower().endswith(".csv"):
        output.complain("warning", "--out writes game files; for a table, use --csv > FILE")
    if re.search(r":[^\W\d]", " ".join([players or "", *versus])):
        sys.path.insert(0, os.getcwd())  # where a player's module most likely is
    form = "json" if as_json else "csv" if csv else "text"
    result: _Result
    so_far: list[_Result] = []
    try:
        # What a player's function prints must not get into the results.
        with Progress("games") as progress, redirect_stdout(sys.stderr):
            options |= {
                "players": parse_players(players),
                "progress": progress.update,
                "stopped": so_far.append,
            }
            if versus:
                result = limitx.compare(
                    start, _parse_versus(versus), **search.keywords(), **options
                )
            else:
                result = limitx.simulate(start, **search.keywords(), **options)
    except BaseException as stop:
        with suppress(OSError):  # what stopped the run may be that the terminal has gone
            for result in so_far:
                _report(result, versus, form, stopped=True)
            for note in getattr(stop, "__notes__", ()):
                click.echo(output.harmless(note), err=True)
        raise
    _report(result, versus, form, stopped=False)


def _start(
    file: str | None, name: str, rules: str | None, players: int | list[str] | None
) -> str | limitx.Game:
    if file is None:
        seats = len(players) if isinstance(players, list) else players
        return name if rules is None else limitx.new(name, seats, rules=read_rules(rules, name))
    start = read_game(file)
    if is_given("game") and name != start.name:
        raise limitx.OptionError(f"{file} is a game of {start.name}; leave out --game {name}")
    if read_rules(rules, start.name) not in (None, start.rules):
        raise limitx.OptionError(f"{file} has other rules; leave out --rules")
    return start


def _report(result: _Result, versus: tuple[str, ...], form: str, *, stopped: bool) -> None:
    from limitx_cli.terminal.views import simulation as view  # NumPy, which --help does not need

    if form == "csv":
        sys.stdout.buffer.writelines(csv_lines(result._rows()))
        return
    if form == "json":
        output.show_json(result.to_dict() | ({"stopped": True} if stopped else {}))
        return
    if isinstance(result, limitx.Comparison):
        title, *lines = view.comparison_lines(result, output.harmless(" ".join(versus)))
    else:
        title, *lines = view.simulation_lines(result)
    output.show([f"Stopped after {title}" if stopped else title, *lines])


def _list_deals(game: str | limitx.Game, options: dict[str, Any]) -> None:
    for name in "deals", "out", "chart", "json", "csv":
        if options[name]:
            raise limitx.OptionError(f"--list-deals only prints a seed's deals; leave out --{name}")
    left, first = options["games"], options["first"]
    while True:
        games = left and min(left, _DEALS_AT_ONCE)
        deals = limitx.deals(game, games=games, seed=options["seed"], first=first)
        output.show(map(" ".join, deals))
        if left == games:
            return
        left, first = left - games, first + games
