"""What the editor's commands do. Each takes the session, and raises HiveError to refuse."""

import os
import re
from collections.abc import Callable
from functools import cache, partial

from hivecli.collection.entries import Entry
from hivecli.diagnostics.codes import ERROR, member
from hivecli.diagnostics.findings import HiveError
from hivecli.diagnostics.words import counted, harmless, length_text, plies_text, quoted
from hivecli.editor.composing import Composition
from hivecli.editor.document import WouldLose
from hivecli.editor.draft import Draft
from hivecli.editor.searches import Repair, Task, Win, find_repairs, find_win
from hivecli.editor.session import Choice, Form, Menu, Session
from hivecli.editor.unsaved import Copy, fingerprint
from hivecli.editor.waiting import text_with_waiting
from hivecli.formats.results import RESULTS, TERMINATIONS, parse_result
from hivecli.game.model.node import Node
from hivecli.puzzles.full_solution import add_line
from hivecli.rules.pieces import GAME_TYPE_NAMES, SIDE_NAMES
from hivecli.rules.position import IN_PROGRESS
from hivecli.rules.setup import Setup

_MARKS = {
    "!": "good",
    "?": "a mistake",
    "!!": "brilliant",
    "??": "a blunder",
    "!?": "interesting",
    "?!": "doubtful",
    "": "no mark",
}
_TAGS = ("White", "Black", "Event", "Date")
_WINNER = "Winner: white, black or draw"
_ENDING = "Ended by: resignation, agreement or time"
_EXPANSIONS = "Expansions: any of M, L and P, or none"
_MOST_MOVES_TO_WIN = 6

Then = Callable[[], object]


def _nothing() -> None:
    pass


def _current_move(session: Session) -> Node:
    session.put_down()
    if session.draft.node.parent is None:
        raise HiveError("this is the start of the game: go to a move first, with Right")
    return session.draft.node


# Opening, saving and leaving


def start(session: Session) -> None:
    if len(session.document.games) > 1:
        list_games(session).escape = partial(open_game, session, 0)
    else:
        open_game(session, 0)


def list_games(session: Session) -> Menu:
    document = session.document
    if len(document.games) < 2:
        raise HiveError("there is no other game to open")
    has_one_file = document.games[0].source == document.games[-1].source

    @cache
    def choice(index: int) -> Choice:
        entry = document.games[index]
        tags = entry.record().tags
        players = " v ".join(tags[side] for side in SIDE_NAMES if side in tags)
        words = ["has unsaved work"] * bool(document.copy_for(index))
        words += [players, tags.get("Date", ""), tags.get("Event", "")]
        words += [] if has_one_file else [os.path.basename(entry.source.rpartition("!")[2])]
        opening = partial(open_game, session, index)
        label = ", ".join(filter(None, words)) or f"Game {entry.number}"
        return Choice(label, partial(_once_saved, session, opening))

    session.menu = Menu("Which game?", len(document.games), choice, document.index)
    session.menu.title = f"{document.path}   {counted(len(document.games), 'game')}"
    return session.menu


def open_game(session: Session, index: int) -> None:
    document, former = session.document, session.document.index
    document.index = index
    try:
        draft = document.draft()
        copy = document.copy_for(index)
        work = document.unsaved_work(copy, draft) if copy else None
    except HiveError as error:
        if len(document.games) < 2:
            raise
        document.index = former
        menu = list_games(session)
        menu.question, menu.escape = f"{error}. Which other game?", partial(start, session)
        return
    session.draft, document.recovered = draft, None
    session.saved_version = session.kept_version = draft.version
    session.put_down()
    session.stop_task()
    faults = [f for f in draft.game.findings if not (f.severity == ERROR and f.ply)]
    session.message = f"Line {faults[0].line}: {faults[0].message}" if faults else ""
    if copy and work:
        _offer_unsaved_work(session, copy, work)
    elif draft.waiting:
        offer_repairs(session, is_asked=False)


def _offer_unsaved_work(session: Session, copy: Copy, work: Draft) -> None:
    document = session.document

    def take() -> None:
        with session.draft.edit():
            session.draft.become(work)
        document.recovered = copy
        session.message = "Your unsaved work is back. Ctrl-Z shows what the file has."

    question = f"Work on this game was not saved last time, and is in {copy.path}."
    if document.entry and copy.made_from != fingerprint(document.entry):
        question += " The game in the file has changed since, so the work will need another name."
    session.ask(
        question,
        Choice("Go on with it", take),
        Choice("Delete it", copy.delete),
        Choice("Leave it for another time"),
    )


