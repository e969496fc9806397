"""Walks a zip archive's directory one entry at a time.

`zipfile.ZipFile` holds the whole directory in memory, at about 500 bytes a member, which a
quarter of a million games would feel. Its member reader still does the unpacking and the checksum.
"""

import io
import struct
from collections.abc import Iterator
from itertools import islice
from typing import IO
from zipfile import BadZipFile, ZipExtFile, ZipInfo

_END = struct.Struct("<4s8xII2x")
_END_64 = struct.Struct("<4s36xQQ")
_LOCATOR_SIZE = 20
_ENTRY = struct.Struct("<4s4xHH4xIIIHHH8xI")
_LOCAL = struct.Struct("<4s22xHH")
_IN_EXTRA_FIELD = 0xFFFFFFFF
_ENCRYPTED = 0x1
_UTF8_NAME = 0x800


def _read_at(file: IO[bytes], offset: int, size: int) -> bytes:
    if not 0 <= offset < 1 << 62:
        raise BadZipFile("it points outside itself")
    file.seek(offset)
    data = file.read(size)
    if len(data) != size:
        raise BadZipFile("it is cut short")
    return data


def _directory(file: IO[bytes]) -> tuple[int, int]:
    """Where the directory starts and ends."""
    size = file.seek(0, io.SEEK_END)
    tail_start = max(size - _END.size - 0xFFFF, 0)
    tail = _read_at(file, tail_start, size - tail_start)
    at = tail.rfind(b"PK\x05\x06", 0, max(len(tail) - _END.size + 4, 0))
    if at < 0:
        raise BadZipFile("its directory is missing, as when a download is cut short")
    _, length, start = _END.unpack_from(tail, at)
    end = tail_start + at
    if end >= _LOCATOR_SIZE and _read_at(file, end - _LOCATOR_SIZE, 4) == b"PK\x06\x07":
        end -= _LOCATOR_SIZE + _END_64.size
        _, length, start = _END_64.unpack(_read_at(file, end, _END_64.size))
    if start + length != end:
        raise BadZipFile("its directory is not where it should be")
    return start, end


def members(file: IO[bytes]) -> Iterator[ZipInfo]:
    """Some at a time, so that the file's buffer does not go to and fro for every member."""
    entries = _entries(file)
    while some := list(islice(entries, 256)):
        yield from some


def _entries(file: IO[bytes]) -> Iterator[ZipInfo]:
    at, end = _directory(file)
    while at < end:
        magic, flags, method, crc, packed, size, *lengths, offset = _ENTRY.unpack(
            _read_at(file, at, _ENTRY.size)
        )
        if magic != b"PK\x01\x02":
            raise BadZipFile("its directory is corrupt")
        rest = _read_at(file, at + _ENTRY.size, lengths[0] + lengths[1])
        at += _ENTRY.size + sum(lengths)
        info = ZipInfo(_name(rest[: lengths[0]], flags))
        info.flag_bits, info.compress_type, info.CRC = flags, method, crc
        info.file_size, info.compress_size, info.header_offset = _widened(
            [size, packed, offset], rest[lengths[0] :]
        )
        yield info


def _name(raw: bytes, flags: int) -> str:
    try:
        return raw.decode()  # macOS writes UTF-8 without saying so
    except UnicodeDecodeError:
        return raw.decode("utf-8" if flags & _UTF8_NAME else "cp437", "replace")


def _widened(values: list[int], extra: bytes) -> list[int]:
    """Zip64 keeps the values that do not fit in 32 bits in an extra field."""
    while _IN_EXTRA_FIELD in values and len(extra) >= 4:
        kind, length = struct.unpack_from("<HH", extra)
        if kind == 1:
            wide = iter(range(4, 4 + length, 8))
            return [
                int.from_bytes(extra[next(wide, 0) :][:8], "little") if n == _IN_EXTRA_FIELD else n
                for n in values
            ]
        extra = extra[4 + length :]
    return values


def open_member(file: IO[bytes], info: ZipInfo) -> io.BufferedIOBase:
    if info.flag_bits & _ENCRYPTED:
        raise NotImplementedError("it is protected by a password")
    if info.compress_type not in (0, 8):
        # The standard library unpacks the other methods without any bound on memory.
        raise NotImplementedError("it is packed by a method other than deflate")
    magic, *lengths = _LOCAL.unpack(_read_at(file, info.header_offset, _LOCAL.size))
    if magic != b"PK\x03\x04":
        raise BadZipFile("a member is not where the directory says")
    file.seek(sum(lengths), io.SEEK_CUR)
    return ZipExtFile(file, "r", info)
