"""The results of a simulation as text."""

import click

import limitx
from limitx_cli import terminal
from limitx_cli.progress import duration
from limitx_cli.views import View, view_of


def simulation_lines(simulation: limitx.Simulation) -> list[str]:
    view = view_of(simulation.start)
    draws = "given deals" if simulation.seed is None else f"seed {simulation.seed}"
    games = f"{simulation.games:,} game{'s' if simulation.games > 1 else ''}"
    rows = [["player", "mean", "95% interval", "sd"]]
    for player in simulation.players:
        rows.append(_row(view, player.name, player))
        if adjusted := player.luck_adjusted:
            rows.append(_row(view, "  luck-adjusted", adjusted))
    heading, *body = terminal.table(rows, "<>>>")
    lines = [
        f"{games} of {simulation.start.name}, {draws}, in {duration(simulation.seconds)}",
        "",
        click.style(heading, dim=True),
        *body,
    ]
    if names := list(simulation.players[0].parts):
        parts = [
            [player.name, *(f"{points.mean():.1f}" for points in player.parts.values())]
            for player in simulation.players
        ]
        heading, *body = terminal.table([["on average", *names], *parts], "<" + ">" * len(names))
        if len(names) > 1 or len(simulation.players) > 1:
            lines += ["", click.style(heading, dim=True), *body]
    return lines


def _row(view: View, name: str, result: limitx.PlayerResult) -> list[str]:
    if result.ci95 is None or result.sd is None:
        return [name, view.format_value(result.mean), "-", "-"]
    interval = " to ".join(map(view.format_value, result.ci95))
    return [name, view.format_value(result.mean), interval, view.format_value(result.sd)]
