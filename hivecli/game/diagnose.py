"""The finding for a refused move: the reason, what would work, and a likely fix."""

from collections.abc import Iterator

from hivecli.diagnostics.findings import ERROR, Evidence, Finding
from hivecli.diagnostics.words import listed
from hivecli.formats.notation import describe, move_text, place_text, spell
from hivecli.formats.record import NOWHERE, ON_TOP, PASSING, WrittenMove
from hivecli.game.explain import Refusal, explain, explain_piece, wrong_turn
from hivecli.game.resolve import NO_PLACE, Resolver
from hivecli.rules.grid import NO_CELL, OPPOSITE
from hivecli.rules.history import History
from hivecli.rules.pieces import NO_SIDE, PIECE_NAMES, SIDE_NAMES, army, like_pieces
from hivecli.rules.position import PASS, cell_of, piece_of

_MOST_PLACES = 8
# A fix that lets this many later moves replay has shown enough.
_LOOK_AHEAD = 400
# Writing `/` for `\` or `\` for `/`, by direction.
_OTHER_SLASH = {1: 5, 5: 1, 2: 4, 4: 2}


def diagnose(resolver: Resolver, written: WrittenMove, rest: list[WrittenMove]) -> Finding:
    history = resolver.history
    move = resolver.resolve(written)
    code, message, blockers = _refusal(resolver, written, move)
    finding = Finding(ERROR, code, message, written.span(), len(history.moves) + 1)
    target = cell_of(move) if 0 <= move != PASS else NO_CELL
    finding.evidence = Evidence(history.copy(), written.piece, target, blockers)
    if code != "game-over":
        finding.help = _what_would_work(history, written.piece, code)
        _suggest_fix(finding, resolver, written, rest[:_LOOK_AHEAD], len(rest) > _LOOK_AHEAD)
    return finding


def _refusal(resolver: Resolver, written: WrittenMove, move: int) -> Refusal:
    history, position = resolver.history, resolver.history.position
    if refusal := explain_piece(history, written.piece):
        return refusal
    if written.side not in (NO_SIDE, position.side):
        return Refusal(
            "wrong-turn",
            f"it is {SIDE_NAMES[position.side]}'s turn, but {SIDE_NAMES[written.side]} plays",
        )
    if move >= 0:
        refusal = None if history.allows(move) else explain(history, move)
        if refusal and (refusal.code != "movement" or not resolver.climbs_by_a_mark(written, move)):
            return refusal
        top = position.top(cell_of(move))
        return Refusal(
            "occupied",
            f"{PIECE_NAMES[top]} is already there: under tournament rules a mark means an empty "
            "cell, and a climb names the piece that it climbs on",
            [top],
        )
    name = PIECE_NAMES[written.piece]
    if move == NO_PLACE:
        return Refusal(
            "syntax", f"expected a place after {name}: only the first move is a piece alone"
        )
    if written.piece >> 4 != position.side and not history.moves_of(written.piece):
        return wrong_turn(position, written.piece)
    in_game = army(position.game_type) >> written.reference & 1
    return Refusal(
        "unknown-reference",
        f"{name} is put by {PIECE_NAMES[written.reference]}, which is not on the table: "
        + ("it is still in hand" if in_game else "it is not in this game"),
    )


def _what_would_work(history: History, piece: int, code: str) -> list[str]:
    position = history.position
    side = SIDE_NAMES[position.side]
    if not position.placed:
        return [f"the first move is one of {side}'s pieces alone, such as {side[0].lower()}S1"]
    if piece != PASSING and (moves := history.moves_of(piece)):
        places = [place_text(describe(position, move)) for move in moves]
        more = f" and {len(places) - _MOST_PLACES} more" if len(places) > _MOST_PLACES else ""
        verb = "be placed at" if position.hand >> piece & 1 else "go to"
        return [f"{PIECE_NAMES[piece]} can {verb}: {', '.join(places[:_MOST_PLACES])}{more}"]
    legal = history.legal_moves()
    if legal == [PASS]:
        return [f"{side} has no legal move, and must pass"]
    if code == "queen-deadline":
        return _what_would_work(history, position.side << 4, "")
    if code == "wrong-turn":
        return [f"is {side}'s move missing before this one?"]
    if piece == PASSING:
        return [f"{side} could play {spell(position, legal[0])}, for one"]
    pieces = [PIECE_NAMES[other] for other in sorted({piece_of(move) for move in legal})]
    return [f"{PIECE_NAMES[piece]} has no legal move here; {side} can play {listed(pieces, 'or')}"]


def _slips(written: WrittenMove) -> Iterator[tuple[int, int, int, str]]:
    """Each (piece, place, reference) that is one small slip away, the likeliest first."""
    piece, place, reference = written.piece, written.place, written.reference
    if place in _OTHER_SLASH:
        yield piece, _OTHER_SLASH[place], reference, "the slash leans the other way"
    if place < ON_TOP:
        yield piece, OPPOSITE[place], reference, "the mark goes on the other side"
    for other in like_pieces(piece):
        yield other, place, reference, "another number"
    if place <= ON_TOP:
        for other in like_pieces(reference):
            yield piece, place, other, "another number"
        yield piece, place, reference ^ 16, "the other colour"
    yield piece ^ 16, place, reference, "the other colour"
    if place <= ON_TOP:
        for other in range(ON_TOP):
            yield piece, other, reference, "a missing mark" if place == ON_TOP else "another mark"
        yield piece, ON_TOP, reference, "no mark"


def _suggest_fix(
    finding: Finding, resolver: Resolver, written: WrittenMove, rest: list[WrittenMove], more: bool
) -> None:
    if written.piece == PASSING or written.place > NOWHERE:
        return
    history = resolver.history
    plies = len(history.moves)
    fixes = []
    for piece, place, reference, slip in _slips(written):
        fix = WrittenMove(piece, place, reference, 0, 0)
        if resolver.play(fix):
            followed = next(
                (n for n, move in enumerate(rest) if not resolver.play(move)), len(rest)
            )
            history.rewind(plies)
            fixes.append((followed, move_text(fix), slip))
    if not fixes:
        return
    followed, text, slip = max(fixes, key=lambda fix: fix[0])
    if rest and not followed:
        return
    finding.fix = text
    question = f"did you mean `{text}` ({slip})?"
    if rest and followed == len(rest) and not more:
        question += " The rest of the game then replays."
    elif rest:
        question += f" The next {followed} of the moves then replay."
    finding.help.append(question)
