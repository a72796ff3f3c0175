"""Writing to a terminal, a pipe or a file, whatever its encoding and with or without colour."""

import errno
import io
import json
import os
import sys
import textwrap
from collections.abc import Iterable, Sequence

import click

WIDTH = 80

_LONGEST_NAME = 20
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)  # of a terminal's 6 x 6 x 6 colours


def prepare() -> None:
    """Makes the standard streams take whatever is written to them."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # names that the encoding lacks
    if sys.platform == "win32":  # whose console shows styles only when asked to
        from colorama import just_fix_windows_console

        just_fix_windows_console()


def is_closed_pipe(error: OSError) -> bool:
    """Whether a write failed because its reader has gone. Windows calls that a bad argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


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
    plain = click.unstyle(text)
    if plain.isascii():  # which spares a hint the import
        return len(plain)
    from wcwidth import wcswidth

    return wcswidth(plain)


def wrap(text: str, width: int, indent: int) -> list[str]:
    """Harmless text in lines of `width` columns. Those after the first are indented."""
    padded = "".join(character.ljust(visible_length(character), "\1") for character in text)
    width -= padded != text  # a long word may be cut between a wide character and its padding
    lines = textwrap.wrap(padded, width, subsequent_indent=" " * indent, break_on_hyphens=False)
    return [line.replace("\1", "") for line in lines]


def remarks(texts: Iterable[str]) -> list[str]:
    """What sets a game apart from a usual one."""
    return [line for text in texts for line in wrap(text, WIDTH, indent=2)]


def name_text(name: str, longest: int = _LONGEST_NAME) -> str:
    """A player's name, harmless, within `longest` columns and in the encoding of the output."""
    encoding = sys.stdout.encoding or "ascii"
    name = harmless(name).encode(encoding, "backslashreplace").decode(encoding)
    while visible_length(name) > longest:
        name = name.removesuffix("...")[:-1] + "..."
    return name


def nearest_colour(hexadecimal: str) -> int:
    """Of the 256 that terminals have in common."""
    red, green, blue = (
        min(range(6), key=lambda step: abs(_CUBE_LEVELS[step] - level))
        for level in bytes.fromhex(hexadecimal[1:])
    )
    return 16 + 36 * red + 6 * green + blue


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


def plus_minus() -> str:
    return "\u00b1" if can_show("\u00b1") else "+-"
