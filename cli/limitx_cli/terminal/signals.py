"""Signals that would end the program on the spot, made to unwind it as Ctrl-C does."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from types import FrameType
from typing import NoReturn

if sys.platform == "win32":
    _ENDING = ("BREAK", "TERM")
else:
    _ENDING = ("HUP", "TERM", "QUIT", "USR1", "USR2", "ALRM", "XCPU")

# `timeout` and a closing terminal each signal twice, which must not cut the clearing up short.
_ECHO_SECONDS = 1

_received: list[int] = []


@contextmanager
def as_interrupts() -> Iterator[None]:
    """In the block they raise KeyboardInterrupt. One that is ignored, as under nohup, stays so."""
    _received.clear()
    deaf_until = 0.0

    def interrupt(number: int, frame: FrameType | None) -> None:
        nonlocal deaf_until
        if monotonic() < deaf_until:
            return
        deaf_until = monotonic() + _ECHO_SECONDS
        _received.append(number)
        handler = signal.getsignal(signal.SIGINT)  # training has its own, to end a step first
        (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, frame)

    caught = [signal.Signals[f"SIG{name}"] for name in _ENDING]
    caught = [number for number in caught if signal.getsignal(number) == signal.SIG_DFL]
    if threading.current_thread() is not threading.main_thread():
        caught = []
    for number in caught:
        signal.signal(number, interrupt)
    try:
        yield
    finally:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)


def exit_status(otherwise: int) -> int:
    """What a shell would report for the first signal that `as_interrupts` caught, if any."""
    return 128 + _received[0] if _received else otherwise


def exit_at_once() -> NoReturn:
    """After an interrupt. Python's own exit would wait for the searches in other threads."""
    try:
        print("interrupted", file=sys.stderr, flush=True)
    finally:
        os._exit(exit_status(otherwise=128 + signal.SIGINT))
