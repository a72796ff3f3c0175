"""A run from its first game to its results, or to those of the games that it got through."""

from collections.abc import Callable, Sequence
from contextlib import closing
from time import perf_counter

import numpy as np

from limitx._base.files import FilePath
from limitx._search.engine import Outcomes, Series
from limitx._simulation.recording import open_record
from limitx._simulation.series import Piece, Ways, play_series
from limitx._simulation.statistics import PlayerResult, Simulation


def run_series(
    ways: Ways,
    scheduler: str | None,
    out: FilePath | None,
    progress: Callable[[int, int], None] | None,
    stopped: Callable[[list[Simulation]], None] | None = None,
    force: bool = False,
) -> list[Simulation]:
    """A simulation for each of the ways. `out` gets the games of the first."""
    started = perf_counter()
    ways = [ways[0]._replace(record=out is not None), *ways[1:]]
    report = progress or (lambda *_: None)
    total = len(ways) * len(ways[0].numbers)
    pieces: list[Piece] = []
    resumed = 0
    try:
        with open_record(out, ways, force) as record:
            pieces += record.earlier
            done = resumed = sum(len(piece[0].values) for piece in pieces)
            with closing(play_series(ways, done, scheduler)) as played:
                report(len(ways) * done, total)
                for piece in played:
                    record.add(piece, ways[0].numbers[done:])
                    pieces.append([outcomes._replace(histories=None) for outcomes in piece])
                    done += len(piece[0].values)
                    report(len(ways) * done, total)
    except BaseException:
        if stopped and pieces:
            stopped(_simulations(ways, pieces, resumed, perf_counter() - started))
        raise
    return _simulations(ways, pieces, resumed, perf_counter() - started)


def _simulations(ways: Ways, pieces: list[Piece], resumed: int, seconds: float) -> list[Simulation]:
    """`seconds` are shared out among the ways by the work that each took."""
    work = sum(outcomes.seconds for piece in pieces for outcomes in piece)
    return [
        Simulation(
            series.start,
            tuple(_gather(series, index, chunks) for index in range(len(series.players))),
            series.seed if series.deals is None else None,
            sum(chunk.nodes for chunk in chunks),
            seconds * (sum(chunk.seconds for chunk in chunks) / work if work else 1 / len(ways)),
            resumed,
            series._replace(deals=None),
        )
        for series, chunks in zip(ways, zip(*pieces, strict=True), strict=True)
    ]


def _gather(series: Series, index: int, chunks: Sequence[Outcomes]) -> PlayerResult:
    values = np.concatenate([chunk.values[:, index] for chunk in chunks])
    parts = {
        name: np.concatenate([chunk.parts[name][:, index] for chunk in chunks])
        for name in chunks[0].parts
    }
    if series.measure != "win":
        points = np.stack(list(parts.values())).sum(axis=0).astype(np.float64)
        values = points if series.measure == "score" else (points >= series.measure).astype(float)
    luck = [chunk.luck[:, index] for chunk in chunks if chunk.luck is not None]
    return PlayerResult(
        series.players[index].label,
        values,
        parts,
        np.concatenate(luck) if luck else None,
        "points" if series.measure == "score" else "shares",
    )
