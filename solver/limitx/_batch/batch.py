"""Answering many requests: into arrays, or from one stream of lines to another."""

import errno
import json
import os
import select
import sys
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, Any, BinaryIO, TypeAlias, Unpack

from limitx._base.errors import OptionError, quoted
from limitx._base.files import FilePath, file_errors, is_stream, protect_inputs, replacing
from limitx._base.journal import journal_path, open_resumable
from limitx._base.version import code_digest
from limitx._batch.input import count_lines, read_lines
from limitx._batch.output import csv_heading
from limitx._batch.resume import skip_answered
from limitx._batch.tasks import Row, Settings, list_answers, write_answers
from limitx._model.aims import read_aim
from limitx._model.game import Draw, Game
from limitx._model.options import Search, SearchOptions, move_count, search_options, spelt_out
from limitx._model.registry import DEFAULT_GAME, family_of, rules_of
from limitx._parallel.chunks import MAX_CHUNK_ITEMS, in_order
from limitx._parallel.opening import open_workers
from limitx._search.loading import engine_for
from limitx._search.networks import (
    is_own,
    network_checksum,
    read_network,
    shipped_checksums,
)

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_REMEDY = "choose another file, or start afresh with --force"

Request: TypeAlias = tuple[Game, Draw | None] | Mapping[str, Any] | str | bytes
Progress: TypeAlias = Callable[[int, int | None], None]


@dataclass(frozen=True, eq=False, repr=False)
class Batch:
    """The results of `batch`. Each array has a row for each request, in order."""

    ids: list[Any]  # None where a request has none
    best: "NDArray[np.str_]"  # empty where it failed or had no draw
    values: "NDArray[np.float64]"  # NaN where it failed
    exact: "NDArray[np.bool_]"
    moves: tuple[str, ...]  # every move that any request allows, sorted
    move_values: "NDArray[np.float64]"  # [request, move]; NaN where the move is not legal
    errors: dict[int, str]  # by row
    seconds: float
    finished: "NDArray[np.bool_]"  # whether the game was over

    def to_rows(self) -> list[dict[str, Any]]:
        """A flat dictionary for each request.

        A column has one type and no None, as Polars takes the types from the first rows.
        """
        ids = self.ids
        if len(set(map(type, ids))) > 1 or isinstance(next(iter(ids), None), (list, dict)):
            ids = [
                "" if i is None else i if isinstance(i, str) else json.dumps(i, default=str)
                for i in ids
            ]
        columns = ids, self.best.tolist(), self.values.tolist(), self.exact.tolist()
        return [
            dict(zip(("id", "best", "value", "exact"), cells, strict=True))
            | {"error": self.errors.get(row, "")}
            for row, cells in enumerate(zip(*columns, strict=True))
        ]

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<Batch, requests: {len(self):,}, failed: {len(self.errors):,}>"


@dataclass(frozen=True)
class BatchSummary:
    """What the output of `stream_batch` holds, the work of earlier runs included."""

    answers: int
    failed: int  # answers that are errors
    resumed: int  # answers that were there already
    seconds: float


@spelt_out
def batch(
    requests: FilePath | Iterable[Request],
    *,
    aim: str | int | None = None,
    player: int | str | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    **search: Unpack[Search],
) -> Batch:
    """Ranks the moves of many positions, on all cores or on the Dask cluster at `scheduler`.

    `requests` is a file of JSON lines or CSV, or holds pairs (game, draw), dictionaries or lines.
    A bad request fails alone, and is listed in `errors`. `progress` is called with (done, all). The
    other options are those of `hint`; a request's own aim, player and limits take their place.
    """
    started = perf_counter()
    options = search_options(**search)
    settings = _settings(options, aim, player, scheduler)
    blocks: Iterator[Sequence[tuple[int, Any]]]
    with ExitStack() as stack:
        if isinstance(requests, (str, os.PathLike)):
            stream = _open(requests, stack)
            total = count_lines(stream, requests) if progress else None
            blocks = read_lines(stream, requests)
        elif isinstance(requests, Iterable) and not isinstance(requests, (Mapping, bytes)):
            numbered = list(enumerate(requests, 1))
            total, step = len(numbered), MAX_CHUNK_ITEMS
            blocks = (numbered[first : first + step] for first in range(0, len(numbered), step))
        else:
            raise OptionError(f"requests are a file or a list, not {quoted(requests)}")
        workers = stack.enter_context(
            open_workers(scheduler, settings.options.threads, [options.network])
        )
        table = _Table()
        for rows in in_order(workers, list_answers, settings, blocks):
            table.add(rows)
            if progress:
                progress(len(table.ids), total)
    return table.finish(perf_counter() - started)


