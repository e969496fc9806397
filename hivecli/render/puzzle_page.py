"""A collection of puzzles as one page: a trainer on a screen, and a booklet on paper."""

from html import escape
from typing import Any, NamedTuple

from hivecli.diagnostics.words import length_text, plies_text
from hivecli.game.model.identity import position_key
from hivecli.game.model.node import Node
from hivecli.game.model.tree import GameTree
from hivecli.puzzles.exercise import Exercise, Option, Step, Turn
from hivecli.render.article import Solution
from hivecli.render.document import document
from hivecli.render.drawings import DIAGRAM, take_commands
from hivecli.render.prose import as_html, isolated, one_line
from hivecli.render.replay import Score, drawings_data
from hivecli.render.scene import heading
from hivecli.rules.pieces import SIDE_NAMES
from hivecli.rules.position import PASS

DEFAULT_TITLE = "Hive puzzles"
THEME_WORDS = {
    "throw": "a throw",
    "pin": "a pin",
    "gate": "closing a gap",
    "cover": "climbing on a piece",
    "placement": "a piece from the hand",
    "quiet-key": "a quiet first move",
    "zugzwang": "having to move loses",
    "self-surround": "forced to surround their own queen",
}


class BookPuzzle(NamedTuple):
    """One puzzle of a book, as plain values. The fields that are HTML are shown on paper too."""

    facts: dict[str, Any]
    turns: list[Turn]
    question: str
    answer: str


def book_puzzle(game: GameTree, exercise: Exercise) -> BookPuzzle:
    """Set a puzzle for a book. Comments at its head go with the task, the rest with the answer."""
    goal, verb = game.goal or 0, "Hold" if game.defends else "Win"
    preposition = "for" if game.defends else _in_or_within(exercise, goal)
    solved = game.copy()
    _add_line(solved.end, exercise.line)
    threat = _add_threat(solved, exercise.threat) if exercise.threat else None
    score = Score(Solution(solved))
    comments, drawn = take_commands(game.history, game.comments)
    themes = ", ".join(THEME_WORDS[theme] for theme in exercise.themes)
    facts = {
        "key": f"{position_key(game.history).hex()} {verb.lower()} {goal}",
        "goal": f"{verb} {preposition} {plies_text(goal)}",  # short, to fit a phone's picker
        "defends": game.defends,
        "difficulty": isolated(exercise.difficulty),
        "hint": isolated(game.tags.get("Hint", "")),
        "themes": themes,
        "drawn": drawings_data(game.history, drawn),
        "solution": score.data,
    }
    answer = [score.html, *_other_keys(game, exercise)]
    if threat:
        facts["threat"] = {"text": threat.move, "x": threat.x, "y": threat.y}
        told = f"{SIDE_NAMES[1 - game.history.position.side]} threatens <bdi>{threat.move}</bdi>"
        answer.insert(0, f'<p class="remark" data-of="0">{told}</p>')
    elif game.defends:
        answer.insert(0, '<p class="remark">There is no threat yet.</p>')
    if themes:
        answer.append(f'<p class="also">Themes: {themes}</p>')
    return BookPuzzle(facts, exercise.turns, _question(game, exercise, comments), "\n".join(answer))


def _add_line(node: Node, moves: list[int]) -> None:
    for move in moves:
        node = node.add_legal(move)


def _add_threat(game: GameTree, moves: list[int]) -> Node:
    """Add a threat as a variation in which the solver passes. Returns the threatened move."""
    passed = game.end.add_legal(PASS)
    passed.comments = [f"If {SIDE_NAMES[game.history.position.side]} could pass, the threat is:"]
    _add_line(passed, moves)
    return passed.children[0]


def _in_or_within(exercise: Exercise, goal: int) -> str:
    return "in" if all(key.plies == goal for key in exercise.keys) else "within"


def _task(game: GameTree, exercise: Exercise) -> str:
    """The sentence that sets the task: any win within the goal, which is what the page accepts."""
    goal, mover = game.goal or 0, game.history.position.side
    side, other = SIDE_NAMES[mover], SIDE_NAMES[1 - mover]
    if game.defends:
        return f"{side} to play, and leave {other} no win within {length_text(goal)}"
    task = f"{side} to play and win {_in_or_within(exercise, goal)} {length_text(goal)}"
    if not goal % 2 and all(key.plies == goal for key in exercise.keys):
        task += f", by making {other} surround their own queen"
    return task


def _question(game: GameTree, exercise: Exercise, comments: list[str]) -> str:
    tags = game.tags
    credit = [isolated(tags.get(name, "")) for name in ("Title", "Author")]
    credit.append(heading(game, isolated))
    if exercise.difficulty:
        credit.append(f"Difficulty {isolated(exercise.difficulty)}")
    shortest = min(key.plies for key in exercise.keys)
    parts = [f'<p class="task">{_task(game, exercise)}</p>']
    if shortest < (game.goal or 0):
        parts.append(f"<p>The quickest win takes {length_text(shortest)}.</p>")
    texts = filter(None, (comment.replace(DIAGRAM, "").strip() for comment in comments))
    parts += [f'<p class="comment" dir="auto">{as_html(text)}</p>' for text in texts]
    parts.append(f'<p class="credit">{escape(" · ".join(filter(None, credit)))}</p>')
    return "".join(parts)


def _other_keys(game: GameTree, exercise: Exercise) -> list[str]:
    """List the other first moves that solve a puzzle, in a paragraph for each length of win."""
    others = exercise.keys[1:]
    paragraphs = []
    for plies in sorted({key.plies for key in others}):
        moves = (f"<bdi>{key.move.text}</bdi>" for key in others if key.plies == plies)
        also = "Also holds" if game.defends else f"Also wins in {length_text(plies)}"
        paragraphs.append(f'<p class="also">{also}: {"; ".join(moves)}</p>')
    return paragraphs


class _Packer:
    """Packs turns as lists of numbers, for `web/attempt.js`. Each text is in the page once."""

    def __init__(self) -> None:
        self.texts: dict[str, int] = {}
        self.verdicts: dict[tuple[str, str], int] = {}

    def turn(self, turn: Turn) -> list[Any]:
        stuck = [self._text(text) for pair in turn.stuck.items() for text in pair]
        return [stuck, *map(self._option, turn.options)]

    def _option(self, option: Option) -> list[int]:
        """Pack an option: its verdict, the next turn or 0, then three numbers for each step."""
        verdict = (option.outcome, length_text(option.plies))
        steps = [number for step in (option.move, *option.replies) for number in self._step(step)]
        return [self.verdicts.setdefault(verdict, len(self.verdicts)), option.turn or 0, *steps]

    def _step(self, step: Step) -> list[int]:
        return [self._text(",".join([step.text, *step.throwers])), step.x, step.y]

    def _text(self, text: str) -> int:
        return self.texts.setdefault(text, len(self.texts))


def book(puzzles: list[BookPuzzle], title: str) -> str:
    packer = _Packer()
    data = [puzzle.facts | {"turns": list(map(packer.turn, puzzle.turns))} for puzzle in puzzles]
    return document(
        "book",
        isolated(title),
        {"texts": list(packer.texts), "verdicts": list(packer.verdicts), "puzzles": data},
        heading=as_html(one_line(title)),
        questions="\n".join(
            f"<figure><figcaption>{puzzle.question}</figcaption></figure>" for puzzle in puzzles
        ),
        answers="\n".join(f'<li class="score">{puzzle.answer}</li>' for puzzle in puzzles),
    )
