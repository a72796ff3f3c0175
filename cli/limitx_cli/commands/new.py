import os

import click

import limitx
from limitx_cli.commands._options import (
    about,
    file_argument,
    game_option,
    is_given,
    parse_players,
    players_option,
    protect_input,
    read_game,
    read_rules,
    rules_option,
)
from limitx_cli.console import output
from limitx_cli.playing.saved import SavedGame


@click.command("new")
@file_argument
@game_option
@players_option
@rules_option
@click.option("--rounds", type=int, metavar="N", help="Make it a match of N rounds.")
@click.option(
    "--after",
    type=click.Path(readable=False),
    metavar="FILE",
    help="Start the round after this finished one, with its names, rules and totals.",
)
@click.option("--force", is_flag=True, help="Overwrite FILE if it exists.")
def command(
    file: str,
    game: str,
    players: str | None,
    rules: str | None,
    rounds: int | None,
    after: str | None,
    force: bool,
) -> None:
    """Start a game file.

    \b
    Examples:
      limitx new board.json --rules box.json
      limitx new game.json --game levelx --players 3
      limitx new round-1.json --game easy --players Red,Blue --rounds 4
      limitx new round-2.json --after round-1.json
    """
    if after is None:
        started = limitx.new(
            game, parse_players(players), rules=read_rules(rules, game), rounds=rounds
        )
    else:
        protect_input(after, [None if file == "-" else file])
        started = _round_after(after, rounds)
    if file == "-":
        return output.show_json(started.to_dict())
    if os.path.lexists(file) and not force:
        raise limitx.FileError(f"{file}: it exists already; add --force to overwrite it")
    SavedGame(file).write(started, force=force)
    lines = [
        f"Started a game of {started.name} in {output.harmless(file)}.",
        *output.remarks(started._remarks()),
    ]
    if any(started.carried):
        seats = zip(started.names, started.carried, strict=True)
        lines += output.table([[output.name_text(n), f"carries {c}"] for n, c in seats], "<<")
    return output.show(lines)


def _round_after(file: str, rounds: int | None) -> limitx.Game:
    for option in filter(is_given, ("game", "players", "rules")):
        raise limitx.OptionError(f"the next round keeps those of {file}; leave out --{option}")
    earlier = read_game(file)
    with about(file):
        return earlier.next_round(rounds)
