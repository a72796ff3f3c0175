"""Writing the games of a run, such that a stop loses none and leaves the old file whole.

Games gather in FILE.KEY.partial, with their results in its journal, and become FILE at the end.
KEY comes from the settings, so that a mistyped command does not write over hours of play.
"""

import glob
import hashlib
import json
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from typing import Any, BinaryIO, NamedTuple

import msgspec
import numpy as np

from limitx._base.errors import FileError, FileWarning
from limitx._base.files import FilePath, check_overwrite, is_stream, replacing
from limitx._base.journal import ResumableFile, open_resumable, write_receipt
from limitx._base.version import code_digest
from limitx._model.gamefile import from_dict, new
from limitx._parallel.chunks import MAX_CHUNK_ITEMS
from limitx._render.labels import told_apart
from limitx._search.engine import Outcomes, Player, Series
from limitx._search.loading import engine_for
from limitx._simulation.functions import version_of
from limitx._simulation.series import Piece, Ways

_KEY_DIGITS = 8
_REMEDY = "delete it to start afresh"


class Record(NamedTuple):
    earlier: list[Piece]  # the games that a stopped run finished
    add: Callable[[Piece, range], None]  # takes the numbers of the games from that piece on


@contextmanager
def open_record(out: FilePath | None, ways: Ways, force: bool) -> Iterator[Record]:
    if out is None:
        yield Record([], lambda *_: None)
    elif is_stream(out):
        with replacing(out) as stream:
            yield Record([], partial(_send, stream, ways[0]))
    else:
        with _keeping(out, ways, force) as record:
            yield record


@contextmanager
def _keeping(out: FilePath, ways: Ways, force: bool) -> Iterator[Record]:
    from limitx._base.locks import alone_in  # which a browser lacks

    _check_writable(out)
    check_overwrite(out, force, partial(_opens_alike, ways[0]))
    settings, games = _settings(ways), len(ways[0].numbers)
    stem = os.path.realpath(out) if os.path.islink(out) else os.fspath(out)
    path = f"{stem}.{_digest([settings])[:_KEY_DIGITS]}.partial"
    with open_resumable(path, False, _REMEDY) as (file, begun):
        try:
            if not begun:
                file.begin(settings)
            notes = (note for _, note in file.resume(settings))
            earlier = _read_notes(islice(notes, games))
            spare = sum(1 for _ in notes)
            left = [_spare(path, games + spare)] * bool(spare) + list(_left(stem, settings))
            for message in left:
                fate = "will be deleted when this run is complete" if force else "is kept"
                warnings.warn(f"{message}; it {fate}", FileWarning, stacklevel=2)

            def add(piece: Piece, numbers: range) -> None:
                lines = _lines(ways[0], piece[0], numbers)
                if file.is_empty():  # the first games tell whether this is the run that made `out`
                    check_overwrite(out, force, lambda old: old.readline(len(lines[0])) == lines[0])
                _keep(file, lines, piece)

            yield Record(earlier, add)
            # Looking and replacing are one step, as another run may end at the same moment.
            with alone_in(os.path.dirname(os.path.realpath(out))):
                check_overwrite(out, force, partial(_begins, file.file, games))
                file.file.seek(0)
                with replacing(out) as finished:
                    finished.writelines(islice(file.file, games))
        except BaseException as stop:
            if file.is_empty():
                file.delete()
            else:
                stop.add_note(f"The finished games are in {path}; run the same again to go on.")
            raise
        if force or not spare:
            file.delete()
    for other in _other_runs(stem):
        if force or other.is_empty():
            other.delete()


def _opens_alike(series: Series, old: BinaryIO) -> bool:
    """Whether the first line may be this run's, as far as that is known before any game."""
    start = _starts(series)[series.numbers.start % len(_starts(series))]
    opening = json.dumps(start).encode().partition(b'"moves": [')[0]
    return old.read(len(opening)) == opening


def _begins(new: BinaryIO, games: int, old: BinaryIO) -> bool:
    """Whether all of `old` is among the first games of `new`, so that nothing would be lost."""
    new.seek(0)
    for line in islice(new, games):
        if (held := old.read(len(line))) != line:
            return not held
    return not old.read(1)


def _check_writable(out: FilePath) -> None:
    """Now, rather than after the last game."""
    with suppress(StopIteration), replacing(out):
        raise StopIteration


def _other_runs(stem: str) -> Iterator[ResumableFile]:
    """What stopped runs have left. The file of a running one is locked, and so passed over."""
    found = glob.glob(f"{glob.escape(stem)}.{'[0-9a-f]' * _KEY_DIGITS}.partial.resume")
    for path in sorted(found):
        with suppress(FileError), open_resumable(path.removesuffix(".resume"), True, "") as opened:
            yield opened[0]


