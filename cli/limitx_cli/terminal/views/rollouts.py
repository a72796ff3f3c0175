"""Rollouts as text, for any game."""

import click

import limitx
from limitx._render.values import SHARES, Unit, unit_of_aim
from limitx_cli.console import output


def rollout_lines(rollouts: limitx.Rollouts) -> list[str]:
    aim, best = rollouts.hint.aim, rollouts.moves[0]
    unit, in_points = unit_of_aim(aim), aim == "score"
    rows = [
        {
            "move": move.move,
            "mean" if in_points else unit.heading: unit.value(move.value.mean),
            "95% interval": " to ".join(map(unit.value, move.value.ci95 or ())) or "-",
            "sd": unit.value(move.sd) if in_points and move.sd is not None else "",
            f"against {best.move}": "" if move is best else _gap(unit, move.gap),
            "yard missed": _percent(move.scrapyard_missed),
            f"{rollouts.target}+ points": _percent(move.target_reached),
        }
        for move in rollouts.moves
    ]
    columns = [heading for heading in rows[0] if any(row[heading] for row in rows)]
    cells = [[row[heading] for heading in columns] for row in rows]
    heading, *body = output.table([columns, *cells], "<" + ">" * (len(columns) - 1))
    title = (
        f"{rollouts.games:,} rollout{'s' * (rollouts.games > 1)} of each move on the same draws, "
        f"at depth {rollouts.depth}{', luck-adjusted' * rollouts.luck}"
    )
    return ["", click.style(title, bold=True), click.style(heading, dim=True), *body]


def _gap(unit: Unit, gap: limitx.Measurement) -> str:
    margin = f" {output.plus_minus()}{unit.value(gap.ci95[1] - gap.mean)}" if gap.ci95 else ""
    return f"{unit.signed(-gap.mean)}{margin}"


def _percent(chance: limitx.Measurement | None) -> str:
    return "" if chance is None else SHARES.value(chance.mean)
