"""The replay, used in real browsers."""

import re
from functools import partial
from itertools import pairwise

import pytest
from markdown_it import MarkdownIt
from support import OPENING, SAMPLES, STACKS, WON, WORDS, hive, one
from support.browsers import DESKTOP, NARROW, SIZES, TURNED, UPRIGHT, in_both_browsers

import hivecli

pytestmark = pytest.mark.slow

HOSTILE = "</script><img src=x onerror=alert(1)>&amp;$x"
LESSON = f"""[White "{HOSTILE}"]

{{Read this first. {HOSTILE}}}
1. wS1 $1 {{{WORDS["Persian"]}}} (1. wG1 {{a jump}} 2. bA1 wG1- (2. bB1 wG1- {{deep}}))
2. bG1 -wS1 {{{WORDS["Hebrew"]}}}
3. wQ wS1-? {{{"A long sentence about the queen. " * 40} THE END}}
4. bQ -bG1 {{four [%arrow wA1 wQ-] [%mark bQ/]}}
5. wA1 wS1/ {{{WORDS["Sinhala"]} {WORDS["emoji"]}}}
6. bA1 bQ/ {{LAST WORDS}}
"""
THROW = '[Position "P+A-G-S-B-Q1++q,w"]\n\n1. '


@pytest.fixture
def replay(here, page):
    def open_replay(record, address="", size=None, code=0):
        assert hive("print", "-", "-o", "game.html", input=record).exit_code == code
        return page.open(here / "game.html", address, size)

    return open_replay


def played(page):
    return page.text("#caption").partition(" · ")[0]


@in_both_browsers
def test_each_comment_is_in_view_at_its_move(replay, size):
    page = replay(LESSON, size=size)
    assert played(page) == "Start"
    assert page.is_in_view(".comment.current")
    for ply, move in enumerate(OPENING, 1):
        page.tap("#next")
        assert played(page).startswith(f"Ply {ply}: {move.split()[0]}")
        assert len(page.texts("#hive [data-piece]")) == ply
        assert page.is_in_view("[aria-current]")
        assert page.is_in_view(".comment.current", whole=ply != 3)
    assert page.fits_the_screen()
    assert page.is_in_view("#previous")


@pytest.mark.parametrize("size", [*SIZES, NARROW], ids=str)
def test_the_hive_fills_its_space_at_each_ply(replay, size):
    page = replay(WON, "#ply=10", size)
    for _ in range(10, 28):
        space = page.box("#hive")
        width, height = page.run(
            "const svg = document.querySelector('#hive svg'), { width, height } = svg.getBBox();"
            "return [width, height].map((length) => length * svg.getScreenCTM().a);"
        )
        assert 0.9 < max(width / space["width"], height / space["height"]) <= 1
        assert page.smallest_name() >= (9 if size == NARROW else 11)
        page.press("ARROW_RIGHT")
    assert page.fits_the_screen()


@in_both_browsers
def test_a_stack_shows_every_piece_and_a_covered_queen_is_gold(replay, size):
    page = replay(STACKS, size=size)
    assert page.find('[data-piece="wB2"]').accessible_name == "wB2 on bB1 on wQ"
    assert page.texts('#hive [data-piece="wB2"] text') == ["wQ", "bB1", "wB2"]
    assert page.texts('#hive [data-piece="wB1"] text') == ["wB1", "bQ"]
    assert page.smallest_name() >= 12
    gold = page.driver.find_elements("css selector", '#hive polygon[fill="#ffc93c"]')
    assert [tile.rect["width"] > 35 for tile in gold] == [True, True]
    assert "wQ and bQ covered" in page.texts("#legend li")


def test_a_throw_names_its_thrower_and_the_outlines_have_a_legend(replay):
    move = hivecli.Board.from_hop("P+A-G-S-B-Q1++q,w").solve(1)[0][0]
    page = replay(THROW + move)
    assert played(page) == f"Ply 1: {move} (thrown by wP)"
    assert page.texts("#legend li") == ["moved last", "came from", "threw it"]
    assert page.find('[data-piece="wP"]').accessible_name == "wP, threw it"


