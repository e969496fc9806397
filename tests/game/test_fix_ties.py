"""Repairs that tie: how `hive fix` lists them, and how one is chosen."""

import contextlib
import os
import re
import subprocess
from pathlib import Path

import pytest
from sheets import rows
from support import COMMAND, OPENING, WON, hive, objects, one

import hivecli
from hivecli.collection.selection import Selection
from hivecli.jobs.fix import Repairs, fix
from hivecli.jobs.options import Input
from hivecli.jobs.run import Listener, Run

LOST = WON.replace("10. bA1 -bG1", "10. ???") + "\nWhiteWins\n"
MANY = "\n".join([*rows(OPENING), "7. ???", ""])


@pytest.fixture
def lost(here):
    Path("lost.txt").write_text(LOST)
    return Path("lost.txt")


def listed(output):
    """The move that each numbered repair puts in."""
    return re.findall(r"(?m)^  ([0-9]+)\. line [0-9]+: `\?\?\?` should be `(.*)`", output)


def test_they_are_numbered_and_none_is_written(lost):
    result = hive("fix", "--write", lost)
    assert (result.exit_code, lost.read_text()) == (1, LOST)
    numbers, moves = zip(*listed(result.stderr), strict=True)
    assert (numbers, "bA1 -bG1" in moves) == (("1", "2", "3", "4"), True)
    assert "--write --choose N" in result.stderr


def test_a_long_list_is_cut_short_and_json_has_the_rest():
    count = len(one(OPENING).board().legal_moves())
    said = hive("fix", "-", input=MANY).stderr
    assert (len(listed(said)), f"and {count - 12} more" in said) == (12, True)
    (done,) = objects(hive("fix", "-", "--format", "json", input=MANY))
    assert (done["outcome"], len(done["ties"]), done["tie_count"]) == ("tied", count, count)


@pytest.mark.slow
def test_even_json_is_bounded():
    (done,) = hivecli.fix(MANY + "8. ???\n").games
    assert len(done.ties) == 200 < done.tie_count


def test_the_shortest_comes_first():
    """A last move that wins for White needs another result as well."""
    (done,) = hivecli.fix(WON.replace("27. wA1 bG1-", "27. ???") + "\n0-1\n").games
    sizes = [len(tie.changes) for tie in done.ties]
    assert (sizes == sorted(sizes), sizes[0], sizes[-1]) == (True, 1, 2)


@pytest.mark.parametrize("number", [1, 4])
def test_choose_writes_the_one_that_is_listed_under_that_number(lost, number):
    move = dict(listed(hive("fix", lost).stderr))[str(number)]
    assert hive("fix", "--choose", number, lost).exit_code == 1
    assert lost.read_text() == LOST
    assert hive("fix", "--write", "--choose", number, lost).exit_code == 0
    assert lost.read_text() == LOST.replace("???", move) == hivecli.fix(LOST, choose=number).text


@pytest.mark.parametrize(("number", "why"), [(0, "--choose"), (5, "4 repairs are listed")])
def test_a_number_that_is_not_listed_is_refused(lost, number, why):
    result = hive("fix", "--write", "--choose", number, lost)
    assert (result.exit_code, why in result.stderr, lost.read_text()) == (2, True, LOST)
    with pytest.raises(hivecli.HiveError, match="choose"):
        hivecli.fix(LOST, choose=number)


def test_a_choice_is_for_one_game(lost):
    game = f'[Event "Club"]\n\n{LOST}\n'
    lost.write_text(game * 2)
    result = hive("fix", "--write", "--choose", 1, lost)
    assert (result.exit_code, lost.read_text()) == (2, game * 2)
    assert '"lost.txt, game 1"' in result.stderr
    assert hive("fix", "--write", "--choose", 1, "lost.txt, game 2").exit_code == 0
    assert lost.read_text() == game + game.replace("???", "bA1 -bG1")


