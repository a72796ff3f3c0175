import hashlib

import click

import limitx
from limitx_cli.commands._options import json_option, network_option, threads_option
from limitx_cli.console import output


@click.command("bench")
@click.option(
    "--game",
    type=click.Choice(limitx.GAMES, case_sensitive=False),
    help="Only this game.  [default: all]",
)
@threads_option
@network_option
@json_option
def command(game: str | None, threads: int | None, network: str | None, as_json: bool) -> None:
    """Print the search's speed and its fingerprint.

    The fingerprint covers every value found, and is the same on any machine, kernel and number of
    threads.

    \b
    Example:
      LIMITX_KERNEL=portable limitx bench --threads 1
    """
    if network and not game:
        raise limitx.OptionError("a network plays one game, so --network needs --game")
    games = [game] if game else limitx.GAMES
    results = [limitx.bench(name, threads=threads, network=network) for name in games]
    fingerprints = " ".join(result.fingerprint for result in results)
    fingerprint = hashlib.sha256(fingerprints.encode()).hexdigest()[:16]
    if as_json:
        listed = [result.to_dict() for result in results]
        return output.show_json({"results": listed, "fingerprint": fingerprint})
    rows = [["game", "kernel", "threads", "nodes", "seconds", "nodes/s", "fingerprint"]]
    rows += [
        [
            result.game,
            result.kernel,
            str(result.threads),
            f"{result.nodes:,}",
            f"{result.seconds:.2f}",
            f"{result.nodes / result.seconds:,.0f}",
            result.fingerprint,
        ]
        for result in results
    ]
    return output.show([*output.table(rows, "<<>>>><"), "", f"Fingerprint: {fingerprint}"])
