"""The book, used in real browsers."""

import re
import shutil
from itertools import pairwise

import pytest
from support import ROOT, SAMPLES, STUCK, one
from support.browsers import DESKTOP, NARROW, SIZES, TURNED, UPRIGHT, in_both_browsers

import hivecli
from hivecli.puzzles.themes import THEMES
from hivecli.render.puzzle_page import THEME_WORDS

pytestmark = pytest.mark.slow
HOSTILE = "</script><img src=x onerror=alert(1)>"
SLOW = "LQSSM!2+BP2-am+lpag12+b11-q10-a1+A1=B,b"  # one move wins at once, and another later
TALL = r"wQ; wA1 wQ/; wA2 \wA1; wG1 wA2/; bQ \wG1; wB1 bQ; bA1 bQ/; bA2 \bA1; bG1 bA2/; bS1 \bG1"
COLUMN = ["wQ", "wA1", "wA2", "wA3", "wG1", "wG2", "wG3", "bG1", "bG2", "bA1", "bA2", "bA3", "bQ"]
PUZZLES = {
    "beetle": (SAMPLES / "puzzles/beetle.txt").read_text("utf-8"),
    "throw": '[Position "P+A-G-S-B-Q1++q,w"]\n[WinIn "1"]',
    # Three moves win. Others lose, at once or to the reply, or draw.
    "crowded": '[Position "Bl+pS-gs!5-sg7-bm-PQ+G11+L3+g3-q1=M,w"]\n[WinIn "1"]',
    # After the key Black must pass, and then White has several wins.
    "dual": '[Setup "bM; bQ \\bM; wA1 bM/; wM -bQ; wP bQ/; wQ wA1-; bP wA1/; wG1 -wM; wB2 bM; '
    'white to move; last wM; white hand A; black hand none"]\n[WinIn "2"]',
    "slow": f'[Position "{SLOW}"]\n[WinIn "1"]',
    "pass": "\n".join(['[DefendIn "1"]', *STUCK]),
    # White threatens to win at once. Some moves that stop it lose in 3 plies.
    "defence": '[Position "mQ+al-B+p+LqSA!8-GS7+B7-A5-P2-ag16-g1+a,b"]\n[DefendIn "2"]',
    "hostile": "".join(f'[{tag} "{HOSTILE}"]\n' for tag in ("Title", "Author", "Hint"))
    + f'[Position "{SLOW}"]\n[WinIn "2"]\n\n{{Look first. {HOSTILE}}}',
}
BUTTONS = ["#retry", "#hint", "#solution", "#back", "#forward", "#earlier", "#later"]
BUTTONS += ["#unsolved", "#open-menu"]
at_each_size = pytest.mark.parametrize("size", SIZES, ids=str)


def book(names):
    games = [one(PUZZLES[name]) for name in names]
    return hivecli.book(games, title=HOSTILE, allow=["second-solution", "shorter-win"])


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / "book.html"
    path.write_text(book(PUZZLES), "utf-8")
    return path


@pytest.fixture
def puzzle(page, path):
    page.open(path).run("localStorage.clear()")

    def open_puzzle(name, size=None):
        return page.open(path, f"#{list(PUZZLES).index(name) + 1}", size)

    return open_puzzle


def play(page, move):
    """By the mouse. Waits for the answer, and gives its kind."""
    if move == "pass":
        page.tap("#pass")
    else:
        page.tap(f'[data-piece="{move.split()[0]}"]')
        page.tap('[data-move="{}"]'.format(move.replace("\\", "\\\\")))
    return page.wait_for(lambda: page.find("#status").get_attribute("class"))


def status(page):
    return page.texts("#status p")[0]


def opened(page):
    """The number of the puzzle that is open."""
    return int(re.search(r"\d+", page.text("#picker option:checked"))[0])


def place_of_the_board(page):
    return page.run(
        'const { a, e, f } = document.querySelector("#hive svg").getScreenCTM(); return [a, e, f]'
    )


def board_of(name, *moves):
    board = one(PUZZLES[name]).board()
    for move in moves:
        board.push(move)
    return board


def a_move(name, leads_to):
    """The first one after which the board passes a test."""
    return next(m for m in board_of(name).legal_moves() if leads_to(board_of(name, m)))


