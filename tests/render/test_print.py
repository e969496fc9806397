import json
import re
from xml.etree import ElementTree

import pytest
from support import OPENING, SAMPLES, hive

HOSTILE = '</script><img src=x onerror="document.title=1">\x1b[31m[red]&amp;$x'
RECORD = json.dumps(
    {
        "tags": {"White": HOSTILE, "Event": HOSTILE},
        "moves": [{"move": "wS1", "comments": [HOSTILE], "variations": [["wG1"]]}, *OPENING[1:]],
    }
)


def test_a_board_with_a_stack():
    assert hive("print", "-", "--ascii", input="base,QS-q2=B!,b").stdout == "\n".join(
        [
            "Start   Black to move",
            "",
            "  / \\   / \\",
            " /   \\ / * \\",
            "| wQ  | wB1 |",
            " \\   / \\wS1/ \\",
            "  \\ /   \\ /   \\",
            "         |[bQ ]|",
            "          \\   /",
            "           \\ /",
            "",
            "* moved last",
            "Stacks: wB1 on wS1",
            "White's hand: wS2 wB2 wG1 wG2 wG3 wA1 wA2 wA3",
            "Black's hand: bS1 bS2 bB1 bB2 bG1 bG2 bG3 bA1 bA2 bA3",
            "",
        ]
    )


def test_piece_marks_each_place_it_can_go():
    options = (SAMPLES / "game.txt", "--ply", 11, "--piece", "bA1")
    count = len(hive("moves", *options).stdout.splitlines())
    assert hive("print", *options).stdout.count("(o)") == count > 10


def test_a_piece_with_no_number_is_any_that_a_file_could_mean():
    def shown(command, piece):
        return hive(command, SAMPLES / "game.txt", "--ply", 11, "--piece", piece).stdout

    assert shown("moves", "bA") == shown("moves", "bA1") + shown("moves", "bA2")
    assert re.search(r"; bA1 has 14 moves and bA2 has \d moves", shown("print", "ba"))
    assert re.findall(r"Type (\w+)", shown("print", "bA")) == ["bA1", "bA2"]
    assert shown("print", "wG") == shown("print", "wG1") != ""
    assert hive("print", SAMPLES / "game.txt", "--piece", "wX").exit_code == 2


@pytest.mark.parametrize(("ply", "piece"), [(11, "bA1"), (7, "bB1"), (4, "wG1")])
def test_each_place_is_labelled_with_what_to_type(ply, piece):
    options = (SAMPLES / "game.txt", "--ply", ply, "--piece", piece)
    places = {move.split()[1] for move in hive("moves", *options).stdout.splitlines()}
    _, board, below = hive("print", *options).stdout.split("\n\n")
    assert places <= set(re.findall(r"[-/\\]?[wb][A-Z]\d?[-/\\]?", board))
    assert set(below.partition("places:")[2].partition("White's")[0].split()) == places
    svg = hive("print", *options, "--format", "svg").stdout
    assert places <= set(re.findall(r">([^<]+)</text>", svg))


def test_all_shows_every_ply_and_the_result():
    text = hive("print", SAMPLES / "game.txt", "--all").stdout
    assert re.findall(r"(?m)^Ply (\d+)", text) == [str(ply) for ply in range(1, 28)]
    assert text.count("White won") == 1


@pytest.mark.parametrize("turn", ["", "+", "-"])
def test_the_longest_hive_fits_80_columns(turn):
    text = hive("print", "-", input=f"A{turn}BBGGGSSAMLPQAaqabbgggssmlpa,w").stdout
    assert max(map(len, text.splitlines())) <= 80
    assert len(set(re.findall(r"[wb][QSBGAMLP]\d?\b", text))) == 28


def test_names_cannot_steer_the_terminal():
    text = hive("print", "-", input=RECORD).stdout
    assert "\x1b" not in text
    assert "[red]" in text


def test_svg_is_well_formed_and_names_stay_text():
    root = ElementTree.fromstring(hive("print", "-", "--format", "svg", input=RECORD).stdout)
    tags = {element.tag.partition("}")[2] for element in root.iter()}
    assert tags <= {"svg", "title", "g", "rect", "text", "path", "circle", "ellipse", "polygon"}
    assert "<img src=x" in root[0].text
