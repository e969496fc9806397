"""Corrects a puzzle's goal where its first move wins in another number of plies."""

import re

from hivecli.diagnostics import limits
from hivecli.diagnostics.edits import Edit
from hivecli.diagnostics.words import plies_text
from hivecli.formats.notation import spell_line
from hivecli.game.model.node import Node
from hivecli.game.model.tree import Game
from hivecli.game.repair.moves import Change
from hivecli.rules.position import IN_PROGRESS
from hivecli.search.budget import Budget
from hivecli.search.prover import Search
from hivecli.search.solve import Win, best_defence, legal_moves, length

_FURTHER_PLIES = 4


def correct_goal(game: Game, budget: Budget) -> list[Change]:
    """For a valid puzzle in text, PGN or a list. Raises OutOfBudget."""
    stated, goal = game.solution_line(), game.goal or 0
    if game.defends or not stated or stated[0].span == (0, 0):
        return []
    most = min(goal + _FURTHER_PLIES, limits.PROOF_PLIES)
    search = Search(game.history.position, most, budget)
    plies = next((n for n in range(1, most + 1) if search.keeps_win(stated[0].packed, n)), goal)
    if plies == goal:
        return []
    kept, rest = _completed(search, stated, plies)
    if any(not node.is_plain for node in stated[kept:]):
        return []  # the author's notes would go with the moves that are replaced
    text = game.passage.text
    message = f"`{stated[0].move}` wins in {plies_text(plies)}, not {goal}"
    changes = [
        Change(*game.passage.place(game.goal_span[0]), "goal", message, [_goal_edit(game, plies)])
    ]
    if rest or kept < len(stated):
        moves = spell_line(stated[kept - 1].history().position, rest)
        edit = _line_edit(text, stated, kept, moves)
        message = f"the line goes on {'; '.join(moves)}" if moves else "the line ends sooner"
        changes.append(Change(*game.passage.place(edit.start), "line", message, [edit]))
    return changes


def _completed(search: Search, stated: list[Node], plies: int) -> tuple[int, list[int]]:
    """How many of the stated moves can stay, and those that then finish the win."""
    position = search.position
    kept = 0
    while kept < min(len(stated), plies) and search.keeps_win(stated[kept].packed, plies - kept):
        position.push(stated[kept].packed)
        kept += 1
    rest: list[int] = []
    while position.state() == IN_PROGRESS:
        left = plies - kept - len(rest)
        if position.side == search.attacker:
            winning = [move for move in legal_moves(search) if search.keeps_win(move, left)]
            rest.append(min(Win(length(search, move, left), move) for move in winning).move)
        else:
            rest.append(best_defence(search, left).move)
        position.push(rest[-1])
    return kept, rest


def _goal_edit(game: Game, plies: int) -> Edit:
    start, end = game.goal_span
    old = game.passage.text[start:end]
    if re.search("(?i)winin(?!plies)", old):
        if plies % 2:
            plies = (plies + 1) // 2
        else:
            old = re.sub("(?i)winin", "WinInPlies", old)
    return Edit(start, end, re.sub(r"[0-9]+(\.0+)?", str(plies), old, count=1))


def _line_edit(text: str, stated: list[Node], kept: int, moves: list[str]) -> Edit:
    first, last = stated[0].span, stated[-1].span
    if text[first[0]] == "[":  # all in a Solution tag
        line = " ".join([node.move for node in stated[:kept]] + moves).replace("\\", "\\\\")
        return Edit(*first, f'[Solution "{line}"]')
    start = stated[kept - 1].span[1]
    notes = re.compile(r"[!?#+\]]*(?:\s*(?:\{[^{}]*\}|\$[0-9]+|\((?:[^()]|\([^()]*\))*\)))*").match(
        text, start
    )
    start = notes.end() if notes else start
    lead = text[text.rfind("\n", 0, stated[kept - 1].span[0]) + 1 : stated[kept - 1].span[0]]
    number = re.fullmatch(r"([ \t]*)([0-9]{1,6})([.)] ?)", lead)
    if number:
        words = [
            f"\n{number[1]}{int(number[2]) + n}{number[3]}{move}" for n, move in enumerate(moves, 1)
        ]
    else:
        between = "\n" if not lead.strip() else ";" if ";" in lead else " "
        words = [between + move for move in moves]
    return Edit(start, max(last[1], start), "".join(words))
