"""Finds the broken line of a record, and the repairs that could be made to it."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from hivecli.diagnostics.findings import Passage
from hivecli.formats.record import ON_TOP, UNSTATED, Record, WrittenMove, pieces_used
from hivecli.formats.results import board_result
from hivecli.game.referee.resolve import Resolver
from hivecli.game.referee.start import starting_setup, starting_side
from hivecli.game.repair.changes import Change, Offer, Repair
from hivecli.game.repair.doubt import doubt_about_rows, other_explanation
from hivecli.game.repair.header import (
    binding_results,
    can_change_type,
    game_type_change,
    game_type_that_fits,
    result_change,
)
from hivecli.game.repair.numbers import (
    LONGEST_GAP,
    gaps_in,
    rows_in_order,
    with_copies_blank,
    with_holes,
)
from hivecli.game.repair.rewrite import Rewriter
from hivecli.game.repair.search import SlipSearch
from hivecli.game.repair.slips import MISCOUNTED, MOST_SLIPS
from hivecli.game.repair.typos import Typos
from hivecli.rules.history import History
from hivecli.rules.pieces import BLACK, GAME_TYPE_NAMES, expansion_of
from hivecli.rules.setup import Setup

_ALL_BUGS = GAME_TYPE_NAMES.index("Base+MLP")  # a board shows no hands, so any type will do
MOST_TIES = 200  # that are listed: more than the legal moves of nearly any position
MOST_SHOWN = 12  # in text

DEFAULT_BUDGET = 5_000_000  # moves tried
_LONGEST_MOVE = 24  # in characters
_IS_LEGAL = "the game is legal as it stands"


def _broken_line(history: History, record: Record) -> list[WrittenMove] | None:
    """The first line that does not replay, if any. The history is left where that line starts."""
    resolver = Resolver(history)
    is_legal = _replays(resolver, record.moves)
    ending = board_result(history.state())
    if not is_legal or any(ending not in ("", said.result) for said in binding_results(record)):
        history.rewind(0)
        return record.moves
    start = len(history.moves)
    if not _replays(resolver, record.solution):
        history.rewind(start)
        return record.solution
    history.rewind(0)
    return _broken_variation(resolver, record.moves + record.solution)


def _replays(resolver: Resolver, line: list[WrittenMove]) -> bool:
    return all(map(resolver.play, line))


def _broken_variation(resolver: Resolver, line: list[WrittenMove]) -> list[WrittenMove] | None:
    history = resolver.history
    for move in line:
        start = len(history.moves)
        for variation in move.notes.variations if move.notes else []:
            is_legal = _replays(resolver, variation)
            history.rewind(start)
            if broken := _broken_variation(resolver, variation) if is_legal else variation:
                return broken
            history.rewind(start)
        resolver.play(move)
    return None


def _changes_of(repair: Repair, record: Record, rewriter: Rewriter) -> list[Change]:
    changes = rewriter.changes(repair.slips)
    if repair.game_type != UNSTATED:
        changes.append(game_type_change(rewriter.passage, record, repair.game_type))
    if repair.result:
        changes.append(result_change(rewriter.passage, record, repair.result))
    return sorted(changes)


def offers_of(
    repairs: list[Repair], as_written: Sequence[int], record: Record, rewriter: Rewriter
) -> list[Offer]:
    """An offer for each repair. `as_written` is the sheet's game, as far as it is legal."""
    offers, start = [], starting_setup(record, False, _ALL_BUGS)
    for repair in repairs[:MOST_TIES]:
        others = [other.moves for other in repairs[:MOST_SHOWN] if other is not repair]
        plies = max(_plies_to_differ(repair.moves, other) for other in others or [as_written])
        offers.append(offer(_changes_of(repair, record, rewriter), start, repair.moves[:plies]))
    return offers


def offer(changes: list[Change], start: Setup, moves: Sequence[int]) -> Offer:
    setup = start.game_type, start.pieces, start.side, start.last, start.absent
    return Offer(changes, list(moves), setup)


def _plies_to_differ(one: Sequence[int], other: Sequence[int]) -> int:
    plies = enumerate(zip(one, other, strict=False), 1)
    return next((ply for ply, (a, b) in plies if a != b), len(other) + 1)


class Options(NamedTuple):
    """The repairs that fit a line, shortest first."""

    line: list[WrittenMove]
    repairs: list[Repair]
    reason: str = ""  # why there is none, or why not even a lone one is certain
    gave_up: bool = False
    as_written: Sequence[int] = ()  # the game up to the move of the line that is refused


def options_for(
    passage: Passage, record: Record, typos: Typos, tournament: bool, tries: int
) -> Options:
    """The repairs for the first line that is broken: the main one, a solution or a variation."""
    if record.error:
        return Options([], [], "the text has a fault that is no slip in a move")
    if tournament and record.setup is None and starting_side(record.moves) == BLACK:
        return Options([], [], "Black starts, which is no slip, though tournament rules forbid it")
    text, history = passage.text, History(starting_setup(record, tournament), tournament)
    line = _broken_line(history, record)
    # Moves that come from a tag or a link all have its span.
    if line and any(text[m.start] == "[" or m.end - m.start > _LONGEST_MOVE for m in line):
        return Options(line, [], "moves inside a tag or a link are not edited")
    if line is not None and line is not record.moves:
        return _options(SlipSearch(history, "", typos, tries), line, MOST_SLIPS, passage, tries)
    main_line = _MainLine(passage, record, typos, tournament, tries)
    options = main_line.options_if_legal() if line is None else main_line.options()
    return options._replace(line=record.moves)


