"""Makes output for another program mean the same there, or says why it will not."""

from hivecli.formats.registry import FORMATS
from hivecli.formats.view import black_starts
from hivecli.game.model.copies import detached, renumbered
from hivecli.game.model.tree import Game

MZINGA_OPENS_ONE = "Mzinga opens only a PGN file with one game; --split DIR writes a file for each"
_MZINGA_REFUSES = "Mzinga will not load a PGN game "
# The readers of each format that know no other start. BoardSpace takes `Start P1`.
_WHITE_STARTS_IN = {"pgn": "Mzinga and hivegame.com", "sgf": "Mzinga"}


def fitted(game: Game, format: str) -> tuple[Game, list[str]]:
    """The game that a format's writer is to be given, and remarks for the user."""
    remarks: list[str] = []
    if format == "hivegame-puzzle":
        # Imported here, since no other conversion needs the prover.
        from hivecli.puzzles.trainer import with_every_answer

        game, remarks = with_every_answer(game)
        if game.has_setup and not game.main_line():
            # The site numbers like bugs as its HOP names them, and needs the game type there.
            game = detached(game, game.root)
    return renumbered(game) if FORMATS[format].renumbers else game, remarks


def remarks_on(game: Game, format: str, text: str) -> list[str]:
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
