"""A player's progress over many games, in words and graphs."""

import json
from typing import Any, TypedDict

import limitx
from limitx._analysis.grade_texts import HABITS_SHOWN, habit_cost, level_text, slip_unit
from limitx._coach.progress import progress as sum_up
from limitx._render.values import Unit
from limitx_cli.web.curves import Curves, curves
from limitx_cli.web.questions import Question, read_json

_RECENT_GAMES = 30
_LEVELS = (0.0, 8.0)


class Example(TypedDict):
    game: str
    number: int
    loss: str


class ShownHabit(TypedDict):
    name: str
    cost: str
    definition: str
    advice: str
    examples: list[Example]


class Graph(TypedDict):
    title: str
    legend: list[str]  # for each line
    curves: Curves


class Standing(TypedDict):
    level: str | None
    basis: str
    figures: list[tuple[str, str]]
    graphs: list[Graph]
    habits: list[ShownHabit]


def progress(question: Question) -> Standing:
    """The body has one "game" file, and "digests" as pairs of an id and a digest, oldest first."""
    try:
        given = read_json(question.body)
        game, digests = limitx.loads(json.dumps(given["game"])), dict(given["digests"])
    except (LookupError, TypeError, ValueError):
        raise limitx.OptionError("the results of these games cannot be read") from None
    recent = sum_up(game, dict(list(digests.items())[-_RECENT_GAMES:]))
    unit, level = slip_unit(game._rules), recent["level"]
    return {
        "level": level_text(level) if level else None,
        "basis": _basis(level),
        "figures": _figures(recent, unit),
        "graphs": _graphs(sum_up(game, digests), unit),
        "habits": [
            ShownHabit(
                name=habit["habit"],
                cost=habit_cost(habit, game._rules),
                definition=habit["definition"],
                advice=habit["advice"],
                examples=[
                    Example(
                        game=each["source"], number=each["number"], loss=unit.value(each["loss"])
                    )
                    for each in habit["examples"]
                ],
            )
            for habit in recent["habits"][:HABITS_SHOWN]
        ],
    }


def _basis(level: dict[str, Any] | None) -> str:
    if level is None:
        return "Only first choices made without a hint count, and these games have none."
    if level["games"] == 1:
        return "By the one game that had moves without a hint; it takes several to be sure."
    return f"By the last {level['games']} games that had moves without a hint, with a 95% interval."


def _figures(player: dict[str, Any], unit: Unit) -> list[tuple[str, str]]:
    result = "Games won" if unit.suffix else "Mean score"
    return [
        ("Games", str(player["games"])),
        (result, unit.value(player["result"]["mean"])),
        ("Luck, a game", unit.signed(player["luck"]["mean"])),
        ("Lost by your moves, a game", unit.value(player["loss"]["mean"])),
        *((f"Level, {name}", level_text(each["level"])) for name, each in player["stages"].items()),
    ]


def _graphs(player: dict[str, Any], unit: Unit) -> list[Graph]:
    periods, length = player["over_time"], player["games"] - 1
    places = [((each["first"] + each["last"]) / 2 - 1, each) for each in periods]
    levels = [(at, each["level"]["mean"]) for at, each in places if each["level"]]
    results = [(at, each["result"]) for at, each in places]
    earned = [(at, each["result"] - each["luck"]) for at, each in places]
    graphs = [
        Graph(title="Level", legend=[], curves=curves(length, [levels], "{:g}".format, _LEVELS)),
        Graph(
            title="Wins" if unit.suffix else "Score",
            legend=["as it came", "without luck"],
            curves=curves(length, [results, earned], unit.value),
        ),
    ]
    return [each for each in graphs if len(each["curves"]["lines"][0]) > 1]
