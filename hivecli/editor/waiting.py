"""Lines of moves that are off the board: those after an error, or after a move that is changed."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from hivecli.diagnostics.findings import ReadError, Span
from hivecli.formats.notation import move_text
from hivecli.formats.record import AT_COORDINATES, NOWHERE, ON_TOP, Notes, Record, WrittenMove
from hivecli.formats.registry import FORMATS
from hivecli.formats.tags import escape
from hivecli.formats.text.read import read_moves
from hivecli.game.model.node import Node
from hivecli.game.model.tree import GameTree
from hivecli.game.referee.resolve import Resolver
from hivecli.render.drawings import Spot
from hivecli.rules.grid import DX, DY, NO_CELL
from hivecli.rules.history import History
from hivecli.rules.pieces import NO_PIECE, PIECE_NAMES
from hivecli.rules.position import PASS, make_move

_UNSAFE_IN_A_COMMENT = r"[{}\n]|\[(?=%(?:var|nag|solution))"


class Ply(NamedTuple):
    """A move as text, which may be illegal or unreadable, with all that belongs to it."""

    text: str
    annotation: str = ""
    before: Sequence[str] = ()
    comments: Sequence[str] = ()
    variations: Sequence["Line"] = ()
    claim: tuple[int, bool] | None = None  # a puzzle starts after it: its goal, and if it defends
    clock: tuple[str, str] = ("", "")
    span: Span = (0, 0)
    spot: Spot | None = None  # where it went, if it has been on the board

    @property
    def piece(self) -> int:
        written = one_move(self.text)
        return written.piece if written else NO_PIECE


Line = list[Ply]
Waiting = dict[Node, list[Line]]  # the lines that cannot go on from each node


def one_move(text: str) -> WrittenMove | None:
    """The move that a text is. None if it is anything else."""
    try:
        moves = read_moves(text)
    except ReadError:
        return None
    return moves[0] if len(moves) == 1 else None


def play_on(node: Node, line: Line, waiting: Waiting) -> None:
    """Play as much of a line as is legal after a node. The rest is added to `waiting`."""
    game, history = node.game, node.history()
    for index, ply in enumerate(line):
        moves = _moves_for(history, ply)
        if not moves:
            waiting.setdefault(node, []).append(line[index:])
            return
        for move in moves:
            parent, node = node, game.add_legal(node, move, history)
            if len(history.moves) < node.ply:  # the game had this move already
                history.push(move)
        comments = [*node.comments, *ply.comments]
        node.set_notes(ply.annotation or node.annotation, [*node.before, *ply.before], comments)
        if not node.is_an_alternative and not (game.goal and parent is game.end):
            node.fold_opening_comments()
        node.set_clock(ply.clock)
        node.set_span(ply.span)
        if ply.claim:
            game.claim(node, ply.claim[0], defends=ply.claim[1])
        for variation in ply.variations:
            play_on(parent, variation, waiting)


def _moves_for(history: History, ply: Ply) -> list[int]:
    """A ply's move, after any forced pass that is left out. Empty if it cannot be played.

    It goes by its notation or, if that is no longer legal, to the cell that it went to before.
    """
    written, resolver = one_move(ply.text), Resolver(history)
    if written is None:
        return []
    if (move := resolver.choose(written)) >= 0:
        return [*[PASS] * resolver.passes, move]
    cell = history.cell_for(*ply.spot) if ply.spot else NO_CELL
    is_legal = cell != NO_CELL and history.allows(make_move(written.piece, cell))
    return [make_move(written.piece, cell)] if is_legal else []


def line_from(node: Node, waiting: Waiting) -> Line:
    """A move and all that follows it, whether played or waiting."""
    line = [_ply_of(node)]
    for child in node.line():
        line.append(_ply_of(child)._replace(variations=variations_at(node, waiting)))
        node = child
    if node in waiting:
        (first, *rest), *others = waiting[node]
        line += [first._replace(variations=[*first.variations, *others]), *rest]
    return line


def variations_at(parent: Node, waiting: Waiting) -> list[Line]:
    """The lines that go on from a node, less that of its first child."""
    return [*(line_from(other, waiting) for other in parent.children[1:]), *waiting.get(parent, [])]


def _ply_of(node: Node) -> Ply:
    """A node as a ply. It keeps the sheet's own words, which may name another neighbour."""
    game = node.game
    written = one_move(game.origin.passage.text[slice(*node.span)])
    is_in_full = written is not None and written.piece == node.piece and not written.omitted
    return Ply(
        move_text(written) if written and is_in_full and written.place <= ON_TOP else node.move,
        node.annotation,
        [*node.before],
        [*node.comments],
        claim=(game.goal, game.defends) if game.goal and node is game.end else None,
        clock=node.clock,
        span=node.span,
        spot=None if node.packed == PASS else (node.x, node.y),
    )


