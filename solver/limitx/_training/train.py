"""Runs a family's self-play training, with checkpoints that it can resume from."""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic
from typing import Any, NamedTuple

from limitx._base.errors import FileError, OptionError, quoted, whole_number
from limitx._base.files import FilePath, check_overwrite, file_errors
from limitx._model.options import MAX_SEED, search_options, thread_count
from limitx._model.registry import family_of, rules_of
from limitx._model.rules import Rules
from limitx._search.learnt import LearntEngine
from limitx._search.networks import BITS, FLOAT_BITS, Network, is_network, write_network
from limitx._training.checkpoints import Run, read_checkpoint, write_checkpoint
from limitx._training.starts import Start
from limitx._training.trainer import Trainer

CHECKPOINT_SECONDS = 60.0

# A teacher plays this share of a run's games. Until then its pupil can hardly pass it.
_TAUGHT_SHARE = 0.35


@dataclass(frozen=True)
class TrainingProgress:
    """What `train` tells its `progress` function, every few seconds at most."""

    games_done: int
    games: int
    seconds: float  # since this call began
    figures: dict[str, float]  # about the latest games, such as their mean score


class _Wishes(NamedTuple):
    """What the caller asks of a run; None leaves a setting to the recipe or the checkpoint."""

    rules: Rules  # the game's usual ones
    learnt: dict[str, Any] | None
    games: int | None
    seed: int | None
    threads: int
    shape: dict[str, int]


