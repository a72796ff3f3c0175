"""A player's level and habits in words, from what `PlayerTally.to_dict` gives."""

from typing import Any

from limitx._model.game import Game
from limitx._model.registry import family_of
from limitx._model.rules import Rules
from limitx._render.values import POINTS, SHARES, Unit

HABITS_SHOWN = 3


def level_text(level: dict[str, Any] | None) -> str:
    if level is None:
        return "-"
    low, high = level["ci95"] or (None, None)
    return f"{level['mean']:.1f}" + ("" if low is None else f" ({low:.1f} to {high:.1f})")


def level_notes(player: dict[str, Any]) -> list[str]:
    level = player["level"]
    if level is None:
        return ["No level: only first choices made without a hint count."]
    if level["games"] == 1:
        return [f"Level {level_text(level)} of 8, by this one game; it takes several to be sure."]
    stages = ", ".join(
        f"{name} {level_text(each['level'])}" for name, each in player["stages"].items()
    )
    return [f"Level {level_text(level)} of 8; {stages}."]


def habit_notes(player: dict[str, Any], rules: Rules) -> list[str]:
    if player["level"] and not player["habits"]:
        return ["No habit shows more than it does in others of this level."]
    return [
        f"Habit: {habit['habit']}, {habit_cost(habit, rules)}. {habit['definition']} "
        f"{habit['advice']} See {_examples(habit)}."
        for habit in player["habits"][:HABITS_SHOWN]
    ]


def habit_cost(habit: dict[str, Any], rules: Rules) -> str:
    unit = slip_unit(rules)
    return f"{unit.value(habit['loss'])}{'' if unit.suffix else ' points'} a game"


def slip_unit(rules: Rules) -> Unit:
    """Where each has a board of their own, moves are graded in points."""
    return POINTS if family_of(rules).game_class({})._SIMULTANEOUS else SHARES


def _examples(habit: dict[str, Any]) -> str:
    return "; ".join(
        ", ".join(filter(None, [each["source"], f"move {each['number']}"]))
        for each in habit["examples"]
    )


def notes_of_one_game(grade: dict[str, Any], rules: Rules) -> list[str]:
    """One game is too little to say that there is no habit."""
    return level_notes(grade) + (habit_notes(grade, rules) if grade["habits"] else [])


def grade_notes(game: Game, grades: dict[int, dict[str, Any]]) -> list[str]:
    """Of one game. Names are as given, so they need escaping."""
    return [
        f"{game.names[seat]}: " * (game.seats > 1) + note
        for seat, grade in grades.items()
        for note in notes_of_one_game(grade, game._rules)
        if family_of(game._rules).mentor()
    ]
