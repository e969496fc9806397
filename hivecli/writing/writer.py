"""Turns a game into text: chooses the format, makes the edits, and names what the text lacks."""

import os
import re
from fnmatch import fnmatchcase
from typing import NamedTuple

from hivecli.collection.entries import entries
from hivecli.diagnostics.findings import HiveError, OptionError, Passage
from hivecli.formats.json.hivegame import ANALYSIS
from hivecli.formats.registry import FORMATS, WRITTEN_FORMATS
from hivecli.formats.tags import START_TAGS
from hivecli.formats.view import black_starts
from hivecli.game.model.contents import COMMENTS, kinds, losses
from hivecli.game.model.copies import detached, renumbered, without_notes
from hivecli.game.model.tree import GameTree
from hivecli.game.model.undecoded import encoding_notices, require_decoded, words_of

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

MZINGA_OPENS_ONE = "Mzinga opens only a PGN file with one game; --split DIR writes a file for each"
_MZINGA_REFUSES = "Mzinga will not load a PGN game "
# The readers of each format that know no other start. BoardSpace takes `Start P1`.
_WHITE_STARTS_IN = {"pgn": "Mzinga and hivegame.com", "sgf": "Mzinga"}

_MOST_KINDS = 1000
# What a format lost of the first plain game of each kind, as `contents.kinds` tells them apart.
_LOSSES_BY_KIND: dict[tuple[str, tuple[str, ...]], list[str]] = {}

_OLD_NUMBERS = (
    "the pieces are numbered afresh, so comments may still name them by their old numbers"
)
_OLD_COLOURS = "the colours are swapped, but the words of comments and hints are as they were"


def extension_of(path: str | None) -> str:
    return os.path.splitext(path or "")[1].lower()


def check_holds_records(path: str | None) -> None:
    extension = extension_of(path)
    if extension in (".zip", ".gz"):
        raise OptionError("archives are not written: pipe the output through gzip instead")
    if extension in PICTURES:
        raise OptionError(f"a record is no {extension} file: `hive print` draws positions")


def own_format(path: str, first: Passage) -> str | None:
    """The format that a game's text is in. None if that is one which is only read."""
    reader = FORMATS[first.format].reader
    if extension_of(path) == ".pgn" and reader is FORMATS["pgn"].reader:
        return "pgn"
    for name, sign in _SIGNS.items():
        if FORMATS[name].reader is reader and re.search(sign, first.text):
            return name
    if reader is FORMATS["json"].reader or first.format not in WRITTEN_FORMATS:
        return None
    return first.format


def fitted(game: GameTree, format: str) -> tuple[GameTree, list[str]]:
    """The game that a format's writer is to be given, and remarks for the user."""
    remarks: list[str] = []
    if format == "hivegame-puzzle":
        # Imported here, since no other conversion needs the prover.
        from hivecli.puzzles.full_solution import with_every_answer

        game, remarks = with_every_answer(game)
        if game.has_setup and not game.main_line():
            # The site numbers like bugs as its HOP names them, and needs the game type there.
            game = detached(game, game.root)
    return renumbered(game) if FORMATS[format].renumbers else game, remarks


def remarks_on(game: GameTree, format: str, text: str) -> list[str]:
    """What stands between this text and the program that its format is for."""
    if format in _WHITE_STARTS_IN and black_starts(game):
        programs = _WHITE_STARTS_IN[format]
        return [f"{programs} will not load a game that Black starts; --swap-colours mends it"]
    if format != "pgn":
        return []
    if game.has_setup:
        return [_MZINGA_REFUSES + "that starts from a position"]
    remarks: list[str] = []
    if game.root.skips_a_number(game.root.history().position.hand):
        remarks.append(_MZINGA_REFUSES + "with like bugs placed out of order; --renumber mends it")
    if any(node.move[1:2] == "Q" for node in game.root.line()[:2]):
        remarks.append(_MZINGA_REFUSES + "in which a side starts with its queen")
    if not text.isascii():
        remarks.append("Mzinga reads PGN as ASCII, and will show other characters as ?")
    return remarks


