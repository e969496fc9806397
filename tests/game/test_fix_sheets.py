"""Score sheets as they are really written: skipped rows, smudges and wrong headers."""

import re

import pytest
from sheets import rows, with_tags
from support import OPENING, STUCK, WON, codes, hive, one

import hivecli

MOVES = one(WON).moves
BY_PLY, BY_PAIR = rows(MOVES), rows(MOVES, by_pair=True)
LADYBUG = ["wL", "bG1 -wL", "wQ wL-", "bQ -bG1", "wA1 wL/", "bA1 -bQ", "wA1 wQ-", "bA2 -bA1"]


def sheet(lines, game_type="Base", result="white"):
    return with_tags(game_type, result, lines)


def without(lines, first, last):
    """Rows count from 1."""
    return lines[: first - 1] + lines[last:]


def fixed(text):
    (done,) = hivecli.fix(text).games
    return done


def notices(lines):
    return [(f.line, f.message) for f in one(lines).findings if f.code == "numbering"]


# Move numbers


@pytest.mark.parametrize(
    ("lines", "line", "message"),
    [
        (without(BY_PLY, 15, 16), 15, "jump from 14 to 17: 2 plies seem to be missing"),
        (without(BY_PLY, 15, 15), 15, "jump from 14 to 16: 1 ply seems to be missing"),
        (without(BY_PAIR, 8, 8), 8, "jump from 7 to 9: 2 plies seem to be missing"),
        ([*BY_PAIR[:7], "8. wB1 bQ-", *BY_PAIR[8:]], 8, "move 8 has one ply and not two"),
        ([*BY_PLY[:9], *(f"{n}. {m}" for n, m in enumerate(MOVES[9:], 9))], 10, "9 is used again"),
        ([*BY_PAIR[:2], BY_PAIR[3]], 3, "jump from 2 to 4"),
        ([*BY_PAIR[:7], "7" + BY_PAIR[7][1:], *BY_PAIR[8:]], 8, "7 stands where 8 should"),
        ([*BY_PAIR[:7], "8" + BY_PAIR[8][1:], *BY_PAIR[9:]], 9, "jump from 8 to 10"),
    ],
    ids=["two plies", "one ply", "a pair", "half a pair", "a repeat", "short", "mistyped", "late"],
)
def test_a_break_in_a_steady_count_is_a_notice(lines, line, message):
    ((found_line, found),) = notices(lines)
    assert found_line == line
    assert message in found


@pytest.mark.parametrize(
    "lines",
    [
        BY_PLY,
        BY_PAIR,
        [f"{n // 2 + 1}{'...' if n % 2 else '.'} {move}" for n, move in enumerate(MOVES)],
        [f"{n * n}. {move}" for n, move in enumerate(MOVES, 1)],
        [f"{n + (n > 9)}. [{move}]" for n, move in enumerate(MOVES, 1)],
        [*rows(STUCK), "10. bA3 bQ/"],
        [*rows(STUCK), "9. bA3 bQ/"],
    ],
    ids=["ply", "pair", "dots", "no count", "a site's log", "pass counted", "pass not counted"],
)
def test_numbers_that_show_no_gap(lines):
    assert (one(lines).is_valid, notices(lines)) == (True, [])
    assert fixed("\n".join(lines)).outcome == "untouched"


def test_a_gap_in_a_legal_game_fails_only_a_strict_check_and_is_never_filled_unasked(here):
    text = sheet([*rows(OPENING[:4]), "6. wA1 wS1/", "7. bA1 bQ/"], result=None)
    (here / "a.txt").write_text(text)
    assert hive("validate", "a.txt").exit_code == 0
    assert hive("validate", "--strict", "a.txt").exit_code == 1
    assert hive("fix", "--write", "a.txt").exit_code == 0
    assert (here / "a.txt").read_text() == text


@pytest.mark.parametrize(
    ("whole", "first", "last"),
    [(BY_PLY, 15, 16), (BY_PAIR, 8, 8), (BY_PLY, 1, 2), (BY_PAIR, 1, 1)],
    ids=["ply", "pair", "the first plies", "the first pair"],
)
def test_a_skipped_pair_is_put_back_where_the_numbers_say(whole, first, last):
    done = hivecli.fix(sheet(without(whole, first, last)))
    assert done.text == sheet(whole)
    assert [change.kind for change in done.games[0].changes] == ["missing"]


