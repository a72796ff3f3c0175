"""The figures that explain a move of a tile game: the chances of its lines, ray and bonuses."""

from collections.abc import Iterator

import limitx
from limitx._render.values import rough_chance
from limitx_cli.families.figures import Facts, Figure, score_figures
from limitx_cli.families.tiles.boards import own_board


def move_figures(hint: limitx.Hint, move: str, facts: Facts) -> Iterator[Figure]:
    yield from score_figures(facts, parts=facts["ray"] is not None)
    board = own_board(hint.game)
    before, after = board.score(), board.play(hint.draw, move).score()
    yard = before.scrapyard_standing
    chances = {tuple(line["cells"]): rough_chance(line["chance"]) for line in facts["lines"]}
    for old, line in zip(before.all_lines, after.all_lines, strict=True):
        text = "done" if old.state != line.state == "complete" else chances.get(line.cells)
        if text and line.number and not (line.scrapyard and yard and yard.state != "open"):
            points = line.number * len(line.cells)
            label = f"{line.number:>2}s {line.cells[0]}-{line.cells[-1]} ({points})"
            yield Figure("chance of each line", line.scrapyard - points / 1000, label, text)
    if facts["ray"] is None:
        return
    section = "other chances"
    for tile in facts["bonus_tiles"]:
        if tile["cell"]:
            name = f"bonus {tile['tile']} ({tile['points']})"
            yield Figure(section, 0, f"{name}, half or more", rough_chance(tile["chance"]))
            yield Figure(section, 0, f"{name}, in full", rough_chance(tile["full_chance"]))
    longest = max(len(line.cells) for line in after.all_lines)
    long = sum(chance for tiles, chance in facts["ray"]["lengths"].items() if int(tiles) >= longest)
    label = f"rays of {longest} or more" if "rays" in board.rules else f"a ray of {longest}"
    yield Figure(section, 1, "a ray", rough_chance(facts["ray"]["chance"]))
    yield Figure(section, 1, label, rough_chance(long))
    yield Figure(section, 1, "ScrapYard safe", rough_chance(facts["scrapyard"]["chance"]))
