"""Duals, defences, set-ups, whole solutions, and puzzles in CI."""

import json
import re
from itertools import islice

import pytest
from support import GAME_FORMATS, SAMPLES, codes, hive, objects, one, tree_of
from support.oracle import composed, winning_moves
from support.puzzles import HOP, puzzle, verify

import hivecli
from hivecli import Board, Game, HiveError
from hivecli.formats.notation import spell

WRONG = (SAMPLES / "broken/wrong-puzzles.txt").read_text()
MINED = SAMPLES / "puzzles/mined.txt"


def board_of(position):
    from hivecli.rules.pieces import GAME_TYPE_NAMES, PIECE_NAMES, members

    def spot(cell):
        y, x = divmod(cell + 16 + 16 * 32 & 1023, 32)
        return x - 16, y - 16

    cells = {position.cell[piece] for piece in members(position.placed)}
    hand = [PIECE_NAMES[piece] for piece in members(position.hand)]
    return Board.from_stacks(
        {spot(cell): [PIECE_NAMES[piece] for piece in position.pile(cell)] for cell in cells},
        ("white", "black")[position.side],
        game_type=GAME_TYPE_NAMES[position.game_type],
        last=PIECE_NAMES[position.last] if position.last >= 0 else None,
        hands={side: [name for name in hand if name[0] == side[0]] for side in ("white", "black")},
    )


@pytest.mark.slow
def test_duals_with_short_hands_agree_with_the_plain_search():
    met = set()
    for table in islice(composed(11, few_moves=True), 700):
        board = board_of(table.position)
        lines = [line for line in board.solve(5) if len(line) == 5]
        if not lines or len(board.legal_moves()) > 25:
            continue
        game = board.game()
        game.goal, node = 5, game.end
        for move in lines[0]:
            node = node.add(move)
        third = tree_of(game).solution_line()[1].history()
        twins = {spell(third.position, m) for m in winning_moves(third, 3)} - {lines[0][2]}
        options = ("--duals", "--allow", "shorter-win", "--allow", "second-solution")
        code, report = verify(game.write("text"), *options)
        duals = [finding for finding in report["findings"] if finding["code"] == "dual"]
        assert (code, len(duals)) == (int(bool(twins)),) * 2
        assert set(re.findall("`(.*?)`", "".join(dual["message"] for dual in duals))) <= twins
        met.add(bool(twins))
        hivecli.annotate(game)
        assert verify(game.write("pgn"), *options)[0] == 0
    assert met == {True, False}


@pytest.mark.slow
def test_annotating_lists_the_duals_once():
    before = hive("verify", "--duals", "--format", "json", MINED)
    assert (before.exit_code, "dual" in [o["puzzle"]["verdict"] for o in objects(before)]) == (
        1,
        True,
    )
    assert hive("verify", "--duals", "--allow", "dual", MINED).exit_code == 0
    text = hive("annotate", MINED).stdout
    assert hive("verify", "--duals", "--strict", "-", input=text).exit_code == 0
    assert hive("annotate", "-", input=text).stdout == text
    assert all(game.tags["Difficulty"] in "12345" for game in hivecli.parse(text))
    site = hive("convert", "-", "--to", "hivegame-puzzle", input=text).stdout
    imports = list(map(json.loads, site.splitlines()))
    lines = [(entry["solution"], line) for entry in imports for line in entry["variations"]]
    assert lines
    for solution, line in lines:
        first_difference = [a == b for a, b in zip(solution, line, strict=True)].index(False)
        assert first_difference % 2 == 0
    assert [game.solution for game in hivecli.parse(site)] == [
        g.solution for g in hivecli.parse(text)
    ]


def test_a_puzzle_import_needs_its_credits():
    result = hive("convert", "-", "--to", "hivegame-puzzle", input=puzzle())
    assert (result.exit_code, "Author" in result.stderr) == (2, True)
    tags = ("--set-tag", "Author=a, b", "--set-tag", "Source=here")
    (entry,) = objects(hive("convert", "-", "--to", "hivegame-puzzle", *tags, input=puzzle()))
    assert (entry["position"], entry["authors"], len(entry["solution"])) == (HOP, ["a", "b"], 3)


@pytest.fixture(scope="module")
def only_defence():
    return next(hivecli.mine(hivecli.read(SAMPLES / "games.pgn"), (1, 3), defend=True, last=8))


@pytest.mark.slow
@pytest.mark.parametrize("format", GAME_FORMATS)
def test_a_mined_defence_is_proved_in_every_format(only_defence, format):
    text = hive("convert", "-", "--to", format, input=only_defence.write("json")).stdout
    code, report = verify(text)
    key = only_defence.solution[0].move
    assert (code, report["puzzle"]["verdict"], report["puzzle"]["holding_moves"]) == (
        0,
        "proved",
        [key],
    )
    assert objects(hive("solve", "-", "--format", "json", input=text))[0]["holding_moves"] == [key]


