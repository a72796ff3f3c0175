"""Sentences about a player, whose name may be a pronoun."""

from collections.abc import Sequence


def wins(name: str) -> str:
    """The verb that follows `name`."""
    return _verb("win", name)


def verdict(names: Sequence[str], shares: Sequence[float], contest: str = "Game") -> str:
    """Who has won."""
    return f"{contest} over: {_foremost(names, shares, 'win')}."


def round_verdict(names: Sequence[str], shares: Sequence[float]) -> str:
    """Who leads a match."""
    return f"Round over: {_foremost(names, shares, 'lead')}."


def _verb(stem: str, name: str) -> str:
    return stem if name.strip().casefold() in ("i", "you", "we", "they") else f"{stem}s"


def _foremost(names: Sequence[str], shares: Sequence[float], word: str) -> str:
    """Several go by their seats, as their names might not fit on a line."""
    *others, last = (seat for seat, share in enumerate(shares) if share)
    if not others:
        return f"{names[last]} {_verb(word, names[last])}"
    return f"seats {', '.join(str(seat + 1) for seat in others)} and {last + 1} share the {word}"
