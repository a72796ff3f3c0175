"""Reading a draw, a move or both from what was typed."""

import re
from itertools import takewhile
from unicodedata import normalize

import limitx
from limitx_cli.families.registry import family_of

_MOST_DRAW_WORDS = 8  # four dice with a separator between each pair, and one to spare
_FEWEST_DRAW_DIGITS = 3
_LONGEST_WORD = 1000
_SYMBOL = re.compile(r"\W*(sun|moon|[\u2600\u263c-\u263e\U0001f319\U0001f31e])\W*", re.IGNORECASE)
_BEFORE_CELL = re.compile(r"(?<=\d)[^\w\s]+(?=[A-Za-z]\d$)")


def split_turn(game: limitx.Game, words: tuple[str, ...]) -> tuple[str, str | None]:
    """The draw and the move, if any, in what was typed. Either may take several words."""
    words = tuple(part for word in words for part in _parts(word))
    for length in range(1, min(len(words), _MOST_DRAW_WORDS) + 1):
        if words[length:] and _SYMBOL.fullmatch(words[length]):
            continue  # it belongs to the tile
        try:
            draw = game.check_draw(" ".join(words[:length]))
        except limitx.NotationError:
            continue
        # An empty word is a move that went missing, not a wish for the best one.
        return draw, " ".join(words[length:]) if words[length:] else None
    # No words make a draw, so let the error be about those most likely meant as one.
    drawn = takewhile(lambda word: len(word) <= 2 and not word[:1].isalpha(), words)
    if any(map(_SYMBOL.fullmatch, words)):
        drawn = takewhile(lambda word: not word[:1].isalpha() or _SYMBOL.fullmatch(word), words)
    game.check_draw(" ".join(list(drawn) or words[:1]))
    raise limitx.NotationError(f"expected a draw and then a move, not {' '.join(words)!r}")


def read_entry(
    game: limitx.Game, words: tuple[str, ...], in_hand: str | None
) -> tuple[str, str | None]:
    """`split_turn` for when a draw may be in hand: another replaces it, and a move is made with it.

    The few entries that are both, such as 5566, are a move only when spelled as the hint lists it.
    """
    text = " ".join(words)
    if in_hand is None:
        return split_turn(game, words)
    if text in game.moves(in_hand):
        return in_hand, text
    try:
        return split_turn(game, words)
    except limitx.NotationError as not_a_draw:
        try:
            return game.play(in_hand, text).history[-1]
        except limitx.NotationError:
            if sum(map(str.isdecimal, text)) >= _FEWEST_DRAW_DIGITS:
                raise not_a_draw from None
            raise


def amend_as_typed(
    game: limitx.Game, number: int, words: tuple[str, ...], player: str | None = None
) -> limitx.Game:
    """`Game.amend` with a draw, a move or both. What is left out stays as it was.

    At a table the move is a cell for each seat, or one for `player`.
    """
    if not 1 <= number <= len(game.history):
        moves = f"the moves are 1 to {len(game.history)}" if game.history else "none has been made"
        raise limitx.RuleError(f"there is no move {number}; {moves}")
    before = game.start
    for turn in game.history[: number - 1]:
        before = before.play(*turn)
    was = game.history[number - 1]
    try:
        before = before.for_player(player)
        draw, move = read_entry(before, words, was.draw)
        if move:
            move = family_of(game).amended_move(
                before, limitx.Turn(draw, move), was.move, seat_is_named=player is not None
            )
    except limitx.LimitxError as error:
        raise type(error)(f"move {number}: {error}") from None
    return game.amend(number, draw, was.move if move is None else move)


def _parts(word: str) -> list[str]:
    """A shell splits neither at a full-width space nor at the mark in 9-7-8,A1."""
    if len(word) > _LONGEST_WORD:
        return [word]
    parts = [word] if word.isascii() else normalize("NFKC", word).split() or [word]
    return [piece for part in parts for piece in _BEFORE_CELL.split(part)]
