"""Lays out the editor's screen as rows of plain text, for a window of any size."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby, zip_longest

from rich.cells import cell_len, chop_cells, set_cell_size

from hivecli.diagnostics.findings import Finding
from hivecli.diagnostics.words import printable, quoted
from hivecli.editor import keys
from hivecli.editor.board import CURSOR, KEY, Row, Run, draw_board
from hivecli.editor.draft import Draft
from hivecli.editor.picking import completions, in_words
from hivecli.editor.session import Menu, Session
from hivecli.game.model.node import Node
from hivecli.render.scene import CHOSEN, Scene, heading
from hivecli.render.terminal import ALERT, MARKS, TILES
from hivecli.rules.pieces import (
    ALL_EXPANSIONS,
    BUG,
    BUG_NAMES,
    SIDE_NAMES,
    army,
    members,
    side_of,
)
from hivecli.rules.position import IN_PROGRESS, PASS

_BAR, _BOLD, _FAINT, _WARNING = "reverse", "bold", "color(245)", "bold color(209)"
_MENU_UNDER_A_BOARD = 7  # the most choices that it shows at once


def screen(session: Session, width: int, height: int) -> list[Row]:
    """Every row of the window. All text from a record is made harmless here."""
    if session.menu:
        rows = _with_menu(session, session.menu, width, height - 2)
    else:
        rows = _with_entry(session, width, height - 2)
    rows = [_title(session, width), *rows, *[[]] * (height - 2 - len(rows)), _footer(session)]
    return [_fitted(row, width) for row in rows[:height]]


def _fitted(row: Row, width: int) -> Row:
    """A row cut or padded to a width."""
    runs = []
    for run in row:
        text = printable(run.text)
        size = cell_len(text)
        runs.append(run._replace(text=text if size <= width else set_cell_size(text, width)))
        width -= min(size, width)
    return [*runs, Run(" " * width)]


def _wrapped(text: str, width: int, style: str = "") -> list[Row]:
    lines: list[str] = []
    for word in printable(text).split():
        if lines and cell_len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, max(width, 2))
    return [[Run(line, style)] for line in lines]


def _sentence(text: str) -> str:
    """A message with a capital, unless it starts with a name such as wA1 or hive."""
    first = text.partition(" ")[0]
    return (
        text[0].upper() + text[1:]
        if first.isalpha() and first.islower() and first != "hive"
        else text
    )


def _title(session: Session, width: int) -> Row:
    if session.menu and session.menu.title:
        return [Run(f" {session.menu.title}".ljust(width), _BAR)]
    game, name = session.draft.game, session.document.name
    name = name if len(name) <= width // 2 else "…" + name[-width // 2 :]
    parts = [name + ("" if session.is_saved else " (unsaved)"), game.game_type, heading(game)]
    return [Run(f" {'   '.join(parts)}".ljust(width), _BAR)]


def _footer(session: Session) -> Row:
    shown = {"f1": "Help", "ctrl+s": "Save", "ctrl+q": "Quit", "ctrl+z": "Undo"}
    if session.menu:
        shown = {"up": "Up", "down": "Down", "enter": "Choose", "escape": "Back"}
    elif session.draft.facts.composition:
        shown |= {"ctrl+t": "Turn, hands", "ctrl+f": "Find a win", "ctrl+p": "Finish"}
    else:
        shown |= {"ctrl+e": "Change", "ctrl+n": "Note", "ctrl+t": "Players, result"}
    labels = {"up": "↑", "down": "↓", "escape": "Esc"}
    row = []
    for key, words in shown.items():
        label = labels.get(key, key.title().replace("Ctrl+", "^"))
        click = partial(keys.press, session, key)
        row += [Run(label, _BAR, click), Run(f" {words}  ", "", click)]
    return row


def _with_menu(session: Session, menu: Menu, width: int, height: int) -> list[Row]:
    """The question and its answers, under the board if they are few or are about it."""
    chosen = menu.choice(menu.cursor)
    question = _wrapped(_sentence(menu.question), width, _BOLD)[: height // 2]
    has_a_board = chosen.table is not None or menu.count <= _MENU_UNDER_A_BOARD
    room = min(_MENU_UNDER_A_BOARD, height // 3) if has_a_board else height - len(question)
    rows = []
    for index in _window(menu.count, menu.cursor, room):
        sign, style = (">", CURSOR) if index == menu.cursor else (" ", "")
        words = f"{sign} {index + 1:{len(str(menu.count))}}  {menu.choice(index).words} "
        rows.append([Run(words, style, partial(keys.choose, session, index))])
    if cell_len(chosen.words) > width - 8:
        rows += _wrapped(chosen.words, width)[: max(height // 4 * has_a_board, 0)]
    left = height - len(question) - len(rows)
    if not has_a_board or left < 1:
        return question + rows
    scene = Scene.after(chosen.table) if chosen.table else _scene(session, None)
    board = draw_board(scene.piles, scene.marks, None, (width, left), lambda *_: None)
    return board + question + rows


def _window(count: int, cursor: int, room: int) -> range:
    first = max(min(cursor - room // 2, count - room), 0)
    return range(first, min(first + room, count))


def _with_entry(session: Session, width: int, height: int) -> list[Row]:
    """The board with the list beside it, then the hands, the words and the line for typing."""
    refusal = session.refusal or (None if session.pick else session.why_waiting())
    scene = _scene(session, refusal)
    words = list(_words(session, scene, refusal, width))
    room = max(min(len(words), height // 3), height // 7)
    if len(words) > room:
        more = "… Ctrl-N shows the whole comment." if session.node.comments else "…"
        words[room - 1 :] = [[Run(more, _FAINT)]]
    words += [[]] * (room - len(words))
    hands = [_hand(session, scene, side) for side in range(2)]
    high, narrow = max(height - room - 4, 1), min(max(width // 4, 23), 40, width // 2)
    click = partial(keys.click_cell, session)
    board = draw_board(scene.piles, scene.marks, session.pick, (width - narrow, high), click)
    beside = zip_longest(board, _list(session, high), fillvalue=list[Run]())
    rows = [[*left, Run("│", _FAINT), *right] for left, right in beside]
    entry = [Run("> ", _BOLD), Run(session.typed[-width // 2 :], _BOLD), Run("_ ", _BOLD)]
    return [*rows, *hands, _status(session, scene), *words, [*entry, Run(_hint(session), _FAINT)]]


def _scene(session: Session, refusal: Finding | None) -> Scene:
    game, table = session.draft.game, session.node.history()
    scene = Scene.at(
        table, game if session.node is game.end and not session.draft.waiting else None
    )
    if refusal and refusal.evidence:
        scene.marks = Scene.of_evidence(refusal.evidence).marks
    if composition := session.draft.facts.composition:
        scene.piles, scene.marks = composition.piles(), {}
        scene.hands = [composition.hand(side) for side in range(2)]
    if pick := session.pick:
        scene.marks = {spot: CHOSEN for spot, pile in scene.piles.items() if pick.piece in pile}
    return scene


def _hand(session: Session, scene: Scene, side: int) -> Row:
    """A side's bugs in hand. Those of an expansion that may still join have a `?`."""
    draft, composition = session.draft, session.draft.facts.composition
    game_type = composition.game_type if composition else draft.game.history.setup.game_type
    may_grow = composition or draft.facts.type_is_open
    others = members(army(ALL_EXPANSIONS) & ~army(game_type)) if may_grow else []
    pieces = sorted(scene.hands[side] + [piece for piece in others if side_of(piece) == side])
    row = [Run(f"{SIDE_NAMES[side]}:")]
    for bug, group in groupby(pieces, lambda piece: BUG[piece]):
        like = list(group)
        name = BUG_NAMES[bug].capitalize() + (f"×{len(like)}" if like[1:] else "")
        style = _FAINT if like[0] in others else TILES[side]
        if session.pick and session.pick.piece in like:
            style = MARKS[CHOSEN][1]
        name += "?" * (like[0] in others)
        row += [Run(" "), Run(name, style, partial(session.pick_up, like))]
    return row if pieces else [*row, Run(" nothing in hand")]