@pytest.mark.slow
@pytest.mark.parametrize("first", [5, 9, 13, 19, 23])
def test_no_move_is_changed_around_a_gap(first):
    text = sheet(without(BY_PLY, first, first + 1))
    done = fixed(text)
    assert done.text in (text, sheet(BY_PLY))
    offered = done.changes + [change for tie in done.ties for change in tie.changes]
    assert {change.kind for change in offered} == {"missing"}


def test_a_count_that_only_starts_late_is_no_gap():
    lines = [f"{n}. {move}" for n, move in enumerate(MOVES, 11)]
    assert hivecli.fix(sheet(lines).replace("wS2 bQ/", "wS2 bQ\\")).text == sheet(lines)


def test_a_long_gap_is_given_up_and_the_file_left_alone(here):
    text = sheet(without(BY_PLY, 13, 16))
    (here / "a.txt").write_text(text)
    result = hive("fix", "--write", "a.txt")
    assert (result.exit_code, (here / "a.txt").read_text()) == (1, text)
    assert "the move numbers skip more than 3 plies before move 17" in result.stderr


def test_validate_blames_no_move_for_a_gap():
    (error,) = [f for f in one(without(BY_PLY, 15, 16)).findings if f.severity == "error"]
    assert (error.fix, "the move numbers skip" in " ".join(error.help)) == (None, True)


def test_rows_that_changed_places_are_put_in_the_order_of_their_numbers():
    lines = [*BY_PAIR[:2], BY_PAIR[5], *BY_PAIR[3:5], BY_PAIR[2], *BY_PAIR[6:]]
    assert hivecli.fix(sheet(lines)).text == sheet(BY_PAIR)


@pytest.mark.parametrize(
    "moves", [MOVES[:7] + MOVES[6:], MOVES[:1] + MOVES[2:]], ids=["doubled", "missing"]
)
def test_a_ply_more_or_fewer_leaves_the_count_steady(moves):
    assert hivecli.fix(sheet(rows(moves))).text == sheet(BY_PLY)


def test_a_row_that_is_written_twice_is_named_whole():
    done = fixed(sheet(BY_PAIR[:8] + BY_PAIR[7:]))
    assert done.text == sheet(BY_PAIR)
    assert done.changes[0].message == "`wB1 bQ-` and `bB2 bB1-` are written twice"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("whole", "row", "copied"), [(BY_PAIR, 8, 7), (BY_PAIR, 8, 9), (BY_PLY, 16, 15)]
)
def test_a_row_that_is_copied_in_place_of_another_is_worked_out(whole, row, copied):
    lines = [*whole[: row - 1], whole[copied - 1], *whole[row:]]
    assert hivecli.fix(sheet(lines)).text == sheet(whole)


@pytest.mark.slow
@pytest.mark.parametrize("row", range(3, 14))
def test_a_copied_row_is_mended_whole_or_not_at_all(row):
    text = sheet([*BY_PAIR[: row - 1], BY_PAIR[row - 2], *BY_PAIR[row:]])
    assert hivecli.fix(text).text in (text, sheet(BY_PAIR))


@pytest.mark.parametrize("number", [7, 9, 88])
def test_a_mistyped_number_is_mended_as_a_number(number):
    done = fixed(sheet(BY_PAIR).replace("\n8. ", f"\n{number}. "))
    assert done.text == sheet(BY_PAIR)
    assert [(c.kind, c.message) for c in done.changes] == [
        ("number", f"the move number {number} should be 8")
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    "lines",
    [
        [*BY_PLY[:14], "15. wB1 wS2", *BY_PLY[14:]],
        [*BY_PAIR[:7], "8" + BY_PAIR[8][1:], *BY_PAIR[9:]],
        [*BY_PAIR[:7], "8. wB1 wS2", *BY_PAIR[7:]],
    ],
    ids=["a false start", "a gap beside a wrong number", "a false start in a pair"],
)
def test_no_move_is_blamed_near_a_break_in_the_numbers(lines):
    done = fixed(sheet(lines))
    assert (done.outcome, done.text) == ("tied", sheet(lines))
    assert "the fault may be in the rows" in done.reason
    (error,) = [f for f in one(lines).findings if f.severity == "error"]
    assert (error.help[-1], error.fix) == (done.reason, None)


