"""Knows an archive, and a file that is no game record, and says why a source cannot be read."""

import codecs
import re

from hivecli.diagnostics.findings import HiveError

MISSING = "missing"
UNREADABLE = "unreadable"
LIMIT = "limit"

BLOCK = 1 << 16  # files are read so many bytes at a time
GZIP = b"\x1f\x8b"

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OTHER_FILES = {
    (b"%PDF",): "a PDF document",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "a picture",
    (b"{\\rtf",): "a rich-text document (save it as plain text)",
    (b"\xd0\xcf\x11\xe0",): "an Office document (save it as plain text)",
    (b"<!DOCTYPE", b"<!doctype", b"<html"): "a web page",
    (b"7z\xbc\xaf",): "a 7-Zip archive (unpack it first)",
    (b"Rar!",): "a RAR archive (unpack it first)",
    (b"\xfd7zXZ",): "an xz archive (unpack it first)",
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "a UTF-32 file (save it as UTF-8)",
    tuple(b"BZh%d" % level for level in range(1, 10)): "a bzip2 archive (unpack it first)",
    # The second is a frame to be skipped, with which pzstd starts.
    (b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18"): "a zstd archive (unpack it first)",
    (b"\x04\x22\x4d\x18",): "an LZ4 archive (unpack it first)",
}
_SIGNATURES = tuple(start for starts in _OTHER_FILES for start in starts)
_NO_CONTROL = bytes([*range(9, 14), 26, 27, *range(32, 256)])
_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_A_MOVE_IN_UTF_8 = rb"[wb][QSBGAMLP][1-3]? [-/\\]?[wb][QSBGAMLP][1-3]?[-/\\;\r\n]"


class SourceError(HiveError):
    def __init__(self, message: str, code: str = UNREADABLE) -> None:
        super().__init__(message)
        self.code = code


def is_an_archive(name: str, head: bytes) -> bool:
    """Whether a file is a zip or a gzip file.

    A zip may follow a marker, or the program that extracts it.
    """
    if head.startswith((GZIP, *_ZIP)) or (b"\0" in head and _ZIP[0] in head):
        return True
    if not name.lower().endswith(".zip"):
        return False
    is_plain_text = 0 < len(head) < BLOCK and b"\0" not in head and b"PK" not in head
    return not is_plain_text and (len(head) < BLOCK or b"\0" in head or head.startswith(b"#!"))


def refuse_other_files(head: bytes, encoding: str | None) -> None:
    """Raise SourceError for a document, a picture or any other file that is not text."""
    if head.startswith(_SIGNATURES):
        what = next(what for starts, what in _OTHER_FILES.items() if head.startswith(starts))
        raise SourceError(f"this is {what}, not a game record")
    if head.startswith((b"ustar\0", b"ustar  \0"), 257):
        raise SourceError("this is a tar archive: unpack it first, or use zip")
    if encoding or head.startswith(_UTF_16_MARKS):
        return  # its letters may have any bytes
    sample = head[:1024]
    controls = sample.translate(None, _NO_CONTROL)
    if 0 in controls or len(controls) > len(sample) // 20 + 2:
        raise SourceError(
            "this is a binary file, not a game record "
            "(for UTF-16 with no byte-order mark, give --encoding utf-16-le)"
        )


def refuse_joined_text(head: bytes, block: bytes) -> None:
    """Raise SourceError for moves that `>>` added to a UTF-16 file, where they read as Chinese."""
    if head.startswith(_UTF_16_MARKS) and re.search(_A_MOVE_IN_UTF_8, block):
        raise SourceError("this is not valid UTF-16 text: moves in UTF-8 have been added to it")
