"""Makes the finding for a refused move: the reason, and what would work."""

from hivecli.diagnostics.codes import ERROR
from hivecli.diagnostics.findings import Evidence, Finding
from hivecli.diagnostics.words import listed
from hivecli.formats.notation import describe, place_text, spell
from hivecli.formats.record import PASSING, Smudge, WrittenMove
from hivecli.game.referee.explain import Refusal, explain, explain_piece, wrong_turn
from hivecli.game.referee.resolve import NO_PLACE, Resolver
from hivecli.rules.grid import NO_CELL
from hivecli.rules.history import History
from hivecli.rules.pieces import (
    NO_PIECE,
    PIECE_NAMES,
    SIDE_NAMES,
    army,
    members,
    queen_of,
    side_of,
)
from hivecli.rules.position import PASS, cell_of, piece_of

_MOST_PLACES = 8


def diagnose(resolver: Resolver, written: WrittenMove) -> Finding:
    history = resolver.history
    ply = len(history.moves) + 1
    if written.smudge is not None:
        return _illegible(resolver, written, written.smudge)
    if written.omitted:
        if len(choices := resolver.choices(written)) > 1:
            meanings = listed((f"`{spell(history.position, move)}`" for move in choices), "or")
            message = f"without its numbers this move could mean {meanings}"
            return Finding(ERROR, "ambiguous", message, written.span(), ply)
        written = resolver.readings(written)[0]
    move = resolver.resolve(written)
    code, message, blockers = _refusal(resolver, written, move)
    finding = Finding(ERROR, code, message, written.span(), ply)
    target = cell_of(move) if 0 <= move != PASS else NO_CELL
    finding.evidence = Evidence(history.copy(), written.piece, target, blockers)
    if code != "game-over":
        finding.help = _what_would_work(history, written.piece, code)
    if code == "syntax" and written.piece != PASSING:
        finding.help.append("if a new game starts here, put a blank line above it")
    return finding


def _illegible(resolver: Resolver, written: WrittenMove, smudge: Smudge) -> Finding:
    history = resolver.history
    readings = [
        WrittenMove(piece, *place, 0, 0) for piece in smudge.pieces for place in smudge.places
    ]
    moves = sorted({int(resolver.resolve(reading)) for reading in readings})
    fits = [
        f"`{spell(history.position, move)}`" for move in moves if move >= 0 and history.allows(move)
    ]
    help = f"{len(fits)} legal moves fit" if fits else "no legal move fits what can be read"
    if 0 < len(fits) <= _MOST_PLACES:
        help = f"it could be {listed(fits, 'or')}"
    message = "this move cannot be read in full"
    return Finding(ERROR, "illegible", message, written.span(), len(history.moves) + 1, [help])


def _refusal(resolver: Resolver, written: WrittenMove, move: int) -> Refusal:
    history, position = resolver.history, resolver.history.position
    if refusal := explain_piece(history, written.piece):
        return refusal
    if not resolver.label_fits(written):
        to_move, other = SIDE_NAMES[position.side], SIDE_NAMES[1 - position.side]
        return Refusal("wrong-turn", f"it is {to_move}'s turn, but {other} plays")
    if move >= 0 and written.thrower != NO_PIECE and history.allows(move):
        names = PIECE_NAMES[written.thrower], PIECE_NAMES[written.piece]
        return Refusal("movement", "{} cannot throw {} there".format(*names), [written.thrower])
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
    if side_of(written.piece) != position.side and not history.moves_of(written.piece):
        return wrong_turn(position, written.piece)
    in_game = written.reference in members(army(position.game_type) & ~history.setup.absent)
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
        verb = "be placed at" if position.in_hand(piece) else "go to"
        return [f"{PIECE_NAMES[piece]} can {verb}: {', '.join(places[:_MOST_PLACES])}{more}"]
    legal = history.legal_moves()
    if legal == [PASS]:
        return [f"{side} has no legal move, and must pass"]
    if code == "queen-deadline":
        return _what_would_work(history, queen_of(position.side), "")
    if code == "wrong-turn":
        return [f"is {side}'s move missing before this one?"]
    if piece == PASSING:
        return [f"{side} could play {spell(position, legal[0])}, for one"]
    pieces = [PIECE_NAMES[other] for other in sorted({piece_of(move) for move in legal})]
    return [f"{PIECE_NAMES[piece]} has no legal move here; {side} can play {listed(pieces, 'or')}"]
