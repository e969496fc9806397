"""Articles, sites and pictures, as files."""

import os
import re
import struct
from html import unescape
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from support import OPENING, SAMPLES, STACKS, WORDS, hive, one, tree_of

import hivecli
from hivecli.diagnostics.words import printable
from hivecli.render.artwork import ARROW_END, RING
from hivecli.render.svg import png

GAME = "\n".join(OPENING)


def noted(**comments):
    """The opening, with a comment at each `plyN`."""
    game = one(OPENING)
    for name, text in comments.items():
        game.main_line()[int(name.removeprefix("ply")) - 1].comments.append(text)
    return game


def diagrams(article):
    return list(map(int, re.findall(r"(?m)^(?:> )*Ply (\d+)", article)))


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")]


def files(folder):
    found = (path for path in Path(folder).rglob("[!.]*") if path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in found)


def contents(folder):
    return {name: Path(folder, name).read_bytes() for name in files(folder)}


def between(white, black, *lines):
    return one([f'[White "{white}"]', f'[Black "{black}"]', '[Date "2024.05.01"]', *lines])


# Articles


def test_an_article_links_to_its_diagrams_beside_it(here):
    (here / "club").mkdir()
    record = noted(ply2="Before [#] after", ply4="[#]").write("text")
    assert hive("print", "-", "-o", "club/Zoë (1) #2.md", input=record).exit_code == 0
    html = MarkdownIt().render((here / "club/Zoë (1) #2.md").read_text("utf-8"))
    linked = [unquote(link) for link in re.findall(r'<img src="([^"]*)"', html)]
    assert files("club") == [*linked, "Zoë (1) #2.md"]
    assert html.index("Before") < html.index("<img") < html.index("after")
    captions = [texts((here / "club" / name).read_text("utf-8"))[0][:5] for name in linked]
    assert captions == ["Ply 2", "Ply 4"]


def test_with_no_diagram_asked_for_they_are_at_the_marks_and_the_end():
    game = one(GAME.replace("wQ wS1-", "wQ wS1- $2 (wQ wS1/!! {better})"))
    article = game.draw("markdown")
    assert diagrams(article) == [3, 6]
    assert "`3. wQ wS1-?`" in article
    assert "> `3. wQ wS1/!!`\n>\n> better" in article
    assert diagrams(game.draw("markdown", ply=1)) == [1, 3, 6]


def test_beside_a_placed_diagram_drawings_and_the_chosen_ply_get_theirs():
    game = noted(ply2="[#]", ply3="[%mark wQ]", ply4="[%arrow wA1 wQ-]")
    assert diagrams(game.draw("markdown")) == [2, 3, 4]
    assert diagrams(game.draw("markdown", ply=6)) == [2, 3, 4, 6]
    assert diagrams(game.draw("markdown", ply=2)) == [2, 3, 4]


@pytest.mark.parametrize(
    ("comment", "rings"),
    [
        ("[%mark wQ] [#] or [%mark bQ] [%mark wS1] [#]", [1, 2]),
        ("Look [#] and [%mark bQ] [#]", [0, 1]),
        ("[#] [%mark bQ]", [1]),
    ],
)
def test_each_diagram_has_what_is_drawn_before_it(here, comment, rings):
    hive("print", "-", "-o", "a.md", input=noted(ply6=comment).write("text"))
    drawn = [path.read_text("utf-8").count(RING) for path in sorted(here.glob("*.svg"))]
    assert drawn == rings


@pytest.mark.parametrize("options", [["-o", "a.md"], ["--out-dir", ".", "--format", "markdown"]])
def test_old_diagrams_go_unless_they_are_edited_or_of_another_article(here, options):
    many = noted(ply6="[#] [#] [#] [#]").write("text")
    hive("print", "-", "-o", "other.md", input=many)
    hive("print", "-", *options, input=many)
    ours = [name for name in files(here) if name.endswith(".svg") and "other" not in name]
    (here / ours[2]).write_text("mine")
    before = files(here)
    assert "2 old diagrams removed" in hive("print", "-", *options, input=GAME).stderr
    assert set(before) - set(files(here)) == {ours[1], ours[3]}


@pytest.mark.parametrize(
    ("tags", "sentence"),
    [('[Black "Bob"]', "Bob (Black) won"), ('[Black "?"]', "Black won"), ("", "Black won")],
)
def test_the_result_names_the_winner(tags, sentence):
    article = one(f"{tags}\n{GAME}\nWhite resigns").draw("markdown")
    assert f"*{sentence} by resignation" in article


