"""A collection of puzzles as one page: a trainer on a screen, and a booklet on paper."""

from html import escape
from typing import Any, NamedTuple

from hivecli.diagnostics.words import counted, printable
from hivecli.game.model.tree import Game
from hivecli.puzzles.book import Exercise, Option, Step
from hivecli.render.replay import filled
from hivecli.render.scene import Scene, heading
from hivecli.render.svg import FONT, Frame, definitions
from hivecli.rules.pieces import PIECE_NAMES, PIECES, SIDE_NAMES

DEFAULT_TITLE = "Hive puzzles"


class Leaf(NamedTuple):
    """One puzzle of a book, as plain values."""

    facts: dict[str, Any]
    diagram: str
    exercise: Exercise


def leaf(game: Game, exercise: Exercise) -> Leaf:
    """Nothing that could give the answer away is taken from the record, but for its Hint tag."""
    history, goal, tags = game.history, game.goal or 0, game.tags
    side, other = SIDE_NAMES[history.position.side], SIDE_NAMES[1 - history.position.side]
    moves = counted((goal + 1) // 2, "move")
    task = f"{side} to play and win in {moves}"
    if game.defends:
        task = f"{side} to play and survive {other}'s next {moves}"
    elif not goal % 2:
        task += f", by making {other} surround their own queen"
    scene = Scene(history)
    frame = Frame([scene])
    last = history.position.last
    facts = {
        "title": printable(tags.get("Title", "")),
        "credit": printable(", ".join(filter(None, [tags.get("Author"), heading(game)]))),
        "task": task,
        "defends": game.defends,
        "hint": printable(tags.get("Hint", "")),
        "difficulty": printable(exercise.difficulty),
        "themes": exercise.themes,
        "solution": exercise.solution,
        "side": side,
        "pieces": [
            (PIECE_NAMES[p], x, y) for (x, y), pile in sorted(scene.piles.items()) for p in pile
        ],
        "hands": [[PIECE_NAMES[piece] for piece in hand] for hand in scene.hands],
        "last": PIECE_NAMES[last] if last >= 0 else None,
    }
    box = f'viewBox="0 0 {frame.width} {frame.height}" font-family="{FONT}"'
    return Leaf(facts, f"<svg {box}>{frame.draw(scene)}</svg>", exercise)


def book(leaves: list[Leaf], title: str) -> str:
    texts: dict[str, int] = {}  # each move's text is in the page once

    def numbers(step: Step) -> list[int]:
        return [texts.setdefault(step[0], len(texts)), step[1], step[2]]

    def packed(option: Option) -> list[int]:
        """Whether it is right and whether it ends the game, the next turn, then its steps."""
        steps = [number for step in (option.move, *option.replies) for number in numbers(step)]
        return [option.right + 2 * option.ends_the_game, option.turn or 0, *steps]

    puzzles = [
        leaf.facts | {"turns": [list(map(packed, turn)) for turn in leaf.exercise.turns]}
        for leaf in leaves
    ]
    return filled(
        "book",
        {"texts": list(texts), "puzzles": puzzles},
        title=escape(printable(title)),
        definitions=definitions(PIECES),
        diagrams="\n".join(_figure(number, leaf) for number, leaf in enumerate(leaves, 1)),
        solutions="\n".join(map(_solution, leaves)),
    )


def _figure(number: int, leaf: Leaf) -> str:
    facts = leaf.facts
    grade = f"Difficulty {facts['difficulty']}" if facts["difficulty"] else ""
    small = escape(". ".join(filter(None, [facts["title"], facts["credit"], grade])))
    caption = f"<b>{number}.</b> {escape(facts['task'])}<br><small>{small}</small>"
    return f"<figure><figcaption>{caption}</figcaption>{leaf.diagram}</figure>"


def _solution(leaf: Leaf) -> str:
    key, *rest = (f"<span>{escape(move)}</span>" for move in leaf.exercise.solution)
    themes = f" <small>({', '.join(leaf.exercise.themes)})</small>" if leaf.exercise.themes else ""
    return f"<li>{'; '.join([f'<b>{key}</b>', *rest])}{themes}</li>"
