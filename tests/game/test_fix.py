"""`hive fix`: what it repairs, and all that it must leave alone."""

import random

import pytest
from sheets import sheet, with_slips, with_some_of
from support import OPENING, SAMPLES, WON, hive, objects, one

import hivecli

GAME = one(WON)
SLIP = (SAMPLES / "broken/slip.txt").read_text()
WINS = [game for game in hivecli.read(SAMPLES / "games.pgn") if game.termination == "surround"]


def test_by_default_it_shows_a_diff_and_writes_nothing(here):
    (here / "a.txt").write_text(SLIP)
    result = hive("fix", "a.txt")
    assert "\n-7. wS2 bQ\\\n+7. wS2 bQ/\n" in result.stdout
    assert (result.exit_code, (here / "a.txt").read_text()) == (1, SLIP)


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_write_keeps_the_encoding_the_line_ends_and_the_layout(here, encoding, end):
    def data(text):
        text = '[White "Zoë"]\n\n' + text.replace("3. ", "{très bien}\t 3.   ", 1)
        return text.replace("\n", end).encode(encoding)

    (here / "a.txt").write_bytes(data(SLIP))
    named = ["--encoding", encoding] if encoding == "cp1252" else []
    assert hive("fix", "--write", "a.txt", *named).exit_code == 0
    assert (here / "a.txt").read_bytes() == data(SLIP.replace("7. wS2 bQ\\", "7. wS2 bQ/"))


def test_a_valid_file_is_never_touched(here):
    (here / "a.txt").write_text(WON)
    before = (here / "a.txt").stat()
    assert hive("fix", "--write", "a.txt").exit_code == 0
    assert (here / "a.txt").stat().st_ino == before.st_ino
    assert (here / "a.txt").stat().st_mtime_ns == before.st_mtime_ns


def changed(index, *new, count=1):
    return "\n".join([*GAME.moves[:index], *new, *GAME.moves[index + count :], "1-0"])


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        changed(6, "wS2 bQ\\"),
        changed(6, "wS2 /bQ"),
        changed(6, "wS1 bQ/"),
        changed(6, "bS2 bQ/"),
        changed(6, "wS2 bB/"),
        changed(6, "w52 bQ/"),
        changed(6, GAME.moves[7], GAME.moves[6], count=2),
        changed(6, GAME.moves[6], GAME.moves[6]),
        changed(1),
    ],
    ids=["slash", "side", "number", "colour", "bug", "look-alike", "swap", "doubled", "missing"],
)
def test_each_kind_of_slip(text):
    assert not all(game.is_valid for game in hivecli.parse(text))
    assert one(hivecli.fix(text).text).moves == GAME.moves


def test_repairs_that_tie_are_listed_and_not_written(here):
    text = "wS1\nbG1 -wS1\nwQ /wS1\n"
    (here / "a.txt").write_text(text)
    result = hive("fix", "--write", "a.txt")
    assert (result.exit_code, (here / "a.txt").read_text()) == (1, text)
    assert all(move in result.output for move in ("bG1 wS1-", "wQ wS1/", " wS1 "))


@pytest.mark.parametrize(
    ("text", "options", "why"),
    [
        (SLIP, ["--tries", 1], "gave up on game 1: the search reached its limit"),
        ("wA1 bQ-\nwA2 bQ-\n" * 2, [], "cannot repair game 1: no repair"),
    ],
    ids=["too few tries", "no repair"],
)
def test_a_sheet_that_is_not_repaired_is_left_alone_with_the_reason(here, text, options, why):
    (here / "a.txt").write_text(text)
    result = hive("fix", "--write", *options, "a.txt")
    assert (result.exit_code, (here / "a.txt").read_text()) == (1, text)
    assert why in result.stderr


def test_a_slip_that_leaves_the_game_legal_stays_when_another_is_mended():
    unseen = WON.replace("26. bS2 -bB1", "26. bA2 bS2\\")
    assert one(unseen).is_valid
    assert hivecli.fix(unseen.replace("7. wS2 bQ/", "7. wS2 bQ\\")).text == unseen


@pytest.mark.parametrize("seed", range(5))
def test_the_benchmark_can_make_each_slip_again_to_tell_it_from_a_wrong_edit(seed):
    written, faults = with_slips(random.Random(seed), GAME.moves, 2)
    first, second = with_some_of(GAME.moves, faults)
    assert faults[1].made(first, faults[1].at) == written
    assert len({tuple(moves) for moves in (GAME.moves, first, second, written)}) == 4


def test_validate_points_back_at_a_slip_that_was_legal():
    moves = [OPENING[0], "bG1 wS1-", *OPENING[2:]]
    (finding,) = one(moves).findings
    assert finding.ply == 3
    assert "`bG1 -wS1` at ply 2, on line 2" in " ".join(finding.help)


@pytest.mark.parametrize("moves", [1, 3])
def test_a_puzzles_goal_is_corrected_and_its_line_completed(moves):
    hop = next(hivecli.read(SAMPLES / "puzzles/beetle.txt")).board().hop()
    puzzle = one(hivecli.fix(f'[Position "{hop}"]\n[WinIn "{moves}"]\n\n1. wB1 wA1\n').text)
    assert (puzzle.goal, len(puzzle.solution), puzzle.verify().verdict) == (3, 3, "proved")


def test_json_has_an_object_for_each_game():
    assert len(objects(hive("fix", "-", "--format", "json", input=f"{SLIP}\n\n{WON}"))) == 2


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_it_is_idempotent_and_every_comment_stays_with_its_move(seed):
    """Each line gets a comment with odd spacing, which names the move that it follows."""
    rng = random.Random(seed)
    game = rng.choice(WINS)
    tags, _, moves = sheet(rng, game, game.moves, 1 + seed % 3).partition("\n\n")
    notes = {
        f"{' ' * rng.randrange(1, 4)}{{é{n}}}": line for n, line in enumerate(moves.splitlines())
    }
    text = f"{tags}\n\n" + "".join(f"{line}{note}\t\n" for note, line in notes.items())
    fixed = hivecli.fix(text.replace("\n", "\r\n"), guess=True)
    (done,) = fixed.games
    assert "is not made" not in done.reason
    assert hivecli.fix(fixed.text, guess=True).text == fixed.text
    assert "\n" not in fixed.text.replace("\r\n", "")
    said = " ".join(change.message for change in done.changes if change.kind == "changed")
    for note, line in notes.items():
        (now,) = [new for new in fixed.text.splitlines() if note in new]
        move = line.partition(" ")[2]
        assert now.endswith("\t")
        assert now.partition(" ")[2].startswith(move) or f"`{move}` should be" in said
