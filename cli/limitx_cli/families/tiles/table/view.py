"""A table of a tile game in a terminal: the mover's board, and how all the boards stand."""

import click

import limitx
from limitx._render.names import wins
from limitx_cli.console import output
from limitx_cli.console.seats import seat_mark
from limitx_cli.families.tiles.view import TileView
from limitx_cli.families.view import View

_LONGEST_HEADING = 9


class TableView(View[limitx.TableGame]):
    draw_name = TileView.draw_name

    def position(self, game: limitx.TableGame, hint: limitx.Hint | None = None) -> list[str]:
        names = list(map(output.name_text, game.names))
        boards, standing = game.boards, game.score()
        in_match = standing._is_of_a_match
        banked = ["score" if game.finished else "banked", *["match"] * in_match]
        rows = [["", "", "", *banked, _last_tile(game)]]
        for seat, board in enumerate(boards):
            cell = board.history[-1].move if board.history else ""
            rows.append(
                [
                    ">" if seat == game.mover else "",
                    seat_mark(seat),
                    names[seat],
                    str(standing.totals[seat]),
                    *[str(standing.match_totals[seat])] * in_match,
                    "to place" if seat in game.waiting else cell,
                ]
            )
        heading, *body = output.table(rows, f"<<<{'>' * len(banked)}<")
        return [
            f"{seat_mark(game.mover)} {click.style(names[game.mover], bold=True)}",
            *TileView().position(boards[game.mover], hint),
            "",
            click.style(heading, dim=True),
            *body,
            *[f"Round {match['round']} of {match['of']}." for match in [game.match] if match],
            *(["", standing._verdict(names)] if game.finished else []),
        ]

    def score(self, game: limitx.TableGame) -> list[str]:
        standing = game.score()
        parts = (
            ["lines", "bonus", "ray", "scrapyard"] if standing.boards[0].scrapyard_standing else []
        )
        totals = ["total" if game.finished else "so far"]
        if standing._is_of_a_match:
            totals = ["round", "carried", "match"]
        rows = [["", "", *parts, *totals, ""]]
        for seat, (name, board) in enumerate(zip(standing.names, standing.boards, strict=True)):
            share = standing.shares[seat] * (game.finished and not standing._has_rounds_left)
            result = wins(name) if share == 1 else "shared win" if share else ""
            sums = [board.total, standing.carried[seat], standing.match_totals[seat]]
            points = [getattr(board, part) for part in parts] + sums[: len(totals)]
            rows.append([seat_mark(seat), output.name_text(name), *map(str, points), result])
        heading, *body = output.table(rows, "<<" + ">" * len(parts + totals) + "<")
        return [
            click.style(output.name_text(game.names[game.mover]), bold=True),
            *TileView().score(game.boards[game.mover]),
            "",
            click.style(heading, dim=True),
            *body,
        ]

    def history(self, game: limitx.TableGame) -> list[str]:
        names = [output.name_text(name, _LONGEST_HEADING) for name in game.names]
        cells = [[str(n), draw, *move.split(",")] for n, (draw, move) in enumerate(game.history, 1)]
        heading, *body = output.table([["", "", *names], *cells], "><" + "<" * game.seats)
        return [click.style(heading, dim=True), *body]

    def move_prompt(self, game: limitx.TableGame, draw: str) -> str:
        return f"{output.name_text(game.names[game.mover])}, {super().move_prompt(game, draw)}"


def _last_tile(game: limitx.TableGame) -> str:
    return game.history[-1].draw if game.history else ""
