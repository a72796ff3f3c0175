"""Lists of deals: all the draws of each game, fixed beforehand."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from typing import Any, TypeAlias

from limitx._base.errors import LimitxError, NotationError, OptionError, quoted
from limitx._base.files import FilePath
from limitx._model.game import DealtGame, Draw, Game
from limitx._simulation.dealfile import read_deals, split_deal

Deals: TypeAlias = FilePath | Iterable[Sequence[Draw]]


def check_deals(deals: Deals, start: Game, first: int, games: int | None) -> list[Sequence[str]]:
    """The deals of the games from number `first` on, all checked before any is played."""
    if not isinstance(start, DealtGame):
        raise OptionError(f"a game of {start.name} has no fixed length, so it takes no deals")
    if isinstance(deals, (str, os.PathLike)):
        with closing(read_deals(deals)) as lines:
            return _check(lines, f"{deals}: ", "line", start, first, games)
    if not isinstance(deals, Iterable):
        raise OptionError(f"deals must be a file or a list of deals, not {quoted(deals)}")
    return _check(enumerate(deals, 1), "", "deal", start, first, games)


def _check(
    deals: Iterator[tuple[int, Any]],
    source: str,
    unit: str,
    start: DealtGame,
    first: int,
    games: int | None,
) -> list[Sequence[str]]:
    checked = []
    for number, deal in islice(deals, first, None if games is None else first + games):
        try:
            if isinstance(deal, bytes) or not isinstance(deal, Iterable):
                raise NotationError(f"a deal is a list of tiles, not {quoted(deal)}")
            checked.append(start._check_deal(split_deal(deal) if isinstance(deal, str) else deal))
        except LimitxError as error:
            raise error._at(f"{source}{unit} {number}") from None
    if not checked:
        raise OptionError(f"{source}there are no deals to play")
    if games is not None and len(checked) < games:
        raise OptionError(
            f"{source}{games:,} games need as many deals, but there are {len(checked):,}"
        )
    return checked
