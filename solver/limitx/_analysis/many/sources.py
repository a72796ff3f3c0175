"""The games to review: files of one game, files with a game on each line, and `Game`s."""

import io
import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, BinaryIO, NamedTuple, TypeAlias, cast

from limitx._base.errors import OptionError, quoted
from limitx._base.files import FilePath, file_errors, is_stream
from limitx._base.lines import stream_lines
from limitx._model.game import Game
from limitx._model.jsontext import MAX_FILE_BYTES

Source: TypeAlias = FilePath | BinaryIO | Game

_NO_GAME = '{"_backup":'  # a line of the app's backup that holds something else
# One game cannot hold this, however it is laid out: a comma would have to come between.
_TWO_GAMES = re.compile(r"^\{.*\}[^\S\n]*\n+\{|\A\s*\{.*\}[^\S\n]*\n\s*\{", re.MULTILINE)


class Entry(NamedTuple):
    file: str
    game: Game | bytes
    line: int = 0  # in a file of many games

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else self.file


class Peeked(io.RawIOBase):
    """A stream of which enough has been read to tell whether it has a game on each line."""

    def __init__(self, stream: BinaryIO, name: str) -> None:
        self.name, self.head, self._rest = name, b"", stream
        with file_errors(name, "read"):
            while len(self.head) <= 2 * MAX_FILE_BYTES and (more := stream.read(MAX_FILE_BYTES)):
                self.head += more
        text = self.head.decode(json.detect_encoding(self.head), "replace")
        self.holds_many = bool(_TWO_GAMES.search(text.replace("\r", "\n")))
        self._unread = io.BytesIO(self.head)

    def read(self, size: int = -1) -> bytes:
        return self._unread.read(size) or self._rest.read(size)


@contextmanager
def peek_at(path: FilePath) -> Iterator[Peeked]:
    with ExitStack() as stack:
        # Unbuffered, as closing a buffer would wait for a thread that is reading a silent pipe.
        with file_errors(path, "read"):
            file = stack.enter_context(open(path, "rb", buffering=0))
        yield Peeked(file, os.fspath(path))


def entries_of(sources: Iterable[Any]) -> Iterator[list[Entry]]:
    """In blocks of bounded size."""
    for number, source in enumerate(sources, 1):
        if isinstance(source, Game):
            yield [Entry(f"game {number}", source)]
        elif isinstance(source, (str, os.PathLike)):
            with peek_at(source) as stream:
                yield from _entries(stream)
        elif isinstance(source, Peeked):
            yield from _entries(source)
        elif isinstance(source, (io.RawIOBase, io.BufferedIOBase)):
            yield from _entries(Peeked(cast(BinaryIO, source), "the input"))
        else:
            raise OptionError(f"expected a game, a path or a binary stream, not {quoted(source)}")


def count_entries(sources: Iterable[Any]) -> int | None:
    """None unless all can be read twice. Either way, a missing file is refused before the work."""
    if not isinstance(sources, (list, tuple)):
        return None
    files = [each for each in sources if isinstance(each, (str, os.PathLike))]
    again = [each for each in files if not is_stream(each) or os.path.isdir(each)]
    games = sum(isinstance(each, Game) for each in sources)
    count = games + sum(map(len, entries_of(again)))
    return count if games + len(again) == len(sources) else None


def _entries(stream: Peeked) -> Iterator[list[Entry]]:
    if not stream.holds_many:
        yield [Entry(stream.name, stream.head)]
        return
    for lines in stream_lines(cast(BinaryIO, stream), stream.name, MAX_FILE_BYTES):
        yield [
            Entry(stream.name, text.encode(errors="surrogateescape"), number)
            for number, text in lines
            if not text.startswith(_NO_GAME)
        ]
