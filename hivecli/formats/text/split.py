"""Finds where one game of a text or PGN file ends, from the scanner's tokens.

A game is lines of play, with lines of heading between and around them: tags, titles and comments.
The next game starts at a first move or at its own tags, and takes its heading with it.
"""

from typing import Final, final

from mypy_extensions import i64

from hivecli.formats.syntax.parser import MORE, STRAY, Token, grammar
from hivecli.formats.text.prose import is_heading
from hivecli.formats.text.scan import Scanner, field_of, tag_parts

_COMMENT_CUT_SHORT: Final = r"\{(?:[^{}]++|\{[^{}]*+\})*+(?:\{[^{}]*+)?\Z"
_LOOK_AHEAD: Final = 512

_OF_A_HEADING: Final = ["TAG", "HEADER", "GAME_TYPE", "TITLE", "REMARK", "COMMENT"]
_RESULT_TAGS: Final = {"result", "termination", "winner"}
_CLOSING_TAGS: Final = _RESULT_TAGS | {"winin", "wininplies", "defendin", "solution"}
_STARTING_TAGS: Final = {"position", "setup"}


@final
class _Line:
    """A line of heading. `parted` says that a blank line is above it."""

    def __init__(self, text: str, start: int, tokens: list[Token], parted: bool) -> None:
        self.start = start
        self.parted = parted
        self.first = tokens[0]
        self.names: list[str] = []  # of its tags, in lower case
        self.bracketed = text[tokens[0].start] == "["
        for token in tokens:
            if token.kind == "TAG":
                self.names.append(tag_parts(text, token)[0].lower())
            elif token.kind == "HEADER":
                self.names.append(field_of(text[token.start : token.end])[0].lower())


def _names(lines: list[_Line]) -> set[str]:
    return {name for line in lines for name in line.names}


def _end_of_paragraph(lines: list[_Line], first: int) -> int:
    end = first + 1
    while end < len(lines) and not lines[end].parted:
        end += 1
    return end


def end_of_game(text: str, start: int, final: bool) -> int:
    """Where the game at `start` ends. `final` says that no more text follows."""
    splitter = _Splitter(text, start, final)
    end = splitter.run()
    return end if final or splitter.scanner.at + _LOOK_AHEAD < len(text) else MORE