def _spare(path: str, games: int) -> str:
    return f"{path} holds {games:,} games, more than this run needs"


def _left(stem: str, settings: dict[str, Any]) -> Iterator[str]:
    for other in _other_runs(stem):
        with suppress(FileError):  # nothing could go on from it anyway
            if not other.is_empty() and (names := ", ".join(other.changed(settings))):
                yield f"{other.path} holds the games of a run with other settings ({names})"


def _settings(ways: Ways) -> dict[str, Any]:
    """All that the games and their results depend on. Their number may change."""
    series, *changed = ways

    def search(player: Player) -> list[Any]:
        return [player.options.depth, player.options.seconds, player.options.exact]

    def network(player: Player) -> str:
        return engine_for(series.start._rules, player.options.network).checksum

    # The labels of all other players say how they search.
    plain_engines = (player for player in series.players if player.label.split("@")[0] == "engine")
    return {
        "version": code_digest(),
        "game": _digest([series.start.to_dict()]),
        "first": series.numbers.start,
        "seed": series.seed,
        "deals": series.deals and _digest(map(list, series.deals)),
        "players": [player.label for player in series.players],
        "search": next(map(search, plain_engines), None),
        "network": network(series.players[0]),
        "luck": series.luck,
        "aim": [player.aim for player in series.players],
        "player": series.lead,
        "versus": [
            [*search(each.leader), network(each.leader), each.leader.aim]
            + [[player.label, *search(player)] for player in each.players]
            for each in changed
        ],
        "functions": [version_of(p.function) for each in ways for p in each.players if p.function],
    }


def _digest(values: Iterable[object]) -> str:
    digest = hashlib.sha256()
    for value in values:
        digest.update(json.dumps(value).encode())
    return digest.hexdigest()


def _send(stream: BinaryIO, series: Series, piece: Piece, numbers: range) -> None:
    stream.writelines(_lines(series, piece[0], numbers))
    stream.flush()


def _keep(file: ResumableFile, lines: list[bytes], piece: Piece) -> None:
    notes = map(msgspec.msgpack.encode, zip(*map(_rows, piece), strict=True))
    receipts = (write_receipt(0, line, note) for line, note in zip(lines, notes, strict=True))
    file.append(b"".join(lines), b"".join(receipts))


def _starts(series: Series) -> list[dict[str, Any]]:
    """For each way to seat the players. Those without a name get one that says how they play."""
    names, start = told_apart(list(map(_name_of, series.players))), series.start.to_dict()
    if series.rotates:
        tables = (names[shift:] + names[:shift] for shift in range(len(names)))
        return [new(series.start.name, players=table).to_dict() for table in tables]
    if "players" not in start:
        return [from_dict({"player": names[0]} | start).to_dict()]
    seats = start["players"] if isinstance(start["players"], list) else [{}] * len(names)
    return [start | {"players": [{"name": n} | seat for n, seat in zip(names, seats, strict=True)]}]


def _name_of(player: Player) -> str:
    kind, at, aim = player.label.partition("@")
    is_plain = player.strategy == kind == "engine" and player.options.depth
    return f"engine:{player.options.depth}{at}{aim}" if is_plain else player.label


def _lines(series: Series, outcomes: Outcomes, numbers: range) -> list[bytes]:
    """A game file for each game."""
    starts, lines = _starts(series), []
    for number, history in zip(numbers, outcomes.histories or (), strict=False):
        start = starts[number % len(starts)]
        moves = start["moves"] + list(map(series.start._write_turn, history))
        lines.append(json.dumps({**start, "moves": moves}).encode() + b"\n")
    return lines


def _rows(outcomes: Outcomes) -> Iterator[dict[str, Any]]:
    """For each game, its results by name, each with an entry for each player."""
    arrays = {"values": outcomes.values, "luck": outcomes.luck, **outcomes.parts}
    columns = {name: array.tolist() for name, array in arrays.items() if array is not None}
    return (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))


def _read_notes(notes: Iterator[bytes]) -> list[Piece]:
    pieces = []
    while games := list(map(msgspec.msgpack.decode, islice(notes, MAX_CHUNK_ITEMS))):
        pieces.append([_from_rows(rows) for rows in zip(*games, strict=True)])
    return pieces


def _from_rows(rows: tuple[dict[str, Any], ...]) -> Outcomes:
    arrays = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    values, luck = arrays.pop("values"), arrays.pop("luck", None)
    parts = {name: points.astype(np.int32) for name, points in arrays.items()}
    return Outcomes(values, parts, luck, None, 0)
