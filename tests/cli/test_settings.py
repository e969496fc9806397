"""hive.toml: where it is found, what it may say, and what outranks it."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import REPEATED, SAMPLES, hive, objects

QUEEN_FIRST = "1. wQ\n2. bG1 -wQ\n"


@pytest.fixture
def club(here):
    """A folder with a game that only tournament rules bar, and the same puzzle twice."""
    Path("a.txt").write_text(QUEEN_FIRST)
    Path("puzzles").mkdir()
    for name in ("one", "two"):
        shutil.copy(SAMPLES / "puzzles/beetle.txt", f"puzzles/{name}.txt")
    return here


def settle(text, path="hive.toml"):
    Path(path).write_text(text, "utf-8")


def code(*args):
    return hive(*args).exit_code


def test_a_table_outranks_the_top_and_the_command_line_outranks_both(club):
    settle('rules = "tournament"\nduals = true\n[list]\nrules = "standard"')
    assert [code(name, "a.txt") for name in ("validate", "stats", "list")] == [1, 1, 0]
    assert code("validate", "a.txt", "--rules", "standard") == 0
    assert code("validate", "a.txt", "--no-config") == 0


def test_the_nearest_file_counts_and_its_paths_start_from_it(club, monkeypatch):
    settle('[verify]\npaths = ["puzzles"]\ndeny = ["duplicate"]\nbaseline = "known.tsv"')
    Path("deep/er").mkdir(parents=True)
    monkeypatch.chdir("deep/er")
    assert code("verify", "--update-baseline") == 0
    assert "duplicate" in (club / "known.tsv").read_text("utf-8")
    result = hive("verify", "--verbose")
    assert (result.exit_code, "1 failure in the baseline" in result.stdout) == (0, True)
    assert f"the settings are from {Path('../../hive.toml')}\n" in result.stderr
    settle("", "../hive.toml")
    assert code("verify") == 2
    assert code("verify", "--config", club / "hive.toml") == 0


def test_a_path_on_the_command_line_replaces_the_paths(club):
    settle('paths = "puzzles"\ndeny = "duplicate"')
    assert (code("verify"), code("verify", "puzzles/one.txt")) == (1, 0)


def test_what_the_file_turns_on_can_be_turned_off(club):
    Path("a.txt").write_text("\n".join(REPEATED))
    settle("strict = true")
    assert (code("validate", "a.txt"), code("validate", "a.txt", "--no-strict")) == (1, 0)
    settle('deny = ["repetition"]')
    assert code("validate", "a.txt") == 1
    assert code("validate", "a.txt", "--ignore", "repetition") == 0


def test_the_name_of_o_outranks_the_format_in_the_file(club):
    settle('[convert]\nto = "uhp"\n[list]\nformat = "json"')
    assert hive("convert", "a.txt").stdout.startswith("Base;")
    assert (code("convert", "a.txt", "-o", "b.sgf"), code("list", "a.txt", "-o", "b.csv")) == (0, 0)
    assert (Path("b.sgf").read_text()[:2], Path("b.csv").read_text()[:7]) == ("(;", "source,")


def test_values_may_be_written_as_toml_has_them(club):
    text = "\ufeffsince = 2024-01-01\nnode-limit = 200_000_000\n[list]\ngame = 2\nformat = 'json'"
    settle(text)
    Path("a.txt").write_text('[Date "2024.02.03"]\nwS1\n\n' * 3)
    assert [row["game"] for row in objects(hive("list", "a.txt"))] == [2]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('rule = "tournament"', "rule: no command has this option; did you mean rules?"),
        ("[verify]\nnode_limit = 5", "[verify] node_limit: the command has no such option; did"),
        ("[verfy]", "[verfy]: there is no such command; did you mean verify?"),
        ("[validate]\nduals = true", "[validate] duals: the command has no such option"),
        ('rules = "turnament"', "did you mean tournament?"),
        ('[verify]\ndeny = ["duplicates"]', "did you mean duplicate?"),
        ('strict = "yes"', "strict: expected true or false"),
        ("jobs = 1.5", "jobs: '1.5' is not a valid integer"),
        ("jobs = true", "jobs: expected one"),
        ("jobs = 0", "jobs: --jobs must"),
        ('since = "soon"', "since: --since"),
        ('shard = "x"', "shard: expected K/N"),
        ('rules = ["standard"]', "rules: expected one"),
        ("rules = tournament", "this is not TOML"),
    ],
)
def test_a_fault_names_the_file_and_the_key(club, text, words):
    settle(text)
    result = hive("validate", "a.txt")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("hive: hive.toml: ")
    assert words in result.stderr
    assert code("validate", "--help") == 0


@pytest.mark.parametrize("table", ["", "[fix]\n"])
@pytest.mark.parametrize(
    "key", ["output", "out-dir", "split", "write", "force", "guess", "choose", "update-baseline"]
)
def test_the_file_cannot_make_a_command_write(club, table, key):
    settle(f"{table}{key} = true")
    result = hive("validate", "a.txt")
    assert (result.exit_code, f"{key}: a file of settings may not" in result.stderr) == (2, True)


def test_a_missing_file_is_an_error(club):
    result = hive("validate", "a.txt", "--config", "mine.toml")
    assert (result.exit_code, result.stderr.startswith("hive: mine.toml: ")) == (2, True)


def test_a_hook_takes_the_paths_of_the_file_and_else_the_staged_files(club):
    assert (code("verify", "--hook"), code("verify", "--hook", "puzzles/one.txt")) == (0, 0)
    assert code("verify", "--hook", SAMPLES / "game.txt") == 1  # the others may be puzzles
    settle('paths = ["puzzles"]\ndeny = ["duplicate"]')
    assert (code("verify", "--hook"), code("verify", "--hook", "puzzles/one.txt")) == (1, 1)


@pytest.mark.slow
def test_toml_is_loaded_only_for_a_file(club):
    def loads_it():
        command = [sys.executable, "-P", "-X", "importtime", "-m", "hivecli", "validate", "a.txt"]
        return b"tomllib" in subprocess.run(command, capture_output=True, check=True).stderr

    assert not loads_it()
    settle("")
    assert loads_it()
