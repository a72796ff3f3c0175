"""Runs a family's self-play training, with checkpoints that it can resume from."""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic
from typing import Any, Protocol

from numpy.typing import NDArray

from limitx._base.errors import FileError, OptionError, whole_number
from limitx._base.files import FilePath, check_overwrite, file_errors
from limitx._games.registry import game_class, game_name
from limitx._search.loading import engine_for
from limitx._search.networks import (
    SHIPPED,
    Network,
    is_network,
    read_network,
    shipped_network,
    write_network,
)
from limitx._search.options import MAX_SEED, thread_count
from limitx._training.checkpoints import Run, read_checkpoint, write_checkpoint
from limitx._training.levelx import LevelXTrainer
from limitx._training.starts import Start
from limitx._training.tiles import TileTrainer

CHECKPOINT_SECONDS = 60.0

# A teacher plays this share of a run's games. Until then its pupil can hardly pass it.
_TAUGHT_SHARE = 0.35


class Trainer(Protocol):
    """What each family's trainer offers."""

    games: int  # in the whole run
    games_done: int
    shape: dict[str, int]
    layout: int

    def __init__(
        self,
        game: str,
        *,
        games: int | None,
        seed: int,
        threads: int,
        shape: dict[str, int],
        layout: int | None,
        start: Start,
    ) -> None:
        """Fills in what is missing, such as the newest layout. A bad shape raises ValueError."""

    @staticmethod
    def refined_layout(layout: int) -> int:
        """The newest that can hold a network of that layout, with the very same values."""

    def adopt(self, network: Network) -> None:
        """Starts from a trained network, which in a tile game may be narrower."""

    def advance(self, teacher: Network | None) -> dict[str, float]:
        """Plays, or has `teacher` play, and learns for a few seconds at most; returns figures."""

    def weights(self) -> bytes: ...

    def state(self) -> dict[str, NDArray[Any]]:
        """All that `restore` needs, `games_done` included."""

    def restore(self, state: dict[str, NDArray[Any]]) -> None: ...


@dataclass(frozen=True)
class TrainingProgress:
    """What `train` tells its `progress` function, every few seconds at most."""

    games_done: int
    games: int
    seconds: float  # since this call began
    figures: dict[str, float]  # about the latest games, such as their mean score


def train(
    game: str,
    out: FilePath,
    *,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    width: int | None = None,
    rounds: int | None = None,
    refine: FilePath | None = None,
    teacher: FilePath | None = None,
    resume: bool = False,
    force: bool = False,
    progress: Callable[[TrainingProgress], None] | None = None,
) -> None:
    """Trains a network by self-play and writes it to `out`.

    Every minute, at the end and on Ctrl-C, it writes `out` and a checkpoint beside it. `resume`
    goes on from that checkpoint, with its settings; only `games` and `threads` may change. A new
    run overwrites those files only with `force`. It starts from nothing, or from the network in
    the file `refine`. The network in the file `teacher` plays the first games of a new one.
    """
    game, threads = game_name(game), thread_count(threads)
    if games is not None:
        games = whole_number("games", games, 1, 10**12)
    if seed is not None:
        seed = whole_number("seed", seed, 0, MAX_SEED)
    sizes = {"width": width, "rounds": rounds}
    shape = {key: whole_number(key, n, 0, 1 << 16) for key, n in sizes.items() if n is not None}
    checkpoint = f"{os.fspath(out)}.checkpoint"
    if refine is not None and teacher is not None:
        raise OptionError("a teacher is for a new network; leave out --teacher or --refine")
    refine, teacher = (
        shipped_network(game) if each == SHIPPED else each for each in (refine, teacher)
    )
    if resume:
        check_overwrite(out, force, is_network)
        trainer, run = _resume(checkpoint, game, games, seed, threads, shape)
        if refine is not None and run.start is not Start.REFINING:
            raise OptionError(f"{checkpoint}: the run refines no network; leave out --refine")
        if teacher is not None and run.start is not Start.TAUGHT:
            raise OptionError(f"{checkpoint}: the run has no teacher; leave out --teacher")
    else:
        for path in () if force else (checkpoint, out):
            if os.path.isfile(path) and os.path.getsize(path):
                advice = "resume that run, or " * (path == checkpoint)
                raise FileError(f"{path}: it exists already; {advice}add --force to overwrite it")
        if refine is not None:
            trainer, run = _refine(refine, game, games, seed or 0, threads, shape)
        elif teacher is not None:
            trainer, run = _teach(teacher, game, games, seed or 0, threads, shape)
        else:
            trainer, run = _begin(game, games, seed or 0, threads, shape, Start.FROM_NOTHING)

    def write() -> None:
        write_network(
            Network(game, run.layout, run.shape, run.command, run.games_done, trainer.weights()),
            out,
        )
        write_checkpoint(checkpoint, run, trainer.state())

    with file_errors(out, "write"):  # find a mistyped folder before the work, not after it
        os.listdir(os.path.dirname(out) or ".")
        if os.path.isdir(out):
            raise IsADirectoryError("it is a folder")
    started = written = monotonic()
    with _deferred_interrupt() as interrupted:
        while trainer.games_done < trainer.games and not interrupted.is_set():
            figures = trainer.advance(run.teacher)
            run = _after(run, trainer.games_done)
            now = monotonic()
            if now - written >= CHECKPOINT_SECONDS:
                write()
                written = now
            if progress:
                progress(TrainingProgress(trainer.games_done, run.games, now - started, figures))
        write()


