"""An input is replaced only if nothing is lost, and whatever is lost elsewhere is named."""

import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest
from support import OPENING, SAMPLES, file, hive, one, tree_of
from support.records import CLOCKED

import hivecli

BARE = "1. wS1\n2. bG1 -wS1\n"
FULL = '[White "a"]\n[Black "b"]\n1. wS1 {my notes}\n2. bG1 wS1-\n1-0\n'
PUZZLE = (SAMPLES / "puzzles/beetle.txt").read_text("utf-8")
needs_links = pytest.mark.skipif(os.name == "nt", reason="Windows lets few users make links")


def games(path):
    return list(hivecli.read(path))


def refused(path, *args):
    """What the run says, once it has left the file alone."""
    before = Path(path).read_bytes()
    result = hive(*args)
    assert (result.exit_code, Path(path).read_bytes()) == (1, before)
    assert not [name for name in os.listdir() if name.startswith(".hive")]
    return result.stderr


@pytest.fixture
def case(shared, here):
    """Copies one of the shared cases into the working directory."""
    return lambda name: Path(shutil.copyfile(shared / "cases/rewriting" / name, here / name))


# In place


@pytest.mark.parametrize(
    ("text", "options", "lost"),
    [
        (FULL, ["--to", "uhp"], "the White tag"),
        (FULL, ["--to", "hop"], "1 game"),
        (BARE + "\n" + FULL, ["--unique"], "comments"),
        (BARE + "\n" + FULL, ["--game", "2"], "1 game"),
        (BARE + "\n" + BARE, ["--game", "1"], "1 game"),
        (BARE + "\n" + FULL, ["--player", "a"], "1 game"),
        (BARE + "\n" + BARE + "3. wQ bG1-\n", [], "1 game"),
        (BARE + "3. wQ wS1- (3. wA1 wS1- {mine})\n", ["--detach"], "variations before"),
        (CLOCKED, ["--to", "pgn"], "the clock time of each move"),
        (CLOCKED.replace("TM[11]", "XY[kept nowhere]"), [], "the SGF property XY"),
    ],
)
def test_an_input_that_would_lose_something_is_replaced_only_by_force(here, text, options, lost):
    path = file("f.txt", text)
    assert lost in refused(path, "convert", path, "-o", path, *options).partition("would lose")[2]
    assert lost in hive("convert", path, "-o", path, "--force", *options).stderr
    assert path.read_text("utf-8") != text


@pytest.mark.parametrize(
    ("text", "options", "left"),
    [
        (FULL, ["--drop-tag", "*"], lambda game: not game.tags and game.plies[0].comments),
        (FULL, ["--set-tag", "White=c"], lambda game: game.tags["White"] == "c"),
        (FULL, ["--ply", "1"], lambda game: game.moves == ["wS1"]),
        (BARE, ["--detach"], lambda game: not game.moves),
        (BARE.replace("wS1", "wS2"), ["--renumber"], lambda game: game.moves[0] == "wS1"),
        (FULL + "\n" + BARE, ["--unique"], lambda game: game.result == "white"),
        (BARE + "\n" + FULL, ["--unique", "--keep", "fullest"], lambda game: game.result),
    ],
)
def test_what_a_command_is_asked_to_remove_is_no_loss(here, text, options, left):
    path = file("f.txt", text)
    assert hive("convert", path, "-o", path, *options).exit_code == 0
    (game,) = games(path)
    assert left(game)


def test_copies_of_one_game_may_change_places(here):
    path = file("f.txt", BARE + "\n" + FULL)
    assert hive("convert", path, "-o", path, "--sort", "White").exit_code == 0
    assert [game.result for game in games(path)] == ["white", None]


@pytest.mark.parametrize("format", ["text", "pgn", "sgf", "json", "uhp", "link", "hivegame"])
def test_a_file_keeps_its_format_whatever_its_name(here, format):
    text = one(OPENING).write(format)
    path = file("f.txt", text)
    assert hive("convert", path, "-o", path).exit_code == 0
    assert path.read_text("utf-8") == text


def test_an_sgf_keeps_its_clock_through_annotate(here):
    path = file("f.sgf", CLOCKED)
    assert hive("annotate", path, "-o", path, "--plies", "1").exit_code == 0
    assert tree_of(games(path)[0]).end.clock == ("20", "21")