@pytest.mark.slow
def test_a_slip_far_from_a_mistyped_number_is_mended_with_it():
    text = sheet(BY_PLY).replace("wS2 bQ/", "wS2 bQ\\").replace("20. ", "30. ")
    assert hivecli.fix(text).text == sheet(BY_PLY)


def test_a_very_short_sheet_keeps_its_moves_around_a_gap():
    done = fixed(sheet([*BY_PAIR[:2], BY_PAIR[3]], result=None))
    assert done.text == sheet(BY_PAIR[:4], result=None)


def test_rows_out_of_order_in_a_legal_game_get_a_notice_and_an_offer():
    moves = [*OPENING[:4], "wA1 wQ-", "bA1 -bQ", "wG1 wS1/", "bG2 /bG1"]
    while len(moves) < 22:
        moves.append(max(one(moves).board().legal_moves()))
    right = rows(moves, by_pair=True)
    lines = [*right[:2], right[3], right[2], *right[4:]]
    assert (one(lines).is_valid, notices(lines)) == (True, [(4, "the move number 3 follows 4")])
    assert fixed("\n".join(lines)).outcome == "tied"
    assert hivecli.fix("\n".join(lines), choose=1).text == "\n".join(right)


def test_a_gap_shows_in_a_sheet_that_leaves_out_many_passes():
    lines = [*without(BY_PAIR[:6], 5, 5), *(f"{n}. bA1 wQ-" for n in range(7, 16))]
    assert "jump from 4 to 6" in notices(lines)[0][1]


# Smudges


@pytest.mark.parametrize(
    "smudge", ["???", "?? ??", "bB2 ?", "bB2?", "bB2 bB?", "bB2 ?bB1?", "b? bB1-", "bB? bB?-"]
)
def test_a_smudge_is_settled_by_what_follows(smudge):
    text = sheet(BY_PLY).replace("16. bB2 bB1-", f"16. {smudge} {{wet}}")
    assert codes(one(text)) == ["illegible"]
    done = fixed(text)
    assert done.text == sheet(BY_PLY).replace("16. bB2 bB1-", "16. bB2 bB1- {wet}")
    assert [change.kind for change in done.changes] == ["illegible"]


def test_a_query_after_a_climb_is_a_smudge_only_for_a_bug_that_cannot_climb():
    assert hivecli.fix(sheet(BY_PLY).replace("wG1 -bQ", "wG1 bQ?")).text == sheet(BY_PLY)
    game = one([*rows(OPENING[:4]), "5. wB1 wS1/", "6. bA1 -bQ", "7. wB1 wS1?"])
    assert (game.findings, game.plies[-1].annotation) == ([], "?")


@pytest.mark.parametrize("lines", [BY_PLY, BY_PAIR, MOVES], ids=["ply", "pair", "no numbers"])
@pytest.mark.parametrize("mark", ["\n??", " ???", "\n???", ",?", "\t??"])
def test_a_query_with_no_room_for_a_ply_is_an_annotation(lines, mark):
    game = one("\n".join(lines).replace("wS1 wS2-", "wS1 wS2-" + mark + " {why}"))
    ply = game.plies[8]
    assert (game.findings, game.moves) == ([], MOVES)
    assert (ply.annotation, list(ply.comments)) == (mark.strip("\n\t ,"), ["why"])


def test_a_query_under_the_last_numbered_ply_is_its_annotation():
    game = one([*BY_PLY, "???"])
    assert (game.findings, game.plies[-1].annotation) == ([], "???")


@pytest.mark.parametrize("mark", ["?", "???"])
def test_without_numbers_a_query_between_two_moves_of_a_colour_is_a_ply(mark):
    assert hivecli.fix(sheet([*MOVES[:15], mark, *MOVES[16:]])).text == sheet(MOVES)


