"""Turns bytes into text with plain line ends. No encoding is ever guessed."""

import codecs
import io
import re
from collections.abc import Callable, Iterator

import webencodings

from hivecli.io.kinds import BLOCK, SourceError, refuse_joined_text, refuse_other_files

# A byte that is not UTF-8 stays in the text as one of these, by Python's "surrogateescape".
_UNDECODED = "[\udc80-\udcff]"
_SGF_CHARSET = rb"(?<=[;\]\s]CA\[)(?i:iso|latin|windows|cp|gb|big|shift|euc|koi)[\w-]*(?=\])"


def first_undecoded(text: str) -> int:
    """The index of the first character that stands for a byte which was not UTF-8, or -1."""
    found = None if text.isascii() else re.search(_UNDECODED, text)
    return found.start() if found else -1


def is_another_encoding(encoding: str | None) -> bool:
    """Whether --encoding names one that is not UTF-8."""
    return encoding not in (None, "utf-8", "utf-8-sig")


def is_in_utf_8(path: str) -> bool:
    """Whether all of a file on disk is valid UTF-8."""
    with open(path, encoding="utf-8", errors="surrogateescape") as file:
        return all(first_undecoded(block) < 0 for block in iter(lambda: file.read(BLOCK), ""))


def decoder_for(head: bytes, encoding: str | None) -> webencodings.IncrementalDecoder:
    """A decoder that goes by a byte-order mark, else `encoding`, else an SGF's CA, else UTF-8."""
    codec = codecs.lookup(encoding or _stated_by_an_sgf(head[:1024]) or "utf-8")
    errors = "surrogateescape" if codec.name.startswith("utf-8") else "strict"
    return webencodings.IncrementalDecoder(webencodings.Encoding(codec.name, codec), errors)


def _stated_by_an_sgf(head: bytes) -> str:
    found = b"CA[" in head and head.lstrip().startswith(b"(") and re.search(_SGF_CHARSET, head)
    try:
        return codecs.lookup(found[0].decode()).name if found else ""
    except LookupError:
        return ""


def decode(head: bytes, read: Callable[[int], bytes], encoding: str | None) -> Iterator[str]:
    """The text of a file, in blocks. `head` is its first block of bytes, and `read` gives more."""
    refuse_other_files(head, encoding)
    decoder, newlines = decoder_for(head, encoding), io.IncrementalNewlineDecoder(None, True)
    block = head
    try:
        while block:
            refuse_joined_text(head, block)
            yield newlines.decode(decoder.decode(block))
            block = read(BLOCK)
        yield newlines.decode(decoder.decode(b"", True), True)
    except UnicodeError as error:
        name, reason = decoder.encoding.name.upper(), getattr(error, "reason", error)
        raise SourceError(f"this is not valid {name} text: {reason}") from None


def with_plain_line_ends(read: Callable[[int], str]) -> Iterator[str]:
    """The text of a file that the caller has opened as text, in blocks."""
    decoder = io.IncrementalNewlineDecoder(None, True)
    block = read(BLOCK).removeprefix("\ufeff")
    while block:
        yield decoder.decode(block)
        block = read(BLOCK)
    yield decoder.decode("", True)
