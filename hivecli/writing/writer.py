"""Edits a game as the output options ask, and turns it into text."""

from fnmatch import fnmatchcase
from typing import NamedTuple

from hivecli.formats.tags import START_TAGS
from hivecli.game.model.contents import COMMENTS
from hivecli.game.model.copies import renumbered
from hivecli.game.model.tree import Game
from hivecli.writing.export import Written, export
from hivecli.writing.programs import remarks_on

_OLD_NUMBERS = (
    "the pieces are numbered afresh, so comments may still name them by their old numbers"
)


class Writer(NamedTuple):
    """It can be sent to any process."""

    format: str
    set_tags: tuple[tuple[str, str], ...] = ()
    drop_tags: tuple[str, ...] = ()
    detach: bool = False
    renumber: bool = False

    def edited(self, game: Game) -> Game:
        """This may change the game that it is given."""
        if self.detach:
            game = game.detach()
        for pattern in self.drop_tags:
            for name in game.tags.keys() - set(START_TAGS):
                if fnmatchcase(name.lower(), pattern.lower()):
                    del game.tags[name]
        if self.set_tags:
            game.tags.update(self.set_tags)
        return renumbered(game) if self.renumber else game

    def text(self, game: Game) -> Written:
        """Raises HiveError if the format cannot hold the game."""
        edited = self.edited(game)
        text, lost, remarks = export(edited, self.format)
        remarks = [*remarks, *remarks_on(edited, self.format, text)]
        if edited is not game and COMMENTS not in lost and _has_comments(edited):
            remarks.append(_OLD_NUMBERS)
        return Written(text, lost, remarks)


def _has_comments(game: Game) -> bool:
    return "Hint" in game.tags or any(
        node.comments or node.before for node in game.root.annotated()
    )