def test_a_format_that_is_only_read_is_not_changed_unasked(here):
    path = file("f.json", json.dumps({"history": "wS1 ;bG1 -wS1;", "game_type": "Base"}))
    result = hive("convert", path, "-o", path)
    assert (result.exit_code, "give --to" in result.stderr) == (2, True)


def test_an_archive_under_another_name_is_not_replaced(here):
    with zipfile.ZipFile("f.txt", "w") as archive:
        archive.writestr("a.txt", BARE)
        archive.writestr("photo.jpg", "...")
    assert "the archive" in refused("f.txt", "convert", "f.txt", "-o", "f.txt")


@pytest.mark.parametrize("link", [os.link, os.symlink], ids=["hard", "symbolic"])
@needs_links
def test_an_input_is_known_under_any_name(here, link):
    os.mkdir("in")
    path = file("in/f.txt", BARE + "\n" + FULL)
    link(here / path, "other.txt")
    for source in (path, "other.txt"):
        refused(path, "convert", source, "--unique", "-o", "other.txt")
        for command in ("list", "print", "validate", "moves"):
            result = hive(command, source, "-o", "other.txt")
            assert (result.exit_code, "is an input" in result.stderr) == (2, True)


@needs_links
def test_a_mirror_never_replaces_an_input_that_links_into_it(here):
    os.mkdir("in"), os.mkdir("out")
    kept = file("out/f.txt", FULL)
    os.symlink(here / kept, "in/f.txt")
    assert hive("convert", "in", "--to", "text", "--ply", "1", "--out-dir", "out").exit_code == 1
    assert kept.read_text("utf-8") == FULL


def test_a_path_given_twice_is_written_in_place_once(here):
    path = file("f.txt", FULL)
    assert hive("convert", path, f"./{path}", "-o", path).exit_code == 0
    assert len(games(path)) == 1


@pytest.mark.parametrize("command", [["mine"], ["solve", "--ply", "-1"]])
def test_puzzles_do_not_replace_the_game_that_they_come_from(here, command):
    path = shutil.copy(SAMPLES / "game.txt", here)
    assert "1 game" in refused(path, *command, path, "--plies", "1", "-o", path)


# What is said


def test_unique_says_what_a_dropped_repeat_had():
    result = hive("convert", "-", "--unique", "--to", "text", input=BARE + "\n" + FULL)
    said = result.stderr.splitlines()[0]
    assert all(word in said for word in ("game 2", "game 1", "White tag", "comments", "result"))
    assert "--keep fullest" in result.stderr
    quiet = hive("convert", "-", "--unique", "--to", "text", input=FULL + "\n" + BARE)
    assert quiet.stderr == "hive: dropped 1 repeated game\n"


def test_the_fullest_copy_stays_in_its_own_place_and_may_still_lack_something():
    text = "\n".join([f'[Event "x"]\n{BARE}', "1. wA1\n", FULL, FULL])
    result = hive("list", "-", "--unique", "--keep", "fullest", "--format", "csv", input=text)
    assert [row.split(",")[1] for row in result.stdout.splitlines()[1:]] == ["2", "3"]
    assert "game 1: it repeats <stdin>, game 3, which lacks" in result.stderr
    given = hivecli.parse(text)
    with pytest.warns(UserWarning, match="the Event tag"):
        assert list(hivecli.select(given, unique=True, keep="fullest")) == given[1:3]


@pytest.mark.parametrize("option", ["--detach", "--renumber"])
def test_new_numbers_bring_a_word_about_comments(option):
    text = "{wS2 is strong} 1. wS2\n2. bG1 -wS2\n"
    assert "old numbers" in hive("convert", "-", "--to", "text", option, input=text).stderr
    assert "old numbers" not in hive("convert", "-", "--to", "text", option, input=text[15:]).stderr


