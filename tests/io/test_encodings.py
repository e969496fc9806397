"""No encoding is guessed, and no letter that could not be read is written."""

import codecs
from pathlib import Path

import pytest
from support import OPENING, SAMPLES, WON, codes, hive, objects, one

import hivecli

MOVES = "\n".join(OPENING) + "\n"
TEXT = '[White "Иван"]\n\n' + MOVES
PUZZLE = (SAMPLES / "puzzles/beetle.txt").read_text()
SLIP = (SAMPLES / "broken/slip.txt").read_text()


def won_by(name):
    game = one(WON)
    game.tags["White"] = name
    return game.write("text")


def puzzle_by(name):
    game = one(PUZZLE)
    game.tags["White"] = name
    return game.write("text")


def save(text, name="old.txt"):
    Path(name).write_bytes(text.encode("cp1251"))
    return name


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("named", [None, "cp1252"])
def test_a_byte_order_mark_settles_the_encoding(here, encoding, newline, named):
    Path("game").write_bytes(f"\ufeff{TEXT}".replace("\n", newline).encode(encoding))
    (game,) = hivecli.read("game", encoding=named)
    assert (game.tags, game.moves, game.findings) == ({"White": "Иван"}, OPENING, [])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251", "koi8_r", "cp866", "utf-16-le", "sjis"])
def test_an_encoding_can_be_named(here, encoding):
    Path("game").write_bytes(TEXT.encode(encoding))
    assert '"Иван"' in hive("convert", "game", "--encoding", encoding, "--to", "text").stdout


def test_a_letter_may_lie_across_two_blocks(here):
    Path("game").write_bytes(f"# x{'я' * 70_000}\n{MOVES}".encode())
    assert next(hivecli.read("game")).findings == []


def test_an_sgf_states_its_encoding(here):
    save('(;GM[27]CA[windows-1251]SU[hive]P0[id "бот"])', "game")
    assert next(hivecli.read("game")).tags == {"White": "бот"}


def test_our_sgf_says_that_it_is_utf_8(here):
    game = one(f'[CA "windows-1251"]\n{TEXT}')
    Path("game").write_text(game.write("sgf"), "utf-8")
    assert "CA[UTF-8]" in Path("game").read_text("utf-8")
    assert next(hivecli.read("game")).tags == game.tags


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (TEXT.encode("utf-16-le"), "--encoding utf-16-le"),
        (TEXT.encode("utf-32"), "UTF-32 file (save it as UTF-8)"),
        (codecs.BOM_UTF16_LE + b"w", "not valid UTF-16LE"),
        (b"1. wS1\0\n2. bG1 -wS1", "binary file"),
    ],
    ids=range(4),
)
def test_what_cannot_be_read_says_why(here, data, words):
    Path("game").write_bytes(data)
    result = hive("validate", "game")
    assert (result.exit_code, words in result.stdout) == (2, True)


def test_the_notice_is_on_its_line_and_the_moves_are_checked(here):
    save(f'[White "a"]\n\n{MOVES}\n[Black "b"]\n# {"x" * 200_000}\n[White "Иван"]\n\n{MOVES}')
    first, second = hivecli.read("old.txt")
    (notice,) = second.findings
    assert (first.findings, second.moves) == ([], OPENING)
    assert (notice.code, notice.line, notice.column) == ("encoding", len(OPENING) + 6, 9)
    result = hive("validate", "old.txt")
    assert (result.exit_code, "--encoding cp1252" in result.stdout) == (0, True)
    assert hive("validate", "old.txt", "--strict").exit_code == 1


def test_an_illegal_move_is_still_found(here):
    assert codes(next(hivecli.read(save("# Иван\n" + SLIP)))) == ["movement", "encoding"]


def test_a_replacement_character_is_a_letter_like_any_other():
    assert "\ufffd" in one(TEXT.replace("Иван", "\ufffd")).write("pgn")


@pytest.mark.parametrize(
    "command",
    [
        *(f"convert --to {format} -o out" for format in ("text", "pgn", "sgf", "json")),
        "convert --to pgn",
        "convert --to pgn --ignore encoding -o out",
        "convert --to pgn --detach --out-dir out",
        "convert --to pgn --ply 3 --split out",
        "annotate --plies 1 -o out.txt",
        "mine --plies 1 -o out.txt",
        "solve --ply -1 --plies 1 -o out.txt",
        *(f"print -o out.{extension}" for extension in ("txt", "svg", "png", "html", "md")),
        "print --out-dir out",
        "print --format text --out-dir out",
        "list -o out.txt",
        "list --format json",
        "list --positions --columns white -o out.csv",
        "stats -o out.csv",
    ],
)
def test_no_command_writes_letters_that_it_could_not_read(here, command):
    result = hive(*command.split(), save(won_by("Иван")))
    assert (result.exit_code > 0, result.stdout) == (True, "")
    assert "is left out: it has bytes that are not UTF-8" in result.stderr
    assert [path.name for path in here.rglob("*") if path.is_file()] == ["old.txt"]


