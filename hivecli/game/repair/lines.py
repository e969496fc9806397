"""Finds the first line of a record that does not replay."""

from hivecli.formats.record import Record, WrittenMove
from hivecli.formats.results import board_result
from hivecli.game.referee.resolve import Resolver
from hivecli.game.repair.header import binding_results
from hivecli.rules.history import History


def broken_line(history: History, record: Record) -> list[WrittenMove] | None:
    """Leaves the history where that line starts."""
    resolver = Resolver(history)
    is_legal = replays(resolver, record.moves)
    ending = board_result(history.state())
    if not is_legal or any(ending not in ("", said.result) for said in binding_results(record)):
        history.rewind(0)
        return record.moves
    start = len(history.moves)
    if not replays(resolver, record.solution):
        history.rewind(start)
        return record.solution
    history.rewind(0)
    return _broken_variation(resolver, record.moves + record.solution)


def replays(resolver: Resolver, line: list[WrittenMove]) -> bool:
    return all(map(resolver.play, line))


def _broken_variation(resolver: Resolver, line: list[WrittenMove]) -> list[WrittenMove] | None:
    history = resolver.history
    for move in line:
        start = len(history.moves)
        for variation in move.notes.variations if move.notes else []:
            is_legal = replays(resolver, variation)
            history.rewind(start)
            if broken := _broken_variation(resolver, variation) if is_legal else variation:
                return broken
            history.rewind(start)
        resolver.play(move)
    return None
