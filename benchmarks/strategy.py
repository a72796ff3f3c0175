"""Counts what the engine does in a tile game: the figures behind docs/rules.md.

\b
limitx simulate --game limit --depth 1 --games 3000 --seed 2027 --out games.jsonl
python benchmarks/strategy.py games.jsonl
"""

from collections import Counter, defaultdict

import click

import limitx


def show(title, groups):
    """Each group's outcomes, the commonest first, as shares of the group."""
    print(f"\n{title}")
    for group, outcomes in sorted(groups.items()):
        total = outcomes.total()
        shares = ", ".join(f"{name}: {n / total:.0%}" for name, n in outcomes.most_common())
        print(f"  {group} ({total:,})  {shares}")


def count_lines(score, counts):
    for line in score.all_lines:
        board = "ScrapYard " if line.scrapyard else ""
        counts[f"{board}{line.direction}, {len(line.cells)} long"][line.number or "none"] += 1


def count_bonus_tiles(game, score, places, earnings):
    for tile in score.bonus_tiles:
        lengths = sorted(len(line.cells) for line in score.all_lines if tile.cell in line.cells)
        place = "ScrapYard" if tile.scrapyard else "lines of " + "-".join(map(str, lengths))
        kind = f"worth {game.tile(tile.tile).bonus}"
        places[kind][place] += 1
        earnings[kind][tile.points] += 1


def count_scrapyard(game, yard, counts):
    routes = [name for name in ("lines", "gold", "silver") if getattr(yard, name) >= yard.target]
    counts["saved by"][routes[0] if routes else "nothing"] += 1
    for turn, (_, cell) in enumerate(game.history):
        if cell.startswith("S"):
            counts["filled in quarter"][1 + 4 * turn // len(game.history)] += 1


@click.command(help=__doc__)
@click.argument("games", type=click.File())
def main(games):
    lines, places, earnings, others = (defaultdict(Counter) for _ in range(4))
    for game in map(limitx.loads, games):
        score = game.score()
        count_lines(score, lines)
        count_bonus_tiles(game, score, places, earnings)
        if score.scrapyard_standing:
            count_scrapyard(game, score.scrapyard_standing, others)
            others["length of the ray"][len(score.ray_cells)] += 1
    show("The number that completes a line", lines)
    if others:
        show("Where bonus tiles go", places)
        show("What they earn", earnings)
        show("The ScrapYard and the ray", others)


if __name__ == "__main__":
    main()
