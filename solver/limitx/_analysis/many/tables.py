"""A summary's tables as text, for the terminal and the page alike. Names need escaping."""

import os
from typing import Any

from limitx._analysis.grade_texts import habit_notes, level_notes, level_text
from limitx._analysis.many.record import Section, SummaryRecord
from limitx._render.values import Unit, unit_of_aim

_FILES_NAMED = 3


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def section_title(section: Section) -> str:
    measure = "points" if section.aim == "score" else f"chance {unit_of_aim(section.aim).heading}"
    rules = f" ({'; '.join(remarks)})" if (remarks := section.rules.remarks()) else ""
    return f"{counted(section.games, 'game')} of {section.rules.game}{rules}, losses in {measure}"


def notes(summary: SummaryRecord) -> list[str]:
    lines = ["Loss is what a player's moves cost against the best ones, in a game on average."]
    if summary.unfinished:
        lines.append(f"Unfinished games count as far as they go: {summary.unfinished:,}.")
    return lines + left_out(summary)


def left_out(summary: SummaryRecord) -> list[str]:
    lines = []
    if summary.repeated:
        lines.append(f"Left out as given before: {counted(summary.repeated, 'game')}.")
    if summary.skipped:
        lines.append(f"Left out for want of that player: {counted(summary.skipped, 'game')}.")
    if summary.failed:
        lines.append(f"Left out for an error: {counted(summary.failed, 'game')}.")
    return lines


def player_rows(section: Section) -> list[dict[str, str]]:
    unit = unit_of_aim(section.aim)
    return [
        {
            "player": name,
            "games": f"{player['games']:,}",
            "level": level_text(player["level"] and player["level"] | {"ci95": None}),
            **_loss_cells(unit, player["loss"]),
            **{stage: unit.value(loss["mean"]) for stage, loss in player["stages"].items()},
        }
        for name, player in section.players.items()
    ]


def player_notes(section: Section, name: str) -> list[str]:
    """The level, and the habits that cost most."""
    player = section.players[name]
    return [*level_notes(player), *habit_notes(player, section.rules)]


def period_rows(section: Section, name: str) -> list[dict[str, str]]:
    return [
        {
            "games": period_label(period),
            "level": level_text(period["level"] and period["level"] | {"ci95": None}),
            **_loss_cells(unit_of_aim(section.aim), period),
            "files": _files(period),
        }
        for period in section.players[name]["over_time"]
    ]


def period_label(period: dict[str, Any]) -> str:
    return "-".join(f"{number:,}" for number in sorted({period["first"], period["last"]}))


def _files(period: dict[str, Any]) -> str:
    names = [os.path.basename(file) for file in period["files"]]
    return ", ".join(names if len(names) <= _FILES_NAMED else [names[0], "...", names[-1]])


def _loss_cells(unit: Unit, loss: dict[str, Any]) -> dict[str, str]:
    interval = " to ".join(map(unit.value, loss["ci95"] or ())) or "-"
    return {"loss": unit.value(loss["mean"]), "95% interval": interval}
