"""What all games share: a start position, then turns of one random draw and one move."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, ClassVar, NamedTuple, Protocol, Self, TypeAlias

from limitx._base.errors import (
    FileError,
    LimitxError,
    OptionError,
    RuleError,
    located,
    quoted,
    whole_number,
)
from limitx._model.aims import Aim, read_aim
from limitx._model.extras import extras_text, read_practice, with_extras
from limitx._model.help import Help, read_help
from limitx._model.rules import Rules, rules_line
from limitx._model.seats import find_seat, seat_names

FILE_FORMAT = 1
NEWEST_FORMAT = 3  # written only by a game that uses a key which format 1 lacks

Draw: TypeAlias = str | int | Sequence[int]
Move: TypeAlias = str | int | Sequence[int] | Sequence[str | None]


class Turn(NamedTuple):
    """A draw and the move made with it, both in the standard spelling."""

    draw: str
    move: str


@dataclass(frozen=True)
class Effect:
    """One thing that a move does."""

    kind: str  # such as "completes"; docs/library.md lists each kind with its facts
    facts: Mapping[str, Any] = field(hash=False)  # plain JSON values
    text: str  # a short phrase made from those two


class Advice(Protocol):
    """What a picture shows of a hint."""

    @property
    def draw(self) -> str: ...
    @property
    def best(self) -> str: ...
    @property
    def value(self) -> float: ...
    @property
    def aim(self) -> Aim: ...
    @property
    def _seat(self) -> int: ...
    @property
    def _value_text(self) -> str: ...
    @property
    def _gap_texts(self) -> Mapping[str, str]: ...


@dataclass(frozen=True)
class Score(ABC):
    """The points banked so far. Each family adds its parts."""

    finished: bool
    totals: tuple[int, ...]  # by seat

    @property
    def total(self) -> int:
        """The highest total, which in a game for one is the only one."""
        return max(self.totals)

    @property
    def match_totals(self) -> tuple[int, ...]:
        """By seat, with the points of earlier rounds. These decide who wins."""
        return self.totals

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """What `limitx score --json` prints."""

    def _parts(self, seat: int) -> dict[str, int]:
        """They add up to the seat's total, and are named as in a simulation."""
        return {"points": self.totals[seat]}