@pytest.mark.parametrize(
    "text",
    [
        "# a",
        "- a",
        "1. a",
        "> a",
        "<b>a</b> &amp;",
        "*a* _b_ `c`",
        "![c](d)",
        "a\n===",
        "\\",
    ],
)
def test_a_comment_cannot_become_markdown(text):
    tokens = MarkdownIt().parse(noted(ply1=text).draw("markdown"))
    comment = [token for token in tokens if token.type == "inline"][2].children
    assert {token.type for token in comment} <= {"text", "hardbreak"}
    assert "".join(token.content or "\n" for token in comment) == text


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("see https://example.org/a_b?x=1&y=wQ.", "see <https://example.org/a_b?x=1&y=wQ>."),
        ("(http://example.org/Hive_(game)) *", r"(<http://example.org/Hive_(game)>) \*"),
        ("www.example.org/~me, a_b", r"`www.example.org/~me`, a\_b"),
        ("https://example.org/<b>", r"<https://example.org/>\<b\>"),
    ],
)
def test_a_web_address_is_written_as_it_stands(text, written):
    assert f"\n{written}\n" in noted(ply1=text).draw("markdown")


@pytest.mark.parametrize(("style", "form"), [("markdown", "# {}\n"), ("html", "<h1>{}</h1>")])
@pytest.mark.parametrize(
    ("tags", "options", "title"),
    [
        ("", [], "A game of Hive"),
        ('[WinIn "1"]', [], "A Hive puzzle"),
        ('[Title "Trap"]\n[Event "Cup"]', [], "Trap: Cup"),
        ('[Title "Trap"]', ["--title", "Lesson"], "Lesson"),
    ],
)
def test_the_heading(style, form, tags, options, title):
    result = hive("print", "-", "--format", style, *options, input=f"{tags}\n{GAME}")
    assert form.format(title) in result.stdout


# People's words


@pytest.mark.parametrize("style", ["text", "svg", "html", "markdown"])
@pytest.mark.parametrize("script", ["Persian", "Sinhala", "soft hyphen", "emoji"])
def test_words_survive(style, script):
    game = one(OPENING)
    game.tags["Event"] = WORDS[script]
    assert WORDS[script] in game.draw(style)


@pytest.mark.parametrize("style", ["text", "svg", "html", "markdown"])
def test_words_cannot_steer(style):
    game = noted(ply6="a\u202eb\x1b\0")
    game.tags["Event"] = "a\u202eb\x1b\0"
    assert not re.search("[\u202e\x1b\0]", game.draw(style))


def test_an_invisible_character_in_a_move_is_shown():
    assert printable("wA1\u200b bQ-") == "wA1\ufffd bQ-"


def test_in_an_article_a_move_among_hebrew_keeps_its_direction():
    article = noted(ply1=WORDS["Hebrew"]).draw("markdown")
    assert re.findall("\u2066`(.*?)`\u2069", article) == ["wS2 wS1-", "wA1 -wQ"]


# Pictures


@pytest.mark.resvg
def test_a_png_has_its_labels_on_a_machine_with_no_fonts(monkeypatch):
    import resvg_py

    draw = resvg_py.svg_to_bytes
    monkeypatch.setattr(resvg_py, "svg_to_bytes", lambda **how: draw(skip_system_fonts=True, **how))
    svg = one(STACKS).draw("svg", bare=True)
    assert png(svg) != png(re.sub("<text.*?</text>", "", svg))


@pytest.mark.resvg
def test_a_png_goes_to_a_file_or_a_pipe(here):
    assert hive("print", "-", "-o", "a.PNG", input=GAME).exit_code == 0
    data = (here / "a.PNG").read_bytes()
    assert data == hive("print", "-", "--format", "png", input=GAME).stdout_bytes
    assert data == one(GAME).draw("png")
    assert (data[1:4], struct.unpack(">I", data[16:20])) == (b"PNG", (900,))


@pytest.mark.resvg
def test_a_png_says_when_it_has_no_font_for_its_heading(here):
    def warning(title, *options):
        return hive("print", "-", "-o", "a.png", "--title", title, *options, input=GAME).stderr

    rare = "\U00018b00"  # of the Khitan small script, which few fonts have
    assert f"no font for `{rare}`" in warning(f"Zoë {rare}")
    assert warning("Zoë Иван Ω") == warning(rare, "--bare") == ""
    with pytest.warns(UserWarning, match="no font"):
        between(rare, "Bob", "wS1").draw("png")