@pytest.mark.parametrize("guess", [False, True])
def test_not_even_a_slip_that_all_of_them_share_is_mended_until_one_is_chosen(guess):
    text = LOST.replace("wS2 bQ/", "wS2 bQ\\")
    done = hivecli.fix(text, guess=guess)
    assert (done.text, done.games[0].outcome, done.games[0].changes) == (text, "tied", [])
    assert hivecli.fix(text, choose=1).text == hivecli.fix(LOST, choose=1).text


@pytest.mark.slow
def test_a_tie_in_a_variation_holds_back_the_repair_of_the_main_line():
    text = WON.replace("wS2 bQ/", "wS2 bQ\\").replace("4. bQ bG1/", "4. bQ bG1/ (bQ ?)")
    (done,) = hivecli.fix(text).games
    assert (done.outcome, done.text) == ("tied", text)
    assert [change.kind for change in done.ties[0].changes] == ["changed", "illegible"]
    assert one(hivecli.fix(text, choose=1).text).is_valid


def on_a_terminal(typed, *args):
    """The exit code, and what was shown."""
    ours, theirs = pytest.importorskip("pty").openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(
        [*COMMAND, *args], env=os.environ | {"NO_COLOR": "1"}, **streams
    ) as child:
        os.close(theirs)
        os.write(ours, typed.encode())
        shown = b""
        with open(ours, "rb", buffering=0) as screen, contextlib.suppress(OSError):
            while block := screen.read(4096):
                shown += block
    return child.returncode, shown.decode().replace("\r\n", "\n")


@pytest.mark.slow
def test_a_terminal_is_shown_the_boards_and_asked_until_it_answers(lost):
    code, shown = on_a_terminal("9\nsecond\n2\n", "fix", "--write", lost)
    assert (code, shown.count("Which one is right? 1 to 4")) == (0, 3)
    assert lost.read_text() == LOST.replace("???", dict(listed(shown))["2"])
    boards = re.split(r"(?m)^  [0-9]\. line.*\n", shown.partition("Which one")[0])[1:]
    assert (len(set(boards)), all("moved last" in board for board in boards)) == (4, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "options", "questions"),
    [("\n", ["--write"], 1), ("\x04", ["--write"], 1), ("1\n", [], 0)],
    ids=["Enter", "end of input", "without --write"],
)
def test_a_terminal_that_chooses_none_changes_nothing(lost, typed, options, questions):
    code, shown = on_a_terminal(typed, "fix", *options, lost)
    assert (code, shown.count("Which one is right?"), lost.read_text()) == (1, questions, LOST)


@pytest.mark.slow
@pytest.mark.parametrize(("typed", "code"), [("what\nY\n", 0), ("n\n", 1), ("\n", 1)])
def test_a_terminal_writes_a_proposal_only_after_a_yes(lost, typed, code):
    text = WON.replace("wS2 bQ/", "wS2 bQ\\").replace("15. wB1", "15. wB2")
    lost.write_text(text)
    found, shown = on_a_terminal(typed, "fix", "--write", lost)
    assert (found, lost.read_text()) == (code, text if code else WON)
    assert "moved last" in shown.partition("y to write it")[0]


def test_a_pipe_is_never_asked(lost):
    result = hive("fix", "--write", lost, input="1\n")
    assert ("Which one" in result.stderr, lost.read_text()) == (False, LOST)


@pytest.mark.parametrize(
    "edited", [LOST.replace("27.", "{new} 27."), LOST.replace("1. wS1", "1. wS2")]
)
def test_a_file_that_is_edited_during_the_question_keeps_the_edit(lost, edited):
    def ask(_):
        lost.write_text(edited)
        return 1

    (batch,) = fix(Run(Input((str(lost),)), Selection(), Listener()), Repairs(write=True), ask)
    assert (batch.obstacle, lost.read_text()) == ("it has changed since it was read", edited)
