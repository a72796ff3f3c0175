import os

import click

import limitx
from limitx_cli.commands._options import file_argument, game_option, parse_players, players_option
from limitx_cli.console import output
from limitx_cli.playing.saved import SavedGame


@click.command("new")
@file_argument
@game_option
@players_option
@click.option("--force", is_flag=True, help="Overwrite FILE if it exists.")
def command(file: str, game: str, players: str | None, force: bool) -> None:
    """Start a game file.

    \b
    Examples:
      limitx new board.json
      limitx new game.json --game levelx --players 3
      limitx new table.json --game easy --players Red,Blue
    """
    started = limitx.new(game, players=parse_players(players))
    if file == "-":
        return output.show_json(started.to_dict())
    if os.path.lexists(file) and not force:
        raise limitx.FileError(f"{file}: it exists already; add --force to overwrite it")
    SavedGame(file).write(started, force=force)
    return output.show([f"Started a game of {game} in {output.harmless(file)}."])
