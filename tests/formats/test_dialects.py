"""What other programs and people write, and what other programs can read of ours."""

import io
import json
import re
import zipfile
import zlib

import pytest
from support import OPENING, SAMPLES, STUCK, codes, hive, one, rows
from support.records import ANNOTATED, API_GAME, DIALECTS, HISTORY, START, STRING, TWO, sgf

import hivecli
from hivecli import Board


@pytest.mark.parametrize("name", DIALECTS)
def test_a_dialect_alone_and_twice(name):
    text = DIALECTS[name]
    twice = (
        f"{text}\n{text.splitlines()[-1]}"
        if re.search("column|table|export", name)
        else f"{text}\n\n{text}"
    )
    games = hivecli.parse(text) + hivecli.parse(twice)
    assert [(game.findings, game.moves, game.game_type) for game in games] == [
        ([], OPENING, "Base")
    ] * 3


def test_the_shared_dialects(shared):
    for name, count, game_type, result, moves in rows(shared / "cases/dialects/expected.tsv")[1:]:
        games = list(hivecli.read(shared / "cases/dialects" / name))
        assert [game.status for game in games] == ["valid"] * int(count), name
        assert (games[-1].game_type, games[-1].result or "") == (game_type, result), name
        assert games[-1].moves == one(moves).moves, name


CAUSES = {
    "last-moves-become-title.pgn": "5:4: error[occupied]",
    "all-moves-become-title.pgn": "but found `wSpider1`",
    "header-swallows-moves.txt": "looks like a move",
    "result-tag-after-moves.pgn": "error[result-mismatch]",
    "first-line-doubled.pgn": "only the first move is a piece alone",
    "result-typo.pgn": "`BlackWin` is no result",
    "false-surround.txt": "but none is on the board",
    "no-done.sgf": "expected `Done`",
    "moves-as-properties.sgf": "but found `W[wS1]`",
    "answer-becomes-title.txt": "expected `Solution:`",
    "solution-tag-typo.txt": "did you mean Solution?",
    "goal-tag-typo.txt": "did you mean WinIn?",
    "goal-in-another-word.txt": "did you mean WinIn?",
    "open-quote-eats-goal.txt": "expected a quote to close",
    "position-game-type.txt": "error[no-win]",
    "result-against-solution.txt": "the puzzle is a win for White",
}


def test_the_shared_faulty_records(shared):
    for name, command, _ in rows(shared / "cases/must-fail/expected.tsv")[1:]:
        result = hive(*command.split(), shared / "cases/must-fail" / name)
        assert (result.exit_code, CAUSES[name] in result.stdout) == (1, True), name


def test_results_from_hivegame():
    finished = API_GAME | {
        "game_status": {"Finished": {"Winner": "Black"}},
        "conclusion": "Timeout",
    }
    api = json.dumps({"data": {"games": [API_GAME, finished] * 200}})
    assert [(g.result, g.termination) for g in hivecli.parse(api)] == [
        (None, None),
        ("black", "time"),
    ] * 200
    game = one(f"x1,MLP,Finished(½-½),Draw,t,{HISTORY}")
    assert (game.game_type, game.result, game.termination) == ("Base+MLP", "draw", "agreement")
    assert codes(one(f"x1,Base,Finished(1-0),Board,t,{HISTORY}")) == ["result-mismatch"]


@pytest.mark.parametrize(
    "text",
    [
        f"1,{STRING},Base;wA1",
        f"https://example.org/?uhp={STRING}&hop=Qq,w",
        f"newgame {STRING}\nBase;InProgress;Black[1];wA1",
    ],
)
def test_what_could_mean_two_games_is_not_guessed(text):
    assert codes(one(text))[:1] == ["ambiguous"]


def test_a_named_thrower_must_be_able_to_throw():
    moves = "wP bG1 wP- wQ -wP bQ bG1- "
    assert one(moves + "wP1:wQ wP1/").moves[-1] == "wQ wP/"
    assert codes(one(moves + "wM:wQ wP/")) == ["movement"]


@pytest.mark.parametrize(
    ("move", "words"), [("bA1*|wS1", "one program"), ("BA1[0,1,0]", "coordinates")]
)
def test_a_rare_notation_is_named(move, words):
    assert words in " ".join(one(["wS1", move]).findings[0].help)


def test_sgf_whose_labels_swap_after_a_pass_that_is_left_out():
    text = one([*STUCK, "bG1 -bA1"]).write("sgf")
    text = re.sub(r"; P0\[17 Pass\]\n; P0\[18 Done\]\n", "", text)
    text = re.sub(r"P1(?=\[(19|20) )", "P0", text)
    assert (one(text).findings, one(text).moves) == ([], [*STUCK, "pass", "bG1 -bA1"])


def test_a_viewers_comment_belongs_to_the_command_after_it():
    text = sgf("0 Pick W 1 wS1|0 Dropb wS1 N 13 .|0 Done|1 Pick B 1 bG1|1 Dropb bG1 M 13 .|1 Done")
    text = re.sub(r"; (P.\[(\d))", r";TM[9]\nC[c\2]\n\1", text)
    assert [ply.comments for ply in one(text).plies] == [["c0", "c1", "c2"], ["c3", "c4", "c5"]]


def test_an_edit_in_a_variation_leaves_the_main_line():
    text = (
        sgf(START).removesuffix(")\n") + "(;P0[4 Pick W 0 wQ])(;P0[4 Edit];P0[5 Pdropb wA1 A 1 .]))"
    )
    assert (one(text).status, one(text).moves, codes(one(text))) == ("valid", TWO, ["unread"])