@spelt_out
def stream_batch(
    source: FilePath | BinaryIO,
    out: FilePath | BinaryIO,
    *,
    csv: bool = False,
    top: int | None = None,
    force: bool = False,
    aim: str | int | None = None,
    player: int | str | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    **search: Unpack[Search],
) -> BatchSummary:
    """Answers each request of `source` with a line in `out`, as `limitx batch` does.

    Each is a path or a binary stream. If `out` is the path of an earlier run's answers, that run
    is resumed, provided its input and settings were the same; `force` starts afresh instead.
    `progress` is called with (done, all), where all is None for a pipe.
    """
    started = perf_counter()
    options = search_options(**search)
    settings = _settings(options, aim, player, scheduler)
    top = None if top is None else move_count(top)
    settings = settings._replace(top=top, csv=bool(csv))
    heading = csv_heading(top) if csv else b""
    with ExitStack() as stack:
        if isinstance(source, (str, os.PathLike)):
            name, stream = source, _open(source, stack)
        else:
            name, stream = "the input", source
        total = count_lines(stream, name) if progress else None
        blocks = read_lines(stream, name)
        workers = stack.enter_context(
            open_workers(scheduler, settings.options.threads, [options.network])
        )
        resumed = failed = 0
        append: Callable[[bytes, bytes], None]
        check_reader = None
        if isinstance(out, (str, os.PathLike)) and not is_stream(out):
            protect_inputs([out, journal_path(out)], [_descriptor(stream), options.network])
            file, begun = stack.enter_context(open_resumable(out, force, _REMEDY))
            if begun:
                resumed, failed, blocks = skip_answered(
                    file, _fingerprint(settings), heading, blocks
                )
            else:
                file.begin(_fingerprint(settings), heading)
            append = file.append
        else:
            if isinstance(out, (str, os.PathLike)):
                protect_inputs([out], [_descriptor(stream), options.network])
                out = stack.enter_context(replacing(out))
            append, check_reader = partial(_append, out), partial(_check_reader, out)
            append(heading, b"")

        done = resumed
        if progress:
            progress(done, total)
        for written in in_order(workers, write_answers, settings, blocks, check_reader):
            append(written.text, written.receipts)
            done += written.answers
            failed += written.failed
            if progress:
                progress(done, total)
    return BatchSummary(done, failed, resumed, perf_counter() - started)


def _settings(
    options: SearchOptions, aim: object, player: int | str | None, scheduler: str | None
) -> Settings:
    """Raises now what would otherwise fail every line."""
    if scheduler is not None:
        options = options._replace(threads=1)  # a cluster's tasks get one core each
    settings = Settings(options, None, aim=None if aim is None else read_aim(aim), player=player)
    if not is_own(network := options.network):
        family_of(rules_of(DEFAULT_GAME)).engine().chosen_kernel()
        return settings
    rules = rules_of(read_network(network).game)
    engine_for(rules, network)
    return settings._replace(network_game=rules.game)


def _fingerprint(settings: Settings) -> dict[str, Any]:
    """Everything but the requests that the answers depend on."""
    network = settings.options.network
    return {
        "version": code_digest(),
        "depth": settings.options.depth,
        "time": settings.options.seconds,
        "exact": settings.options.exact,
        "aim": settings.aim,
        "player": settings.player and str(settings.player),
        "top": settings.top,
        "csv": settings.csv,
        "network": [network_checksum(network)]
        if is_own(network)
        else [network, *shipped_checksums()],
    }


def _open(path: FilePath, stack: ExitStack) -> BinaryIO:
    # Unbuffered, as closing a buffer would wait for the thread that is reading a silent pipe.
    with file_errors(path, "read"):
        return stack.enter_context(open(path, "rb", buffering=0))


def _descriptor(stream: BinaryIO) -> int | None:
    with suppress(OSError, AttributeError):  # a stream in memory has none
        return stream.fileno()
    return None


def _append(out: BinaryIO, answers: bytes, _receipts: bytes) -> None:
    unwritten = memoryview(answers)
    while unwritten:  # an unbuffered stream may take only a part
        unwritten = unwritten[out.write(unwritten) :]
    out.flush()


def _check_reader(out: BinaryIO) -> None:
    """Raises what the next write would, without searching on for an answer that nobody reads."""
    # Windows has no poll, so there it is the next write that finds out.
    if sys.platform != "win32" and (descriptor := _descriptor(out)) is not None:
        poll = select.poll()
        poll.register(descriptor, 0)  # errors and hang-ups are reported unasked
        if any(events & (select.POLLERR | select.POLLHUP) for _, events in poll.poll(0)):
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))


class _Table:
    """Gathers rows compactly until the columns of `Batch.move_values` are known."""

    def __init__(self) -> None:
        self.ids: list[Any] = []
        self._errors: dict[int, str] = {}
        self._best: list[str] = []
        self._values, self._move_values = array("d"), array("d")
        self._exact, self._move_counts, self._move_codes = array("B"), array("B"), array("B")
        self._finished = array("B")
        self._codes: dict[str, int] = defaultdict(lambda: len(self._codes))

    def add(self, rows: list[Row]) -> None:
        for row in rows:
            if row.error is not None:
                self._errors[len(self.ids)] = row.error
            self.ids.append(row.id)
            self._best.append(row.moves[0] if row.moves else "")
            self._values.append(row.value)
            self._exact.append(row.exact)
            self._finished.append(row.finished)
            self._move_counts.append(len(row.moves))
            self._move_codes.extend(map(self._codes.__getitem__, row.moves))
            self._move_values.extend(row.values)

    def finish(self, seconds: float) -> Batch:
        import numpy as np

        moves = tuple(sorted(self._codes))
        column_of_code = np.array([moves.index(move) for move in self._codes], np.uint8)
        rows = np.repeat(np.arange(len(self.ids)), self._move_counts)
        table = np.full((len(self.ids), len(moves)), np.nan)
        table[rows, column_of_code[np.asarray(self._move_codes)]] = self._move_values
        best, exact = np.array(self._best, np.str_), np.array(self._exact, np.bool_)
        values, finished = np.array(self._values), np.array(self._finished, np.bool_)
        return Batch(self.ids, best, values, exact, moves, table, self._errors, seconds, finished)
