"""The hidden file in which new contents are written before they take a file's place.

A file's draft always has the same name, and its writer holds a lock on it. So a draft with no lock
was left by a kill, and the next writer removes it. Only the lock's holder renames or removes one.
"""

import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO
from zlib import crc32

from limitx._base import locks

_PATIENCE_SECONDS = 10  # with another writer of the same file
_PAUSE_SECONDS = 0.01


@contextmanager
def draft_of(target: str) -> Iterator[BinaryIO]:
    """An empty file that becomes `target`, with its owner and mode, if the block ends well."""
    if os.path.exists(target) and not os.access(target, os.W_OK):  # renaming would not mind
        raise PermissionError("it is read-only")
    folder, name = os.path.split(target)
    draft = os.path.join(folder, f".limitx-{crc32(os.fsencode(name)):08x}.tmp")
    try:
        with _create(draft) as file:
            with suppress(FileNotFoundError):
                _take_after(os.stat(target), file.fileno())
            yield file
            file.flush()
            os.fsync(file.fileno())
            _rename(file, draft, target)
    except BaseException:
        with suppress(OSError):
            _remove_if_abandoned(draft)
        raise


def _create(draft: str) -> BinaryIO:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        try:
            file = open(draft, "xb")  # noqa: SIM115
        except FileExistsError:
            try:
                _remove_if_abandoned(draft)
            except OSError as error:
                raise OSError(f"{draft} is in the way: {error.strerror}") from None
        else:
            if _lock(file.fileno(), draft):
                return file
            file.close()
        time.sleep(_PAUSE_SECONDS)
    raise OSError("another run is writing to it")


def _lock(descriptor: int, draft: str) -> bool:
    """Whether the open file is now ours alone, and still has the name `draft`."""
    try:
        return locks.try_lock(descriptor) and os.path.samestat(
            os.fstat(descriptor), os.lstat(draft)
        )
    except FileNotFoundError:
        return False


if sys.platform == "win32":
    # An open file can be neither removed nor renamed. That guards a draft while it is written, and
    # a mutex guards it from its closing to its renaming.
    _IN_USE = 32  # ERROR_SHARING_VIOLATION
    _READER_SECONDS = 2  # for a reader of the target, such as a virus scanner, to let it go

    def _rename(file: BinaryIO, draft: str, target: str) -> None:
        with locks.mutex(draft):
            file.close()
            deadline = time.monotonic() + _READER_SECONDS
            while time.monotonic() < deadline:
                with suppress(PermissionError):
                    return os.replace(draft, target)
                time.sleep(_PAUSE_SECONDS)
        raise PermissionError("another program has it open")

    def _remove_if_abandoned(draft: str) -> None:
        with locks.mutex(draft), suppress(FileNotFoundError):
            try:
                os.unlink(draft)
            except PermissionError as error:
                if error.winerror != _IN_USE:
                    raise

    def _take_after(original: os.stat_result, descriptor: int) -> None:
        """A new file gets its permissions from its folder."""

else:

    def _rename(file: BinaryIO, draft: str, target: str) -> None:
        os.replace(draft, target)

    def _remove_if_abandoned(draft: str) -> None:
        with suppress(FileNotFoundError):
            descriptor = os.open(draft, os.O_RDWR | os.O_NOFOLLOW)
            try:
                if _lock(descriptor, draft):
                    os.unlink(draft)
            finally:
                os.close(descriptor)

    def _take_after(original: os.stat_result, descriptor: int) -> None:
        for owner, group in (-1, original.st_gid), (original.st_uid, -1):
            with suppress(OSError):  # a group's members may set the first, and only root the second
                os.fchown(descriptor, owner, group)
        with suppress(OSError):  # FAT and some network shares have no modes
            os.fchmod(descriptor, stat.S_IMODE(original.st_mode))
