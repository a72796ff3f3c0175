"""The rules of thumb of Level X, with numbers fitted to the engine's moves and tuned by play."""

from limitx._families.levelx.game import LevelXGame
from limitx._search.mentor import RuleOfThumb

_FEW_CHIPS, _FEW_MISSING = 2, 3

RULES = (
    RuleOfThumb("Harvest", "Count the number of each chip that you take."),
    RuleOfThumb("Step on high rows", "For each step up to X, count the number of its row minus 2."),
    RuleOfThumb(
        "Arrive when you can stay",
        "For arriving on X, take off 17, and count 3 back for each step that the nearest rival "
        "then needs to get there.",
    ),
    RuleOfThumb(
        "Attack the holder of X",
        "Count 4 for sending a rival home, and 2 for stepping up right behind one on X.",
    ),
    RuleOfThumb(
        "Mind the last chips",
        "In a row with one or two left, arriving counts 5 more and any other step 3 less. For "
        "closing a row, take off 1.5 for each step that the nearest rival needs to X.",
    ),
    RuleOfThumb(
        "Finish a set",
        "With three numbers or fewer missing from a set that can still earn a bonus tile, each "
        "step in their rows counts 2 more. Completing it counts 5.",
    ),
    RuleOfThumb("End it only when ahead", "Take off 15 for bringing on the end, unless you lead."),
)


def thumb_counts(game: LevelXGame, draw: str) -> dict[str, list[float]]:
    wanted = _wanted_rows(game)
    return {move: _counts(game, draw, move, wanted) for move in game.moves(draw)}


def _wanted_rows(game: LevelXGame) -> list[int]:
    held = game.players[game.mover].chips
    missing = [row for row in game.rows if held[row.number] == min(held.values())]
    is_near = len(missing) <= _FEW_MISSING and all(row.stack for row in missing)
    return [row.number for row in missing if is_near and game.bonuses_left]


def _counts(game: LevelXGame, draw: str, move: str, wanted: list[int]) -> list[float]:
    seat, rows = game.mover, {row.number: row for row in game.rows}
    chips = steps = stay = attack = last = sets = end = 0.0
    for effect in game.effects(draw, move):
        kind, facts = effect.kind, effect.facts
        if kind in ("steps", "takes_chips"):
            row = rows[facts["row"]]
            field, rivals = (
                facts.get("field", row.fields),
                row.pieces[:seat] + row.pieces[seat + 1 :],
            )
            taken, arrives = field - row.pieces[seat], facts.get("arrives", False)
            needed = row.fields - max((each for each in rivals if each < row.fields), default=0)
            chips += facts.get("points", 0)
            steps += taken * (row.number - 2)
            stay += arrives * (3 * needed - 17)
            attack += (row.fields in rivals) * (4 * arrives + 2 * (field == row.fields - 1))
            last += (row.stack <= _FEW_CHIPS) * (5 * arrives - 3 * taken * (kind == "steps"))
            last -= 1.5 * needed * (facts.get("chips") == row.stack)
            sets += 2 * taken * (row.number in wanted)
        sets += 5 * (kind == "completes_set")
        if kind in ("ends_game", "starts_last_round"):
            end = 0 if game.play(draw, move).score().shares[seat] else -15
    return [chips, steps, stay, attack, last, sets, end]
