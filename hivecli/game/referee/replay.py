"""Replays a record into a game: its main line, its variations and its puzzle's solution."""

from collections.abc import Callable
from typing import Final, NamedTuple, final

from hivecli.diagnostics.codes import ERROR, NOT_A_GAME, NOTICE, Status
from hivecli.diagnostics.findings import Finding, Passage, ReadError
from hivecli.formats.dates import normalise_date
from hivecli.formats.record import PASSING, Record, WrittenMove
from hivecli.formats.registry import FORMATS
from hivecli.game.model.node import Node
from hivecli.game.model.tree import INVALID, UNSUPPORTED, VALID, GameTree, Origin
from hivecli.game.referee.numbering import numbering_notices
from hivecli.game.referee.outcome import settle
from hivecli.game.referee.resolve import Resolver, out_of_order_text
from hivecli.game.referee.start import reword_first_move, starting_setup, starting_side
from hivecli.rules.history import History
from hivecli.rules.moves import has_pillbug, skipped_piece
from hivecli.rules.pieces import NO_PIECE, side_of
from hivecli.rules.position import IN_PROGRESS, PASS, cell_of, piece_of

# Broken variations beyond this many are not explained. The game has failed by then.
_MOST_ERRORS: Final = 20
# What the first pillbug did differently: how it moved, and who rested.
_OLD_PILLBUG_CODES: Final = ("movement", "gate", "resting", "illegal-pass", "wrong-turn")


class Refused(NamedTuple):
    """A refused move in its line, for whoever would suggest a fix."""

    finding: Finding
    history: History  # stands before the move
    start: int  # the plies that were played before the line
    line: list[WrittenMove]
    at: int  # the move's index in the line
    record: Record | None = None  # None for a move that a caller gave
    passage: Passage | None = None


def replay(
    record: Record,
    tournament: bool,
    passage: Passage,
    suggest: Callable[[Refused], None] | None = None,
) -> GameTree:
    """Play a record against the rules, and return the game with its findings.

    `passage` is the record's text. `suggest` adds a likely fix to the finding of a refused move.
    """
    history = History(starting_setup(record, tournament), tournament)
    normalise_date(record.tags)
    game = GameTree.starting(history.setup, tournament, record.tags)
    game.origin = Origin(passage, record.goal_span, tuple(record.unkept))
    game.root.set_notes("", [], record.comments)
    game.root.set_clock(("", record.ended_at))
    _Referee(record, game, history, suggest).run()
    for finding in game.findings:
        passage.locate(finding)
    return game


def given_game(format: str, text: str, tournament: bool = False) -> GameTree:
    """Read a game or a position that is an argument. Raises HiveError if it is not valid."""
    return replay(FORMATS[format].reader.read(text, ""), tournament, Passage(text)).require_valid()


