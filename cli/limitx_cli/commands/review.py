import os
import sys
from contextlib import ExitStack
from typing import Any

import click

import limitx
from limitx._analysis.many.sources import Peeked, peek_at
from limitx_cli.commands._options import (
    about,
    json_option,
    protect_input,
    read_game,
    scheduler_option,
    search_options,
)
from limitx_cli.console import output
from limitx_cli.playing.search import Search
from limitx_cli.terminal.progress import Progress
from limitx_cli.terminal.views.review import DEFAULT_TOP, review_lines

EXIT_FAILED_GAMES = 1


@click.command("review")
@click.argument("file", nargs=-1, required=True, type=click.Path(readable=False))
@search_options
@click.option(
    "--top",
    type=click.IntRange(min=1),
    default=DEFAULT_TOP,
    show_default=True,
    metavar="N",
    help="Describe the N worst mistakes.",
)
@click.option("--why", is_flag=True, help="Say why the better move is better, for those mistakes.")
@click.option("--html", metavar="PAGE", help="Also write a page with the boards and a graph.")
@click.option("--force", is_flag=True, help="Let --html overwrite a file that is no such page.")
@click.option("--csv", is_flag=True, help="Print a row of CSV for each move, with its position.")
@scheduler_option
@json_option
def command(
    file: tuple[str, ...],
    html: str | None,
    csv: bool,
    as_json: bool,
    search: Search,
    **options: Any,
) -> None:
    """Show what each move cost, and tell luck from skill.

    Every move gets a hint of its own, so the search flags hold for each one. FILE is a game file,
    finished or not, or - for standard input. Several files, or one with a game on each line, give
    a summary: each player's loss a game and worst habits, and the costliest moves of all.

    \b
    Examples:
      limitx review board.json
      limitx review game.json --depth 2 --why --html review.html
      limitx review games.jsonl --depth 1 --csv > moves.csv
    """
    if as_json and csv:
        raise limitx.OptionError("give only one of --json and --csv")
    if html is not None:
        _check_page(html, [*file, search.network], options["force"])
    options |= search.keywords()
    with ExitStack() as stack:
        sources: list[Any] = [_standard_input() if name == "-" else name for name in file]
        if len(file) == 1 and not csv:
            first = sources[0] if file == ("-",) else stack.enter_context(peek_at(file[0]))
            if not first.holds_many:
                game = read_game(file[0]) if _is_plain(file[0]) else _game_in(first)
                _review_one(game, file[0], html, as_json, **options)
                return
            sources = [file[0] if _is_plain(file[0]) else first]  # a path can be counted
        _review_many(sources, html, csv, as_json, options)


def _is_plain(file: str) -> bool:
    return file != "-" and os.path.isfile(file)


def _standard_input() -> Peeked:
    # Python cannot exit while a thread waits on the buffered standard input.
    return Peeked(getattr(sys.stdin.buffer, "raw", sys.stdin.buffer), "standard input")


def _game_in(stream: Peeked) -> limitx.Game:
    try:
        return limitx.loads(stream.head)
    except limitx.LimitxError as error:
        raise type(error)(f"{stream.name}: {error}") from None


def _review_one(
    game: limitx.Game, file: str, html: str | None, as_json: bool, **options: Any
) -> None:
    top, why, _ = options.pop("top"), options.pop("why"), options.pop("scheduler")
    force = options.pop("force")
    with about(file), Progress("moves") as progress:
        review = limitx.review(game, why=top if why else 0, progress=progress.update, **options)
    if as_json:
        output.show_json(review.to_dict())
    else:
        output.show(review_lines(review, top))
    if html is not None:
        review.save_html(html, force=force)


def _review_many(
    sources: list[Any], html: str | None, csv: bool, as_json: bool, options: dict[str, Any]
) -> None:
    from limitx_cli.terminal.views.summary import summary_lines

    with Progress("games") as progress:
        summary = limitx.review_games(
            sources,
            csv=sys.stdout.buffer if csv else None,
            progress=None if csv and sys.stdout.isatty() else progress.update,
            **options,
        )
    if as_json:
        output.show_json(summary.to_dict())
    elif summary.games and not csv:
        output.show(summary_lines(summary))
    if csv and summary.repeated:
        output.complain(
            "warning", f"games that were given before are left out: {summary.repeated:,}"
        )
    for message in summary.errors:
        output.complain("error", message)
    if not summary.games:
        absent = f"no game has a player {options['player']!r}"
        raise limitx.FileError("no game could be reviewed" if summary.failed else absent)
    if html is not None:
        summary.save_html(html, force=options["force"])
    if summary.failed:
        games = summary.games + summary.failed
        output.complain("error", f"{summary.failed:,} of {games:,} games failed")
        raise click.exceptions.Exit(EXIT_FAILED_GAMES)


def _check_page(page: str, inputs: list[str | None], force: bool) -> None:
    """Catches the likely slips before the search rather than after it."""
    from limitx._analysis.review_page import check_page

    for file in inputs:
        protect_input(file, [page])
    check_page(page, force)
    path = os.path.abspath(page)
    if os.path.isdir(path) or not os.path.isdir(os.path.dirname(path)):
        raise limitx.FileError(f"{page}: cannot write it: name a file in a folder that exists")