def _after(run: Run, games_done: int) -> Run:
    """A teacher that has played its share is gone for good, even if the run is extended."""
    teaching = games_done < _TAUGHT_SHARE * run.games
    return run._replace(games_done=games_done, teacher=run.teacher if teaching else None)


def _begin(
    game: str,
    games: int | None,
    seed: int,
    threads: int,
    shape: dict[str, int],
    start: Start,
    layout: int | None = None,
) -> tuple[Trainer, Run]:
    trainer = _make_trainer(game, games, seed, threads, shape, layout, start)
    sizes = "".join(f" --{key} {size}" for key, size in trainer.shape.items())
    command = f"limitx train --game {game} --games {trainer.games} --seed {seed}{sizes}"
    command += f" --out {game}.lxn"
    return trainer, Run(game, trainer.games, 0, seed, trainer.shape, trainer.layout, command, start)


def _teach(
    path: FilePath, game: str, games: int | None, seed: int, threads: int, shape: dict[str, int]
) -> tuple[Trainer, Run]:
    teacher = _read_player(path, game)
    trainer, run = _begin(game, games, seed, threads, shape, Start.TAUGHT)
    more = run.command.replace(" --out", f" --teacher {game}.lxn --force --out")
    return trainer, run._replace(command=f"{teacher.command}; {more}", teacher=teacher)


def _read_player(path: FilePath, game: str) -> Network:
    engine_for(game, path)  # refuses a network that could not play this game
    return read_network(path)


def _refine(
    path: FilePath, game: str, games: int | None, seed: int, threads: int, shape: dict[str, int]
) -> tuple[Trainer, Run]:
    network = _read_player(path, game)
    wider = {}
    if game_class(game).family == "tiles" and shape.get("width", 0) > network.shape["width"]:
        wider = {"width": shape["width"]}
    _check_settings(f"{path}: the network", network.shape | wider, shape)
    layout = _trainer_class(game).refined_layout(network.layout)
    trainer, run = _begin(game, games, seed, threads, network.shape | wider, Start.REFINING, layout)
    trainer.adopt(network)
    more = f"limitx train --game {game} --games {run.games} --seed {seed}"
    more += "".join(f" --{key} {size}" for key, size in wider.items())
    more += f" --refine {game}.lxn --force --out {game}.lxn"
    return trainer, run._replace(command=f"{network.command}; {more}")


def _resume(
    checkpoint: str,
    game: str,
    games: int | None,
    seed: int | None,
    threads: int,
    shape: dict[str, int],
) -> tuple[Trainer, Run]:
    run, state = read_checkpoint(checkpoint)
    run = _after(run, run.games_done)
    recorded = {"game": run.game, "seed": run.seed, **run.shape}
    _check_settings(f"{checkpoint}: the run", recorded, {"game": game, "seed": seed, **shape})
    if games is not None and games != run.games:
        if games < run.games_done:
            raise OptionError(f"{checkpoint}: the run has played {run.games_done:,} games already")
        more = f"limitx train --game {game} --games {games} --resume --out {game}.lxn"
        run = run._replace(games=games, command=f"{run.command}; {more}")
    trainer = _make_trainer(game, run.games, run.seed, threads, run.shape, run.layout, run.start)
    if trainer.layout != run.layout:
        raise FileError(f"{checkpoint}: it is from a version of limitx with other features")
    try:
        trainer.restore(state)
    except (KeyError, ValueError):
        raise FileError(f"{checkpoint}: its contents do not fit this version's trainer") from None
    return trainer, run


def _check_settings(
    subject: str, recorded: Mapping[str, object], settings: Mapping[str, object]
) -> None:
    for key, wanted in settings.items():
        if wanted is not None and wanted != recorded.get(key):
            raise OptionError(f"{subject} has {key} {recorded.get(key)}, not {wanted}")


def _trainer_class(game: str) -> type[Trainer]:
    return TileTrainer if game_class(game).family == "tiles" else LevelXTrainer


def _make_trainer(
    game: str,
    games: int | None,
    seed: int,
    threads: int,
    shape: dict[str, int],
    layout: int | None,
    start: Start,
) -> Trainer:
    try:
        return _trainer_class(game)(
            game, games=games, seed=seed, threads=threads, shape=shape, layout=layout, start=start
        )
    except ValueError as error:
        raise OptionError(str(error)) from None


@contextmanager
def _deferred_interrupt() -> Iterator[threading.Event]:
    """Holds the first Ctrl-C back until the block ends, so that a checkpoint is never mid-step."""
    interrupted = threading.Event()
    ours = threading.current_thread() is threading.main_thread()
    if not ours or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield interrupted
        return

    def hold(*_: object) -> None:
        interrupted.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    signal.signal(signal.SIGINT, hold)
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if interrupted.is_set():
        raise KeyboardInterrupt
