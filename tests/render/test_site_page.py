"""A site, used in real browsers."""

import http.server
import threading
from functools import partial
from urllib.request import url2pathname

import pytest
from support import OPENING, SAMPLES, one
from support.browsers import DESKTOP, NARROW, SIZES, UPRIGHT, in_both_browsers

import hivecli
from hivecli.render.site import Row, common_files

pytestmark = pytest.mark.slow
HOSTILE = "<img src=x onerror=alert(1)>"
GAMES = [
    *hivecli.read(SAMPLES / "games.pgn"),
    one(['[White "Zoë"]', f'[Black "{HOSTILE}"]', '[Event "Winter cup"]', *OPENING]),
]

_SHOWS_WORD = """
    const [node, word] = arguments;
    window.find(word);
    const { bottom } = getSelection().getRangeAt(0).getBoundingClientRect();
    return bottom <= node.getBoundingClientRect().bottom + 1 && node.scrollTop === 0;"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    hivecli.publish(GAMES, folder)
    return folder


def plies(page):
    return list(map(int, page.texts("td.plies")))


def search(page, words):
    page.find("[name=words]").clear()
    page.find("[name=words]").send_keys(words)
    return plies(page)


@in_both_browsers
def test_a_game_is_found_opened_and_downloaded(page, site, size):
    page.open(site / "index.html", size=size)
    assert page.is_in_view("tbody tr")
    assert search(page, "2026-12-03") == [38]
    page.find("tbody a").click()
    assert page.text("#caption").startswith("Ply 38: ")
    assert page.fits_the_screen()
    assert page.is_in_view("[download]")
    assert page.run(_SHOWS_WORD, page.find("h1"), GAMES[2].tags["Black"])
    record = url2pathname(page.find("[download]").get_attribute("href").removeprefix("file://"))
    assert next(hivecli.read(record)).moves == GAMES[2].moves
    page.driver.back()
    assert plies(page) == [38]
    page.find("tbody a").click()
    page.find("#links a").click()
    assert plies(page) == [38]


@pytest.mark.parametrize("page", ["chromium", "firefox"], indirect=True)
def test_letters_that_a_reader_takes_for_one_are_found_alike(here, page):
    names = ["Øystein", "Łukasz Weiß", "\u0639\u0644\u06cc", "Soren", "李"]
    rows = {f"game-{n}": Row(name, "", "", "", "", "", n) for n, name in enumerate(names)}
    (here / "index.html").write_text(common_files(rows, "Names")[-1].content, "utf-8")
    page.open(here / "index.html")
    for n, words in enumerate(["oystein", "weiss lukasz", "\u0639\u0644\u064a", "SØREN", "李"]):
        assert search(page, words) == [n]
    assert search(page, "王") == []
    assert search(page, "lukasz v weiss") == [1]
    page.open(here / "index.html", "#player=gone")
    assert page.text("#score") == "No game here has the player in this link, gone."


def test_search_by_player_event_result_and_length(page, site):
    page.open(site / "index.html", size=NARROW)
    assert search(page, "zoe") == search(page, "CUP winter") == [6]
    assert (page.text("td.black"), page.texts("img")) == (HOSTILE, [])
    assert page.run("return document.documentElement.scrollWidth") == NARROW[0]
    assert len(search(page, "greedy")) == 8
    page.find("[name=result]").send_keys("Black")
    assert plies(page) == [30, 38, 44, 42]
    page.find("[name=fewest]").send_keys("31")
    page.find("[name=most]").send_keys("42")
    assert (plies(page), page.text("#count")) == ([38, 42], "2 of 9 games")


@pytest.mark.parametrize("column", ["white", "black", "date", "event", "outcome", "plies"])
def test_each_column_sorts_both_ways_with_blanks_last(page, site, column):
    page.open(site / "index.html")
    values = page.texts(f"td.{column}")
    filled, blanks = list(filter(None, values)), [value for value in values if not value]
    for descends in (False, True):
        page.tap(f'[data-column="{column}"] button')
        in_order = sorted(filled, key=int if column == "plies" else str.lower, reverse=descends)
        assert page.texts(f"td.{column}") == in_order + blanks


@in_both_browsers
def test_a_player_has_a_score_and_a_list_of_losses(here, page, size):
    games = [("Ann", "Bob", "white"), ("Bob", "ann", "white"), ("Ann", "Cy", "black")]
    games += [("Cy", "Ann", "draw"), ("Ann", "Cy", ""), ("Anna", "Bob", "black")]
    rows = {f"game-{n}": Row(w, b, "", "", result, "", n) for n, (w, b, result) in enumerate(games)}
    (here / "index.html").write_text(common_files(rows, "Club")[-1].content, "utf-8")
    page.open(here / "index.html", size=size)
    assert page.texts("[name=player] option") == ["Anyone", "Ann", "Anna", "Bob", "Cy"]
    page.find("[name=player]").send_keys("Ann")
    for result, found in [("won", [0]), ("draw", [3]), ("black", [2]), ("lost", [1, 2])]:
        page.open(here / "index.html", f"#player=ann&result={result}")
        assert plies(page) == found
    assert page.text("#score") == "Score 1.5 of 4: 1 won, 2 lost, 1 drawn, 1 with no result"
    assert page.is_in_view("tbody tr")
    page.find("[name=player]").send_keys("Anyone")
    assert (len(plies(page)), page.text("#score")) == (6, "")
    page.find("[name=player]").send_keys("\ue010")  # the End key, for the last player
    page.find("[name=result]").send_keys("Won")
    assert plies(page) == [2]


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_title_is_shown_and_found_and_stands_in_for_the_players(here, page, size):
    tags = ['[Title "Pins"]', '[Title "Rings"]\n[White "Ann"]', '[White "?"]\n[Black "?"]']
    hivecli.publish([one([tag, *OPENING[: n + 1]]) for n, tag in enumerate(tags)], "site")
    page.open(here / "site/index.html", size=size)
    assert page.texts("tbody a") == ["Pins", "Ann", "A game"]
    assert (page.texts("td.black"), page.find("td .title").text) == (["?"], "Rings")
    assert (search(page, "pins"), search(page, "rings")) == ([1], [2])


@pytest.fixture(scope="module")
def large_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    names = ["Ann"] * 5 + [f"Zoë {n}" for n in range(210)]
    hivecli.publish([one([f'[White "{name}"]', "wS1"]) for name in names], folder)
    return folder


@in_both_browsers
def test_going_back_keeps_the_place_even_from_a_new_tab(page, large_site, size):
    link = '[aria-label="Zoë 150 v ?"]'

    def is_at_the_place():
        state = len(plies(page)), page.text("#count")
        return state == (200, "210 of 215 games") and page.is_in_view(link)

    page.open(large_site / "index.html", size=size)
    search(page, "zoe")
    page.find("#more").click()
    page.run("arguments[0].scrollIntoView({ block: 'center' })", page.find(link))
    page.find(link).click()
    game, first_tab = page.driver.current_url, page.driver.current_window_handle
    page.driver.back()
    page.wait_for(is_at_the_place)
    search(page, "ann")
    page.driver.switch_to.new_window("tab")
    try:
        page.open(game, size=size).find("#links a").click()
        page.wait_for(is_at_the_place)
    finally:
        page.driver.close()
        page.driver.switch_to.window(first_tab)


@pytest.mark.parametrize("page", ["chromium", "firefox"], indirect=True)
def test_the_old_address_of_a_corrected_game_opens_it_at_the_same_move(here, page):
    hivecli.publish(one(['[White "Zoe"]', '[Black "Bob"]', *OPENING]), "site")
    (old,) = here.glob("site/games/*.html")
    hivecli.publish(one(['[White "Zoë"]', '[Black "Bob"]', *OPENING]), "site")
    page.open(old, "#ply=2")
    page.wait_for(lambda: page.text("#caption").startswith("Ply 2: "))
    assert page.text("h1").startswith("Zoë")


class _Host(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def test_it_works_below_the_top_of_a_static_host(page, site):
    host = partial(_Host, directory=site.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), host) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            page.open(f"http://127.0.0.1:{server.server_port}/{site.name}/")
            page.find("tbody a").click()
            assert page.text("#caption").startswith("Ply 45: ")
            assert page.smallest_name() > 20
            page.find("#links a").click()
            assert len(plies(page)) == 9
        finally:
            server.shutdown()


def test_a_large_index_searches_every_game_and_shows_a_hundred_at_a_time(here, page):
    rows = {f"game-{n}": Row(f"p{n}x", "other", "", "", "", "", n) for n in range(10_000)}
    (here / "index.html").write_text(common_files(rows, "Many")[-1].content, "utf-8")
    assert plies(page.open(here / "index.html")) == list(range(100))
    page.find("#more").click()
    assert (len(plies(page)), page.focused()) == (200, "p100x v other")
    assert search(page, "p9876x") == [9876]


@pytest.mark.parametrize("size", [DESKTOP, UPRIGHT], ids=str)
def test_axe_finds_nothing_serious(page, site, size):
    assert page.open(site / "index.html", size=size).serious_faults() == []
    assert page.open(next(site.glob("games/*.html"))).serious_faults() == []
