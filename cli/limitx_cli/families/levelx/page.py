"""Level X on the page: the rows, what each player holds, and the ways to group a roll."""

from typing import TypedDict

import limitx
from limitx_cli.families.page import Page


class Row(TypedDict):
    number: int
    fields: int
    stack: int
    pieces: list[int]  # by seat, the field; 0 is off the board


class Holding(TypedDict):
    chips: list[int]  # by row
    bonuses: list[int]


class Grouping(TypedDict):
    seat: int
    move: str
    groups: list[list[int]]
    ones_to: list[int]
    results: list[str]  # the effects that a picture of the grouped dice does not show


class LevelXBoard(TypedDict):
    dice: list[int]
    rows: list[Row]
    holdings: list[Holding]
    bonuses: list[int]  # all there are
    bonuses_left: list[int]
    last_round: bool
    options: list[Grouping]
    recent: list[Grouping]  # the others' latest turns, oldest first


class LevelXPage(Page[limitx.LevelXGame]):
    def board(self, game: limitx.LevelXGame, draw: str | None) -> LevelXBoard:
        held = (tile for player in game.players for tile in player.bonuses)
        return {
            "dice": [int(die) for die in draw.split(",")] if draw else [],
            "rows": [
                Row(number=row.number, fields=row.fields, stack=row.stack, pieces=list(row.pieces))
                for row in game.rows
            ],
            "holdings": [
                Holding(chips=list(player.chips.values()), bonuses=list(player.bonuses))
                for player in game.players
            ],
            "bonuses": sorted([*held, *game.bonuses_left], reverse=True),
            "bonuses_left": list(game.bonuses_left),
            "last_round": game.last_round,
            "options": [_grouping(game, draw, move) for move in game.moves(draw)] if draw else [],
            "recent": _last_turns(game, game.seats - 1),
        }

    def progress(self, game: limitx.LevelXGame) -> str:
        return "last round" if game.last_round else f"move {len(game.history) + 1}"

    def steps(self, game: limitx.LevelXGame, draw: str, move: str) -> list[tuple[int, int]]:
        fields = {row.number: row.fields for row in game.rows}
        return [
            (effect.facts["row"], effect.facts.get("field", fields[effect.facts["row"]]))
            for effect in game.effects(draw, move)
            if effect.kind in ("steps", "takes_chips")
        ]


def _grouping(game: limitx.LevelXGame, draw: str, move: str) -> Grouping:
    effects, grouping = game.effects(draw, move), game.grouping(draw, move)
    return {
        "seat": game.mover,
        "move": move,
        "groups": list(map(list, grouping.groups)),
        "ones_to": list(grouping.ones_to),
        "results": [each.text for each in effects if each.kind not in ("uses_dice", "turns_ones")],
    }


def _last_turns(game: limitx.LevelXGame, count: int) -> list[Grouping]:
    turns = []
    for turn in game.history[::-1][:count]:
        game = game.undo()
        turns.append(_grouping(game, *turn))
    return turns[::-1]
