"""Files that are written whole or not at all, and never over a change made meanwhile."""

import os
import shutil
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Self

from hivecli.diagnostics.findings import HiveError
from hivecli.io.walk import OWN_PREFIX


class Refusal(HiveError):
    """A file is left as it was, since it is not hive's to replace."""

    def __init__(self, path: str, reason: str) -> None:
        super().__init__(f"{path} is left as it was: {reason}; --force replaces it all the same")
        self.reason = reason


def encoded(data: str | bytes) -> bytes:
    return data.encode("utf-8", "backslashreplace") if isinstance(data, str) else data


class AtomicFile:
    """Writes beside the target, and replaces it only on `commit`.

    Make it before the target is read, since it notes how the target stands. Then write in a `with`
    block. A `durable` file waits for the disk.
    """

    def __init__(self, path: str, durable: bool = True) -> None:
        self.path = path
        self._target = os.path.realpath(path) if os.path.islink(path) else path
        self._durable = durable
        self._temporary: str | None = None
        self._file: IO[bytes] | None = None
        self._has_the_owner = True
        self.existing = _status(path)

    @property
    def replaces_a_file(self) -> bool:
        """Whether a plain file is in the way. A device or a pipe is written to instead."""
        is_plain = self.existing is not None and stat.S_ISREG(self.existing.st_mode)
        return is_plain and self.path != "/dev/stdout"

    def __enter__(self) -> Self:
        try:
            self._open()
        except BaseException as error:
            self.discard()
            if isinstance(error, OSError):
                error.filename = self.path
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.discard()

    def _open(self) -> None:
        old = self.existing
        if old and not self.replaces_a_file:
            self._file = open(self.path, "ab")  # noqa: SIM115
            return
        if old:
            os.close(os.open(self.path, os.O_WRONLY))  # a read-only file is not to be replaced
        self._temporary = self._hidden(os.urandom(6).hex())
        self._file = open(self._temporary, "xb")  # noqa: SIM115
        if old:
            self._has_the_owner = _give_to_the_owner(self._temporary, old)
            os.chmod(self._temporary, stat.S_IMODE(old.st_mode))

    def _hidden(self, name: str) -> str:
        """A path beside the target, which a walk of the folder does not read."""
        return os.path.join(os.path.dirname(self._target), OWN_PREFIX + name)

    def write(self, data: str | bytes) -> None:
        assert self._file is not None
        self._file.write(encoded(data))

    def flushed(self) -> str:
        """The path at which what has been written so far can be read."""
        assert self._file is not None
        self._file.flush()
        return self._temporary or self._target

    def commit(self, force: bool = False) -> None:
        """Put the new bytes in place. Raises Refusal if the target has changed, unless forced."""
        assert self._file is not None
        self._file.flush()
        if self._temporary and self._durable:
            os.fsync(self._file.fileno())
        self._file.close()
        if self._temporary and force:
            self._replace(self._temporary)
        elif self._temporary:
            with self._lock():
                self.check_unchanged()
                self._replace(self._temporary)

    def check_unchanged(self) -> None:
        """Raise Refusal if the target is no longer as it stood when this was made."""
        if _version(_status(self.path)) != _version(self.existing):
            raise Refusal(self.path, "it was changed while hive ran, so run this again")

    @contextmanager
    def _lock(self) -> Iterator[None]:
        """Keep other runs out between the last look at the target and its replacement."""
        lock = self._hidden(f"lock-{zlib.crc32(os.fsencode(os.path.basename(self._target))):x}")
        try:
            os.close(os.open(lock, os.O_CREAT | os.O_EXCL))
        except FileExistsError:
            reason = f"another run is writing it (if none is, delete {lock})"
            raise Refusal(self.path, reason) from None
        try:
            yield
        finally:
            os.unlink(lock)

    def _replace(self, temporary: str) -> None:
        if self._has_the_owner:
            os.replace(temporary, self._target)
            self._temporary = None
        else:  # only the old file itself can stay its owner's
            shutil.copyfile(temporary, self._target)

    def discard(self) -> None:
        with suppress(OSError):
            if self._file:
                self._file.close()
        with suppress(OSError):
            if self._temporary:
                os.unlink(self._temporary)


def _status(path: str) -> os.stat_result | None:
    try:
        return os.stat(path)
    except FileNotFoundError:
        return None


def _version(status: os.stat_result | None) -> tuple[int, ...]:
    return (status.st_ino, status.st_size, status.st_mtime_ns) if status else ()


def _give_to_the_owner(path: str, old: os.stat_result) -> bool:
    """Give a new file the old one's owner and group. Returns False if this user may not."""
    new = os.stat(path)
    try:
        if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):  # never so on Windows
            shutil.chown(path, old.st_uid, old.st_gid)
    except OSError:
        return False
    return True
