"""Whether words that the grammar cannot read are prose, or a move, a result or a tag gone wrong."""

import re
from functools import cache, lru_cache
from typing import Final

from hivecli.formats.near_misses import is_near, slips_between
from hivecli.formats.record import COLOURS
from hivecli.formats.syntax.parser import grammar
from hivecli.formats.syntax.plies import LIKE_A_PIECE, holds_a_move
from hivecli.formats.tags import DECISIVE, DEFEND_IN, WIN_IN, WIN_IN_PLIES
from hivecli.rules.pieces import BUG_LETTERS

# A move's number, which the day in `3 May 2026` is not.
_NUMBER: Final = r'[\s|"]*\d{1,3}(?:[.):\u2026]++\s*+|\s++)(?=\S)(?![^\W\d]{3,}[.,]? \d{4}\b)'
_OPENING: Final = r"\b(w[A-Z]\d?)[\s;,.\d]+b[A-Z]\d? [-/\\]?\1[-/\\]?[\s;,.\d]+w[A-Z]"
_AROUND_A_MOVE: Final = '[]()|"!?#+., \t'
_LONGEST: Final = 16  # of a mistyped move or result

# The letters that may stand at each place in a piece, and in a move, without their digits.
_PIECE: Final = ["wb", BUG_LETTERS.lower()]
_MARK: Final = "-/\\"
_MOVES: Final = [
    [*_PIECE, " ", *_PIECE],
    [*_PIECE, " ", _MARK, *_PIECE],
    [*_PIECE, " ", *_PIECE, _MARK],
]

# What other programs and people call the tags that must not go unchecked.
_SYNONYMS: Final = {
    WIN_IN: "matein mate win goal stipulation surroundin winwithin wininmoves movestowin "
    "whitewinsin blackwinsin whitetowinin blacktowinin",
    WIN_IN_PLIES: "plies mateinplies pliestowin",
    DEFEND_IN: "defend defence defense holdin survivein",
    "Solution": "answer key keymove bestmove winningmove sol soln solutions puzzle",
    "Result": "winner outcome score",
    "GameType": "expansions",
    "Position": "hop fen",
}
_MEANT: Final = {name.lower(): name for name in (*DECISIVE, "Termination")} | {
    word: name for name, words in _SYNONYMS.items() for word in words.split()
}
_UNRELATED: Final = ("resulttext", "resolution", "evolution", "gamename")  # near, but real words


def is_numbered(words: str) -> bool:
    return _unnumbered(words) != words


def _unnumbered(words: str) -> str:
    number = None if words[:1].isalpha() else re.match(_NUMBER, words)
    return words[number.end() :] if number else words


def _core(words: str) -> str:
    """Words without their move number, their remark, and the marks around a move."""
    return _unnumbered(words).partition(" //")[0].strip(_AROUND_A_MOVE)


def starts_like_a_piece(words: str) -> bool:
    core = _core(words)
    return core[:1] in "wbWB" and re.match(LIKE_A_PIECE, core) is not None


def is_near_a_piece(words: str) -> bool:
    """Whether words are one slip from a piece in any letter case, as `xq` is, and `bob` too."""
    core = _core(words).lower()
    return len(core) < 6 and slips_between(re.sub(r"\d", "", core), _PIECE) <= 1


def is_a_mistyped_piece(words: str) -> bool:
    """Whether words were meant for a piece: `wSpider1` or `1. w!s1`, but not `bob` or `BGA`."""
    core = _core(words)
    if re.fullmatch(LIKE_A_PIECE + r"\S*", core):
        return True
    if len(core) > 5:
        return False
    if is_numbered(words):
        return is_near_a_piece(words)
    return core[-1:].isdigit() and slips_between(core, ["wb", BUG_LETTERS, "123"]) <= 1


def is_a_mistyped_move(words: str) -> bool:
    """Whether words hold a move, or are one slip from one: two, with a move number or a mark.

    `3. xQ -wS1` and `5 WAl BQ_` are. `The wS1 opening` and `2. Runde` are not.
    """
    if holds_a_move(words) or is_a_mistyped_piece(words):
        return True
    core, numbered = _core(words), is_numbered(words)
    if numbered and starts_like_a_piece(words):
        return True
    if len(core) > _LONGEST or re.search(r"\d{4}", core):
        return False
    if core.islower() and re.match(r"\s*\d+[.)]", words):
        return True  # as `7. white spider` is
    letters = " ".join(re.sub(r"\d", "", core.lower()).split())
    allowed = 2 if numbered or re.search(r"[-/\\]", core) else 1
    return any(
        abs(len(letters) - len(move)) <= allowed and slips_between(letters, move) <= allowed
        for move in _MOVES
    )


def holds_an_opening(words: str) -> bool:
    """Whether words hold a game's first three plies, and so are more than a remark on it."""
    return re.search(_OPENING, words) is not None


@cache
def _endings() -> list[str]:
    """What the grammar takes in place of a move, in lower case and without spaces."""
    words = grammar("text").words
    verbs = words("WINS") + words("RESIGN")
    sentences = [colour + verb for colour in COLOURS for verb in verbs]
    return sentences + words("RESIGN") + words("DRAW") + words("PASS")


def is_a_mistyped_ending(words: str) -> bool:
    """Whether words are a slip from a result or a pass. A word alone may have no new letter.

    `White wnis`, `resgin` and `1-O` are. `Design` and `Drew` are not.
    """
    words = words.strip(' \t.!"|').lower()
    if len(words) > _LONGEST or words.startswith("("):
        return False
    if len(words) < 8 and re.match(r"[0-9ol\u00bd]\W", words):
        return min(slips_between(words, score) for score in ("1-0", "0-1", "1/2", "1/2-1/2")) <= 1
    word = words.replace(" ", "")
    letters = set(word)
    for ending in _endings():
        if ending.startswith(COLOURS):
            if len(letters.difference(ending)) <= 2 and is_near(word, ending):
                return True
        elif letters.issubset(ending) and slips_between(word, ending) <= 1:
            return True
    return False


@lru_cache(maxsize=1024)
def tag_meant(name: str) -> str:
    """The tag that a name was probably meant for, or an empty string."""
    word = "".join(filter(str.isalnum, name[:40].lower()))
    if word in _MEANT or word in _UNRELATED:
        return _MEANT.get(word, "")
    letters = set(word)
    for other, meant in _MEANT.items():
        if len(letters.difference(other)) <= 2 and is_near(word, other):
            return meant
    return ""


def label_of(words: str) -> str:
    """The tag that a line such as `Answer: ...` or `Mate in: 2` seems to be for."""
    if ":" not in words and "=" not in words:
        return ""
    label = re.match(r"\s*([A-Za-z][A-Za-z _-]{1,20}?) ?[:=]", words)
    return tag_meant(label[1]) if label and label[1].lower() != "puzzle" else ""


def is_prose(words: str) -> bool:
    if words.startswith(("[", "{")) or is_a_mistyped_move(words) or is_a_mistyped_ending(words):
        return False
    rest = _unnumbered(words)
    return label_of(rest) != "Solution" and (rest == words or not is_a_mistyped_ending(rest))
