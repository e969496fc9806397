"""Bytes to text: the encoding is recognised from the content, and line ends become LF."""

import codecs
import io
import re
from collections.abc import Callable, Iterator

from hivecli.io.problems import SourceError

BLOCK = 1 << 16

# UTF-32 comes first, because its mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_OTHER_FILES = (
    (b"%PDF", "a PDF document"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"GIF8", "a picture"),
    (b"{\\rtf", "a rich-text document (save it as plain text)"),
    (b"\xd0\xcf\x11\xe0", "an Office document (save it as plain text)"),
    (b"<!DOCTYPE", "a web page"),
    (b"<!doctype", "a web page"),
    (b"<html", "a web page"),
    (b"7z\xbc\xaf", "a 7-Zip archive (unpack it first)"),
    (b"Rar!", "a RAR archive (unpack it first)"),
    (b"\xfd7zXZ", "an xz archive (unpack it first)"),
    (b"BZh9", "a bzip2 archive (unpack it first)"),
)
_SIGNATURES = tuple(start for start, _ in _MARKS + _OTHER_FILES)
_TEXT_BYTES = bytes([9, 10, 11, 12, 13, 26, 27, *range(32, 256)])


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("hivecli.cp1252", _as_windows_1252)


def encoding_of(head: bytes) -> str:
    if head.startswith(_SIGNATURES):
        for mark, encoding in _MARKS:
            if head.startswith(mark):
                return encoding
        what = next(what for magic, what in _OTHER_FILES if head.startswith(magic))
        raise SourceError(f"this is {what}, not a game record")
    sample = head[:1024]
    if 0 not in sample and len(sample.translate(None, _TEXT_BYTES)) <= len(sample) // 20 + 2:
        return _declared(sample) or "utf-8"
    if sample[257:262] == b"ustar":
        raise SourceError("this is a tar archive: unpack it first, or use zip")
    zeros = sample[0::2].count(0), sample[1::2].count(0)
    if max(zeros) > len(sample) // 4 and min(zeros) <= max(zeros) // 10:
        return "utf-16-be" if zeros[0] > zeros[1] else "utf-16-le"
    raise SourceError("this is a binary file, not a game record")


def _declared(sample: bytes) -> str:
    """The 8-bit or East Asian encoding that an SGF names in its CA property."""
    if b"CA[" not in sample or not sample.lstrip().startswith(b"("):
        return ""
    found = re.search(rb"[;\]\s]CA\[((?i:iso|windows|cp|gb|big|shift|euc|koi)[\w-]*)\]", sample)
    try:
        return codecs.lookup(found[1].decode()).name if found else ""
    except LookupError:
        return ""


def decode(head: bytes, read: Callable[[int], bytes], encoding: str | None) -> Iterator[str]:
    """Blocks of text. Bytes that are not UTF-8 are read as Windows-1252, so none is lost."""
    name = encoding or encoding_of(head)
    errors = "hivecli.cp1252" if encoding is None and name.startswith("utf-8") else "strict"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(name)(errors), True)
    try:
        while head:
            yield decoder.decode(head)
            head = read(BLOCK)
        yield decoder.decode(b"", True)
    except UnicodeError as error:
        reason = getattr(error, "reason", error)
        raise SourceError(f"this is not valid {name.upper()} text: {reason}") from None


def with_plain_line_ends(read: Callable[[int], str]) -> Iterator[str]:
    decoder = io.IncrementalNewlineDecoder(None, True)
    block = read(BLOCK).removeprefix("\ufeff")
    while block:
        yield decoder.decode(block)
        block = read(BLOCK)
    yield decoder.decode("", True)
