import click

import limitx
from limitx_cli.console import output
from limitx_cli.terminal import signals

_LONGEST_SEARCH_SECONDS = 10


@click.command("serve")
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="ADDRESS",
    help="Listen here; 0.0.0.0 lets in everyone on your network.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8044,
    show_default=True,
    metavar="N",
    help="Listen on this port; 0 takes any that is free.",
)
@click.option(
    "--time",
    type=float,
    metavar="SECONDS",
    help=f"Give each deeper hint this long, {_LONGEST_SEARCH_SECONDS} at most.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def command(host: str, port: int, time: float | None, no_browser: bool) -> None:
    """Play in a browser, on this computer or on phones.

    Each browser keeps its own game, and the server keeps none.

    \b
    Examples:
      limitx serve
      limitx serve --host 0.0.0.0 --no-browser
    """
    if time is not None and not 0 <= time <= _LONGEST_SEARCH_SECONDS:
        raise click.BadParameter(
            f"give 0 to {_LONGEST_SEARCH_SECONDS} seconds", param_hint="--time"
        )
    if not host.strip():  # which a socket would take to mean every network
        raise click.BadParameter("it is empty", param_hint="--host")
    try:
        from limitx_cli.web.server import serve
    except ImportError as error:
        raise limitx.MissingExtraError(
            f"limitx serve needs the extra 'web' ({error}); in your clone of limitx, with this "
            "environment active, run: pip install '.[web]'"
        ) from None
    try:
        serve(host, port, time, open_browser=not no_browser, show=output.show)
    except KeyboardInterrupt:
        signals.exit_at_once()  # the server keeps nothing, so nothing is worth waiting for
