"""Writing to a terminal, a pipe or a file, whatever its encoding and with or without colour."""

import json
import os
import sys
import unicodedata
from collections.abc import Iterable, Sequence

import click

WIDTH = 80


def can_show(characters: str) -> bool:
    """Whether the encoding of standard output has all of `characters`."""
    try:
        characters.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True


def in_colour(*, err: bool = False) -> bool:
    """Whether styles will be shown. Where they are not, `show` removes them."""
    if os.environ.get("NO_COLOR"):
        return False
    if os.environ.get("FORCE_COLOR"):
        return True
    return (sys.stderr if err else sys.stdout).isatty() and os.environ.get("TERM") != "dumb"


def harmless(text: str) -> str:
    """A user's text with its control characters spelled out, so it cannot steer the terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def visible_length(text: str) -> int:
    """In columns: East Asian characters take two, and combining marks none."""
    letters = (letter for letter in click.unstyle(text) if not unicodedata.combining(letter))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in letters)


def pad(text: str, width: int, align: str = "<") -> str:
    """Like `str.ljust` ("<") or `str.rjust` (">"), for text that may be styled."""
    gap = " " * (width - visible_length(text))
    return text + gap if align == "<" else gap + text


def table(rows: Sequence[Sequence[str]], aligns: str) -> list[str]:
    """Columns two spaces apart; `aligns` has a "<" or a ">" for each."""
    widths = [max(map(visible_length, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(pad, row, widths, aligns)).rstrip() for row in rows]


def show(lines: Iterable[str]) -> None:
    click.echo("\n".join(lines), color=in_colour())


def show_json(data: object) -> None:
    click.echo(json.dumps(data))


def complain(kind: str, message: str) -> None:
    """Writes an "error" or a "warning" to standard error."""
    label = click.style(f"{kind}:", fg="red" if kind == "error" else "yellow", bold=True)
    click.echo(f"{label} {harmless(message)}", err=True, color=in_colour(err=True))
