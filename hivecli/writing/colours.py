"""A game with the colours exchanged: White's pieces, player and result become Black's."""

import re

from hivecli.analysis.notes import reword_own_notes, without_own_notes
from hivecli.formats.record import BLACK_WON, WHITE_WON
from hivecli.formats.setup_tag import write_setup
from hivecli.game.model.tree import GameTree, flatten, rebuild
from hivecli.rules.pieces import NO_PIECE, SIDE_NAMES, members, other_colour
from hivecli.rules.position import PASS, cell_of, make_move, piece_of
from hivecli.rules.setup import Setup


def _both_ways(*pairs: tuple[str, str]) -> dict[str, str]:
    return dict(pairs) | {second: first for first, second in pairs}


_LETTERS = _both_ways(("w", "b"), ("W", "B"))
_WORDS = _both_ways(
    ("White", "Black"), ("white", "black"), ("WHITE", "BLACK"), ("1-0", "0-1"), ("W+", "B+")
)
_SGF_TAGS = _both_ways(("SgfWR", "SgfBR"), ("SgfWT", "SgfBT"))  # ranks and teams
# PGN's glyphs from $14 to $139 come in pairs, of which the first speaks of White.
_GLYPHS = _both_ways(
    *((f"${number}", f"${number + 1}") for number in range(14, 140, 2)),
    *((sign, sign[::-1]) for sign in ("+-", "+--", "+=", "+/-", "+/=")),
    *(("±", "∓"), ("⩲", "⩱")),
)
_RESULTS = _both_ways((WHITE_WON, BLACK_WON))
_TAGS_ON_THE_RESULT = ("ResultText", "Termination")

_PIECE = re.compile(r"(?i)([wb])([qsbgamlp][0-9]?)")
_PIECES = re.compile(r"(?i)\b(?:[wb][qsbgamlp][0-9]?){1,2}\b")  # a move may have no space: `wQbQ-`
# As in `White resigns`, `BlackElo`, `white_rating`, `1-0` and `W+R`, and not in `Blackburn`.
_COLOUR = r"(?:White|Black|WHITE|BLACK|(?<![A-Za-z])(?:white|black))(?![a-z])"
_SCORE = r"\b(?:1-0\b|0-1\b|[WB]\+)"
_DRAWING = re.compile(r"\[%(?:arrow|mark)\s[^\[\]]*\]")


def with_colours_swapped(game: GameTree) -> GameTree:
    """A new game in which each side has played the other's moves.

    Of the comments, only arrows, marks and the notes of `annotate` change: the rest is someone's
    own words. Raises HiveError if the game is not valid.
    """
    flat = flatten(game.require_valid())
    setup = _swapped_setup(game.history.setup)
    status, result, termination = flat["outcome"]
    flat["setup"] = (setup.game_type, setup.pieces, setup.side, setup.last, setup.absent)
    flat["tags"] = _swapped_tags(game.tags, setup)
    flat["outcome"] = (status, _RESULTS.get(result, result), termination)
    flat["comments"] = _swapped_drawings(flat["comments"])
    flat["steps"] = [
        step._replace(
            move=_swapped_move(step.move),
            annotation=" ".join(_GLYPHS.get(glyph, glyph) for glyph in step.annotation.split()),
            before=_swapped_drawings(step.before),
            comments=_swapped_drawings(step.comments),
        )
        for step in flat["steps"]
    ]
    swapped = rebuild(flat)
    reword_own_notes(game, swapped, lambda note: _swapped_pieces(_swapped_sides(note)))
    return swapped


def has_unswapped_words(game: GameTree) -> bool:
    """Whether an author has written words that may name the colours."""
    nodes = without_own_notes(game).root.annotated()
    comments = (text for node in nodes for text in (*node.before, *node.comments))
    return "Hint" in game.tags or any(re.search(r"\w", _DRAWING.sub("", text)) for text in comments)


def _swapped_move(move: int) -> int:
    return move if move == PASS else make_move(other_colour(piece_of(move)), cell_of(move))


def _swapped_setup(setup: Setup) -> Setup:
    return Setup(
        setup.game_type,
        [(other_colour(piece), x, y) for piece, x, y in setup.pieces],
        1 - setup.side,
        NO_PIECE if setup.last == NO_PIECE else other_colour(setup.last),
        sum(1 << other_colour(piece) for piece in members(setup.absent)),
    )


def _swapped_tags(tags: dict[str, str], setup: Setup) -> dict[str, str]:
    """The tags of a game whose colours are swapped.

    A tag with a colour in its name goes to the other colour. `setup` is the new start.
    """
    new = {_SGF_TAGS.get(name) or _swapped_sides(name): value for name, value in tags.items()}
    players = [tags[side] for side in SIDE_NAMES if tags.get(side, side) not in SIDE_NAMES]
    for name in new.keys() & _TAGS_ON_THE_RESULT:
        new[name] = _swapped_sides(new[name], players)
    if "MissedWith" in new:
        new["MissedWith"] = _swapped_pieces(new["MissedWith"])
    if "Position" in new:
        new["Position"] = _swapped_hop(new["Position"])
    elif setup.pieces:
        new["Setup"] = write_setup(setup)
    return new


def _swapped_hop(hop: str) -> str:
    """A HOP position with the colours swapped.

    `base,QA-a,w` becomes `base,qa-A,b`, in which like bugs keep their numbers.
    """
    *game_type, walk, side = hop.split(",")
    return ",".join([*game_type, walk.swapcase(), side.translate(str.maketrans(_LETTERS))])


def _swapped_sides(text: str, names: list[str] | None = None) -> str:
    """The words for the sides, exchanged. `names` are left alone, as that of a Mr White is."""
    pattern = "|".join([*map(re.escape, names or []), _COLOUR, _SCORE])
    return re.sub(pattern, lambda word: _WORDS.get(word[0], word[0]), text)


def _swapped_pieces(text: str) -> str:
    def swapped(word: re.Match[str]) -> str:
        return "".join(_LETTERS[colour] + bug for colour, bug in _PIECE.findall(word[0]))

    return _PIECES.sub(swapped, text)


def _swapped_drawings(comments: list[str]) -> list[str]:
    return [_DRAWING.sub(lambda command: _swapped_pieces(command[0]), text) for text in comments]
