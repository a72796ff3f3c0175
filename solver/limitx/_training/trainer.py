"""What each family's trainer offers."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from numpy.typing import NDArray

from limitx._search.networks import Network
from limitx._training.starts import Start


class Trainer(ABC):
    WIDENS: ClassVar[bool] = False  # whether `adopt` takes a narrower network

    games: int  # in the whole run
    games_done: int

    @abstractmethod
    def __init__(
        self,
        rules: Any,
        design: Network,
        *,
        games: int | None,
        seed: int,
        threads: int,
        start: Start,
    ) -> None:
        """`design` is the network to be, without weights. A bad shape raises ValueError."""

    @staticmethod
    @abstractmethod
    def design(rules: Any, shape: dict[str, int]) -> Network:
        """That of a new network, with the sizes that `shape` lacks filled in."""

    @abstractmethod
    def adopt(self, network: Network) -> None:
        """Starts from a trained network."""

    def take_after(self, teacher: Network) -> None:  # noqa: B027 - a family need not
        """Starts from whatever of a larger network's weights a smaller one can use."""

    @abstractmethod
    def advance(self, teacher: Network | None) -> dict[str, float]:
        """Plays, or has `teacher` play, and learns for a few seconds at most; returns figures."""

    @abstractmethod
    def weights(self) -> bytes: ...

    @abstractmethod
    def state(self) -> dict[str, NDArray[Any]]:
        """All that `restore` needs, `games_done` included."""

    @abstractmethod
    def restore(self, state: dict[str, NDArray[Any]]) -> None: ...
