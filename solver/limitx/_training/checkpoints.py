"""The checkpoint file: a run's settings and its trainer's arrays, in a NumPy archive."""

import json
import zipfile
import zlib
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from limitx._base.errors import FileError, located
from limitx._base.files import file_errors, replacing
from limitx._search.networks import FLOAT_BITS, Network, network_bytes, parse_network
from limitx._training.starts import Start

_RUN_KEY = "limitx_run"
_NETWORKS = ("design", "teacher")  # entries too; all the others are the trainer's


class Run(NamedTuple):
    games: int
    games_done: int
    seed: int
    start: Start
    design: Network  # all of the network but its weights
    # Until it has played its games. It is kept whole, as the run may have overwritten its file.
    teacher: Network | None = None
    bits: int = FLOAT_BITS  # of each weight in the network's file


def write_checkpoint(path: str, run: Run, state: dict[str, NDArray[Any]]) -> None:
    settings = run._asdict()
    networks = {key: settings.pop(key) for key in _NETWORKS}
    entries: dict[str, Any] = {**state, _RUN_KEY: np.array(json.dumps(settings))}
    for key, network in networks.items():
        if network:
            entries[key] = np.frombuffer(network_bytes(network._replace(bits=FLOAT_BITS)), np.uint8)
    with replacing(path) as file:
        np.savez(file, **entries)


def read_checkpoint(path: str) -> tuple[Run, dict[str, NDArray[Any]]]:
    try:
        with file_errors(path, "read"), open(path, "rb") as file, np.load(file) as archive:
            state = dict(archive)
        with located(path):
            stored = {key: state.pop(key).tobytes() for key in _NETWORKS if key in state}
            networks: dict[str, Any] = {
                key: parse_network(contents) for key, contents in stored.items()
            }
        run = Run(**json.loads(str(state.pop(_RUN_KEY))), **networks)
        return run._replace(start=Start(run.start)), state
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error):
        raise FileError(
            f"{path}: this is not a checkpoint of this version of limitx, or it is damaged; "
            "--refine can go on from the run's network"
        ) from None
