"""Finds where one game of a text or PGN file ends.

A game is lines of play, with other lines between and around them: tags, titles and comments.
The next game starts at a first move or at its own tags, and takes its heading with it.
"""

import re
from typing import Final, final

from hivecli.formats.guess.lines import (
    COMMENT,
    END,
    HEADER,
    MOVES,
    NAMED_RESULT,
    PLAIN_MOVES,
    PLAIN_TAGS,
    RESULT,
    TAGS,
    WORDS,
    Line,
    first_move,
    is_finished,
    line_after,
    line_at,
    tags_above_the_play,
    with_players_as_sides,
)
from hivecli.formats.results import may_tell_a_result, parse_result
from hivecli.formats.syntax.parser import MORE, Token, grammar
from hivecli.formats.tags import CLAIM_TAGS, START_TAGS

_COMMENT_CUT_SHORT: Final = r"\{(?:[^{}]++|\{[^{}]*+\})*+(?:\{[^{}]*+)?\Z"
_OPENS_A_GAME: Final = r"(?i)\W*(?:game|round|puzzle|problem|board|no)\W{0,3}\d|.*\s(?:v|vs)\.?\s"
_LOOK_AHEAD: Final = 512
_HEADING_TO_GO_BY: Final = 4096  # characters, in which the players are looked for
# A PGN game as programs write it, up to the next one or the end. It need not be taken line by line.
_PLAIN_GAME: Final = (
    rf"(?=(\[GameType |\[Event )){PLAIN_TAGS}\n1\. w\w++\n(?:{PLAIN_MOVES}|[0-9]++\. pass\n)++"
    r"\n(?:<score>|<UNFINISHED>)\n++(?=\1|\Z)"
)

_RESULT_TAGS: Final = {"result", "termination"}
_PUZZLE_TAGS: Final = {name.lower() for name in CLAIM_TAGS}
_CLOSING_TAGS: Final = _RESULT_TAGS | _PUZZLE_TAGS
STARTING_TAGS: Final = {name.lower() for name in START_TAGS}


def end_of_game(text: str, start: int, final: bool) -> int:
    """Where the game at `start` ends. `final` says that no more text follows."""
    plain = text.startswith("[", start) and grammar("text").pattern(_PLAIN_GAME).match(text, start)
    if plain and (final or plain.end() < len(text)):
        return int(plain.end())
    game = _Game(text, start)
    line = line_at(text, start)
    while final or (line.end + _LOOK_AHEAD < len(text) and not _is_cut_short(text, line)):
        end = game.take(line)
        if end != MORE:
            return end
        line = line_after(text, line)
    return MORE


def _is_cut_short(text: str, line: Line) -> bool:
    is_open = line.kind == MOVES and text[line.first] == "{"
    return is_open and re.compile(_COMMENT_CUT_SHORT).match(text, line.first) is not None


def _names(lines: list[Line]) -> set[str]:
    return {name for line in lines for name in line.names}


