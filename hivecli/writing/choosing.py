"""Which format a file is to be written in."""

import os
import re

from hivecli.collection.entries import Entry
from hivecli.diagnostics.findings import OptionError
from hivecli.formats.json.hivegame import ANALYSIS
from hivecli.formats.registry import FORMATS, WRITTEN_FORMATS

BY_EXTENSION = {FORMATS[name].extension: name for name in reversed(WRITTEN_FORMATS)} | {
    ".jsonl": "json"
}
PICTURES = (
    *(".png", ".pdf", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff"),
    *(".ps", ".eps", ".avif", ".heic", ".svgz", ".svg", ".html", ".htm"),
)
# Formats that share a reader, each with what shows that a game is in it. The first match counts.
_SIGNS = {
    # PGN has these three tags, in this order, even where one is empty. Text leaves that one out.
    "pgn": r'\[%(?:var|nag|solution)|(?s:\A(?=.*\[\w+ ""\]).*\[Event ".*\[Site ".*\[Round ")',
    "link": r"\A\s*https?://",
    "hivegame": rf'"{re.escape(ANALYSIS)}"|"tree"\s*:',
    "json": r'"moves"\s*:',
    "hivegame-puzzle": r'"kind"\s*:',
}


def extension_of(path: str | None) -> str:
    return os.path.splitext(path or "")[1].lower()


def check_holds_records(path: str | None) -> None:
    extension = extension_of(path)
    if extension in (".zip", ".gz"):
        raise OptionError("archives are not written: pipe the output through gzip instead")
    if extension in PICTURES:
        raise OptionError(f"a record is no {extension} file: `hive print` draws positions")


def own_format(path: str, first: Entry) -> str:
    """The format of a file that is to be written in place, from its first game."""
    reader = FORMATS[first.format].reader
    if extension_of(path) == ".pgn" and reader is FORMATS["pgn"].reader:
        return "pgn"
    for name, sign in _SIGNS.items():
        if FORMATS[name].reader is reader and re.search(sign, first.text):
            return name
    if reader is FORMATS["json"].reader or first.format not in WRITTEN_FORMATS:
        raise OptionError(f"{path} is in a format that is only read: give --to, to change it")
    return first.format
