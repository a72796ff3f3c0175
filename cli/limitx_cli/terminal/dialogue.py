"""The conversation of `limitx play`, for any game."""

import re
import shlex
from collections.abc import Iterable
from typing import Any

import limitx
from limitx_cli.console import output
from limitx_cli.families.family import Family
from limitx_cli.families.registry import family_of
from limitx_cli.families.view import View
from limitx_cli.playing import practice
from limitx_cli.playing.entries import amend_as_typed, read_entry
from limitx_cli.playing.saved import SavedGame
from limitx_cli.playing.search import Search
from limitx_cli.terminal.progress import Progress
from limitx_cli.terminal.prompts import prepare_prompts, read_line
from limitx_cli.terminal.views.hint import hint_lines
from limitx_cli.terminal.views.review import review_lines
from limitx_cli.terminal.views.turns import amended_line, history_lines, taken_back_line, turn_lines

_LISTED_MOVES = 3  # few, so that they fit on a screen with the board
_HELP = [
    ["DRAW", "the tile or roll that came up, such as 12-11-10 or 1134"],
    ["MOVE", "a cell such as D4, or rows such as 5,9; it may follow the draw"],
    ["A1,G4", "at a table of a tile game, a cell for each seat at once"],
    ["Enter", "take the best move"],
    ["undo", "put the draw back, or else take back the last move"],
    ["redo", "make the move that was taken back again"],
    ["moves", "list the moves so far, with their numbers"],
    ["amend N", "correct move N, as in amend 12 9-6-5 B1, and keep the later ones"],
    ["hint", "show the hint for this draw, with every move"],
    ["score", "show the score and its parts"],
    ["review", "show what each move cost"],
    ["quit", "stop; every move is saved already"],
]
_CHANGED_ELSEWHERE = [
    "The file was changed by another program, and this is the game that it now holds.",
    "Your entry was not carried out; type it again if it still applies.",
]