@final
class _Game:
    def __init__(self, text: str, start: int) -> None:
        self.text: Final = text
        self.start: Final = start
        self.may_name_a_result = True  # only the first words that look like one are tried
        self.has_a_title = False
        self.names: set[str] = set()  # of its tags
        self.moves: Final[list[Line]] = []  # its first two lines of moves
        self.play: Line | None = None  # its last line of moves or of a result
        self.below: list[Line] = []  # the lines since then, which may be the next game's
        # The tags in those lines, above the last blank one and under it.
        self.earlier: set[tuple[int, str]] = set()
        self.latest: set[tuple[int, str]] = set()

    def take(self, line: Line) -> int:
        """Where the game ends, if this line shows that. Otherwise MORE."""
        if line.kind == END:
            return self._before_tags_alone(self.below)
        if line.kind == WORDS and self.play is None:
            self.has_a_title = True
        if line.kind == WORDS and self.moves and self.may_name_a_result:
            self._try_as_a_result(line)
        if line.kind != MOVES and line.kind != RESULT:
            return self._take_other(line)
        if self.play is not None and (line.tokens or self.below or line.blanks > 0):
            heading = self.below[self._own_lines(self.below, line) :]
            if self._starts_a_game(self.play, heading, line):
                return heading[0].start if heading else line.start
        if self.below:
            self.names |= _names(self.below)
            self.below, self.earlier, self.latest = [], set(), set()
        self.play = line
        if line.kind == MOVES and len(self.moves) < 2:
            self.moves.append(line)
        return MORE

    def _try_as_a_result(self, line: Line) -> None:
        """Make a result of words such as `Bob resigns`, unless the next game's tags have begun."""
        if not grammar("text").pattern(NAMED_RESULT).search(self.text, line.first, line.last):
            return
        self.may_name_a_result, start = False, self.start
        result = line_at(with_players_as_sides(self.text[start : line.end]), line.start - start)
        if result.kind == RESULT and not _names(self.below):
            line.kind = RESULT
            line.tokens = [Token(t.kind, start + t.start, start + t.end) for t in result.tokens]

    def _take_other(self, line: Line) -> int:
        """Take a line that is not play. A tag that comes again in a new paragraph starts a game."""
        lines = self.below
        if line.blanks > 0:
            self.earlier |= self.latest
            self.latest = set()
        lines.append(line)
        tags = [(int(line.kind), name) for name in line.names]
        self.latest.update(tags)
        if self.earlier.isdisjoint(tags):
            return MORE
        first = len(lines) - 1
        while first and lines[first].blanks <= 0:
            first -= 1
        while first > 1 and not lines[first - 1].names and lines[first - 1].blanks > 0:
            first -= 1  # its titles
        return min(self._before_tags_alone(lines[:first]), lines[first].start)

    def _own_lines(self, lines: list[Line], after: Line | None) -> int:
        """How many of the lines under a game's play are its own. `after` is the play to come."""
        if not lines:
            return 0
        blanks = [line.blanks > 0 for line in lines] + [after is not None and after.blanks > 0]
        count = 0
        while count < len(lines) and not blanks[count] and self._closes(lines[count], any(blanks)):
            count += 1
        if count < len(lines) and blanks[count + 1] and self._is_about_its_end(lines[count]):
            count += 1
        # Then whole paragraphs of results, goals and solutions, unless the next game needs them.
        while count < len(lines):
            end = count + 1
            while end < len(lines) and not blanks[end]:
                end += 1
            names = _names(lines[count:end])
            if not names or not names <= _CLOSING_TAGS:
                break
            is_new = self.names.isdisjoint(names)
            if after is not None and after.kind == MOVES:
                ends_it = not blanks[count] or (blanks[end] and lines[count].kind != TAGS)
                if not _names(lines[end:]) and not (is_new and ends_it and names <= _RESULT_TAGS):
                    break
                if blanks[count] and not is_new:
                    break
            count = end
        return count

    def _is_about_its_end(self, line: Line) -> bool:
        """Whether words such as `Black had to leave` are about this game, which has no result.

        If this game has a title, the words are taken for the next game's.
        """
        if line.kind != WORDS or self.has_a_title or self.play is None or is_finished(self.play):
            return False
        words = self.text[line.first : line.last][:120]
        if re.match(_OPENS_A_GAME, words) or not self.names.isdisjoint(_PUZZLE_TAGS):
            return False
        tags = tags_above_the_play(self.text[self.start : self.start + _HEADING_TO_GO_BY])[0]
        return not parse_result(tags.get("Result", "")) and may_tell_a_result(words, tags)

    def _closes(self, line: Line, blank_follows: bool) -> bool:
        """Whether a line straight under a game's play is that game's."""
        if line.blanks < 0 or line.kind == COMMENT:
            return True
        if line.kind == HEADER or line.kind == TAGS:
            return line.kind == HEADER and not (_RESULT_TAGS - self.names).isdisjoint(line.names)
        return blank_follows and not re.match(
            _OPENS_A_GAME, self.text[line.first : line.last][:120]
        )

    def _before_tags_alone(self, lines: list[Line]) -> int:
        """Where the game ends, if tags with no moves follow it.

        They are a game of their own only if they say who played, or from what position.
        """
        theirs = lines[self._own_lines(lines, None) :]
        if self.play is None or not theirs:
            return len(self.text)
        names = _names(theirs)
        apart = theirs[0].blanks > 0 or is_finished(self.play)
        bracketed = any(line.kind == TAGS for line in theirs)
        is_a_game = (
            not names.isdisjoint(STARTING_TAGS)
            or not (names - _CLOSING_TAGS).isdisjoint(self.names)
            or (apart and bracketed and ("gametype" in names or names >= {"white", "black"}))
        )
        return theirs[0].start if is_a_game else len(self.text)

    def _starts_a_game(self, play: Line, heading: list[Line], line: Line) -> bool:
        names, finished = _names(heading), is_finished(play)
        parted = line.blanks > 0 or any(other.blanks > 0 for other in heading)
        bracketed = any(other.kind == TAGS for other in heading)
        if not names.isdisjoint(STARTING_TAGS):
            return True
        if bracketed and (parted or finished or not names.isdisjoint(self.names)):
            return True
        if finished and parted and line.kind == MOVES:
            return True
        in_a_variation = len(play.tokens) > 0 and play.tokens[-1].kind == "OPEN"
        if line.blanks < 0 and not heading:
            return False
        if in_a_variation or not (self.moves or finished) or not first_move(self.text, line):
            return False
        titled = any(other.kind != COMMENT for other in heading)
        return titled or finished or self._is_set_apart(line, parted)

    def _is_set_apart(self, line: Line, parted: bool) -> bool:
        """Whether a piece alone, with no heading, starts a game and has not just lost its place.

        It does in `1. wS1` or `wS1 .`, or if the next move answers it: `wS1 bG1 -wS1`.
        """
        text, move = self.text, first_move(self.text, line)
        below = line_at(text, line.end)
        only = self.moves[0] if len(self.moves) == 1 else None
        is_doubled = only is not None and text[only.start : only.end] == text[line.start : line.end]
        if is_doubled and self.names and below.blanks > 0:
            return False
        piece, *rest = [text[token.start : token.end] for token in move]
        is_answered = len(rest) > 1 and move[1].kind == "MOVER" and piece in rest[1]
        is_certain = line.tokens[0].kind == "NUMBER" or rest[:1] == ["."] or is_answered
        if not parted:
            return (
                is_certain and not self.names and (only is None or (is_answered and not is_doubled))
            )
        while below.kind == COMMENT:
            below = line_at(text, below.end)
        return is_certain or (below.kind == MOVES and line.blanks > below.blanks)