@pytest.mark.parametrize("where", [[], ["-o", "all.json"], ["--out-dir", "out"]])
def test_several_games_are_refused_by_a_format_that_holds_one(here, where):
    result = hive("convert", SAMPLES / "games.pgn", "--to", "hivegame", *where)
    assert (result.exit_code, result.stdout, "--split" in result.stderr) == (2, "", True)
    assert not list(here.rglob("*.json"))
    assert hive("convert", SAMPLES / "games.pgn", "--to", "hivegame", "--split", "s").exit_code == 0
    assert len(os.listdir("s")) == 8


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (PUZZLE, "starts from a position"),
        (BARE.replace("wS1", "wS2"), "--renumber"),
        ("1. wQ\n2. bG1 -wQ\n", "starts with its queen"),
        ('[White "Zoë"]\n' + BARE, "ASCII"),
        (BARE + "\n" + FULL, "--split"),
    ],
)
def test_pgn_says_why_mzinga_will_not_load_it(text, why):
    said = hive("convert", "-", "--to", "pgn", "--verbose", input=text).stderr.splitlines()
    assert [line for line in said if "Mzinga" in line and why in line]
    assert hive("convert", "-", "--to", "pgn", "--verbose", input=FULL).stderr == ""
    assert "Mzinga" not in hive("convert", "-", "--to", "pgn", input=text).stderr


# Baselines


BROKEN = "1. wS1\n2. bG1 -wS1\n3. wQ /wS1\n"


@pytest.mark.parametrize(
    "other",
    [BROKEN + "4. bA1 -bG1\n", '[White "Cy"]\n' + BROKEN + "4. bQ -bG1\n", BROKEN + "4. bQ -bG1\n"],
    ids=["other moves after the error", "other players", "a second copy"],
)
def test_a_line_of_a_baseline_excuses_one_game(here, other):
    os.mkdir("games")
    file("games/a.txt", BROKEN + "4. bQ -bG1\n")
    assert hive("validate", "games", "--baseline", "known", "--update-baseline").exit_code == 0
    file("games/b.txt", other)
    result = hive("validate", "games", "--baseline", "known")
    assert (result.exit_code, "b.txt:" in result.stdout, "a.txt:" in result.stdout) == (1, 1, 0)
    assert hive("validate", "games", "--baseline", "known", "--update-baseline").exit_code == 0
    for path in ("games", "games/a.txt", "games/b.txt"):
        assert hive("validate", path, "--baseline", "known", "--strict").exit_code == 0


def test_a_filter_makes_no_line_of_a_baseline_stale(here):
    path = file("p.txt", '[White "a"]\n[WinIn "1"]\n' + BARE + "\n" + PUZZLE)
    hive("verify", path, "--baseline", "known", "--update-baseline")
    only_the_other = ["--baseline", "known", "--without-tag", "White"]
    assert hive("verify", path, "--strict", *only_the_other).exit_code == 0
    hive("verify", path, "--update-baseline", *only_the_other)
    assert "no-win" in Path("known").read_text("utf-8")


# The shared cases. Those of `fix` are with its other tests.


def test_an_authors_notes_stay(case):
    path = case("author-notes.txt")
    assert hive("annotate", path, "-o", path).exit_code == 0
    last = games(path)[0].plies[-1]
    assert last[1:3] == ("!", ["Only move: the queen must come within 4 moves"])


def test_a_puzzle_for_the_site_stays_one(case):
    path = case("site-puzzle.jsonl")
    before = json.loads(path.read_text("utf-8"))
    assert hive("annotate", path, "-o", path).exit_code == 0
    after = json.loads(path.read_text("utf-8"))
    kept = ("kind", "game_type", "solution", "authors", "source")
    assert [after[key] for key in kept] == [before[key] for key in kept]


def test_the_fuller_repeat_stays(case):
    path = case("fuller-repeat.txt")
    assert "comments" in refused(path, "convert", path, "--unique", "-o", path)


def test_detach_names_the_variation(case):
    result = hive("convert", case("detach-variation.txt"), "--detach", "--to", "text")
    assert "variations before the new start" in result.stderr


def test_black_throws_first_in_an_sgf(case):
    path = case("black-throws-first.txt")
    hive("convert", path, "-o", "g.sgf")
    assert hive("diff", "--tags", "--exact", path, "g.sgf").exit_code == 0


