"""Checks an engine's answers in a transcript against the rules and the protocol.

Engines differ on what tournament rules alone forbid, and on repetition. Unless the game is checked
by tournament rules, an answer on either side of those differences is right.
"""

import re
from collections import Counter
from itertools import zip_longest

from hivecli.diagnostics.codes import NOTICE
from hivecli.diagnostics.findings import Finding, ReadError, Span
from hivecli.diagnostics.words import counted, listed, plies_text, quoted
from hivecli.formats.notation import STATE_NAMES, spell, state_name, turn_name
from hivecli.formats.record import REFUSALS, UNSTATED, Exchange, Record, WrittenMove
from hivecli.formats.syntax.parser import grammar
from hivecli.formats.uhp import read_string
from hivecli.game.model.tree import may_be_drawn
from hivecli.game.referee.diagnose import diagnose
from hivecli.game.referee.resolve import Resolver
from hivecli.game.referee.start import starting_setup
from hivecli.rules.history import History
from hivecli.rules.moves import in_hand_order, is_own_move
from hivecli.rules.pieces import BASE, BUG, BUG_NAMES, GAME_TYPE_NAMES, SIDE_NAMES
from hivecli.rules.position import DRAW, IN_PROGRESS, PASS, piece_of
from hivecli.rules.symmetry import Course

_MOST_NOTICES = 20
_FAREWELLS = ("quit", "exit")
_QUESTION = r"validmoves|bestmove (?:depth [1-9]\d?|time (?!00:00:00)[01]\d:[0-5]\d:[0-5]\d)"
_GAME_STRING = "<EXACT_TYPE>;<EXACT_STATE>;<EXACT_TURN>(?:;<EXACT_MOVE>)*"
_MOVE_LIST = "(?:<EXACT_MOVE>(?:;<EXACT_MOVE>)*)?"
_MOVE_HELP = "a move is `pass`, or names each piece in full, as `bG1 -wS1` and `wQ bM/` do"
_LIST_HELP = f"{_MOVE_HELP}; one `;` stands between two moves, and nowhere else"
_GAME_HELP = "it needs a type, a state, a turn and whole moves: `Base;InProgress;Black[1];wS1`"


def engine_mismatches(record: Record, text: str, tournament: bool) -> list[Finding]:
    checker = _TranscriptChecker(text, tournament, record.offered)
    for exchange, after in zip_longest(record.exchanges, record.exchanges[1:]):
        if len(checker.findings) < _MOST_NOTICES:
            checker.take(exchange, is_given_up=after is not None and after.command in _FAREWELLS)
    checker.check_endings(record.exchanges)
    return checker.findings


def _why_legal(history: History, move: int) -> str:
    position, piece = history.position, piece_of(move)
    if move == PASS:
        return "a side with no legal move passes"
    if position.in_hand(piece):
        return "a piece from the hand may be placed there"
    if not is_own_move(position, move):
        return "a pillbug, or a mosquito beside one, may throw it there"
    return f"the {BUG_NAMES[BUG[piece]]} is free to move, and can get there"


def _by_rules(history: History, tournament: bool) -> History:
    if not tournament:
        return history
    strict = History(history.setup, True)
    for move in history.moves:
        strict.push(move)
    return strict


def _may_play(history: History, written: WrittenMove) -> int | None:
    resolver = Resolver(history)
    return history.pop() if resolver.play_exactly(written) else None


