"""The book and the replay page, used in a real browser."""

import pytest
from support import SAMPLES, STUCK, WON, hive, one

import hivecli

pytestmark = pytest.mark.slow
HOSTILE = "</script><img src=x onerror=alert(1)>"
BEETLE = next(hivecli.read(SAMPLES / "puzzles/beetle.txt")).board().hop()

# After the key Black must pass, and then White has several wins.
DUAL = (
    "bM; bQ \\bM; wA1 bM/; wM -bQ; wP bQ/; wQ wA1-; bP wA1/; wG1 -wM; wB2 bM; white to move; "
    "last wM; white hand A; black hand none"
)


class Reader:
    def __init__(self, browser, path):
        self.browser = browser
        browser.get(path.as_uri())

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def play(self, move):
        """By the mouse. Waits for the answer, and gives its kind."""
        from selenium.webdriver.support.wait import WebDriverWait

        if move == "pass":
            self.find("#pass").click()
        else:
            self.find(f'[data-piece="{move.split()[0]}"][role=button]').click()
            self.find('[data-move="{}"]'.format(move.replace("\\", "\\\\"))).click()
        status = self.find("#status")
        return WebDriverWait(self.browser, 20, 0.05).until(lambda _: status.get_attribute("class"))

    @property
    def status(self):
        return self.find("#status").text


@pytest.fixture
def opened(here, browser):
    def open_book(position, plies):
        game = hivecli.Game(position=position)
        game.goal = plies
        game.tags.update(Title=HOSTILE, Hint=HOSTILE, Author=HOSTILE)
        options = ("-o", "book.html", "--title", HOSTILE, "--allow", "second-solution")
        assert hive("book", "-", *options, input=game.write("text")).exit_code == 0
        return Reader(browser, here / "book.html")

    return open_book


def test_a_wrong_move_is_refuted_and_a_climb_then_solves_it(opened, browser):
    reader = opened(BEETLE, 3)
    assert "wB1 wA1" not in reader.find("body").text
    moves = hivecli.Board.from_hop(BEETLE).legal_moves("wB1")
    assert reader.play(next(move for move in moves if move != "wB1 wA1")) == "wrong"
    assert "is refuted by" in reader.status
    reader.find("#retry").click()
    assert reader.play("wB1 wA1") == "right"
    assert "on wA1" in reader.find('[data-piece="wB1"]').text
    board = hivecli.Board.from_hop(BEETLE)
    board.push("wB1 wA1")
    board.push(reader.status.split("defence is ")[1].split(". Your")[0])
    assert (reader.play(board.solve(1)[0][0]), reader.status[:6]) == ("right", "Solved")


def test_text_from_a_record_stays_text(opened, browser):
    reader = opened(BEETLE, 3)
    reader.find("#hint").click()
    assert (reader.status, browser.title) == (HOSTILE, HOSTILE)
    assert HOSTILE in reader.find("#credit").text
    assert (browser.find_elements("tag name", "img"), browser.get_log("browser")) == ([], [])
    reader.find("#solution").click()
    assert reader.status.startswith("Solution: wB1 wA1; ")


def test_a_throw_by_the_keyboard(opened, browser):
    from selenium.webdriver import Keys

    position = "P+A-G-S-B-Q1++q,w"
    move = next(line[0] for line in hivecli.Board.from_hop(position).solve(1))
    reader = opened(position, 1)
    reader.find(f'[data-piece="{move.split()[0]}"]').send_keys(Keys.ENTER)
    for _ in range(40):
        if browser.switch_to.active_element.get_attribute("data-move") != move:
            browser.switch_to.active_element.send_keys(Keys.TAB)
    browser.switch_to.active_element.send_keys(Keys.ENTER)
    assert reader.status.startswith("Solved")
    assert "throw" in reader.status


def test_every_winning_move_is_accepted_after_a_pass_or_any_other_defence(opened):
    reader = opened(DUAL, 3)
    board = hivecli.Game(position=DUAL).board()
    key = board.solve(3)[0][0]
    board.push(key)
    assert board.legal_moves() == ["pass"]
    board.push("pass")
    twins = [line[0] for line in board.solve(1)]
    assert len(twins) > 1
    for twin in twins:
        reader.find("#restart").click()
        assert (reader.play(key), "defence is pass" in reader.status) == ("right", True)
        assert (reader.play(twin), reader.status[:6]) == ("right", "Solved")


def test_the_solver_can_pass(here, browser):
    record = "\n".join(['[DefendIn "1"]', *STUCK])
    assert hive("book", "-", "-o", "book.html", input=record).exit_code == 0
    assert Reader(browser, here / "book.html").play("pass") == "right"


def test_a_puzzle_that_fails_is_left_out(here):
    result = hive("book", SAMPLES / "puzzles/beetle.txt", SAMPLES / "broken/wrong-puzzles.txt")
    assert (result.exit_code, "error[wrong-solution]" in result.stderr) == (1, True)
    assert result.stdout.count("<figure") == 1


def test_the_replay_page_steps_into_a_variation_and_to_the_next_mark(here, browser):
    from selenium.webdriver import Keys

    game = one(WON)
    marks = hivecli.annotate(game, 3).marks
    node = next(n for n in game.main_line() if len(n.parent.children) > 1)
    (here / "game.html").write_text(game.draw("html"), "utf-8")
    reader = Reader(browser, here / "game.html")
    browser.get(f"{browser.current_url}#ply={node.ply}")

    def after(*keys):
        reader.find("body").send_keys(*keys)
        return reader.find("#caption").text

    assert reader.find("#caption").text.startswith(f"Ply {node.ply}: {node.move}")
    assert after(Keys.ARROW_DOWN).startswith(f"Ply {node.ply}: {node.parent.children[1].move}")
    assert after(Keys.ESCAPE).startswith(f"Ply {node.ply}: {node.move}")
    assert after(Keys.HOME, "n").startswith(f"Ply {marks[0].ply}: ")
    assert browser.current_url.endswith(f"#ply={marks[0].ply}")
    assert "{" not in reader.find("#moves").text