def test_a_diagram_has_nothing_that_a_page_could_take_for_its_own():
    assert not re.search(r"\b(id|class|href)=|<style", one(STACKS).draw("svg", marks=["wQ/"]))


def test_a_long_heading_wraps():
    game = one(OPENING)
    game.tags["Event"] = event = "The long winter championship of the club " * 3 + "W" * 60
    lines = texts(game.draw("svg"))
    lines = lines[: next(n for n, line in enumerate(lines) if line.startswith("Ply"))]
    assert "".join(lines).replace(" ", "") == event.replace(" ", "")
    assert max(map(len, lines)) < 55


def test_a_bare_picture_has_the_hive_alone():
    names = sorted(move.split()[0] for move in OPENING)
    assert (
        sorted(texts(hive("print", "-", "--format", "svg", "--bare", input=GAME).stdout)) == names
    )
    assert not re.search("Ply|hand", hive("print", "-", "--bare", input=GAME).stdout)


@pytest.mark.parametrize("style", ["text", "svg"])
def test_options_and_comments_draw_the_same(style):
    options = ("--format", style, "--arrow", "wA1 bQ\\", "--arrow", "wG1 wQ-", "--mark", "bQ")
    game = noted(ply6="[%arrow wA1 bQ\\] [%arrow wG1 wQ-] [%mark bQ]")
    asked = hive("print", "-", "--ascii", *options, input=GAME).stdout
    assert asked == game.draw(style, ascii=True) != one(GAME).draw(style, ascii=True)


def test_an_arrow_and_a_ring_are_where_they_say():
    svg = one(["wS1", "bG1 wS1-"]).draw("svg", arrows=["wS1 bG1/"], marks=["/wS1"], bare=True)
    assert '"translate(0.0 0.0)"><g transform="rotate(-30.0)">' in svg
    assert f'"translate(129.9 -75.0)">{ARROW_END}' in svg
    assert ARROW_END not in one(OPENING).draw("svg", arrows=["wB1 bQ"])
    assert '"translate(-43.3 75.0)"><circle r="43"' in svg


@pytest.mark.parametrize(
    ("options", "why"),
    [
        (["--arrow", "wA1 bB1-"], "bB1 is not on the table"),
        (["--arrow", "there"], "expected a piece and a place"),
        (["--mark", "bS2/"], "bS2 is not on the table"),
        (["--all"], "--all is not for png"),
        (["--title", "Club", "--format", "text"], "--title heads a site"),
        (["--out-dir", "site"], "not both"),
    ],
)
def test_what_cannot_be_drawn_is_refused(here, options, why):
    result = hive("print", "-", "-o", "a.png", *options, input=GAME)
    assert (result.exit_code, why in result.stderr, os.listdir()) == (2, True, [])


def test_a_command_that_names_nothing_stays_in_the_text():
    assert "[%mark " in noted(ply6="[%mark bS2/]").draw("html")
    assert "[%mark " not in noted(ply6="[%mark bQ/]").draw("html")


# Sites


def test_a_site_leaves_out_an_invalid_game_and_every_link_leads_somewhere(here):
    result = hive(
        "print", SAMPLES / "games.pgn", SAMPLES / "broken/pinned.txt", "--out-dir", "site"
    )
    assert (result.exit_code, "error[one-hive]" in result.stderr) == (1, True)
    assert "8 games written to site, 1 left out" in result.stderr
    linked = {
        (page.parent / unquote(link)).resolve()
        for page in (here / "site").rglob("*.html")
        for link in re.findall(r'(?:href|src)="([^"?#]*)', page.read_text("utf-8"))
    }
    assert linked == {(here / "site" / name).resolve() for name in files("site")}
    assert [g.moves for g in hivecli.read("site")] == [
        g.moves for g in hivecli.read(SAMPLES / "games.pgn")
    ]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Øystein ZOE\u0308", "øystein-zoë"),
        ("../con", "con"),
        ("רון", "רון"),
        ("हिन्दी", "हिन्दी"),
        ("李" * 99, "李" * 33),
    ],
)
def test_a_name_keeps_its_letters_and_is_safe_on_any_file_system(here, name, words):
    hivecli.publish(one([f'[White "{name}"]', "wS1"]), "site")
    (link,) = re.findall('<li><a href="([!-~]*)"', (here / "site/index.html").read_text("utf-8"))
    assert re.fullmatch(f"games/game-{words}-[0-9a-f]{{8}}.html", unquote(link))
    assert (here / "site" / unquote(link)).is_file()