@final
class _Referee:
    def __init__(
        self,
        record: Record,
        game: GameTree,
        history: History,
        suggest: Callable[[Refused], None] | None,
    ) -> None:
        self.record: Final = record
        self.suggest: Final = suggest
        self.game: Final = game
        self.history: Final = history
        self.resolver: Final = Resolver(history)
        self.findings: Final = game.findings
        self.tip: Node = game.root  # the node at which the history stands
        self.status: Status = VALID
        self.errors = 0
        self.noticed: Final[set[str]] = set()

    def run(self) -> None:
        game, record = self.game, self.record
        legal = self._play_line(record.moves, "", False)
        plies = self.tip.ply
        for notice in numbering_notices(record.moves, game.origin.passage.text, self.tip):
            record.notice(notice)
        if record.goal:
            plies = self._play_solution(legal)
        error = record.error
        if legal and error is not None:
            self._unreadable(error, plies)
        if error is not None or not legal:
            is_a_game = error is None or self.tip.ply > 0 or error.code not in NOT_A_GAME
            game.origin = game.origin._replace(complete=False, is_a_game=is_a_game)
        self.findings.extend(record.notices)
        if record.exchanges:
            from hivecli.game.referee.engine import engine_mismatches

            text, tournament = game.origin.passage.text, self.history.position.tournament
            self.findings.extend(engine_mismatches(record, text, tournament))
        result, termination = settle(game, record, self.history, self.resolver.labels_swapped)
        if any(finding.severity == ERROR for finding in self.findings):
            self.status = INVALID
        game.set_outcome(self.status, result, termination, self.history)

    def _go_back(self, node: Node) -> None:
        self.history.rewind(node.ply)
        self.tip = node

    def _play_solution(self, legal: bool) -> int:
        """Play a puzzle's solution, and return the number of plies to the end of its legal part."""
        record, start = self.record, self.tip
        if (
            legal
            and record.solution_may_be_in_moves
            and self.history.position.state() != IN_PROGRESS
        ):
            # No puzzle starts from a finished game, so its last plies are the solution.
            start = [self.game.root, *start.path()][max(start.ply - record.goal, 0)]
        elif legal:
            self._play_line(record.solution, "in the solution, ", False)
        plies = self.tip.ply
        for line in record.whole_lines if legal else []:
            self._go_back(start)
            self._play_line(line, "in a variation, ", True)
        self._go_back(start)
        self.game.set_claim(start, record.goal, record.defends)
        return plies

    def _unreadable(self, error: ReadError, plies: int) -> None:
        finding = error.as_finding()
        if error.code == UNSUPPORTED:
            finding.severity, self.status = NOTICE, UNSUPPORTED
        elif error.in_moves:
            finding.ply = plies + 1
        self.findings.append(finding)

    def _advance(self, move: int, merges: bool) -> None:
        """Play a move into the tree. With `merges`, one that is there is not added again."""
        known = [child for child in self.tip.children if child.packed == move] if merges else None
        self.tip = known[0] if known else self.tip.grow(self.history, move)
        self.history.push(move)

    def _play_line(self, line: list[WrittenMove], where: str, merges: bool) -> bool:
        history, resolver = self.history, self.resolver
        start = self.tip.ply
        for index, written in enumerate(line):
            move = resolver.choose(written)
            if move < 0:
                if written.optional and self._is_no_ply(written):
                    continue
                self._refuse(line, index, where, start)
                return False
            for _ in range(resolver.passes):
                self._advance(PASS, merges)
            parent = self.tip
            skipped = skipped_piece(history.position.hand, move)
            self._advance(move, merges)
            self.tip.take_notes(written)
            if skipped != NO_PIECE:
                self._notice("piece-order", out_of_order_text(piece_of(move), skipped), written)
            elif history.occurrences == 3 and not where and not history.position.tournament:
                message = "this position has now occurred three times: a draw may be claimed"
                self._notice("repetition", message, written)
            if written.notes is not None and written.notes.variations:
                self._play_variations(written.notes.variations, parent, resolver.passes > 0)
        return True

    def _is_no_ply(self, written: WrittenMove) -> bool:
        """Whether it is a click after the end, a claim of a draw, or a piece put back."""
        history = self.history
        if written.piece == PASSING:
            return history.state() != IN_PROGRESS or history.occurrences >= 3
        return cell_of(self.resolver.resolve(written)) == history.position.cell[written.piece]

    def _play_variations(self, lines: list[list[WrittenMove]], parent: Node, passed: bool) -> None:
        """Play a move's variations. `passed` says that a pass was left out just before it."""
        main, swapped = self.tip, self.resolver.labels_swapped
        for line in lines:
            self._go_back(parent)
            repeats_the_pass = passed and len(line) > 0 and line[0].piece == PASSING
            self._play_line(line[1:] if repeats_the_pass else line, "in a variation, ", False)
            self.resolver.labels_swapped = swapped
        self._go_back(parent)
        self.history.push(main.packed)
        self.tip = main

    def _refuse(self, line: list[WrittenMove], index: int, where: str, start: int) -> None:
        from hivecli.game.referee.diagnose import diagnose  # good games start sooner without it

        self.errors += 1
        if self.errors > _MOST_ERRORS and where:
            return
        history, written = self.history, line[index]
        side = written.side if written.side >= 0 else side_of(written.piece)
        if side != history.position.side and self.resolver.is_stuck():
            self._advance(PASS, False)
        finding = diagnose(self.resolver, written)
        may_be_a_slip = True
        is_the_first = line is self.record.moves and not history.position.placed
        if is_the_first and finding.code == "wrong-turn" and self.record.setup is None:
            reword_first_move(finding, line)
            may_be_a_slip = starting_side(line) == history.position.side
        finding.message = where + finding.message
        old_rules = self.record.old_pillbug and has_pillbug(history.position)
        if old_rules and finding.code in _OLD_PILLBUG_CODES:
            finding.help = [f"by today's rules, {finding.message}"]
            finding.message = "the pillbug had other rules before March 2013"
            finding.severity, finding.code, self.status = NOTICE, UNSUPPORTED, UNSUPPORTED
        elif may_be_a_slip and self.errors <= 3 and self.suggest is not None:
            record, passage = self.record, self.game.origin.passage
            self.suggest(Refused(finding, history, start, line, index, record, passage))
        self.findings.append(finding)

    def _notice(self, code: str, message: str, written: WrittenMove) -> None:
        if message not in self.noticed:
            self.noticed.add(message)
            self.findings.append(Finding(NOTICE, code, message, written.span(), self.tip.ply))
