"""Changing a game, correcting a broken one, and composing a puzzle."""

import random
import re
import threading
from pathlib import Path

import pytest
from support import OPENING, SAMPLES, WON, hive, one
from support.editing import Keyboard, at_the_screen

from hivecli.editor import actions
from hivecli.editor.document import Document
from hivecli.editor.waiting import text_with_waiting
from hivecli.jobs.options import Input

SLIP = (SAMPLES / "broken/slip.txt").read_text()
MOVES = one(WON).moves


def opened(text, name="a.txt"):
    Path(name).write_text(text, "utf-8")
    return Keyboard(name)


def saved(editor):
    assert editor.press("<ctrl+s>").session.is_saved, editor.text
    return Path(editor.session.document.name).read_text("utf-8")


def test_a_variation_is_added_promoted_and_removed(here):
    editor = opened("wS1\nbG1 -wS1\nwQ wS1-").press("<home>", "<right>").play("bA1 wS1-")
    assert "(2. bA1 wS1-)" in saved(editor)
    assert "(2. bG1 -wS1 3. wQ wS1-)" in saved(editor.press("<ctrl+u>"))
    assert saved(editor.press("<down>", "<delete>", "<enter>")) == "1. wS1\n2. bA1 wS1-"


def test_an_earlier_move_is_changed_and_the_later_ones_are_kept(here):
    editor = opened("wS1\nbG1 -wS1 {Why?} (bB1 -wS1)\nwQ wS1- {Mine.}\nbQ -bG1\nwA1 wQ/\n1-0")
    game = one(saved(editor.press("<right>", "<right>", "<ctrl+e>").play("bA1 -wS1")))
    assert (game.moves[1:], game.result) == (["bA1 -wS1", "wQ wS1-", "bQ -bA1", "wA1 wQ/"], "white")
    assert re.findall(r"\{.*\}|\(.*\)", saved(editor)) == ["{Why?}", "(2. bB1 -wS1)", "{Mine.}"]


@pytest.mark.parametrize("name", ["a.txt", "a.pgn"])
def test_moves_that_wait_are_saved_as_an_error_and_wait_again(here, name):
    editor = opened(SLIP, name).press("<ctrl+t>").fill(White="Ann")
    assert "27. wA1 bG1-" in saved(editor)
    assert "ply 7: wS2 cannot get there" in hive("validate", name).stdout
    game = one(saved(Keyboard(name).play("wS2 bQ/")))
    assert (game.moves, game.tags["White"]) == (MOVES, "Ann")


@pytest.mark.slow
def test_a_broken_sheet_opens_at_its_error_and_takes_a_repair(here):
    Path("a.txt").write_text(SLIP)

    async def script(user):
        assert "a spider slides exactly three steps" in user.text
        assert "(X)" in user.text
        await user.wait_for("should be `wS2 bQ/`")
        await user.press("<ctrl+r>")
        await user.wait_for("Enter takes it")
        assert ("(.)" in user.text, "(X)" in user.text) == (True, False)
        await user.press("<enter>")
        await user.wait_for("Repaired")
        await user.press("<ctrl+s>")

    at_the_screen("a.txt", script)
    assert Path("a.txt").read_text() == SLIP.replace("wS2 bQ\\", "wS2 bQ/")


@pytest.mark.parametrize("wrong", ["wX9 zz", "wS2 ?", "bQ wS1"])
def test_a_move_that_cannot_be_read_or_played_is_replaced_only_when_asked(here, wrong):
    editor = opened(WON.replace("wS2 bQ/", wrong)).play("wS2 bQ/")
    if editor.session.menu:
        assert editor.session.is_saved
        editor.press("1", "<enter>")
    assert editor.game.moves == MOVES


def test_a_missing_move_goes_in_and_a_doubled_one_out(here):
    assert (
        opened("\n".join(MOVES[:6] + MOVES[7:])).play(MOVES[6]).press("<enter>").game.moves == MOVES
    )
    assert opened("\n".join(MOVES[:7] + MOVES[6:])).press("<delete>", "<enter>").game.moves == MOVES


def test_words_among_the_moves_wait_with_them_and_protect_the_file(here):
    text = "1. wS1\n2. bG1 -wS1\nthen a long break for tea and cake, I think\n3. wQ wS1- 4. bQ -bG1"
    editor = opened(text).press("<delete>", "<enter>")
    assert editor.game.moves == OPENING[:4]
    assert "from line 3 on" in editor.press("<ctrl+s>").text


def test_a_broken_variation_waits_too(here):
    editor = opened("wS1\nbG1 -wS1 (bA1 wS1 {Hm.} wQ -wS1)\nwQ wS1-")
    assert "(2. bA1 wS1- {Hm.} 3. wQ -wS1)" in saved(editor.play("bA1 wS1-"))


