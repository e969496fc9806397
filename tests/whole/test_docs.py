"""Runs the commands and the Python shown in the manual, and checks what they are said to print."""

import re
import subprocess
import sys

import pytest
from support import ROOT, SAMPLES, hive
from support.manual import MANUAL_PAGES, blocks, check_commands, check_python

import hivecli
from hivecli.cli import COMMANDS, cli
from hivecli.diagnostics import limits
from hivecli.diagnostics.codes import CODES
from hivecli.puzzles.themes import THEMES

MANUAL = "\n".join(page.read_text("utf-8") for page in MANUAL_PAGES)


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [p for p in MANUAL_PAGES if blocks(p, "console")], ids=lambda p: p.name
)
def test_shown_commands(checkout, page):
    check_commands(page)


@pytest.mark.slow
def test_shown_python(checkout):
    check_python(ROOT / "docs/api.md")


def test_shown_records_are_valid():
    records = [block for page in MANUAL_PAGES for block in blocks(page, "hive")]
    assert len(records) >= 3
    for record in records:
        assert hive("verify", "--ignore", "no-goal", "-", input=record).exit_code == 0, record


def test_the_picture_is_current():
    drawn = hive("print", SAMPLES / "games.pgn", "--game", 2, "--ply", 22, "--format", "svg").stdout
    assert (ROOT / "docs/board.svg").read_text("utf-8") == drawn


def test_the_picture_of_the_places_is_true():
    """On a board, x grows east and y north-west."""
    picture = (ROOT / "docs/places.svg").read_text("utf-8")
    labels = re.findall(r'<text x="([\d.]+)" y="(\d+)" font-family="monospace"[^>]*>(.*)<', picture)
    (middle_x, middle_y, _), *around = labels
    assert len(around) == 6
    for left, top, place in around:
        board = hivecli.Game(position=f"bQ; wQ {place}").board()
        spots = {pile[0]: spot for spot, pile in board.stacks().items()}
        x, y = (spots["wQ"][n] - spots["bQ"][n] for n in range(2))
        east, north = float(left) - float(middle_x), int(middle_y) - int(top)
        assert (round(east / 40), round(north / 69)) == (2 * x - y, y)


def test_every_link_leads_somewhere():
    for page in MANUAL_PAGES:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")) if anchor else []
            anchors = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
            assert not anchor or anchor in anchors, (page.name, path, anchor)


def test_every_option_and_limit_is_documented():
    commands = [cli.get_command(None, name) for name in COMMANDS]
    options = {p.opts[0] for command in commands for p in command.params if p.opts[0][0] == "-"}
    assert {option for option in options if not re.search(rf"{option}\b", MANUAL)} == set()
    numbers = (limits.GAME_CHARACTERS, limits.ITEMS, limits.PLIES, limits.VARIATION_DEPTH)
    assert all(f"| {number:,}" in MANUAL for number in (*numbers, limits.EXPANSION))


def test_every_finding_code_theme_and_exported_name_is_documented():
    names = [*CODES, *THEMES, *hivecli.__all__]
    assert [name for name in names if not re.search(rf"`(hivecli\.)?{name}\b", MANUAL)] == []


@pytest.mark.parametrize("name", ["architecture.md", "CONTRIBUTING.md"])
def test_the_paths_that_a_contributor_is_given_exist(name):
    page = (ROOT / "docs" / name).read_text("utf-8")
    paths = re.findall(r"`(\w[\w./]*(?:/|\.py|\.lark))`", page)
    assert len(paths) > 15
    assert [
        p for p in paths if not any((top / p).exists() for top in (ROOT, ROOT / "hivecli"))
    ] == []


@pytest.mark.slow
def test_the_benchmark_runs(shared):
    sections = [
        "--only=start-up",
        "--only=converting",
        "--only=puzzles",
        "--rounds=1",
        "--copies=1",
    ]
    result = subprocess.run(
        [sys.executable, "benchmarks/run.py", *sections], cwd=ROOT, capture_output=True, text=True
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert "times `import click, lark`" in result.stdout
