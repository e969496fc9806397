"""A site that is published again, after its records have changed."""

import re
import shutil
from pathlib import Path

import pytest
from support import OPENING, SAMPLES, WON, hive, one

import hivecli
from hivecli.render.site import moved_to, read_index

OLD_SITE = Path(__file__).parents[1] / "released/0.3.0/site"


def record(white, moves=OPENING, black="Zed", date="2024.05.01"):
    return "\n".join([f'[White "{white}"]', f'[Black "{black}"]', f'[Date "{date}"]', *moves, ""])


def publish(*options):
    result = hive("print", "club", "--out-dir", "site", *options)
    return result.exit_code, without_the_removed(result.stderr)


def without_the_removed(said):
    return re.sub("hive: removed .*\n", "", said)


def on_disk():
    return {path: path.read_bytes() for path in Path("site").rglob("*") if path.is_file()}


def files_of(name):
    return sorted(Path("site/games").glob(f"*-{name}-*"))


def listed():
    _, rows = read_index(Path("site/index.html").read_text("utf-8"))
    return sorted(row.white for row in rows.values())


@pytest.fixture
def club(here):
    """Four games, published. Ann's has the six moves of the opening."""
    (here / "club").mkdir()
    for name, moves in {"Ann": OPENING, "Bea": ["wG1"], "Cy": ["wA1"], "Dee": ["wB1"]}.items():
        (here / f"club/{name}.txt").write_text(record(name, moves), "utf-8")
    assert publish("--title", "Tom & <Jerry>") == (0, "hive: 4 games written to site\n")
    return here / "club"


def test_a_withdrawn_game_goes_and_the_title_is_kept(club):
    (club / "Ann.txt").unlink()
    Path("site/games/notes.html").write_text("mine")
    assert publish() == (0, "hive: 3 games written to site, 1 removed\n")
    assert (files_of("ann"), listed()) == ([], ["Bea", "Cy", "Dee"])
    assert Path("site/games/notes.html").exists()
    hivecli.publish(hivecli.read(club), "site")
    assert "<title>Tom &amp; &lt;Jerry&gt;<" in Path("site/index.html").read_text("utf-8")


@pytest.mark.parametrize("options", [[], ["--force"]])
@pytest.mark.parametrize("is_corrected", [False, True])
def test_an_edited_page_stays_with_a_warning(club, options, is_corrected):
    page, _ = files_of("ann")
    page.write_text("mine")
    (club / "Ann.txt").write_text(record("Anne", OPENING if is_corrected else ["wS1"]))
    code, said = publish(*options)
    assert (code, f"{page.name} stays" in said, "removed" in said) == (0, True, False)
    assert (files_of("ann"), page.read_text()) == ([page], "mine")


def test_edited_pages_that_stay_do_not_count_as_removed_again(club):
    for name in ("Ann", "Bea", "Cy"):
        files_of(name.lower())[0].write_text("mine")
        (club / f"{name}.txt").unlink()
    assert [publish()[0], publish("--force")[0], publish()[0]] == [2, 0, 0]


def test_a_game_with_no_players_is_listed_by_its_file(club):
    (club / "trap.txt").write_text("wS1")
    publish()
    assert ">A game from trap</a>" in Path("site/index.html").read_text("utf-8")


def test_a_record_of_the_site_that_is_an_input_stays(club):
    (club / "Ann.txt").unlink()
    _, pgn = files_of("ann")
    publish(pgn, "--without-tag", "White=Ann")
    assert files_of("ann") == [pgn]


def test_an_old_address_follows_its_game_until_that_goes(club):
    first, _ = files_of("ann")
    (club / "Ann.txt").write_text(record("Anne"))
    assert publish() == (0, "hive: 4 games written to site, 1 at a new address\n")
    second, _ = files_of("anne")
    assert (files_of("ann"), moved_to(first.read_text())) == ([first], second.stem)
    assert publish() == (0, "hive: 4 games written to site\n")
    (club / "Ann.txt").write_text(record("Anne", date="2023.01.01"))
    publish()
    (third,) = Path("site/games").glob("game-2023*.html")
    assert moved_to(first.read_text()) == moved_to(second.read_text()) == third.stem
    (club / "Ann.txt").write_text(record("Ann"))
    publish()
    assert [moved_to(page.read_text("utf-8")) for page in (first, second, third)] == [
        *("", first.stem, first.stem)
    ]
    (club / "Ann.txt").unlink()
    assert publish() == (0, "hive: 3 games written to site, 1 removed\n")
    assert files_of("ann") + files_of("anne") == []


