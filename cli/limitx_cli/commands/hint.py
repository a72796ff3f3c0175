from collections.abc import Sequence
from typing import Any

import click

import limitx
from limitx_cli.commands._options import (
    about,
    file_argument,
    json_option,
    read_game,
    search_options,
)
from limitx_cli.console import output
from limitx_cli.families.registry import family_of
from limitx_cli.playing.search import Search
from limitx_cli.terminal.views.hint import DEFAULT_TOP, evaluation_lines, hint_lines


@click.command("hint")
@file_argument
@click.argument("draw", nargs=-1)
@search_options
@click.option(
    "--top",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"List the N best moves.  [default: {DEFAULT_TOP}; all in JSON]",
)
@click.option("--why", is_flag=True, help="Explain the leading moves: points by part, and chances.")
@click.option(
    "--compare", multiple=True, metavar="MOVE", help="Explain MOVE, whatever its rank; repeatable."
)
@click.option("--rollouts", type=int, metavar="N", help="Play each leading move out N times.")
@click.option("--target", type=int, metavar="SCORE", help="Count the rollouts that reach SCORE.")
@click.option("--seed", type=int, metavar="S", help="Fix the rollouts' draws.  [default: 0]")
@click.option("--luck", is_flag=True, help="Adjust the rollouts for luck: narrower intervals.")
@click.option(
    "--rollout-depth", type=int, metavar="N", help="The depth of their moves.  [default: 1]"
)
@json_option
def command(
    file: str,
    draw: tuple[str, ...],
    top: int | None,
    why: bool,
    compare: tuple[str, ...],
    rollouts: int | None,
    target: int | None,
    seed: int | None,
    luck: bool,
    rollout_depth: int | None,
    as_json: bool,
    player: str | None,
    search: Search,
) -> None:
    """Rank every move for a tile or a roll.

    With no DRAW, give the value of the position; at a table, take the tile that the seat has yet
    to place, if there is one. FILE is a game file, or - for standard input.

    \b
    Examples:
      limit-hint board.json 12-11-10
      levelx-hint game.json 1,1,3,4
      limitx hint board.json 9 6 5 --time 2 --top 3 --json
      limit-hint board.json 12-11-10 --why
      levelx-hint game.json 1,1,3,4 --compare 5,7 --compare 9
      limit-hint board.json 12-11-10 --rollouts 1000 --target 600
    """
    asked = {"target": target, "seed": seed, "luck": luck or None, "depth": rollout_depth}
    rolling: dict[str, Any] = {key: value for key, value in asked.items() if value is not None}
    if rollouts is None and rolling:
        raise click.UsageError("--target, --seed, --luck and --rollout-depth need --rollouts N.")
    game = read_game(file)
    if click.get_current_context().info_name == "levelx-hint" and game.name != "levelx":
        with about(file):  # 1134 is also a tile of Limit
            raise limitx.RuleError(f'this is a game of {game.name}; Level X needs "game": "levelx"')
    with about(file):
        seat = game.for_player(player)
    if not draw and seat.pending and seat.mover in seat.waiting:
        draw = (seat.pending,)
    if rollouts is not None and not draw:
        raise click.UsageError("--rollouts needs a DRAW, whose moves it plays out.")
    if (why or compare) and not draw:
        raise click.UsageError("--why and --compare need a DRAW, whose moves they explain.")
    if not draw:
        with about(file):
            evaluation = limitx.evaluate(game, player=player, **search.keywords())
        if as_json:
            return output.show_json(evaluation.to_dict())
        return output.show(evaluation_lines(evaluation))
    with about(file):
        hint = limitx.hint(game, " ".join(draw), player=player, **search.keywords())
        reasons = _explain(hint, compare, top, search) if why or compare else None
    rolled = None
    if rollouts is not None:
        rolled = _roll_out(hint, rollouts, top, rolling | search.resources())
    if as_json:
        answer = (reasons or hint).to_dict(top)
        return output.show_json(answer | {"rollouts": rolled.to_dict()} if rolled else answer)
    return output.show(_lines(hint, top, reasons, rolled))


def _explain(
    hint: limitx.Hint, named: Sequence[str], top: int | None, search: Search
) -> "limitx.Why":
    return limitx.why(
        hint,
        family_of(hint.game).listed_moves(named) or None,
        top=min(top or DEFAULT_TOP, DEFAULT_TOP),
        threads=search.threads,
        network=search.network,
    )


def _roll_out(
    hint: limitx.Hint, games: int, top: int | None, options: dict[str, Any]
) -> "limitx.Rollouts":
    from limitx_cli.terminal.progress import Progress

    with Progress("games") as progress:
        return limitx.rollouts(
            hint, games, top=top or DEFAULT_TOP, progress=progress.update, **options
        )


def _lines(
    hint: limitx.Hint,
    top: int | None,
    reasons: "limitx.Why | None",
    rolled: "limitx.Rollouts | None",
) -> list[str]:
    """The other views are imported only when needed, as that of rollouts brings in NumPy."""
    lines = hint_lines(hint, top)
    if reasons:
        from limitx_cli.terminal.views.why import why_lines

        lines += why_lines(reasons)
    if rolled:
        from limitx_cli.terminal.views.rollouts import rollout_lines

        lines += rollout_lines(rolled)
    return lines
