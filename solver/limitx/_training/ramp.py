"""Keeps the learning rate from leaping, as it would when a run near its end is made longer."""

from collections.abc import Mapping
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Ramp:
    def __init__(self, steepest_rise: float) -> None:
        self._steepest_rise = steepest_rise
        self._rate = inf

    def towards(self, wanted: float) -> float:
        self._rate = min(wanted, self._rate + self._steepest_rise)
        return self._rate

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {"rate": np.array(self._rate)}

    def restore(self, state: Mapping[str, NDArray[Any]]) -> None:
        self._rate = float(state["rate"])
