"""The two promises: what each release documented works, and what it wrote opens whole."""

import json
import re
import shutil

import pytest
from support import ROOT, hive
from test_docs import blocks, check_commands, check_python, checkout  # noqa: F401

import hivecli

RELEASED = ROOT / "tests/released"
PAGES = [RELEASED / "5ca61d3/manual.md", *sorted(RELEASED.glob("72b99d6/manual/*.md"))]
FILES = {
    f"{listing.parent.name}/files/{name}": games
    for listing in RELEASED.glob("*/files.json")
    for name, games in json.loads(listing.read_text("utf-8")).items()
}


def as_then_worded(output):
    """A sentence now gives a length in moves too. Sentences are no part of the promises."""
    return re.sub(r" \(\d+ moves?( each)?\)", "", output)


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_the_commands_of_its_manual(checkout, page):  # noqa: F811
    check_commands(page, as_then_worded)


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_the_python_of_its_manual(checkout, page):  # noqa: F811
    check_python(page)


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
    # Release 5ca61d3 knew no defences, so its lists end before that.
    assert [held_by(game) for game in games] == [[*listed, False][:10] for listed in FILES[name]]


@pytest.mark.slow
def test_a_baseline_that_it_wrote(here, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED / "72b99d6/baseline", here / "copy"))
    check = ["verify", "--strict", "games", "--baseline", "known.tsv"]
    result = hive(*check)
    assert (result.exit_code, "15 failures in the baseline" in result.stdout) == (0, True)
    assert "excuses 2 games" in result.stderr
    assert "lists 15 failures" in hive(*check, "--update-baseline").stderr
    result = hive(*check)
    assert (result.exit_code, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("name", "length"),
    [("Analysis", 4), ("Fix", 7), ("Fixed", 2), ("Mark", 3), ("Ply", 4), ("Proof", 5)],
)
def test_a_tuple_unpacks_as_it_did(name, length):
    assert len(getattr(hivecli, name)._fields) == length