@in_both_browsers
def test_a_wrong_move_then_the_authors_line_and_no_button_moves(puzzle, size):
    page = puzzle("beetle", size)
    places = list(map(page.box, BUTTONS))
    assert page.smallest_name() >= 10
    assert "wB1 wA1" not in page.find("body").text
    wrong = next(move for move in board_of("beetle").legal_moves("wB1") if move != "wB1 wA1")
    assert play(page, wrong) != "right"
    assert page.is_in_view("#status p")
    assert list(map(page.box, BUTTONS)) == places
    page.tap("#retry", times=2)
    assert status(page).startswith("Pick a piece")
    assert play(page, "wB1 wA1") == "right"
    assert "The best defence is bG1 bA3-" in status(page)
    assert page.text("#status .comment").startswith("From up here")
    assert page.is_in_view("#status .comment")
    assert (play(page, "wB1 -wA2"), status(page)[:6]) == ("right", "Solved")
    assert "a quiet first move" in status(page)
    assert list(map(page.box, BUTTONS)) == places
    assert page.fits_the_screen()


def test_it_fits_the_narrowest_phone(puzzle):
    page = puzzle("dual", NARROW)
    assert page.fits_the_screen()
    assert page.smallest_name() >= 8
    assert "bM" in page.texts("#hive text")  # which is covered
    assert all(page.is_in_view(name) and page.box(name)["height"] >= 44 for name in BUTTONS)


def test_a_tall_hive_takes_the_height_of_the_hands_and_no_pick_moves_it(here, page):
    record = f'[Setup "{TALL}; white to move; last bS1"]\n[DefendIn "1"]'
    (here / "book.html").write_text(hivecli.book([one(record)], allow=["second-solution"]), "utf-8")
    for size in (TURNED, UPRIGHT):
        page.open(here / "book.html", size=size)
        still = page.box('[data-piece="wQ"] text')
        page.tap('[data-piece="wB1"]')
        assert page.box('[data-piece="wQ"] text') == still
        assert page.is_in_view("#legend")
    assert page.smallest_name() >= 11
    assert page.box("#hands")["left"] >= page.box("#hive")["right"]
    assert page.fits_the_screen()


def test_the_opening_comment_draws_on_the_puzzle(here, page):
    record = PUZZLES["throw"] + "\n\n{Look. [%mark bQ] [%arrow wP bQ/]}"
    (here / "book.html").write_text(hivecli.book([one(record)]), "utf-8")
    page.open(here / "book.html").run("dispatchEvent(new Event('beforeprint'))")
    for place in ("#hive", "#questions"):
        counts = [len(page.texts(f"{place} .{kind}")) for kind in ("ring", "arrow", "arrow-end")]
        assert counts == [1, 1, 1]


def test_a_wrong_move_awaits_its_reply_and_is_told_no_other_goal(puzzle):
    page = puzzle("beetle")
    wrong = """const [option] = attempt.stage.turn.options.filter((o) => o.outcome === "no-win");
        play(option);
        return byId("status").textContent;"""
    assert page.run(wrong).endswith("Black is replying…")
    page.wait_for(lambda: " does not win in time. Black replies " in status(page))


def test_every_theme_has_words():
    assert tuple(THEME_WORDS) == THEMES


def test_a_loss_a_draw_and_a_slower_win_are_told_apart(puzzle):
    page = puzzle("crowded")

    def answer(move):
        kind, text = play(page, move), status(page)
        page.tap("#retry")
        return kind, text.removeprefix(move).removeprefix(" (thrown by wP)")

    assert answer(a_move("crowded", lambda board: board.state == "Draw")) == (
        "draw",
        " only draws: it surrounds both queens.",
    )
    assert answer(a_move("crowded", lambda board: board.state == "BlackWins")) == (
        "loss",
        " loses at once: it surrounds White's own queen.",
    )
    move = a_move("crowded", lambda board: board.has_win(1))
    reply = board_of("crowded", move).solve(1)[0][0]
    kind, text = answer(move)
    assert (kind, text.partition(" (thrown")[0]) == (
        "loss",
        f" loses. Black wins in 1 ply (1 move): {reply}",
    )
    puzzle("slow")
    slower = next(line[0] for line in board_of("slow").solve(3) if len(line) == 3)
    kind, text = answer(slower)
    assert (kind, "it takes 3 plies (2 moves) in all" in text) == ("slower", True)


def test_it_says_how_to_throw_and_why_a_piece_cannot_move(puzzle):
    page = puzzle("throw")
    assert "To throw, pick the piece to be thrown" in status(page)
    page.tap('[data-piece="wP"]')
    assert "wP can throw " in status(page)
    page.tap('[data-piece="bQ"]')
    assert status(page) == "wP can throw bQ. Pick its place."
    page.tap('[data-piece="wA1"]')
    assert status(page) == "wA1 can move, or wP can throw it. Pick its place."
    puzzle("beetle")
    page.tap('[data-piece="wA1"]')
    assert status(page).startswith("wA1 is pinned")
    page.tap('[data-piece="bQ"]')
    assert status(page) == "bQ is Black's, and you play White."


