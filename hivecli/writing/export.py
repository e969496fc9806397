"""A game as text in a format, and what that text turns out not to hold."""

from typing import NamedTuple

from hivecli.collection.entries import entries
from hivecli.diagnostics.findings import HiveError
from hivecli.formats.registry import FORMATS
from hivecli.game.model.contents import kinds, losses
from hivecli.game.model.tree import Game
from hivecli.game.model.undecoded import encoding_notices, require_decoded, words_of
from hivecli.writing.programs import fitted

_MOST_KINDS = 1000
# What a format lost of the first plain game of each kind, as `contents.kinds` tells them apart.
_LOSSES_BY_KIND: dict[tuple[str, tuple[str, ...]], list[str]] = {}


class Written(NamedTuple):
    text: str
    lost: list[str]
    remarks: list[str]  # sentences on what else a user of the text should know


def export(game: Game, format: str) -> Written:
    """Raises HiveError if the format cannot hold the moves, or would hold unread letters."""
    subject, remarks = fitted(game, format)
    text = FORMATS[format].write(subject)
    if encoding_notices(game):
        require_decoded(game, words_of(_read_back(text, game.history.position.tournament)))
    return Written(text, [*game.origin.unkept, *_not_kept(game, format, text)], remarks)


def _not_kept(game: Game, format: str, text: str) -> list[str]:
    """Reading back would double the time of a bulk conversion, so one plain game stands for all
    of its kind. A game with notes, a claim or a starting position is always read back."""
    kind = kinds(game)
    if kind is None:
        return losses(game, _read_back(text, game.history.position.tournament))
    if (format, kind) not in _LOSSES_BY_KIND:
        if len(_LOSSES_BY_KIND) == _MOST_KINDS:
            _LOSSES_BY_KIND.clear()
        again = _read_back(text, game.history.position.tournament)
        _LOSSES_BY_KIND[format, kind] = losses(game, again)
    return _LOSSES_BY_KIND[format, kind]


def _read_back(text: str, tournament: bool) -> Game:
    games = [entry.check(tournament) for entry in entries([("<written>", iter([text]))])]
    try:
        if len(games) != 1:
            raise HiveError(f"it would be read as {len(games)} games")
        return games[0].require_valid()
    except HiveError as error:
        raise HiveError(f"the text could not be read back: {error}") from None
