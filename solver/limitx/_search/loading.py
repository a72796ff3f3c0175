"""The engines in use, each loaded once."""

import os
from functools import lru_cache

from limitx._base.files import FilePath, file_errors
from limitx._model.options import FAST
from limitx._model.registry import family_of
from limitx._model.rules import Rules
from limitx._search.engine import Engine
from limitx._search.networks import is_own


def engine_for(rules: Rules, network: FilePath | None) -> Engine:
    """Loaded once for each process, set of rules and version of the network file."""
    kernel = os.environ.get("LIMITX_KERNEL")
    if not is_own(network):
        return _load(rules, None if network is None else FAST, None, kernel)
    network = os.fspath(network)
    with file_errors(network, "read"):
        status = os.stat(network)
    version = (status.st_dev, status.st_ino, status.st_mtime_ns, status.st_size)
    return _load(rules, network, version, kernel)


@lru_cache(maxsize=16)
def _load(rules: Rules, path: str | None, _version: object, _kernel: str | None) -> Engine:
    engine: type[Engine] = family_of(rules).engine()
    return engine.load(rules, path)
