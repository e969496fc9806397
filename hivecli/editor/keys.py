"""What each key and each click does. Keys have Textual's names, and need no screen."""

import os
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from hivecli.editor import actions
from hivecli.editor.draft import variation_start
from hivecli.editor.picking import FIRST_LETTERS, Pick, completions
from hivecli.editor.session import Choice, Menu, Session
from hivecli.render.drawings import Spot

_PAGE = 10
_LONGEST_ENTRY = 200


class Command(NamedTuple):
    keys: tuple[str, ...]  # the first is the one that is shown
    words: str
    run: Callable[[Session], object]

    @property
    def label(self) -> str:
        return self.keys[0].title().replace("+", "-") if self.keys[0][1:] else self.keys[0]


def _step(plies: int, session: Session) -> None:
    node = session.draft.node
    line = [node.game.root, *node.path(), *node.line()]
    session.go(line[min(max(node.ply + plies, 0), len(line) - 1)])


def _next_variation(session: Session) -> None:
    node = session.draft.node
    siblings = node.parent.children if node.parent else [node]
    session.go(next(iter(siblings[siblings.index(node) + 1 :]), None))


def _leave_variation(session: Session) -> None:
    start = variation_start(session.draft.node)
    session.go(start.parent.children[0] if start and start.parent else None)


def _next_mark(session: Session) -> None:
    """Go to the next place where moves wait or, if none do, to the next marked move."""
    draft = session.draft
    marked = list(draft.waiting) or [node for node in draft.game.root.line() if node.annotation]
    later = [node for node in marked if node.ply > draft.node.ply]
    session.go(next(iter(later or marked), None))


def _help(session: Session) -> None:
    choices = [
        Choice(f"{command.label:9}{command.words}", partial(command.run, session))
        for command in commands(session)
    ]
    session.ask(
        "To move, type a piece (a or ant, or a2 for ant 2) and Enter, then the letter of a place. "
        "Tab and the mouse pick pieces too. Or type the notation: wA1 -bQ puts White's ant 1 west "
        "of the black queen. bQ- is east, bQ/ north-east, bQ\\ south-east, \\bQ north-west, "
        "/bQ south-west, and bQ on top. The other keys:",
        *choices,
    )


_ALWAYS = [
    Command(("ctrl+s",), "Save", actions.save),
    Command(("f2",), "Save under another name", actions.save_as),
    Command(("ctrl+q", "ctrl+c"), "Quit", actions.leave),
    Command(("ctrl+z",), "Undo", actions.undo),
    Command(("ctrl+y",), "Redo", actions.redo),
    Command(("ctrl+f",), "Find a forced win, and make a puzzle of it", actions.look_for_a_win),
]
_IN_PLAY = [
    Command(("ctrl+t",), "The players, the result and the expansions", actions.edit_details),
    Command(("ctrl+n", "{"), "Note: read or write the comment", actions.write_comment),
    Command(("!", "?"), "Mark this move as good or bad", actions.mark_move),
    Command(("ctrl+e",), "Change this move, and keep the later ones", actions.change_move),
    Command(("insert",), "Put a missing move before this one", actions.insert_move),
    Command(("delete", "ctrl+d"), "Remove this move or variation", actions.remove),
    Command(("ctrl+u",), "Move this variation up, to be the main line", actions.promote),
    Command(("ctrl+r",), "Show the repairs that hive fix proposes", actions.offer_repairs),
    Command(("ctrl+p",), "Compose a position freely", actions.start_position),
    Command(("ctrl+o",), "Open another game of the file", actions.list_games),
    Command(("left",), "The previous move", partial(_step, -1)),
    Command(("right",), "The next move", partial(_step, 1)),
    Command(("pageup",), "Ten plies back", partial(_step, -_PAGE)),
    Command(("pagedown",), "Ten plies on", partial(_step, _PAGE)),
    Command(("home",), "The start", partial(_step, -(10**9))),
    Command(("end",), "The end of the line", partial(_step, 10**9)),
    Command(("down",), "The next variation at this move", _next_variation),
    Command(("up", "escape"), "The move that this variation replaces", _leave_variation),
    Command(("n",), "The next error, or the next marked move", _next_mark),
]
_IN_COMPOSING = [
    Command(("ctrl+p",), "Finish the position", actions.finish_position),
    Command(("ctrl+t",), "The turn and the hands", actions.choose_turn_and_hands),
    Command(("delete", "ctrl+d"), "Take the picked piece off, out or back", actions.take_away),
]
_HELP = Command(("f1",), "Help", _help)


