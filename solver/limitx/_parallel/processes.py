"""Worker processes on this machine.

They are plain child processes that speak pickle over pipes. Those of `multiprocessing` would run
the caller's script again or fork its threads, and would outlive a parent that is killed.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

from limitx._base.errors import LimitxError, WorkerError
from limitx._base.files import FilePath
from limitx._model.registry import families, register
from limitx._parallel.workers import Workers
from limitx._search.networks import is_own

_Result = TypeVar("_Result")

_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"

# Ctrl-C is for the parent alone. A session of their own would do that too, but Linux shares out
# time by session, whatever `nice` says.
if sys.platform == "win32":
    _OWN_GROUP: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _OWN_GROUP: dict[str, Any] = {"process_group": 0}


class Processes(Workers):
    """Each process starts when it is first needed, and has a thread here that waits for it."""

    CHUNK_SECONDS = 0.1

    def __init__(self, count: int, networks: Sequence[FilePath | None]) -> None:
        self.sharing = count
        self._networks = [os.path.realpath(path) if is_own(path) else path for path in networks]
        self._threads = ThreadPoolExecutor(count)
        self._processes: dict[int, subprocess.Popen[bytes]] = {}  # by thread
        self._lock = threading.Lock()
        self._closed = False

    def count(self) -> int:
        return self.sharing

    def submit(self, task: Callable[..., _Result], *arguments: Any) -> Future[_Result]:
        return self._threads.submit(self._call, pickle.dumps((task, *self._networks, *arguments)))

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process in self._processes.values():
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes.values():
            with suppress(OSError), process:  # leaving the block closes its pipes
                process.wait()

    def _call(self, call: bytes) -> Any:
        process = self._process()
        assert process.stdin and process.stdout
        try:
            pickle.dump((families(), call), process.stdin)
            process.stdin.flush()
            result = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            process.kill()
            raise WorkerError(f"a worker process died with status {process.wait()}") from None
        if isinstance(result, Exception):
            raise result
        return result

    def _process(self) -> "subprocess.Popen[bytes]":
        thread = threading.get_ident()
        with self._lock:
            if self._closed:
                raise WorkerError("the workers have been stopped")
            if thread not in self._processes:
                self._processes[thread] = subprocess.Popen(
                    [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    **_OWN_GROUP,
                )
            return self._processes[thread]


def serve() -> None:
    """A worker's life. It ends with the parent's pipe, even in the middle of a search."""
    calls: SimpleQueue[bytes] = SimpleQueue()
    # On Windows, loading a library such as NumPy's hangs while standard input is being read.
    pipe = os.dup(0)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)

    def listen() -> None:
        try:
            with open(pipe, "rb") as parent:
                while True:
                    registered, call = pickle.load(parent)
                    register(*registered)  # the parent may have more than limitx ships
                    calls.put(call)
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        task, *arguments = pickle.loads(calls.get())
        try:
            result = task(*arguments)
        except (LimitxError, MemoryError) as error:
            result = error
        try:
            pickle.dump(result, sys.stdout.buffer)
            sys.stdout.buffer.flush()
        except OSError:
            os._exit(0)
