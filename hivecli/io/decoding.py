"""Bytes to text: the encoding is recognised from the content, and line ends become LF."""

import codecs
import io
import json
import re
from collections.abc import Callable, Iterator

from hivecli.io.kinds import BLOCK, refuse_other_files
from hivecli.io.problems import SourceError

# UTF-16 with no byte-order mark is known by its zero bytes, which only Latin letters have in a row.
_BEFORE_A_ZERO = rb"(?s)\A(?![\xef\xfe\xff]|\0\0\xfe)(?:....)*?(?=(?:\0.|.\0){3})"
_A_MOVE_IN_UTF_8 = rb"[wb][QSBGAMLP][1-3]? [-/\\]?[wb][QSBGAMLP][1-3]?[-/\\;\r\n]"
_CHARSET = rb"(?<=[;\]\s]CA\[)(?i:iso|windows|cp|gb|big|shift|euc|koi)[\w-]*(?=\])"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """One file may join games in both encodings, and the byte that tells may come at its end."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("hivecli.cp1252", _as_windows_1252)


def encoding_of(head: bytes) -> str:
    sample = head[:1024]
    name = json.detect_encoding(re.sub(_BEFORE_A_ZERO, b"", sample) if 0 in sample else sample)
    refuse_other_files(sample, name)
    return _stated_by_an_sgf(sample) or name


def _stated_by_an_sgf(sample: bytes) -> str:
    found = b"CA[" in sample and sample.lstrip().startswith(b"(") and re.search(_CHARSET, sample)
    try:
        return codecs.lookup(found[0].decode()).name if found else ""
    except LookupError:
        return ""


def decode(head: bytes, read: Callable[[int], bytes], encoding: str | None) -> Iterator[str]:
    """Blocks of text. Bytes that are not UTF-8 are read as Windows-1252, so none is lost."""
    name = encoding or encoding_of(head)
    errors = "hivecli.cp1252" if encoding is None and name.startswith("utf-8") else "strict"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(name)(errors), True)
    try:
        while head:
            if name.startswith("utf-16") and re.search(_A_MOVE_IN_UTF_8, head):
                raise UnicodeError("moves in UTF-8 have been added to it")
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
