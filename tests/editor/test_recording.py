"""Recording and browsing a game, and how the screen fits."""

import re
from pathlib import Path

import pytest
from support import OPENING, ROOT, SAMPLES, STUCK, hive, one, random_table
from support.editing import Keyboard, at_the_screen
from support.manual import blocks
from textual.events import Paste

from hivecli.formats.notation import spell
from hivecli.rules.history import History
from hivecli.rules.pieces import PIECE_NAMES
from hivecli.rules.position import PASS, piece_of

LONGEST = "data/boardspace/games-Apr-9-2024.zip!T!HV-Gandac-csigeee-2024-04-06-0901.sgf"
LESSON = "1. wS1 {First.} 2. bG1 -wS1? (2. bA1 wS1- {Other.} 3. wQ -wS1) 3. wQ wS1-"


def saved(name="new.txt"):
    return one(Path(name).read_text("utf-8"))


@pytest.mark.slow
def test_a_game_is_recorded_by_keys_and_by_mouse(here):
    async def script(user):
        assert "White: Queen Spider×2" in user.text
        await user.press("ant", "<enter>", "s", "<enter>")
        assert "f bS1 wA1-" in user.text
        assert "(f)" in user.text
        await user.press("f")
        await user.click("Queen")
        await user.click("(d)")
        await user.press("<tab>", "<down>", "<enter>", "wA1 bQ", "<enter>")
        assert "is pinned" in user.text
        await user.press("<escape>", "<ctrl+z>", "<ctrl+y>", "<ctrl+q>")
        assert "has unsaved changes" in user.text
        await user.press("<enter>")
        assert user.app.session.is_over

    at_the_screen("new.txt", script)
    assert saved().moves == ["wA1", "bS1 wA1-", "wQ -wA1", "bQ bS1-"]


@pytest.mark.slow
def test_forms_take_a_comment_and_the_details(here):
    async def script(user):
        await user.press("a", "<enter>", "<ctrl+n>", "Bold [/b]", "<enter>", "!", "<enter>")
        assert "Bold [/b]" in user.text
        await user.press("<ctrl+t>", "Ann", "<tab>", "Bob", *["<tab>"] * 3, "x", "<enter>")
        assert "the winner is" in str(user.app.screen.query_one("#error").content)
        await user.press("<ctrl+q>", "<backspace>", "black", "<enter>", "<ctrl+s>")
        assert "Ann (White) v Bob (Black)" in user.text

    at_the_screen("new.txt", script)
    game = saved()
    (move,) = game.root.children
    assert (game.result, move.annotation, move.comments) == ("black", "!", ["Bold [/b]"])


@pytest.mark.slow
def test_a_game_is_chosen_from_a_list_and_the_board_follows_the_window():
    async def script(user):
        assert "Which game?" in user.text
        await user.press("2", "<enter>", "<pagedown>")
        assert ("game 2" in user.text, "Ply 10:" in user.text, "╱" in user.text) == (1, 1, 0)
        await user.pilot.resize_terminal(160, 60)
        await user.pilot.pause()
        assert "╱" in user.text
        await user.click("3. w")
        assert "Ply 3:" in user.text

    at_the_screen(SAMPLES / "games.pgn", script)


@pytest.mark.slow
def test_every_kind_of_move_is_made_by_the_keys_on_the_screen(here):
    editor, table = Keyboard("new.txt"), random_table(15, 30)
    replayed, lists = History(table.setup, False), ""
    for move in table.moves:
        editor.press("<enter>") if move == PASS else editor.play(PIECE_NAMES[piece_of(move)])
        if editor.session.pick:
            listed = "\n".join(line.rpartition("│")[2] for line in editor.lines((100, 70)))
            words = re.escape(spell(replayed.position, move))
            found = re.search(rf"(?m)^.(\S)  {words}( thrown.*| *)$", listed)
            lists += found[0]
            editor.press(found[1])
        replayed.push(move)
    assert editor.game.history.moves == table.moves
    assert "thrown by" in lists


@pytest.mark.slow
def test_pasted_moves_are_played_as_far_as_a_wrong_one(here):
    async def script(user):
        user.app.post_message(Paste("1. wS1\r2. bG1 -wS1\r3. wQ bG1\r4. bQ -bG1\r"))
        await user.wait_for("> 3. wQ bG1_")
        assert user.app.session.draft.game.moves == OPENING[:2]

    at_the_screen("new.txt", script)


def test_black_may_start_and_an_expansion_joins_when_it_is_played(here):
    editor = Keyboard("new.txt").play("black ant")
    assert editor.game.game_type == "Base"
    editor.play("mosquito").press("c", "<ctrl+s>")
    assert (saved().moves, saved().game_type) == (["bA1", "wM \\bA1"], "Base+M")


def test_named_expansions_are_kept_to(here):
    editor = Keyboard("new.txt").press("<ctrl+t>").fill(Expansions="l, p").play("m")
    assert (editor.game.game_type, editor.game.moves) == ("Base+LP", [])
    assert "mosquito" in editor.session.message


