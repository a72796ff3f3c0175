"""Turns as text, for any game: what one does, and the list of all so far."""

import click

import limitx
from limitx_cli.console import output
from limitx_cli.families.registry import family_of
from limitx_cli.playing.practice import taken_back


def phrases(game: limitx.Game, draw: str, move: str) -> list[str]:
    """`Game.explain`, with the players' names made short and harmless."""
    texts = []
    for effect in game.effects(draw, move):
        text = effect.text
        for name in filter(None, effect.facts.get("names", [effect.facts.get("name")])):
            text = text.replace(name, output.name_text(name))
        texts.append(output.harmless(text))
    return texts


def turn_lines(before: limitx.Game, after: limitx.Game, who_did: str = "Played") -> list[str]:
    """What was done between two games a move apart. At a table, each seat goes by its name."""
    lines = []
    for seat, old, new in family_of(before).changes(before, after):
        who = who_did if seat is None else f"{output.name_text(before.names[seat])} played"
        turn = new.history[-1]
        lines.append(click.style(f"{who} {turn.draw}: {turn.move}", bold=True))
        lines += [f"  {phrase}" for phrase in phrases(old, *turn)]
    return lines


def history_lines(game: limitx.Game) -> list[str]:
    return family_of(game).view().history(game) if game.history else ["There are no moves yet."]


def taken_back_line(game: limitx.Game, earlier: limitx.Game) -> str:
    draw, move, seat = taken_back(game, earlier)
    whose = "" if seat is None else f" ({output.name_text(game.names[seat])})"
    return f"Took back {draw}: {move}{whose}"


def amended_line(before: limitx.Game, after: limitx.Game, number: int) -> str:
    was, now = (": ".join(game.history[number - 1]) for game in (before, after))
    change = f"{now} already" if now == was else f"now {now} (it was {was})"
    return click.style(f"Move {number} is {change}", bold=True)
