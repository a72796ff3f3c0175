from typing import Any

import click

import limitx
from limitx_cli.commands._options import (
    game_option,
    parse_players,
    read_rules,
    rules_option,
    threads_option,
)
from limitx_cli.console import output


@click.command("puzzles")
@game_option
@rules_option
@click.option("--players", metavar="N", help="In Level X, how many sit at the table.")
@click.option("--count", default=10, show_default=True, metavar="N", help="How many.")
@click.option("--seed", default=0, show_default=True, metavar="S", help="Fix the puzzles.")
@click.option("--first", default=0, metavar="K", help="Skip the first K.")
@click.option("--difficulty", type=int, metavar="D", help="From 1 to 5.  [default: any]")
@click.option("--theme", metavar="THEME", help="Such as Sacrifices or Harvesting.")
@threads_option
def command(game: str, rules: str | None, players: str | None, count: int, **choices: Any) -> None:
    """Print puzzles, a line of JSON each.

    In each, one idea is clearly best and the tempting move is not. To solve some, use limitx drill.

    \b
    Example:
      limitx puzzles --game easy --count 5 --seed 7
    """
    start = limitx.new(game, parse_players(players), rules=read_rules(rules, game))
    for puzzle in limitx.puzzles(start, count, **choices):
        output.show_json(puzzle.to_dict())
