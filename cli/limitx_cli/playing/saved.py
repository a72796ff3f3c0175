"""A game file that other commands may write at any moment."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import limitx
from limitx._base.locks import alone_in


class SavedGame:
    """Never overwrites a game that it has not read."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._seen: limitx.Game | None = None  # what was last read or written

    def read(self) -> limitx.Game:
        self._seen = limitx.load(self.path)
        return self._seen

    def is_stale(self) -> bool:
        """Whether the file now holds something else. One that is gone has nothing to lose."""
        return os.path.isfile(self.path) and (
            self._seen is None or limitx.load(self.path) != self._seen
        )

    def write(self, game: limitx.Game, *, force: bool = False) -> None:
        # Looking and saving are one step. The lock is the folder's, as saving replaces the file.
        with alone_in(os.path.dirname(os.path.realpath(self.path))):
            if not force and self.is_stale():
                raise limitx.FileError(
                    f"{self.path}: another program has just written it, so nothing was saved; "
                    "look at the game and try again"
                )
            limitx.save(game, self.path, force=force)
        self._seen = game

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Around the output after a write. If that fails, the command must not be given again."""
        try:
            yield
        except OSError as error:
            error.add_note(f"The change is saved in {self.path}; only the output failed.")
            raise
