"""The two promises: what each release documented works, and what it wrote opens whole."""

import json
import re
import shutil

import pytest
from support import ROOT, hive, tree_of, without_own_notes
from support.manual import MANUAL_PAGES, blocks, check_commands, check_python

import hivecli

RELEASED = ROOT / "tests/released"
PAGES = sorted([*RELEASED.glob("*/manual.md"), *RELEASED.glob("*/manual/*.md")])
# The examples that a later version breaks on purpose, as CHANGELOG.md says. Under its page and
# its command, each has what it showed, and what it shows now. The pages never change.
UNLABELLED = r"""
      / \
     / * \
    |[bQ ]|
   / \   /
  /   \ /
 |[bG1]|
  \   / \
   \ /   \
(o) | wS1 |
   / \   /
  / @ \ /
 | wQ  | (o)
  \   /
   \ /

* moved last   @ the piece   o can go here
"""
LABELLED = r"""
       / \
      / * \
     |[bQ ]|
    / \   /
   /   \ /
  |[bG1]|
   \   / \
 (o)\ /   \
-wS1 | wS1 |
    / \   /
   / @ \ /(o)
  | wQ  |wS1\
   \   /
    \ /

* moved last   @ the piece   o can go here
Type wQ, then one of these places: wS1\  -wS1
"""
LABELS = {"hive print samples/game.txt --ply 4 --piece wQ --ascii": (UNLABELLED, LABELLED)}
CHANGED = dict.fromkeys(
    ["0.1.0/manual.md", "0.2.0/manual/commands.md", "0.3.0/manual/commands.md"], LABELS
)
# The same for a line that has changed wherever it is shown: the last two lines of `verify`.
CHANGED_EVERYWHERE = {
    r"\d+ games?: \d+ valid(;.*)?\. (\d+ of \d+ puzzles? proved.*)\.": r"\2\1.",
    r"valid, (.*), (win in .*): (wrong-solution)": r"\3, \2, \1",
}
FILES = {
    f"{listing.parent.name}/files/{name}": games
    for listing in RELEASED.glob("*/files.json")
    for name, games in json.loads(listing.read_text("utf-8")).items()
}


def as_then_worded(output):
    """A sentence now gives a length in moves too. Sentences are no part of the promises."""
    return re.sub(r" \(\d+ moves?( each)?\)", "", output)


def name_of(page):
    return page.relative_to(RELEASED).as_posix()


def as_it_is_now(page, folder):
    """A copy of a page, with the changes that were made on purpose."""
    text = page.read_text("utf-8")
    for command, (old, new) in CHANGED.get(name_of(page), {}).items():
        assert old in text[text.index(f"$ {command}\n") :]
        before, line, after = text.partition(f"$ {command}\n")
        text = before + (line + after).replace(old, new, 1)
    for old, new in CHANGED_EVERYWHERE.items():
        text = re.sub(old, new, text)
    (folder / page.name).write_text(text, "utf-8")
    return folder / page.name


def pages_with_commands_of_their_own():
    """A page is left out if a later manual has each of its examples, word for word."""
    shown = {block for page in MANUAL_PAGES for block in blocks(page, "console")}
    for page in reversed(PAGES):
        if not shown.issuperset(blocks(page, "console")):
            yield page
        if name_of(page) not in CHANGED:
            shown.update(blocks(page, "console"))


@pytest.mark.slow
@pytest.mark.parametrize("page", list(pages_with_commands_of_their_own()), ids=name_of)
def test_the_commands_of_its_manual(checkout, page, tmp_path_factory):
    reworded = str if name_of(page).startswith("0.3.0") else as_then_worded
    check_commands(as_it_is_now(page, tmp_path_factory.mktemp("manual")), reworded)


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=name_of)
def test_the_python_of_its_manual(checkout, page):
    check_python(page)


def test_the_records_of_its_manual():
    records = [record for page in PAGES for record in blocks(page, "hive")]
    assert len(records) >= 3
    assert [record for record in records if hive("validate", "-", input=record).exit_code] == []


def held_by(game):
    """As files.json lists it, which is what that release itself read from the file."""
    has_short_hands = "hand" in game.tags.get("Setup", "")
    position = game.board().key() if has_short_hands else game.board().hop()
    facts = [game.game_type, game.tags, game.result, game.termination, game.comments, game.plies]
    return json.loads(json.dumps([*facts, game.goal, game.solution, position, game.defends]))


@pytest.mark.parametrize("name", sorted(FILES))
def test_a_file_that_it_wrote(name):
    games = list(hivecli.read(RELEASED / name))
    assert {finding.code for game in games for finding in game.findings} <= {"piece-order"}
    # Release 0.1.0 knew no defences, so its lists end before that.
    assert [held_by(game) for game in games] == [[*listed, False][:10] for listed in FILES[name]]


@pytest.mark.slow
def test_a_baseline_that_it_wrote(here, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED / "0.2.0/baseline", here / "copy"))
    check = ["verify", "--strict", "games", "--baseline", "known.tsv"]
    result = hive(*check)
    assert (result.exit_code, "15 failures in the baseline" in result.stdout) == (0, True)
    assert "excuses 2 games" in result.stderr
    assert "lists 15 failures" in hive(*check, "--update-baseline").stderr
    result = hive(*check)
    assert (result.exit_code, result.stderr) == (0, "")


def test_a_baseline_of_0_3_0(here, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED / "0.3.0/baseline", here / "copy"))
    check = ["verify", "--strict", "games", "--baseline", "known.tsv"]
    result = hive(*check)
    assert (result.exit_code, result.stderr) == (0, "")
    assert "8 failures in the baseline" in result.stdout
    before = keys_in(here / "copy/known.tsv")
    assert (hive(*check, "--update-baseline").exit_code, len(before)) == (0, 8)
    assert keys_in(here / "copy/known.tsv") == before


def keys_in(baseline):
    return re.findall(r"(?m)^\w{20}\t\S+\t\S+", baseline.read_text("utf-8"))


def test_the_notes_that_0_3_0_signed_are_known():
    games = list(hivecli.read(RELEASED / "0.3.0/annotated.txt"))
    assert [game.findings for game in games] == [[], [], []]
    for game in games:
        assert any("[%hive " in text for node in game.main_line() for text in node.comments)
        assert all(node.is_plain for node in tree_of(without_own_notes(game)).root.walk()[1:])


def test_a_site_of_0_3_0_is_published_again_at_the_same_addresses(checkout):
    site = shutil.copytree(RELEASED / "0.3.0/site", checkout / "site")

    def addresses():
        return sorted(path.relative_to(site) for path in site.rglob("[!.]*.*"))

    before = addresses()
    result = hive(
        "print", "samples/games.pgn", "--game", "1-2", "--out-dir", "site", "--title", "New"
    )
    assert (result.exit_code, result.stderr) == (0, "hive: 2 games written to site\n")
    assert (addresses(), len(before)) == (before, 7)
    assert "<title>New" in (site / "index.html").read_text("utf-8")


def test_a_ply_and_a_fixed_text_unpack_as_they_did():
    assert (len(hivecli.Ply._fields), len(hivecli.Fixed._fields)) == (4, 2)
