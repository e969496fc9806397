"""What `hive solve` found, in words."""

from textwrap import fill

from hivecli.diagnostics.words import counted, length_text, listed
from hivecli.formats.notation import spell
from hivecli.puzzles.answer import Answer
from hivecli.puzzles.solution_tree import Play, SolutionTree
from hivecli.rules.history import History
from hivecli.rules.pieces import BLACK, SIDE_NAMES, WHITE
from hivecli.rules.position import DRAW, IN_PROGRESS
from hivecli.search.finish import winning_state

_MOST_THREATS = 4


def answer_text(answer: Answer, width: int) -> str:
    if answer.history.state() != IN_PROGRESS:
        return f"The game is over: {_ending(answer.history)}.\n"
    side, within = SIDE_NAMES[answer.history.position.side], f"within {length_text(answer.plies)}"
    lines = answer.spelled()
    if answer.defends:
        count = counted(len(lines), "move that holds", "moves that hold")
        head = f"{side} has {count} {within}:"
        rows = (
            [head, *(f"  {line[0]}" for line in lines)]
            if lines
            else [f"{side} has no defence {within}."]
        )
    elif lines:
        rows = [f"{side} has {counted(len(lines), 'winning move')} {within}:"]
        rows += [
            f"  {line[0]:<9} wins in {length_text(len(line))}: {'; '.join(line)}" for line in lines
        ]
    else:
        rows = [f"{side} has no forced win {within}."]
    rows += _on_repetition(answer)
    return "\n".join(rows + (_tree(answer.tree, width) if answer.tree else [])) + "\n"


def _ending(history: History) -> str:
    state = history.position.state()
    if state == IN_PROGRESS:
        return "it is drawn by repetition"
    if state == DRAW:
        return "it is drawn, as both queens are surrounded"
    return f"{SIDE_NAMES[WHITE if state == winning_state(WHITE) else BLACK]} has won"


def _on_repetition(answer: Answer) -> list[str]:
    rows = []
    if moves := [spell(answer.history.position, move) for move in answer.drawn]:
        would = "would lose" if answer.defends else "would win"
        rows.append(f"{listed(moves, 'and')} {would}, but for a draw by repetition.")
    if answer.history.occurrences >= 3:
        rows += [
            "This position has occurred three times, so either side may claim a draw.",
            "The answer is for a game that goes on, in which that draw has lapsed.",
        ]
    return rows


def _tree(tree: SolutionTree, width: int) -> list[str]:
    rows = []
    for key in tree.keys:
        rows += ["", *_play(key, "Key: ", "!", 1, "", width)]
    if tree.tries:
        rows += [
            "",
            "Tries:",
            *(f"  1. {move}? fails only to {reply}!" for move, reply in tree.tries),
        ]
    return rows


def _wrapped(text: str, indent: str, width: int) -> str:
    """Wrap a line of a solution between its moves, never within one."""
    text = fill(
        text,
        width,
        initial_indent=indent,
        subsequent_indent=indent + "     ",
        break_on_hyphens=False,
    )
    return text.replace("\u00a0", " ")


def _unbreakable(moves: list[str]) -> list[str]:
    return [move.replace(" ", "\u00a0") for move in moves]


def _play(play: Play, lead: str, glyph: str, number: int, indent: str, width: int) -> list[str]:
    text = f"{lead}{number}. {_unbreakable([play.move])[0]}{glyph}"
    if play.plies == 1:
        return [_wrapped(text + "#", indent, width)]
    more = len(play.threats) - _MOST_THREATS
    threats = _unbreakable(play.threats[:_MOST_THREATS]) + ([f"{more} more"] if more > 0 else [])
    text += f", threat {number + 1}. {listed(threats, 'or')}" if threats else ", zugzwang"
    rows = [_wrapped(text, indent, width)]
    for group in play.defences:
        rows.append(
            _wrapped(f"{number}... {', '.join(_unbreakable(group.moves))}", indent + "  ", width)
        )
        if group.answer is None:
            rows.append(f"{indent}    surrounds their own queen")
        else:
            shown_for = (
                f"(after {group.moves[0]}) "
                if len(group.moves) > 1 and group.answer.plies > 1
                else ""
            )
            rows += _play(group.answer, shown_for, "", number + 1, indent + "    ", width)
    return rows
