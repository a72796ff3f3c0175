from typing import Any

import click

import limitx
from limitx_cli import terminal
from limitx_cli.options import game_option, json_option, parse_players, search_options
from limitx_cli.progress import Progress


@click.command("simulate")
@game_option
@click.option("--games", type=int, metavar="N", help="Play N games.  [default: 100, or all deals]")
@click.option("--seed", type=int, metavar="S", help="Fix the draws.  [default: 0]")
@click.option("--deals", metavar="FILE", help="Take the tiles from FILE, a deal a line.")
@click.option(
    "--players",
    metavar="N|LIST",
    help="Level X: how many engines, or one of engine, engine:DEPTH, greedy and random for each "
    "seat, with commas.",
)
@click.option("--luck", is_flag=True, help="Add the luck-adjusted mean, with a narrower interval.")
@click.option("--out", metavar="FILE", help="Write each game to FILE as a one-line game file.")
@search_options
@json_option
def command(game: str, players: str | None, as_json: bool, **options: Any) -> None:
    """Play many games and report how they went.

    Without --depth every move gets a default hint, so each game takes many seconds.

    \b
    Examples:
      limitx simulate --game limit --depth 1 --games 1000 --seed 7
      limitx simulate --game easy --depth 2 --deals deals.txt --luck
      limitx simulate --game levelx --players engine:1,greedy --games 2000
    """
    from limitx_cli.views.simulation import simulation_lines  # NumPy, which --help does not need

    with Progress("games") as progress:
        simulation = limitx.simulate(
            game, players=parse_players(players), progress=progress.update, **options
        )
    if as_json:
        terminal.show_json(simulation.to_dict())
    else:
        terminal.show(simulation_lines(simulation))
