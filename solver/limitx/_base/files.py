"""Reading files of bounded size, and replacing files all at once."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import BinaryIO, TypeAlias

from limitx._base.errors import FileError, OptionError

FilePath: TypeAlias = str | os.PathLike[str]

_MOST_LINKS = 40  # in a row, as in Linux


@contextmanager
def file_errors(path: FilePath, verb: str) -> Iterator[None]:
    """Turns the system's errors into ours, such as "x.json: cannot read it: Is a directory"."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(f"{path}: cannot {verb} it: {error.strerror or error}") from None


def read_bytes(path: FilePath, most: int) -> bytes:
    with file_errors(path, "read"), open(os.fspath(path), "rb") as file:
        contents = file.read(most + 1)
    if len(contents) > most:
        raise FileError(f"{path}: the file is larger than the limit of {most >> 20} MB")
    return contents


def protect_inputs(
    outputs: Iterable[FilePath | None], inputs: Iterable[FilePath | int | None]
) -> None:
    """Refuses an output that is also an input, which may be given as an open descriptor."""
    read = [os.stat(source) for source in inputs if source is not None and os.path.isfile(source)]
    for path in outputs:
        if path and os.path.isfile(path) and any(os.path.samestat(os.stat(path), s) for s in read):
            raise OptionError(f"{path}: writing here would overwrite an input")


def check_overwrite(path: FilePath, force: bool, is_own: Callable[[BinaryIO], bool]) -> None:
    """Refuses to destroy a file, unless `is_own` finds that it is what would be written again."""
    if force or is_stream(path) or not os.path.isfile(path) or not os.path.getsize(path):
        return
    with file_errors(path, "read"), open(path, "rb") as file:
        if not is_own(file):
            raise in_the_way(path)


def in_the_way(path: FilePath) -> FileError:
    return FileError(
        f"{path}: it holds something else, which would be lost; name another file, or overwrite it "
        "with --force (force=True)"
    )


def is_stream(path: FilePath) -> bool:
    """Whether `path` can only be added to: a pipe, a device, or a name such as /dev/stdout."""
    return bool(_descriptor_behind(path)) or (os.path.exists(path) and not os.path.isfile(path))


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only if the block ends well, or else that stream."""
    from limitx._base.drafts import draft_of  # needs locks, which a browser lacks

    path = os.fspath(path)  # a number would be taken for a descriptor, and closed
    # By its real path, so that a symbolic link keeps pointing at the new contents.
    with (
        file_errors(path, "write"),
        _open_stream(path) if is_stream(path) else draft_of(os.path.realpath(path)) as file,
    ):
        yield file


def _open_stream(path: str) -> BinaryIO:
    folder, number = os.path.split(_descriptor_behind(path))
    if folder == os.path.realpath("/dev/fd"):
        # Opened anew, it would have a position of its own, and other output would overwrite ours.
        return open(int(number), "wb", closefd=False)
    return open(path, "ab")


def _descriptor_behind(path: FilePath) -> str:
    """The entry in a process's folder of descriptors that `path` leads through, or ""."""
    for _ in range(_MOST_LINKS):
        folder, name = os.path.split(path)
        folder = os.path.realpath(folder)
        path = os.path.join(folder, name)
        if re.fullmatch(r"(/dev|/proc/[0-9]+(/task/[0-9]+)?)/fd/[0-9]{1,9}", path):
            return path
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return ""