class Dialogue:
    """Asks for draws and moves until the player leaves. In practice, it makes the draws."""

    def __init__(
        self,
        game: limitx.Game,
        saved: SavedGame,
        player: str | None,
        hints: bool,
        search: Search,
    ) -> None:
        self._game, self._saved = game, saved
        self._player = player
        self._seat = 0 if player is None else game.seat_of(player)
        self._furthest = game  # with the moves that were taken back and can be made again
        self._hints, self._search = hints, search
        self._inexact = search._replace(exact=False)
        self._draw: str | None = None
        self._hint: limitx.Hint | None = None  # for the draw in hand, once it has been shown

    @property
    def _family(self) -> Family[Any]:
        return family_of(self._game)

    @property
    def _view(self) -> View[Any]:
        return self._family.view()

    @property
    def _seed(self) -> int | None:
        return practice.seed_of(self._game)

    def run(self) -> None:
        self._check_search_flags()
        self._saved.write(self._game)  # fails now, if it would after the first move
        prepare_prompts()
        output.show([f"Saving to {output.harmless(self._saved.path)}. Type help for help."])
        try:
            self._move_on(self._game)
            while (entry := self._read()) != "quit":
                try:
                    if self._saved.is_stale():
                        self._catch_up()
                    else:
                        self._obey(entry)
                except limitx.LimitxError as error:
                    output.complain("error", str(error))
        finally:
            self._say_goodbye()

    def _check_search_flags(self) -> None:
        """Tries them on a game that is over, where no depth or time makes a search long."""
        ended = limitx.new(self._game.name, players=self._game.seats)
        aim = "score" if self._family.own_boards else None  # which spares a search of all boards
        while not ended.finished:
            draw = ended.random_draw(0)
            ended = ended.play(draw, limitx.hint(ended, draw, depth=1, aim=aim).best)
        limitx.evaluate(ended, **self._search.keywords())

    def _read(self) -> str:
        if self._game.finished:
            prompt = "review, undo or quit"
        elif self._draw is None:
            prompt = self._view.draw_name
        else:
            prompt = self._view.move_prompt(self._game, self._draw)
            prompt += f" [{self._hint.best}]" if self._hint else ""
        return read_line(prompt)

    def _catch_up(self) -> None:
        """The entry was meant for a position that is gone, so it is dropped."""
        self._game = self._furthest = self._saved.read()
        self._draw, self._hint = None, None
        self._move_on(self._game, news=_CHANGED_ELSEWHERE)

    def _obey(self, entry: str) -> None:
        words = tuple(entry.split())
        match entry.lower().split():
            case ["?" | "help"]:
                output.show(output.table(_HELP, "<<"))
            case ["u" | "undo"]:
                self._undo()
            case ["r" | "redo"]:
                self._redo()
            case ["m" | "moves"]:
                output.show(history_lines(self._game))
            case ["amend", number, _, *_] if re.fullmatch("[0-9]{1,9}", number):
                self._amend(int(number), words[2:])
            case ["amend", *_]:
                output.show(history_lines(self._game))
                raise limitx.OptionError(
                    "after amend, type a move's number and its right draw or move"
                )
            case ["h" | "hint"]:
                self._show_hint(everything=True)
            case ["score"]:
                output.show(self._view.score(self._game))
            case ["review"]:
                self._review()
            case []:
                if self._hint:
                    self._play(self._hint.draw, self._hint.best)
            case _:
                self._enter(*read_entry(self._game, words, self._draw))

    def _enter(self, draw: str, move: str | None) -> None:
        if self._seed is not None and draw != self._draw:
            raise limitx.RuleError(f"in practice the seed draws, and it drew {self._draw}")
        if move:
            self._play(draw, move)
        elif draw == self._draw:
            how = f" For the move of that name, type {draw}" * (draw in self._game.moves(draw))
            output.show([f"{draw} is in hand already.{how}"])
        else:
            self._move_on(self._game, draw, [f"Put back {self._draw}."] if self._draw else [])

    def _play(self, draw: str, move: str, *, is_redone: bool = False) -> None:
        is_helped = self._hint and not is_redone
        after = (self._game.with_hint_seen() if is_helped else self._game).play(draw, move)
        self._move_on(after, news=turn_lines(self._game, after))

    def _redo(self) -> None:
        turn = self._family.next_turn(self._game, self._furthest)
        if turn is None:
            raise limitx.RuleError("no move has been taken back, so there is none to redo")
        self._play(*turn, is_redone=True)

    def _amend(self, number: int, words: tuple[str, ...]) -> None:
        after = amend_as_typed(self._game, number, words)
        draw = self._draw if self._draw in after.draws() else None
        self._move_on(after, draw, [amended_line(self._game, after, number)])

    def _undo(self) -> None:
        if self._draw and self._seed is None and not self._game.pending:
            return self._move_on(self._game, news=[f"Put back {self._draw}."])
        earlier, draw = practice.take_back(
            self._game, practice=self._seed is not None, seat=self._seat
        )
        return self._move_on(earlier, draw, [taken_back_line(self._game, earlier)])

    def _move_on(
        self, game: limitx.Game, draw: str | None = None, news: Iterable[str] = ()
    ) -> None:
        """Saves first, so that what is shown is always what the file holds."""
        news = list(news)
        if self._seed is not None:
            for after in practice.engine_turns(game, self._seed, self._seat):
                news += turn_lines(game, after, f"Seat {game.mover + 1} played")
                game = after
            draw = None if game.finished else game.random_draw(self._seed)
            if game.history and (rival := practice.rival_board(game)):
                cell, total = rival.history[-1].move, rival.score().total
                news.append(f"{practice.opponent_name(game)} chose {cell}, and has {total} points.")
        if game != self._game:
            self._saved.write(game)
        if self._family.next_turn(game, self._furthest) is None:
            self._furthest = game
        if self._family.is_turn_of(game, self._seat):
            game = self._family.shown_to(game, self._seat + 1)
        draw = game.pending or draw
        self._game, self._draw, self._hint = game, draw, None
        output.show([""])
        if draw and self._hints and (self._player is None or game.mover == self._seat):
            self._show_hint(everything=False)
        else:
            output.show(self._view.position(game))
        if game.finished:
            output.show(["", *self._view.score(game)])
        output.show(["", *news] if news else [""])

    def _show_hint(self, everything: bool) -> None:
        if self._draw is None:
            raise limitx.OptionError(f"a hint needs a {self._view.draw_name} first")
        if self._hint is None:
            try:
                self._hint = limitx.hint(self._game, self._draw, **self._search.keywords())
            except limitx.OutOfReachError:  # --exact holds from when it can
                self._hint = limitx.hint(self._game, self._draw, **self._inexact.keywords())
        top = len(self._hint.moves) if everything else _LISTED_MOVES
        output.show(hint_lines(self._hint, top, how_to_see_all="type hint"))

    def _review(self) -> None:
        with Progress("moves") as progress:
            review = limitx.review(
                self._game,
                player=self._player,
                progress=progress.update,
                **self._inexact.keywords(),
            )
        output.show(review_lines(review))

    def _say_goodbye(self) -> None:
        if not self._game.finished:
            asked = {"--player": self._player, "--aim": self._search.aim}
            flags = [
                word
                for flag, value in asked.items()
                if value is not None
                for word in (flag, str(value))
            ]
            again = shlex.join(["limitx", "play", self._saved.path, *flags])
            output.show([f"Saved. To go on: {output.harmless(again)}"])