@pytest.mark.parametrize("page", ["chromium", "firefox"], indirect=True)
def test_keys_step_through_moves_variations_and_marks(replay):
    page = replay(LESSON)

    def after(*keys):
        page.press(*keys)
        return played(page)

    assert after("HOME", "ARROW_RIGHT") == "Ply 1: wS1"
    assert page.text("[aria-current]") == "1. wS1!"
    assert after("ARROW_DOWN", "ARROW_RIGHT", "ARROW_DOWN") == "Ply 2: bB1 wG1-"
    assert page.text(".comment.current") == "deep"
    assert after("ESCAPE", "ARROW_UP") == "Ply 1: wS1"
    assert after("n") == "Ply 3: wQ wS1-"
    assert after("ARROW_RIGHT") == "Ply 4: bQ -bG1"
    assert (len(page.texts(".arrow")), len(page.texts(".ring"))) == (1, 1)
    assert page.text(".comment.current") == "four"
    assert page.driver.current_url.endswith("#ply=4")


def test_arrow_keys_reach_every_piece_and_focus_is_never_lost(replay):
    page = replay(LESSON, "#ply=6")
    page.press("TAB")
    seen = {page.focused("data-piece")}
    for _ in OPENING[1:]:
        page.press("ARROW_RIGHT")
        seen.add(page.focused("data-piece"))
    assert (seen, played(page)[:5]) == ({move.split()[0] for move in OPENING}, "Ply 6")
    page.press("ARROW_UP")
    assert page.focused("data-piece") == "wA1"
    page.press("HOME")  # and the piece is gone
    assert (played(page), page.focused()) == ("Start", "wQ, 1 in hand")
    page.tap("#last")
    assert (page.focused("id"), page.focused("aria-disabled")) == ("last", "true")


def test_a_link_into_a_variation_survives_an_edit_or_says_that_it_is_gone(replay):
    page = replay(LESSON, "#ply=1")
    page.press("ARROW_DOWN", "ARROW_RIGHT", "ARROW_DOWN")
    address = "#" + page.driver.current_url.partition("#")[2]
    edited = LESSON.replace("(1. wG1", "(1. wB1 2. bG1 wB1-) (1. wG1")
    assert played(replay(edited, address)) == "Ply 2: bB1 wG1-"
    assert not page.find("#notice").is_displayed()
    replay(LESSON.replace("(2. bB1 wG1- {deep})", ""), address)
    assert played(page) == "Ply 1: wG1"
    assert "is gone: the record has no 2. bB1 wG1-" in page.find("#notice").text
    replay(LESSON, "#ply=99")
    assert "ply 99, but the game ends at ply" in page.find("#notice").text
    page.find("#key summary").click()
    page.wait_for(lambda: "grasshopper" in page.find("#key").text)


TWINS = "1. wS1 (1. wS1 {a} 2. bA1 wS1-) (1. wS1 {b} 2. bA1 wS1- 3. wQ -wS1) 2. bG1 wS1-"


@pytest.mark.parametrize(
    ("page", "record"), [("firefox", "twins"), ("chromium", "lesson")], indirect=["page"]
)
def test_the_link_of_every_move_opens_that_move(request, replay, record):
    if record == "twins":
        page = replay(TWINS)
    else:
        page = replay((request.getfixturevalue("shared") / "cases/lesson.txt").read_text("utf-8"))
    links = page.run(
        "return [...document.querySelectorAll('[data-node]')].map("
        "(move) => (move.click(), [move.dataset.node, location.href]))"
    )
    assert len(links) >= 7
    for number, link in links:
        page.driver.get(link)
        if "twin=" in link:  # loading the page afresh is too slow to do for all
            page.driver.refresh()
        page.wait_for(partial(page.texts, f'[aria-current][data-node="{number}"]'))
        assert page.text("#notice") == ""


def test_a_lesson_opens_at_its_start_unless_a_ply_is_given(here, page):
    for ply, caption in [(None, "Start"), (6, "Ply 6: bA1 bQ/")]:
        (here / "game.html").write_text(one(LESSON).draw("html", ply=ply), "utf-8")
        assert played(page.open(here / "game.html")) == caption


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_result_names_the_winner(replay, size):
    page = replay("\n".join(['[White "Zoë"]', *OPENING, "Black resigns"]), size=size)
    assert page.text("#caption").endswith("Zoë (White) won by resignation")
    assert page.text(".remark") == "Zoë (White) won by resignation."
    assert page.is_in_view(".remark")