@pytest.mark.parametrize("page", ["chromium", "firefox"], indirect=True)
def test_a_throw_by_the_keyboard_alone(puzzle):
    page, move = puzzle("throw"), board_of("throw").solve(1)[0][0]

    def go(key, attribute, value):
        for _ in range(40):
            if page.focused(attribute) == value:
                return
            page.press(key)
        pytest.fail(f"{key} never reached {value}")

    go("TAB", "class", "cell")
    go("ARROW_RIGHT", "data-piece", move.split()[0])
    page.press("ENTER")
    go("TAB", "data-move", move)
    page.press("ENTER")
    assert status(page).startswith(f"Solved: {move} (thrown by wP) wins.")
    assert page.focused("data-piece") == move.split()[0]


def test_every_winning_move_is_accepted_and_back_takes_one_back(puzzle):
    page, key = puzzle("dual"), board_of("dual").solve(3)[0][0]
    twins = [line[0] for line in board_of("dual", key, "pass").solve(1)]
    assert len(twins) > 1
    assert (play(page, key), "defence is pass" in status(page)) == ("right", True)
    for twin in twins:
        assert (play(page, twin), status(page)[:6]) == ("right", "Solved")
        page.tap("#back")


def test_the_solver_can_pass(puzzle):
    page = puzzle("pass")
    assert page.text("#task") == "White to play, and leave Black no win within 1 ply (1 move)"
    assert (play(page, "pass"), page.focused("id")) == ("right", "words")


@in_both_browsers
def test_the_solution_is_stepped_through_with_its_comments(puzzle, size):
    page = puzzle("beetle", size)
    still = place_of_the_board(page)
    page.tap("#solution")
    assert page.text("#words [aria-current]") == "1. wB1 wA1!"
    assert page.is_in_view("#words .comment.current")
    page.tap("#forward")
    assert place_of_the_board(page) == still
    page.press("ARROW_DOWN")
    assert place_of_the_board(page) == still
    assert page.text("#words .comment.current") == "Black's own ant fills the last cell."
    assert page.is_in_view("#words .comment.current")
    page.tap("#back", times=2)
    assert page.find('[data-piece="wB1"]').accessible_name == "wB1"
    page.tap("#retry")
    assert "wB1 wA1" not in page.find("body").text


@in_both_browsers
def test_a_puzzle_is_solved_by_its_hints_and_the_next_unsolved_is_found(puzzle, size):
    page = puzzle("throw", size)
    piece = board_of("throw").solve(1)[0][0].split()[0]
    page.tap("#hint", times=2)
    hint = status(page)
    page.tap(f'[data-piece="{piece}"]')
    assert (status(page), f"Put {piece} on the green cell" in hint) == (hint, True)
    assert (len(page.texts("[data-move]")), len(page.texts("#hive .arrow"))) == (1, 1)
    page.tap("[data-move]")
    assert status(page).startswith("Solved")
    assert (page.text("#tally"), page.is_in_view("#tally")) == ("1 of 8 solved", True)
    page.tap("#earlier")
    page.tap("#unsolved")
    assert opened(page) == 3


def test_a_hint_outlines_the_piece_until_another_is_picked(puzzle):
    page = puzzle("beetle")
    page.tap("#hint")
    page.tap('[data-piece="wB1"]')
    assert status(page) == "Try the outlined piece, wB1."
    assert len(page.texts("[data-move]")) == len(board_of("beetle").legal_moves("wB1"))
    page.tap("#hint")
    page.tap('[data-piece="bQ"]')
    assert page.texts("[data-move], #hive .arrow") == []


@at_each_size
def test_the_menu_has_the_key_and_lists_one_difficulty(puzzle, size):
    page = puzzle("beetle", size)
    page.tap("#open-menu")
    assert all(words in page.find("#menu").text for words in ("moves are written", "grasshopper"))
    assert ("/bQ" in page.texts("#menu text"), "at the back" in page.find("#menu").text) == (1, 0)
    assert page.texts("#grades button")[:2] == ["All: 0 of 8 solved", "Difficulty 1: 0 of 4 solved"]
    page.tap("#grades button:nth-child(2)")
    page.driver.refresh()
    assert (opened(page), page.text("#tally")) == (2, "Difficulty 1: 0 of 4 solved")
    assert all(text.endswith("difficulty 1") for text in page.texts("#picker option"))
    page.tap("#unsolved", times=2)
    assert (opened(page), page.fits_the_screen()) == (5, True)  # the fourth is harder
    page.tap("#open-menu")
    page.tap("#grades button:last-child")
    assert (opened(page), page.text("#tally")) == (6, "Defences: 0 of 2 solved")