def _options(
    search: SlipSearch, line: list[WrittenMove], most_slips: int, passage: Passage, tries: int
) -> Options:
    repairs, readings = [], search.readings(line, most_slips)
    doubt = (
        other_explanation(search, line, readings[0], passage, tries) if len(readings) == 1 else ""
    )
    for reading in readings:
        slips = [slip for slip in reading.slips if slip.kind != MISCOUNTED]
        repairs.append(Repair(slips, reading.moves, result=reading.other_result, doubt=doubt))
    repairs.sort(key=lambda repair: repair.size)
    if search.gave_up:
        return Options(line, [], search.gave_up, True)
    if not repairs:
        return Options(line, [], f"no repair of up to {most_slips} slips makes the game legal")
    _replays(Resolver(search.history), line)
    found = Options(line, repairs, as_written=search.history.moves)
    if any(repair.result and repair.slips for repair in repairs):
        return found._replace(reason="the repaired moves may contradict the stated result")
    return found


class _MainLine:
    """Finds repairs for the main line, whose header and numbers are evidence but can be wrong."""

    def __init__(
        self, passage: Passage, record: Record, typos: Typos, tournament: bool, tries: int
    ) -> None:
        text = passage.text
        self.passage, self.text, self.record, self.typos = passage, text, record, typos
        self.tournament, self.tries = tournament, tries
        self.results = [stated.result for stated in binding_results(record)]
        self.gaps = gaps_in(record, text)
        self.line = with_holes(with_copies_blank(record.moves, text), self.gaps)
        self.game_type = record.game_type
        if self.game_type == UNSTATED and any(move.smudge for move in self.line):
            self.game_type = pieces_used(record)
            for move in self.line:  # the move that is lost may have brought a bug in
                self.game_type |= expansion_of(move.reference) if move.place <= ON_TOP else 0

    def _start(self, game_type: int) -> History:
        """The table at the start. With no game type, it has only the bugs that the sheet plays."""
        return History(starting_setup(self.record, self.tournament, game_type), self.tournament)

    def _search(self, most_slips: int, other_type: int = UNSTATED) -> Options:
        game_type = self.game_type if other_type == UNSTATED else other_type
        history = self._start(game_type)
        search = SlipSearch(history, next(iter(self.results), ""), self.typos, self.tries)
        found = _options(search, self.line, most_slips, self.passage, self.tries)
        return found._replace(repairs=[r._replace(game_type=other_type) for r in found.repairs])

    def _played(self, line: list[WrittenMove]) -> History | None:
        history = self._start(self.game_type)
        return history if _replays(Resolver(history), line) else None

    def _long_gap(self) -> int | None:
        """The number of the move after a gap that is too long to fill."""
        moves = self.record.moves
        return next(
            (moves[at].number for at, gap in self.gaps.items() if len(gap) > LONGEST_GAP), None
        )

    def options_if_legal(self) -> Options:
        """The repairs for a legal game with a break in its numbers, which may need none."""
        ordered, swaps = rows_in_order(self.record.moves, self.text)
        if swaps and (end := self._played(ordered)):
            return Options([], [Repair(swaps, end.moves)], _IS_LEGAL, as_written=end.moves)
        found = self._search(0) if self._long_gap() is None else Options([], [])
        repairs = [repair for repair in found.repairs if not repair.result]
        if not repairs or not all(repair.slips for repair in repairs):
            return Options([], [])
        return found._replace(repairs=repairs, reason=_IS_LEGAL)

    def options(self) -> Options:
        moves = self.record.moves
        if (end := self._played(moves)) and (result := board_result(end.state())) in self.results:
            # The record contradicts itself, and the board says which statement is right.
            return Options(moves, [Repair([], end.moves, result=result)])
        ordered, swaps = rows_in_order(moves, self.text)
        if swaps and not end and (end := self._played(ordered)):
            return Options(moves, [Repair(swaps, end.moves)])
        if (number := self._long_gap()) is not None:
            skipped = f"the move numbers skip more than {LONGEST_GAP} plies before move {number}"
            advice = "too many to work out: add them, or correct the numbers"
            return Options(moves, [], f"{skipped}, {advice}", True)
        return self._doubted(self._with_any_game_type())

    def _doubted(self, found: Options) -> Options:
        moves = self.record.moves
        resolver = Resolver(self._start(self.game_type))
        refused = len(list(takewhile(resolver.play, moves)))
        for repair in found.repairs[:MOST_TIES]:
            if doubt := doubt_about_rows(repair.slips, moves, self.text, refused, self.typos):
                return found._replace(reason=doubt)
        return found

    def _with_any_game_type(self) -> Options:
        """The repairs, where a wrong game type is one slip and ties with one in the moves."""
        record = self.record
        other_type = game_type_that_fits(record, self.tournament)
        if other_type != UNSTATED and (as_written := self._search(0, other_type)).repairs:
            return as_written._replace(repairs=as_written.repairs + self._search(1).repairs)
        as_stated = self._search(MOST_SLIPS)
        if not can_change_type(record) or not pieces_used(record) & ~record.game_type:
            return as_stated
        fewest = as_stated.repairs[0].size if as_stated.repairs else MOST_SLIPS
        widened = self._search(min(fewest, MOST_SLIPS) - 1, record.game_type | pieces_used(record))
        if not widened.repairs:
            return as_stated
        rivals = [repair for repair in as_stated.repairs if repair.size <= widened.repairs[0].size]
        return widened._replace(repairs=widened.repairs + rivals)