@pytest.mark.slow
@pytest.mark.parametrize(
    "prefix", [b"PK\x07\x08", b"PK00", b"#!/bin/sh\nexit\n", b"MZ\0\0" * 40_000]
)
@pytest.mark.parametrize("members", [2, 6000])
def test_a_zip_with_a_prefix_and_any_number_of_members(here, prefix, members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for number in range(members):
            archive.writestr(f"jeu-é{number}.txt", "wS1")
    (here / "x.zip").write_bytes(prefix + data.getvalue())
    found = [(game.source, game.moves) for game in hivecli.read("x.zip")]
    assert found == [(f"x.zip!jeu-é{number}.txt", ["wS1"]) for number in range(members)]


def test_a_member_name_in_an_extra_field(here):
    member, name = zipfile.ZipInfo("_.txt"), "蜂.txt".encode()
    member.extra = (
        b"up" + bytes([len(name) + 5, 0, 1]) + zlib.crc32(b"_.txt").to_bytes(4, "little") + name
    )
    with zipfile.ZipFile("x.zip", "w") as archive:
        archive.writestr(member, "wS1")
    assert [game.source for game in hivecli.read("x.zip")] == ["x.zip!蜂.txt"]


def test_pgn_has_one_comment_a_move_and_none_that_hivegame_takes_for_a_move():
    game = one(ANNOTATED)
    game.end.comments += ["wG1 is flexible\n2 ants", "a1"]
    text = game.write("pgn")
    body = text.partition("\n\n")[2]
    numbered = [
        line for line in body.splitlines() if "[" not in line and re.match(r"\s*\S*\d", line)
    ]
    assert numbered == ["1. wS1", "2. bG1 -wS1", "3. wQ wS1-"]
    assert ("}\n{" in body, one(text).plies) == (False, game.plies)


def test_sgf_has_one_comment_a_move_and_none_before_the_start():
    text = one(ANNOTATED).write("sgf")
    assert text.index("Start") < text.index("\nC[")
    assert not re.search(r"\bC\[[^]]*\]\s*(;\s*)?C\[", text)


@pytest.mark.parametrize("plies", [2, 3])
@pytest.mark.parametrize(
    "ending", ["White resigns", "Black resigns", "White wins on time", "Black wins on time"]
)
def test_sgf_never_gives_boardspace_the_wrong_winner(plies, ending):
    game = one([*OPENING[:plies], ending])
    text = game.write("sgf")
    to_move, other = ("white", "black") if plies == 2 else ("black", "white")
    by_command = other if "Resign" in text else to_move if "WinOnTime" in text else game.result
    assert (by_command, one(text).result, one(text).termination) == (
        game.result,
        game.result,
        game.termination,
    )


@pytest.mark.filterwarnings("ignore:not kept")
def test_a_saved_analysis_keeps_variations_and_a_link_opens_the_game():
    game = one("wS1 (wG1 bA1 wG1- (bB1 -wG1)) (wA1) bG1 -wS1 wQ wS1\\")
    analysis = json.loads(game.write("hivegame"))
    assert analysis["current_node"]["value"] == {"turn": 3, "piece": "wQ", "position": "wS1\\"}
    assert one(game.write("hivegame")).plies == game.plies
    assert re.fullmatch(r"https://hivegame.com/analysis\?uhp=[\w%-]+\n", game.write("link"))
    assert one(game.write("link")).moves == game.moves
    position = next(hivecli.read(SAMPLES / "position.hop"))
    for format in ("link", "hivegame"):
        assert one(position.write(format)).board().key() == position.board().key()


def test_a_version_1_analysis_goes_by_the_order_of_children():
    def node(number, parent, children, piece=None, position=""):
        delta = piece and {"turn": 1, "piece": piece, "position": position}
        return {"id": number, "parent": parent, "children": children, "move_delta": delta}

    nodes = [node(0, None, [2, 1]), node(1, 0, [], "wG1"), node(2, 0, [], "wS1")]
    analysis = {
        "format": "hive-analysis",
        "version": 1,
        "game_type": "ML",
        "root_id": 0,
        "nodes": nodes,
    }
    game = one(json.dumps(analysis))
    assert (game.game_type, game.plies) == ("Base+ML", one("wS1 (wG1)").plies)
    nodes.append(node(3, 9, [], "wA1"))
    assert codes(one(json.dumps(analysis))) == ["syntax"]


def test_an_entomology_position():
    string = ":b+1-1wQ+0+0wB1bQ+1+0wA+1-1**@wA*@bM"
    for text in (string, f"https://example.org/#board={string}&title=x"):
        board = one(text).board()
        assert board.stacks() == {(0, 0): ["wQ"], (1, 0): ["bQ", "wB1"], (1, 1): ["wA1"]}
        assert (board.turn, board.hand("white"), board.hand("black")) == (
            "black",
            ["wA2", "wA3"],
            ["bM"],
        )
    assert (
        board.key()
        == Board.from_stacks(
            board.stacks(),
            "black",
            game_type="Base+M",
            hands={"white": ["wA2", "wA3"], "black": ["bM"]},
        ).key()
    )


def test_a_table_parted_by_semicolons():
    (game,) = hivecli.parse(f'id;white;black;game\n1;a;b;"{STRING}"\n')
    assert (game.findings, game.tags, game.moves) == ([], {"White": "a", "Black": "b"}, OPENING)
    for solution in ("wA1 bA1/", '"wA1 bA1/"'):
        puzzle = one(f'"{STRING}";1;{solution}')
        assert (puzzle.findings, puzzle.goal, len(puzzle.solution)) == ([], 1, 1)


def test_no_break_spaces_in_a_tag():
    game = one('[Setup "wQ; bQ wQ-; black to move; white hand A"]'.replace(" ", "\u00a0"))
    assert (game.findings, game.board().hand("white")) == ([], ["wA1"])
