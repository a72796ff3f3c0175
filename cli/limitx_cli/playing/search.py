"""The search flags as one value, and the searches that the page is given."""

from typing import Any, NamedTuple


class Search(NamedTuple):
    """Each field is the keyword argument of `limitx.hint` with that name, which checks it."""

    aim: str | None = None
    depth: int | None = None
    time: float | None = None
    exact: bool = False
    threads: int | None = None
    cache_mb: int | None = None
    network: str | None = None

    def keywords(self) -> dict[str, Any]:
        return self._asdict()

    def resources(self) -> dict[str, Any]:
        """The keywords for a call that has an aim and a depth of its own."""
        return {"threads": self.threads, "cache_mb": self.cache_mb, "network": self.network}


QUICK = Search(depth=1, threads=1)
TUTOR = Search(depth=2, threads=1)
# The size of the cache changes no value.
DEEP_ON_A_SERVER = Search(cache_mb=256)
DEEP_IN_A_BROWSER = Search(threads=1, cache_mb=48)  # WebAssembly never hands memory back
