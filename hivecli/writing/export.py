"""A game as text in a format, and what that format had no room for."""

from hivecli.formats import registry
from hivecli.formats.registry import FORMATS, Format
from hivecli.formats.results import board_result
from hivecli.formats.tags import START_TAGS
from hivecli.formats.view import is_a_try, stated_ending
from hivecli.game.model.copies import renumbered
from hivecli.game.model.tree import Game, alternatives


def export(game: Game, name: str, renumber: bool = False) -> tuple[str, list[str]]:
    """Raises HiveError if the format cannot hold the moves at all."""
    format = FORMATS[name]
    assert format.write is not None
    text = format.write(renumbered(game) if renumber or format.renumbers else game)
    lost = game.unkept
    if name != "sgf" and game.end.clock != ("", ""):
        lost = [*lost, "the clock time of each move"]
    if registry.NOTES not in format.holds:
        lost = lost + _beyond_the_moves(game, name, format)
    elif stated_ending(game) and "Termination" in game.tags:
        lost = [*lost, "how the game ended, beside the Termination tag"]
    return text, lost


def _beyond_the_moves(game: Game, name: str, format: Format) -> list[str]:
    kept = (*START_TAGS, *format.kept_tags)
    nodes = [node for node in game.root.walk() if not node.is_plain]
    variations = [other for node in nodes for other in alternatives(node)]
    if name == "hivegame-puzzle":  # it holds the winner's other moves
        start = game.end.ply
        variations = [
            n for n in variations if n.ply <= start or (n.ply - start) % 2 == 0 or is_a_try(n)
        ]
    holds_moves = registry.MOVES in format.holds and not (name == "link" and game.has_setup)
    things = {
        "a result that the board does not show": (game.result or "")
        != board_result(game.history.state()),
        "how the game ended": stated_ending(game),
        "comments": any(node.comments or node.before for node in nodes),
        "annotations": any(node.annotation for node in nodes),
        "variations": variations and registry.VARIATIONS not in format.holds,
        "the moves": game.history.moves and not holds_moves,
        "the puzzle's claim": game.goal and registry.CLAIM not in format.holds,
    }
    tags = [f"the {tag} tag" for tag in game.tags if tag not in kept]
    return tags + [what for what, is_there in things.items() if is_there]