def test_the_verdicts_on_a_defence(only_defence):
    game = only_defence.copy()
    (key,) = game.solution_line()
    key.remove()
    assert game.verify().verdict == "proved"
    game.end.add(next(move for move in game.board().legal_moves() if move != key.move))
    assert (game.verify().verdict, "loses to" in game.verify().findings[0].message) == (
        "wrong-solution",
        True,
    )
    assert game.verify(node_limit=1).verdict == "undecided"
    assert verify('[DefendIn "1"]\nwS1')[1]["puzzle"]["verdict"] == "second-solution"
    lost = f'[DefendIn "1"]\n[Position "{HOP}"]\n[Solution "bG1 bA3-"]\nwB1 wA1'
    assert verify(lost)[1]["puzzle"]["verdict"] == "no-defence"


SETUP = '[Setup "wQ; bQ wQ-; wB1 bQ; black to move; last wB1; white hand A A; black hand none"]\n'


def test_a_setup_with_short_hands():
    game = one(SETUP + "pass wA1 -wQ")
    board = game.board(0)
    assert board.stacks() == {(0, 0): ["wQ"], (1, 0): ["bQ", "wB1"]}
    assert (board.legal_moves(), board.hand("white"), game.findings) == (
        ["pass"],
        ["wA1", "wA2"],
        [],
    )
    assert codes(one(SETUP + "pass wG1 -wQ")) == ["piece-not-in-game"]
    for format in ("text", "pgn", "sgf", "json"):
        assert one(game.detach().write(format)).board().key() == game.board().key()
    for format in ("hop", "uhp", "link", "hivegame"):
        with pytest.raises(HiveError):
            game.write(format)


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        ("wQ; bQ", "expected a place"),
        ("wQ; bQ wA1-", "not yet down"),
        ("wQ; bQ wQ-; wA1 wQ-", "filled cell"),
        ("wQ; bQ wQ-; wQ bQ-", "twice"),
        ("wQ; bQ wQ-; wA1 wQ", "can climb"),
        ("wQ; bA1 wQ-; black hand G", "no queen"),
        ("wQ; bQ wQ-; white hand A A A A", "too many"),
        ("wQ; bQ wQ-; blak to move", "`black to move`"),
    ],
)
def test_a_faulty_setup(setup, words):
    assert words in one(f'[Setup "{setup}"]').findings[0].message


def test_a_puzzle_cut_loose_is_the_same_puzzle():
    games = list(hivecli.mine(hivecli.read(SAMPLES / "games.pgn"), (1, 3), last=6))
    loose = [one(game.detach().write("text")) for game in games]
    assert len(games) > 5
    assert any(a.solution != b.solution for a, b in zip(games, loose, strict=True))
    for game, cut in zip(games, loose, strict=True):
        assert (cut.moves, cut.findings, cut.verify().verdict) == ([], [], "proved")
        assert [n.board().key() for n in cut.solution_line()] == [
            n.board().key() for n in game.solution_line()
        ]


def test_the_whole_solution_accounts_for_every_defence():
    (answer,) = objects(hive("solve", "-", "--tree", "--format", "json", input=puzzle()))
    (key,) = answer["tree"]["keys"]
    board = Board.from_hop(HOP)
    board.push(key["move"])
    assert (answer["source"], answer["game"], key["threats"]) == ("<stdin>", 1, ["wB1 -wA2"])
    assert sorted(m for group in key["defences"] for m in group["moves"]) == sorted(
        board.legal_moves()
    )
    assert (
        "Key: 1. wB1 wA1!, threat 2. wB1 -wA2"
        in hive("solve", "-", "--tree", input=puzzle()).stdout
    )


@pytest.mark.slow
def test_a_try_fails_to_exactly_one_defence():
    found = 0
    for table in islice(composed(5), 600):
        board = board_of(table.position)
        for move, refutation in hivecli.solution_tree(board, 3).tries:
            board.push(move)
            assert board.defences(1) == [refutation]
            board.pop()
            found += 1
    assert found


def test_solve_writes_its_answer_as_a_puzzle():
    text = hive(
        "solve", SAMPLES / "game.txt", "--ply", -3, "--plies", 5, "--to", "pgn", "--detach"
    ).stdout
    assert (one(text).goal, one(text).moves, one(text).verify().verdict) == (3, [], "proved")


def test_no_win_says_what_is_true():
    (finding,) = verify(puzzle("WB1 wa1", '[WinIn "1"]'))[1]["findings"]
    assert "`WB1 wa1`" in finding["message"]
    assert finding["help"][0].startswith(
        "it is a win in 3 plies (2 moves) with the same first move"
    )


