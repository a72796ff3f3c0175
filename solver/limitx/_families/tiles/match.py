"""A match of several rounds: which one a table plays, and the points that its seats bring."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from limitx._base.errors import FileError, RuleError, located, quoted
from limitx._model.game import Game
from limitx._model.gamefile import from_dict
from limitx._model.keys import labels_in, standard_keys
from limitx._model.spelling import count_in, is_blank, plain

# The core keeps scores, and the gaps between them, in 16 bits.
MOST_ROUNDS, MOST_CARRIED = 10, 15_000


class Match(NamedTuple):
    round: int  # from 1
    of: int


def read_match(given: object) -> Match | None:
    if given is None:
        return None
    with located('"match"'):
        if not isinstance(given, Mapping):
            raise FileError(f'it must look like {{"round": 1, "of": 4}}, not {quoted(given)}')
        given = standard_keys(given, Match._fields)
        labels_in(given, Match._fields)
        number, rounds = count_in(given.get("round")), count_in(given.get("of"))
        if not rounds or rounds > MOST_ROUNDS:
            raise RuleError(
                f"a match is of 1 to {MOST_ROUNDS} rounds, not {quoted(given.get('of'))}"
            )
        if not number or number > rounds:
            raise RuleError(f"the round is from 1 to {rounds}, not {quoted(given.get('round'))}")
        return Match(number, rounds)


def read_carried(given: Any) -> int:
    """A round of Limit can end below zero."""
    if is_blank(given):
        return 0
    text = plain(given).strip() if isinstance(given, str) else ""
    is_negative = text.startswith("-") or (isinstance(given, (int, float)) and given < 0)
    size = count_in((text[1:] if text else -given) if is_negative else given)
    if size is None or size > MOST_CARRIED:
        raise FileError(
            f'"carried" is a whole number of points up to {MOST_CARRIED:,}, not {quoted(given)}'
        )
    return -size if is_negative else size


def round_after(
    game: Game, names: Sequence[str | None], match: Match | None, rounds: int | None
) -> Game:
    """`names` are those given, by seat."""
    if not game.finished:
        raise RuleError("this round is not over yet, so its totals are not known")
    totals = zip(names, game.score().match_totals, strict=True)
    players = [{"name": name, "carried": total} for name, total in totals]
    next_match = _following(match, rounds)
    data = {"game": game.name, "rules": game.rules, "players": players}
    return from_dict(data | {"match": next_match and next_match._asdict()})


def _following(match: Match | None, rounds: int | None) -> Match | None:
    """A game that names no round counts as the first, and is followed by one that names none."""
    if match is None and rounds is None:
        return None
    played = match.round if match else 1
    if rounds is None and match:
        rounds = match.of
    if isinstance(rounds, int) and rounds <= played:
        raise RuleError(f"the match is over after round {played}; ask for more rounds to play on")
    return read_match({"round": played + 1, "of": rounds})
