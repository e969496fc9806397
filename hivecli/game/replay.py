"""Replaying a record: its main line, its variations and its puzzle's solution."""

from typing import Final, final

from hivecli.diagnostics.findings import ERROR, NOTICE, Finding, ReadError
from hivecli.formats.record import PASSING, UNSTATED, Record, WrittenMove, pieces_used
from hivecli.game.outcome import check_header, settle_result
from hivecli.game.resolve import Resolver
from hivecli.game.tree import INVALID, UNSUPPORTED, Line, Replay
from hivecli.rules.history import History
from hivecli.rules.pieces import BUG, PILLBUG_SLOT
from hivecli.rules.position import IN_PROGRESS, PASS, cell_of, piece_of
from hivecli.rules.setup import Setup

# Broken variations beyond this many are not explained. The game has failed by then.
_MOST_ERRORS: Final = 20
# What the first pillbug did differently: how it moved, and who rested.
_OLD_PILLBUG_CODES: Final = ("movement", "gate", "resting", "illegal-pass", "wrong-turn")


def replay(record: Record, tournament: bool) -> Replay:
    game_type = pieces_used(record) if record.game_type == UNSTATED else record.game_type
    setup = record.setup or Setup(game_type)
    return _Referee(Replay(record, History(setup, tournament))).run()


@final
class _Referee:
    def __init__(self, game: Replay) -> None:
        self.game = game
        self.history = game.history
        self.resolver = Resolver(game.history)
        self.errors = 0
        self.noticed: set[str] = set()

    def run(self) -> Replay:
        game, record = self.game, self.game.record
        legal = self._play_line(record.moves, game.line, "")
        if legal and record.goal:
            self._play_solution()
        if legal and record.error is not None:
            self._unreadable(record.error)
        elif legal:
            game.complete = True
            check_header(game)
        settle_result(game)
        if any(finding.severity == ERROR for finding in game.findings):
            game.status = INVALID
        return game

    def _play_solution(self) -> None:
        game, record = self.game, self.game.record
        plies = len(game.line.moves)
        if record.solution_may_be_in_moves and self.history.position.state() != IN_PROGRESS:
            # No puzzle starts from a finished game, so its last plies are the solution.
            start = max(plies - record.goal, 0)
            game.solution = game.line.part(start, plies)
            game.line = game.line.part(0, start)
            self.history.rewind(start)
        else:
            self._play_line(record.solution, game.solution, "in the solution, ")
            self.history.rewind(plies)

    def _unreadable(self, error: ReadError) -> None:
        finding = error.as_finding()
        if error.code == UNSUPPORTED:
            finding.severity = NOTICE
            self.game.status = UNSUPPORTED
        elif error.in_moves:
            finding.ply = len(self.game.line.moves) + len(self.game.solution.moves) + 1
        self.game.findings.append(finding)

    def _play_line(self, written: list[WrittenMove], line: Line, where: str) -> bool:
        history = self.history
        for index, move in enumerate(written):
            before = len(history.moves)
            hand = history.position.hand
            if not self.resolver.play(move):
                if move.optional and self._is_no_ply(move):
                    continue
                self._refuse(written, index, line, where)
                return False
            played = history.moves[-1]
            for _ in range(len(history.moves) - before - 1):
                line.moves.append(PASS)
                line.written.append(None)
            line.moves.append(played)
            line.written.append(move)
            if hand != history.position.hand:
                self._check_order(move, played)
            elif history.occurrences == 3 and not where:
                self._note_repetition(move)
            if move.notes is not None and move.notes.variations:
                history.pop()
                self._play_variations(move.notes.variations, line)
                history.push(played)
        return True

    def _is_no_ply(self, move: WrittenMove) -> bool:
        """A click after the end, a claim of a draw, or a piece put back where it was."""
        history = self.history
        if move.piece == PASSING:
            return history.state() != IN_PROGRESS or history.occurrences >= 3
        return cell_of(self.resolver.resolve(move)) == history.position.cell[move.piece]

    def _play_variations(self, variations: list[list[WrittenMove]], line: Line) -> None:
        plies = len(self.history.moves)
        index = len(line.moves) - 1
        after_omitted_pass = index > 0 and line.written[index - 1] is None
        found: list[Line] = []
        for written in variations:
            if after_omitted_pass and written and written[0].piece == PASSING:
                written = written[1:]
            variation = Line()
            self._play_line(written, variation, "in a variation, ")
            self.history.rewind(plies)
            if variation.moves:
                # Alternatives to a variation's first move are alternatives to this move too.
                found += [variation, *variation.variations.pop(0, [])]
        if found:
            line.variations[index] = found

    def _refuse(self, written: list[WrittenMove], index: int, line: Line, where: str) -> None:
        self.errors += 1
        if self.errors > _MOST_ERRORS and line is not self.game.line:
            return
        from hivecli.game.diagnose import diagnose

        move = written[index]
        side = move.side if move.side >= 0 else move.piece >> 4
        if side != self.history.position.side and self.resolver.is_stuck():
            self.history.push(PASS)
            line.moves.append(PASS)
            line.written.append(None)
        finding = diagnose(self.resolver, move, written[index + 1 :])
        finding.message = where + finding.message
        pillbugs = self.history.position.placed >> PILLBUG_SLOT & 0x10001
        if self.game.record.old_pillbug and pillbugs and finding.code in _OLD_PILLBUG_CODES:
            finding.help = [f"by today's rules, {finding.message}"]
            finding.message = "the pillbug had other rules before March 2013"
            finding.severity, finding.code, finding.fix = NOTICE, UNSUPPORTED, None
            self.game.status = UNSUPPORTED
        self.game.findings.append(finding)

    def _check_order(self, written: WrittenMove, move: int) -> None:
        position = self.history.position
        piece = piece_of(move)
        earlier = piece - 1
        while earlier >= 0 and BUG[earlier] == BUG[piece]:
            if position.hand >> earlier & 1:
                from hivecli.game.explain import out_of_order

                self._notice("piece-order", out_of_order(piece, earlier).message, written)
                return
            earlier -= 1

    def _note_repetition(self, written: WrittenMove) -> None:
        if not self.history.position.tournament:
            message = "this position has now occurred three times: a draw may be claimed"
            self._notice("repetition", message, written)

    def _notice(self, code: str, message: str, written: WrittenMove) -> None:
        if message not in self.noticed:
            self.noticed.add(message)
            finding = Finding(NOTICE, code, message, written.span(), len(self.history.moves))
            self.game.findings.append(finding)
