"""Says what each line of text or PGN is: tags, words, a comment, moves or a result."""

import re
from typing import Final, final

from mypy_extensions import i64

from hivecli.formats.guess.likeness import (
    is_a_mistyped_ending,
    is_a_mistyped_move,
    is_a_mistyped_piece,
    is_prose,
)
from hivecli.formats.results import with_sides
from hivecli.formats.syntax.parser import STRAY, Token, grammar
from hivecli.formats.syntax.plies import holds_a_move
from hivecli.formats.text.read import header_parts, headers_in, tag_parts

END: Final = 0
TAGS: Final = 1  # in brackets
HEADER: Final = 2  # `White: Ann`
WORDS: Final = 3
REMARK: Final = 4  # `// words`
AFTERTHOUGHT: Final = 5  # a remark after `;` or `#`, which the grammar takes for other things
COMMENT: Final = 6
RESULT: Final = 7
MOVES: Final = 8  # or what may have been meant for them

_BLANK_LINES: Final = r"(?:(?:(?!\n)<SPACE>)*+\n)*+"
# Most lines are of these two kinds. A run of them is one Line, and is not cut into tokens.
PLAIN_MOVES: Final = (
    r"(?:[0-9. ]*+[wb][QSBGAMLP][1-3 ]++[-/\\wb]{1,2}+[A-Z][-/\\1-3]*+\n"
    r"(?!\w{0,3}+[-/\\]))++"  # a place on the next line would belong to this one
)
PLAIN_TAGS: Final = r'(?:\[\w++ "[^"\n]*+"\]\n)++'
# Too long for a mistyped result, with no digit, no mark, and no capital inside a word.
_SENTENCE: Final = r"(?=.{20,}?[a-z])[A-Za-z](?:[a-z ,.']++|(?<= )[A-Z])*+(?<! )(?=\n)"

NAMED_RESULT: Final = r" (?:<WINS>|<LOSES>|<RESIGN>)\b"  # what follows the name

_KINDS: Final = {"TAG": TAGS, "GAME_TYPE": REMARK, "REMARK": REMARK, "COMMENT": COMMENT}
_MOVERS: Final = ["MOVER", "SMUDGED_MOVER"]
BEFORE_A_MOVE: Final = ["_DOTS", "_LEFT_BRACKET"]  # besides its number
_ENOUGH_TOKENS: Final = 10_000  # a longer line comes in parts


@final
class Line:
    """A line, or the part of one that is all of a kind."""

    def __init__(self, kind: i64, start: i64, end: i64) -> None:
        self.kind = kind
        self.start = start
        self.end = end  # where the next one starts
        self.blanks: i64 = 0  # the blank lines above it, or -1 in mid-line
        self.first = start  # where its words start, or where the grammar stops among its moves
        self.last = end  # and where those words end
        self.names: list[str] = []  # of its tags, in lower case
        self.tokens: list[Token] = []  # of its moves and results; none for a run of plain moves

    def span(self) -> tuple[int, int]:
        return int(self.first), int(self.last)


def line_at(text: str, at: i64, after_a_result: bool = False) -> Line:
    pattern = grammar("text").pattern
    blanks = None if text[at : at + 1].isalnum() else pattern(_BLANK_LINES).match(text, at)
    start: i64 = blanks.end() if blanks else at
    if moves := pattern(PLAIN_MOVES).match(text, start):
        line = Line(MOVES, start, moves.end())
    elif text.startswith("[", start) and (tags := pattern(PLAIN_TAGS).match(text, start)):
        line = Line(TAGS, start, tags.end())
        line.names = [tag[1:].partition(" ")[0] for tag in tags[0].lower().split("\n")[:-1]]
    elif after_a_result and text[start - 1] != "\n" and text.startswith("(", start):
        line = _line_of(text, start, [Token(STRAY, start, start)])  # as in `1-0 (Black resigned)`
    else:
        line = _line_of(text, start, _tokens(text, start))
    line.blanks = text.count("\n", at, start) - int(at > 0 and text[at - 1] != "\n")
    return line


def line_after(text: str, line: Line) -> Line:
    return line_at(text, line.end, is_finished(line))


def _end_of_line(text: str, at: i64) -> i64:
    return text.find("\n", at) + 1 or len(text)


