"""A review as text, for any game: the worst mistakes, every move, then luck against skill."""

import textwrap

import click

import limitx
from limitx_cli import terminal
from limitx_cli.views import View, view_of
from limitx_cli.views.hint import method

DEFAULT_TOP = 5

_LONGEST_NAME = 14


def review_lines(review: limitx.Review, top: int = DEFAULT_TOP) -> list[str]:
    view = view_of(review.game)
    if not review.moves:
        return ["The file records no moves, so there are none to review.", *_accounts(view, review)]
    return [*_mistakes(view, review, top), *_all_moves(view, review), *_accounts(view, review)]


def _mistakes(view: View, review: limitx.Review, top: int) -> list[str]:
    mistakes = review.mistakes
    if not mistakes:
        return [click.style("No move lost anything.", bold=True)]
    count = f"{len(mistakes)} of {len(review.moves)} moves lost something"
    lines = [click.style(f"Worst mistakes ({count})", bold=True)]
    for move in mistakes[:top]:
        who = f"{_name(review.players[move.seat])}, " * (review.game.seats > 1)
        lines.append(f"Move {move.number}, {who}{move.draw}: lost {view.format_value(move.loss)}")
        for label, choice in (("played", move.move), ("better", move.best)):
            effects = "; ".join(move.hint.game.explain(move.draw, choice))
            lines += textwrap.wrap(
                f"  {label} {choice}{': ' * bool(effects)}{effects}",
                terminal.WIDTH,
                subsequent_indent=" " * 9,
                break_on_hyphens=False,
            )
    return lines


def _all_moves(view: View, review: limitx.Review) -> list[str]:
    several = review.game.seats > 1
    headings = ["draw", "luck", "played", "better", "loss", view.VALUE_NAME, "search"]
    rows = [["", *["seat"] * several, *headings]]
    rows += [
        [
            str(move.number),
            *[str(move.seat + 1)] * several,
            move.draw,
            signed(view, move.luck),
            move.move,
            *([move.best, view.format_value(move.loss)] if move.loss else ["", ""]),
            view.format_value(move.value),
            method(move.played),
        ]
        for move in review.moves
    ]
    heading, *body = terminal.table(rows, ">" * (1 + several) + "<><<>><")
    return ["", click.style(heading, dim=True), *body]


def _accounts(view: View, review: limitx.Review) -> list[str]:
    several = review.game.seats > 1
    result = "result" if review.game.finished else "expected now"
    rows = [[*[""] * several, "expectation", "luck", "skill", result, *["gifts"] * several]]
    rows += [
        [
            *[f"{seat} {_name(player)}"] * several,
            view.format_value(player.expectation),
            signed(view, player.luck),
            signed(view, -player.loss),
            view.format_value(player.result),
            *[signed(view, player.gifts)] * several,
        ]
        for seat, player in enumerate(review.players, 1)
    ]
    heading, *body = terminal.table(rows, "<" * several + ">" * (4 + several))
    notes = ["Skill is what was lost against the best moves, so 0 is perfect."]
    notes += ["Gifts are the part of luck that came from the others' mistakes."] * several
    return [
        "",
        click.style(heading, dim=True),
        *(click.style(line, bold=True) for line in body),
        *(click.style(note, dim=True) for note in notes),
    ]


def signed(view: View, value: float) -> str:
    value = round(value, 9)  # a difference of equal values may leave a trace
    return ("+" if value > 0 else "-" if value < 0 else "") + view.format_value(abs(value))


def _name(player: limitx.ReviewedPlayer) -> str:
    name = terminal.harmless(player.name)
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 3] + "..."
