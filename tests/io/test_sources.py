"""Files, folders, archives, encodings and limits."""

import gzip
import io
import os
import sys
import zipfile

import pytest
from support import OPENING, REPEATED, SAMPLES, SHUFFLE, codes, hive, objects, one, process

import hivecli
from hivecli.diagnostics import limits
from hivecli.io.walk import Walk

TEXT = '[White "café-bot"]\n\n' + "\n".join(OPENING) + "\n"
SGF = (SAMPLES / "game.sgf").read_bytes()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("content", "words", "code"),
    [
        (b"", "the file is empty", 2),
        (b"Date: today\n\nJust a few words.\n", "no game found", 2),
        (bytes(range(256)) * 4, "binary file", 2),
        (b"%PDF-1.4", "a PDF document", 2),
        (b'[Event "x"]\n\n1. e4 e5 2. Nf3 1-0\n', "a chess game", 2),
        (b"(;GM[1]FF[4]SZ[19];B[pd];W[dp])", "a record of Go", 2),
        (b"(;FF[4]SZ[19];B[pd];W[dp])", "not a record of Hive", 2),
        (b'{"name": "x"}', "not a Hive game", 2),
        (SGF[:700], "cut short", 1),
        (zipped({"a.sgf": SGF})[:300], "the archive is damaged", 2),
        (
            zipped({"a.sgf": SGF}, zipfile.ZIP_STORED).replace(b"Done", b"Dona"),
            "the archive is damaged",
            2,
        ),
        (zipped({"[Content_Types].xml": ""}), "Office document", 2),
        (gzip.compress(SGF)[:200], "the archive is damaged", 2),
        (None, "no such file", 2),
    ],
    ids=range(14),
)
def test_what_is_not_a_record_fails_with_its_cause(here, content, words, code):
    if content is not None:
        (here / "input").write_bytes(content)
    alone = hive("validate", "input")
    assert (alone.exit_code, words in alone.stdout) == (code, True)
    beside_a_game = hive("validate", "input", SAMPLES / "game.txt")
    assert (beside_a_game.exit_code != 0, "1 valid" in beside_a_game.stdout) == (True, True)
    for command in (
        "convert --to pgn",
        "verify",
        "print",
        "moves",
        "solve --plies 1",
        "mine",
        "stats",
    ):
        result = hive(*command.split(), "input")
        assert (result.exit_code, words in result.output) == (code, True), command
    assert hive("diff", "input", SAMPLES / "game.txt").exit_code == code


def test_a_folder_with_no_records(here):
    (here / "photo.png").write_bytes(b"")
    result = hive("validate", ".")
    assert (result.exit_code, result.stdout) == (2, "No game found; 1 other file skipped.\n")


def test_folders_and_nested_archives_with_a_macs_litter(here):
    inner = zipped({"b.txt": TEXT, "c.sgf.gz": gzip.compress(SGF)})
    litter = {
        "__MACOSX/._a.sgf": b"\0\5\26\7",
        ".DS_Store": b"\0",
        "LICENSE.txt": "Words.",
        "dir/": "",
    }
    (here / "sub").mkdir()
    (here / "sub/x.zip").write_bytes(zipped({"dir/a.SGF": SGF, "in.zip": inner, **litter}))
    (here / "sub/loop").symlink_to(here)
    result = hive("validate", "--format", "json", ".")
    sources = [report["source"] for report in objects(result)]
    assert sources == [
        f"{os.path.join('.', 'sub', 'x.zip')}!{name}"
        for name in ("dir/a.SGF", "in.zip!b.txt", "in.zip!c.sgf.gz")
    ]
    assert (result.exit_code, result.stderr) == (0, "3 games: 3 valid; 3 other files skipped.\n")


def test_whatever_is_printed_as_a_source_opens_that_game(here):
    inner = zipped({"b!.txt": "wG1", "c.txt.gz": gzip.compress(b"wA1")})
    members = {"dir/a.txt": "wS1", "dir/in.zip": inner, "a.txt": "wB1", "notes": "wQ"}
    (here / "x!y.zip").write_bytes(zipped(members))
    (here / "z.zip.gz").write_bytes(gzip.compress(inner))
    games = list(hivecli.read("."))
    assert len(games) == 6
    for game in games:
        assert [(g.source, g.moves) for g in hivecli.read(game.source)] == [
            (game.source, game.moves)
        ]
    for member, moves in (("dir/in.zip", "wG1 wA1"), ("dir", "wS1 wG1 wA1"), ("notes", "wQ")):
        assert [g.moves[0] for g in hivecli.read(f"x!y.zip!{member}")] == moves.split()
    assert list(Walk([".txt"]).files(["x!y.zip!a.txt"])) == ["x!y.zip"]
    (here / "x!y.zip!a.txt").write_text("wL")
    assert next(hivecli.read("x!y.zip!a.txt")).moves == ["wL"]


@pytest.mark.parametrize("path", ["x.zip!b.txt", "x.zip!a", "x.zip!a.txt!c.txt", "a.txt!a.txt"])
def test_a_member_that_is_not_there_is_missing(here, path):
    (here / "x.zip").write_bytes(zipped({"a.txt": "wS1"}))
    (here / "a.txt").write_text("wS1")
    result = hive("validate", path)
    assert (result.exit_code, result.stdout.startswith(path), "[missing]" in result.stdout) == (
        2,
        True,
        True,
    )