class Game(ABC):
    """An immutable game. Get one from `limitx.new`, `limitx.load` or `limitx.from_dict`.

    A family's subclass keeps all its state in a position: any immutable and hashable
    value. It adds no attributes and no constructor.
    """

    __slots__ = ("_extras", "_history", "_position", "_rules", "_start")

    family: ClassVar[str]  # the name of its folder
    _SETUP_KEYS: ClassVar[tuple[str, ...]]  # the keys of a game file that give the start position
    # Whether all seats move at once, with one draw, each on a board of its own. Then no seat is
    # better than another, and a player may aim for something else than the win.
    _SIMULTANEOUS: ClassVar[bool] = False
    _CHANCE: ClassVar[str] = "the draws"  # what luck comes from, within a sentence

    def __init__(
        self, rules: Rules, start: Any, position: Any, history: tuple[Turn, ...], extras: str = ""
    ) -> None:
        self._rules = rules
        self._start = start
        self._position = position
        self._history = history
        self._extras = extras  # as `extras_text` gives them

    @property
    def name(self) -> str:
        """One of `limitx.GAMES`."""
        return self._rules.game

    @property
    def rules(self) -> dict[str, Any]:
        """What differs from the usual rules, as the game file states it."""
        return self._rules.changes()

    @property
    def carried(self) -> tuple[int, ...]:
        """By seat, the points from earlier rounds of a match."""
        return (0,) * self.seats

    @property
    def match(self) -> dict[str, int] | None:
        """The "round" that this is, and how many the match is made "of"."""
        return None

    @property
    def history(self) -> tuple[Turn, ...]:
        """The turns played since the start position."""
        return self._history

    @property
    def start(self) -> Self:
        """The game before the first turn of its history."""
        return self._moved_to(self._start, ())

    @property
    def notes(self) -> Any:
        """A copy of the game file's "notes": any JSON value, or None."""
        return self._extra("notes")

    @property
    def started(self) -> str | None:
        """When the game was begun, in ISO 8601, if its file says so."""
        started: str | None = self._extra("started")
        return started

    @property
    def practice(self) -> dict[str, Any] | None:
        """Of a practice game, the "seed" of its draws as text, and any "player" and "opponent"."""
        practice: dict[str, Any] | None = self._extra("practice")
        notes = self.notes  # where browsers have stored the seed
        if not practice and isinstance(notes, dict) and notes.get("practice_seed") is not None:
            return read_practice({"seed": notes["practice_seed"]})
        return practice

    @property
    def seats(self) -> int:
        """The number of players."""
        return 1

    @property
    def names(self) -> tuple[str, ...]:
        """By seat: as given, so they may hold any character, or else "Player 1" and so on."""
        return seat_names([self._extra("player")])

    @property
    def mover(self) -> int:
        """The seat whose turn it is, counted from 0."""
        return 0

    @property
    def pending(self) -> str | None:
        """At a table of a tile game, the tile that is drawn while any seat has yet to place it."""
        return None

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that have yet to place the pending tile."""
        return ()

    @property
    @abstractmethod
    def finished(self) -> bool:
        """Whether the game is over."""

    @abstractmethod
    def score(self) -> Score:
        """The final score or, before the end, what is banked so far."""

    @abstractmethod
    def draws(self) -> dict[str, float]:
        """Each draw that can come next with its probability, in a fixed order; none at the end."""

    @abstractmethod
    def check_draw(self, draw: Draw) -> str:
        """The standard spelling of `draw`. Raises unless it can come next."""

    @abstractmethod
    def moves(self, draw: Draw) -> list[str]:
        """The legal moves for `draw`."""

    @abstractmethod
    def effects(self, draw: Draw, move: Move) -> list[Effect]:
        """What a legal move does."""

    @abstractmethod
    def to_svg(self, hint: Advice | None = None) -> str:
        """A picture of the position, with the moves of `hint` marked."""

    def explain(self, draw: Draw, move: Move) -> list[str]:
        """The phrases of `effects`: plain ASCII, but for players' names, which are as given."""
        return [effect.text for effect in self.effects(draw, move)]

    def seat_of(self, player: int | str) -> int:
        """The seat, from 0, of a player given by a number from 1 or by a name in any case."""
        return find_seat(self.names, player)

    def for_player(self, player: int | str | None) -> Self:
        """The game with that player, as for `seat_of`, as its mover; None changes nothing.

        Only at a table of a tile game can a seat move out of turn.
        """
        if player is not None and self.seat_of(player) != self.mover:
            raise RuleError(
                f"it is the turn of player {self.mover + 1} ({quoted(self.names[self.mover])}), "
                f"and in {self.name} nobody moves out of turn"
            )
        return self

    def play(self, draw: Draw, move: Move) -> Self:
        """The game after one more turn."""
        position, turn = self._step(self._position, draw, move)
        return self._moved_to(position, (*self._history, turn))

    def undo(self) -> Self:
        """The game before its last turn."""
        if not self._history:
            raise RuleError("there is no move to take back")
        return self._replay(self._history[:-1])

    def amend(self, number: int, draw: Draw, move: Move) -> Self:
        """The game with move `number`, counted from 1, replaced and the later moves kept.

        A RuleError names the first later move that could then not have been made.
        """
        if not self._history:
            raise RuleError("there is no move to amend")
        number = whole_number("the number of the move", number, 1, len(self._history))
        earlier = self._replay(self._history[: number - 1])
        with located(f"move {number}"):
            game = earlier.play(draw, move)
        for later, turn in enumerate(self._history[number:], number + 1):
            with located(f"that clashes with move {later} ({turn.draw}: {turn.move})"):
                game = game.play(*turn)
        return game

    def next_round(self, rounds: int | None = None) -> "Game":
        """The table that follows this finished game, with its names, rules and totals.

        `rounds` is the length of the whole match, if that is to change.
        """
        raise RuleError(f"{self._rules.title} is not played in rounds")

    def with_notes(self, notes: Any) -> Self:
        """The same game with other `notes`; None removes them."""
        return self._with_extras({"notes": notes})

    def with_hint_seen(self) -> Self:
        """The same game, noting that its next move is made after a hint, and so earns no grade."""
        return self._with_extras({"help": self._help.with_hint(self._move_number).to_dict()})

    def with_first_choice(self, move: str) -> Self:
        """The same game, noting a choice for its next move that was taken back. That is graded."""
        return self._with_extras({"help": self._help.with_first(self._move_number, move).to_dict()})

    def random_draw(self, seed: int | None = None) -> str:
        """A fair next draw. With a seed, the draws of a game do not depend on its moves."""
        from random import Random

        draws = self.draws()
        if not draws:
            raise RuleError("the game is over, so there is nothing left to draw")
        generator = Random(None if seed is None else f"{seed}/{len(self._history)}")
        return generator.choices(list(draws), list(draws.values()))[0]

    def to_dict(self) -> dict[str, Any]:
        """The contents of the game file; `limitx.from_dict` reverses it."""
        moves = list(map(self._write_turn, self._history))
        data: dict[str, Any] = {"format": FILE_FORMAT, "game": self.name}
        if rules := self.rules:
            data |= {"format": NEWEST_FORMAT, "rules": rules}
        data |= {**self._write_setup(), "moves": moves}
        return with_extras(data, json.loads(self._extras)) if self._extras else data

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        """By way of the game file and a public name, so that a pickle outlives any move of code."""
        return import_module("limitx").from_dict, (self.to_dict(),)

    def __repr__(self) -> str:
        state = "finished" if self.finished else "unfinished"
        return f"<{type(self).__name__} {self.name}, {state}, moves: {len(self._history)}>"

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _identity(self) -> tuple[object, ...]:
        return self._rules, self._start, self._history, self._extras

    def _remarks(self) -> list[str]:
        """What sets this game apart from a usual one, in a line each."""
        return rules_line(self._rules)

    def _extra(self, key: str) -> Any:
        return json.loads(self._extras).get(key) if self._extras else None

    @property
    def _help(self) -> Help:
        return read_help(self._extra("help"))

    @property
    def _move_number(self) -> int:
        """Of the move that is to be made."""
        return len(self._history) + (not self.pending)

    def _with_extras(self, changes: Mapping[str, Any]) -> Self:
        extras = extras_text({**json.loads(self._extras or "{}"), **changes})
        return type(self)(self._rules, self._start, self._position, self._history, extras)

    def _aim(self, written: object) -> Aim:
        """The standard form of an aim that this game allows; None gives its default."""
        return self._check_aim(None if written is None else read_aim(written))

    def _check_aim(self, aim: Aim | None) -> Aim:
        if aim == "win":
            raise OptionError(
                "one board has no rival to win against; aim for the score or a number of points, "
                "or start a table of players"
            )
        return "score" if aim is None else aim

    def _as_start(self) -> Self:
        """This position, in which no draw may be pending, as the start of a game."""
        return type(self)(self._rules, self._position, self._position, ())

    def _own_board(self) -> "Game":
        """All of the game that bears on the mover's score."""
        return self

    def _question_keys(self, aim: Aim) -> dict[str, Any]:
        """The JSON keys that say what was asked, where the game leaves a choice."""
        keys = self._rules_key()
        if not self._SIMULTANEOUS or (aim == "score" and self.seats == 1):
            return keys
        return keys | {"aim": aim} | ({"player": self.mover + 1} if self.seats > 1 else {})

    def _rules_key(self) -> dict[str, Any]:
        """For JSON about this game, where its rules are not the usual ones."""
        return {"rules": rules} if (rules := self.rules) else {}

    def _decisions(self, turn: Turn) -> Iterator[tuple[Self, Turn]]:
        """Each seat's part in the next turn, after the game in which that seat is the mover."""
        yield self, turn

    def _write_turn(self, turn: Turn) -> list[Any]:
        """An entry of a game file's "moves"."""
        return list(turn)

    def _moved_to(self, position: Any, history: tuple[Turn, ...]) -> Self:
        """This game at another point."""
        return type(self)(self._rules, self._start, position, history, self._extras)

    def _replay(self, turns: Sequence[Any]) -> Self:
        """Plays `turns`, which may come straight from a file, from the start position."""
        position, step = self._start, self._step
        history: list[Turn] = []
        try:
            for entry in turns:
                if not isinstance(entry, (list, tuple)) or len(entry) != 2:
                    raise FileError(f"expected a pair [draw, move], not {quoted(entry)}")
                position, turn = step(position, entry[0], entry[1])
                history.append(turn)
        except LimitxError as error:
            raise error._at(f"move {len(history) + 1}") from None
        return self._moved_to(position, tuple(history))

    @classmethod
    @abstractmethod
    def _read_setup(cls, rules: Any, data: Mapping[str, Any]) -> Any:
        """The start position that the `_SETUP_KEYS` of a game file give; any may be missing."""

    @abstractmethod
    def _write_setup(self) -> dict[str, Any]:
        """The `_SETUP_KEYS` that describe the start position."""

    @abstractmethod
    def _step(self, position: Any, draw: object, move: object) -> tuple[Any, Turn]:
        """Parses, checks and makes one turn from `position`, which need not be this game's own."""

    def _move_details(self, draw: str, moves: Sequence[str]) -> list[dict[str, Any]] | None:
        """Further JSON keys for each of the moves of a hint, if the family has any."""
        return None


class DealtGame(Game):
    """One board, in a game of a fixed length whose draws can all be made beforehand."""

    __slots__ = ()

    @property
    @abstractmethod
    def _part_played(self) -> float:
        """From 0 to 1."""

    @abstractmethod
    def _deals(self, seed: int, numbers: range) -> list[list[str]]:
        """For each game number, the draws from here to the end."""

    @abstractmethod
    def _check_deal(self, draws: Iterable[object]) -> Sequence[str]:
        """The draws to the end of the game, in the standard spelling."""
