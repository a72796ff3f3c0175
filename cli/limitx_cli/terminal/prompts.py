"""Reading what a player types."""

import io
import sys
from contextlib import suppress

from limitx_cli.console import output


def prepare_prompts() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401 - gives `input` its line editing


def read_line(prompt: str) -> str:
    """Every way of leaving, the end of the input too, reads as "quit"."""
    try:
        entry = input(f"{prompt}> ").strip()
    except EOFError:
        output.show([""])
        return "quit"
    return "quit" if entry.lower() in ("q", "quit", "exit") else entry