def save(session: Session, then: Then = _nothing) -> None:
    _write(session, partial(session.document.save, session.draft), session.document.name, then)


def save_as(session: Session, then: Then = _nothing) -> None:
    def submit(values: dict[str, str]) -> None:
        path = os.path.expanduser(values["Name"].strip())
        if not path:
            raise HiveError("give the file a name")
        _write(session, partial(session.document.save_as, session.draft, path), path, then)

    fields = {"Name": session.document.another_name()}
    session.form = Form("Save under another name", fields, submit, is_an_edit=False)


def _write(
    session: Session,
    write: Callable[[bool], list[str]],
    name: str,
    then: Then,
    accept_losses: bool = False,
) -> None:
    """Save, or else say why not and offer another name."""
    draft = session.draft
    if draft.facts.composition:
        finish_position(session)
    try:
        remarks = write(accept_losses)
    except HiveError as error:
        choices = [Choice("Save under another name", partial(save_as, session, then))]
        if isinstance(error, WouldLose):
            anyway = partial(_write, session, write, name, then, True)
            choices.append(Choice("Save here all the same, and lose that", anyway))
        session.ask(f"{name} is not saved: {error}.", *choices, Choice("Go back"))
        return
    session.document.forget_unsaved(draft)
    if not (draft.facts.text and session.document.name.startswith(draft.game.source)):
        draft.facts = draft.facts._replace(left_behind=())
    session.saved_version = session.kept_version = draft.version
    remarks += ["The moves that wait are in it, so it still has an error."] * bool(draft.waiting)
    session.message = " ".join([f"Saved {session.document.name}.", *remarks])
    then()


def _once_saved(session: Session, then: Then) -> None:
    """Go on to something that leaves this game, after asking about unsaved work."""

    def discard() -> None:
        session.document.forget_unsaved(session.draft)
        session.saved_version = session.kept_version = session.draft.version
        then()

    def discard_recovered(copy: Copy) -> None:
        copy.delete()
        then()

    with session.explaining():
        session.keep_unsaved()
    if session.is_saved and (copy := session.document.recovered):
        session.ask(
            f"The work that was recovered is not saved, and is in {copy.path}.",
            Choice("Leave it for another time", then),
            Choice("Discard it", partial(discard_recovered, copy)),
            Choice("Go back"),
        )
    elif session.is_saved:
        then()
    else:
        session.ask(
            f"{session.document.name} has unsaved changes.",
            Choice("Save them", partial(save, session, then)),
            Choice("Discard them", discard),
            Choice("Go back"),
        )


def leave(session: Session) -> None:
    _once_saved(session, partial(setattr, session, "is_over", True))


# Changing the moves


def undo(session: Session) -> None:
    session.put_down()
    session.draft.undo()


def redo(session: Session) -> None:
    session.put_down()
    session.draft.redo()


def change_move(session: Session) -> None:
    _current_move(session)
    session.splice = Draft.replace_waiting


def insert_move(session: Session) -> None:
    _current_move(session)
    session.splice = Draft.insert_before_waiting


def promote(session: Session) -> None:
    _current_move(session)
    with session.draft.edit():
        session.draft.promote()


def remove(session: Session) -> None:
    """Remove the move that waits here, or else the current one. Asks if more would go with it."""
    session.put_down()
    draft, waiting = session.draft, session.waiting_move
    node = draft.node if waiting else _current_move(session)

    def drop(whole_line: bool) -> None:
        with draft.edit():
            if waiting:
                draft.drop_waiting(whole_line)
            elif whole_line:
                draft.remove()
            else:
                draft.lift()
                draft.drop_waiting(whole_line)
        session.tell_what_waits()

    if waiting or node.children:
        session.ask(
            f"Remove {quoted(waiting.text if waiting else node.move)}?",
            Choice("With all that follows it", partial(drop, True)),
            Choice("Only this move: keep the later ones", partial(drop, False)),
            Choice("Go back"),
        ).cursor = int(bool(waiting))
    else:
        drop(True)


# Notes and details