def test_a_baseline_goes_by_content(here):
    (here / "p.txt").write_text(WRONG)
    options = ("verify", ".", "--baseline", "known.txt")
    assert hive(*options).exit_code == 2
    assert hive(*options, "--update-baseline").exit_code == 0
    listed = (here / "known.txt").read_text()
    assert re.findall(r"(?m)^\w{20}\t(\S+)\tp.txt\t", listed).count("no-win") == 1
    games = [game.write("pgn") for game in hivecli.parse(WRONG)]
    (here / "p.txt").write_text("\n".join(reversed(games)))
    accepted = hive(*options, "--strict", "--ignore", "duplicate")
    assert (accepted.exit_code, "3 failures in the baseline" in accepted.stdout) == (0, True)
    (here / "p.txt").write_text("\n".join(games[1:]))
    assert (hive(*options).exit_code, hive(*options).stdout.count("[stale-baseline]")) == (0, 1)
    assert hive(*options, "--deny", "stale-baseline").exit_code == 1
    assert "stale" not in hive(*options, "--shard", "1/2").stdout
    (here / "q.txt").write_text(puzzle("wB1 \\wA1"))
    assert hive(*options).exit_code == 1


def test_a_baseline_accepts_one_illegal_move_and_no_other(here):
    (here / "g.txt").write_text("wS1 bG1 wS1")
    options = ("validate", "g.txt", "--baseline", "known")
    assert hive(*options, "--update-baseline").exit_code == hive(*options).exit_code == 0
    assert objects(hive(*options, "--format", "json"))[0]["findings"][0]["accepted"]
    (here / "g.txt").write_text("wS1 bA1 wS1")
    assert hive(*options).exit_code == 1


def test_deny_fails_a_run_that_proved_nothing():
    assert hive("verify", "--deny", "no-goal", SAMPLES / "game.txt").exit_code == 1
    assert hive("verify", "--deny", "duplicate", SAMPLES / "game.txt").exit_code == 0


def test_markdown_keeps_a_records_text_as_text():
    result = hive("validate", "--format", "markdown", "-", input="wS1\nbG1 -wS1\n<b>[x](y)*")
    assert (result.exit_code, result.stdout.splitlines()[0]) == (1, "### hive validate: failed")
    assert r"<code>\<b\>\[x\](y)\*</code>" in result.stdout
    result = hive("validate", "--format", "markdown", "-", input="wS1\nbG1 -wS1\nx|www.a://b")
    assert r"\|www\.a\://b" in result.stdout


@pytest.mark.parametrize(
    ("position", "plies", "theme"),
    [
        ("P+A-G-S-B-Q1++q,w", 1, "throw"),
        (HOP, 3, "quiet-key"),
        ("base,Q-asS+g!+A+bsG7-bA4-B3+q2-g-S1---A,w", 2, "self-surround"),
        ("base,Q-asS+g!+A+bsG7-bA4-B3+q2-g-S1---A,w", 2, "zugzwang"),
    ],
)
def test_a_theme(position, plies, theme):
    game = Game(position=position)
    game.goal = plies
    hivecli.annotate(game)
    assert theme in game.tags["Themes"].split(", ")


@pytest.mark.slow
def test_themes_of_moves_are_what_the_rules_then_say():
    met = set()
    for table in islice(composed(2), 1500):
        board = board_of(table.position)
        lines = board.solve(3)
        if not lines or len(lines[0]) != 3:
            continue
        game = board.game()
        game.goal = 3
        hivecli.annotate(game)
        themes, own = set(game.tags.get("Themes", "").split(", ")), game.solution_line()[::2]
        befores = [node.parent.board() for node in own]
        placed = any(n.move.split()[0] in b.hand(b.turn) for n, b in zip(own, befores, strict=True))
        covered = any(
            n.move.partition(" ")[2].isalnum() and n.move.split()[1][0] != board.turn[0]
            for n in own
        )
        assert (placed, covered) == ("placement" in themes, "cover" in themes)
        after = own[0].board()
        free = Board.from_stacks(
            board.stacks(),
            after.turn,
            game_type=board.game_type,
            hands={s: board.hand(s) for s in ("white", "black")},
        )
        refusals = set()
        for move in free.legal_moves():
            names = re.findall(r"[wb][A-Z]\d?", move)
            if names and own[0].move.split()[0] not in names and names[0][0] == after.turn[0]:
                try:
                    after.copy().push(move)
                except hivecli.IllegalMoveError as error:
                    refusals.add({"one-hive": "pin"}.get(error.finding.code, error.finding.code))
        assert refusals & {"pin", "gate"} <= themes
        met |= themes
    assert met >= {"pin", "gate", "cover", "placement"}


def test_print_moves_and_stats_know_solutions():
    assert "Ply 2: bG1 bA3-" in hive("print", "-", "--ply", 2, input=puzzle()).stdout
    assert "wB1 -wA2" in hive("moves", "-", "--ply", 2, input=puzzle()).stdout
    assert hive("moves", "-", "--ply", 4, input=puzzle()).exit_code == 2
    text = hive("annotate", "-", input=puzzle()).stdout
    (counts,) = objects(hive("stats", "-", "--format", "json", input=text))
    assert [counts[table][0]["name"] for table in ("goals", "themes")] == [
        "win in 3 plies",
        "quiet-key",
    ]
    assert len(counts["difficulties"]) == 1


def test_markdown_shows_a_place_as_it_is(here):
    (here / "a.txt").write_text("wS1\nwQ\n")
    assert "| a.txt:2:1 |" in hive("validate", "--format", "markdown", "a.txt").stdout
