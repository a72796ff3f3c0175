"""The tile games in a terminal: both boards as hexagons, and the score."""

import click

import limitx
from limitx_cli.console import output
from limitx_cli.families.tiles.hexagons import COLUMN_STEP, HALF_ROW_STEP, Canvas, Style
from limitx_cli.families.view import View

_RUNNERS_UP = 4  # moves whose gap is written in their cell
_PANEL_GAP = 7
_SCRAPYARD_TOP = 8
_BLACK = 16
_GROUND = 238  # of a tile: a grey that stands out on dark and light terminals alike

_FAINT: Style = {"dim": True}
_STRONG: Style = {"bold": True}
_BEST: Style = {"bold": True, "reverse": True}
_SYMBOL_COLOURS = {"sun": 220, "moon": 189}


class TileView(View[limitx.TileGame]):
    draw_name = "tile"

    def position(self, game: limitx.TileGame, hint: limitx.Hint | None = None) -> list[str]:
        standing = game.score()
        main = [cell for cell in game.cells if not cell.scrapyard]
        panel = (max(cell.column for cell in main) + 1) * COLUMN_STEP + _PANEL_GAP
        corners = {
            cell.name: (
                cell.column * COLUMN_STEP + panel * cell.scrapyard,
                cell.half_row * HALF_ROW_STEP + _SCRAPYARD_TOP * cell.scrapyard,
            )
            for cell in game.cells
        }
        canvas = Canvas()
        for corner in corners.values():
            canvas.outline(*corner, _FAINT)
        board = game.board
        dead = {
            (cell, line.direction)
            for line in standing.all_lines
            if line.state == "dead"
            for cell in line.cells
        }
        for name, (x, y) in corners.items():
            if name in board:
                lit = [(name, way) not in dead for way in ("vertical", "rising", "falling")]
                _draw_tile(canvas, x, y, board[name], lit)
            else:
                canvas.write(x + 3, y + 2, name, _FAINT)
        if hint:
            _mark_moves(canvas, corners, hint)
            _draw_next_tile(canvas, panel, game.tile(hint.draw))
        if standing.scrapyard_standing:
            _label_scrapyard(canvas, panel, standing.scrapyard_standing)
        return [*canvas.lines(), "", _status(game, standing), *output.remarks(game._remarks())]

    def question(self, game: limitx.TileGame, draw: str) -> list[str]:
        tile = game.tile(draw)
        marks = "".join(
            f", {mark}" for mark in (tile.symbol, tile.bonus and f"bonus {tile.bonus}") if mark
        )
        return super().question(game, draw + marks)

    def score(self, game: limitx.TileGame) -> list[str]:
        standing = game.score()
        complete = [line for line in standing.all_lines if line.points and not line.scrapyard]
        rows = [["Lines", "", str(standing.lines)]]
        rows += [
            [
                f"  {line.direction} {_span(line.cells)}",
                f"{len(line.cells)} x {line.number} = {line.points}",
                "",
            ]
            for line in complete
        ]
        if yard := standing.scrapyard_standing:
            rows.append(["Bonus", "", str(standing.bonus)])
            rows += [
                [
                    f"  {tile.tile} on {tile.cell}",
                    f"{tile.points} of {game.tile(tile.tile).bonus}",
                    "",
                ]
                for tile in standing.bonus_tiles
                if not tile.scrapyard
            ]
            rays = ", ".join(f"{ray.symbol}s {_span(ray.cells)}" for ray in standing.rays)
            rows.append(["Rays" if len(standing.rays) > 1 else "Ray", rays, str(standing.ray)])
            rows.append(["ScrapYard", f"{yard.points} of {yard.target}", str(standing.scrapyard)])
        rows.append(["Total" if standing.finished else "Total so far", "", str(standing.total)])
        *parts, total = output.table(rows, "<>>")
        return [*parts, click.style(total, bold=True)]