@pytest.mark.slow
@pytest.mark.parametrize("form", ["{},{},{}", "{}\t{}\t{}", "| {} | {} | {} |", "{}. {} {}"])
@pytest.mark.parametrize("cells", [("?", 0), (0, "?"), ("?", "?"), ("", 0), (0, "")], ids=str)
def test_a_lost_ply_goes_back_into_its_own_cell(form, cells):
    def table(moves):
        pairs = zip(moves[::2], [*moves[1::2], ""], strict=True)
        return sheet([form.format(n, *pair).rstrip(" ") for n, pair in enumerate(pairs, 1)])

    row = [move if cell == 0 else cell for cell, move in zip(cells, MOVES[14:16], strict=True)]
    text = table([*MOVES[:14], *row, *MOVES[16:]]).replace(".  ", ". ")
    assert hivecli.fix(text).text == table(MOVES)


def test_a_query_in_the_last_cell_of_a_table_is_a_ply():
    assert codes(one("1,wS1,bG1 -wS1\n2,wQ wS1-,bQ -bG1\n3,wA1 wQ-,?\n")) == ["illegible"]


def test_a_title_stays_above_first_rows_that_are_missing():
    text = "\n".join(["Club night", *BY_PLY[2:]])
    assert hivecli.fix(text).text == "\n".join(["Club night", *BY_PLY])


def test_only_moves_that_fit_what_can_be_read_are_offered():
    def offered(smudge):
        ties = fixed("\n".join([*rows(OPENING[:4]), f"5. {smudge}"])).ties
        return {re.findall("`(.*?)`", tie.changes[0].message)[1] for tie in ties}

    legal = set(one(OPENING[:4]).board().legal_moves())
    assert offered("???") == legal
    assert offered("wA1 ?") == {move for move in legal if move.startswith("wA1 ")}
    assert offered("wG? ?") == {move for move in legal if move.startswith("wG1 ")}
    assert offered("w? wQ-") == {move for move in legal if move.endswith(" wQ-")}


def test_a_smudge_may_be_a_bug_that_is_named_only_as_a_neighbour():
    moves = ["wS1", "bG1 -wS1", "???", "bQ -bG1", "wQ wL-"]
    assert one(hivecli.fix("\n".join(rows(moves)), choose=1).text).moves[2].startswith("wL ")


def test_a_smudge_and_a_slip_are_mended_together():
    text = sheet(BY_PLY).replace("16. bB2 bB1-", "16. bB2 ?").replace("wS2 bQ/", "wS2 bQ\\")
    assert hivecli.fix(text).text == sheet(BY_PLY)


# The header


@pytest.mark.parametrize(
    ("form", "wrong", "right"),
    [
        ('[Result "{}"]\n\n' + WON, "0-1", "1-0"),
        ('[Result "{}"]\n\n' + WON, "Draw", "White"),
        (WON + "\n{}\n", "BlackWins", "WhiteWins"),
        (WON + "\n{}\n", "1/2-1/2", "1-0"),
    ],
    ids=["score in a tag", "word in a tag", "word below", "score below"],
)
def test_a_result_that_the_board_contradicts_is_mended_in_its_own_style(form, wrong, right):
    done = fixed(form.format(wrong))
    assert done.text == form.format(right)
    assert "either the result or a move could be wrong" in done.changes[0].message


def test_of_two_results_the_one_that_the_board_bears_out_stays():
    assert fixed(sheet([*BY_PLY, "0-1"])).text == sheet([*BY_PLY, "1-0"])


def test_a_wrong_game_type_is_mended_and_no_move():
    done = fixed(sheet(rows(LADYBUG), "Base+M", None))
    assert done.text == sheet(rows(LADYBUG), "Base+ML", None)
    assert "either the game type or a move could be wrong" in done.changes[0].message


def test_a_game_type_ties_with_one_slip_in_a_move_and_is_listed_first():
    text = sheet(rows([*OPENING, "wL wQ-"]), "Base", None)
    done = fixed(text)
    assert (done.outcome, done.text) == ("tied", text)
    kinds = [tie.changes[0].kind for tie in done.ties]
    assert (kinds[0], set(kinds[1:])) == ("game-type", {"changed"})


def test_a_slip_and_a_wrong_result_are_not_mended_unasked():
    text = sheet(BY_PLY, result="black").replace("wS2 bQ/", "wS2 bQ\\")
    done = fixed(text)
    assert (done.outcome, done.text) == ("tied", text)
    assert hivecli.fix(text, choose=1).text == sheet(BY_PLY)
