"""What someone who does not know the notation is told."""

import json
import re
from xml.etree import ElementTree

import pytest
from support import hive, one

from hivecli.diagnostics.words import PLACES_PICTURE

ROWS = PLACES_PICTURE.split("\n")[1:]
WORDS = [
    "white ant",
    "1. white ant\n2. black spider left of it",
    "1. ant",
    "1. weiße Ameise",
    "white ant\nbS1 wA1-",
    "wA1\nblack spider",
    "wA1\nbS1 right of wA1",
    '[White "Ann"]\n\nWhite ant\nBlack spider',
    '{"moves": ["wA1", "black spider"]}',
]
SPACES = {
    "wA1\nbS1 wA1 -\nwQ -wA1": "wA1-",
    "1. wA1\n2. bS1 wA1 \\": "wA1\\",
    "wA1;bS1 wA1  /;wQ -wA1": "wA1/",
    "wA1\nbS1 - wA1": "-wA1",
}


@pytest.mark.parametrize("text", [*WORDS, *SPACES])
def test_it_is_refused_with_an_example_a_picture_and_the_editor(text):
    result = hive("validate", "-", input=text)
    assert result.exit_code != 0
    assert all(part in result.stdout for part in ["`bS1 wA1-` puts", *ROWS, "`hive edit FILE`"])


@pytest.mark.parametrize(("text", "place"), SPACES.items())
def test_a_stray_space_is_named(text, place):
    error = json.loads(hive("validate", "-", "--format", "json", input=text).stdout)["findings"][0]
    assert (error["ply"], error["message"].split(",")[0]) == (2, f"expected `{place}`")


def test_a_remark_after_a_move_only_needs_braces():
    output = hive("validate", "-", input="wA1\nbS1 wA1- nice move").stdout
    assert ("in braces" in output, "hive edit" in output) == (True, False)


def test_the_picture_shows_each_place_where_it_is():
    centre = ROWS[1].index("(wA1)") + 2.5
    places = [(row, m) for row, line in enumerate(ROWS) for m in re.finditer(r"[^\s()]{4}", line)]
    assert len(places) == 6
    for row, place in places:
        stacks = one(f"wA1;bS1 {place[0]}").board().stacks()
        cells = {pile[0]: cell for cell, pile in stacks.items()}
        x, y = (b - w for b, w in zip(cells["bS1"], cells["wA1"], strict=True))
        assert (round((place.start() + 2 - centre) / 4.5), 1 - row) == (2 * x - y, y)


def lines_in(style):
    output = hive("validate", "-", "--format", style, input="1. white ant").stdout
    if style == "json":
        return "\n".join(json.loads(output)["findings"][0]["help"]).split("\n")
    if style == "github":
        return output.split("\n")[0].split("%0A")
    if style == "markdown":
        assert "hive edit FILE" in output
        return output.split("```")[1].split("\n")
    text = ElementTree.fromstring(output).find(".//failure").text if style == "junit" else output
    return [line[12:] for line in text.split("\n")]


@pytest.mark.parametrize("style", ["text", "json", "github", "markdown", "junit"])
def test_every_report_keeps_the_rows_of_the_picture(style):
    lines = lines_in(style)
    top = lines.index(ROWS[0])
    assert lines[top : top + 3] == ROWS