def write_comment(session: Session) -> None:
    session.put_down()
    node = session.draft.node
    old = harmless("\n\n".join([*node.before, *node.comments]))

    def submit(values: dict[str, str]) -> None:
        if values["Comment"] != old:
            comments = [text for text in re.split(r"\n\s*\n", values["Comment"]) if text.strip()]
            before = [text for text in node.before if text in comments]
            with session.draft.edit():
                node.set_notes(node.annotation, before, [])
                node.comments = [text for text in comments if text not in before]

    subject = f"{node.ply}. {node.move}" if node.ply else "the game"
    session.form = Form(f"Comment on {subject}", {"Comment": old}, submit, is_prose=True)


def mark_move(session: Session) -> None:
    node = _current_move(session)

    def mark(annotation: str) -> None:
        with session.draft.edit():
            node.annotation = annotation

    choices = [Choice(f"{sign:2} {words}", partial(mark, sign)) for sign, words in _MARKS.items()]
    session.ask(f"How good is {node.ply}. {node.move}?", *choices)


def edit_details(session: Session) -> None:
    session.put_down()
    draft = session.draft
    game, letters = draft.game, draft.game.game_type.partition("+")[2]
    old = {name: harmless(game.tags.get(name, "")) for name in _TAGS} | {
        _WINNER: game.result or "",
        _ENDING: game.termination or "",
        _EXPANSIONS: letters or ("" if draft.facts.type_is_open else "none"),
    }

    def submit(values: dict[str, str]) -> None:
        changed = {name: text.strip() for name, text in values.items() if text != old[name]}
        try:
            if changed:
                with draft.edit():
                    _set_details(draft, changed)
        except ValueError as error:
            raise HiveError(str(error)) from None

    session.form = Form("Players, result and expansions", old, submit)


def _set_details(draft: Draft, changed: dict[str, str]) -> None:
    game = draft.game
    for name in changed.keys() & set(_TAGS):
        if changed[name]:
            game.tags[name] = changed[name]
        else:
            game.tags.pop(name, None)
    if (words := changed.get(_WINNER)) is not None:
        result = member(words.lower(), RESULTS) or member(parse_result(words) or "", RESULTS)
        if words and not result:
            raise HiveError("the winner is white, black or draw, or is left empty")
        game.result = result
    if (words := changed.get(_ENDING)) is not None:
        if words and words.lower() not in TERMINATIONS:
            raise HiveError("a game ends by resignation, agreement or time, or this is left empty")
        game.termination = member(words.lower(), TERMINATIONS)
    if game.termination in ("resignation", "agreement") and changed.keys() & {_WINNER, _ENDING}:
        fitting = ["draw"] if game.termination == "agreement" else ["white", "black"]
        if game.result not in fitting:
            raise HiveError(f"after {game.termination} the winner is {' or '.join(fitting)}")
    if (words := changed.get(_EXPANSIONS)) is not None:
        letters = re.sub(r"NONE|BASE|AND|OSQUITO|ADYBUG|ILLBUG|\W", "", words.upper())
        if set(letters) - set("MLP"):
            raise HiveError("the expansions are M (mosquito), L (ladybug) and P (pillbug)")
        name = "Base+" + "".join(letter for letter in "MLP" if letter in letters)
        draft.set_start(
            Setup(GAME_TYPE_NAMES.index(name.rstrip("+")), side=game.history.setup.side)
        )
        draft.facts = draft.facts._replace(type_is_open=not words)
        draft.play_what_waits()


# Repairs


def offer_repairs(session: Session, is_asked: bool = True) -> None:
    """Look for what `hive fix` would do. Unless it `is_asked`, only say what that is."""
    draft, entry, version = session.draft, session.document.entry, session.draft.version
    if not draft.waiting:
        raise HiveError("every move is legal, so there is nothing to repair")
    if not (entry and entry.text == draft.facts.text and entry.format in ("text", "pgn", "uhp")):
        text = text_with_waiting(draft.game, draft.waiting, "text")
        entry = Entry(session.document.path, 1, "text", text)
    is_the_files_own = entry is session.document.entry

    def take(mended: Entry) -> None:
        if session.draft.version is not version:
            return
        repaired, old = Draft.of(mended, session.document.tournament), draft.facts
        with draft.edit():
            draft.become(repaired)
            draft.facts = draft.facts if is_the_files_own else old._replace(text="")
            draft.node = next(iter(draft.waiting), draft.game.end)
        session.put_down()
        session.message = "Repaired. Ctrl-Z takes it back, and Ctrl-S saves it."

    def choose(repair: Repair) -> None:
        session.task = Task("Repairing", repair.mended, take)

    def show(repairs: list[Repair]) -> None:
        if session.draft.version is not version:
            return
        if not repairs:
            session.message = "hive fix finds no repair."
        elif is_asked:
            choices = [Choice(r.words, partial(choose, r), r.table) for r in repairs]
            session.ask("hive fix proposes this. Enter takes it, and Esc leaves it.", *choices)
        else:
            more = f", or {counted(len(repairs) - 1, 'other')}" if repairs[1:] else ""
            session.message = f"Ctrl-R shows what hive fix proposes: {repairs[0].words}{more}."

    session.stop_task()
    search = partial(find_repairs, entry, session.document.tournament)
    session.task = Task("Looking for a repair", search, show)


