"""The checkpoint file: a run's settings and its trainer's arrays, in a NumPy archive."""

import json
import zipfile
import zlib
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from limitx._base.errors import FileError, located
from limitx._base.files import file_errors, replacing
from limitx._search.networks import Network, network_bytes, parse_network
from limitx._training.starts import Start

# The entries that are not the trainer's.
_RUN_KEY, _TEACHER_KEY = "limitx_run", "limitx_teacher"


class Run(NamedTuple):
    game: str
    games: int
    games_done: int
    seed: int
    shape: dict[str, int]
    layout: int
    command: str
    start: Start
    # Until it has played its games. It is kept whole, as the run may have overwritten its file.
    teacher: Network | None = None


def write_checkpoint(path: str, run: Run, state: dict[str, NDArray[Any]]) -> None:
    settings = run._asdict()
    del settings["teacher"]
    entries: dict[str, Any] = {**state, _RUN_KEY: np.array(json.dumps(settings))}
    if run.teacher:
        entries[_TEACHER_KEY] = np.frombuffer(network_bytes(run.teacher), np.uint8)
    with replacing(path) as file:
        np.savez(file, **entries)


def read_checkpoint(path: str) -> tuple[Run, dict[str, NDArray[Any]]]:
    try:
        with file_errors(path, "read"), open(path, "rb") as file, np.load(file) as archive:
            state = dict(archive)
        stored = state.pop(_TEACHER_KEY, None)
        with located(path):
            teacher = None if stored is None else parse_network(stored.tobytes())
        settings = dict(json.loads(str(state.pop(_RUN_KEY))))
        start = Start(settings.pop("start", _flagged_start(state)))
        return Run(**settings, start=start, teacher=teacher), state
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error):
        raise FileError(f"{path}: this is not a checkpoint, or it is damaged") from None


def _flagged_start(state: dict[str, NDArray[Any]]) -> Start:
    """Older checkpoints name no start, but may have a flag for it among the arrays."""
    return next((start for start in Start if state.get(start)), Start.FROM_NOTHING)