def _draw_tile(canvas: Canvas, x: int, y: int, tile: limitx.Tile, lit: list[bool]) -> None:
    """A number stands on its stripe's colour while its line can score, and is tinted after that."""
    for dx, dy, width in ((2, 1, 4), (1, 2, 6), (1, 3, 6)):
        canvas.write(x + dx, y + dy, " " * width, {"bg": _GROUND})
    places = ((3, 1, ">2"), (1, 3, ">2"), (5, 3, "<2"))
    for number, is_lit, (dx, dy, layout) in zip(tile.numbers, lit, places, strict=True):
        colour = output.nearest_colour(limitx.TileGame.COLOURS[number])
        style = {"fg": _BLACK, "bg": colour} if is_lit else {"fg": colour, "bg": _GROUND}
        canvas.write(x + dx, y + dy, format(number, layout), style)
    if tile.symbol:
        style = {"fg": _SYMBOL_COLOURS[tile.symbol], "bg": _GROUND}
        canvas.write(x + 3, y + 2, _symbols()[tile.symbol], style)
    if tile.bonus:
        canvas.write(x + 3, y + 4, str(tile.bonus), {"bold": True, "underline": True})


def _mark_moves(canvas: Canvas, corners: dict[str, tuple[int, int]], hint: limitx.Hint) -> None:
    for entry in hint.moves[1 : 1 + _RUNNERS_UP]:
        x, y = corners[entry.move]
        canvas.write(x + 3, y + 2, entry.move, _STRONG)
        canvas.write(x + 1, y + 3, f"{hint._gap_texts[entry.move]:^6}")
    x, y = corners[hint.best]
    filler = " " if output.in_colour() else "#"
    canvas.write(x + 2, y + 1, "BEST", _BEST)
    canvas.write(x + 1, y + 2, f">>{hint.best}<<", _BEST)
    canvas.write(x + 1, y + 3, filler * 6, _BEST)


def _draw_next_tile(canvas: Canvas, x: int, tile: limitx.Tile) -> None:
    canvas.outline(x, 0, {})
    _draw_tile(canvas, x, 0, tile, [True] * 3)
    canvas.write(x + 10, 2, f"To place: {tile.name}", _STRONG)
    canvas.write(x + 10, 3, f"{tile.symbol or ''}{f', bonus {tile.bonus}' if tile.bonus else ''}")


def _label_scrapyard(canvas: Canvas, x: int, yard: limitx.Scrapyard) -> None:
    verdict = {
        "open": f"{yard.points} of {yard.target}",
        "safe": "safe",
        "lost": f"lost (-{yard.penalty})",
    }[yard.state]
    below = _SCRAPYARD_TOP + 7 * HALF_ROW_STEP
    canvas.write(x, below, f"ScrapYard: {verdict}", _STRONG)
    canvas.write(x, below + 1, f"lines {yard.lines}, silver {yard.silver}, gold {yard.gold}")
    symbols = _symbols()
    canvas.write(x, below + 5, f"{symbols['sun']} sun  {symbols['moon']} moon", _FAINT)
    canvas.write(x, below + 6, "_40_ _80_ bonus tiles", _FAINT)


def _status(game: limitx.TileGame, standing: limitx.TileScore) -> str:
    parts = {name: getattr(standing, name) for name in ("lines", "bonus", "ray", "scrapyard")}
    listed = ", ".join(f"{name} {points}" for name, points in parts.items() if points)
    detail = f" ({listed})" if standing.total != standing.lines else ""
    if standing.finished:
        return f"Final score: {standing.total}{detail}"
    return f"{len(game.board)} of {len(game.cells)} placed, {standing.total} points banked{detail}"


def _symbols() -> dict[str, str]:
    sun, moon = "\u263c\u263e" if output.can_show("\u263c\u263e") else "*("
    return {"sun": sun, "moon": moon}


def _span(cells: tuple[str, ...]) -> str:
    return f"{cells[0]}-{cells[-1]}"
