"""Finds the broken line of a record, and the repairs that could be made to it."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from hivecli.diagnostics.edits import Edit, edited
from hivecli.formats.record import UNSTATED, Record, WrittenMove, every_move, pieces_used
from hivecli.formats.results import board_result
from hivecli.formats.syntax.parser import grammar
from hivecli.game.referee.resolve import Resolver
from hivecli.game.repair.changes import Repair
from hivecli.game.repair.header import binding_results
from hivecli.game.repair.lookalikes import readings_of, unreadable_ply
from hivecli.game.repair.numbers import LONGEST_GAP, gaps_in, with_holes
from hivecli.game.repair.search import SlipSearch
from hivecli.game.repair.slips import MISCOUNTED, Slip
from hivecli.rules.history import History
from hivecli.rules.setup import Setup

DEFAULT_BUDGET = 5_000_000  # moves tried
MOST_SLIPS = 8
_NOBODY = 2  # the side of a move that could not be read, so that it is never played
_LONGEST_MOVE = 24  # in characters

Typos = dict[int, list[Slip]]  # what each unreadable move may be, by its offset


class Options(NamedTuple):
    """The repairs that fit a line, shortest first."""

    line: list[WrittenMove]
    repairs: list[Repair]
    reason: str = ""  # why there is none, or why not even a lone one is certain
    gave_up: bool = False


def start_of(record: Record, game_type: int = UNSTATED) -> Setup:
    """A bug that a sheet with no game type never names is no likely repair."""
    game_type = record.game_type if game_type == UNSTATED else game_type
    return record.setup or Setup(pieces_used(record) if game_type == UNSTATED else game_type)


def read_past_typos(text: str, read: Callable[[str], Record]) -> tuple[Record, Typos]:
    """Each move that cannot be read is hidden behind a pass of the same length."""
    # A bar for a slash is no syntax error, since bars part the cells of a table.
    barred = grammar("text").pattern(r"(?<![\w|])<PIECE> \|<PIECE>(?!\S)").finditer(text)
    spans = {found.start(): found.end() for found in islice(barred, MOST_SLIPS)}
    masked = edited(
        text, [Edit(start, end, "x".ljust(end - start)) for start, end in spans.items()]
    )
    record = read(masked)
    while (
        record.error
        and record.error.in_moves
        and record.error.code in ("syntax", "piece-not-in-game")
    ):
        start, end = unreadable_ply(masked, record.error.span[0])
        if start == end or start in spans or len(spans) >= MOST_SLIPS:
            break
        spans[start] = end
        masked = edited(masked, [Edit(start, end, "x".ljust(end - start))])
        record = read(masked)
    typos = {}
    for move in every_move(record.moves + record.solution):
        if move.start in spans:
            move.end, move.side = spans[move.start], _NOBODY
            typos[int(move.start)] = readings_of(move, text[move.start : move.end])
    return record, typos


def options_for(text: str, record: Record, typos: Typos, tournament: bool, tries: int) -> Options:
    """For the first line that is broken: the main one, a solution or a variation."""
    if record.error:
        return Options([], [], "the text has a fault that is no slip in a move")
    history = History(start_of(record), tournament)
    line = _broken_line(history, record)
    gaps = gaps_in(record.moves, text)
    if line is None:
        return _gap_options(with_holes(record.moves, gaps), record, history, tries)
    # Moves that come from a tag or a link all have its span.
    if any(text[move.start] == "[" or move.end - move.start > _LONGEST_MOVE for move in line):
        return Options(line, [], "moves inside a tag or a link are not edited")
    if line is record.moves:
        if at := next((at for at, gap in gaps.items() if len(gap) > LONGEST_GAP), None):
            reason = (
                f"the move numbers skip more than {LONGEST_GAP} plies before move "
                f"{line[at].number}, too many to work out: add them, or correct the numbers"
            )
            return Options(line, [], reason, True)
        options = _main_line_options(with_holes(line, gaps), record, typos, tournament, tries)
        return options._replace(line=line)
    return _search(SlipSearch(history, "", typos, tries), line, MOST_SLIPS)


def _search(search: SlipSearch, line: list[WrittenMove], most_slips: int) -> Options:
    repairs = [
        Repair(
            [slip for slip in reading.slips if slip.kind != MISCOUNTED],
            reading.moves,
            result=reading.other_result,
        )
        for reading in search.readings(line, most_slips)
    ]
    if search.gave_up:
        return Options(line, [], "the search reached its limit, which --tries raises", True)
    repairs.sort(key=lambda repair: repair.size)
    if not repairs:
        return Options(line, [], f"no repair of up to {most_slips} slips makes the game legal")
    if any(repair.result and repair.slips for repair in repairs):
        return Options(line, repairs, "the repaired moves may contradict the stated result")
    return Options(line, repairs)


def _gap_options(line: list[WrittenMove], record: Record, history: History, tries: int) -> Options:
    """A legal game with a gap in its numbers may have nothing wrong but those."""
    history.rewind(0)
    found = _search(SlipSearch(history, _stated_result(record), {}, tries), line, 0)
    repairs = [repair for repair in found.repairs if not repair.result]
    if not repairs or not all(repair.slips for repair in repairs):
        return Options([], [])
    return Options(record.moves, repairs, "the game is legal as it stands")


def _stated_result(record: Record) -> str:
    return next((stated.result for stated in binding_results(record)), "")


def _main_line_options(
    line: list[WrittenMove], record: Record, typos: Typos, tournament: bool, tries: int
) -> Options:
    """The header can be the slip. It counts as one, and it never loses to as many in the moves."""

    def search(game_type: int, most_slips: int) -> Options:
        history = History(start_of(record, game_type), tournament)
        found = _search(SlipSearch(history, _stated_result(record), typos, tries), line, most_slips)
        return found._replace(repairs=[r._replace(game_type=game_type) for r in found.repairs])

    history = History(start_of(record), tournament)
    results = [stated.result for stated in binding_results(record)]
    if _replays(Resolver(history), record.moves) and board_result(history.state()) in results:
        # The record contradicts itself, and the board says which statement is right.
        return Options(
            record.moves, [Repair([], history.moves, result=board_result(history.state()))]
        )
    other_type = game_type_that_fits(record, tournament)
    if other_type != UNSTATED and (as_written := search(other_type, 0)).repairs:
        return as_written._replace(repairs=as_written.repairs + search(UNSTATED, 1).repairs)
    as_stated = search(UNSTATED, MOST_SLIPS)
    if not _can_change_type(record) or not pieces_used(record) & ~record.game_type:
        return as_stated
    fewest = as_stated.repairs[0].size if as_stated.repairs else MOST_SLIPS
    widened = search(record.game_type | pieces_used(record), fewest - 1)
    if not widened.repairs:
        return as_stated
    rivals = [repair for repair in as_stated.repairs if repair.size <= widened.repairs[0].size]
    return widened._replace(repairs=widened.repairs + rivals)


def _can_change_type(record: Record) -> bool:
    return record.game_type != UNSTATED and record.setup is None


def game_type_that_fits(record: Record, tournament: bool) -> int:
    """Another game type in which the main line is legal as it stands, or UNSTATED.

    A type with too many bugs shows too, where a side passes that would have one left in hand.
    """
    if not _can_change_type(record):
        return UNSTATED
    used = pieces_used(record)
    for game_type in dict.fromkeys((record.game_type, record.game_type | used, used)):
        if _replays(Resolver(History(Setup(game_type), tournament)), record.moves):
            return UNSTATED if game_type == record.game_type else game_type
    return UNSTATED


def _broken_line(history: History, record: Record) -> list[WrittenMove] | None:
    """Leaves the history where that line starts."""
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
            replays = _replays(resolver, variation)
            history.rewind(start)
            if broken := _broken_variation(resolver, variation) if replays else variation:
                return broken
            history.rewind(start)
        resolver.play(move)
    return None