def test_a_forced_pass_is_made_with_enter(here):
    editor = Keyboard("new.txt").play(*STUCK)
    assert "White has no legal move: Enter passes" in editor.text
    assert editor.press("<enter>").game.moves[-1] == "pass"


def test_a_piece_that_cannot_move_says_why(here):
    editor = Keyboard("new.txt").play(*OPENING, "s1")
    assert (editor.session.pick, "is pinned" in editor.text) == (None, True)


@pytest.mark.parametrize("other", ["ant", "Grasshopper", "soldier ant", "s2", "white ant"])
def test_typing_another_piece_picks_it_and_plays_no_move(here, other):
    editor = Keyboard("new.txt").play(*OPENING, "beetle")
    beetle = editor.session.pick.piece
    assert editor.play(other).game.moves == OPENING
    assert editor.session.pick.piece != beetle


@pytest.mark.parametrize("words", ["blak ant", "1. white ant", "help", "undo"])
def test_words_that_are_no_notation_get_a_short_hint(here, words):
    text = Keyboard("new.txt").play(*OPENING, words).text
    assert ("is no piece or move" in text, "F1 gives help." in text) == (True, True)


def test_a_bug_that_is_not_in_hand_says_so(here):
    moves = ["wG1", "bG1 -wG1", "wQ wG1-", "bQ -bG1", "wG2 wQ-", "bA1 -bQ", "wG3 wG2-", "bA2 -bA1"]
    editor = Keyboard("new.txt").play(*moves, "wA1 wG3-", "bA3 -bA2", "grasshopper")
    assert "White has no grasshopper in hand, and wG1 " in editor.text


@pytest.mark.slow
def test_a_comment_is_not_lost_by_saving_going_back_or_quitting(here):
    async def script(user):
        await user.press("a", "<enter>", "<ctrl+n>", "A", "<ctrl+s>")
        assert saved().root.children[0].comments == ["A"]
        await user.press("<ctrl+n>", "x", "<escape>")
        assert "Throw away" in str(user.app.screen.query_one("#error").content)
        await user.press("<escape>", "<ctrl+n>", "B", "<escape>", "<ctrl+q>")
        assert "has unsaved changes" in user.text
        await user.press("<enter>")

    at_the_screen("new.txt", script)
    assert saved().root.children[0].comments == ["AB"]


def test_tab_completes_notation(here):
    editor = Keyboard("new.txt").play("wS1").press("bg", "<tab>")
    assert editor.session.typed == "bG1 "
    assert editor.press("-", "<tab>", "<enter>").game.moves == ["wS1", "bG1 -wS1"]


def test_the_keys_of_the_replay_page_browse(here):
    Path("a.txt").write_text(LESSON)
    editor = Keyboard("a.txt")
    steps = [("<right>", "First."), ("n", "Ply 2: bG1"), ("<down>", "Other."), ("<end>", "3: wQ -")]
    for key, shown in [*steps, ("<up>", "Ply 2: bG1"), ("<home>", "Start")]:
        assert shown in editor.press(key).text


def test_a_records_text_cannot_steer_the_terminal(here):
    Path("a.txt").write_text('[White "\x1b[2J[red]x"]\n{\x1b]0;t\x07 \u202e[b]y}\nwS1', "utf-8")
    text = Keyboard("a.txt").text
    assert (text.isprintable(), "[red]x" in text, "[b]y" in text) == (True, True, True)


@pytest.mark.parametrize("size", [(1, 1), (20, 6), (40, 12), (80, 24), (200, 70)])
def test_the_screen_fills_any_window(size):
    editor = Keyboard(SAMPLES / "game.txt")
    for key in ("<pagedown>", "<tab>", "<f1>", "<escape>", "<ctrl+p>", "<tab>", "<ctrl+t>"):
        assert list(map(len, editor.press(key).lines(size))) == [size[0]] * size[1]


@pytest.mark.slow
def test_all_of_the_longest_game_shows_at_80_by_24(shared):
    editor = Keyboard(shared / LONGEST)
    for node in editor.game.root.line():
        board = " ".join(line[:57] for line in editor.press("<right>").lines()[1:16])
        tops = [PIECE_NAMES[pile[-1]] for pile in node.history().piles().values()]
        assert [name for name in tops if name not in board] == []
    assert node.ply == 307


def test_with_no_terminal_it_is_a_clear_error(here):
    result = hive("edit", "new.txt")
    assert (result.exit_code, "needs a terminal" in result.stderr) == (2, True)


def test_the_readme_shows_the_real_screen(here):
    editor = Keyboard("new.txt").play("wS1", "bG1 -wS1", "wQ wS1-", "bQ -bG1", "ant")
    (shown,) = blocks(ROOT / "README.md", "screen")
    assert shown.splitlines() == [line.rstrip() for line in editor.lines((80, 18))]