@pytest.mark.slow
def test_a_book_leaves_out_that_puzzle(here):
    result = hive("book", save(puzzle_by("Иван")), SAMPLES / "puzzles", "-o", "book.html")
    assert (result.exit_code, "old.txt, game 1 is left out" in result.stderr) == (1, True)
    assert "\ufffd" not in Path("book.html").read_text("utf-8")


@pytest.mark.parametrize(
    "text",
    [f"Партия\n{MOVES}", f"{MOVES}{{ход}}", "wS1 (wA1 {ход})", f"# ход\n{MOVES}"],
    ids=range(4),
)
def test_a_comment_is_refused_as_a_tag_is(here, text):
    assert "left out" in hive("convert", save(text), "--to", "json").stderr


def test_the_other_games_are_written(here):
    result = hive("convert", save(f"{TEXT}\n{TEXT.replace('Иван', 'Ivan')}"), "--to", "json")
    assert (result.exit_code, [g["tags"] for g in objects(result)]) == (1, [{"White": "Ivan"}])


@pytest.mark.parametrize(
    "command",
    [
        "convert --to uhp",
        "convert --to pgn --drop-tag White",
        "convert --to pgn --set-tag White=Ivan",
        "list --columns plies --format csv",
        "explore",
    ],
)
def test_what_holds_none_of_those_words_is_written(here, command):
    assert hive(*command.split(), save(TEXT), "-o", "out").exit_code == 0
    assert Path("out").read_bytes().isascii()


@pytest.mark.parametrize("command", ["list", "stats", "print"])
def test_the_screen_shows_where_the_letters_are(here, command):
    result = hive(command, save(TEXT))
    assert (result.exit_code, "\ufffd" * 4 in result.stdout) == (0, True)
    assert "encoding" in result.stderr


def test_a_filter_says_why_a_name_did_not_match(here):
    assert "give --encoding" in hive("list", save(TEXT), "--player", "Иван").stderr


def test_an_input_is_replaced_only_once_its_encoding_is_named(here):
    before = Path(save(f"{TEXT}\n{TEXT.replace('Иван', 'Ivan')}", "club.pgn")).read_bytes()
    command = ("convert", "club.pgn", "-o", "club.pgn")
    assert (hive(*command).exit_code, Path("club.pgn").read_bytes()) == (1, before)
    assert hive(*command, "--encoding", "cp1251").exit_code == 0
    assert "Иван" in Path("club.pgn").read_text("utf-8")


def test_fix_leaves_that_game_alone(here):
    before = Path(save(f'[White "Иван"]\n\n{SLIP}')).read_bytes()
    result = hive("fix", "--write", "old.txt")
    assert (result.exit_code > 0, Path("old.txt").read_bytes()) == (True, before)
    assert "--encoding" in result.stderr


def test_fix_keeps_the_bytes_of_the_other_games(here):
    before = Path(save(f'{TEXT}\n[White "Ivan"]\n\n{SLIP}')).read_bytes()
    assert hive("fix", "--write", "old.txt").exit_code == 0
    assert Path("old.txt").read_bytes() == before.replace(b"7. wS2 bQ\\", b"7. wS2 bQ/")


@pytest.mark.parametrize(
    "write",
    [
        lambda game: game.write("pgn"),
        lambda game: game.copy().write("sgf"),
        lambda game: game.draw("html"),
        lambda game: hivecli.publish(game, "site"),
        lambda game: hivecli.book([game]),
        lambda game: list(hivecli.rows([game])),
        lambda game: hivecli.statistics([game]),
    ],
    ids=range(7),
)
def test_python_refuses_too(here, write):
    with pytest.raises(hivecli.HiveError, match="not UTF-8"):
        write(next(hivecli.read(save(puzzle_by("Иван")))))


def test_python_may_put_the_words_right(here):
    game = next(hivecli.read(save(TEXT)))
    game.tags["White"] = "Иван"
    assert "Иван" in game.write("pgn")
