"""What the environments render."""

from io import BytesIO
from typing import Any

import numpy as np

from limitx._base.errors import OptionError, quoted
from limitx._base.extras import import_extra
from limitx._families.levelx.game import LevelXGame
from limitx._families.tiles.game import TileGame
from limitx._model.game import Game

MODES = ["ansi", "human", "rgb_array", "svg"]

_COLUMN_WIDTH = 9


def checked_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in MODES:
        raise OptionError(f"render_mode is one of {', '.join(MODES)}, not {quoted(mode)}")
    return mode


def rendered(game: TileGame | LevelXGame, draw: str | None, mode: str | None) -> Any:
    if mode is None:
        return None
    if mode == "svg":
        return game.to_svg()
    if mode == "rgb_array":
        return _pixels(game.to_svg())
    lines = _boards(game) if isinstance(game, TileGame) else _rows(game)
    text = "\n".join([*lines, _status(game, draw)])
    if mode == "human":
        print(text, end="\n\n")
        return None
    return text


def _pixels(svg: str) -> Any:
    resvg = import_extra("resvg_py", "envs", "rendering pixels")
    image = import_extra("PIL.Image", "envs", "rendering pixels")
    # The default for a generic family is Arial, which most Linux systems lack.
    svg = svg.replace('"sans-serif"', '"DejaVu Sans, Liberation Sans, Arial"')
    png = bytes(resvg.svg_to_bytes(svg_string=svg, background="#fff"))
    return np.array(image.open(BytesIO(png)).convert("RGB"))


def _status(game: Game, draw: str | None) -> str:
    points = ", ".join(map(str, game.score().totals))
    who = f"player_{game.mover} " * (game.seats > 1)
    return f"points: {points}; {f'{who}to play: {draw}' if draw else 'game over'}"


def _boards(game: TileGame) -> list[str]:
    tiles, lines = game.board, []
    for scrapyard in False, True:
        cells = [cell for cell in game.cells if cell.scrapyard == scrapyard]
        rows = [""] * (1 + max((cell.half_row for cell in cells), default=-1))
        for cell in cells:  # from the left
            text = tiles[cell.name].name if cell.name in tiles else f"({cell.name})"
            row = rows[cell.half_row].ljust(cell.column * _COLUMN_WIDTH)
            rows[cell.half_row] = row + text.center(_COLUMN_WIDTH).rstrip()
        lines += rows
    return lines


def _rows(game: LevelXGame) -> list[str]:
    return [
        f"row {row.number:2}: {row.stack:2} chips left, X is field {row.fields}, "
        f"pieces on {list(row.pieces)}, chips held {[p.chips[row.number] for p in game.players]}"
        for row in game.rows
    ]