def test_a_puzzle_whose_solution_was_shown_is_ticked_differently(puzzle):
    def ticks():
        return [text.partition(".")[0] for text in page.texts("#picker option")[1:3]]

    page = puzzle("throw")
    page.tap("#solution")
    assert ticks() == ["○ 2", "3"]
    page.tap("#retry")
    play(page, board_of("throw").solve(1)[0][0])
    page.tap("#later")
    play(page, board_of("crowded").solve(1)[0][0])
    page.tap("#solution")
    assert (ticks(), page.text("#tally")) == (["(✓) 2", "✓ 3"], "1 of 8 solved, 1 shown")


@at_each_size
def test_a_refutation_and_a_threat_are_stepped_through_on_a_still_board(puzzle, size):
    def seen():
        assert place_of_the_board(page) == still
        return page.texts("#hive title")

    page = puzzle("defence", size)
    start = page.texts("#hive title")
    wrong = a_move("defence", lambda board: not board.has_win(1) and board.has_win(3))
    assert (play(page, wrong), "step through" in status(page)) == ("loss", True)
    still = place_of_the_board(page)
    positions = [seen()]
    for button in ("#forward", "#forward", "#forward", "#back", "#back"):
        page.tap(button)
        positions.append(seen())
    assert [positions.index(position) for position in positions] == [0, 1, 2, 2, 1, 0]
    page.tap("#back", times=2)
    assert page.texts("#hive title") == start

    still = place_of_the_board(page)
    page.tap("#solution")
    threat = page.text("#words .remark.current").removeprefix("White threatens ")
    assert (page.is_in_view("#words .current"), len(page.texts("#hive .arrow"))) == (True, 1)
    page.press("ARROW_RIGHT", "ARROW_DOWN", "ARROW_RIGHT")
    assert page.text("#words [aria-current]").startswith(f"2. {threat}")
    assert seen() != start


def test_a_slow_second_move_is_counted_from_the_start(puzzle):
    page = puzzle("beetle")
    play(page, "wB1 wA1")
    wins = board_of("beetle", "wB1 wA1", "bG1 bA3-").solve(3)
    assert play(page, next(line[0] for line in wins if len(line) == 3)) == "slower"
    assert "too slowly: it takes 5 plies (3 moves) in all." in status(page)


@in_both_browsers
def test_a_hive_with_small_cells_can_be_enlarged(here, page, size):
    def cell():
        return place_of_the_board(page)[0] * 86.6

    column = "; ".join(f"{piece} {under}/" for under, piece in pairwise(COLUMN))
    record = f'[Setup "wQ; {column}; white to move"]\n[DefendIn "1"]'
    (here / "book.html").write_text(hivecli.book([one(record)], allow=["second-solution"]), "utf-8")
    page.open(here / "book.html", size=size)
    assert page.find("#zoom").is_displayed() == (cell() < 30) == (size != DESKTOP)
    if size != DESKTOP:
        page.tap("#zoom")
        assert (round(cell()), page.fits_the_screen()) == (44, True)
        page.tap("#hint", times=2)
        page.tap("[data-move]")
        assert status(page).startswith("Solved")


@pytest.mark.parametrize("page", ["chromium", "firefox"], indirect=True)
def test_a_link_names_a_position_and_leaves_the_saved_place_alone(here, page):
    path = here / "book.html"
    path.write_text(book(["pass", "throw", "crowded"]), "utf-8")
    page.open(path).tap("#later")
    bookmark = page.run("return location.hash")
    page.tap("#later")
    assert (opened(page.open(path, bookmark)), opened(page.open(path))) == (2, 3)
    assert page.run("return location.hash").startswith("#3-")
    page.open(path, "#1").tap("#status a")
    page.wait_for(lambda: opened(page) == 3)
    path.write_text(book(["throw", "crowded", "pass"]), "utf-8")
    assert (opened(page.open(path, bookmark)), opened(page.open(path))) == (1, 2)
    path.write_text(book(["pass", "pass", "crowded"]), "utf-8")
    assert "not in this edition" in status(page.open(path, bookmark))
    assert opened(page) == 3