def test_a_walk_tells_what_it_skips_and_why(here):
    (here / ".git").mkdir()
    (here / "x.zip").write_bytes(zipped({"a.txt": "wS1", "README.txt": ""}))
    for name in (".git/a.txt", ".b.txt", "c.png"):
        (here / name).write_text("wS1")
    told = {}
    walk = Walk([".txt"], on_skip=lambda name, why: told.update({name.replace("\\", "/"): why}))
    assert len(list(walk.sources(["."]))) == 1
    assert (walk.skipped, told) == (
        4,
        {
            "./.b.txt": "it is hidden, or is a program's own",
            "./.git/a.txt": "it is in a hidden folder",
            "./c.png": "its extension is not that of a record",
            "./x.zip!README.txt": "it is a README or a licence",
        },
    )


@pytest.mark.slow
@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda data: zipped({"a.sgf": data})])
def test_standard_input(pack):
    assert process("validate", "-", input=pack(SGF)).stdout.endswith(b"1 game: 1 valid.\n")


def test_zip64_and_an_archive_comment(here, monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 10)
    with zipfile.ZipFile("big.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = b"a comment"
        for name in ("a.sgf", "b.sgf"):
            archive.writestr(name, SGF)
    assert b"PK\x06\x06" in (here / "big.zip").read_bytes()
    assert [game.status for game in hivecli.read("big.zip")] == ["valid"] * 2


def test_a_damaged_member_does_not_hide_the_next(here):
    data = zipped({"a.sgf": SGF, "b.txt": TEXT}, zipfile.ZIP_STORED).replace(b"Done", b"Dona")
    (here / "x.zip").write_bytes(data)
    assert [codes(game) for game in hivecli.read("x.zip")] == [["unreadable"], []]


def test_game_picks_one_of_many():
    (report,) = objects(hive("validate", "--format", "json", "--game", 3, SAMPLES / "games.pgn"))
    assert (report["game"], report["game_type"]) == (3, "Base+P")
    assert hive("validate", "--game", 9, SAMPLES / "games.pgn").exit_code == 2


def test_an_unsupported_game_fails_only_alone_or_when_strict(here):
    (here / "u.sgf").write_text("(;GM[27]SU[hive-ultimate])")
    assert hive("validate", "u.sgf").exit_code == 2
    assert hive("validate", "u.sgf", SAMPLES / "game.txt").exit_code == 0
    assert hive("validate", "--strict", "u.sgf", SAMPLES / "game.txt").exit_code == 1


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)}) if depth > 1 else zipped({"a.sgf": SGF})


PAST_A_LIMIT = {
    "characters": lambda: b"wS1 {" + b"x" * limits.GAME_CHARACTERS + b"}",
    "other items": lambda: b"(;GM[27]" + b"(;" * 900_000,
    "plies": lambda: "\n".join(REPEATED + SHUFFLE * (limits.PLIES // 4)).encode(),
    "variations are nested": lambda: b"wS1 " + b"(wS1 " * 100_000,
    "archives are nested": lambda: nested(limits.ARCHIVE_DEPTH + 1),
    "400 times": lambda: zipped({"a.uhp": b"wS1;bG1 -wS1\n" * 3_000_000}),
    "times its size": lambda: gzip.compress(b"wS1;bG1 -wS1\n" * 3_000_000),
    "JSON is nested": lambda: b'{"moves": ' + b"[" * 100_000,
    "a win in": lambda: b'[WinIn "500"]\nwS1',
}


@pytest.mark.slow
@pytest.mark.parametrize("words", PAST_A_LIMIT)
def test_past_a_limit_the_refusal_names_it_within_capped_memory_and_time(here, words):
    resource = pytest.importorskip("resource")

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    (here / "input").write_bytes(PAST_A_LIMIT[words]())
    result = process("validate", "input", preexec_fn=cap, text=True)
    assert (result.returncode, result.stderr) == (2, "")
    assert "error[limit]" in result.stdout
    assert words in result.stdout


def test_an_archive_over_the_size_limit(here):
    with open("big.zip", "wb") as file:
        file.write(b"PK\x03\x04")
        file.truncate(limits.ARCHIVE_BYTES + 1)
    assert "limit of 4 GiB" in hive("validate", "big.zip").stdout


@pytest.mark.slow
def test_just_within_the_limits(here):
    assert one(REPEATED + SHUFFLE * ((limits.PLIES - len(REPEATED)) // 4)).status == "valid"
    depth = limits.VARIATION_DEPTH
    moves = (REPEATED + SHUFFLE * depth)[: depth + 2]
    text = moves[0] + "".join(f" {move} ({move}" for move in moves[1:-1]) + ")" * depth
    for format in ("pgn", "sgf", "json"):
        assert one(one(text).write(format)).plies == one(text).plies
    (here / "x.zip").write_bytes(nested(limits.ARCHIVE_DEPTH))
    assert hive("validate", "x.zip").exit_code == 0


AWKWARD = {
    "remarks": lambda: "wS1\n" + "# x," * 400_000,
    "spaces": lambda: "Base;InProgress;White[1];" + " " * 1_900_000 + "wS1",
    "nested comments": lambda: "wS1 {" + "{a}" * 660_000 + "}",
    "empty values": lambda: "(;GM[27]SU[Hive]XX" + "[]" * 990_000 + ")",
    "open braces": lambda: "wS1\n" + "{\n" * 900_000,
    "open tags": lambda: '[a "' * 450_000,
    "json": lambda: '{"moves": [' + "[]," * 600_000 + "[]]}",
}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it limits a process's memory")
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_text_is_read_within_150_mb(here, name):
    """The cap on processor time only ends a run that would otherwise take hours."""
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (150 << 20, 150 << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    (here / "input").write_text(AWKWARD[name]())
    result = process("validate", "-j1", "input", preexec_fn=cap, text=True)
    assert (result.returncode in (0, 1, 2), result.stderr) == (True, "")
    assert "1 game" in result.stdout
