"""Knows an archive, and a file that is no game record, by its first bytes."""

import re

from hivecli.io.problems import SourceError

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
    (b"BZh9",): "a bzip2 archive (unpack it first)",
}
_SIGNATURES = tuple(start for starts in _OTHER_FILES for start in starts)
_NO_CONTROL = bytes([*range(9, 14), 26, 27, *range(32, 256)])


def is_an_archive(name: str, head: bytes) -> bool:
    """A zip may follow a marker, or the program that extracts it."""
    if head.startswith((GZIP, *_ZIP)) or (b"\0" in head and _ZIP[0] in head):
        return True
    if not name.lower().endswith(".zip"):
        return False
    is_plain_text = 0 < len(head) < BLOCK and b"\0" not in head and b"PK" not in head
    return not is_plain_text and (len(head) < BLOCK or b"\0" in head or head.startswith(b"#!"))


def refuse_other_files(head: bytes, encoding: str) -> None:
    if head.startswith(_SIGNATURES):
        what = next(what for starts, what in _OTHER_FILES.items() if head.startswith(starts))
        raise SourceError(f"this is {what}, not a game record")
    if head.startswith((b"ustar\0", b"ustar  \0"), 257):
        raise SourceError("this is a tar archive: unpack it first, or use zip")
    text = head.decode(encoding, "replace").encode()
    controls = text.translate(None, _NO_CONTROL)
    # Nearly any bytes pass for unmarked UTF-16, as Chinese.
    is_noise = encoding.endswith(("le", "be")) and not re.search(b"[ -~]{2}", text)
    if is_noise or 0 in controls or len(controls) > len(text) // 20 + 2:
        raise SourceError("this is a binary file, not a game record")