@pytest.mark.parametrize(("moves", "fate"), [(OPENING, "removed"), (WON, "at a new address")])
def test_the_same_moves_alone_make_the_same_game_only_if_they_are_many(club, moves, fate):
    moves = one(moves).moves
    (club / "Ann.txt").write_text(record("Ann", moves))
    publish()
    (club / "Ann.txt").write_text(record("Eve", moves, "Fay", "2020.01.01"))
    assert publish() == (0, f"hive: 4 games written to site, 1 {fate}\n")


def test_a_game_does_not_lead_to_another_that_was_listed_with_it(club):
    (club / "Eve.txt").write_text(record("Eve"))
    publish()
    (club / "Ann.txt").unlink()
    assert publish() == (0, "hive: 4 games written to site, 1 removed\n")


def test_removing_more_than_half_is_refused_before_anything_is_changed(club):
    before = on_disk()
    for name in ("Ann", "Bea", "Cy"):
        (club / f"{name}.txt").unlink()
    (club / "new.txt").write_text(record("Eve", ["wS1"]))
    code, said = publish()
    assert (code, "would remove 3 of its 4 games" in said, on_disk()) == (2, True, before)
    assert publish("--force") == (0, "hive: 2 games written to site, 3 removed\n")
    (club / "Dee.txt").unlink()
    assert publish() == (0, "hive: 1 game written to site, 1 removed\n")


@pytest.mark.parametrize("options", [[], ["--unique"]])
@pytest.mark.parametrize(
    "broken",
    [
        record("Ann", ["wS1", "bG1 wS1-", "wQ bG1-"]),
        record("Anne", [*OPENING[:3], "bQ wQ-"]),
        '[GameType "Ultimate"]\n' + record("Ann"),
        "<<<<<<< HEAD\n" + record("Ann"),
    ],
)
def test_a_broken_game_keeps_its_page(club, broken, options):
    before = {path: path.read_bytes() for path in files_of("ann")}
    (club / "Ann.txt").write_text(broken)
    code, said = publish(*options)
    assert (code, "kept 1 page" in said, listed()[0]) == (1, True, "Ann")
    assert before.items() <= on_disk().items()


def test_a_broken_copy_does_not_stand_in_for_its_game(club):
    (club / "A copy.txt").write_text(record("Ann", [*OPENING, "wB1 bQ-"]))
    assert "4 games written" in publish("--unique")[1]


def test_a_broken_game_does_not_keep_the_page_of_another_and_force_removes_its_own(club):
    (club / "Ann.txt").write_text(record("Ann", [*OPENING[:3], "bQ wQ-"]))
    (club / "Bea.txt").unlink()
    publish()
    assert (listed(), files_of("bea")) == (["Ann", "Cy", "Dee"], [])
    publish("--force")
    assert (listed(), files_of("ann")) == (["Cy", "Dee"], [])


def test_nothing_goes_while_an_input_cannot_be_read(club):
    (club / "Ann.txt").unlink()
    (club / "more.zip").write_bytes(b"PK\3\4 cut short")
    assert publish("--force")[0]
    assert (len(files_of("ann")), listed()[0]) == (2, "Ann")


def test_one_shard_does_not_remove_the_games_of_another(club):
    assert publish("--shard", "1/2")[0] == 0
    assert listed() == ["Ann", "Bea", "Cy", "Dee"]


def test_a_site_of_0_3_0_loses_its_withdrawn_game_and_leads_to_its_corrected_one(here):
    shutil.copytree(OLD_SITE, "site")
    game = next(hivecli.read(SAMPLES / "games.pgn"))
    game.tags["White"] = "Ann"
    result = hive("print", "-", "--out-dir", "site", input=game.write("pgn"))
    said = without_the_removed(result.stderr)
    assert said == "hive: 1 game written to site, 1 removed, 1 at a new address\n"
    (old,) = files_of("greedy")
    assert old.name == "game-2026-12-01-greedy-bot-cautious-bot-42d8da45.html"
    assert moved_to(old.read_text()) == files_of("ann")[0].stem


