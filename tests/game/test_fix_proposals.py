"""Which repairs `hive fix` writes unasked, and which it only proposes."""

import random
from pathlib import Path

import pytest
from sheets import black_first, rows
from support import SAMPLES, WON, hive, objects, one

import hivecli

MOVES = one(WON).moves
ONE_SLIP = WON.replace("wS2 bQ/", "wS2 bQ\\")
TWO_SLIPS = ONE_SLIP.replace("15. wB1", "15. wB2")
# Ply 7 was `wP wB2\`. Making a pillbug of the beetle at ply 5 would be legal too.
WRONG_NEIGHBOUR = (
    r"wB1; bA1 \wB1; wQ /wB1; bQ -bA1; wB2 wB1-; bA2 bA1/; wP bA2\; bA2 /wQ; wA1 wP\; bG1 -bA2"
).replace("; ", "\n")
TWO_MISSING = "\n".join([*MOVES[:22], *MOVES[24:], "1-0"])


def fixed(text, **options):
    (done,) = hivecli.fix(text, **options).games
    return done


def test_a_proposal_is_shown_with_its_board_and_changes_nothing(here):
    Path("a.txt").write_text(TWO_SLIPS)
    result = hive("fix", "--write", "a.txt")
    assert (result.exit_code, result.stdout, Path("a.txt").read_text()) == (1, "", TWO_SLIPS)
    for words in ("`wS2 bQ/`", "`wB1 bQ-`", "moved last", "--write --guess", "1 game: 1 proposed"):
        assert words in result.stderr


def test_json_keeps_a_proposal_apart_from_the_changes():
    (done,) = objects(hive("fix", "-", "--format", "json", input=TWO_SLIPS))
    assert (done["outcome"], done["changes"], done["ties"]) == ("proposed", [], [])
    assert [change["line"] for change in done["proposal"]] == [7, 15]
    assert [finding["line"] for finding in done["findings"]] == [7]


def test_the_board_of_a_proposal_is_the_one_after_its_first_guess():
    assert len(fixed(TWO_SLIPS).proposal.moves) == 7


@pytest.mark.parametrize("option", ["--guess", "--choose=1"])
def test_a_proposal_is_written_once_it_is_accepted(here, option):
    Path("a.txt").write_text(TWO_SLIPS)
    assert (hive("fix", option, "a.txt").exit_code, Path("a.txt").read_text()) == (1, TWO_SLIPS)
    result = hive("fix", "--write", option, "a.txt")
    assert (result.exit_code, Path("a.txt").read_text()) == (0, WON)


@pytest.mark.slow
def test_python_accepts_it_in_the_same_ways(here):
    Path("a.txt").write_text(TWO_SLIPS)
    assert [done.outcome for done in hivecli.fix_file("a.txt")] == ["proposed"]
    assert [done.written for done in hivecli.fix_file("a.txt", guess=True)] == [True]
    assert Path("a.txt").read_text() == fixed(TWO_SLIPS, guess=True).text == WON
    with pytest.raises(hivecli.HiveError, match="1 repair is listed"):
        hivecli.fix(TWO_SLIPS, choose=2)


def test_a_proposal_in_one_game_does_not_hold_back_another():
    def both(first, second):
        return f'[Round "1"]\n\n{first}\n\n[Round "2"]\n\n{second}\n'

    assert hivecli.fix(both(TWO_SLIPS, ONE_SLIP)).text == both(TWO_SLIPS, WON)


def test_guesses_are_counted_over_all_the_lines_of_a_game():
    text = ONE_SLIP.replace("9. wS1 wS2-", "9. wS1 wS2- (bS1 wS2-)")
    done = fixed(text)
    assert (done.outcome, done.text, len(done.proposal.changes)) == ("proposed", text, 2)


@pytest.mark.slow
def test_what_the_sheet_shows_is_no_guess():
    text = ONE_SLIP.replace("wS1 wS2-", "w51 wS2-").replace("16. bB2 bB1-", "16. bB2 ?")
    done = fixed(text.replace("3. wQ /wS1\n", "3. wQ /wS1\n" * 2).replace("20. ", "30. "))
    assert (done.outcome, done.text) == ("fixed", WON)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (WRONG_NEIGHBOUR, "the wrong neighbour may be named in `wP bA2\\` on line 7"),
        (TWO_MISSING, "two plies may be missing before"),
        ("\n".join([*MOVES[:25], "bS2 -bA1", MOVES[26], "1-0"]), "the slip may be in `bS2 -bA1`"),
        ("\n".join([*MOVES[:26], "wA1 ?"]), "other moves fit what is lost"),
    ],
    ids=["a wrong neighbour", "two plies missing", "another slip", "a smudge"],
)
def test_one_change_is_only_proposed_if_something_else_explains_the_sheet(text, why):
    done = fixed(text)
    assert (done.outcome, done.text, len(done.proposal.changes)) == ("proposed", text, 1)
    assert why in done.reason


@pytest.mark.slow
def test_a_repair_is_not_safe_if_the_search_for_rivals_is_cut_short():
    done = fixed(WON.replace("15. wB1", "15. wB2"), tries=3000)
    assert (done.outcome, "--tries" in done.reason) == ("proposed", True)


@pytest.mark.slow
def test_a_solution_is_not_rewritten_unasked():
    puzzle = next(hivecli.read(SAMPLES / "puzzles/beetle.txt"))
    board = puzzle.board()
    text = f'[Position "{board.hop()}"]\n[WinInPlies "7"]\n\n'
    line = [puzzle.solution[0].move]
    while len(line) < 5:
        board.push(line[-1])
        line.append(min(board.legal_moves()))
    done = fixed(text + "\n".join(rows(line)))
    assert (done.outcome, done.changes) == ("proposed", [])


def test_the_help_under_a_finding_claims_no_more_than_is_known():
    (error,) = one(TWO_SLIPS).findings
    assert (error.fix, "It is a guess" in error.help[-1]) == (None, True)
    (error,) = one(WRONG_NEIGHBOUR).findings
    assert error.help[-1].startswith("or the wrong neighbour may be named in")


# Black starts

BLACKS = black_first(random.Random(), MOVES)


@pytest.mark.parametrize(
    "moves",
    [
        BLACKS,
        [*BLACKS[:6], "bS2 wQ\\", *BLACKS[7:]],
        ["wS1", *BLACKS[1:]],
        ["b51", *BLACKS[1:]],
        BLACKS[1:],
        [BLACKS[1], BLACKS[0], *BLACKS[2:]],
    ],
    ids=["legal", "a slash", "the first colour", "a look-alike", "no first move", "swapped"],
)
def test_a_sheet_that_black_starts_is_repaired_as_any_other(moves):
    done = fixed("\n".join([*moves, "0-1"]))
    assert done.text == "\n".join([*BLACKS, "0-1"])
    assert len(done.changes) == (moves != BLACKS)


def test_a_mistyped_colour_on_whites_first_move_is_mended():
    assert fixed(WON.replace("1. wS1", "1. bS1", 1)).text == WON


def test_a_tie_is_drawn_with_black_starting():
    text = "\n".join(rows([*BLACKS[:9], "???", *BLACKS[10:]]))
    assert hive("fix", "-", input=text).stderr.count("moved last") == 4


def test_under_tournament_rules_blacks_start_is_not_explained_away():
    done = fixed("\n".join(BLACKS), rules="tournament", guess=True)
    assert (done.outcome, done.changes, "Black starts" in done.reason) == ("unfixed", [], True)
