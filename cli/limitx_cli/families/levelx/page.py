"""Level X on the page: the rows, what each player holds, and the ways to group a roll."""

from dataclasses import asdict

import limitx
from limitx_cli.families.page import Json, Page


class LevelXPage(Page[limitx.LevelXGame]):
    def details(self, game: limitx.LevelXGame, draw: str | None) -> Json:
        held = (tile for player in game.players for tile in player.bonuses)
        first = game.start.mover
        return {
            "dice": [int(die) for die in draw.split(",")] if draw else [],
            "rows": [asdict(row) for row in game.rows],
            "players": game.score().to_dict()["players"],
            "movers": [(first + turn) % game.seats for turn in range(len(game.history))],
            "bonuses": sorted([*held, *game.bonuses_left], reverse=True),
            "bonuses_left": game.bonuses_left,
            "last_round": game.last_round,
            "options": [_option(game, draw, move) for move in game.moves(draw)] if draw else [],
            "recent": [
                {"seat": before.mover, **_option(before, *turn)}
                for before, turn in _last_turns(game, game.seats - 1)
            ],
        }

    def set_up(self, game: limitx.LevelXGame) -> Json:
        players = [
            {
                "name": player.name,
                "pieces": {row.number: row.pieces[seat] for row in game.rows},
                "chips": player.chips,
                "bonuses": player.bonuses,
            }
            for seat, player in enumerate(game.players)
        ]
        return {"to_move": game.mover + 1, "players": players}

    def steps(self, game: limitx.LevelXGame, draw: str, move: str) -> list[tuple[int, int]]:
        fields = {row.number: row.fields for row in game.rows}
        return [
            (effect.facts["row"], effect.facts.get("field", fields[effect.facts["row"]]))
            for effect in game.effects(draw, move)
            if effect.kind in ("steps", "takes_chips")
        ]


def _option(game: limitx.LevelXGame, draw: str, move: str) -> Json:
    effects, grouping = game.effects(draw, move), game.grouping(draw, move)
    return {
        "move": move,
        # The effects that a picture of the grouped dice does not show.
        "results": [each.text for each in effects if each.kind not in ("uses_dice", "turns_ones")],
        "groups": grouping.groups,
        "ones_to": grouping.ones_to,
    }


def _last_turns(game: limitx.LevelXGame, count: int) -> list[tuple[limitx.LevelXGame, limitx.Turn]]:
    """Up to `count` of the latest turns, oldest first, each with the game before it."""
    turns = []
    for turn in game.history[::-1][:count]:
        game = game.undo()
        turns.append((game, turn))
    return turns[::-1]
