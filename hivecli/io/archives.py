"""Zip and gzip files, within limits on their size, their expansion and their nesting."""

import gzip
import io
import struct
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from hivecli.diagnostics import limits
from hivecli.io.kinds import BLOCK, LIMIT, SourceError

Read = Callable[[int], bytes]

_MEMBER = b"PK\x03\x04"
_ENCRYPTED = 0x1
_UTF8_NAME = 0x800
_UNICODE_PATH = 0x7075
_OTHER_METHODS = {9: "Deflate64", 12: "bzip2", 14: "LZMA", 93: "zstd", 95: "xz", 98: "PPMd"}


@contextmanager
def damage_reported() -> Iterator[None]:
    try:
        yield
    except NotImplementedError as error:
        raise SourceError(f"this member cannot be unpacked: {error}") from None
    except (
        BadZipFile,
        gzip.BadGzipFile,
        zlib.error,
        EOFError,
        ValueError,
        OverflowError,
        struct.error,
    ) as error:
        raise SourceError(f"the archive is damaged: {error or 'it is cut short'}") from None


def _check_size(size: int) -> None:
    if size > limits.ARCHIVE_BYTES:
        raise SourceError(
            f"the archive is over the limit of {limits.ARCHIVE_BYTES >> 30} GiB", LIMIT
        )


class Allowance:
    """How many more bytes may come out of an archive and of all the archives in it."""

    def __init__(self, file: IO[bytes]) -> None:
        size = file.seek(0, io.SEEK_END)
        _check_size(size)
        self.left = max(size * limits.EXPANSION, limits.EXPANSION_FLOOR)

    def require(self, size: int) -> None:
        if size > self.left:
            self.left = -1
            message = (
                f"the archive unpacks to more than the limit of {limits.EXPANSION} times its size"
            )
            raise SourceError(message, LIMIT)

    def metered(self, stream: IO[bytes] | gzip.GzipFile) -> Read:
        def read(size: int) -> bytes:
            with damage_reported():
                data = stream.read(size)
            self.require(len(data))
            self.left -= len(data)
            return data

        return read


@contextmanager
def spooled(head: bytes, read: Read) -> Iterator[IO[bytes]]:
    """A stream as a file that can be read in any order."""
    with tempfile.SpooledTemporaryFile(1 << 20) as file:
        while head:
            file.write(head)
            _check_size(file.tell())
            head = read(BLOCK)
        yield file


def gunzipped(file: IO[bytes], allowance: Allowance) -> Read:
    # The last four bytes give the size, or a smaller number. Trusting them costs nothing: the
    # stream is metered too. In a file that is cut short they are noise, so unpack to be sure.
    file.seek(max(file.seek(0, io.SEEK_END) - 4, 0))
    if int.from_bytes(file.read(4), "little") > allowance.left:
        file.seek(0)
        read = allowance.metered(gzip.GzipFile(fileobj=file, mode="rb"))
        left = allowance.left
        try:
            while read(1 << 20):
                pass
        except SourceError as error:
            if error.code == LIMIT:
                raise
        allowance.left = left
    file.seek(0)
    return allowance.metered(gzip.GzipFile(fileobj=file, mode="rb"))


def unzipped(file: IO[bytes], allowance: Allowance) -> Iterator[tuple[str, Callable[[], Read]]]:
    """Each member's name, and a way to open it that holds until the next member is taken."""
    with damage_reported():
        archive = ZipFile(file)
        file.seek(0)
        if file.read(4) == _MEMBER and all(member.header_offset for member in archive.infolist()):
            raise BadZipFile("it is two archives joined, and only the last could be read")
        for member in archive.infolist():
            name = _name_of(member)
            if name == "[Content_Types].xml":
                raise SourceError("this is an Office document, not a game record: save it as text")
            if not name.endswith("/"):
                yield name, partial(_open_member, archive, member, allowance)


def _name_of(member: ZipInfo) -> str:
    """The name of a member of a zip.

    macOS writes UTF-8 without saying so, and Info-ZIP puts it in an extra field.
    """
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


def _open_member(archive: ZipFile, member: ZipInfo, allowance: Allowance) -> Read:
    allowance.require(member.file_size)
    if member.flag_bits & _ENCRYPTED:
        raise SourceError("this member cannot be unpacked: it is protected by a password")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        # The standard library unpacks the other methods without any bound on memory.
        method = _OTHER_METHODS.get(member.compress_type, f"method {member.compress_type}")
        raise SourceError(
            f"this member cannot be unpacked: it is packed with {method}, not deflate; "
            "unpack the archive first, with 7-Zip for example"
        )
    with damage_reported():
        return allowance.metered(archive.open(member))