class Written(NamedTuple):
    text: str
    lost: list[str]
    remarks: list[str]  # sentences on what else a user of the text should know


def export(game: GameTree, format: str) -> Written:
    """Turn a game into text, and find what that text lacks.

    Raises HiveError if the format cannot hold the moves, or would hold unread letters.
    """
    subject, remarks = fitted(game, format)
    text = FORMATS[format].write(subject)
    if encoding_notices(game):
        require_decoded(game, words_of(_read_back(text, game.history.position.tournament)))
    return Written(text, [*game.origin.unkept, *_not_kept(game, format, text)], remarks)


def _not_kept(game: GameTree, format: str, text: str) -> list[str]:
    """What a format's text lacks of a game.

    Reading back would double the time of a bulk conversion, so one plain game stands for all of its
    kind. A game with notes, a claim or a starting position is always read back.
    """
    kind = kinds(game)
    if kind is None:
        return losses(game, _read_back(text, game.history.position.tournament))
    if (format, kind) not in _LOSSES_BY_KIND:
        if len(_LOSSES_BY_KIND) == _MOST_KINDS:
            _LOSSES_BY_KIND.clear()
        again = _read_back(text, game.history.position.tournament)
        _LOSSES_BY_KIND[format, kind] = losses(game, again)
    return _LOSSES_BY_KIND[format, kind]


def _read_back(text: str, tournament: bool) -> GameTree:
    games = [entry.check(tournament) for entry in entries([("<written>", iter([text]))])]
    try:
        if len(games) != 1:
            raise HiveError(f"it would be read as {len(games)} games")
        return games[0].require_valid()
    except HiveError as error:
        raise HiveError(f"the text could not be read back: {error}") from None


class Writer(NamedTuple):
    """Turns a game into text, with the edits that the options ask for.

    It pickles, so workers can use it.
    """

    format: str
    set_tags: tuple[tuple[str, str], ...] = ()
    drop_tags: tuple[str, ...] = ()
    detach: bool = False
    renumber: bool = False
    swap_colours: bool = False
    drop_notes: bool = False
    advises: bool = False  # on what other programs will not load

    def edited(self, game: GameTree) -> GameTree:
        """Make the edits that were asked for. This may change the game that it is given."""
        if self.drop_notes:
            game = without_notes(game)
        if self.detach:
            from hivecli.puzzles.detach import detached_or_refused  # slow to load, as below

            game = detached_or_refused(game)
        if self.swap_colours:
            from hivecli.writing.colours import with_colours_swapped  # slow to load, as below

            game = with_colours_swapped(game)
        for pattern in self.drop_tags:
            for name in game.tags.keys() - set(START_TAGS):
                if fnmatchcase(name.lower(), pattern.lower()):
                    del game.tags[name]
        if self.set_tags:
            game.tags.update(self.set_tags)
        return renumbered(game) if self.renumber else game

    def text(self, game: GameTree) -> Written:
        """Edit a game and turn it into text. Raises HiveError if the format cannot hold it."""
        edited = self.edited(game)
        text, lost, remarks = export(edited, self.format)
        if self.advises:
            remarks += remarks_on(edited, self.format, text)
        may_rename = self.detach or self.renumber or self.swap_colours
        if may_rename and COMMENTS not in lost and _has_comments(edited):
            remarks += self._remarks_on_comments(game)
        return Written(text, lost, remarks)

    def _remarks_on_comments(self, game: GameTree) -> list[str]:
        """Warnings that the words of an author may no longer fit the moves."""
        is_renumbered = self.detach or (self.renumber and renumbered(game) is not game)
        remarks = [_OLD_NUMBERS] if is_renumbered else []
        if self.swap_colours:
            # Imported here, since it brings in the prover, which no other conversion needs.
            from hivecli.writing.colours import has_unswapped_words

            remarks += [_OLD_COLOURS] if has_unswapped_words(game) else []
        return remarks


def _has_comments(game: GameTree) -> bool:
    return "Hint" in game.tags or any(
        node.comments or node.before for node in game.root.annotated()
    )
