"""A seat in a terminal, for any game."""

import click

from limitx._render.colours import SEAT_COLOURS
from limitx_cli.console import output

_WHITE = 231


def seat_mark(seat: int) -> str:
    """Its number, on its colour."""
    colour = output.nearest_colour(SEAT_COLOURS[seat])
    return click.style(str(seat + 1), fg=_WHITE, bg=colour, bold=True)
