"""Repairs one game, round after round, and keeps the changes only if they are safe or accepted.

They are safe if at most one is a guess, and nothing else explains the sheet as well.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from hivecli.diagnostics.codes import ERROR
from hivecli.diagnostics.findings import Edit, Finding, HiveError, Passage, ReadError, edited
from hivecli.diagnostics.words import counted, listed
from hivecli.formats.record import UNSTATED, Notes, Record, WrittenMove
from hivecli.formats.text.read import read_moves
from hivecli.game.model.contents import CLAIM, SOLUTION, losses
from hivecli.game.model.tree import INVALID, GameTree
from hivecli.game.referee.numbering import NUMBERING, Count
from hivecli.game.referee.replay import replay
from hivecli.game.repair.changes import Change, Fix, Offer, Repair, Sheet, edits_of
from hivecli.game.repair.doubt import is_a_guess
from hivecli.game.repair.goal import correct_goal
from hivecli.game.repair.header import binding_results
from hivecli.game.repair.numbers import numbers_retyped, renumbering
from hivecli.game.repair.offers import Options, offer, offers_of, options_for
from hivecli.game.repair.rewrite import Rewriter, layout_of
from hivecli.game.repair.slips import DOUBLED, MISSING, SWAPPED
from hivecli.game.repair.typos import read_past_typos, with_queries_apart
from hivecli.search.budget import Budget, OutOfBudget

_EDITABLE = ("text", "pgn", "uhp")  # people type these, and each move has its own span
_MOST_ROUNDS = 20


def _overlap(edits: list[Edit]) -> bool:
    return any(first.end > second.start for first, second in pairwise(sorted(edits)))


def _errors(game: GameTree) -> list[Finding]:
    return [finding for finding in game.findings if finding.severity == ERROR]


def _new_error(before: GameTree, after: GameTree, edits: list[Edit]) -> str:
    """Name a move that the edits make illegal. One that was never reached does not count."""
    old = [error.span[0] for error in _errors(before) if error.ply]
    reached = max(old, default=len(before.origin.passage.text))
    moved = reached + sum(len(e.text) - e.end + e.start for e in edits if e.end < reached)
    new = [error for error in _errors(after) if error.ply and error.span[1] <= moved]
    if len(new) <= sum(start < reached for start in old):
        return ""
    return f"it would make a new error, on line {new[-1].line}"


def _shortfall(meant: GameTree, found: GameTree, allowed: tuple[str, ...] = ()) -> str:
    """Say how the game that is read back falls short of the one that was meant, if it does."""
    ours, theirs = (Counter((e.code, e.ply) for e in _errors(game)) for game in (meant, found))
    if theirs - ours:
        return f"it would make a new error, on line {_errors(found)[-1].line}"
    lost = [words for words in losses(meant, found) if words not in allowed]
    return f"it would lose or misplace {listed(lost)}" if lost else ""


def _meant_game(
    text: str, record: Record, line: list[WrittenMove], repair: Repair, tournament: bool
) -> GameTree:
    """The game that a repair stands for, made from the record with no editing of text.

    It uses up the record.
    """
    if line:
        line[:] = _repaired(line, repair, _comments_after(text, record, line[-1]))
    if repair.game_type != UNSTATED:
        record.game_type = repair.game_type
    for stated in binding_results(record) if repair.result else []:
        stated.result = repair.result
    return replay(record, tournament, Passage(text))


def _comments_after(text: str, record: Record, last: WrittenMove) -> list[str]:
    """Takes from a last move what only stands under the game, as in `1-0 {well played}`."""
    try:
        own = read_moves("pass" + layout_of(text, record).notes_text(last))[0].annotate().comments
    except ReadError:
        return []
    comments = last.annotate().comments
    after, comments[len(own) :] = comments[len(own) :], []
    return after


def _repaired(line: list[WrittenMove], repair: Repair, closing: list[str]) -> list[WrittenMove]:
    opening, line[0].annotate().before = line[0].annotate().before, []
    moves: list[WrittenMove | None] = list(line)
    missing: dict[int, list[WrittenMove]] = {}
    for slip in repair.slips:
        at = next(at for at, move in enumerate(line) if move.start == slip.written.start)
        if slip.kind == MISSING:
            missing.setdefault(at, []).append(slip.other)
        elif slip.kind == SWAPPED:
            other = line.index(slip.other)
            moves[at], moves[other] = moves[other], moves[at]
        elif slip.kind == DOUBLED:
            count = line.index(slip.other) + 1 - at
            for copy in range(at, at + count):
                _take_over(line[copy - count].annotate(), line[copy].annotate())
                moves[copy] = None
        else:
            slip.other.notes = line[at].annotate()
            moves[at] = slip.other
    new = [move for at, kept in enumerate(moves) for move in [*missing.get(at, []), kept] if move]
    new[0].annotate().before = opening
    new[-1].annotate().comments += closing
    return new


def _take_over(notes: Notes, copy: Notes) -> None:
    notes.annotation = " ".join(dict.fromkeys(filter(None, (notes.annotation, copy.annotation))))
    notes.comments += [text for text in copy.comments if text not in notes.comments]
    notes.variations += copy.variations


class Fixer(NamedTuple):
    """Repairs games. `judge` checks a puzzle's claim, and `guess` accepts every proposal."""

    tournament: bool
    tries: int
    budget: Budget
    judge: Callable[[GameTree, Budget], Sequence[Finding]]
    guess: bool = False

    def fix(
        self, sheet: Sheet, game: GameTree, choices: Sequence[int] = ()
    ) -> tuple[Fix, GameTree]:
        """Repair a sheet, which now reads as `game`. Also returns the game that it becomes.

        `choices` settle the ties and proposals that are met, in turn, each by its number.
        """
        draft = _Draft(self, sheet, game, list(choices))
        if sheet.format in _EDITABLE:
            while len(draft.rounds) < _MOST_ROUNDS and draft.improve():
                pass
            draft.settle()
        elif draft.game.status == INVALID and sheet.format:
            draft.reason = f"only text, PGN and game strings are edited, not {sheet.format}"
        game = draft.game
        if game.is_valid and game.goal:
            game.findings += self.judge(game, self.budget.renewed())
        is_sound = all(finding.severity != ERROR for finding in game.findings)
        progress = draft.sheet.text, draft.changes, draft.rounds, draft.ties, draft.gave_up
        return Fix(sheet, *progress, is_sound, draft.reason, draft.proposal, draft.tie_count), game


