"""The lines of a batch, each within the limit of a game file."""

from collections.abc import Iterator
from typing import BinaryIO

from limitx._base.files import FilePath
from limitx._base.lines import Line as Line
from limitx._base.lines import stream_lines
from limitx._batch.sheets import as_requests
from limitx._model.jsontext import MAX_FILE_BYTES


def read_lines(stream: BinaryIO, name: FilePath) -> Iterator[list[Line]]:
    """Blocks of the lines that are not blank, in JSON. The parser refuses one that is too long."""
    return as_requests(stream_lines(stream, name, MAX_FILE_BYTES))


def count_lines(stream: BinaryIO, name: FilePath) -> int | None:
    """How many lines `read_lines` will give, unless the stream can be read only once."""
    if not stream.seekable():
        return None
    start = stream.tell()
    count = sum(map(len, read_lines(stream, name)))
    stream.seek(start)
    return count
