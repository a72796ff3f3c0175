"""What tests do differently on Windows, and the marker for those that cannot run there."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

WINDOWS = sys.platform == "win32"

# Ctrl-C goes to all that share a console, so it is pressed by a process that joins the program's.
_PRESS = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
kernel.SetConsoleCtrlHandler(None, True)  # so that this process is spared
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""


def not_on_windows(reason):
    return pytest.mark.skipif(WINDOWS, reason=f"Windows {reason}")


def only_on_linux(reason):
    return pytest.mark.skipif(sys.platform != "linux", reason=f"only Linux {reason}")


def signals(*names):
    """Parametrises `name`. On Windows, SIGKILL stands for TerminateProcess."""
    sendable = ("SIGINT", "SIGKILL")
    unsendable = not_on_windows("cannot send that signal")
    cases = [pytest.param(name, marks=[] if name in sendable else unsendable) for name in names]
    return pytest.mark.parametrize("name", cases)


def hearing(name):
    """Options of Popen for a program that `send` can reach, whatever this process ignores."""
    if WINDOWS:
        return {"creationflags": subprocess.CREATE_NO_WINDOW}  # a console of its own
    if name == "SIGKILL":
        return {"process_group": 0}
    number = signal.Signals[name]
    return {"process_group": 0, "preexec_fn": lambda: signal.signal(number, signal.SIG_DFL)}


def send(process, name):
    """As a terminal does: to the program, and to any of its children that listen."""
    if not WINDOWS:
        os.killpg(process.pid, signal.Signals[name])
    elif name == "SIGKILL":
        process.kill()
    else:
        subprocess.run([sys.executable, "-c", _PRESS, str(process.pid)], check=True)


def status_after(name):
    """That of a limitx command which the signal has ended."""
    if name == "SIGKILL":
        return 1 if WINDOWS else -signal.SIGKILL
    return 128 + signal.Signals[name]


def workers_of(process):
    """On Windows, a virtual environment's python is a launcher with the real one for its child."""
    found = []
    for child in psutil.Process(process.pid).children(recursive=True):
        with suppress(psutil.Error):  # on Windows, while the child is starting
            if "_parallel.processes" in " ".join(child.cmdline()) and not child.children():
                found.append(child)
    return found
