from collections.abc import Iterator
from secrets import randbelow

import click

import limitx
from limitx._analysis.many.sources import entries_of
from limitx_cli.commands._options import game_option, is_given, player_option
from limitx_cli.playing.practice import RANDOM_SEEDS
from limitx_cli.terminal.quiz import Quiz


@click.command("drill")
@click.argument("files", nargs=-1, type=click.Path(readable=False), metavar="[FILE...]")
@game_option
@player_option
@click.option("--count", type=click.IntRange(min=1), metavar="N", help="Stop after N questions.")
@click.option("--seed", type=int, metavar="S", help="Fix the puzzles.  [default: any]")
def command(
    files: tuple[str, ...], game: str, player: str | None, count: int | None, seed: int | None
) -> None:
    """Ask for the move at each of your mistakes, or at fresh puzzles.

    A FILE holds a game, or one on each line. Puzzles get harder as you solve them.

    \b
    Examples:
      limitx drill easy-1.json easy-2.json
      limitx drill table.json --player Red
      limitx drill --game levelx --count 5
    """
    if "-" in files:
        raise limitx.OptionError("drill reads your answers from standard input; name a file")
    if files and (is_given("game") or seed is not None):
        raise limitx.OptionError("--game and --seed are for puzzles; leave them out, or the files")
    quiz = Quiz(count)
    if files:
        games = [_game(*entry) for block in entries_of(files) for entry in block]
        quiz.run(
            (drill for each in games for drill in _drills(each, player)), "No move was a mistake."
        )
    else:
        quiz.run(_puzzles(game, randbelow(RANDOM_SEEDS) if seed is None else seed, quiz))


def _game(file: str, contents: limitx.Game | bytes, line: int) -> limitx.Game:
    try:
        return contents if isinstance(contents, limitx.Game) else limitx.loads(contents)
    except limitx.LimitxError as error:
        raise type(error)(f"{file}{f', line {line}' * bool(line)}: {error}") from None


def _drills(game: limitx.Game, player: str | None) -> list[limitx.Puzzle]:
    """In a practice game the other seats are the engine's."""
    seat = player or (game.practice and game.practice.get("player", 1))
    aim = "score" if game._SIMULTANEOUS else None
    return limitx.drills(limitx.review(game, player=seat or None, aim=aim, depth=2))


def _puzzles(game: str, seed: int, quiz: Quiz) -> Iterator[limitx.Puzzle]:
    for number in range(10**9):
        yield from limitx.puzzles(game, seed=seed, first=number, difficulty=int(quiz.rating))
