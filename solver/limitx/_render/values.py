"""How values and the gaps between them are written.

Rounding never shows a doubt as a certainty, nor a gap as none.
"""

from typing import NamedTuple

_LEAST_SHOWN = 0.005  # points or per cent; less would round to 0.00


class Unit(NamedTuple):
    """Points, or shares and chances."""

    scale: int
    suffix: str
    heading: str  # of a column of values
    margin: float = 0  # of a counted chance, which is written with no digits beyond it

    def within(self, *margins: float | None) -> "Unit":
        """For a value, or a gap between values, with these margins."""
        return self._replace(margin=max(margin or 0 for margin in margins))

    def value(self, value: float) -> str:
        shown = abs(value) * self.scale
        short_of_all = 100 - shown if self.suffix else 0
        if self.margin:
            step = 1 if self.margin * self.scale >= 1 else 0.1
            if 0 < shown <= step / 2:
                return f"<{step}%"
            if 0 < short_of_all <= step / 2:
                return f">{100 - step}%"
            return f"{value:z.{int(step < 1)}%}"
        if 0 < shown < _LEAST_SHOWN:
            return f"<0.01{self.suffix}"
        if 0 < short_of_all <= _LEAST_SHOWN:
            return ">99.99%"
        decimals = 2 if 0 < shown < 0.095 or 0 < short_of_all <= 0.05 else 1
        return f"{value * self.scale:z.{decimals}f}{self.suffix}"

    def margin_text(self) -> str:
        """In the digits of the value; empty if there is no margin."""
        shown = self.margin * self.scale
        return f"{max(shown, 0.1):.{int(shown < 1)}f}" if shown else ""

    def signed(self, change: float) -> str:
        change = round(change, 9)  # a difference of equal values may leave a trace
        text = self.value(change)
        return "+" + text if change > 0 and text[0] != "<" else text

    def gap(self, loss: float) -> str:
        """How far a move is behind the best one."""
        return self.value(-loss) if loss else "tie"


POINTS = Unit(1, "", "expected")
SHARES = Unit(100, "%", "to win")


def unit_of_aim(aim: str | int) -> Unit:
    if isinstance(aim, int):
        return SHARES._replace(heading=f"to reach {aim}")
    return SHARES if aim == "win" else POINTS


def method_text(exact: bool, depth: int, deals: int | None = None) -> str:
    """`deals` are those of a counted chance, to which the depth of its mean does not apply."""
    if exact:
        return "exact"
    return f"depth {depth}" if deals is None else f"{deals:,} deals" if deals else "modelled"


def rough_chance(chance: float) -> str:
    """In whole per cent, for what was counted in a few hundred games."""
    if 0 < chance <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def rough_points(points: float) -> str:
    """Whole, unless there are so few that a tenth matters."""
    return f"{points:z.{0 if abs(points) >= 3 or not points else 1}f}"
