"""Output that a script or a reviewer can read."""

import bz2
import zipfile
from pathlib import Path

import pytest
from support import REPEATED, SAMPLES, hive

from hivecli.cli import COMMANDS

PUZZLE = SAMPLES / "puzzles/beetle.txt"
TYPO = SAMPLES / "broken/typo.txt"
REPEATS = ("Base;" + ";".join(REPEATED) + "\n") * 3
WRITERS = [
    ["convert", "--to", "uhp"],
    ["annotate", "--plies", "1"],
    ["mine", "--plies", "1"],
    ["solve", "--plies", "1", "--defend", "--to", "text"],
]


@pytest.mark.parametrize("command", WRITERS, ids=lambda command: command[0])
def test_a_command_that_writes_games_counts_its_notices(command):
    said = hive(*command, "-", TYPO, input=REPEATS).stderr
    assert ("3 notices (3 repetition)" in said, "notice[" in said) == (True, False)
    assert "error[syntax]" in said


@pytest.mark.parametrize("command", [*WRITERS[:3], ["list"], ["stats"], ["print"], ["fix"]])
def test_quiet_leaves_the_result_and_what_fails(command):
    usual, quiet = (hive(*command, "-", *more, input=REPEATS) for more in ([], ["-q"]))
    assert usual.stderr
    assert (quiet.exit_code, quiet.stdout, quiet.stderr) == (0, usual.stdout, "")
    assert "[repetition]" in hive(*command, "-", "-q", "--strict", input=REPEATS).stderr


def test_a_quiet_check_says_nothing_unless_it_fails():
    assert hive("validate", "-q", "-", input=REPEATS).output == ""
    assert hive("verify", "-q", PUZZLE).output == ""
    result = hive("validate", "-q", "-", TYPO, input=REPEATS)
    assert (result.exit_code, "notice[" in result.output) == (1, False)
    assert "error[syntax]" in result.stdout


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["convert", "--game", "1", "-o", "a.uhp"], "a.uhp is left as it was"),
        (["convert", "--check"], "a.uhp would change"),
        (["convert", "--write", "--set-tag", "Event=Cup"], "a.uhp is left as it was"),
        (["moves", "--ply", "99"], "is left out"),
        (["moves", "--player", "nobody"], "no game passes the filters"),
        (["book", "-o", "a.html"], "no book is written"),
    ],
)
def test_a_quiet_run_says_why_it_failed(here, args, words):
    Path("a.uhp").write_text(REPEATS)
    result = hive(*args, "a.uhp", "--quiet")
    assert (result.exit_code > 0, words in result.output) == (True, True), result.output


def test_quiet_outranks_verbose_in_the_settings(here):
    Path("hive.toml").write_text("verbose = true")
    assert hive("verify", PUZZLE, "-q").output == ""


def test_txt_is_text():
    as_txt, as_text = (hive("convert", PUZZLE, "--to", name) for name in ("TXT", "text"))
    assert (as_txt.exit_code, as_txt.stdout) == (0, as_text.stdout)


@pytest.mark.parametrize(
    "name", ["undefined", "idna", "punycode", "unicode_escape", "hex", "\udcff"]
)
def test_what_is_no_text_encoding_is_a_bad_option(name):
    result = hive("validate", PUZZLE, "--encoding", name)
    assert (result.exit_code, "there is no text encoding" in result.stderr) == (2, True)


def test_a_puzzles_line_and_the_summary_lead_with_the_verdict():
    wrong = PUZZLE.read_text().replace('WinIn "2"', 'WinIn "1"').partition("\n\n")[0]
    line, summary = hive("verify", "-", input=wrong).stdout.splitlines()[-2:]
    assert line == "<stdin>: no-win, win in 1 ply (1 move), Base, 0 plies"
    assert summary == "0 of 1 puzzle proved, 1 no-win."


@pytest.mark.parametrize(
    ("other", "rest"),
    [(TYPO, "1 invalid game"), (SAMPLES / "game.txt", "1 game with no goal; 1 notice")],
)
def test_the_summary_of_a_failed_run_does_not_read_as_a_pass(other, rest):
    assert hive("verify", PUZZLE, other).stdout.endswith(f"Failed: 1 of 1 puzzle proved; {rest}.\n")


@pytest.mark.parametrize("name", COMMANDS)
def test_short_help_fits_one_screen(name):
    lines = hive(name, "-h").stdout.splitlines()
    assert len(lines) < 24
    assert any(line.startswith(f"Example: hive {name} ") for line in lines)
    assert f"{name} --help" in lines[-1]
    assert not any(line.startswith("  --player") for line in lines)


def test_format_points_to_to():
    result = hive("convert", PUZZLE, "--format", "pgn")
    assert (result.exit_code, "--to pgn" in result.stderr) == (2, True)


def test_fix_is_a_filter(here):
    broken = TYPO.read_bytes().replace(b"\n", b"\r\n")
    mended = broken.replace(b"bC1", b"bG1")
    for text in (broken, mended):
        result = hive("fix", "-", "-o", "-", input=text)
        assert (result.exit_code, result.stdout_bytes) == (0, mended)
    assert hive("fix", "-", "-o", "a.txt", input=broken).exit_code == 0
    assert Path("a.txt").read_bytes() == mended
    assert hive("fix", TYPO, "-o", "-").stdout.splitlines() == mended.decode().splitlines()


@pytest.mark.parametrize(
    ("data", "name"), [(b"\x28\xb5\x2f\xfd\x04\x58", "zstd"), (bz2.compress(b"wS1", 1), "bzip2")]
)
def test_an_archive_of_another_kind_is_named(data, name):
    assert f"a {name} archive (unpack it first)" in hive("validate", "-", input=data).stdout


@pytest.mark.parametrize(("method", "name"), [(9, "Deflate64"), (12, "bzip2"), (93, "zstd")])
def test_a_zip_with_another_method_is_named(here, method, name):
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("a.txt", "wS1")
        archive.infolist()[0].compress_type = method  # for the list at its end
    result = hive("validate", "a.zip")
    assert result.exit_code != 0
    assert f"packed with {name}, not deflate; unpack the archive first" in result.stdout
