"""Syntax errors in words: what was expected where a grammar stopped."""

import re

from hivecli.diagnostics.findings import ReadError, header_error
from hivecli.diagnostics.words import listed
from hivecli.formats.text.split import MARK, PIECE
from hivecli.rules.pieces import BUG_LETTERS, GAME_TYPE_NAMES, PIECE_NAMES

_PLACES = "a place is a piece with one mark, before or after it: wQ- -wQ wQ/ /wQ wQ\\ \\wQ"
_PIECES = "a piece is w or b, a bug (Q S B G A M L P) and, for S, B, G and A, a number"
_CHESS = r"\b1\.\s*(?:[a-h][34]|N[acfh]3)\b"


def _has(pattern: str, text: str) -> bool:
    return re.search(pattern, text, re.IGNORECASE) is not None


def quoted(text: str) -> str:
    text = text.strip().partition("\n")[0]
    return f"`{text[:40]}…`" if len(text) > 40 else f"`{text}`"


def complain(grammar: str, text: str, at: int, found: str) -> ReadError:
    """`found` is the type of the token that was out of place, or empty if no token matched."""
    if grammar == "sgf":
        return _sgf(text, at, found)
    if grammar == "hop":
        return _hop(text, at, found)
    if found == "$END" and grammar == "text":
        return ReadError("expected `)` to close a variation, but the game ends", (at - 1, at))
    if found == "$END":
        return no_game("expected a game string here", (text.rfind("\n", 0, at) + 1, at))
    if grammar == "text" and (error := _text(text, at, found)):
        return error
    if found in ("GAME_TYPE", "STATE", "TURN"):
        return _expected(
            "a move",
            text,
            at,
            "a game string is one line: game type, state, turn, moves, parted by semicolons",
        )
    return _move(grammar, text, at)


def no_game(
    why: str = "there are no moves and no tags here", span: tuple[int, int] = (0, 0)
) -> ReadError:
    return header_error(f"no game found: {why}", span, "no-game")


def _expected(what: str, text: str, at: int, hint: str = "") -> ReadError:
    word = re.match(r"[^\s;,]+|.?", text[at : at + 80], re.DOTALL)
    end = at + (word.end() if word else 0)
    return ReadError(f"expected {what}, but found {quoted(text[at:end])}", (at, end), hint=hint)


def _text(text: str, at: int, found: str) -> ReadError | None:
    line = text[at : at + 200].partition("\n")[0]
    span = (at, at + len(line))
    if re.search(_CHESS, text[max(at - 8, 0) : at + 16]):
        return ReadError("this is a chess game, not a Hive game", span, "not-hive")
    if found == "PLIES":
        return ReadError("the game is over: a result is given before this move", span, "game-over")
    if found == "CLOSE":
        return ReadError("expected a move, but found `)` with no variation open", (at, at + 1))
    if found == "TAGS":
        return ReadError("expected a move, but found a tag: tags come before the moves", span)
    if line.startswith("{"):
        return ReadError("expected `}` to close this comment", (at, at + 1))
    if _has(r"^\[\s*[a-z]{3}", line) and not _has(r"^\[[wb]\w{1,2}[ \]]", line):
        message = f'expected a tag such as [White "name"], but found {quoted(line)}'
        return header_error(message, span)
    return None


def _move(grammar: str, text: str, at: int) -> ReadError:
    # Step over a move number, an opening bracket and a good piece, to point at the bad word.
    lead = re.match(r"\(?\s*(?:[0-9]+[.):]*[ \t]*(?=[a-zA-Z\[]))?\[?", text[at : at + 80])
    at += lead.end() if lead else 0
    if grammar == "uhp" and (good := re.match(rf"(?i){PIECE}[ \t]+", text[at : at + 80])):
        at += good.end()
        if move := re.match(rf"(?i){MARK}?{PIECE}{MARK}?[ \t]+(?=\S)", text[at : at + 80]):
            return _expected("`;` before the next move", text, at + move.end())
    before = text[max(at - 80, 0) : at]
    word = re.split(r"[\s;,]", text[at : at + 80])[0]
    mover = re.search(rf"(?i)(?:^|[\s;,.\[(])({PIECE})[ \t]+\Z", before)
    if mover:
        hint = _PLACES if _has(PIECE, word) or _has(rf"^{MARK}+$", word) else _PIECES
        return _expected(f"a place after {mover[1]}", text, at, hint)
    if _has(rf"^{PIECE}{MARK}?{PIECE}", word):
        return _expected("a move", text, at, "put a space between the piece and its place")
    if _has(rf"^(?:{MARK}{PIECE}|{PIECE}{MARK})$", word):
        return _expected("a piece before this place", text, at, "a move is a piece, then a place")
    if grammar == "uhp" and not before.rpartition("\n")[2].strip() and len(word) > 3:
        return _expected(f"a game type ({listed(GAME_TYPE_NAMES, 'or')}) or a move", text, at)
    hint = "words among the moves go in braces, {like this}" if _has("[a-z]{4}", word) else _PIECES
    return _expected("a move, such as `wA1 -bQ`, or `pass`", text, at, hint)


def no_such_piece(name: str, span: tuple[int, int]) -> ReadError:
    """For a word with the shape of a piece, such as wA or wS3."""
    like = [other for other in PIECE_NAMES if other.lower().startswith(name[:2].lower())]
    if len(name) == 2:
        return ReadError(f"expected a number after {name}: {listed(like, 'or')}", span)
    return ReadError(
        f"there is no {name}: a side has only {listed(like)}", span, "piece-not-in-game"
    )


def no_such_command(text: str, span: tuple[int, int]) -> ReadError:
    message = f"expected a command such as `Dropb wA1 N 13 .` or `Done`, but found {quoted(text)}"
    return ReadError(message, span)


def _sgf(text: str, at: int, found: str) -> ReadError:
    rest = text[at:]
    if found == "$END" or ("]" not in rest and ")" not in rest):
        end = len(text.rstrip())
        return ReadError(
            "the SGF stops in mid-game: expected more commands, or a closing `)`",
            (max(end - 1, 0), end),
            hint="the file was probably cut short when it was copied or downloaded",
        )
    if command := re.match(r"(?i)P[01]\[([^\]\n]*)\]?", rest):
        return no_such_command(command[1], (at, at + command.end()))
    return _expected("an SGF node such as `; P0[3 Done]`, or a closing `)`", text, at)


def _hop(text: str, at: int, found: str) -> ReadError:
    hint = "a HOP position is [game type,]walk,side, such as base,QA-a,b"
    if found == "$END":
        return ReadError(
            "expected `,w` or `,b` to end the position", (max(at - 1, 0), at), hint=hint
        )
    if text[at] in "dD":
        return ReadError("the dragonfly is not supported", (at, at + 1), "unsupported")
    what = f"a bug ({' '.join(BUG_LETTERS)}), a turn, a branch such as `2+`, or `,w` or `,b`"
    return _expected("`)` after some bugs" if found == "SIDE" else what, text, at, hint)