def test_two_tabs_and_two_books_keep_their_own_places(here, puzzle, path):
    page, other = puzzle("beetle"), shutil.copy(path, here / "other.html")
    page.open(path).tap("#later")
    first = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    try:
        assert opened(page.open(path)) == 2
        page.tap("#later", times=2)
        assert opened(page.open(other)) == 1
        page.tap("#later")
        play(page, board_of("throw").solve(1)[0][0])
        assert opened(page.open(path)) == 4
    finally:
        page.driver.close()
        page.driver.switch_to.window(first)
    page.wait_for(lambda: page.text("#tally") == "1 of 8 solved")
    page.driver.refresh()
    assert opened(page) == 2


@pytest.mark.parametrize("page", ["chromium", "firefox"], indirect=True)
def test_the_ticks_and_the_place_of_a_book_of_0_3_0_carry_over(here, page):
    path = shutil.copy(ROOT / "tests/released/0.3.0/book.html", here / "book.html")
    page.open(path).run("localStorage.clear()")
    play(page.open(path), board_of("throw").solve(1)[0][0])
    page.tap("#later", times=2)
    play(page, board_of("slow").solve(1)[0][0])
    page.tap("#earlier")
    before = page.texts("#picker option")
    assert [text[0] for text in before] == ["✓", "2", "✓"]
    path.write_text(book(["throw", "crowded", "slow"]), "utf-8")
    assert (page.open(path).texts("#picker option"), opened(page)) == (before, 2)
    assert page.text("#tally") == "2 of 3 solved"


@pytest.mark.parametrize("page", ["chromium", "firefox"], indirect=True)
def test_ticks_and_the_place_are_kept_by_position(here, page):
    def edition(*names):
        (here / "book.html").write_text(book(names), "utf-8")
        return page.open(here / "book.html")

    edition("pass", "throw", "crowded").run("localStorage.clear()")
    page.open(here / "book.html").tap("#later")
    play(page, board_of("throw").solve(1)[0][0])
    page.tap("#later")
    edition("throw", "crowded", "pass")
    assert page.texts("#picker option") == [
        "✓ 1. Win in 1 ply · difficulty 1",
        "2. Win in 1 ply · difficulty 1",
        "3. Hold for 1 ply",
    ]
    assert page.text("#picker option:checked").startswith("2. ")
    assert page.text("#tally") == "1 of 3 solved"


def test_it_states_the_goal_that_it_accepts_and_text_stays_text(puzzle):
    page = puzzle("hostile")
    assert page.text("#task") == "Black to play and win within 3 plies (2 moves)"
    quickest, comment, credit = page.texts("#notes p")
    assert quickest == "The quickest win takes 1 ply (1 move)."
    assert (comment, credit.count(HOSTILE)) == (f"Look first. {HOSTILE}", 2)
    page.tap("#hint")
    assert (status(page), page.driver.title, page.texts("img")) == (HOSTILE, HOSTILE, [])
    slower = next(line[0] for line in board_of("hostile").solve(3) if len(line) == 3)
    assert play(page, slower) == "right"


@pytest.mark.parametrize("page", ["chromium", "firefox"], indirect=True)
def test_on_paper(here, puzzle):
    paper = puzzle("beetle").printed(here / "book.pdf")
    questions, _, answers = paper.text.partition("Answers")
    assert all(words in questions for words in ("How moves are written", "G grasshopper", "/bQ"))
    assert questions.count(" to play") == len(PUZZLES)
    assert "From up here" in answers
    for name, plies in (("crowded", 1), ("hostile", 3)):
        for key, *_ in board_of(name).solve(plies):
            assert key in answers
    names = [points for text, points in paper.runs if re.fullmatch(r"[wb][A-Z]\d?", text.strip())]
    assert (len(names) > 40, min(names) >= 6) == (True, True)


def test_pages_are_numbered_and_the_longest_hive_keeps_its_names(here, page):
    record = '[Position "ABBGGGSSAMLPQAaqabbgggssmlpa,w"]\n[DefendIn "1"]'
    text = hivecli.book([one(record)], allow=["second-solution"])
    (here / "book.html").write_text(text, "utf-8")
    paper = page.open(here / "book.html").printed(here / "book.pdf")
    assert [text.split()[-1] for text in paper.pages] == ["1", "2", "3"]
    assert min(points for _, points in paper.runs) >= 6


@pytest.mark.parametrize("size", [DESKTOP, UPRIGHT], ids=str)
def test_axe_finds_nothing_serious(puzzle, size):
    page = puzzle("beetle", size)
    page.tap('[data-piece="wB1"]')
    assert page.serious_faults() == []
    page.tap("#solution")
    assert page.serious_faults() == []
    page.tap("#open-menu")
    assert page.serious_faults() == []
