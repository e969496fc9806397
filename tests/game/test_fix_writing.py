"""What `hive fix` writes: notes stay with their moves, and "fixed" is said only of what is."""

import gzip
import shutil
from pathlib import Path

import pytest
from support import SAMPLES, WON, hive, objects, one

import hivecli
from hivecli.diagnostics.findings import Edit
from hivecli.game.repair.rewrite import Rewriter

SLIP = (SAMPLES / "broken/slip.txt").read_text()
MENDED = SLIP.replace("7. wS2 bQ\\", "7. wS2 bQ/")
SWAPPED = "wS1\nbG1 -wS1\nbQ -bG1? {early}\nwQ wS1-! {solid}\nwA1 wQ-\n"


@pytest.fixture
def rewritten(shared, here):
    """The text of a shared case after `fix --write`, which is given the file twice."""

    def rewrite(name):
        path = Path(shutil.copyfile(shared / "cases/rewriting" / name, name))
        assert hive("fix", "--write", path, path).exit_code == 0
        return path.read_text("utf-8")

    return rewrite


def test_a_file_that_is_named_twice_is_written_once(rewritten):
    assert rewritten("doubled-line.txt") == "wS1\nbG1 -wS1\nwQ wS1-\n"


def test_swapped_moves_take_their_notes_along(rewritten):
    assert rewritten("swapped-notes.txt").splitlines()[2:4] == [
        "wQ wS1-! {White is solid}",
        "bQ -bG1? {Black is too early}",
    ]


def test_a_comment_of_two_lines_moves_whole(rewritten):
    text = rewritten("swapped-long-comment.txt")
    assert text.endswith("\n3. wQ wS1-\n4. bQ -bG1 {two\nlines}\n5. wA1 wQ-\n")


def test_a_solution_in_a_tag_keeps_its_comment_and_its_try(rewritten):
    puzzle = one(rewritten("solution-tag-notes.txt"))
    key, attempt = puzzle.root.children
    assert (key.comments, attempt.annotation, attempt.comments) == (["the key"], "?", ["a try"])
    assert (len(puzzle.solution), puzzle.verify().verdict) == (3, "proved")


def test_a_remark_stays_on_its_ply_when_a_solution_grows(rewritten):
    puzzle = one(rewritten("goal-remark.txt"))
    (key,) = puzzle.root.children
    assert (key.comments, len(puzzle.solution)) == (["the key"], 3)
    assert (puzzle.goal, puzzle.verify().verdict) == (3, "proved")


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda text: text.partition(" {")[0], "it would lose or misplace"),
        (lambda text: text.removesuffix("}"), "it would"),
        (lambda text: text.replace("-bG1", "wS1\\"), "it would make a new error"),
    ],
    ids=["a note dropped", "a comment torn", "a move spoiled"],
)
def test_an_edit_that_makes_a_record_worse_is_never_written(here, monkeypatch, spoil, why):
    swap = Rewriter._swap
    monkeypatch.setattr(
        Rewriter, "_swap", lambda *args: [Edit(a, b, spoil(text)) for a, b, text in swap(*args)]
    )
    Path("a.txt").write_text(SWAPPED)
    result = hive("fix", "--write", "a.txt")
    assert (result.exit_code, Path("a.txt").read_text()) == (1, SWAPPED)
    assert f"the likeliest repair is not made, since {why}" in result.stderr


def test_it_says_fixed_only_of_what_it_wrote(here):
    Path("a.txt").write_text(SLIP)
    Path("b.txt.gz").write_bytes(gzip.compress(SLIP.encode()))
    for args, code, summary in [
        (["a.txt"], 1, "1 can be fixed with --write"),
        (["--write", "b.txt.gz"], 1, "1 with a repair that is not written"),
        (["--write", "a.txt"], 0, "1 fixed"),
        (["--write", "a.txt"], 0, "1 with nothing to fix"),
    ]:
        result = hive("fix", *args)
        assert (result.exit_code, result.stderr.endswith(f"1 game: {summary}\n")) == (code, True)


def test_another_output_gets_the_repaired_file(here):
    Path("a.txt").write_text(SLIP)
    assert hive("fix", "a.txt", "-o", "b.txt").exit_code == 0
    assert (Path("a.txt").read_text(), Path("b.txt").read_text()) == (SLIP, MENDED)


@pytest.mark.slow
@pytest.mark.parametrize("choose", [None, 2])
def test_python_does_what_the_command_does(here, choose):
    games = [SLIP, WON, WON.replace("10. bA1 -bG1", "10. ???"), "wS1\nbQ wS1\nwQ wQ\n(("]
    text = "".join(f'[Round "{n}"]\n\n{game}\n\n' for n, game in enumerate(games))
    for name in "ab":
        Path(f"{name}.txt").write_text(text)
    options = ["--choose", choose] if choose else []
    printed = objects(hive("fix", "--write", "--format", "json", *options, "a.txt"))
    in_a_file, in_a_string = (
        hivecli.fix_file("b.txt", choose=choose),
        hivecli.fix(text, choose=choose),
    )
    assert text != Path("a.txt").read_text() == Path("b.txt").read_text() == in_a_string.text
    outcomes = ["fixed", "untouched", "fixed" if choose else "tied", "unfixed"]
    assert [done["outcome"] for done in printed] == outcomes
    for fixes in (in_a_file, in_a_string.games):
        for done, shown in zip(fixes, printed, strict=True):
            fields = done.as_dict().keys() - {"source", "written"}
            assert {k: done.as_dict()[k] for k in fields} == {k: shown[k] for k in fields}
    assert [done.written for done in in_a_file] == [done["written"] for done in printed]
    assert not any(done.written for done in in_a_string.games)


def test_python_is_told_of_a_file_that_cannot_be_written(here):
    Path("a.txt.gz").write_bytes(gzip.compress(SLIP.encode()))
    with pytest.raises(hivecli.HiveError, match="is not written: it is packed"):
        hivecli.fix_file("a.txt.gz")
