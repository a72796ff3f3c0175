"""The rules of thumb of Level X, with numbers fitted to the engine's moves and then rounded."""

from limitx._families.levelx.game import LevelXGame
from limitx._search.mentor import RuleOfThumb

RULES = (
    RuleOfThumb("Step on high rows", "For each step, count the number of its row minus 3."),
    RuleOfThumb(
        "Harvest from X", "For each chip, count its number plus 2. Take off 7 for arriving on X."
    ),
    RuleOfThumb("Send rivals home", "Count 4 for each rival that you send home."),
    RuleOfThumb(
        "Do not arrive with a rival at your heels",
        "Take off 4 for arriving on X with a rival on the field before it.",
    ),
    RuleOfThumb(
        "Work towards a set",
        "While bonus tiles are left, each step counts 2 more in a row of which you hold the "
        "fewest chips. Completing a set counts 5.",
    ),
    RuleOfThumb("Keep rows open", "Take off 3 for closing a row."),
    RuleOfThumb(
        "End it only when ahead",
        "Bringing on the end counts 5 if you then lead, and takes off 15 if you do not.",
    ),
)


def thumb_counts(game: LevelXGame, draw: str) -> dict[str, list[float]]:
    return {move: _counts(game, draw, move) for move in game.moves(draw)}


def _counts(game: LevelXGame, draw: str, move: str) -> list[float]:
    seat, rows = game.mover, {row.number: row for row in game.rows}
    held = game.players[seat].chips
    steps = chips = home = heels = sets = closing = end = 0
    for effect in game.effects(draw, move):
        kind, facts = effect.kind, effect.facts
        if kind in ("steps", "takes_chips"):
            row = rows[facts["row"]]
            taken = facts.get("field", row.fields) - row.pieces[seat]
            steps += taken * (row.number - 3)
            sets += 2 * taken * (bool(game.bonuses_left) and held[row.number] == min(held.values()))
        if kind == "takes_chips":
            rivals = row.pieces[:seat] + row.pieces[seat + 1 :]
            chips += facts["points"] + 2 * facts["chips"] - 7 * facts["arrives"]
            heels -= 4 * (facts["arrives"] and row.fields - 1 in rivals)
        home += 4 * (kind == "sends_home")
        sets += 5 * (kind == "completes_set")
        closing -= 3 * (kind == "closes_row")
        if kind in ("ends_game", "starts_last_round"):
            end = 5 if game.play(draw, move).score().shares[seat] else -15
    return [steps, chips, home, heels, sets, closing, end]
