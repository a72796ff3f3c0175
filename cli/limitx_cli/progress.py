"""Progress on standard error: one line that updates itself on a terminal."""

import shutil
import sys
from time import monotonic
from typing import Self

import click

_TERMINAL_SECONDS = 0.1


class Progress:
    """Off a terminal it is silent, or writes a new line every `log_seconds` if that is given."""

    def __init__(self, unit: str, log_seconds: float | None = None) -> None:
        self._unit = unit
        self._on_terminal = sys.stderr.isatty()
        self._interval = _TERMINAL_SECONDS if self._on_terminal else log_seconds
        self._first: tuple[float, int] | None = None
        self._shown = float("-inf")
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            click.echo("\r" + " " * self._width + "\r", err=True, nl=False)

    def update(self, done: int, total: int | None, note: str = "") -> None:
        now = monotonic()
        self._first = self._first or (now, done)
        if self._interval is None or (now - self._shown < self._interval and done != total):
            return
        self._shown = now
        parts = [f"{done:,}{f'/{total:,}' if total else ''} {self._unit}"]
        began, done_then = self._first
        if total and done_then < done < total:
            parts.append(f"{duration((total - done) * (now - began) / (done - done_then))} left")
        line = ", ".join([*parts, note] if note else parts)
        if self._on_terminal:
            line = line[: shutil.get_terminal_size().columns - 1].ljust(self._width)
            self._width = len(line)
            click.echo("\r" + line, err=True, nl=False)
        else:
            click.echo(line, err=True)


def duration(seconds: float) -> str:
    if seconds < 10:
        return f"{seconds:.2f} s"
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"