@final
class _Splitter:
    def __init__(self, text: str, start: int, final: bool) -> None:
        self.text: Final = text
        self.final: Final = final
        self.scanner: Final = Scanner(text, start, len(text))
        self.names: set[str] = set()  # the game's tags so far
        self.heading: list[
            _Line
        ] = []  # the lines since the last play, which may be the next game's
        self.earlier: set[str] = set()  # the tags in those lines, above the last blank one
        self.latest: set[str] = set()  # and below it
        self.blanks: i64 = 0  # just above
        self.played = False
        self.move_lines: i64 = 0
        self.first_line = ""
        self.last_kind = ""  # of the last token of play

    def run(self) -> int:
        text, scanner = self.text, self.scanner
        while scanner.at < len(text):
            # In the midst of play, a move with a place can start no game.
            in_play = self.move_lines > 0 and not self.heading and not self._is_finished()
            if in_play and scanner.skip_known_lines():
                self.move_lines, self.blanks, self.last_kind = self.move_lines + 1, 0, "AFTER"
            start = scanner.at
            tokens = scanner.line()
            if not tokens:
                self.blanks += 1
                continue
            if self._is_cut_short(tokens[-1]):
                return MORE
            end = self._take(start, tokens)
            if end != MORE:
                return end
            self.blanks = 0
        return self._end_before_tags_alone(self.heading) if self.played else len(text)

    def _is_cut_short(self, token: Token) -> bool:
        if self.final or token.kind != STRAY or self.text[token.start] != "{":
            return False
        return grammar("text").pattern(_COMMENT_CUT_SHORT).match(self.text, token.start) is not None

    def _is_finished(self) -> bool:
        return self.last_kind == "SCORE" or self.last_kind == "OUTCOME"

    def _take(self, start: int, tokens: list[Token]) -> int:
        """Where the game ends if this line shows that, and otherwise MORE."""
        count = 0
        while count < len(tokens) and tokens[count].kind in _OF_A_HEADING:
            count += 1
        if _is_a_broken_tag(self.text, tokens[-1]):
            count = len(tokens)
        if count:
            end = self._take_heading(_Line(self.text, start, tokens[:count], self.blanks > 0))
            if end != MORE:
                return end
        if count == len(tokens):
            return MORE
        play = [token for token in tokens[count:] if token.kind not in _OF_A_HEADING]
        if play and (len(play) > 1 or play[0].kind != "NUMBER"):
            return self._take_play(start, play)
        return MORE

    def _take_heading(self, line: _Line) -> int:
        """A tag that comes again in a new paragraph starts a game after one with no moves."""
        if line.parted:
            self.earlier |= self.latest
            self.latest = set()
        self.heading.append(line)
        repeats = False
        for name in line.names:
            marked = name if line.bracketed else name + ":"
            self.latest.add(marked)
            repeats = repeats or marked in self.earlier
        if not repeats:
            return MORE
        first = len(self.heading) - 1
        while first and not self.heading[first].parted:
            first -= 1
        while first > 1 and not self.heading[first - 1].names and self.heading[first - 1].parted:
            first -= 1
        end = self._end_before_tags_alone(self.heading[:first]) if self.played else len(self.text)
        return min(end, self.heading[first].start)

    def _take_play(self, start: int, play: list[Token]) -> int:
        if self.played:
            has_moves = any(token.kind not in ("SCORE", "OUTCOME", "NUMBER") for token in play)
            theirs = self.heading[self._last_lines(self.heading, has_moves) :]
            if self._starts_a_game(play, theirs):
                return theirs[0].start if theirs else start
        if self.heading:
            self.names |= _names(self.heading)
            self.heading, self.earlier, self.latest = [], set(), set()
        self.played = True
        self.last_kind = play[-1].kind
        if any(token.kind == "PIECE" or token.kind == STRAY for token in play):
            self.move_lines += 1
            self.first_line = self.first_line or self.text[play[0].start : play[-1].end]
        return MORE

    def _last_lines(self, lines: list[_Line], moves_follow: bool) -> int:
        """How many of the lines after a game's play are still its own."""
        if not lines:
            return 0
        blank_follows = self.blanks > 0 or any(line.parted for line in lines)
        count = 0
        while count < len(lines) and not lines[count].parted:
            if not self._is_a_closing_line(lines[count], blank_follows):
                break
            count += 1
        last_tagged = max([index for index, line in enumerate(lines) if line.names], default=-1)
        while count < len(lines):
            end = _end_of_paragraph(lines, count)
            first, names = lines[count], _names(lines[count:end])
            if not names or not names <= _CLOSING_TAGS:
                break
            is_new = self.names.isdisjoint(names)
            stands_alone = end < len(lines) or self.blanks > 0
            ends_it = not first.parted or (stands_alone and not first.bracketed)
            if moves_follow and last_tagged < end:
                if not (is_new and ends_it and names <= _RESULT_TAGS):
                    break
            elif moves_follow and first.parted and not is_new:
                break
            count = end
        return count

    def _is_a_closing_line(self, line: _Line, blank_follows: bool) -> bool:
        """For a line straight under a game's play."""
        kind = line.first.kind
        if kind == "HEADER":
            return line.names[0] in _RESULT_TAGS and line.names[0] not in self.names
        if kind == "TITLE" or kind == "REMARK":
            return blank_follows and not is_heading(self.text[line.first.start : line.first.end])
        return kind == "COMMENT" and not line.names

    def _end_before_tags_alone(self, lines: list[_Line]) -> int:
        """Tags with no moves under them are a game only if they say who played, or from where."""
        theirs = lines[self._last_lines(lines, False) :]
        names = _names(theirs)
        bracketed = any(line.bracketed for line in theirs)
        apart = bool(theirs) and (theirs[0].parted or self._is_finished())
        is_a_game = (
            not names.isdisjoint(_STARTING_TAGS)
            or not (names - _CLOSING_TAGS).isdisjoint(self.names)
            or (apart and bracketed and ("gametype" in names or names >= {"white", "black"}))
        )
        return theirs[0].start if is_a_game else len(self.text)

    def _starts_a_game(self, play: list[Token], heading: list[_Line]) -> bool:
        names = _names(heading)
        parted = self.blanks > 0 or any(line.parted for line in heading)
        if not names.isdisjoint(_STARTING_TAGS):
            return True
        if any(line.bracketed for line in heading) and (
            parted or self._is_finished() or not names.isdisjoint(self.names)
        ):
            return True
        if self._is_finished() and parted and play[-1].kind not in ("SCORE", "OUTCOME"):
            return True
        if self.last_kind == "OPEN" or not (self.move_lines or self._is_finished()):
            return False
        titled = any(line.first.kind != "COMMENT" for line in heading)
        return self._is_a_first_move(play, titled or self._is_finished(), parted)

    def _is_a_first_move(self, play: list[Token], announced: bool, parted: bool) -> bool:
        """A move that has lost its place looks the same, so something must set a game apart."""
        text = self.text
        number = text[play[0].start : play[0].end] if play[0].kind == "NUMBER" else ""
        move = [token for token in play[:5] if token.kind not in ("NUMBER", "LEFT_BRACKET")]
        if not move or (number and number.rstrip(".):\u2026").lstrip("0") != "1"):
            return False
        after = move[1].kind if len(move) > 1 else ""
        alone = move[0].kind == "PIECE" and after not in ("BEFORE", "AFTER", "ON_TOP")
        if not alone and move[0].kind != STRAY:
            return False
        if announced:
            return alone or bool(number) or self._play_follows()
        line = text[play[0].start : play[-1].end]
        blanks_below = self._blanks_below()
        if self.move_lines == 1 and line == self.first_line and self.names and blanks_below:
            return False  # the first line twice, in a file with blank lines all through
        is_certain = bool(number) or after == "DOT" or _is_an_opening(text, move)
        if not parted:
            is_doubled = self.move_lines == 1 and (line == self.first_line or len(move) < 3)
            return is_certain and not self.names and not is_doubled
        return is_certain or (self.blanks > blanks_below and self._play_follows())

    def _blanks_below(self) -> int:
        below = self.text[self.scanner.at : self.scanner.at + _LOOK_AHEAD]
        return below[: len(below) - len(below.lstrip())].count("\n")

    def _play_follows(self) -> bool:
        at = self.scanner.at
        scanner = Scanner(self.text, at, min(at + _LOOK_AHEAD, len(self.text)))
        while scanner.at < scanner.end:
            kinds = [token.kind for token in scanner.line()]
            if kinds and kinds[0] not in ("COMMENT", "REMARK"):
                return "PIECE" in kinds or STRAY in kinds
        return False


def _is_a_broken_tag(text: str, token: Token) -> bool:
    return token.kind == STRAY and text[token.start] == "["


def _is_an_opening(text: str, move: list[Token]) -> bool:
    """Whether a line starts with a piece alone, and another put against it."""
    if len(move) < 3 or move[1].kind != "PIECE":
        return False
    return text[move[0].start : move[0].end] in text[move[2].start : move[2].end]
