"""What worker processes and the workers of a cluster have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, ClassVar, Self, TypeVar

_Result = TypeVar("_Result")


class Workers(ABC):
    CHUNK_SECONDS: ClassVar[float]  # of work that makes the cost of sending it negligible

    sharing: int = 1  # how many workers share this machine's cores and the cap on the cache

    @abstractmethod
    def count(self) -> int:
        """How many tasks can run at once just now."""

    @abstractmethod
    def submit(self, task: Callable[..., _Result], *arguments: Any) -> Future[_Result]:
        """Calls `task(*networks, *arguments)`, which must be a function of a module.

        `networks` are those that the workers were opened with, each as a path on the worker's
        machine, or as it was given if it ships.
        """

    def result(self, future: Future[_Result]) -> _Result:
        return future.result()

    @abstractmethod
    def close(self) -> None:
        """Drops all unfinished work."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
