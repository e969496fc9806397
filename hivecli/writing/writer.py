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
_OLD_COLOURS = "the colours are swapped, but the words of comments and hints are as they were"


class Writer(NamedTuple):
    """It can be sent to any process."""

    format: str
    set_tags: tuple[tuple[str, str], ...] = ()
    drop_tags: tuple[str, ...] = ()
    detach: bool = False
    renumber: bool = False
    swap_colours: bool = False

    def edited(self, game: Game) -> Game:
        """This may change the game that it is given."""
        if self.detach:
            game = game.detach()
        if self.swap_colours:
            game = game.swap_colours()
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
        if COMMENTS not in lost and _has_comments(edited):
            remarks += self._remarks_on_comments(game)
        return Written(text, lost, remarks)

    def _remarks_on_comments(self, game: Game) -> list[str]:
        """Where the words of an author may no longer fit the moves."""
        is_renumbered = self.detach or (self.renumber and renumbered(game) is not game)
        remarks = [_OLD_NUMBERS] if is_renumbered else []
        if self.swap_colours:
            # Imported here, since it brings in the prover, which no other conversion needs.
            from hivecli.writing.colours import has_unswapped_words

            remarks += [_OLD_COLOURS] if has_unswapped_words(game) else []
        return remarks


def _has_comments(game: Game) -> bool:
    return "Hint" in game.tags or any(
        node.comments or node.before for node in game.root.annotated()
    )