def test_the_moves_after_an_error_in_an_sgf_wait_in_notation(here):
    sgf = hive("convert", "-", "--to", "sgf", input=WON).stdout
    without_one = re.sub(r"(?m)^.*bB1.*\n.*[Dd]one.*\n", "", sgf, count=1)
    editor = opened(without_one, "a.sgf")
    assert (
        "cannot hold the moves that wait"
        in editor.press("<ctrl+n>").fill("x").press("<ctrl+s>").text
    )
    assert editor.press("<escape>").play(MOVES[5]).press("<enter>").game.moves == MOVES


@pytest.mark.slow
def test_a_composed_win_is_saved_as_a_puzzle_that_verify_proves(here):
    puts = ["wQ bQ-", "bS1 bQ/", "bS2 \\bQ", "bG1 -bQ", "bG2 /bQ", "wA1 wQ-"]

    async def script(user):
        await user.press("<ctrl+p>", "bq", "<enter>")
        for put in puts:
            await user.press(put, "<enter>")
        await user.press("<ctrl+t>", "3", "<enter>", "<ctrl+f>", "<enter>")
        await user.wait_for("White wins in 1 ply")
        await user.press("<enter>", "<ctrl+s>")

    at_the_screen("new.txt", script)
    assert "black hand none" in Path("new.txt").read_text()
    assert "1 of 1 puzzle proved" in hive("verify", "new.txt").stdout


def test_an_impossible_position_stays_open_with_the_reason(here):
    editor = Keyboard("new.txt").press("<ctrl+p>").play("bq", "wQ bQ-", "wA1 wQ-", "wq")
    assert "the hive is split" in editor.press("<delete>", "<ctrl+s>").text
    assert editor.press("<ctrl+z>", "<ctrl+t>", "<enter>", "<ctrl+p>").game.tags == {
        "Setup": "bQ; wQ bQ-; wA1 wQ-; black to move"
    }


def test_a_puzzle_from_a_game_does_not_replace_it_unasked(here):
    editor = opened(WON).press("<end>", "<left>", "<ctrl+f>", "<enter>").finish_search()
    assert "would lose the game" in editor.press("<enter>", "<ctrl+s>").text
    editor.press("<enter>").fill("puzzle.txt")
    assert (Path("a.txt").read_text(), hive("verify", "puzzle.txt").exit_code) == (WON, 0)


@pytest.mark.slow
def test_a_long_search_leaves_the_screen_alive_and_can_be_stopped(here, monkeypatch):
    monkeypatch.setattr(actions, "_MOST_MOVES_TO_WIN", 40)
    hive("convert", SAMPLES / "games.pgn", "--game", 1, "--ply", 20, "-o", "a.txt")

    async def script(user):
        await user.press("<end>", "<ctrl+f>", "<end>", "<enter>", "<left>")
        thread = user.app.session.task.thread
        assert ("Ply 19:" in user.text, thread.is_alive()) == (True, True)
        await user.press("<escape>")
        thread.join(30)
        assert thread not in threading.enumerate()

    at_the_screen("a.txt", script)


def random_edit(editor, rng):
    session = editor.session
    if session.form:
        words = rng.choice(["a {b} [%var c]", "Solution", "1. wQ (x)\n\nÿ", '"\\', ""])
        editor.fill(words.replace("\n", " ") if "White" in session.form.fields else words)
    elif session.menu:
        editor.press(*["<down>"] * rng.randrange(2), "<enter>")
    elif session.pick:
        editor.press(rng.choice(session.pick.places).key or "<enter>")
    elif session.splice or rng.random() < 0.5:
        editor.press("<enter>", *["<tab>"] * rng.randint(1, 5))
    else:
        moving = [
            "left",
            "left",
            "left",
            "right",
            "end",
            "down",
            "up",
            "ctrl+z",
            "ctrl+z",
            "ctrl+y",
        ]
        changing = ["ctrl+e", "ctrl+e", "insert", "delete", "ctrl+u", "ctrl+n", "ctrl+t", "!"]
        editor.press(f"<{rng.choice(moving + changing)}>")


def contents(editor):
    return text_with_waiting(editor.game, editor.session.draft.waiting, "text")


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 3])  # with each, some moves come to wait
def test_after_random_edits_the_saved_file_is_the_game_on_the_screen(here, seed):
    rng, name = random.Random(seed), ["a.txt", "a.pgn"][seed % 2]
    editor = Keyboard(name).play(*OPENING)
    broken, states = set(), {}
    for step in range(200):
        random_edit(editor, rng)
        # Undo and redo return to just what there was.
        assert states.setdefault(editor.session.draft.version, contents(editor)) == contents(editor)
        if step % 8 or editor.session.menu or editor.session.form:
            continue
        editor.press("<ctrl+z>", "<ctrl+y>")
        assert states[editor.session.draft.version] == contents(editor)
        saved(editor)
        broken.add(bool(editor.session.draft.waiting))
        again = Document(Input((name,))).draft()
        assert text_with_waiting(again.game, again.waiting, "text") == contents(editor)
        assert hive("validate", name).exit_code == bool(editor.session.draft.waiting)
    assert broken == {False, True}
