"""Lists a zip archive through `zipfile`, in bounded memory.

`zipfile` holds a whole directory at once, at about 500 bytes a member, which a quarter of a
million games would feel. So it is shown a long directory one slice at a time.
"""

import io
import struct
import zlib
from collections.abc import Iterator
from typing import IO, Any
from zipfile import ZipFile, ZipInfo

_SLICE = 1 << 18
_END = struct.Struct("<4s8xII2x")  # the directory's length and offset
_END_64 = struct.Struct("<4s36xQQ20x")  # the same, with the locator that follows
_ENTRY = struct.Struct("<4s24xHHH12x")  # the lengths of what follows it
_END_MARK, _END_64_MARK, _ENTRY_MARK = b"PK\x05\x06", b"PK\x06\x06", b"PK\x01\x02"
_UTF8_NAME = 0x800
_UNICODE_PATH = 0x7075


class _Sliced(io.RawIOBase):
    """An archive with another directory in place of its own."""

    def __init__(self, file: IO[bytes], start: int, directory: bytes) -> None:
        self._file, self._start, self._directory = file, start, directory
        self._at = 0

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._at

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = offset + (0, self._at, self._start + len(self._directory))[whence]
        return self._at

    def read(self, size: int = -1) -> bytes:
        if self._at < self._start:
            self._file.seek(self._at)
            data = self._file.read(size if size >= 0 else self._start - self._at)
        else:
            data = self._directory[self._at - self._start :][: size if size >= 0 else None]
        self._at += len(data)
        return data


def _directory(file: IO[bytes]) -> tuple[int, int, int]:
    """Where the directory starts, its length and its stated offset. Zeros if it is not found."""
    size = file.seek(0, io.SEEK_END)
    tail_start = file.seek(max(size - _END.size - _END_64.size - 0xFFFF, 0))
    tail = file.read()
    end = tail.rfind(_END_MARK, 0, max(len(tail) - _END.size + 4, 0))
    if end < 0:
        return 0, 0, 0
    _, length, offset = _END.unpack_from(tail, end)
    if end >= _END_64.size and tail.startswith(_END_64_MARK, end - _END_64.size):
        end -= _END_64.size
        _, length, offset = _END_64.unpack_from(tail, end)
    start = tail_start + end - length
    return (start, length, offset) if start >= 0 and offset < 1 << 32 else (0, 0, 0)


def parts(file: IO[bytes]) -> Iterator[ZipFile]:
    """Archives that have, between them, the members of this one in their order."""
    start, length, offset = _directory(file)
    if length <= _SLICE:
        yield ZipFile(file)
        return
    done = 0
    while done < length:
        file.seek(start + done)
        block = file.read(min(_SLICE, length - done))
        block = block[: _whole_entries(block) or None]
        view: Any = _Sliced(file, start, block + _END.pack(_END_MARK, len(block), offset))
        yield ZipFile(view)
        done += len(block)


def _whole_entries(block: bytes) -> int:
    at = 0
    while at + _ENTRY.size <= len(block):
        mark, *lengths = _ENTRY.unpack_from(block, at)
        if mark != _ENTRY_MARK or at + _ENTRY.size + sum(lengths) > len(block):
            break
        at += _ENTRY.size + sum(lengths)
    return at


def name_of(member: ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, and Info-ZIP puts it in an extra field."""
    if member.flag_bits & _UTF8_NAME:
        return member.filename
    raw, extra = member.orig_filename.encode("cp437", "replace"), member.extra
    while len(extra) >= 4:
        kind, length = struct.unpack_from("<HH", extra)
        if kind == _UNICODE_PATH and extra[5:9] == zlib.crc32(raw).to_bytes(4, "little"):
            return extra[9 : 4 + length].decode(errors="replace")
        extra = extra[4 + length :]
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return member.filename
