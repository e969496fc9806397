"""Files that are written whole or not at all."""

import os
import re
import stat
from contextlib import suppress
from types import TracebackType
from typing import IO, Self

_ENCODING = ("utf-8", "backslashreplace")


class AtomicFile:
    """Writes beside the target, and replaces it only on `commit`."""

    def __init__(self, path: str, durable: bool = True) -> None:
        self._path = os.path.realpath(path)
        self._durable = durable
        self._temporary: str | None = None
        self._file: IO[bytes] | None = None
        self.existing: os.stat_result | None = None
        with suppress(FileNotFoundError):
            self.existing = os.stat(path)
        try:
            self._open(path)
        except BaseException as error:
            self.discard()
            if isinstance(error, OSError):
                error.filename = path
            raise

    def _open(self, path: str) -> None:
        if self.existing and (not stat.S_ISREG(self.existing.st_mode) or path == "/dev/stdout"):
            # A device or a pipe cannot be replaced.
            self._file = open(path, "ab")  # noqa: SIM115
            return
        if self.existing:
            os.close(os.open(path, os.O_WRONLY))  # replacing must not get round a read-only file
        # Hidden, so that a walk of the folder does not read it.
        self._temporary = os.path.join(os.path.dirname(self._path), f".hive-{os.urandom(6).hex()}")
        self._file = open(self._temporary, "xb")  # noqa: SIM115
        if self.existing:
            os.chmod(self._temporary, stat.S_IMODE(self.existing.st_mode))

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self.discard()

    def write(self, text: str | bytes) -> None:
        assert self._file is not None
        self._file.write(text.encode(*_ENCODING) if isinstance(text, str) else text)

    def flushed(self) -> str:
        """The path at which what has been written so far can be read."""
        assert self._file is not None
        self._file.flush()
        return self._temporary or self._path

    def commit(self) -> None:
        assert self._file is not None
        self._file.flush()
        if self._temporary and self._durable:
            os.fsync(self._file.fileno())
        self._file.close()
        if self._temporary:
            os.replace(self._temporary, self._path)
            self._temporary = None

    def discard(self) -> None:
        with suppress(OSError):
            if self._file:
                self._file.close()
        with suppress(OSError):
            if self._temporary:
                os.unlink(self._temporary)


def write_file(path: str, text: str | bytes, durable: bool = True) -> None:
    with AtomicFile(path, durable) as file:
        file.write(text)
        file.commit()


class Folder:
    """One file a game. The running number keeps names apart, and no file is ever overwritten."""

    def __init__(self, path: str, extension: str) -> None:
        os.makedirs(path, exist_ok=True)
        self._path = path
        self._extension = extension
        self._count = 0

    def add(self, source: str, text: str) -> None:
        self._count += 1
        name = re.split(r"[/\\]|(?<=\.zip)!", source)[-1].removesuffix(".gz")
        name = re.sub(r"[^\w-]+", "_", name.rpartition(".")[0] or name, flags=re.ASCII).strip("_")
        stem = os.path.join(self._path, f"{self._count:06}-{name[:100] or 'game'}")
        path, copy = stem + self._extension, 1
        while os.path.lexists(path):
            if self._holds(path, text):
                return
            copy += 1
            path = f"{stem}-{copy}{self._extension}"
        # No earlier content is at stake, so a flush to the disk for every game would buy little.
        write_file(path, text, durable=False)

    def _holds(self, path: str, text: str) -> bool:
        if os.path.islink(path) or not os.path.isfile(path):
            return False
        data = text.encode(*_ENCODING)
        with open(path, "rb") as file:
            return file.read(len(data) + 1) == data
