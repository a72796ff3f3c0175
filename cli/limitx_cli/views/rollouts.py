"""Rollouts as text, for any game."""

import click

import limitx
from limitx_cli import terminal
from limitx_cli.views import View, view_of


def rollout_lines(rollouts: limitx.Rollouts) -> list[str]:
    game, best = rollouts.hint.game, rollouts.moves[0]
    view, alone = view_of(game), game.seats == 1
    rows = [
        {
            "move": move.move,
            "mean" if alone else view.VALUE_NAME: view.format_value(move.value.mean),
            "95% interval": " to ".join(map(view.format_value, move.value.ci95 or ())) or "-",
            "sd": view.format_value(move.sd) if alone and move.sd is not None else "",
            f"against {best.move}": "" if move is best else _gap(view, move.gap),
            "yard missed": _percent(move.scrapyard_missed),
            f"{rollouts.target}+ points": _percent(move.target_reached),
        }
        for move in rollouts.moves
    ]
    columns = [heading for heading in rows[0] if any(row[heading] for row in rows)]
    cells = [[row[heading] for heading in columns] for row in rows]
    heading, *body = terminal.table([columns, *cells], "<" + ">" * (len(columns) - 1))
    title = (
        f"{rollouts.games:,} rollout{'s' * (rollouts.games > 1)} of each move on the same draws, "
        f"at depth {rollouts.depth}{', luck-adjusted' * rollouts.luck}"
    )
    return ["", click.style(title, bold=True), click.style(heading, dim=True), *body]


def _gap(view: View, gap: limitx.Measurement) -> str:
    sign = "-" if gap.mean > 0 else "+" if gap.mean < 0 else ""
    plus_minus = "\u00b1" if terminal.can_show("\u00b1") else "+-"
    margin = f" {plus_minus}{view.format_value(gap.ci95[1] - gap.mean)}" if gap.ci95 else ""
    return f"{sign}{view.format_value(abs(gap.mean))}{margin}"


def _percent(chance: limitx.Measurement | None) -> str:
    return "" if chance is None else f"{chance.mean:.1%}"