def test_whites_name_is_not_in_blacks_win(case):
    hive("convert", case("name-in-name.txt"), "-o", "g.sgf")
    assert "ann" not in Path("g.sgf").read_text("utf-8").partition("RE[")[2].partition("]")[0]
    assert (games("g.sgf")[0].result, games("g.sgf")[0].termination) == ("black", "time")


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["setup-puzzle.txt", "dual-first-move-only.txt", "position-without-type.txt"]
)
def test_a_puzzle_for_the_site_has_a_winning_line_for_every_key(case, name):
    path = case(name)
    written = json.loads(hive("convert", path, "--to", "hivegame-puzzle").stdout)
    (source,) = games(path)
    start = hivecli.Board.from_hop(written["position"])
    assert start.game_type == written["game_type"] == source.game_type
    lines = [written["solution"], *written["variations"]]
    for line in lines:
        board = start.copy()
        for move in line:
            board.push(move)
        assert (len(line), board.state) == (3, "WhiteWins")
    assert len({line[0] for line in lines}) == len(start.solve(3))


def test_a_new_game_does_not_hide_behind_an_old_one(shared, here):
    shutil.copytree(shared / "cases/rewriting/baseline", "games")
    hive("validate", "games/old.txt", "--baseline", "known", "--update-baseline")
    result = hive("validate", "games", "--baseline", "known")
    assert (result.exit_code, "old.txt:" in result.stdout) == (1, False)


# Letters, cuts and other people's lines


def test_a_second_run_does_not_garble_a_file_that_became_utf8(here):
    Path("a.txt").write_bytes("1. wS1 {Привет}\n".encode("cp1251"))
    command = ("convert", "a.txt", "--encoding", "cp1251", "-o", "a.txt")
    assert "is now in UTF-8" in hive(*command).stderr
    assert "leave out --encoding" in refused("a.txt", *command)
    assert games("a.txt")[0].plies[0].comments == ["Привет"]


def test_what_is_cut_as_asked_is_named(here):
    file("a.txt", FULL.replace("wS1-", "wS1- {last}"))
    result = hive("convert", "a.txt", "--ply", "1", "-o", "a.txt")
    assert (result.exit_code, "the moves and comments" in result.stderr) == (0, True)


def test_an_empty_tag_does_not_make_text_pgn(here):
    path = file("a.txt", '[White "Ann"]\n[Round ""]\n' + BARE)
    assert hive("convert", path, "-o", path).exit_code == 0
    assert "Site" not in path.read_text("utf-8")


def test_a_report_does_not_replace_the_baseline(here):
    check = ("validate", SAMPLES / "broken/gate.txt", "--baseline", "known.tsv")
    assert hive(*check, "--update-baseline", "-o", "./known.tsv").exit_code == 2
    hive(*check, "--update-baseline")
    before = Path("known.tsv").read_bytes()
    assert hive(*check, "-o", "known.tsv").exit_code == 2
    assert Path("known.tsv").read_bytes() == before


def test_an_updated_baseline_keeps_its_comments(here):
    check = ("validate", SAMPLES / "broken", "--baseline", "known.tsv", "--update-baseline")
    hive(*check)
    *lines, last = Path("known.tsv").read_text("utf-8").splitlines(keepends=True)
    text = "".join([*lines, "# ask Ann\n", last, "# the end\n"])
    file("known.tsv", text)
    hive(*check)
    assert Path("known.tsv").read_text("utf-8") == text


def test_solve_says_that_it_leaves_a_puzzles_notes_behind(here):
    result = hive("solve", file("a.txt", PUZZLE), "-o", "b.txt")
    assert "comments of the puzzle that was solved" in result.stderr


def test_select_warns_of_a_repeat_with_notes_of_its_own():
    with pytest.warns(UserWarning, match="lacks what it has: .*comments"):
        assert len(list(hivecli.select([one(BARE), one(FULL)], unique=True))) == 1


def test_fix_writes_the_record_of_a_game_given_by_its_address(here):
    path = shutil.copyfile(SAMPLES / "broken/slip.txt", "a.txt")
    result = hive("fix", f"{path}, game 1", "-o", "b.sgf")
    assert (result.exit_code, "keeps the format of a.txt" in result.stderr) == (0, True)
    assert games("b.sgf")[0].is_valid
    assert "c.txt gets a diff" in hive("fix", path, "b.sgf", "-o", "c.txt").stderr