class _TranscriptChecker:
    def __init__(self, text: str, tournament: bool, offered: int) -> None:
        self.text = text
        self.offered = offered  # the expansions that the engine says it can play
        self.tournament = tournament
        self.findings: list[Finding] = []
        self.history: History | None = None  # None while the engine's position is not known
        self.answered = True  # so far. If not, an echo may be that of an earlier command.
        self.echoes = False  # a log may leave out every echo

    def take(self, exchange: Exchange, is_given_up: bool) -> None:
        """Check one exchange. It `is_given_up` if the next command ends the engine."""
        answer = self._words(exchange.answer)
        refused = answer.lower().startswith(REFUSALS)
        # An empty list of moves is an answer, so a bare `ok` after `validmoves` is not silence.
        is_over = (exchange.closed and exchange.command != "validmoves") or (
            is_given_up and not exchange.closed
        )
        is_mute = is_over and not answer
        if (refused or (is_mute and self.echoes)) and self._must_answer(exchange):
            command = quoted(self._words(exchange.line).strip())
            fault = "turns down" if refused else "gives no answer to"
            message = f"the engine {fault} {command}, which every engine must accept here"
            self._notice(message, exchange.answer, [])
        if exchange.command in ("validmoves", "bestmove"):
            if self.history is not None and exchange.has_an_answer() and not refused:
                check = self._validmoves if exchange.command == "validmoves" else self._bestmove
                check(self.history, exchange.answer)
        elif refused:
            if exchange.command in ("play", "pass"):
                self._invalidmove(exchange)
            if exchange.command == "newgame":
                self.history = None  # the engine goes on with the game before
        elif exchange.command in ("newgame", "play", "pass", "undo"):
            self._change(exchange)

    def check_endings(self, exchanges: list[Exchange]) -> None:
        """Name the first answer with no `ok`. A lone answer may have been copied without it."""
        for exchange in exchanges if len(exchanges) > 1 else []:
            is_answered = exchange.has_an_answer() and exchange.command not in _FAREWELLS
            if is_answered and not exchange.closed:
                message = f"the engine's answer to `{exchange.command}` does not end with `ok`"
                self._notice(message, exchange.answer, ["a program waits for that line"])
                return

    def _must_answer(self, exchange: Exchange) -> bool:
        """Whether no engine may turn down a command. A refused move has a check of its own."""
        command, history = exchange.command, self.history
        line = self._words(exchange.line).strip()
        if command == "newgame":
            return bool(self._words(exchange.answer)) and self._must_start(exchange)
        if line in ("info", "options"):
            return bool(self._words(exchange.answer))
        if history is None:
            return False
        if undo := re.fullmatch("undo( [1-9][0-9]{0,4})?", line):
            return int(undo[1] or 1) <= len(history.moves)
        if command in ("play", "pass"):
            return not self._words(exchange.answer)
        is_asked = re.fullmatch(_QUESTION, line) is not None
        return is_asked and history.state() == IN_PROGRESS and not may_be_drawn(history)

    def _must_start(self, newgame: Exchange) -> bool:
        """Whether it asks for a game type that the engine offered, and for moves that all allow."""
        command = f"newgame(?: <EXACT_TYPE>| {_GAME_STRING})?"
        history, given = self._game(newgame.argument)
        if history is None or given is None or not self._is(command, newgame.line):
            return False
        is_true = (given.state, given.turn) in [("", ""), (state_name(history), turn_name(history))]
        if not is_true or history.setup.game_type & ~self.offered:
            return False
        strict = History(history.setup, True)
        for move in history.moves:
            if move not in strict.legal_moves() or may_be_drawn(strict):
                return False
            strict.push(move)
        return True

    def _is(self, template: str, span: Span) -> bool:
        """Whether some text is spelled as the protocol has it. A log may have wrapped the line."""
        words = re.sub(" *\n *", " ", self._words(span).strip().replace(";\n", ";"))
        return grammar("uhp").pattern(template).fullmatch(words) is not None

    def _check_spelling(self, template: str, span: Span, what: str, help: str) -> bool:
        """Whether an answer is spelled right. If it is not, it gets a notice."""
        if self._is(template, span):
            return True
        answer = quoted(self._words(span))
        self._notice(f"the engine's answer {answer} is not {what} of UHP", span, [help])
        return False

    def _words(self, span: Span) -> str:
        return self.text[slice(*span)]

    def _notice(self, message: str, span: Span, help: list[str]) -> None:
        self.findings.append(Finding(NOTICE, "engine-mismatch", message, span, None, help))

    def _read(self, span: Span) -> Record | None:
        record = Record()
        try:
            read_string(record, self.text, *span, record.moves)
        except ReadError:
            return None
        return record

    def _one_move(self, span: Span) -> WrittenMove | None:
        record = self._read(span)
        return record.moves[0] if record and len(record.moves) == 1 else None

    def _game(self, span: Span) -> tuple[History | None, Record | None]:
        """The table after a game string, if it can be read and played."""
        record = self._read(span) if self._words(span).strip() else Record()
        if record is None:
            return None, None
        game_type = BASE if record.game_type == UNSTATED else record.game_type
        resolver = Resolver(History(starting_setup(record, False, game_type), False))
        return resolver.history if all(map(resolver.play, record.moves)) else None, record

    def _why_not(self, history: History, span: Span) -> str:
        written = self._one_move(span)
        if written is None:
            return "it is not a move"
        finding = diagnose(Resolver(history), written)
        return f"{finding.message} [{finding.code}]"

    def _validmoves(self, history: History, answer: Span) -> None:
        allowed = _by_rules(history, self.tournament)
        offered, extra = set(), []
        for item in re.compile(r"[^;\s][^;\n]*").finditer(self.text, *answer):
            written = self._one_move(item.span())
            move = _may_play(allowed, written) if written else None
            if move is None:
                extra.append(f"extra: {quoted(item[0])}: {self._why_not(allowed, item.span())}")
            else:
                offered.add(int(in_hand_order(history.position, move)))
        missing = [
            f"missing: `{spell(history.position, move)}`: {_why_legal(history, move)}"
            for move in _by_rules(history, True).legal_moves()
            if move not in offered
        ]
        if not extra:
            self._check_spelling(_MOVE_LIST, answer, "a list of moves", _LIST_HELP)
        spellings = Counter(self._words(answer).strip().split(";"))
        if twice := [quoted(move) for move, count in spellings.items() if move and count > 1]:
            self._notice(f"the engine's list has {listed(twice)} more than once", answer, [])
        if (missing or extra) and (offered or extra or not may_be_drawn(history)):
            faults = [f"lacks {counted(len(missing), 'legal move')}"] if missing else []
            faults += [f"has {counted(len(extra), 'illegal move')}"] if extra else []
            message = f"the engine's list for ply {len(history.moves) + 1} {listed(faults)}"
            self._notice(message, answer, missing + extra)

    def _bestmove(self, history: History, answer: Span) -> None:
        """Check a best move, which is the last line. Mzinga can report its search above that."""
        *above, choice = self._words(answer).split("\n")
        span = answer[1] - len(choice), answer[1]
        if any(grammar("uhp").pattern("<EXACT_MOVE>").fullmatch(line) for line in above):
            self._notice("the engine gives more than one best move", answer, [])
        allowed, written = _by_rules(history, self.tournament), self._one_move(span)
        if not choice or not self._check_spelling("<EXACT_MOVE>", span, "a move", _MOVE_HELP):
            return
        if written is None or _may_play(allowed, written) is None:
            message = f"the engine's best move for ply {len(history.moves) + 1} cannot be played"
            self._notice(message, span, [self._why_not(allowed, span)])

    def _invalidmove(self, exchange: Exchange) -> None:
        history = self.history
        written = self._one_move(exchange.argument)
        if (
            history is None
            or written is None
            or not self._is("pass|play <EXACT_MOVE>", exchange.line)
        ):
            return
        move = _may_play(_by_rules(history, True), written)
        if move is not None and not may_be_drawn(history):
            message = f"the engine refuses `{spell(history.position, move)}`, which is legal"
            self._notice(message, exchange.answer, [_why_legal(history, move)])

    def _change(self, exchange: Exchange) -> None:
        """Carry out a command, and then follow the engine, so that a fault is named once."""
        before, had_answers = self.history, self.answered
        expected, fault = self._carried_out(exchange)
        self.history, self.answered = expected, exchange.has_an_answer()
        if not self._words(exchange.answer):
            return
        self.history, echo = self._game(exchange.answer)
        self.echoes = True
        if not self._check_spelling(_GAME_STRING, exchange.answer, "a game string", _GAME_HELP):
            self.history = self.history if echo and echo.game_type != UNSTATED else expected
            return
        if not had_answers:
            return
        if fault:
            self._notice("the engine accepts a move that is not legal", exchange.answer, [fault])
        elif expected is not None and (self.history is None or not _same(expected, self.history)):
            game_type = GAME_TYPE_NAMES[expected.setup.game_type]
            help = f"expected {game_type} with {plies_text(len(expected.moves))}"
            if before is not None and expected.moves and exchange.command != "undo":
                last = expected.pop()
                help += f", the last being `{spell(expected.position, last)}`"
            self._notice("the engine echoes another game than was played", exchange.answer, [help])
        elif self.history is not None and echo is not None:
            self._header(self.history, echo)

    def _carried_out(self, exchange: Exchange) -> tuple[History | None, str]:
        """The table after a command, or else the rule that the command breaks, if that is known."""
        history, argument = self.history, self._words(exchange.argument).strip()
        if exchange.command == "newgame":
            return self._game(exchange.argument)[0], ""
        if history is None:
            return None, ""
        if exchange.command == "undo":
            count = int(argument) if re.fullmatch("[0-9]{1,5}", argument) else 0 if argument else 1
            if not 0 < count <= len(history.moves):
                return None, ""
            history.rewind(len(history.moves) - count)
            return history, ""
        written = self._one_move(exchange.argument)
        if written is None:
            return None, ""
        allowed = _by_rules(history, self.tournament)
        move = _may_play(allowed, written)
        if move is None:
            return None, self._why_not(allowed, exchange.argument)
        history.push(move)
        return history, ""

    def _header(self, history: History, echo: Record) -> None:
        state, turn = state_name(history), turn_name(history)
        if len(echo.moves) < len(history.moves):
            self._notice("the engine's game string leaves out a pass", echo.turn_span, [])
        is_a_draw = echo.state.lower() == STATE_NAMES[DRAW].lower()
        if echo.state.lower() not in ("", state.lower()) and not (
            is_a_draw and may_be_drawn(history)
        ):
            queens = "no queen is" if history.state() == IN_PROGRESS else "a queen is"
            message = f"the engine says {echo.state}, but the moves lead to {state}"
            self._notice(message, echo.state_span, [f"{queens} surrounded"])
        if echo.turn.lower() not in ("", turn.lower()):
            side = SIDE_NAMES[history.position.side]
            help = f"{side} moves after {plies_text(len(history.moves))}"
            message = f"the engine says {echo.turn}, but the moves lead to {turn}"
            self._notice(message, echo.turn_span, [help])


def _same(a: History, b: History) -> bool:
    """Whether two games are the same. nokamute takes `wA2` for `wA1` while both are in hand."""
    if a.setup.game_type != b.setup.game_type or len(a.moves) != len(b.moves):
        return False
    start = History(a.setup, False)
    return a.moves == b.moves or Course(start, a.moves).shape(0) == Course(start, b.moves).shape(0)
