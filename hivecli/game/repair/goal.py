"""Corrects a puzzle's goal where its first move wins in another number of plies."""

import re

from hivecli.diagnostics import limits
from hivecli.diagnostics.findings import Edit, ReadError
from hivecli.diagnostics.words import length_text
from hivecli.formats.notation import spell_line
from hivecli.formats.record import Record, WrittenMove
from hivecli.formats.text.read import read_moves
from hivecli.game.model.node import Node
from hivecli.game.model.tree import GameTree
from hivecli.game.repair.changes import Change
from hivecli.game.repair.rewrite import Layout, layout_of
from hivecli.rules.position import IN_PROGRESS
from hivecli.search.budget import Budget
from hivecli.search.prover import Search
from hivecli.search.solve import Win, best_defence, legal_moves, length

_FURTHER_PLIES = 4
_TAG_VALUE = re.compile(r'\[[^"\u201c\u201d\u201e]*.(.*)["\u201c\u201d\u201e]\s*\]')


def correct_goal(game: GameTree, record: Record, budget: Budget) -> list[Change]:
    """The changes that correct a valid puzzle in text, PGN or a list. Raises OutOfBudget."""
    stated, goal = game.solution_line(), game.goal or 0
    if game.defends or not stated or stated[0].span == (0, 0):
        return []
    most = min(goal + _FURTHER_PLIES, limits.PROOF_PLIES)
    search = Search(game.history, most, budget)
    plies = next((n for n in range(1, most + 1) if search.keeps_win(stated[0].packed, n)), goal)
    if plies == goal:
        return []
    kept, rest = _completed(search, stated, plies)
    if any(not node.is_plain for node in stated[kept:]):
        return []  # the author's notes would go with the moves that are replaced
    text = game.origin.passage.text
    message = f"`{stated[0].move}` wins in {length_text(plies)}, not {length_text(goal)}"
    place = game.origin.passage.place(game.origin.goal_span[0])
    changes = [Change(*place, "goal", message, [_goal_edit(game, plies)])]
    if rest or kept < len(stated):
        moves = spell_line(stated[kept - 1].history().position, rest)
        # A forced pass that was left out has no place in the text.
        written = [node.span != (0, 0) for node in stated]
        try:
            edit = _line_edit(text, record, sum(written), sum(written[:kept]), moves)
        except ReadError:
            return []
        message = f"the line goes on {'; '.join(moves)}" if moves else "the line ends sooner"
        changes.append(Change(*game.origin.passage.place(edit.start), "line", message, [edit]))
    return changes


def _completed(search: Search, stated: list[Node], plies: int) -> tuple[int, list[int]]:
    """How many of the stated moves can stay, and those that then finish the win."""
    kept = 0
    while kept < min(len(stated), plies) and search.keeps_win(stated[kept].packed, plies - kept):
        search.push(stated[kept].packed)
        kept += 1
    rest: list[int] = []
    while search.state() == IN_PROGRESS:
        left = plies - kept - len(rest)
        if search.position.side == search.attacker:
            winning = [move for move in legal_moves(search) if search.keeps_win(move, left)]
            rest.append(min(Win(length(search, move, left), move) for move in winning).move)
        else:
            rest.append(best_defence(search, left).move)
        search.push(rest[-1])
    return kept, rest


def _goal_edit(game: GameTree, plies: int) -> Edit:
    start, end = game.origin.goal_span
    old = game.origin.passage.text[start:end]
    if re.search("(?i)winin(?!plies)", old):
        if plies % 2:
            plies = (plies + 1) // 2
        else:
            old = re.sub("(?i)winin", "WinInPlies", old)
    return Edit(start, end, re.sub(r"[0-9]+(\.0+)?", str(plies), old, count=1))


def _line_edit(text: str, record: Record, count: int, kept: int, moves: list[str]) -> Edit:
    """The edit that puts new moves after the first `kept` of the solution's `count` ones."""
    line = (record.moves + record.solution)[-count:]
    start, end = line[0].span()
    tag = _TAG_VALUE.fullmatch(text, start, end)
    if tag is None:
        return _continuation(layout_of(text, record), line, kept, moves)
    line = read_moves(tag[1])
    edit = _continuation(Layout(tag[1], line, []), line, kept, moves)
    escaped = edit.text.replace("\\", "\\\\")
    return Edit(tag.start(1) + edit.start, tag.start(1) + edit.end, escaped)


def _continuation(layout: Layout, line: list[WrittenMove], kept: int, moves: list[str]) -> Edit:
    last = line[kept - 1]
    lead = layout.text[layout.line_start(last.start) : last.start]
    number = re.fullmatch(r"([ \t]*)([0-9]{1,6})([.)] ?)", lead)
    if number and "\n" in layout.text:
        words = [
            f"\n{number[1]}{int(number[2]) + n}{number[3]}{move}" for n, move in enumerate(moves, 1)
        ]
    else:
        on_lines = "\n" in layout.text and (not lead.strip() or layout.ends_in_a_remark(last))
        between = "\n" if on_lines else ";" if ";" in lead else " "
        words = [between + move for move in moves]
    start = layout.notes(last)[1]
    return Edit(start, max(start, layout.notes(line[-1])[0]), "".join(words))
