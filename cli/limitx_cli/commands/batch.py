import sys
from typing import Any

import click

import limitx
from limitx_cli.commands._options import (
    file_argument,
    scheduler_option,
    search_options,
)
from limitx_cli.console import output
from limitx_cli.playing.search import Search
from limitx_cli.terminal.progress import Progress, duration

EXIT_FAILED_LINES = 1


@click.command("batch")
@file_argument
@click.option("--out", metavar="FILE", help="Write to FILE; the same command resumes a broken run.")
@click.option("--force", is_flag=True, help="Overwrite the --out file instead of resuming it.")
@click.option(
    "--csv/--json", default=None, help="Write CSV or JSON lines.  [default: CSV if --out is *.csv]"
)
@click.option(
    "--top",
    type=click.IntRange(min=1),
    metavar="N",
    help="List the N best moves.  [default: all in JSON, 1 in CSV]",
)
@search_options
@scheduler_option
def command(file: str, out: str | None, csv: bool | None, search: Search, **options: Any) -> None:
    """Answer many positions, one a line, in order.

    A request is a game file on one line, plus "draw" and optionally "id", "aim", "player" and
    "depth", "time" or "exact"; or a row of CSV, under a heading with "draw" and the cells' names.
    FILE is - for standard input. A bad line gets an error as its answer, and the exit status 1.

    \b
    Examples:
      echo '{"id": 1, "draw": "12-11-10"}' | limitx batch - --top 3
      limitx batch positions.jsonl --depth 2 --out answers.csv
    """
    out = None if out == "-" else out
    watched = sys.stderr.isatty() and (out is not None or not sys.stdout.isatty())
    with Progress("positions") as progress:
        summary = limitx.stream_batch(
            # Python cannot exit while a thread waits on the buffered standard input.
            getattr(sys.stdin.buffer, "raw", sys.stdin.buffer) if file == "-" else file,
            sys.stdout.buffer if out is None else out,
            csv=(out or "").lower().endswith(".csv") if csv is None else csv,
            progress=progress.update if watched else None,
            **search.keywords(),
            **options,
        )
    if watched or summary.resumed:
        earlier = f", {summary.resumed:,} of them from an earlier run" if summary.resumed else ""
        answers = f"{summary.answers:,} answer{'' if summary.answers == 1 else 's'}"
        click.echo(f"{answers} in {duration(summary.seconds)}{earlier}", err=True)
    if summary.failed:
        output.complain("error", f"{summary.failed:,} of {summary.answers:,} lines failed")
        raise click.exceptions.Exit(EXIT_FAILED_LINES)