class _Draft:
    """A game's text with the changes so far, and what stands in the way of more."""

    def __init__(self, fixer: Fixer, sheet: Sheet, game: GameTree, choices: list[int]) -> None:
        self.fixer, self.sheet, self.choices = fixer, sheet, choices
        self.game = game
        self.changes: list[Change] = []
        self.rounds: list[list[Edit]] = []
        self.ties: list[Offer] = []
        self.proposal: Offer | None = None
        self.tie_count = 0
        self.gave_up = False
        self.reason = ""
        self._accept()

    def _accept(self) -> None:
        """Keep the changes so far, whatever comes later."""
        self._accepted = self.sheet, self.game, self.changes.copy(), self.rounds.copy()
        self._guesses = 0
        self._first_guess: Offer | None = None
        self._doubt = ""

    def _weigh(self, made: Offer, guesses: int, doubt: str) -> None:
        """Note what counts against a repair that has been made without being chosen."""
        self._guesses += guesses
        self._doubt = self._doubt or doubt
        if self._guesses > 1:
            self._doubt = f"it changes {self._guesses} moves, and the fault may be of another kind"
        if guesses or doubt:
            self._first_guess = self._first_guess or made

    def settle(self) -> None:
        """After a tie or a doubt, take back the changes that were not accepted, and offer them."""
        if not self.ties and (not self._doubt or self.fixer.guess):
            return
        if not self.ties and self.choices:
            self._chosen(1)  # a proposal is the only repair on its list
            return
        changes = self.changes
        self.sheet, self.game, self.changes, self.rounds = self._accepted
        taken_back = changes[len(self.changes) :]
        if self.ties:
            self.ties = [tie._replace(changes=taken_back + tie.changes) for tie in self.ties]
        elif self._first_guess:
            self.proposal = self._first_guess._replace(changes=taken_back)
            self.reason, self.gave_up = self._doubt, False

    def improve(self) -> bool:
        """Make one round of repairs. False if it changed nothing."""
        if self.game.status == INVALID:
            return self._mend_moves()
        if not self.game.is_valid:
            return False
        return (bool(self.game.goal) and self._mend_goal()) or (
            self._is_miscounted() and (self._mend_numbers() or self._mend_moves())
        )

    def _is_miscounted(self) -> bool:
        return any(finding.code == NUMBERING for finding in self.game.findings)

    def _read(self, text: str) -> Record:
        if self.game.status == INVALID:
            text = with_queries_apart(text)
        return self.sheet._replace(text=text).record()

    def _edited(self, edits: list[Edit]) -> Sheet:
        return self.sheet._replace(text=edited(self.sheet.text, edits))

    def _make(self, changes: list[Change], harm: str) -> bool:
        """Take the changes, unless they would do harm."""
        edits = edits_of(changes)
        sheet = self._edited(edits)
        game = sheet.check(self.fixer.tournament)
        if harm := harm or _new_error(self.game, game, edits):
            self.reason = f"the likeliest repair is not made, since {harm}: {changes[0].message}"
            return False
        self.sheet, self.game, self.reason = sheet, game, ""
        self.changes += changes
        self.rounds.append(edits)
        return True

    def _mend_goal(self) -> bool:
        try:
            changes = correct_goal(self.game, self.sheet.record(), self.fixer.budget.renewed())
        except OutOfBudget as limit:
            self.gave_up, self.reason = True, f"the search for the goal reached {limit}"
            return False
        if not changes:
            return False
        puzzle = self.game
        found = self._edited(edits_of(changes)).check(self.fixer.tournament)
        if not self._make(changes, _shortfall(puzzle, found, (CLAIM, SOLUTION))):
            return False
        old, new = puzzle.solution_line(), found.solution_line()
        replaced = len(old) - sum(a.packed == b.packed for a, b in zip(old, new, strict=False))
        self._weigh(offer(changes, puzzle.history.setup, puzzle.history.moves), replaced, "")
        return True

    def _mend_numbers(self) -> bool:
        changes = numbers_retyped(self.sheet.record().moves, self.game.origin.passage)
        return bool(changes) and self._make(changes, "")

    def _mend_moves(self) -> bool:
        passage, fixer = self.game.origin.passage, self.fixer
        record, typos = read_past_typos(self.sheet.text, self._read)
        options = options_for(passage, record, typos, fixer.tournament, fixer.tries)
        self.reason, self.gave_up = options.reason, options.gave_up
        if not options.repairs:
            return False
        rewriter = Rewriter(passage, record, options.line)
        offers = offers_of(options.repairs, options.as_written, record, rewriter)
        if len(options.repairs) == 1 and not options.reason:
            (repair,) = options.repairs
            if is_made := self._make_repair(record, options, 0, offers[0].changes):
                self._weigh(offers[0], sum(map(is_a_guess, repair.slips)), repair.doubt)
            return is_made
        if self.choices:
            index = self._chosen(len(offers))
            if is_made := self._make_repair(record, options, index, offers[index].changes):
                self._accept()
            return is_made
        self.ties, self.tie_count = offers, len(options.repairs)
        return False

    def _make_repair(
        self, record: Record, options: Options, index: int, changes: list[Change]
    ) -> bool:
        is_main_line = options.line is record.moves
        width = Count(record.moves, self.sheet.text, {}).width if is_main_line else 0
        is_made = self._make(changes, self._harm(record, options, index, changes))
        if is_made and width and any(change.kind in (MISSING, DOUBLED) for change in changes):
            self._renumber(width)
        return is_made

    def _renumber(self, width: int) -> None:
        """Renumber the moves, if a ply more or fewer has left a gap or a repeat in the count."""
        if not self._is_miscounted() or not self.game.origin.complete:
            return
        if edits := sorted(renumbering(self.sheet.record(), self.game, width)):
            self.sheet = self._edited(edits)
            self.game = self.sheet.check(self.fixer.tournament)
            self.rounds.append(edits)
            last = self.changes.pop()
            self.changes.append(last._replace(message=f"{last.message}; the moves are renumbered"))

    def _chosen(self, count: int) -> int:
        number = self.choices.pop(0)
        if not 1 <= number <= count:
            listed = counted(count, "repair is", "repairs are")
            raise HiveError(f"there is no repair {number} to choose: {listed} listed")
        return number - 1

    def _harm(self, record: Record, options: Options, index: int, changes: list[Change]) -> str:
        """Say what is wrong with the text that a whole repair makes, when it is read back."""
        edits, tournament = edits_of(changes), self.fixer.tournament
        if _overlap(edits):
            return "two of its changes fall on the same words"
        sheet = self._edited(edits)
        passage = Passage(sheet.text, sheet.line, sheet.column)
        found = replay(read_past_typos(sheet.text, self._read)[0], tournament, passage)
        repair = options.repairs[index]
        return _shortfall(
            _meant_game(self.sheet.text, record, options.line, repair, tournament), found
        )
