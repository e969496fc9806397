"""`--update-baseline` changes only the lines of the files that it read."""

import os
import shutil
from pathlib import Path

import pytest
from support import SAMPLES, hive


@pytest.fixture
def known(here):
    """A baseline in ci/, of two folders that each hold a broken game.txt."""
    for folder, sample in (("a", "slip.txt"), ("b", "pinned.txt")):
        os.mkdir(folder)
        shutil.copy(SAMPLES / "broken" / sample, f"{folder}/game.txt")
    os.mkdir("ci")
    update(here / "ci/known.tsv", "a", "b")
    return here / "ci/known.tsv"


def update(known, *paths):
    result = hive("validate", *paths, "--baseline", os.path.relpath(known), "--update-baseline")
    assert result.exit_code == 0
    return [line.split("\t")[2] for line in known.read_text("utf-8").splitlines()[2:]]


@pytest.mark.parametrize(
    ("folder", "path"), [(".", "a"), ("a", "."), ("a", "game.txt"), ("ci", "../a"), ("b", "..")]
)
def test_an_update_is_the_same_from_any_folder(known, monkeypatch, folder, path):
    before = known.read_bytes()
    monkeypatch.chdir(folder)
    assert hive("validate", path, "--baseline", known, "--strict").exit_code == 0
    assert update(known, path) == ["../a/game.txt", "../b/game.txt"]
    assert known.read_bytes() == before


@pytest.mark.parametrize(("folder", "path"), [(".", "a"), ("a", "."), ("a", "game.txt")])
def test_names_from_another_working_folder_are_kept(known, monkeypatch, folder, path):
    known.write_text(known.read_text("utf-8").replace("../", ""), "utf-8")
    monkeypatch.chdir(folder)
    assert update(known, path) == ["../a/game.txt", "b/game.txt"]


def test_a_mended_file_loses_its_line(known, monkeypatch):
    shutil.copy(SAMPLES / "game.txt", "a/game.txt")
    monkeypatch.chdir("a")
    assert update(known, "game.txt") == ["../b/game.txt"]


def test_a_deleted_file_loses_its_line_when_its_folder_is_read(known):
    Path("b/game.txt").unlink()
    assert update(known, "a") == ["../a/game.txt", "../b/game.txt"]
    assert update(known, "a", "b") == ["../a/game.txt"]


def test_a_copy_does_not_take_the_line_of_a_file_that_was_not_read(known):
    shutil.copy("b/game.txt", "a/copy.txt")
    assert update(known, "a") == ["../a/copy.txt", "../a/game.txt", "../b/game.txt"]


def test_the_members_of_an_archive_are_files_like_any_other(known):
    shutil.make_archive("b", "zip", "b")
    shutil.rmtree("b")
    assert update(known, ".") == update(known, "a") == ["../a/game.txt", "../b.zip!game.txt"]
    shutil.make_archive("b", "zip", SAMPLES / "puzzles")
    assert update(known, "b.zip") == ["../a/game.txt"]


def test_validate_keeps_the_lines_that_only_verify_can_check(here):
    shutil.copy(SAMPLES / "broken/wrong-puzzles.txt", here)
    hive("verify", ".", "--baseline", "known", "--update-baseline")
    before = Path("known").read_text("utf-8")
    assert hive("validate", ".", "--baseline", "known", "--strict").exit_code == 0
    hive("validate", ".", "--baseline", "known", "--update-baseline")
    assert (Path("known").read_text("utf-8"), "no-win" in before) == (before, True)
