"""`--write` rewrites each file where it is, and `--check` says whether it would."""

import os
import shutil
import zipfile
from pathlib import Path

import pytest
from support import SAMPLES, file, hive

import hivecli
from hivecli.formats.registry import WRITTEN_FORMATS
from hivecli.jobs import in_place

UNTIDY, TIDY = "ws1 bg1 -ws1\n", "1. wS1\n2. bG1 -wS1\n"


def stamps(folder="."):
    paths = [path for path in Path(folder).rglob("*") if path.is_file()]
    return {path: (path.stat().st_mtime_ns, path.read_bytes()) for path in paths}


def test_check_names_what_write_changes_and_a_tidy_file_is_not_touched(here):
    untidy, tidy = file("club/a.txt", UNTIDY), file("club/b.txt", TIDY)
    before = stamps()
    result = hive("convert", "club", "--check")
    assert (result.exit_code, result.stdout, stamps()) == (1, f"{untidy} would change\n", before)
    assert hive("convert", "club", "--write").exit_code == 0
    assert (untidy.read_text(), stamps()[tidy]) == (TIDY, before[tidy])
    assert hive("convert", "club", "--check").exit_code == 0


def test_edits_go_to_the_chosen_games_and_the_others_keep_their_text(here):
    other = b'[White "Ann \xe9"]\n' + UNTIDY.encode() + b"\n"
    path = file("a.txt", other + f'[White "Bob"]\n{UNTIDY}\n'.encode() + other)
    rename = ["convert", ".", "--white", "Bob", "--set-tag", "White=Robert", "--write"]
    assert hive(*rename).exit_code == 0
    renamed = f'[GameType "Base"]\n[White "Robert"]\n\n{TIDY}\n'
    assert path.read_bytes() == other + renamed.encode() + other
    before = stamps()
    assert (hive(*rename).exit_code, stamps()) == (0, before)


@pytest.mark.parametrize("choice", [["a.txt", "--game", "2"], ["a.txt, game 2"]])
def test_a_game_can_be_chosen_by_its_number(here, choice):
    path = file("a.txt", f"1. ws1\n\n1. {UNTIDY}\n1. ws1\n")
    assert hive("convert", *choice, "--write").exit_code == 0
    assert path.read_text() == f"1. ws1\n\n{TIDY}\n1. ws1\n"


def test_a_broken_game_keeps_its_text_and_fails_the_run(here):
    path = file("a.txt", f"1. {UNTIDY}\n1. wS1\n2. wQ wS1-\n")
    assert hive("convert", path, "--write").exit_code == 1
    assert path.read_text() == f"{TIDY}\n1. wS1\n2. wQ wS1-\n"


def zipped(name):
    with zipfile.ZipFile(name, "w") as archive:
        archive.writestr("a.txt", UNTIDY)


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: file("a.txt", "1. ws1\n2. bG1 -wS1\n3. wQ wS1-\n7. bQ -bG1\n"), "numbering"),
        (lambda: file("a.json", '{"history": "wS1 ;bG1 -wS1;", "game_type": "Base"}'), "not write"),
        (lambda: file("a.csv", "white,moves\nAnn,Base;InProgress;Black[1];wS1\n"), "not write"),
        (lambda: file("a.txt", b'[White "Jos\xe9"]\nws1\n'), "UTF-8"),
        (lambda: zipped("a.zip"), "packed"),
    ],
)
def test_a_file_that_cannot_be_rewritten_is_named_and_the_rest_are_done(here, make, why):
    make()
    ((path, before),) = stamps().items()
    other = file("z.txt", UNTIDY)
    assert hive("convert", path, "--check").exit_code == 1
    result = hive("convert", ".", "--write")
    reason = result.stderr.partition("is left as it was")[2].splitlines()[0]
    assert (result.exit_code, why in reason, path.name in result.stderr) == (1, True, True)
    assert (stamps()[path], other.read_text()) == (before, TIDY)


def test_a_file_keeps_its_line_ends(here):
    path = file("a.txt", UNTIDY.replace("\n", "\r\n"))
    hive("convert", path, "--write")
    assert path.read_bytes() == TIDY.replace("\n", "\r\n").encode()
    assert hive("convert", path, "--check").exit_code == 0


def test_a_file_that_is_named_twice_is_edited_once(here):
    file("a.txt", TIDY), file("b.txt", TIDY), file("c.txt", TIDY)
    hive("convert", "a.txt", ".", "a.txt", "--ply", "-1", "--write")
    assert {Path(name).read_text() for name in os.listdir()} == {"1. wS1\n"}


def test_a_game_that_is_edited_after_it_was_read_is_left(here, monkeypatch):
    path, line_end_of = file("a.txt", "ws1 {old} bg1 -ws1\n"), in_place._line_end_of
    monkeypatch.setattr(in_place, "_line_end_of", lambda name: line_end_of(str(file(name, UNTIDY))))
    result = hive("convert", path, "--write")
    assert (result.exit_code, "changed while" in result.stderr) == (1, True)
    assert path.read_text() == UNTIDY


@pytest.mark.parametrize("options", [["--to", "pgn"], ["-o", "b.txt"], ["--unique"], ["-"]])
def test_what_cannot_be_done_in_place_is_a_bad_option(here, options):
    path = file("a.txt", UNTIDY)
    assert (hive("convert", path, "--write", *options).exit_code, path.read_text()) == (2, UNTIDY)


