"""The six options of a search, which travel as one object behind the public functions."""

import inspect
import os
from collections.abc import Callable
from numbers import Real
from typing import Any, NamedTuple, TypedDict, TypeVar, get_args

from limitx._base.errors import OptionError, quoted, whole_number
from limitx._base.files import FilePath

SHIPPED, FAST = "shipped", "fast"  # in place of a network's path
MAX_DEPTH = 64
MAX_SECONDS = 86_400
MAX_THREADS = 256
MAX_SEED = 2**64 - 1
DEFAULT_CACHE_MB = 1024
MAX_CACHE_MB = 1 << 20


_Function = TypeVar("_Function", bound=Callable[..., Any])


class Resources(TypedDict, total=False):
    """The keywords that say what a search may use."""

    threads: int | None
    network: FilePath | None
    cache_mb: int | None


class Search(Resources, total=False):
    """The keywords of a public function that searches."""

    depth: int | None
    time: float | None
    exact: bool


class SearchOptions(NamedTuple):
    """At most one of the first three is set; none asks for the default amount of work."""

    depth: int = 0  # 0 when not set
    seconds: float | None = None
    exact: bool = False
    threads: int = 1
    cache_bytes: int = DEFAULT_CACHE_MB << 20
    network: str | None = None  # a path or FAST; None for the shipped one

    def share(self, workers: int) -> "SearchOptions":
        """What each of several searches that run side by side may use."""
        return self._replace(threads=1, cache_bytes=self.cache_bytes // workers)

    def with_effort(
        self, depth: int | None = None, time: float | None = None, exact: bool = False
    ) -> "SearchOptions":
        """The same threads, cache and network for another amount of work, which is checked."""
        if (depth is not None) + (time is not None) + bool(exact) > 1:
            raise OptionError("give only one of depth, time and exact")
        return SearchOptions(
            0 if depth is None else whole_number("depth", depth, 1, MAX_DEPTH),
            None if time is None else _seconds(time),
            bool(exact),
            self.threads,
            self.cache_bytes,
            self.network,
        )


def search_options(
    depth: int | None = None,
    time: float | None = None,
    exact: bool = False,
    threads: int | None = None,
    network: FilePath | None = None,
    cache_mb: int | None = None,
) -> SearchOptions:
    """Checks the search options of a public call."""
    megabytes = DEFAULT_CACHE_MB
    if cache_mb is not None:
        megabytes = whole_number("the cache size in MB", cache_mb, 1, MAX_CACHE_MB)
    path = None if network is None or network == SHIPPED else os.fspath(network)
    if path == FAST and network != FAST:  # a path object names a file, whatever it is called
        path = os.path.join(os.curdir, path)
    resources = SearchOptions(0, None, False, thread_count(threads), megabytes << 20, path)
    return resources.with_effort(depth, time, exact)


_KEYWORDS = [
    each.replace(kind=each.KEYWORD_ONLY)
    for each in inspect.signature(search_options).parameters.values()
]


def spelt_out(function: _Function) -> _Function:
    """Lists the keywords of a last parameter `**search: Unpack[Search]`, as for `help`."""
    signature = inspect.signature(function)
    *own, search = signature.parameters.values()
    (keywords,) = get_args(search.annotation)
    own += [each for each in _KEYWORDS if each.name in keywords.__optional_keys__]
    vars(function)["__signature__"] = signature.replace(parameters=own)
    return function


def thread_count(threads: int | None) -> int:
    """`threads` if given, else the number of cores that this process may use."""
    if threads is not None:
        return whole_number("threads", threads, 1, MAX_THREADS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_THREADS)


def move_count(top: int) -> int:
    """Checks how many moves are to be listed, which may be more than there are."""
    return whole_number("top", top, 1, 10**6)


def _seconds(time: object) -> float:
    if isinstance(time, Real) and not time < 0 and time <= MAX_SECONDS:  # NaN fails the last test
        return float(time)
    raise OptionError(f"time must be from 0 to {MAX_SECONDS:,} seconds, not {quoted(time)}")