def train(
    game: str,
    out: FilePath,
    *,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    rules: Mapping[str, Any] | None = None,
    bits: int | None = None,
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
    the file `refine`. The network in the file `teacher` plays the first games of a new one,
    or all of them if that is smaller.

    With `rules`, as a game file states them, it learns only those; otherwise all that the game can
    have. `bits` is the size of each weight in `out`: 8, 16 or 32.
    """
    usual, threads = rules_of(game), thread_count(threads)
    if bits not in (None, *BITS):
        raise OptionError(f"a weight has 8, 16 or 32 bits, not {quoted(bits)}")
    learnt = None if rules is None else usual.with_changes(rules).changes()
    if games is not None:
        games = whole_number("games", games, 1, 10**12)
    if seed is not None:
        seed = whole_number("seed", seed, 0, MAX_SEED)
    sizes = {"width": width, "rounds": rounds}
    shape = {key: whole_number(key, n, 0, 1 << 16) for key, n in sizes.items() if n is not None}
    wishes = _Wishes(usual, learnt, games, seed, threads, shape)
    checkpoint = f"{os.fspath(out)}.checkpoint"
    if refine is not None and teacher is not None:
        raise OptionError("a teacher is for a new network; leave out --teacher or --refine")
    if resume:
        check_overwrite(out, force, is_network)
        trainer, run = _resume(checkpoint, wishes)
        if refine is not None and run.start is not Start.REFINING:
            raise OptionError(f"{checkpoint}: the run refines no network; leave out --refine")
        if teacher is not None and run.start is not Start.TAUGHT:
            raise OptionError(f"{checkpoint}: the run has no teacher; leave out --teacher")
    else:
        for path in () if force else (checkpoint, out):
            if os.path.isfile(path) and os.path.getsize(path):
                advice = "resume that run, or " * (path == checkpoint)
                raise FileError(f"{path}: it exists already; {advice}add --force to overwrite it")
        trainer, run = _begin(teacher, wishes) if refine is None else _refine(refine, wishes)
    run = run._replace(bits=bits or run.bits)

    def write() -> None:
        trained = run.design._replace(games=run.games_done, weights=trainer.weights())
        write_network(trained._replace(bits=run.bits), out)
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
    teaching = games_done < _TAUGHT_SHARE * run.games or _is_smaller(run.design, run.teacher)
    return run._replace(games_done=games_done, teacher=run.teacher if teaching else None)


def _is_smaller(pupil: Network, teacher: Network | None) -> bool:
    """Such a pupil will not pass its teacher, and is best taught to the end."""
    sizes = teacher.shape if teacher else pupil.shape
    return sizes != pupil.shape and all(pupil.shape[key] <= sizes[key] for key in pupil.shape)


def _design(wishes: _Wishes) -> Network:
    design = _trainer_class(wishes.rules).design(wishes.rules, wishes.shape)
    return design if wishes.learnt is None else design._replace(rules=wishes.learnt)


def _begin(teaching: FilePath | None, wishes: _Wishes) -> tuple[Trainer, Run]:
    teacher = None if teaching is None else _read_player(teaching, wishes.rules)
    start, design = Start.TAUGHT if teacher else Start.FROM_NOTHING, _design(wishes)
    trainer = _make_trainer(wishes, design, start)
    if teacher and _is_smaller(design, teacher):
        trainer.take_after(teacher)
    command = _command(wishes, trainer.games, design.shape, teacher, "teacher")
    design = design._replace(command=command)
    return trainer, Run(trainer.games, 0, wishes.seed or 0, start, design, teacher)


def _refine(path: FilePath, wishes: _Wishes) -> tuple[Trainer, Run]:
    network, shape = _read_player(path, wishes.rules), wishes.shape
    wider = {}
    if _trainer_class(wishes.rules).WIDENS and shape.get("width", 0) > network.shape["width"]:
        wider = {"width": shape["width"]}
    _check_settings(f"{path}: the network", network.shape | wider, shape)
    design = network._replace(
        shape=network.shape | wider, rules=_design(wishes).rules, weights=b"", bits=FLOAT_BITS
    )
    trainer = _make_trainer(wishes, design, Start.REFINING)
    trainer.adopt(network)
    design = design._replace(command=_command(wishes, trainer.games, wider, network, "refine"))
    return trainer, Run(trainer.games, 0, wishes.seed or 0, Start.REFINING, design)


def _command(
    wishes: _Wishes, games: int, sizes: dict[str, int], earlier: Network | None, flag: str
) -> str:
    """The commands that make the network, those of the `earlier` one that it needs included."""
    game = wishes.rules.game
    command = f"limitx train --game {game} --games {games} --seed {wishes.seed or 0}"
    command += "".join(f" --{key} {size}" for key, size in sizes.items())
    command += " --rules rules.json" * (wishes.learnt is not None)
    if earlier:
        command = f"{earlier.command}; {command} --{flag} {game}.lxn --force"
    return f"{command} --out {game}.lxn"


def _read_player(path: FilePath, rules: Rules) -> Network:
    """Refuses a network that could not play this game."""
    engine: type[LearntEngine] = family_of(rules).engine()
    return engine.with_network(rules, search_options(network=path).network)[1]


def _resume(checkpoint: str, wishes: _Wishes) -> tuple[Trainer, Run]:
    run, state = read_checkpoint(checkpoint)
    run, design = _after(run, run.games_done), run.design
    rules, game, games = wishes.rules, wishes.rules.game, wishes.games
    _check_settings(
        f"{checkpoint}: the run",
        {"game": design.game, "seed": run.seed, **design.shape, "rules": design.rules},
        {"game": game, "seed": wishes.seed, **wishes.shape, "rules": wishes.learnt},
    )
    if games is not None and games != run.games:
        if games < run.games_done:
            raise OptionError(f"{checkpoint}: the run has played {run.games_done:,} games already")
        more = f"limitx train --game {game} --games {games} --resume --out {game}.lxn"
        run = run._replace(games=games, design=design._replace(command=f"{design.command}; {more}"))
    if design.layout != family_of(rules).engine().LAYOUT:
        raise FileError(f"{checkpoint}: it is from a version of limitx with other features")
    trainer = _make_trainer(wishes._replace(games=run.games, seed=run.seed), design, run.start)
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


def _trainer_class(rules: Rules) -> type[Trainer]:
    trainer = family_of(rules).trainer()
    if trainer is None:
        raise OptionError(f"the engine for {rules.game} has no network to train")
    return trainer


def _make_trainer(wishes: _Wishes, design: Network, start: Start) -> Trainer:
    rules, _, games, seed, threads, _ = wishes
    trainer = _trainer_class(rules)
    try:
        return trainer(rules, design, games=games, seed=seed or 0, threads=threads, start=start)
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
