"""A replayed game back as a Record, in the one spelling that every writer uses."""

from typing import final

from hivecli.formats.dates import normalise_date
from hivecli.formats.notation import describe, state_name, turn_name
from hivecli.formats.record import PASSING, SURROUND, Notes, Record, StatedResult, WrittenMove
from hivecli.game.outcome import board_result
from hivecli.game.tree import Line, Replay
from hivecli.rules.history import History
from hivecli.rules.moves import in_hand_order
from hivecli.rules.position import cell_of


def canonical_tags(record: Record) -> dict[str, str]:
    tags = record.tags.copy()
    normalise_date(tags)
    return tags


def canonical(game: Replay, renumber: bool) -> Record:
    source = game.record
    record = Record()
    record.tags = canonical_tags(source)
    record.game_type = game.history.setup.game_type
    record.setup = source.setup
    record.comments = source.comments
    record.unkept = source.unkept
    speller = _Speller(History(game.history.setup, game.history.position.tournament), renumber)
    record.moves = speller.line(game.line)
    record.state = state_name(game.history)
    record.turn = turn_name(len(record.moves))
    result = game.result or board_result(game.history.state())
    if result:
        record.results.append(StatedResult(result, (0, 0)))
    if game.termination != SURROUND:
        record.termination = game.termination
    if game.complete:
        record.goal = source.goal
        record.solution = speller.line(game.solution)
    else:
        record.tags.pop("ResultText", None)
    return record


@final
class _Speller:
    def __init__(self, history: History, renumber: bool) -> None:
        self.history = history
        self.renumber = renumber
        self.names = list(range(32))  # each piece's number in the output

    def line(self, line: Line) -> list[WrittenMove]:
        """Spell a line, and leave the table at its end."""
        history, position = self.history, self.history.position
        spelled = []
        for index, move in enumerate(line.moves):
            variations = self._variations(line.variations.get(index)) if line.variations else None
            if self.renumber:
                move = self._renumbered(move)
            written = describe(position, move)
            written.side = position.side
            if written.piece != PASSING:
                written.x, written.y = history.spot(cell_of(move))
            source = line.written[index]
            if source is not None and source.notes is not None:
                _copy_notes(source.notes, written.annotate())
            if variations:
                written.annotate().variations = variations
            spelled.append(written)
            history.push(move)
        return spelled

    def _variations(self, lines: list[Line] | None) -> list[list[WrittenMove]]:
        plies = len(self.history.moves)
        spelled = []
        for line in lines or []:
            names = self.names.copy()
            spelled.append(self.line(line))
            self.names = names
            self.history.rewind(plies)
        return spelled

    def _renumbered(self, move: int) -> int:
        piece = move >> 10
        if piece == PASSING:
            return move
        names = self.names
        move = in_hand_order(self.history.position, names[piece] << 10 | cell_of(move))
        if names[piece] != move >> 10:
            names[names.index(move >> 10)] = names[piece]
            names[piece] = move >> 10
        return move


def _copy_notes(source: Notes, target: Notes) -> None:
    target.annotation = source.annotation
    target.before = source.before
    target.comments = source.comments