def _tokens(text: str, at: i64) -> list[Token]:
    """The tokens of a line, with a STRAY one last.

    That is empty at the end of the line or at text that is no token. Otherwise the line goes on.
    """
    lexer_for = grammar("text").lexer_for
    tokens: list[Token] = []
    end = _end_of_line(text, at)
    wanted = "TAG"
    while len(tokens) < _ENOUGH_TOKENS or wanted != "TAG":
        token = lexer_for(wanted).token_at(text, at, end)
        if token.kind == STRAY and text.startswith("{", token.start, end):
            token = lexer_for("TAG").token_at(text, token.start, len(text))  # it may run over lines
        elif token.kind == STRAY and token.start == end and _is_wrapped(text, tokens):
            if tokens[-1].kind == "ON_TOP":  # what looked like a climb is two plies
                tokens[-2].kind = "PIECE"
            tokens[-1].kind, wanted, end = "MOVER", "WEST", _end_of_line(text, end)
            continue
        if token.kind == STRAY:
            return [*tokens, token]
        if token.kind == "OPEN" and tokens and _is_of_a_result(tokens[-1].kind):
            return [*tokens, Token(STRAY, token.start, token.end)]
        tokens.append(token)
        at, wanted = token.end, "WEST" if token.kind in _MOVERS else "TAG"
        if at > end:
            end = _end_of_line(text, at)
    return [*tokens, Token(STRAY, at, at + 1)]


def _is_wrapped(text: str, tokens: list[Token]) -> bool:
    """Whether a line breaks between a piece and its place."""
    if not tokens or tokens[-1].kind not in ("PIECE", "ON_TOP"):
        return False
    if text[tokens[-1].end : tokens[-1].end + 2].lstrip("\n").isdigit():  # by far the most common
        return False
    # A climb's place is a piece alone, so the line must show that it is one of running text.
    bug = text[tokens[-1].start + 1 : tokens[-1].start + 2].upper()
    may_climb = tokens[-1].kind == "PIECE" and bug in ("B", "M")
    climbs = may_climb and any(token.kind == "MOVER" for token in tokens)
    place = "<ON_TOP>(?! <BESIDE>)|<BESIDE>" if climbs else "<BESIDE>"
    return bool(grammar("text").pattern(rf" *\n *(?:{place})").match(text, tokens[-1].end))


def _line_of(text: str, start: i64, tokens: list[Token]) -> Line:
    stop = tokens.pop()
    if tokens and tokens[0].kind in _KINDS and not _starts_words(text, tokens, stop):
        return _heading(text, start, tokens, stop)
    if stop.end > stop.start or stop.start == len(text) or _ends_a_line(text, start, stop):
        return _play(start, stop.start, tokens) if tokens else Line(END, start, len(text))
    if not tokens and (sentence := grammar("text").pattern(_SENTENCE).match(text, start)):
        return _words(WORDS, text, start, start, sentence.end())
    # The words reach back to the last comment, tag or score, or to the start of the line.
    count = len(tokens)
    while count and not _is_a_boundary(text, tokens[count - 1]):
        count -= 1
    first = tokens[count].start if count < len(tokens) else stop.start
    last = _end_of_words(text, stop.start)
    words = text[first:last]
    if count:
        return _play(start, first, tokens[:count])
    if (
        words[0] == "["
        and re.match(r'\[\s*[A-Za-z]{3}|.*"', words)
        and not _is_a_bracketed_move(words)
    ):  # as in `[White Ann]`
        line = Line(TAGS, start, _end_of_line(text, last))  # an odd one, which the reader refuses
        line.names = re.findall(r"\w+", words[:40].lower())[:1]
        return line
    if _is_a_header(words):
        line = _words(HEADER, text, start, first, _end_of_words(text, first, r"[^\n]*"))
        line.names = [name.lower() for name, _ in headers_in(text[first : line.last])]
        return line
    if text[stop.start] not in "[{" and is_prose(words):
        is_a_remark = start > 0 and text[start - 1] != "\n" and text[start] in ";#"
        return _words(AFTERTHOUGHT if is_a_remark else WORDS, text, start, first, last)
    mark = max(text.rfind(";", start + 1, stop.start), text.rfind("# ", start + 1, stop.start))
    if mark > 0 and is_prose(text[mark + 1 : last]):  # as in `wS1 ; a quiet start`
        return _play(start, mark, [token for token in tokens if token.start < mark])
    if tokens and _is_a_header(text[stop.start : last]):
        return _play(start, stop.start, tokens)
    line = _words(MOVES, text, start, stop.start, last)
    line.tokens = [*tokens, stop]
    return line


def _ends_a_line(text: str, start: i64, stop: Token) -> bool:
    return stop.start > start and text[stop.start - 1] == "\n"


def _starts_words(text: str, tokens: list[Token], stop: Token) -> bool:
    """Whether a game type is only the first word of a title, as in `Base game`."""
    is_whole = stop.start == len(text) or text[stop.start - 1] == "\n"
    return tokens[0].kind == "GAME_TYPE" and not is_whole and len(tokens) < 3