def test_a_page_that_no_index_lists_goes_too(club):
    """Release 0.3.0 left such pages behind."""
    left = {path: path.read_bytes() for path in files_of("ann")}
    (club / "Ann.txt").unlink()
    publish()
    for path, data in left.items():
        path.write_bytes(data)
    assert publish() == (0, "hive: 3 games written to site, 1 removed\n")


@pytest.mark.parametrize("withdrawn", [[], ["Bea", "Cy", "Dee"]])
def test_a_refusal_names_what_force_would_replace_and_force_what_it_did(club, withdrawn):
    edited = [*files_of("ann"), Path("site/index.html")]
    for path in edited:
        path.write_text(path.read_text("utf-8") + "mine", "utf-8")
    for name in withdrawn:
        (club / f"{name}.txt").unlink()
    code, said = publish()
    assert (code, all(str(path) in said for path in edited)) == (2, True)
    said = publish("--force")[1]
    assert re.findall("hive: (.*) is replaced by force", said) == list(
        map(str, edited[1::-1] + edited[2:])
    )


@pytest.mark.parametrize("moves", [["White resigns"], OPENING[:4]])
@pytest.mark.parametrize("players", [("Fay", "Gus"), ("Dan", "Gus")])
def test_a_short_game_does_not_lead_to_one_between_other_people(club, moves, players):
    for white, black in [("Dan", "Eve"), players]:
        (club / "short.txt").write_text('[Event "Cup"]\n' + record(white, moves, black))
        said = publish()[1]
    assert said == "hive: 5 games written to site, 1 removed\n"


def test_a_lesson_follows_its_renamed_file(club):
    (club / "trap.txt").write_text("wS1")
    publish()
    (club / "trap.txt").rename(club / "snare.txt")
    publish()
    assert moved_to(files_of("trap")[0].read_text()) == files_of("snare")[0].stem


@pytest.mark.parametrize(
    ("games", "fate"),
    [
        ([[*OPENING[:5], "bB1 bQ/"]], "at a new address"),
        ([[*OPENING, "wB1 wQ/"]], "at a new address"),
        ([["wB1", "bB1 wB1-"]], "removed"),
        ([[*OPENING, "wB1 wQ/"], [*OPENING, "wG1 wQ/"]], "removed"),
    ],
)
def test_a_game_with_another_end_keeps_its_address_if_it_is_the_only_one(club, games, fate):
    (club / "Ann.txt").unlink()
    for number, moves in enumerate(games):
        (club / f"{number}.txt").write_text(record("Ann", moves))
    assert publish() == (0, f"hive: {3 + len(games)} games written to site, 1 {fate}\n")


@pytest.mark.parametrize(("options", "named"), [([], 5), (["--verbose"], 7)])
def test_the_removed_games_are_named(club, options, named):
    hivecli.publish([*hivecli.read(club), *[one(record("Eve", ["wS1"]))] * 7], "site")
    said = hive("print", "club", "--out-dir", "site", "--force", *options).stderr
    assert (said.count("-eve-zed-"), "2 more" in said) == (named, not options)


def test_a_broken_game_with_its_tags_keeps_only_its_own_page_and_names_it(club):
    (club / "Eve.txt").write_text(record("Eve", OPENING[:4]))
    publish()
    (club / "Eve.txt").unlink()
    (club / "Ann.txt").write_text(record("Ann", [*OPENING[:3], "bQ wQ-"]))
    assert (files_of("ann")[0].name in publish()[1], files_of("eve")) == (True, [])


def test_lessons_on_the_same_moves_keep_their_addresses(club):
    def addresses(*titles):
        lessons = [one([f'[Title "{title}"]', *OPENING]) for title in titles]
        hivecli.publish([*hivecli.read(club), *lessons], "site")
        _, rows = read_index(Path("site/index.html").read_text("utf-8"))
        return {row.title: stem for stem, row in rows.items() if row.title}

    first = addresses("Ants", "Bees")
    assert addresses("Bees", "Ants") == first
    assert addresses("Bees") == {"Bees": first["Bees"]}
    assert not Path(f"site/games/{first['Ants']}.html").exists()


def test_the_article_of_a_withdrawn_game_is_named_as_left_over(club):
    assert "left over" not in publish("--format", "markdown")[1]
    (club / "Ann.txt").unlink()
    (article,) = Path("site").glob("*-ann-*.md")
    assert f"earlier run: {article.name}\n" in publish("--format", "markdown")[1]