def line_of_record(record: Record, text: str, unreadable: Sequence[int]) -> Line:
    """All the moves of a record. `unreadable` has the offsets of those that are mistyped."""

    def line_of(moves: list[WrittenMove], spots: dict[int, Spot]) -> Line:
        line: Line = []
        for move in moves:
            if move.optional and spots.get(move.piece, (move.x, move.y)) == (move.x, move.y):
                continue  # a click that moved nothing
            notes = move.notes or Notes()
            others = [line_of(other, spots.copy()) for other in notes.variations if other]
            if line and {move.start, line[-1].span[0]} <= set(unreadable):
                start, end = line[-1].span
                if text[end : move.start] == " ":  # two words of one move, as `white ant`
                    line.pop()
                    move.start = start
            if move.start in unreadable or move.smudge or move.omitted:
                words = text[move.start : move.end]
            else:
                words = _in_notation(move, spots)
            ply = Ply(words, notes.annotation, notes.before, notes.comments, others)
            line.append(ply._replace(clock=(move.put_at, move.done_at), span=move.span()))
        return line

    spots: dict[int, Spot] = {}
    line = line_of(record.moves, spots)
    if record.goal and line:
        line[-1] = line[-1]._replace(claim=(record.goal, record.defends))
    others = [line_of(other, spots.copy()) for other in record.whole_lines if other]
    if solution := line_of(record.solution, spots):
        solution[0] = solution[0]._replace(variations=[*solution[0].variations, *others])
    return line + solution


def unread_rows(text: str, error_at: int, read: Line) -> Line:
    """The text from a syntax error on, row by row. A row that cannot be read is one ply."""
    start = max(text.rfind("\n", 0, error_at) + 1, min(read[-1].span[1], error_at) if read else 0)
    line: Line = []
    for row in filter(str.strip, re.split("[\n;]", text[start:])):
        record = Record()
        with suppress(ReadError):
            record.moves = read_moves(row)
        plies = [ply._replace(span=(0, 0)) for ply in line_of_record(record, row, [])]
        line += plies or [Ply(re.sub(r"^\d+[.)]\s*", "", row.strip()))]
    return line


def _in_notation(move: WrittenMove, spots: dict[int, Spot]) -> str:
    """Word a move. One of an SGF has coordinates, so `spots` follows the pieces, legal or not."""
    if move.place != AT_COORDINATES:
        return move_text(move)
    spots.pop(move.piece, None)
    at = {spot: piece for piece, spot in spots.items()}  # the last to arrive is on top
    spots[move.piece] = move.x, move.y
    around = [(ON_TOP, 0, 0), *((place, DX[place], DY[place]) for place in range(6))]
    for place, dx, dy in around:
        if (reference := at.get((move.x - dx, move.y - dy))) is not None:
            return move_text(WrittenMove(move.piece, place, reference, 0, 0))
    first = WrittenMove(move.piece, NOWHERE, NO_PIECE, 0, 0)
    return f"{PIECE_NAMES[move.piece]} ?" if at else move_text(first)


def line_text(line: Line, first_ply: int, between: str = " ") -> str:
    """Write a line as a score sheet has it."""

    def braced(comments: Sequence[str]) -> list[str]:
        return [f"{{{escape(comment, _UNSAFE_IN_A_COMMENT)}}}" for comment in comments]

    rows = []
    for number, ply in enumerate(line, first_ply):
        gap = " " if ply.annotation.strip("!?#+") else ""
        words = [*braced(ply.before), f"{number}. {ply.text}{gap}{ply.annotation}"]
        others = [f"({line_text(other, number)})" for other in ply.variations]
        rows.append(" ".join([*words, *braced(ply.comments), *others]))
    return between.join(rows)


def text_with_waiting(game: GameTree, waiting: Waiting, format: str) -> str:
    """A game as text or PGN, with each waiting line in its place, so that it is still an error.

    The writers take only trees, so a marked pass stands in for each line until it is written.
    """
    copy = game.copy()
    texts: list[str] = []
    for node, twin in zip(game.root.walk(), copy.root.walk(), strict=True):
        for line in waiting.get(node, []):
            stand_in = twin.grow(twin.history(), PASS)
            stand_in.comments.append(f"hive-waiting-{len(texts)}")
            between = "\n" if stand_in in copy.root.line() else " "
            texts.append(line_text(line, stand_in.ply, between))
    copy.tree_changed(copy.root)
    stand_ins = r"\d+\. pass\s\{ ?hive-waiting-(\d+)\}"
    return re.sub(stand_ins, lambda found: texts[int(found[1])], FORMATS[format].write(copy))