def _status(session: Session, scene: Scene) -> Row:
    if composition := session.draft.facts.composition:
        words = f"Composing a position   {SIDE_NAMES[composition.side]} to move"
    else:
        words = scene.caption("   ")
    stacks = "; ".join(scene.stacks())
    return [Run(words, _BOLD), Run(f"   {stacks}", _FAINT)]


def _words(session: Session, scene: Scene, refusal: Finding | None, width: int) -> Iterator[Row]:
    """All that is to be said: of a refusal, the last key, a search, and the comments."""
    node, waiting = session.draft.node, session.waiting_move
    if refusal:
        subject = "" if session.refusal or not waiting else f"{quoted(waiting.text)} waits: "
        yield from _wrapped(_sentence(subject + refusal.message), width, _WARNING)
    yield from _wrapped(_sentence(session.message), width, "" if refusal else _WARNING)
    if session.task:
        yield [Run(f"{session.task.doing}… Esc stops it.")]
    if refusal:
        for text in refusal.help:
            if "\n" in text:  # a picture
                yield from ([Run(line)] for line in text.split("\n"))
            elif "`hive edit" not in text:
                yield from _wrapped(_sentence(text), width)
        shown = [mark for mark in MARKS if mark in scene.marks.values() and refusal.evidence]
        yield from _wrapped(", ".join(f"{MARKS[m][0]} {m}" for m in shown), width, _FAINT)
    elif session.splice:
        verb = "replace" if session.splice is Draft.replace_waiting else "go before"
        words = f"Enter the move to {verb} {node.ply}. {node.move}. Esc leaves it as it is."
        yield from _wrapped(words, width, _WARNING)
    elif session.draft.facts.composition:
        words = "Pick any piece, as wq or black ant. Delete takes the picked piece off the table, "
        yield from _wrapped(words + "out of the hand, or back into it.", width)
    elif node.before or node.comments:
        for text in (*node.before, *node.comments):
            yield from _wrapped(text[: width * 100], width)
    elif not node.game.root.children and session.draft.facts.type_is_open:
        words = "Either colour may start: for Black, type black ant. The mosquito, ladybug and "
        yield from _wrapped(
            words + "pillbug join the game if one is played, or with Ctrl-T.", width
        )