# Composing and solving


def start_position(session: Session) -> None:
    session.compose(Composition.of(session.table()))


def finish_position(session: Session) -> None:
    """End the composing. Unless nothing was changed, the position is the start of a new game."""
    draft, composition = session.draft, session.draft.facts.composition
    if composition is None or composition == Composition.of(draft.node.history()):
        session.compose(None)
        return
    game = composition.as_game(draft.game)
    session.put_down()
    with draft.edit():
        draft.start_afresh(game)
    session.message = "The game now starts from this position. Ctrl-F looks for a forced win."


def take_away(session: Session) -> None:
    composition = session.draft.facts.composition
    if composition is None or session.pick is None:
        raise HiveError("pick a piece first")
    session.compose(composition.take_away(session.pick.piece))


def choose_turn_and_hands(session: Session) -> None:
    composition = session.draft.facts.composition
    assert composition is not None
    changes = {
        f"{SIDE_NAMES[1 - composition.side]} is to move": composition.with_the_other_to_move(),
        "White has nothing in hand": composition.with_hand_emptied(0),
        "Black has nothing in hand": composition.with_hand_emptied(1),
        "Both hands have all the pieces that are not down": composition._replace(absent=0),
        "Clear the table": composition._replace(pieces=[], last=-1, absent=0),
    }
    choices = [Choice(words, partial(session.compose, new)) for words, new in changes.items()]
    session.ask("The turn and the hands", *choices)


def look_for_a_win(session: Session) -> None:
    if session.draft.facts.composition:
        finish_position(session)
    session.put_down()
    table = session.table()
    if table.state() != IN_PROGRESS:
        raise HiveError("the game is over here: go back to an earlier position, with Left")
    depths = range(1, 2 * _MOST_MOVES_TO_WIN, 2)
    choices = [Choice(length_text(plies), partial(_search, session, plies)) for plies in depths]
    side = SIDE_NAMES[table.position.side]
    session.ask(f"Look for a forced win for {side} within how long?", *choices).cursor = 2


def _search(session: Session, plies: int) -> None:
    draft, node, version = session.draft, session.draft.node, session.draft.version
    side = SIDE_NAMES[node.history().position.side]

    def show(win: Win | None) -> None:
        if session.draft.version is not version:
            session.message = "The game has changed, so the search is out of date."
        elif win is None:
            session.message = f"{side} has no forced win within {length_text(plies)}."
        else:
            session.go(next(n for n in draft.game.root.walk() if _moves(n) == _moves(node)))
            _offer_puzzle(session, side, win)

    session.stop_task()
    search = partial(find_win, draft.game.copy(), node.history(), plies)
    session.task = Task(f"Looking for a win within {plies_text(plies)}", search, show)


def _moves(node: Node) -> list[int]:
    return [step.packed for step in node.path()]


def _offer_puzzle(session: Session, side: str, win: Win) -> None:
    draft, lines = session.draft, win.answer.lines

    def make() -> None:
        game, node = draft.game, draft.node
        with draft.edit():
            if node is game.end and not (node.children or draft.waiting or game.result):
                game.claim(node, len(lines[0]))
                for line in lines:
                    add_line(node, line)
            else:
                draft.start_afresh(win.puzzle)
        session.message = "It is a puzzle now. Right plays its solution, and Ctrl-S saves it."

    found = f"{side} wins in {length_text(len(lines[0]))}: {'; '.join(win.answer.spelled()[0])}."
    if lines[1:]:
        found += f" {len(lines)} first moves win as quickly."
    if win.faults:
        session.message = f"{found} It is no puzzle that hive verify proves: {win.faults[0]}"
    else:
        session.ask(found, Choice("Make it a puzzle", make), Choice("Go back"))
