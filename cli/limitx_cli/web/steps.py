"""The changes that the page makes to a game. Each answers with the position that follows."""

from contextlib import suppress
from typing import TypedDict

import limitx
from limitx_cli.families.outcomes import outcome_of
from limitx_cli.families.page import ListedMove, Position, Practice
from limitx_cli.families.registry import family_of
from limitx_cli.playing import practice
from limitx_cli.playing.entries import read_entry
from limitx_cli.web.questions import Question


class Entry(TypedDict):
    draw: str
    move: str | None


class Moment(TypedDict):
    position: Position
    history: list[ListedMove]  # of the whole game


def read(question: Question) -> Entry:
    """What was typed as "entry", with the draw "held" in hand, in the standard spelling."""
    game, held = question.game, question.query.get("held")
    draw, move = read_entry(game, tuple(question.query.get("entry", "").split()) or ("",), held)
    if question.seed is not None and draw != held:
        raise limitx.RuleError(f"in practice the seed makes the draws, and this is {held}")
    if move is None:
        return Entry(draw=draw, move=None)
    after = game.play(draw, move)
    changes = family_of(game).changes(game, after)
    is_own = [change.seat for change in changes] == [game.mover]
    return Entry(draw=draw, move=(changes[0].after if is_own else after).history[-1].move)


def position(question: Question) -> Position:
    """With the draw "held" in hand, or after a "move" with it, which may have been "hinted".

    A "first" choice is noted, and not made.
    """
    game, query = question.game, question.query
    draw = game.check_draw(query["held"]) if "held" in query else None
    if "hinted" in query:
        game = game.with_hint_seen()
    if draw and "first" in query:
        game = game.with_first_choice(query["first"])
    if draw and "move" in query:
        if question.seed is not None and family_of(game).own_boards and game.mover > 0:
            raise limitx.RuleError("in practice your opponent plays this board")
        game, draw = game.play(draw, query["move"]), None
    elif "player" in query:
        return next_turn(game, draw)
    return next_turn(game, draw, shows_winner=True)


def undo(question: Question) -> Position:
    game = question.game
    if question.seed is None:
        return next_turn(*family_of(game).page().take_back(game))
    return next_turn(*practice.take_back(game, practice=True))


def mend(question: Question) -> Position:
    """As `Page.mended`. The draw "held" stays in hand."""
    return _still_holding(
        question, family_of(question.game).page().mended(question.game, question.query)
    )


def rename(question: Question) -> Position:
    """The "names" are a JSON list, by seat."""
    game = question.game
    data, names = game.to_dict(), question.json("names")
    if not (isinstance(names, list) and len(names) == game.seats > 1):
        raise limitx.OptionError("each player needs one name")
    players = data["players"] if isinstance(data["players"], list) else [{}] * game.seats
    data["players"] = [player | {"name": name} for player, name in zip(players, names, strict=True)]
    return _still_holding(question, limitx.from_dict(data).for_player(game.mover + 1))


def set_up(question: Question) -> Position:
    """The position as the start of a game, with no moves."""
    game = question.game
    if game.pending:
        raise limitx.RuleError(f"first place {game.pending} on every board")
    return next_turn(game._as_start()._with_extras({"started": game.started}), None)


def next_round(question: Question) -> Position:
    return next_turn(practice.begun_now(question.game.next_round()), None)


def look(question: Question) -> Moment:
    """The game "at" a number of moves, with its next draw in hand or else the one "held"."""
    game, page = question.game, family_of(question.game).page()
    earlier, turn = _cut(question)
    held = question.query.get("held") or (turn.draw if turn else None)
    draw = page.draw_in_hand(earlier, held and earlier.check_draw(held), practising=False)
    return {"position": page.describe(earlier, draw), "history": page.history(game)}


def branch(question: Question) -> Position:
    """Another game, in which "move" is made "at" that number of moves."""
    earlier, turn = _cut(question)
    if turn is None:
        raise limitx.OptionError("the game has no such move")
    game = family_of(earlier).page().varied(earlier, turn, question.query.get("move", ""))
    return next_turn(practice.begun_now(game._with_extras({"help": None})), None, shows_winner=True)


def next_turn(game: limitx.Game, draw: str | None, *, shows_winner: bool = False) -> Position:
    family, seed = family_of(game), practice.seed_of(game)
    if seed is not None:
        game = practice.let_engine_move(game, seed)
        draw = None if game.finished else game.random_draw(seed)
    if shows_winner and game.finished:
        game = family.shown_to(game, outcome_of(game)["places"][0]["seat"] + 1)
    page = family.page()
    described = page.describe(game, page.draw_in_hand(game, draw, practising=seed is not None))
    if seed is not None:
        rival, opponent = practice.rival_board(game), practice.opponent_name(game)
        described["practice"] = Practice(
            seed=str(seed),
            opponent=opponent,
            rival=family_of(rival).page().describe(rival, None) if rival else None,
            is_helped=bool(game._help.to_dict()),
        )
        if rival and game.finished:
            described["outcome"] = outcome_of(game, (opponent, rival))
    return described


def _still_holding(question: Question, game: limitx.Game) -> Position:
    with suppress(KeyError, limitx.RuleError):  # the change may have used that tile
        return next_turn(game, game.check_draw(question.query["held"]))
    return next_turn(game, None)


def _cut(question: Question) -> tuple[limitx.Game, limitx.Turn | None]:
    """The game "at" so many moves, and the turn that follows."""
    game = question.game
    count = question.number("at", len(game.history))
    if count >= len(game.history):
        return game, None
    earlier = game._replay(game.history[:count])
    return family_of(game).shown_to(earlier, game.mover + 1), game.history[count]
