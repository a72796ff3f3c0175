import os
from itertools import count
from secrets import randbelow

import click

import limitx
from limitx_cli.commands._options import (
    game_option,
    is_given,
    parse_players,
    players_option,
    read_rules,
    rules_option,
    search_options,
)
from limitx_cli.playing import practice
from limitx_cli.playing.saved import SavedGame
from limitx_cli.playing.search import Search
from limitx_cli.terminal.dialogue import Dialogue


@click.command("play")
@click.argument("file", type=click.Path(readable=False), required=False)
@game_option
@players_option
@rules_option
@click.option(
    "--seed",
    type=click.IntRange(0, 2**64 - 1),
    metavar="S",
    help="Practise: draws come from this seed, and the engine plays too.",
)
@click.option("--opponent", metavar="LEVEL", help="Practise against level:1 to level:8, or thumb.")
@click.option("--no-hints", is_flag=True, help="Show a hint only when asked.")
@search_options
def command(
    file: str | None,
    game: str,
    players: str | None,
    rules: str | None,
    player: str | None,
    seed: int | None,
    opponent: str | None,
    no_hints: bool,
    search: Search,
) -> None:
    """Play a whole game in the terminal.

    Type each draw, then press Enter for the best move or name another. Every move is saved in FILE,
    and a FILE that exists is resumed. Without one, a new file is made in this folder. With
    --player, hints are for that seat alone, and in practice it is yours.

    \b
    Examples:
      limitx play board.json
      limitx play --game easy --seed 7 --opponent level:3
      limitx play table.json --players Red,Blue,Green --player Red
      limitx play game.json --game levelx --players Red,Blue
    """
    if file == "-":
        raise limitx.OptionError("play reads your entries from standard input; name a file")
    saved = SavedGame(file or _unused_name(game))
    if file is not None and os.path.lexists(file):
        current = saved.read()
        _check_same_game(file, current, game, players)
        if read_rules(rules, current.name) not in (None, current.rules):
            raise limitx.OptionError(f"{file}: its game has other rules; name another file")
    else:
        begun = limitx.new(game, parse_players(players), rules=read_rules(rules, game))
        current = practice.begun_now(begun)
    current = _with_practice(
        saved.path, current, seed, player, opponent and limitx.read_opponent(opponent)
    )
    player = player or (current.practice or {}).get("player")
    Dialogue(current, saved, player, not no_hints, search).run()


def _with_practice(
    file: str, game: limitx.Game, seed: int | None, player: str | None, opponent: str | None
) -> limitx.Game:
    """A practice game keeps its seed, its opponent and the player's seat."""
    seat = None if player is None else game.seat_of(player) + 1
    if not (stored := game.practice):
        seating: dict[str, object] = {"player": seat} if seat not in (None, 1) else {}
        if opponent:
            seating["opponent"], seed = (
                opponent,
                randbelow(practice.RANDOM_SEEDS) if seed is None else seed,
            )
        return game if seed is None else game._with_extras({"practice": {"seed": seed, **seating}})
    if seed not in (None, practice.seed_of(game)):
        raise limitx.OptionError(
            f"{file}: it is a practice game with seed {stored['seed']}; leave out --seed, or name "
            "another file"
        )
    if opponent not in (None, practice.opponent_of(game)):
        raise limitx.OptionError(
            f"{file}: its opponent is {practice.opponent_name(game).lower()}; leave out --opponent"
        )
    if seat not in (None, own := int(stored.get("player", 1))):
        raise limitx.OptionError(
            f"{file}: in this practice game your seat is {own}; leave out --player"
        )
    return game


def _check_same_game(file: str, saved: limitx.Game, game: str, players: str | None) -> None:
    """The command line that began a game resumes it, but one for another game is a slip."""
    if is_given("game") and game != saved.name:
        raise limitx.OptionError(f"{file}: it holds a game of {saved.name}; name another file")
    wanted = parse_players(players)
    if players and limitx.new(saved.name, players=wanted).seats != saved.seats:
        raise limitx.OptionError(f"{file}: its game has {saved.seats} players; name another file")
    if isinstance(wanted, list):
        names = saved.names
        if any(name not in ("", own) for name, own in zip(wanted, names, strict=True)):
            raise limitx.OptionError(
                f"{file}: its players are {', '.join(names)}; name another file"
            )


def _unused_name(game: str) -> str:
    names = (f"{game}-{number}.json" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