def commands(session: Session) -> list[Command]:
    return _ALWAYS + (_IN_COMPOSING if session.draft.facts.composition else _IN_PLAY)


def press(session: Session, key: str) -> None:
    """Act on a key, which is a character or a name such as `enter` or `ctrl+s`."""
    session.message, session.refusal = "", None
    with session.explaining():
        if session.menu:
            _in_menu(session, session.menu, key)
        elif not (session.pick and _with_a_piece(session, session.pick, key)):
            _on_the_board(session, key)


def _in_menu(session: Session, menu: Menu, key: str) -> None:
    steps = {"up": -1, "down": 1, "left": -1, "right": 1, "tab": 1, "shift+tab": -1}
    steps |= {"pageup": -_PAGE, "pagedown": _PAGE, "home": -menu.count, "end": menu.count}
    menu.typed = menu.typed[-8:] + key if key.isdecimal() else ""
    if menu.typed and int(menu.typed) > menu.count:
        menu.typed = key
    if key in steps:
        menu.cursor = min(max(menu.cursor + steps[key], 0), menu.count - 1)
    elif menu.typed and 1 <= int(menu.typed) <= menu.count:
        menu.cursor = int(menu.typed) - 1
    elif key == "enter":
        choose(session, menu.cursor)
    elif key == "escape":
        session.menu = None
        menu.escape()
    elif key in ("ctrl+q", "ctrl+c"):
        session.menu = None
        actions.leave(session)


def choose(session: Session, index: int) -> None:
    menu, session.menu = session.menu, None
    if menu:
        menu.choice(index).action()


def _with_a_piece(session: Session, pick: Pick, key: str) -> bool:
    """Act on a key that chooses a place. False for any other."""
    step = {"left": -1, "up": -1, "right": 1, "down": 1}.get(key)
    place = next((place for place in pick.places if place.key == key), None)
    if step:
        session.pick = pick._replace(cursor=(pick.cursor + step) % len(pick.places))
    elif place:
        session.put_at(place)
    elif key in ("escape", "backspace"):
        session.pick = None
    elif len(key) == 1 and key not in FIRST_LETTERS:
        session.message = f"No place has the key {key}. Esc puts the piece back."
    else:
        return False
    return True


def _on_the_board(session: Session, key: str) -> None:
    command = next((each for each in (_HELP, *commands(session)) if key in each.keys), None)
    if key == "enter":
        session.enter()
    elif key == "backspace":
        session.typed = session.typed[:-1]
    elif key == "tab" and session.typed:
        moves = completions(session.table(), session.typed)
        shared = os.path.commonprefix(moves)  # noqa: RUF071 (they are no paths)
        session.typed = shared if len(shared) > len(session.typed) else [*moves, session.typed][0]
    elif key in ("tab", "shift+tab"):
        session.pick_next(1 if key == "tab" else -1)
    elif key == "escape" and (session.typed or session.splice):
        session.put_down()
    elif key == "escape" and session.task:
        session.stop_task()
        session.message = "The search is stopped."
    elif command and not (session.typed and len(key) == 1):
        command.run(session)
    elif len(key) == 1:
        session.pick, session.typed = None, (session.typed + key).lstrip()[:_LONGEST_ENTRY]


def click_cell(session: Session, spot: Spot, piece: int | None) -> None:
    """Put the picked piece on a cell if it can go there, or else pick the piece that is there."""
    place = next((p for p in session.pick.places if p.spot == spot), None) if session.pick else None
    if place:
        session.put_at(place)
    elif piece is None or (session.pick and session.pick.piece == piece):
        session.pick = None
    else:
        session.pick_up([piece])
