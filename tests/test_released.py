"""The two promises: what release 5ca61d3 documented works, and what it wrote opens whole."""

import json

import pytest
from support import ROOT
from test_docs import check_commands, check_python, checkout  # noqa: F401

import hivecli

RELEASED = ROOT / "tests/released/5ca61d3"
FILES = json.loads((RELEASED / "files.json").read_text())


@pytest.mark.slow
def test_the_commands_of_its_manual(checkout):  # noqa: F811
    check_commands(RELEASED / "manual.md")


def test_the_python_of_its_manual(checkout):  # noqa: F811
    check_python(RELEASED / "manual.md")


@pytest.mark.parametrize("name", FILES)
def test_a_file_that_it_wrote(name):
    games = list(hivecli.read(RELEASED / "files" / name))
    assert {finding.code for game in games for finding in game.findings} <= {"piece-order"}
    found = [
        [
            g.game_type,
            g.tags,
            g.result,
            g.termination,
            g.comments,
            g.plies,
            g.goal,
            g.solution,
            g.board().hop(),
        ]
        for g in games
    ]
    assert json.loads(json.dumps(found)) == FILES[name]
