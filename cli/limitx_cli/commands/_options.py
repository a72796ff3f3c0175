"""Arguments and options that several commands share."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any

import click

import limitx
from limitx._base.files import protect_inputs
from limitx_cli.playing.search import Search

_MOST_INPUT_BYTES = 2 << 20  # past the library's limit, so that it refuses rather than truncates


class _GameChoice(click.Choice):  # type: ignore[type-arg]
    """Takes a game's title too, as a game file does."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        with suppress(limitx.NotationError):
            value = limitx.new(value).name
        return super().convert(value, param, ctx)


version_option = click.version_option(limitx.__version__, message="limitx %(version)s")
file_argument = click.argument("file", type=click.Path(readable=False))
json_option = click.option("--json", "as_json", is_flag=True, help="Print the answer as JSON.")
game_option = click.option(
    "--game",
    type=_GameChoice(limitx.GAMES, case_sensitive=False),
    default="limit",
    show_default=True,
    help="The game.",
)
players_option = click.option(
    "--players", metavar="N|NAMES", help="How many, or their names in seat order."
)
rules_option = click.option(
    "--rules",
    type=click.Path(readable=False),
    metavar="FILE",
    help="Play by the rules in FILE: a game file, or only its rules.",
)
player_option = click.option(
    "--player", metavar="N|NAME", help="At a table, the seat meant, by its number or name."
)
_aim_option = click.option(
    "--aim",
    metavar="AIM",
    help="Play for the highest mean (score), to win the table (win), or for at least N points (N)."
    "  [default: score for one board or an early round, else win]",
)
threads_option = click.option(
    "--threads", type=int, metavar="N", help="Use N threads.  [default: all cores]"
)
network_option = click.option(
    "--network",
    type=click.Path(readable=False),
    metavar="FILE",
    help="Use a network of your own, or: shipped, fast.",
)


def _silence_dask(_context: object, _option: object, address: str | None) -> str | None:
    """Dask logs pages of tracebacks about a lost connection, which our own error reports."""
    if address is not None:
        import logging

        logging.disable(logging.ERROR)
    return address


scheduler_option = click.option(
    "--scheduler",
    metavar="ADDRESS",
    callback=_silence_dask,
    help="Run on the workers of this Dask scheduler.",
)

_SEARCH_OPTIONS = [
    _aim_option,
    player_option,
    click.option("--depth", type=int, metavar="N", help="Look N moves ahead, this one included."),
    click.option("--time", type=float, metavar="SECONDS", help="Deepen until the time is up."),
    click.option("--exact", is_flag=True, help="Solve to the end, or say what is in reach."),
    threads_option,
    click.option(
        "--cache-mb", type=int, metavar="MB", help="Cap the search's cache.  [default: 1024]"
    ),
    network_option,
]


def search_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --player, and the search flags, which arrive together as `search`."""

    @wraps(command)
    def with_search(**options: Any) -> None:
        search = Search(*map(options.pop, Search._fields))
        command(search=search, **options)

    decorated: Callable[..., None] = with_search
    for option in reversed(_SEARCH_OPTIONS):
        decorated = option(decorated)
    return decorated


def read_game(file: str) -> limitx.Game:
    """The game in a file, or on standard input if the file is "-"."""
    if file != "-":
        return limitx.load(file)
    try:
        return limitx.loads(sys.stdin.buffer.read(_MOST_INPUT_BYTES))
    except limitx.LimitxError as error:
        raise type(error)(f"{_name(file)}: {error}") from None


def read_rules(file: str | None, game: str) -> dict[str, Any] | None:
    return None if file is None else limitx.load_rules(file, game)


def is_given(option: str) -> bool:
    """Whether the command line has this option, even at its default value."""
    source = click.get_current_context().get_parameter_source(option)
    return source is not click.core.ParameterSource.DEFAULT


@contextmanager
def about(file: str) -> Iterator[None]:
    """Names the file in errors about the game in it."""
    try:
        yield
    except (limitx.NotationError, limitx.RuleError, limitx.OutOfReachError) as error:
        raise type(error)(f"{_name(file)}: {error}") from None


def _name(file: str) -> str:
    return "standard input" if file == "-" else file


def parse_players(players: str | None) -> int | list[str] | None:
    """The value of --players: a number, or a list with commas."""
    if players is None:
        return None
    try:
        return int(players)
    except ValueError:
        return [player.strip() for player in players.split(",")]


def protect_input(file: str | None, outputs: list[str | None]) -> None:
    """Refuses an output that is also `file`, or the file behind standard input if that is "-"."""
    source: str | int | None = file
    if file == "-":
        with suppress(OSError):  # a stream in memory has no descriptor
            source = sys.stdin.fileno()
    protect_inputs(outputs, [source])
