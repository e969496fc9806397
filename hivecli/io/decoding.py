"""Bytes to text: the encoding is recognised from the content, and line ends become LF."""

import codecs
import io
import re
from collections.abc import Callable, Iterator

from hivecli.io.problems import SourceError

BLOCK = 1 << 16

_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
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
_SIGNATURES = tuple(start for start, _ in _OTHER_FILES)
_CONTROL = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1f]")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("hivecli.cp1252", _as_windows_1252)


def encoding_of(head: bytes) -> str:
    """UTF-8 stands for Windows-1252 too, since the byte that tells them apart may come late."""
    if head.startswith(_SIGNATURES):
        what = next(what for magic, what in _OTHER_FILES if head.startswith(magic))
        raise SourceError(f"this is {what}, not a game record")
    if head[257:263] == b"ustar\0" or head[257:265] == b"ustar  \0":
        raise SourceError("this is a tar archive: unpack it first, or use zip")
    sample = head[:1024]
    if 0 in sample or sample.startswith((codecs.BOM_LE, codecs.BOM_BE)):
        name = _wide_encoding(sample)
    else:
        name = "utf-8-sig" if sample.startswith(codecs.BOM_UTF8) else _declared(sample) or "utf-8"
    text = sample.decode(name, "replace")
    if "\0" in text or len(_CONTROL.findall(text)) > len(text) // 20 + 2:
        raise SourceError("this is a binary file, not a game record")
    return name


def _wide_encoding(sample: bytes) -> str:
    """Only for text with a zero byte or a mark, since short 8-bit text can pass for UTF-16."""
    from charset_normalizer import from_bytes

    # It may end in mid-character.
    whole = re.sub(rb"(?s)(?:.[\xd8-\xdb]|[\xd8-\xdb].)\Z", b"", sample[: len(sample) // 2 * 2])
    found = from_bytes(whole, steps=1, threshold=1.0, cp_isolation=_WIDE).best()
    # 8-bit text with a stray zero in it decodes too, as Chinese.
    is_text = found and (found.bom or re.search("[ -~]{2}", str(found)))
    return codecs.lookup(found.encoding).name if found and is_text else "utf-8"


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
