"""A picture of a simulation or a comparison, drawn by Matplotlib."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, BinaryIO

from limitx._base.errors import OptionError
from limitx._base.extras import import_extra
from limitx._base.files import FilePath, check_overwrite, replacing
from limitx._render.labels import told_apart
from limitx._simulation.statistics import Comparison, PlayerResult, Simulation

_FORMATS = ("png", "svg", "pdf")
_MOST_BARS = 40
_MARK = "A chart by limitx simulate"  # by which it knows its own, in any format
_MOST_CHART_BYTES = 1 << 20


@contextmanager
def charting(
    path: FilePath | None, force: bool
) -> Iterator[Callable[[Simulation | Comparison], None]]:
    """Gives a function that draws into `path`. What can go wrong does so before any game."""
    if path is None:
        yield lambda _: None
        return
    kind = os.path.splitext(path)[1][1:].lower()
    if kind not in _FORMATS:
        raise OptionError(f"{path}: a chart's name must end in .{', .'.join(_FORMATS)}")
    check_overwrite(path, force, lambda file: _MARK.encode() in file.read(_MOST_CHART_BYTES))
    figure = import_extra("matplotlib.figure", "chart", "a chart").Figure
    with replacing(path) as file:
        yield partial(_draw, figure(figsize=(10, 4), dpi=120, layout="constrained"), file, kind)


def _draw(figure: Any, file: BinaryIO, kind: str, result: Simulation | Comparison) -> None:
    run = result.base if isinstance(result, Comparison) else result
    spread, means = figure.subplots(1, 2, width_ratios=(3, 2))
    measures: dict[object, str] = {"score": "score", "win": "share of the win"}
    measure = measures.get(run.aim, f"chance to reach {run.aim}")
    if isinstance(result, Comparison):
        _histograms(spread, [("base", run.player), ("versus", result.versus.player)])
        _intervals(means, [("difference", result.difference)])
        means.axvline(0, color="grey", linewidth=1)
        measure = f"{measure}, versus less base"
    else:
        names = told_apart([player.name for player in run.players])
        players = list(zip(names, run.players, strict=True))
        _histograms(spread, players)
        seats = () if run.start._SIMULTANEOUS else run.by_seat
        _intervals(means, players + [(seat.name, seat) for seat in seats])
    means.set_xlabel(f"mean {measure}\nwith its 95% interval")
    draws = "given deals" if run.seed is None else f"seed {run.seed}"
    figure.suptitle(
        "\n".join([f"{run.start.name}, {draws}, games: {run.games:,}", *run.start._remarks()]),
        wrap=True,
    )
    figure.savefig(file, format=kind, metadata={"Title": _MARK})


def _histograms(axes: Any, players: Sequence[tuple[str, PlayerResult]]) -> None:
    for label, player in players:
        counts, edges = player.histogram(_MOST_BARS)
        shares = 100 * counts / counts.sum() / (edges[1] - edges[0])  # bars may differ in width
        axes.stairs(shares, edges - 0.5, fill=True, alpha=0.55, label=label)
    axes.set(xlabel="final score", ylabel="% of games for each point")
    axes.legend()


def _intervals(axes: Any, players: Sequence[tuple[str, PlayerResult]]) -> None:
    labels: list[str] = []
    for index, (name, player) in enumerate(players):
        for label, result in (name, player), ("luck-adjusted", player.luck_adjusted):
            if result is not None:
                margin = result.ci95 and [[abs(end - result.mean)] for end in result.ci95]
                style = {"fmt": "o", "capsize": 4, "color": f"C{index}"}
                axes.errorbar(result.mean, len(labels), xerr=margin, **style)
                labels.append(label)
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
