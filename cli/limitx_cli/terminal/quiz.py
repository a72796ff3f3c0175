"""The conversation of `limitx drill`."""

from collections.abc import Iterable
from itertools import islice

import click

import limitx
from limitx_cli.console import output
from limitx_cli.families.registry import family_of
from limitx_cli.terminal.prompts import prepare_prompts, read_line


class Quiz:
    def __init__(self, count: int | None) -> None:
        self._count, self._asked, self._right = count, 0, 0
        self.rating = 1.0  # the difficulty that suits the player

    def run(self, puzzles: Iterable[limitx.Puzzle], if_none: str = "") -> None:
        prepare_prompts()
        try:
            for puzzle in islice(puzzles, self._count):
                if_none = ""
                if not self._ask(puzzle):
                    break
        finally:
            output.show([f"{self._right} of {self._asked} right." if self._asked else if_none])

    def _ask(self, puzzle: limitx.Puzzle) -> bool:
        """False if the player leaves."""
        game = puzzle.position
        view = family_of(game).view()
        output.show(["", *view.question(game, puzzle.draw), ""])
        while (
            entry := read_line(f"{view.move_prompt(game, puzzle.draw)}, show or quit")
        ) != "quit":
            try:
                if entry:
                    self._judge(puzzle, None if entry.lower() in ("s", "show") else entry)
                    return True
            except limitx.LimitxError as error:
                output.complain("error", str(error))
        return False

    def _judge(self, puzzle: limitx.Puzzle, entry: str | None) -> None:
        move = entry and puzzle.position.play(puzzle.draw, entry).history[-1].move
        is_right = move in puzzle.answers
        self._asked, self._right = self._asked + 1, self._right + is_right
        self.rating = limitx.next_rating(self.rating, is_right)
        verdict = limitx.verdict(puzzle.hint, move).text if move else "Here is the answer."
        reason = f"{puzzle.theme}. Right: {' or '.join(puzzle.answers)}. {puzzle.reason(move)}"
        output.show([click.style(verdict, bold=True), *output.remarks([output.harmless(reason)])])