def _is_a_boundary(text: str, token: Token) -> bool:
    """Whether words may start after a token. They may in `1-0 on points`, not in `Draw lots`."""
    is_a_score = token.kind in grammar("text").openers["score"] and not text[token.start].isalpha()
    return is_a_score or token.kind == "COMMENT" or token.kind == "TAG"


def _is_a_bracketed_move(words: str) -> bool:
    return '"' not in words and is_a_mistyped_move(words.partition("]")[0])


def _is_a_header(words: str) -> bool:
    """Whether words are a tag: `White: Ann`, but not `White: wA1` or `Event: Cup 2. bG1 -wS1`."""
    name, value = header_parts(words)
    if name in ("White", "Black"):
        is_play = grammar("text").pattern("<PASS>|<RESIGN>|<NAME> .* <NAME>").fullmatch(value)
        return not (is_play or is_a_mistyped_move(value))
    return name in ("Setup", "Position") or (name != "" and not holds_a_move(value))


def _end_of_words(text: str, at: i64, rest: str = r"[\[{][^\n]*|[^\n{]*") -> i64:
    """Where words end: at the end of their line, or at a comment."""
    found = grammar("text").pattern(rest).match(text, at)
    return at + max(len(found[0].rstrip()) if found else 0, 1)


def _words(kind: i64, text: str, start: i64, first: i64, last: i64) -> Line:
    end = _end_of_line(text, last)
    line = Line(kind, start, last if text[last:end].strip() else end)
    line.first, line.last = first, last
    return line


def _heading(text: str, start: i64, tokens: list[Token], stop: Token) -> Line:
    """The tags and comments that a line starts with."""
    line = Line(_KINDS[tokens[0].kind], start, stop.start)
    line.first, line.last = tokens[0].start, tokens[0].end
    for token in tokens:
        if token.kind not in _KINDS:
            line.end = token.start
            break
        if token.kind == "TAG":
            line.kind = TAGS
            line.names.append(tag_parts(text, token)[0].lower())
    return line


def _play(start: i64, end: i64, tokens: list[Token]) -> Line:
    play = [token for token in tokens if token.kind not in _KINDS]
    kinds = {token.kind for token in play} - {"NUMBER", "CLOCK"}
    is_a_result = all(_is_of_a_result(kind) for kind in kinds)
    line = Line(COMMENT if not kinds else RESULT if is_a_result else MOVES, start, end)
    line.tokens = play
    return line


def is_finished(line: Line) -> bool:
    """Whether a line ends with a result."""
    return len(line.tokens) > 0 and _is_of_a_result(line.tokens[-1].kind)


def _is_of_a_result(kind: str) -> bool:
    openers = grammar("text").openers
    return kind in openers["score"] or kind in openers["result"] or kind in openers["how"]


def with_players_as_sides(text: str) -> str:
    """One game's text, in which `Bob resigns` reads as `Black resigns` if Bob is Black.

    Only what follows the start of the play is changed, since `Ann wins` above it is a title.
    """
    if not grammar("text").pattern(NAMED_RESULT).search(text):
        return text
    tags, play = tags_above_the_play(text)
    return text[:play] + with_sides(text[play:], tags)


def tags_above_the_play(text: str) -> tuple[dict[str, str], int]:
    """The tags above one game's first move, and where the line of that move starts."""
    tags: dict[str, str] = {}
    line = line_at(text, 0)
    while line.kind != END and line.kind != MOVES:
        if line.kind == HEADER:
            tags.update(headers_in(text[line.first : line.last]))
        elif line.kind == TAGS:
            for tag in grammar("text").pattern("<TAG>").finditer(text, line.start, line.end):
                name, value = tag_parts(text, Token("TAG", tag.start(), tag.end()))
                tags[name.title()] = value
        line = line_after(text, line)
    return tags, int(line.start)


def first_move(text: str, line: Line) -> list[Token]:
    """A line's tokens from its first piece on, if that is alone and numbered 1 or not at all."""
    tokens = [token for token in line.tokens[:6] if token.kind not in BEFORE_A_MOVE]
    numbered = len(tokens) > 1 and tokens[0].kind == "NUMBER"
    if numbered and not re.match(r"0*1\b", text[tokens[0].start : tokens[0].end]):
        return []
    tokens = tokens[int(numbered) :]
    if line.tokens and line.tokens[-1].kind == STRAY and tokens[0].kind != "PIECE":
        words = text[line.start : line.last]
        is_one = numbered and tokens[0].kind == STRAY and not is_a_mistyped_ending(words)
        return tokens if is_one or is_a_mistyped_piece(words) else []
    return tokens if tokens and tokens[0].kind in ("PIECE", "SMUDGED_MOVE", "QUERIES") else []