@pytest.mark.parametrize("page", ["chromium", "firefox"], indirect=True)
def test_a_tall_hive_takes_the_room_of_empty_hands_on_an_upright_phone(replay):
    bugs = ["S1", "Q", "S2", "B1", "B2", "G1", "G2", "G3", "A1", "A2", "A3"]
    moves = ["wS1", "bS1 wS1/"]
    for number, (last, bug) in enumerate(pairwise(bugs)):
        is_upright = number < 6  # fourteen rows in all
        moves.append(f"w{bug} /w{last}" if is_upright else f"w{bug} w{last}-")
        moves.append(f"b{bug} b{last}/" if is_upright else f"b{bug} -b{last}")
    page = replay("\n".join(moves), size=UPRIGHT)
    assert page.smallest_name() >= 9
    assert page.is_in_view("[aria-current]")
    assert page.fits_the_screen()


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_an_article_reads_well_through_commonmark(here, page, size):
    record = LESSON.replace("{four ", "{four [#] ").replace("{LAST WORDS}", "7. wB1 wQ- 8. bB1 -bQ")
    assert hive("print", "-", "-o", "a.md", "--ply", "8", input=record).exit_code == 0
    html = MarkdownIt("commonmark").render((here / "a.md").read_text("utf-8"))
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    (here / "a.html").write_text(head + html, "utf-8")
    page.open(here / "a.html", size=size)
    assert "6. bA1 bQ/, 7. wB1 wQ-, 8. bB1 -bQ" in page.texts("strong")
    heights = page.run("return [...document.images].map((image) => image.naturalHeight)")
    assert [150 < height <= 400 for height in heights] == [True, True]
    assert page.run("return [...document.images].every((image) => image.width < 375)")


def test_the_address_catches_up_when_the_browser_refuses_it_for_a_while(replay):
    page = replay(LESSON, "#ply=1")
    page.run("history.replaceState = () => { throw new DOMException('', 'SecurityError'); };")
    page.press("ARROW_RIGHT")
    assert (played(page), page.driver.current_url[-6:]) == ("Ply 2: bG1 -wS1", "#ply=1")
    page.run("delete history.replaceState")
    page.wait_for(lambda: page.driver.current_url.endswith("#ply=2"))


def test_an_illegal_game_says_where_and_why_it_stops(replay):
    page = replay((SAMPLES / "broken/pinned.txt").read_text("utf-8"), size=UPRIGHT, code=1)
    assert page.texts("#score .error")[-1].startswith("Line 7, ply 7, wS1 \\bG1: wS1 is pinned")
    assert page.is_in_view("#score .error:last-of-type")


_LEFT_EDGES = """
    const range = new Range(), edges = [];
    for (const move of document.querySelectorAll(".comment.current bdi")) {
      edges.push([...move.textContent].map((_, index) => {
        range.setStart(move.firstChild, index);
        range.setEnd(move.firstChild, index + 1);
        return range.getBoundingClientRect().left;
      }));
    }
    return edges;"""


@pytest.mark.parametrize("page", ["chromium", "firefox"], indirect=True)
def test_words_survive_and_stay_text(replay):
    page = replay(LESSON, "#ply=2", TURNED)
    for name in ("Persian", "Hebrew", "Sinhala", "emoji"):
        assert WORDS[name] in page.text("#score")
    assert HOSTILE in page.driver.title
    assert HOSTILE in page.text(".comment")
    assert page.texts("img") == []
    assert page.run("return performance.getEntriesByType('resource')") == []
    page.resize((1280, 331))
    page.run("document.getElementById('score').style.width = '600px'")  # for one line
    first, second = page.run(_LEFT_EDGES)
    assert (first, second) == (sorted(first), sorted(second))  # each move reads to the right
    assert second[-1] < first[0]  # and the sentence to the left


def test_a_pasted_diagram_looks_the_same_in_any_page(here, page):
    svg = one(OPENING).draw("svg")
    shots = []
    for around in (
        "<div>",
        '<h1 id="queen" hidden></h1><div dir="rtl" style="float: left">',
    ):
        (here / "page.html").write_text(f'<meta charset="utf-8">{around}{svg}</div>', "utf-8")
        shots.append(page.open(here / "page.html").find("svg").screenshot_as_png)
    assert shots[0] == shots[1]


@pytest.mark.parametrize("page", ["chromium", "firefox"], indirect=True)
def test_on_paper_it_is_the_whole_article(here, replay):
    paper = replay(LESSON).printed(here / "game.pdf")
    article = one(LESSON).draw("markdown")
    captions = re.findall(r"(?m)^Ply \d+", article)
    assert re.findall(r"Ply \d+", paper.text) == captions == ["Ply 1", "Ply 3", "Ply 4", "Ply 6"]
    for words in ("Read this first", "deep", "THE END", "LAST WORDS"):
        assert words in paper.text
    assert min(points for _, points in paper.runs) >= 6


@pytest.mark.parametrize("size", [DESKTOP, UPRIGHT], ids=str)
def test_axe_finds_nothing_serious(replay, size):
    assert replay(LESSON, "#ply=3", size).serious_faults() == []
