"""Workers on a Dask cluster. Dask places the tasks, and runs again those of a worker that dies."""

import hashlib
import operator
import os
import pickle
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future
from functools import cache, partial, reduce
from time import monotonic
from typing import Any, TypeVar

from limitx._base.errors import OptionError, WorkerError, quoted
from limitx._base.extras import import_extra
from limitx._base.files import FilePath, read_bytes, replacing
from limitx._base.version import VERSION, code_digest
from limitx._parallel.workers import Workers
from limitx._search.networks import (
    MAX_NETWORK_BYTES,
    is_own,
    shipped_checksums,
)

CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 60
_RECOUNT_SECONDS = 2

_Result = TypeVar("_Result")


class Cluster(Workers):
    CHUNK_SECONDS = 0.5

    def __init__(self, address: str, networks: Sequence[FilePath | None]) -> None:
        if not isinstance(address, str) or not address.strip():  # Dask would start a cluster
            raise OptionError(f"a scheduler is given as tcp://HOST:PORT, not {quoted(address)}")
        self._dask = import_extra("distributed", "cluster", "running on a scheduler")
        self._name = f"the scheduler at {quoted(address)}"
        self._count, self._counted = 1, float("-inf")
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise WorkerError(f"cannot reach {self._name}: {error}") from None
        try:
            self._check_workers()
            sent = {path: self._send(path) for path in set(networks) if is_own(path)}
            self._networks = [sent[path] if is_own(path) else path for path in networks]
            self._executor = self._client.get_executor(pure=False)
        except BaseException:
            self.close()
            raise

    def count(self) -> int:
        if monotonic() - self._counted > _RECOUNT_SECONDS:  # workers come and go
            try:
                self._count = max(1, sum(self._client.nthreads().values()))
            except Exception as error:  # Dask has many ways to say it, one a bare Exception
                raise self._lost() from error
            self._counted = monotonic()
        return self._count

    def submit(self, task: Callable[..., _Result], *arguments: Any) -> Future[_Result]:
        call = _by_name(pickle.dumps((task, *arguments)), self._networks)
        try:
            future: Future[_Result] = self._executor.submit(*call)
        except Exception as error:
            raise self._lost() from error
        return future

    def result(self, future: Future[_Result]) -> _Result:
        try:
            return future.result()
        except (CancelledError, OSError) as error:
            raise self._lost() from error
        except self._dask.KilledWorker:
            raise WorkerError("several workers died on the same task; see their logs") from None
        except ImportError as error:
            raise _unfit(error) from None

    def close(self) -> None:
        self._client.close()

    def _lost(self) -> WorkerError:
        return WorkerError(f"the connection to {self._name} was lost")

    def _check_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
        except TimeoutError:
            raise WorkerError(f"{self._name} has no workers") from None
        for address, reply in self._client.run(*_by_name(None, []), on_error="return").items():
            # An OSError is a worker that has just died, which is no reason to stop.
            if isinstance(reply, Exception) and not isinstance(reply, OSError):
                raise (reply if isinstance(reply, WorkerError) else _unfit(reply))._at(address)

    def _send(self, network: FilePath) -> object:
        """As a task's result, which Dask makes again if it is lost, unlike scattered data."""
        return self._client.submit(bytes, read_bytes(network, MAX_NETWORK_BYTES), pure=False)


@cache
def installation() -> str:
    """All that must be the same for two machines to work together and give the same answers."""
    checksums = "".join(shipped_checksums())
    networks = hashlib.sha256(checksums.encode()).hexdigest()[:12]
    python = ".".join(map(str, sys.version_info[:2]))
    return f"limitx {VERSION} (code {code_digest()}, networks {networks}) on Python {python}"


def _by_name(call: bytes | None, networks: list[Any]) -> tuple[Any, ...]:
    """A function and its arguments that come to `pickle.loads(entry)(networks)`.

    Dask is handed only functions of the standard library. It would send a closure as bytecode,
    which crashes another Python, and it unpickles a task on the scheduler and in a worker's own
    loop, where a missing limitx is not an error of that task.
    """
    entry = pickle.dumps(partial(run_call, installation(), call))
    return reduce, operator.call, [entry, networks], pickle.loads


def run_call(wanted: str, call: bytes | None, networks: list[bytes | str | None]) -> Any:
    """Every task passes this check, since workers may join at any time."""
    if installation() != wanted:
        raise _mismatch(installation(), wanted)
    if call is None:
        return None
    task, *arguments = pickle.loads(call)
    return task(
        *(_stored(each) if isinstance(each, bytes) else each for each in networks), *arguments
    )


def _stored(network: bytes) -> str:
    worker = import_extra("distributed", "cluster", "a worker").get_worker()
    name = f"limitx-{hashlib.sha256(network).hexdigest()}.lxn"
    path = os.path.join(worker.local_directory, name)  # which Dask clears up
    if not os.path.exists(path):
        with replacing(path) as file:
            file.write(network)
    return path


def _unfit(error: Exception) -> WorkerError:
    return _mismatch(f"another limitx or none ({error})", installation())


def _mismatch(found: str, wanted: str) -> WorkerError:
    return WorkerError(
        f"a worker has {found}, but this machine has {wanted}; install the same on both"
    )
