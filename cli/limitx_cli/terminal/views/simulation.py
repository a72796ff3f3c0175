"""The results of a simulation or a comparison as text."""

import math
from collections.abc import Sequence

import click

import limitx
from limitx._render.labels import told_apart
from limitx._render.values import POINTS, Unit, unit_of_aim
from limitx_cli.console import output
from limitx_cli.families.registry import family_of
from limitx_cli.terminal.progress import duration

_BAR_COLUMNS = 48
_FEWEST_FOR_A_VERDICT = 30  # below this, the normal approximation is too rough
_EIGHTHS = " ▏▎▍▌▋▊▉█"

_Named = Sequence[tuple[str, limitx.PlayerResult]]


def simulation_lines(simulation: limitx.Simulation) -> list[str]:
    names = told_apart([each.name for each in simulation.players])
    players = list(zip(names, simulation.players, strict=True))
    unit, name = unit_of_aim(simulation.aim), names[simulation.players.index(simulation.player)]
    seats_differ = not family_of(simulation.start).own_boards
    seats = [(seat.name, seat) for seat in simulation.by_seat] if seats_differ else []
    return [
        *_title(simulation, simulation.seconds),
        *_means(unit, players, "player, in each seat by turns" if seats else "player"),
        *(_means(unit, seats, "seat, whoever sat there") if seats else []),
        *_parts(players + seats, unit),
        *_histogram(f"points of {name}" if len(names) > 1 else "final score", simulation.player),
    ]


def comparison_lines(comparison: limitx.Comparison, change: str) -> list[str]:
    base, versus, difference = comparison.base, comparison.versus, comparison.difference
    unit = unit_of_aim(base.aim)
    rows = [("base", base.player), (change, versus.player), ("difference", difference)]
    counts = comparison.to_dict()["difference"]
    return [
        *_title(base, base.seconds + versus.seconds, ", each played twice"),
        *_means(unit, rows),
        *_parts(rows, unit),
        *_histogram("difference in points", difference),
        "",
        f"{change}: {counts['better']:,} better, {counts['worse']:,} worse, "
        f"{counts['equal']:,} equal",
        _verdict(difference.luck_adjusted or difference),
    ]


def _title(simulation: limitx.Simulation, seconds: float, note: str = "") -> list[str]:
    draws = "given deals" if simulation.seed is None else f"seed {simulation.seed}"
    games = f"{simulation.games:,} game{'s' if simulation.games > 1 else ''}"
    title = f"{games} of {simulation.start.name}{note}, {draws}, in {duration(seconds)}"
    resumed = f"{simulation.resumed:,} of them from an earlier run"
    lines = [title, resumed] if simulation.resumed else [title]
    lines += output.remarks(simulation.start._remarks())
    if simulation.aim != "score" and family_of(simulation.start).own_boards:
        lines.append(f"Each mean is the chance {unit_of_aim(simulation.aim).heading}.")
    return lines


def _verdict(difference: limitx.PlayerResult) -> str:
    low, high = difference.ci95 or (0, 0)
    if low <= 0 <= high or len(difference.values) < _FEWEST_FOR_A_VERDICT:
        return "These games do not show which is stronger."
    return f"It is {'stronger' if low > 0 else 'weaker'} than the base, with 95% confidence."


def _means(unit: Unit, players: _Named, heading: str = "player") -> list[str]:
    rows = [[heading, "mean", "95% interval", "sd"]]
    for name, player in players:
        rows.append(_row(unit, name, player))
        if adjusted := player.luck_adjusted:
            rows.append(_row(unit, "  luck-adjusted", adjusted))
    return _section(rows, "<>>>")


def _row(unit: Unit, name: str, result: limitx.PlayerResult) -> list[str]:
    interval = " to ".join(map(unit.value, result.ci95 or ())) or "-"
    return [
        name,
        unit.value(result.mean),
        interval,
        "-" if result.sd is None else unit.value(result.sd),
    ]


def _parts(players: _Named, unit: Unit) -> list[str]:
    names = list(players[0][1].parts)
    if names == ["lines"] and unit is POINTS:  # the whole score, which is shown already
        return []
    rows = [
        [name, *(f"{points.mean():.1f}" for points in player.parts.values())]
        for name, player in players
    ]
    return _section([["on average", *names], *rows], "<" + ">" * len(names))


def _histogram(title: str, player: limitx.PlayerResult) -> list[str]:
    if len(player.values) == 1:
        return []
    counts, edges = (numbers.tolist() for numbers in player.histogram())
    digits = max(len(str(edges[1] - 1)), len(str(edges[-1] - 1)))
    rows = [
        [
            str(low) if high - low == 1 else f"{low} to {high - 1:{digits}}",
            f"{count:,}",
            _bar(count / max(counts)),
        ]
        for count, low, high in zip(counts, edges, edges[1:], strict=False)
    ]
    return _section([[title, "games", ""], *rows], ">><")


def _bar(share: float) -> str:
    """Even the rarest score leaves a mark."""
    if not output.can_show(_EIGHTHS):
        return "#" * math.ceil(share * _BAR_COLUMNS)
    whole, eighths = divmod(math.ceil(share * _BAR_COLUMNS * 8), 8)
    return (_EIGHTHS[-1] * whole + _EIGHTHS[eighths]).rstrip()


def _section(rows: list[list[str]], aligns: str) -> list[str]:
    heading, *body = output.table(rows, aligns)
    return ["", click.style(heading, dim=True), *body]
