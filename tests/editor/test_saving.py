"""Nothing is lost: in saving, in quitting, or when the editor is cut off."""

import gzip
import os
import zipfile
from pathlib import Path

import pytest
from support import OPENING, SAMPLES, WON, hive, one
from support.editing import Keyboard, at_the_screen

from hivecli.diagnostics.findings import HiveError


def commented(path, **options):
    return Keyboard(path, **options).press("<home>", "<right>", "<ctrl+n>").fill("Noted é.")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_other_games_keep_their_bytes(here, encoding):
    before, after = '[White "Zoë"]\r\nws1;  bg1 -ws1\r\n\r\n', '\r\n\r\n[White "Cy"]\r\nwa1 ;wQ'
    Path("a.txt").write_bytes(f'{before}[White "Bo"]\r\nwg1{after}'.encode(encoding))
    editor = commented("a.txt, game 2", encoding=encoding).press("<ctrl+s>")
    editor.play("bA1 wG1-").press("<ctrl+s>")
    new = '[GameType "Base"]\r\n[White "Bo"]\r\n\r\n1. wG1 {Noted é.}\r\n2. bA1 wG1-'
    assert Path("a.txt").read_bytes() == f"{before}{new}{after}".encode(encoding)


@pytest.mark.parametrize("format", ["pgn", "sgf", "json", "uhp"])
def test_a_file_keeps_its_format(here, format):
    text = hive("convert", "-", "--to", format, input="Base;wS1\nBase;wG1\nBase;wB1\n").stdout
    Path("games").write_text(text)
    editor = Keyboard("games").press("2", "<enter>", "<end>").play("bA1 wG1-").press("<ctrl+s>")
    editor.press("<ctrl+o>", "<down>", "<enter>", "<end>").play("bS1 wB1-").press("<ctrl+s>")
    games = "Base;wS1\nBase;wG1;bA1 wG1-\nBase;wB1;bS1 wB1-\n"
    assert Path("games").read_text() == hive("convert", "-", "--to", format, input=games).stdout


def in_a_zip():
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("one.txt", WON)
    return "a.zip!one.txt"


def written(name, data):
    Path(name).write_bytes(data)
    return name


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (in_a_zip, "it is in an archive"),
        (lambda: written("a.gz", gzip.compress(WON.encode())), "it is in an archive"),
        (lambda: written("a.uhp", b"Base;InProgress;Black[1];wS1\n"), "uhp cannot hold comments"),
        (lambda: written("a.csv", b"white,game\nAnn,Base;InProgress;Black[1];wS1\n"), "not write"),
        (lambda: written("a.txt", f"{WON}\n0-1\n".encode()), "(result-mismatch)"),
    ],
)
def test_a_file_that_cannot_take_the_edit_is_left_and_another_name_is_offered(here, make, reason):
    editor = commented(make())
    (file,) = here.iterdir()
    old = file.read_bytes()
    assert reason in editor.press("<ctrl+s>").text
    editor.press("<enter>").fill()
    assert (file.read_bytes(), editor.session.is_saved) == (old, True)
    assert "{Noted é.}" in Path("a-edited.txt").read_text("utf-8")


@pytest.mark.parametrize("old", [None, "wS1\n"])
def test_a_file_that_has_changed_meanwhile_is_left(here, old):
    if old:
        Path("a.txt").write_text(old)
    editor = commented("a.txt")
    Path("a.txt").write_text("wS1\n\nwG1\n")
    assert "changed" in editor.press("<ctrl+s>").text
    editor.press("<enter>").fill(written("b.txt", b"mine"))
    assert "of that name already" in editor.text
    assert (Path("a.txt").read_text(), Path("b.txt").read_text()) == ("wS1\n\nwG1\n", "mine")


def test_letters_that_were_not_read_are_not_written(here):
    editor = commented(written("a.txt", b'[White "Zo\xeb"]\nwS1\n'))
    assert "not UTF-8" in editor.press("<ctrl+s>").text


def test_browsing_writes_nothing(here):
    editor = Keyboard(written("a.txt", b"ws1;bg1 -ws1")).press("<end>", "<ctrl+s>", "<ctrl+q>")
    assert (editor.session.is_over, Path("a.txt").read_text()) == (True, "ws1;bg1 -ws1")
    assert os.listdir() == ["a.txt"]


def test_the_new_name_is_the_file_from_then_on(checkout):
    editor = Keyboard("samples/game.sgf").press("<f2>").fill("b.pgn").press("<ctrl+s>")
    assert "Saved b.pgn" in editor.text
    assert Path("b.pgn").read_text() == hive("convert", "samples/game.sgf", "--to", "pgn").stdout


def test_what_cannot_be_opened_is_an_error(here):
    for path in (
        "no/such.txt",
        "a.png",
        written("a.txt", b'[Engine: "x"]\nwS1'),
        f"{SAMPLES / 'games.pgn'}, game 99",
    ):
        with pytest.raises(HiveError):
            Keyboard(path)


