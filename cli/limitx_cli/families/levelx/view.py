"""Level X in a terminal: the six rows with their pieces and stacks, and what each player holds."""

import click

import limitx
from limitx._render.names import verdict, wins
from limitx_cli.console import output
from limitx_cli.console.seats import seat_mark
from limitx_cli.families.view import View


class LevelXView(View[limitx.LevelXGame]):
    draw_name = "roll"

    def position(self, game: limitx.LevelXGame, hint: limitx.Hint | None = None) -> list[str]:
        notes = _notes(game, hint) if hint else {}
        longest = max(row.fields for row in game.rows)
        rows = [["row", *[""] * (longest - 1), "X".center(game.seats + 2), "chips left", ""]]
        for row in game.rows:
            fields = [_field(game, row, field) for field in range(1, row.fields + 1)]
            stack = f"{row.stack:>2} {'o' * row.stack}" if row.stack else "closed"
            blanks = [""] * (longest - row.fields)
            rows.append([str(row.number), *blanks, *fields, stack, notes.get(row.number, "")])
        heading, *body = output.table(rows, ">" + "<" * (longest + 2))
        return [click.style(heading, dim=True), *body, "", *_holdings(game), "", _status(game)]

    def score(self, game: limitx.LevelXGame) -> list[str]:
        standing = game.score()
        rows = [["", "chips", "bonus", "total" if game.finished else "so far", ""]]
        for player, share in zip(standing.players, standing.shares, strict=True):
            bonus = sum(player.bonuses)
            result = wins(player.name) if share == 1 else "shared win" if share else ""
            rows.append(
                [
                    _name(player),
                    *map(str, (player.total - bonus, bonus, player.total)),
                    result * game.finished,
                ]
            )
        heading, *body = output.table(rows, "<>>><")
        return [click.style(heading, dim=True), *body]


def _field(game: limitx.LevelXGame, row: limitx.Row, field: int) -> str:
    if not row.stack:
        return click.style("-" * (game.seats + 2), dim=True)
    pieces = (seat_mark(seat) if piece == field else " " for seat, piece in enumerate(row.pieces))
    opening, closing = "[]" if field == row.fields else "()"
    return opening + "".join(pieces) + closing


def _notes(game: limitx.LevelXGame, hint: limitx.Hint) -> dict[int, str]:
    """The dice that the best move spends on each row."""
    dice: dict[int, list[str]] = {}
    for group in game.grouping(hint.draw, hint.best).groups:
        dice.setdefault(sum(group), []).append("+".join(map(str, group)))
    return {row: click.style(f"<< {', '.join(sums)}", bold=True) for row, sums in dice.items()}


def _holdings(game: limitx.LevelXGame) -> list[str]:
    numbers = [f"{row.number}s" for row in game.rows]
    rows = [["", "", "", *numbers, "bonus", "score"]]
    for seat, player in enumerate(game.players):
        turn = ">" if seat == game.mover and not game.finished else ""
        chips = [str(held or ".") for held in player.chips.values()]
        bonus = "+".join(map(str, player.bonuses)) or "."
        rows.append([turn, seat_mark(seat), _name(player), *chips, bonus, str(player.total)])
    heading, *body = output.table(rows, "<<<" + ">" * (len(numbers) + 2))
    return [click.style(heading, dim=True), *body]


def _status(game: limitx.LevelXGame) -> str:
    if game.finished:
        return verdict(list(map(_name, game.players)), game.score().shares)
    mover = f"{_name(game.players[game.mover])} to move"
    tiles = ", ".join(map(str, game.bonuses_left)) or "none"
    return f"{mover}{' in the last round' * game.last_round}. Bonus tiles left: {tiles}."


def _name(player: limitx.Player) -> str:
    return output.name_text(player.name)
