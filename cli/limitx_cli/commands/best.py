import sys

import click

import limitx
from limitx_cli.commands._options import about, json_option, read_game, threads_option
from limitx_cli.console import output
from limitx_cli.families.registry import family_of


@click.command("best")
@click.argument("file", type=click.Path(readable=False), required=False)
@click.option("--all-tiles", is_flag=True, help="Choose from all the game's tiles, drawn or not.")
@click.option(
    "--game",
    "name",
    type=click.Choice(limitx.GAMES, case_sensitive=False),
    help="The game, with --all-tiles and no FILE.  [default: limit]",
)
@click.option(
    "--time",
    type=float,
    metavar="SECONDS",
    help="Stop after this long.  [default: 10 for Limit; Take It Easy runs to its proof]",
)
@threads_option
@json_option
def command(
    file: str | None,
    all_tiles: bool,
    name: str | None,
    time: float | None,
    threads: int | None,
    as_json: bool,
) -> None:
    """Find the best board that the tiles drawn could have made.

    For Take It Easy that is proven. For Limit it is the best board found in the time, with a
    score that no board can beat. FILE is a finished game, or - for standard input.

    \b
    Examples:
      limitx best board.json --time 30
      limitx best --game easy --all-tiles
    """
    if file is None and not all_tiles:
        raise click.UsageError("Give a FILE, or --all-tiles.")
    game = limitx.new(name or "limit") if file is None else read_game(file)
    if name not in (None, game.name):
        raise limitx.OptionError(f"the file holds a game of {game.name}, not of {name}")
    if sys.stderr.isatty():
        click.echo("Searching...", err=True)
    with about(file or "-"):
        best = limitx.best(game, all_tiles=all_tiles, time=time, threads=threads)
    if as_json:
        return output.show_json(best.to_dict())
    view = family_of(best.game).view()
    return output.show([*view.position(best.game), "", *view.score(best.game), "", *_verdict(best)])


def _verdict(best: limitx.BestBoard) -> list[str]:
    verdict = f"Best found: {best.total}, not proven. No board scores more than {best.bound}."
    if best.proven:
        verdict = f"Best possible: {best.total}, proven."
    lines = [click.style(verdict, bold=True)]
    if best.played is not None:
        gap = best.total - best.played
        lines.append(f"The board played scored {best.played}{f', {gap} less' if gap else ' too'}.")
    return lines