@pytest.mark.slow
def test_unsaved_work_is_kept_and_offered_next_time(here):
    async def cut_off(user):
        await user.press("a", "<enter>")
        while not Path("new.txt.unsaved").exists():
            await user.pilot.pause(0.1)

    async def come_back(user):
        assert "was not saved last time" in user.text
        await user.press("<enter>", "<ctrl+s>")

    at_the_screen("new.txt", cut_off)
    at_the_screen("new.txt", come_back)
    assert (os.listdir(), one(Path("new.txt").read_text()).moves) == (["new.txt"], ["wA1"])


def test_an_unfinished_position_is_kept_too(here):
    editor = Keyboard("new.txt").press("<ctrl+p>").play("bq", "wQ bQ-", "wA1 wQ-", "wq")
    editor.press("<delete>").session.keep_unsaved()
    again = Keyboard("new.txt").press("<enter>")
    assert again.lines()[1:18] == editor.lines()[1:18]
    assert again.play("wQ bQ-").press("<ctrl+p>").game.tags["Setup"].startswith("bQ; wQ bQ-; wA1")


def test_work_that_is_discarded_is_not_offered(here):
    editor = Keyboard("new.txt").play(*OPENING)
    editor.session.keep_unsaved()
    assert not editor.press("<ctrl+q>", "<escape>").session.is_over
    editor.press("<ctrl+q>", "<down>", "<enter>").session.keep_unsaved()
    assert (editor.session.is_over, os.listdir()) == (True, [])


ANN, BO, CY = (f'[White "{name}"]\n\n1. wS1\n\n' for name in ("Ann", "Bo", "Cy"))


def cut_off_in(path):
    editor = commented(path)
    editor.session.keep_unsaved()
    return editor


def copies():
    return sorted(path.read_text("utf-8") for path in Path().glob("*.unsaved"))


def test_recovered_work_follows_its_game_down_the_file(here):
    cut_off_in(written("a.pgn", (ANN + BO).encode()) + ", game 2")
    editor = Keyboard(written("a.pgn", (CY + ANN + BO).encode()))
    assert editor.lines()[0].split() == ["a.pgn", "3", "games"]
    assert "1 Cy 2 Ann 3 has unsaved work, Bo" in editor.text
    editor.press("3", "<enter>", "<enter>", "<ctrl+s>")
    text = Path("a.pgn").read_text("utf-8")
    assert text.startswith(CY + ANN)
    assert ("Noted" in text, "Hive" in text, copies()) == (True, False, [])


@pytest.mark.parametrize("changed", [CY + ANN + BO, ANN + BO.strip() + "\n2. bG1 -wS1\n"])
def test_recovered_work_does_not_replace_a_text_that_it_was_not_made_from(here, changed):
    cut_off_in(written("a.pgn", (ANN + BO).encode()) + ", game 2")
    written("a.pgn", changed.encode())
    Keyboard("a.pgn, game 2").press("<enter>").play("bA1 wS1-").session.keep_unsaved()
    editor = Keyboard("a.pgn, game 2").press("<enter>", "<ctrl+s>")
    assert "no longer has the game" in editor.text
    editor.press("<enter>").fill().play("wQ -wS1").press("<ctrl+s>")
    assert (Path("a.pgn").read_text(), copies()) == (changed, [])
    assert one(Path("a-edited.txt").read_text("utf-8")).moves == ["wS1", "bA1 wS1-", "wQ -wS1"]


@pytest.mark.parametrize("keys", [["<escape>"], ["<enter>", "<ctrl+z>"]])
def test_work_that_is_left_or_undone_outlasts_other_work(here, keys):
    cut_off_in(written("a.txt", b"wS1\n"))
    old, editor = copies(), Keyboard("a.txt").press(*keys)
    editor.session.keep_unsaved()
    assert ("Noted" in editor.text, copies()) == (False, old)
    editor.play("bG1 -wS1").session.keep_unsaved()
    assert editor.press("<ctrl+s>").session.is_saved
    assert copies() == old


@pytest.mark.parametrize(("answer", "left"), [("1", 1), ("2", 0)])
def test_quitting_asks_about_recovered_work_that_is_undone(here, answer, left):
    cut_off_in(written("a.txt", b"wS1\n"))
    editor = Keyboard("a.txt").press("<enter>", "<ctrl+z>", "<ctrl+q>")
    assert not editor.session.is_over
    assert (editor.press(answer, "<enter>").session.is_over, len(copies())) == (True, left)


@pytest.mark.parametrize(("answer", "left"), [("1", 2), ("2", 1)])
def test_a_copy_that_a_second_window_takes_or_deletes_is_written_again(here, answer, left):
    first = cut_off_in(written("a.txt", b"wS1\n"))
    (old,) = copies()
    second = Keyboard("a.txt").press(answer, "<enter>")
    if answer == "1":
        second.play("bG1 -wS1").session.keep_unsaved()
    first.session.keep_unsaved()
    assert (old in copies(), len(copies())) == (True, left)