def test_a_page_has_the_same_name_whatever_else_is_published(here):
    games = [between("Ann", "Bob", *lines) for lines in (["wS1"], ["wG1"], ['[Round "2"]', "wS1"])]
    hivecli.publish(games[::-1], "together")
    apart = {}
    for number, game in enumerate(games):
        hivecli.publish(game, f"apart/{number}")
        apart |= contents(f"apart/{number}/games")
    assert apart == contents("together/games")
    assert len(list(hivecli.read("together"))) == 3


def test_an_annotated_game_keeps_its_page_and_a_copy_gets_another(here):
    hivecli.publish(between("Ann", "Bob", "wS1"), "out", "markdown")
    hivecli.publish([between("Ann", "Bob", "wS1! {New} (wG1)")] * 2, "out", "markdown")
    first, second = sorted((here / "out").glob("*.md"))
    assert (first.stem, second.stem) == (stem := "game-2024-05-01-ann-bob-b0a7f39e", f"{stem}_2")
    assert "New" in first.read_text("utf-8")


def test_a_game_with_no_players_is_named_by_its_file(here):
    hive("print", SAMPLES / "puzzles/beetle.txt", "--out-dir", "out", "--format", "markdown")
    (article,) = (here / "out").glob("game-beetle-*.md")
    assert f"({article.stem}-diagram-1.svg)" in article.read_text("utf-8")


@pytest.mark.parametrize("is_edited", [False, True])
@pytest.mark.parametrize(
    ("options", "pattern"),
    [
        *[(["--out-dir", "."], f"**/*.{kind}") for kind in ("css", "js", "pgn")],
        (["--out-dir", "."], "index.html"),
        (["--out-dir", "."], "games/*.html"),
        pytest.param(["--out-dir", ".", "--format", "png"], "*.png", marks=pytest.mark.resvg),
        (["-o", "art.md"], "*.svg"),
    ],
)
def test_a_file_that_is_not_as_hive_wrote_it_is_never_replaced(here, options, pattern, is_edited):
    for comment in ("", "", " {again}"):
        assert hive("print", "-", *options, input=GAME + comment).exit_code == 0
    (mine,) = here.glob(pattern)
    mine.write_bytes(mine.read_bytes() + b"mine")
    if not is_edited:
        for other in {path for path in here.rglob("*") if path.is_file()} - {mine}:
            other.unlink()
    before = contents(here)
    result = hive("print", "-", *options, input=GAME)
    assert (result.exit_code, f"{mine.name} is left as it was" in result.stderr) == (2, True)
    assert contents(here) == before


def test_other_line_ends_are_no_edit(here):
    hivecli.publish(one(GAME), "site")
    index = here / "site/index.html"
    index.write_bytes(index.read_bytes().replace(b"\n", b"\r\n"))
    hivecli.publish(one(GAME), "site", title="Winter")
    assert "Winter" in index.read_text("utf-8")


def test_publishing_again_does_not_read_the_site_as_games(here):
    (here / "a.txt").write_text(GAME, "utf-8")
    for _ in range(2):
        assert hive("print", ".", "--out-dir", "site").stderr == "hive: 1 game written to site\n"


def test_a_site_does_not_replace_its_input(here):
    game = between("Ann", "Bob", "wS1")
    hivecli.publish(game, "site")
    (record,) = here.glob("site/games/*.pgn")
    game.end.comments.append("a later version of the same game")
    result = hive("print", "-", record, "--out-dir", "site", input=game.write("text"))
    assert (result.exit_code, "is an input" in result.stderr) == (2, True)


def test_with_no_valid_game_there_is_no_site(here):
    result = hive("print", SAMPLES / "broken/pinned.txt", "--out-dir", "site")
    assert (result.exit_code, os.listdir()) == (1, [])
    assert "nothing written to site, since no valid game was chosen" in result.stderr


def test_the_shared_lesson_loses_no_word(shared):
    (game,) = hivecli.read(shared / "cases/lesson.txt")
    html = MarkdownIt().render(game.draw("markdown"))
    for page in (game.draw("html"), html):
        shown = " ".join(unescape(re.sub("<[^>]*>|[\u2066-\u2069]", "", page)).split())
        for node in tree_of(game).root.walk():
            for comment in (*node.before, *node.comments):
                assert " ".join(comment.split()) in shown
