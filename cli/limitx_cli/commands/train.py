import os
from typing import Any

import click

import limitx
from limitx_cli.commands._options import game_option, read_rules, rules_option, threads_option
from limitx_cli.console import output
from limitx_cli.terminal.progress import Progress

_LOG_SECONDS = 10


@click.command("train")
@game_option
@rules_option
@click.option("--out", required=True, metavar="FILE", help="The network file to write.")
@click.option("--games", type=int, metavar="N", help="Learn from N games in all.")
@click.option("--seed", type=int, metavar="S", help="Fix the random choices.  [default: 0]")
@click.option("--width", type=int, metavar="W", help="The size of the network's layers.")
@click.option("--rounds", type=int, metavar="R", help="The depth of a tile game's network.")
@click.option(
    "--bits", type=int, metavar="B", help="Of each weight in FILE: 8, 16 or 32.  [default: 32]"
)
@click.option("--refine", metavar="NETWORK", help="Start from this network, not from nothing.")
@click.option("--teacher", metavar="NETWORK", help="Let this network play a new one's first games.")
@click.option("--resume", is_flag=True, help="Go on from FILE.checkpoint.")
@click.option("--force", is_flag=True, help="Overwrite FILE and its checkpoint.")
@threads_option
def command(game: str, out: str, rules: str | None, **options: Any) -> None:
    """Train a network by self-play.

    FILE and FILE.checkpoint are written every minute, at the end and on Ctrl-C.

    \b
    Example:
      limitx train --game easy --games 20000 --out mine.lxn
      limitx simulate --game easy --depth 1 --network mine.lxn
    """

    def report(state: "limitx.TrainingProgress") -> None:
        figures = ", ".join(f"{name} {value:.4g}" for name, value in state.figures.items())
        progress.update(state.games_done, state.games, figures)

    try:
        with Progress("games", _LOG_SECONDS) as progress:
            limitx.train(game, out, rules=read_rules(rules, game), progress=report, **options)
    except KeyboardInterrupt:
        if os.path.exists(f"{out}.checkpoint"):
            click.echo("Add --resume to go on from the checkpoint.", err=True)
        raise
    output.show([f"Wrote {output.harmless(out)}."])