def _hint(session: Session) -> str:
    """What to do next, beside the line for typing."""
    if session.pick:
        return f"{in_words(session.pick.piece)}: press the key of a place. Tab: next piece"
    if session.typed:
        return "Enter picks or plays it. Tab completes. Esc clears."
    if session.draft.facts.composition:
        return "Type a piece and Enter, or click one."
    table = session.table()
    if session.waiting_move:
        return "Enter the right move. Or Ctrl-R: repairs, Delete: drop it, Left: go back"
    if table.state() != IN_PROGRESS:
        return "The game is over. Left and Right step through it."
    if table.legal_moves() == [PASS]:
        return f"{SIDE_NAMES[table.position.side]} has no legal move: Enter passes."
    if session.node.children and not session.splice:
        return "Left and Right step through the game. Or type a piece and Enter."
    return "Type a piece (ant, or a, or a2 for ant 2) and Enter. Or Tab, or click."


def _list(session: Session, height: int) -> list[Row]:
    """What stands beside the board: a piece's places, the moves that fit, or the game's moves."""
    pick = session.pick
    if session.draft.facts.composition:
        return []
    if pick:
        rows = []
        for index in _window(len(pick.places), pick.cursor, height):
            place, click = pick.places[index], partial(session.put_at, pick.places[index])
            sign, style = (">", CURSOR) if index == pick.cursor else (" ", KEY)
            rows.append(
                [Run(f"{sign}{place.key:1} ", style, click), Run(f" {place.words}", "", click)]
            )
        return rows
    if session.typed and (moves := completions(session.table(), session.typed)):
        return [[Run(f" {move}")] for move in moves[:height]]
    listed = list(_moves_after(session.draft, session.draft.game.root, 0))
    cursor = next((at for at, row in enumerate(listed) if row[0] is session.draft.node), 0)
    return [_move_row(session, *listed[at]) for at in _window(len(listed), cursor, height)]


def _moves_after(draft: Draft, node: Node, depth: int) -> Iterator[tuple[Node, int, str]]:
    """The rows of the list of moves: a node, its depth, and the text of any move that waits."""
    for parent in [node, *node.line()]:
        for first in parent.children[:1]:
            yield first, depth, ""
        for other in parent.children[1:]:
            yield other, depth + 1, ""
            yield from _moves_after(draft, other, depth + 1)
        for index, line in enumerate(draft.waiting.get(parent, [])):
            for number, ply in enumerate(line, parent.ply + 1):
                yield parent, depth + bool(parent.children or index), f"{number}. {ply.text}"


def _move_row(session: Session, node: Node, depth: int, waiting: str) -> Row:
    indent, click = ":" * min(depth, 5) + " " * bool(depth), partial(session.go, node)
    if waiting:
        is_the_first = waiting.startswith(f"{node.ply + 1}. ")
        sign, style = ("X", ALERT) if is_the_first else ("~", _FAINT)
        return [Run(f"{sign}{indent}{waiting}", style, click)]
    sign, style = (">", CURSOR) if node is session.draft.node else (" ", "")
    noted = " {…}" if node.comments or node.before else ""
    return [Run(f"{sign}{indent}{node.ply}. {node.move}{node.annotation}{noted}", style, click)]