def test_annotate_writes_each_file_once(here):
    for name in ("game.txt", "game.sgf"):
        shutil.copyfile(SAMPLES / name, name)
    annotate = ["annotate", ".", "--write", "--plies", "1", "--node-limit", "2000"]
    before = stamps()
    assert hive(*annotate).exit_code == 0
    after = stamps()
    assert all(after[path] != before[path] for path in before)
    assert Path("game.sgf").read_text("utf-8").startswith("(;")
    assert (hive(*annotate).exit_code, stamps()) == (0, after)


def test_drop_notes_leaves_the_moves_and_tags(here):
    path = file("a.txt", '[White "Ann"]\n{first}\n1. wS1! {good} (1. wG1)\n2. bG1 -wS1\n1-0\n')
    assert hive("convert", path, "--drop-notes", "--write").exit_code == 0
    (game,) = hivecli.read(path)
    assert (game.tags, game.result, game.comments) == ({"White": "Ann"}, "white", [])
    assert game.plies == [("wS1", "", [], []), ("bG1 -wS1", "", [], [])]


def test_drop_notes_keeps_a_puzzles_other_keys_but_not_its_tries():
    game = next(hivecli.read(SAMPLES / "game.txt")).detach(-1)
    game.claim(game.root, 1)
    key = game.root.children[0].move
    other, attempt = [move for move in game.board().legal_moves() if move != key][:2]
    game.root.add(other).comments.append("this too")
    game.root.add(attempt).annotation = "?"
    result = hive("convert", "-", "--to", "text", "--drop-notes", input=game.write("text"))
    (bare,) = hivecli.parse(result.stdout)
    assert [(node.move, node.comments) for node in bare.root.children] == [(key, []), (other, [])]


def check_a_second_write_changes_nothing(folder):
    hive("convert", folder, "--write")
    before = stamps(folder)
    result = hive("convert", folder, "--write")
    assert "0 files rewritten" in result.stderr
    assert stamps(folder) == before
    return result


def check_every_format(source):
    for format in WRITTEN_FORMATS:
        options = ["--set-tag", "Author=a", "--set-tag", "Source=b"] * (format == "hivegame-puzzle")
        where = "--split" if format == "hivegame" else "--out-dir"
        hive("convert", source, "--to", format, where, format, *options)
        assert os.listdir(format)
        check_a_second_write_changes_nothing(format)


@pytest.mark.slow
def test_writing_the_samples_twice_changes_nothing(here):
    check_every_format(SAMPLES)
    shutil.copytree(SAMPLES, "as-typed")
    check_a_second_write_changes_nothing("as-typed")


@pytest.mark.slow
def test_writing_the_shared_games_twice_changes_nothing(shared, here):
    for folder in ("cases", "data/mzinga/games"):
        for path in (shared / folder).rglob("*.*"):
            if path.suffix != ".tsv":
                file(Path("as-typed", path.relative_to(shared)), path.read_bytes())
    for archive in (shared / "data/boardspace").glob("*.zip"):
        shutil.unpack_archive(archive, "as-typed/boardspace")
    check_every_format("as-typed")
    check_a_second_write_changes_nothing("as-typed")


@pytest.mark.parametrize("chosen", "123")
def test_a_json_list_is_not_rewritten_in_part(here, chosen):
    text = "[" + ",".join(['{"moves":["wS1"]}'] * 3) + "]"
    result = hive("convert", file("a.json", text), "--game", chosen, "--write")
    assert (result.exit_code, Path("a.json").read_text()) == (1, text)


def test_an_edit_that_the_format_cannot_hold_fails(here):
    path = file("a.uhp", "Base;InProgress;Black[1];wS1\n")
    result = hive("convert", path, "--set-tag", "White=Ann", "--write")
    assert (result.exit_code, "cannot hold the White tag" in result.stderr) == (1, True)


def test_a_remark_above_a_tidy_game_string_stays(here):
    path = file("a.uhp", "# from Ann\nBase;InProgress;Black[1];wS1\n")
    assert hive("convert", path, "--check").exit_code == 0


@pytest.mark.parametrize("setting", ["ply = 1", "drop-notes = true", "sort = 'date'"])
def test_the_settings_take_nothing_out_of_a_file(here, setting):
    file("hive.toml", f"[convert]\n{setting}\n")
    assert hive("convert", file("a.txt", "ws1 {mine} bg1 -ws1"), "--write").exit_code == 0
    assert [ply.comments for ply in next(hivecli.read("a.txt")).plies] == [["mine"], []]


def test_a_goal_that_is_cut_off_is_named(here):
    path = shutil.copyfile(SAMPLES / "puzzles/beetle.txt", "a.txt")
    assert "claim" in hive("convert", path, "--ply", "1", "--write").stderr


@pytest.mark.parametrize("others", [0, 1])
def test_diff_sees_that_text_which_hive_does_not_keep_has_gone(here, others):
    for folder, text in (("a", '{"moves":["wS1"],"mine":"x"}'), ("b", '{"moves":["wS1"]}')):
        file(f"{folder}/game.json", text + '\n{"moves":["wA1"]}' * others)
    result = hive("diff", "--all", "a", "b")
    assert (result.exit_code, "mine" in result.stdout) == (1, True)
