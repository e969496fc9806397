"""Each verdict at its edge, in positions small enough for the plain prover to give the answer."""

import re
from dataclasses import astuple
from functools import cache

import pytest
from support import SAMPLES, WON, codes, hive, objects, one, tree_of
from support.oracle import winning_moves

import hivecli
from hivecli import HiveError
from hivecli.collection.selection import Selection
from hivecli.collection.stream import ReadyGame
from hivecli.formats.notation import spell
from hivecli.jobs.options import Input
from hivecli.jobs.run import Listener, Run
from hivecli.jobs.verify import Verify, proved
from hivecli.puzzles.verify import move_list, punishment
from hivecli.puzzles.verify import verify as verdict_on
from hivecli.rules.moves import all_moves
from hivecli.rules.position import IN_PROGRESS, WHITE_WINS
from hivecli.search import solve
from hivecli.search.budget import Budget
from hivecli.search.prover import Search

NO_HANDS = "white hand none; black hand none"
# White fills the last gap with the beetle or with the grasshopper.
TWO_KEYS = (
    r"wS1; wG1 wS1-; bS2 -wS1; bQ \wS1; bA2 wS1/; wA2 \bS2; bS1 \bQ; wQ -wA2; bG1 \wA2; wB1 bQ; "
    f"bB2 bS2; last bA2; {NO_HANDS}"
)
# White wins in 3 plies, with `wQ bA3-` alone.
ONE_KEY = (
    r"bB2; bQ bB2\; wG3 /bB2; bG3 bQ-; bA3 /bQ; bP bG3-; wQ bG3\; bA2 /bA3; wS1 bA2\; wS2 wS1-; "
    f"wB1 bB2; wB2 wG3; last bG3; {NO_HANDS}"
)
# Black wins at once with `bG2 wG1-`, and in 3 plies with `bG3 /wB1`.
FAST_AND_SLOW = (
    r"wG1; wB1 /wG1; bQ \wG1; wQ wG1/; wS1 bQ/; wG3 wQ-; bG3 wQ/; bG2 \wS1; wG2 wG3/; "
    f"black to move; last wQ; {NO_HANDS}"
)
# Black wins in 5 plies. After `bQ /wS2` White must pass, and the ant has two ways to win.
A_DUAL = (
    r"wQ; bG1 wQ\; wS2 -wQ; wP \wQ; bB1 bG1-; bP bG1\; bQ -wS2; bG2 \wS2; wM \bG2; bA1 -wM; bM wP; "
    f"black to move; last bA1; {NO_HANDS}"
)
# Black has three moves, all with the beetle. Only `bB2 bS1-` holds for 3 plies.
ONE_DEFENCE = (
    r"wQ; wG1 wQ-; bQ wQ\; wG2 /wQ; bS1 \wQ; wA1 wG1/; wS1 bQ\; bB2 bS1/; wB2 wG1; "
    f"black to move; last wB2; {NO_HANDS}"
)
# White has two moves, and one of them loses at once.
ONE_OF_TWO = (
    r"wQ; bG2 wQ-; bS1 wQ\; bG1 /wQ; bQ \wQ; bA2 wQ/; wG2 bQ/; "
    "white hand none; black hand S"
)
# Black loses in 2 plies by moving the grasshopper, and in 4 by placing the spider.
LOSES_SLOWLY = (
    r"wG3; wQ wG3-; bQ wG3\; wA2 wQ\; wP bQ\; wG2 /bQ; bG1 wP\; wS1 /wP; bG2 /wG2; "
    "black to move; last bG1; white hand none; black hand S"
)
# Black has two moves. Each holds for a ply, and then Black must surround their own queen.
DOOMED = (
    r"wQ; wG2 /wQ; wS1 -wQ; bQ \wQ; wP wQ/; bG3 \wS1; wB2 bQ/; wB1 wB2; "
    f"black to move; last bQ; {NO_HANDS}"
)
# White, after `bG3 wP-` there, wins in 2 plies with `wB1 -wB2`.
SELF_SURROUND = (
    r"wQ; wG2 /wQ; wS1 -wQ; bQ \wQ; wP wQ/; bG3 wP-; wB2 bQ/; wB1 wB2; " f"last bG3; {NO_HANDS}"
)
# Black wins with `bG2 bS1-`, and surrounds their own queen with `bS1 -bQ`.
BOTH_IN_DANGER = (
    r"wB1; bB2 wB1\; wG1 -wB1; bQ \wB1; wS2 wB1/; bG2 /wG1; bS2 -wG1; wA2 \bQ; wQ bQ/; wA3 wS2-; "
    r"bG1 wS2/; bG3 -bS2; bS1 wA2/; black to move; last wS2; white hand S; black hand none"
)
# Black wins in 3 plies with `wP -bM`, a throw. `bB1 -bM` takes 5.
LONG_WAY_ROUND = (
    r"wP; bS2 wP-; bS1 /wP; bM -wP; bQ \wP; wG3 wP/; bA2 -bS1; wQ \bM; bG2 \bQ; wB1 \wQ; "
    "bG3 -wB1; bB1 wQ; black to move; last bA2; white hand M; black hand none"
)
# White wins in 3 plies by placing a grasshopper, or with the mosquito.
FROM_THE_HAND = (
    r"wQ; bQ \wQ; wS2 -bQ; bG3 \bQ; bG2 bQ/; wP bG2-; wM bQ; bM bG3; last wP; "
    "white hand G G; black hand none"
)


@pytest.fixture(autouse=True)
def _short_hints(monkeypatch):
    """The search for what a failed puzzle really is would take most of the time."""
    monkeypatch.setattr("hivecli.puzzles.verify._FURTHER_NODES", 3000)


def puzzle(setup, goal, solution=""):
    return f'[Setup "{setup}"]\n[{goal}]\n\n{solution}\n'


def prove(setup, goal, solution="", **options):
    return one(puzzle(setup, goal, solution)).verify(**options)


def only_finding(proof):
    (finding,) = proof.findings
    assert (finding.code, finding.severity) == (proof.verdict, "error")
    return finding


def verify(text, *options):
    """The exit code, and the severity and code of each finding."""
    result = hive("verify", "-", "--format", "json", *options, input=text)
    findings = [finding for report in objects(result) for finding in report["findings"]]
    return result.exit_code, [f"{finding['severity']} {finding['code']}" for finding in findings]


def table_after(setup, moves=""):
    game = one(f'[Setup "{setup}"]\n{moves}')
    assert game.is_valid
    return tree_of(game).history.copy()


@cache
def plain_wins(setup, plies, moves=""):
    table = table_after(setup, moves)
    return {spell(table.position, move): n for move, n in winning_moves(table, plies).items()}


@cache
def plain_holds(setup, plies):
    table, holding = table_after(setup), []
    position = table.position
    for move in all_moves(position):
        text = spell(position, move)
        table.push(move)
        if position.state() == IN_PROGRESS:
            holding += [] if winning_moves(table, plies) else [text]
        elif position.state() != WHITE_WINS >> position.side:
            holding.append(text)
        table.pop()
    return holding


def assert_is_best_play(setup, line, before=""):
    """The line wins, and neither side could have changed its length."""
    for played in range(0, len(line), 2):
        left, moves = len(line) - played, " ".join([before, *line[:played]]).strip()
        assert plain_wins(setup, left, moves)[line[played]] == left
    end = table_after(setup, " ".join([before, *line]))
    assert end.state() == WHITE_WINS >> table_after(setup, before).position.side


def line_in(sentence):
    return sentence.rpartition(": ")[2].split("; ")


# Wins


@pytest.mark.parametrize(
    ("solution", "verdict"),
    [
        ("wB1 bS1-", "second-solution"),
        ("wG1 bS1-", "second-solution"),
        ("wB1 bS1- (wG1 bS1-?)", "second-solution"),
        ("", "second-solution"),
        ("wB1 bS1- (wG1 bS1-)", "proved"),
        ("wB1 bS1-? (wG1 bS1-)", "proved"),
    ],
)
def test_a_puzzle_with_two_keys_must_list_both(solution, verdict):
    assert plain_wins(TWO_KEYS, 1) == {"wB1 bS1-": 1, "wG1 bS1-": 1}
    assert prove(TWO_KEYS, 'WinIn "1"', solution).verdict == verdict


def test_a_second_solution_is_named_with_its_line():
    finding = only_finding(prove(TWO_KEYS, 'WinIn "1"', "wB1 bS1-"))
    assert finding.message.startswith("`wG1 bS1-` also wins within 1 ply")
    assert (finding.help, finding.line, finding.ply) == (["this wins: wG1 bS1-"], 4, 1)
    finding = only_finding(prove(TWO_KEYS, 'WinIn "1"'))
    assert finding.message.startswith("`wB1 bS1-` and `wG1 bS1-` each win within")
    assert (len(finding.help), finding.line, finding.ply) == (2, 2, None)
    (hint,) = only_finding(prove(FROM_THE_HAND, 'WinIn "2"', "wM -wQ")).help
    assert line_in(hint)[0] == "wG1 -wQ"
    assert_is_best_play(FROM_THE_HAND, line_in(hint))


def test_a_list_of_moves_counts_those_after_the_fifth():
    assert move_list(list("abcde")) == "`a`, `b`, `c`, `d` and `e`"
    assert move_list(list("abcdef")) == "`a`, `b`, `c`, `d`, `e` and 1 more"


def test_a_key_is_listed_whichever_like_piece_is_placed():
    assert set(plain_wins(FROM_THE_HAND, 3)) == {"wG1 -wQ", "wM -wQ"}
    assert prove(FROM_THE_HAND, 'WinIn "2"', "wG2 -wQ (wM -wQ)").verdict == "proved"


@pytest.mark.parametrize(
    ("setup", "plies"),
    [(TWO_KEYS, 1), (FAST_AND_SLOW, 3), (FAST_AND_SLOW, 4), (ONE_KEY, 3), (SELF_SURROUND, 3)],
)
def test_a_proof_has_every_key_and_the_line_of_the_quickest(setup, plies):
    keys, proof = plain_wins(setup, plies), prove(setup, f'WinInPlies "{plies}"')
    assert (proof.plies, proof.shortest) == (plies, min(keys.values()))
    assert [keys[move] for move in proof.winning_moves] == sorted(keys.values())
    assert (proof.line[0], len(proof.line)) == (proof.winning_moves[0], proof.shortest)
    assert_is_best_play(setup, proof.line)


@pytest.mark.parametrize(("plies", "verdict"), [(2, "no-win"), (3, "proved"), (4, "shorter-win")])
def test_the_goal_must_be_the_shortest_win_to_the_ply(plies, verdict):
    assert plain_wins(ONE_KEY, 3) == {"wQ bA3-": 3}
    assert prove(ONE_KEY, f'WinInPlies "{plies}"', "wQ bA3-").verdict == verdict


def test_a_shorter_win_is_shown():
    finding = only_finding(prove(FAST_AND_SLOW, 'WinIn "2"', "bG3 /wB1"))
    assert re.fullmatch("Black wins in 1 ply .*, not in 3 plies .*: bG2 wG1-", finding.message)
    assert_is_best_play(ONE_KEY, line_in(only_finding(prove(ONE_KEY, 'WinInPlies "4"')).message))


@pytest.mark.parametrize(
    ("setup", "plies", "solution", "slower", "how"),
    [
        (ONE_KEY, 1, "wQ bA3-", 3, "with the same first move"),
        (ONE_KEY, 1, "wS2 /wQ", 3, "instead"),
        (ONE_KEY, 2, "", 3, "instead"),
        (SELF_SURROUND, 1, "wB1 bQ", 3, "with the same first move"),
        (FROM_THE_HAND, 1, "wG2 -wQ", 3, "with the same first move"),
        (LONG_WAY_ROUND, 1, "bB1 -bM", 3, "instead"),
        (A_DUAL, 1, "bQ /wS2", 5, "with the same first move"),
    ],
)
def test_a_goal_that_is_too_short_is_told_the_slower_win(setup, plies, solution, slower, how):
    assert plain_wins(setup, plies) == {}
    proof = prove(setup, f'WinInPlies "{plies}"', solution)
    assert astuple(proof)[:5] == ("no-win", plies, None, [], [])
    (hint,) = only_finding(proof).help
    assert re.match(rf"it is a win in {slower} plies \(.*\) {how}: ", hint)
    assert table_after(setup, " ".join(line_in(hint))).state() != IN_PROGRESS


def test_no_win_says_how_much_further_it_looked():
    assert plain_wins(DOOMED, 5) == {}
    finding = only_finding(prove(DOOMED, 'WinIn "1"'))
    assert finding.message.startswith("Black cannot force a win within 1 ply")
    assert finding.help[0].startswith("there is none within 5 plies")


def test_no_win_stands_when_the_search_for_a_hint_runs_out(monkeypatch):
    monkeypatch.setattr("hivecli.puzzles.verify._FURTHER_NODES", 1)
    proof = prove(ONE_KEY, 'WinIn "1"')
    assert (proof.verdict, only_finding(proof).help) == ("no-win", [])


@pytest.mark.parametrize(("goal", "verdict"), [("WinIn", "no-win"), ("DefendIn", "no-defence")])
def test_a_finished_game_is_no_puzzle(goal, verdict):
    proof = one(f'[{goal} "1"]\n{WON}\nSolution:\n').verify()
    assert astuple(proof)[:5] == (verdict, 1, None, [], [])
    assert "already over" in only_finding(proof).message


@pytest.mark.parametrize(
    ("setup", "goal", "solution", "ply", "words"),
    [
        (BOTH_IN_DANGER, 1, "bS1 -bQ", 1, "`bS1 -bQ` surrounds Black's own queen"),
        (BOTH_IN_DANGER, 1, "bG2 bS1- (BB2 wb1)", 1, "`BB2 wb1` does not surround the queen"),
        (ONE_KEY, 3, "wQ bP\\", 1, "`wQ bP\\` is refuted by `pass`"),
        (ONE_KEY, 3, "wQ bA3- bP wQ- wB1 bQ", 3, "`wB1 bQ` does not surround the queen"),
        (ONE_KEY, 3, "wQ bA3- bP wQ- (bP bG3/ wB1 bQ) wB1 bB2-", 3, "`wB1 bQ` does not"),
        (ONE_KEY, 3, "wQ bA3- (wS2 /wQ) bP wQ- wB1 bB2-", 1, "`wS2 /wQ` is refuted by"),
        (ONE_KEY, 3, "wQ bA3- bP wQ- wB1 wS1", 3, "the stated solution is not legal"),
    ],
)
def test_a_wrong_move_is_found_wherever_it_stands(setup, goal, solution, ply, words):
    proof = prove(setup, f'WinInPlies "{goal}"', solution)
    finding = only_finding(proof)
    assert (proof.verdict, finding.ply, finding.line) == ("wrong-solution", ply, 4)
    assert finding.message.startswith(words)
    assert proof.winning_moves == list(plain_wins(setup, goal))
    assert finding.help == [f"this wins: {'; '.join(proof.line)}"]
    assert_is_best_play(setup, proof.line)


@pytest.mark.parametrize(
    ("solution", "verdict"),
    [
        ("wG1 -wQ (wM -wQ bM bG2 wP bQ-)", "proved"),
        ("wG1 -wQ (wM -wQ bM bG2 wQ bQ-)", "wrong-solution"),
        ("wG1 -wQ (wM -wQ) (wM wS2? bM bG2 wM bQ)", "proved"),
    ],
)
def test_what_follows_a_second_key_is_checked_and_what_follows_a_try_is_not(solution, verdict):
    finishes = plain_wins(FROM_THE_HAND, 1, "wM -wQ bM bG2")
    assert ("wP bQ-" in finishes, "wQ bQ-" in finishes) == (True, False)
    game = one(puzzle(FROM_THE_HAND, 'WinIn "2"', solution))
    assert (game.is_valid, game.verify().verdict) == (True, verdict)


def test_a_defence_marked_as_bad_still_needs_the_right_answer():
    assert "wB1 bQ" not in plain_wins(ONE_KEY, 1, "wQ bA3- bP bG3/")
    solution = "wQ bA3- bP wQ- (bP bG3/? wB1 bQ) wB1 bB2-"
    assert prove(ONE_KEY, 'WinIn "2"', solution).verdict == "wrong-solution"


@pytest.mark.parametrize(("answer", "verdict"), [("bB2-", "proved"), ("bQ", "wrong-solution")])
def test_variations_are_checked_in_a_solution_after_the_moves_of_a_game(answer, verdict):
    earlier = ONE_KEY.replace("bP bG3-", "bP bG3/").replace("last bG3", "black to move")
    assert plain_wins(earlier, 1, "bP bG3- wQ bA3- bP bG3/") == {"wB1 bB2-": 1}
    solution = f"bP bG3-\nSolution:\nwQ bA3- bP wQ- (bP bG3/ wB1 {answer}) wB1 bB2-"
    assert prove(earlier, 'WinIn "2"', solution).verdict == verdict


def test_a_backslash_that_json_doubles_is_quoted_once():
    game = one(one(puzzle(ONE_KEY, 'WinIn "2"', "wQ bP\\")).write("json"))
    assert only_finding(game.verify()).message.startswith("`wQ bP\\` is refuted")


def test_an_illegal_solution_is_reported_with_the_rule_that_it_breaks():
    outcome = verify(puzzle(ONE_KEY, 'WinIn "2"', "wQ bA3- bP wQ- wG3 bB2"))
    assert (outcome[0], len(outcome[1]), outcome[1][-1]) == (1, 2, "error wrong-solution")


def test_a_wrong_move_is_quoted_as_a_move_whatever_the_record():
    game = one(puzzle(FAST_AND_SLOW, 'WinIn "1"'))
    game.end.add("bG3 /wB1")
    spaced = puzzle(FAST_AND_SLOW, 'WinIn "1"', "bG3" + " " * 30 + "/wB1")
    for record in (game, one(game.write("json")), one(game.write("sgf")), one(spaced)):
        assert only_finding(record.verify()).message.startswith("`bG3 /wB1` does not surround")
    assert only_finding(game.verify()).line == 2


def test_no_move_can_follow_the_win():
    proof = prove(TWO_KEYS, 'WinIn "1"', r"wB1 bS1- (wG1 bS1-) bB2 wA2 wG1 -bB2")
    assert only_finding(proof).message == "the stated solution is not legal"


def test_a_win_that_comes_a_move_late_is_a_wrong_solution():
    assert plain_wins(FAST_AND_SLOW, 3)["bG3 /wB1"] == 3
    assert prove(FAST_AND_SLOW, 'WinIn "1"', "bG3 /wB1").verdict == "wrong-solution"


def test_a_refutation_escapes_for_all_the_plies_that_are_left():
    key = "bB1 -bM"
    assert plain_wins(LONG_WAY_ROUND, 3) == {"wP -bM": 3}
    message = only_finding(prove(LONG_WAY_ROUND, 'WinIn "2"', key)).message
    assert message.startswith(f"`{key}` is refuted by")
    assert plain_wins(LONG_WAY_ROUND, 1, f"{key} {message.split('`')[3]}") == {}


# Duals, and what may be allowed


def test_a_dual_counts_only_if_asked_for_and_unlisted():
    assert set(plain_wins(A_DUAL, 3, "bQ /wS2 pass")) == {"bA1 wQ-", "bA1 bM-"}
    line = "bQ /wS2 pass\nbA1 wQ-"
    assert prove(A_DUAL, 'WinIn "3"', line).verdict == "proved"
    assert verify(puzzle(A_DUAL, 'WinIn "3"', line)) == (0, [])
    assert verdict_on(tree_of(one(puzzle(A_DUAL, 'WinIn "3"', line))), Budget()).verdict == "proved"
    assert prove(A_DUAL, 'WinIn "3"', f"{line} (bA1 bM-)", duals=True).verdict == "proved"
    assert prove(A_DUAL, 'WinIn "3"', "bQ /wS2 pass", duals=True).verdict == "proved"
    finding = only_finding(prove(A_DUAL, 'WinIn "3"', line, duals=True))
    assert (finding.code, finding.ply, finding.line) == ("dual", 3, 5)
    assert finding.message.startswith("`bA1 bM-` also wins within the 3 plies")
    assert "hive annotate" in finding.help[0]


def test_two_ways_to_play_the_last_ply_are_no_dual():
    assert len(plain_wins(FROM_THE_HAND, 1, "wG1 -wQ bM bG2")) > 1
    solution = "wG1 -wQ (wM -wQ) bM bG2 wM bQ-"
    assert prove(FROM_THE_HAND, 'WinIn "2"', solution, duals=True).verdict == "proved"


def test_allowed_verdicts_do_not_hide_a_dual():
    """With a ply to spare, the winner's second move is not the last ply."""
    twins = set(plain_wins(FROM_THE_HAND, 2, "wG1 -wQ bM bG2")) - {"wM bQ-"}
    text = puzzle(FROM_THE_HAND, 'WinInPlies "4"', "wG1 -wQ bM bG2 wM bQ-")
    options = ("--duals", "--allow", "shorter-win")
    found = ["notice shorter-win", "notice second-solution"]
    assert verify(text, "--duals") == (1, ["error shorter-win"])
    assert verify(text, *options) == (1, [*found, "error dual"])
    assert verify(text, *options, "--allow", "dual") == (0, [*found, "notice dual"])
    (report,) = objects(hive("verify", "-", "--format", "json", *options, input=text))
    assert set(re.findall("`(.*?)`", report["findings"][-1]["message"])) == twins


@pytest.mark.parametrize(
    ("allowed", "outcome"),
    [
        ([], (1, ["error shorter-win"])),
        (["second-solution"], (1, ["error shorter-win"])),
        (["shorter-win"], (0, ["notice shorter-win", "notice second-solution"])),
    ],
)
def test_only_an_allowed_verdict_lets_the_next_be_looked_for(allowed, outcome):
    options = [f"--allow={verdict}" for verdict in allowed]
    assert verify(puzzle(FAST_AND_SLOW, 'WinIn "2"', "bG2 wG1-"), "--duals", *options) == outcome


def test_only_a_puzzle_that_passes_is_handed_on():
    good, bad = (tree_of(one(puzzle(ONE_KEY, f'WinInPlies "{plies}"'))) for plies in (3, 4))
    handed = []

    def goal_of(game):
        handed.append(game.goal)
        return game.goal

    games = proved(Run.of([good, bad, tree_of(one("wS1"))]), Verify(), goal_of)
    assert ([game.product for game in games if game.is_done], handed) == ([3, None, None], [3])


def test_a_denied_repeat_is_not_handed_on():
    games = [ReadyGame(tree_of(one(puzzle(ONE_KEY, 'WinIn "2"')))) for _ in range(2)]
    run = Run(Input(deny=("duplicate",)), Selection(), Listener(), games)
    assert [game.product for game in proved(run, Verify(), lambda game: game.goal)] == [3, None]


def test_an_error_in_what_is_made_of_a_puzzle_is_passed_on():
    def fail(game):
        raise HiveError("no room")

    (game,) = proved(Run.of(tree_of(one(puzzle(ONE_KEY, 'WinIn "2"')))), Verify(), fail)
    assert (str(game.error), game.product) == ("no room", None)


def test_each_repeat_of_a_position_points_to_the_first():
    repeats = [puzzle(ONE_KEY, 'WinIn "2"', "wQ bA3-")] * 3
    result = hive("verify", "-", input="\n".join([*repeats, puzzle(TWO_KEYS, 'WinIn "1"')]))
    assert re.findall(r"<stdin>:(\d+):1: notice\[duplicate\].* <stdin>:(\d+)", result.stdout) == [
        ("7", "2"),
        ("12", "2"),
    ]


def test_a_verdict_that_is_false_cannot_be_allowed():
    with pytest.raises(HiveError, match=r"^allow must be one of"):
        Verify(allow=("no-win",))


# Defences


@pytest.mark.parametrize(
    ("setup", "moves", "verdict"),
    [
        (ONE_DEFENCE, 1, "second-solution"),
        (ONE_DEFENCE, 2, "proved"),
        (DOOMED, 1, "second-solution"),
        (DOOMED, 2, "no-defence"),
        (BOTH_IN_DANGER, 1, "second-solution"),
    ],
)
def test_a_defence_has_every_move_that_holds(setup, moves, verdict):
    holding = plain_holds(setup, 2 * moves - 1)
    assert prove(setup, f'DefendIn "{moves}"').as_dict() == {
        **{"verdict": verdict, "plies": 2 * moves - 1, "shortest": None, "winning_moves": []},
        **{"line": holding[:1], "holding_moves": holding},
    }


def test_a_defence_must_list_every_move_that_holds():
    assert plain_holds(ONE_DEFENCE, 1) == ["bB2 bS1", "bB2 bS1-", r"bB2 \bS1"]
    for solution, words in [
        ("bB2 bS1-", r"`bB2 bS1` and `bB2 \bS1` also hold within 1 ply"),
        ("bB2 bS1- (bB2 bS1)", r"`bB2 \bS1` also holds within 1 ply"),
    ]:
        assert only_finding(prove(ONE_DEFENCE, 'DefendIn "1"', solution)).message.startswith(words)
    proof = prove(ONE_DEFENCE, 'DefendIn "1"', r"bB2 bS1- (bB2 bS1) (bB2 \bS1)")
    assert (proof.verdict, proof.findings) == ("proved", [])


@pytest.mark.parametrize("solution", ["\nbB2 bS1", "bB2 bS1-\n(bB2 bS1)"])
def test_a_defence_that_fails_is_shown_its_loss(solution):
    finding = only_finding(prove(ONE_DEFENCE, 'DefendIn "2"', solution))
    move, _, loss = finding.message.partition(" loses to ")
    assert (finding.code, move, finding.line) == ("wrong-solution", "`bB2 bS1`", 5)
    assert finding.help == ["the first move can be `bB2 bS1-`"]
    assert_is_best_play(ONE_DEFENCE, loss.split("; "), before="bB2 bS1")


def test_a_defence_may_not_surround_its_own_queen_or_be_illegal():
    finding = only_finding(prove(BOTH_IN_DANGER, 'DefendIn "1"', "bS1 -bQ"))
    assert finding.message == "`bS1 -bQ` surrounds Black's own queen"
    assert prove(ONE_DEFENCE, 'DefendIn "2"', "bB2 bS1- wQ bQ").verdict == "wrong-solution"


def test_no_defence_shows_how_the_stated_move_loses():
    message = only_finding(prove(DOOMED, 'DefendIn "2"', "bG3 wP-")).message
    assert message.startswith("Black cannot hold: every move loses within 3 plies")
    assert message.endswith("; `bG3 wP-` loses to wB1 -wB2; bG3 -bQ")
    assert "`" not in only_finding(prove(DOOMED, 'DefendIn "2"')).message


def test_a_later_defence_need_hold_only_for_the_plies_that_are_left():
    before = "bB2 bS1- wB2 bQ-"
    replies = one(f'[Setup "{ONE_DEFENCE}"]\n{before}').board().legal_moves()
    losses = {move: plain_wins(ONE_DEFENCE, 1, f"{before} {move}") for move in replies}
    assert {bool(loss) for loss in losses.values()} == {True, False}
    for move, loss in losses.items():
        verdict = prove(ONE_DEFENCE, 'DefendIn "2"', f"{before} {move}").verdict
        assert verdict == ("wrong-solution" if loss else "proved"), move
        beyond_the_goal = rf"bB2 bS1- (bB2 bS1) (bB2 \bS1) wB2 bQ- {move}"
        assert prove(ONE_DEFENCE, 'DefendIn "1"', beyond_the_goal).verdict == "proved"


# Limits, and records with nothing to prove


@pytest.mark.parametrize(
    ("setup", "goal", "sought", "there_is"),
    [
        (FAST_AND_SLOW, 'WinIn "2"', "win", "a win"),
        (ONE_KEY, 'WinIn "2"', "win", "no win"),
        (ONE_DEFENCE, 'DefendIn "2"', "defence", "a defence"),
    ],
)
def test_undecided_says_only_what_the_search_had_shown(setup, goal, sought, there_is):
    early = prove(setup, goal, node_limit=1)
    assert early.as_dict() == {
        **{"verdict": "undecided", "plies": 3, "shortest": None, "winning_moves": [], "line": []},
        **({"holding_moves": []} if sought == "defence" else {}),
        "searched": 0,
    }
    finding = only_finding(early)
    assert re.match(f"the search for a {sought} in 3 plies .* limit of 1 node", finding.message)
    assert (finding.line, len(finding.help), "--node-limit" in finding.help[0]) == (2, 1, True)
    later = next(p for n in range(2, 99) if (p := prove(setup, goal, node_limit=n)).searched != 0)
    assert later.searched == 1
    assert re.fullmatch(f"it was complete to 1 ply .* is {there_is}", only_finding(later).help[0])


def test_undecided_is_never_a_pass():
    text = puzzle(ONE_KEY, 'WinIn "2"')
    assert verify(text, "--node-limit", 1) == (1, ["error undecided"])
    assert verify(text, "--node-limit", 1000) == (0, [])


@pytest.mark.parametrize(
    ("text", "words", "outcome"),
    [
        ("wS1", "^the record states no goal$", (1, ["notice no-goal"])),
        ('[WinIn "1"]\nwS1 bQ wA1-\nSolution:\nwQ -wS1', "wA1", (1, ["error unknown-reference"])),
        ('[Answer "wQ"]\n' + puzzle(ONE_KEY, 'WinIn "2"'), "Answer", (1, ["error unread-claim"])),
    ],
)
def test_nothing_is_proved_without_a_claim_that_was_read_in_full(text, words, outcome):
    with pytest.raises(HiveError, match=words):
        one(text).verify()
    assert verify(text) == outcome


def test_an_unread_claim_is_passed_over_only_if_ignored_and_not_denied():
    text = '[Answer "wQ"]\n' + puzzle(ONE_KEY, 'WinIn "2"')
    for options, is_proved in [
        ((), False),
        (("--ignore", "unread-claim"), True),
        (("--ignore", "unread-claim", "--deny", "unread-claim"), False),
    ]:
        result = hive("verify", "-", *options, input=text)
        assert (result.exit_code == 0, "1 of 1 puzzle proved" in result.stdout) == (is_proved,) * 2


# The questions that mining and annotating ask


def search_at(setup, plies, moves=""):
    return Search(table_after(setup, moves), plies, Budget())


@pytest.mark.parametrize("setup", [TWO_KEYS, SELF_SURROUND, ONE_KEY, DOOMED])
@pytest.mark.parametrize("most", [1, 2, 3])
def test_the_shortest_win_and_whether_it_has_one_key(setup, most):
    search = search_at(setup, most)
    shortest = min(plain_wins(setup, most).values(), default=0)
    assert solve.shortest_win(search, most) == shortest
    if shortest:
        keys, win = plain_wins(setup, shortest), solve.only_win(search, shortest)
        found = win and {spell(search.position, win.move): win.plies}
        assert found == (keys if len(keys) == 1 else None)


@pytest.mark.parametrize(
    ("setup", "fewest", "most", "is_a_puzzle"),
    [
        (ONE_DEFENCE, 1, 3, True),
        (ONE_DEFENCE, 3, 3, True),
        (ONE_DEFENCE, 1, 2, False),
        (ONE_DEFENCE, 4, 5, False),
        (DOOMED, 1, 3, False),
    ],
)
def test_the_only_defence_is_found_at_its_own_depth(setup, fewest, most, is_a_puzzle):
    search = search_at(setup, most)
    key = solve.only_defence(search, fewest, most)
    found = key and (key.plies, [spell(search.position, key.move)])
    assert found == ((3, plain_holds(setup, 3)) if is_a_puzzle else None)


def test_the_only_defence_needs_a_second_move_to_choose():
    search = search_at(ONE_OF_TWO, 1)
    key = solve.only_defence(search, 1, 1)
    assert (key.plies, [spell(search.position, key.move)]) == (1, plain_holds(ONE_OF_TWO, 1))
    must_pass = search_at(ONE_KEY, 1, "wQ bP\\")
    assert solve.only_defence(must_pass, 1, 1) is None


def test_only_the_first_moves_that_hold_are_found():
    search = search_at(ONE_DEFENCE, 1)
    first, second, _ = all_moves(search.position)
    assert len(plain_holds(ONE_DEFENCE, 1)) == 3
    assert solve.first_holds(search, 1, 2) == [first, second]


@pytest.mark.parametrize("plies", [1, 2])
def test_a_move_holds_until_the_very_ply_that_it_loses(plies):
    search = search_at(DOOMED, plies)
    holding = [spell(search.position, move) for move in solve.first_holds(search, plies, 9)]
    assert holding == plain_holds(DOOMED, plies)


def test_a_key_has_the_length_of_its_quickest_win():
    search = search_at(FAST_AND_SLOW, 5)
    keys = winning_moves(search.history, 3)
    assert {move: solve.length(search, move, 5) for move in keys} == keys


def test_a_finished_game_has_no_moves():
    assert solve.legal_moves(search_at(TWO_KEYS, 1, "wB1 bS1-")) == []


@pytest.mark.parametrize(
    ("setup", "before", "within", "plies"),
    [
        (LOSES_SLOWLY, "", 4, 4),
        (DOOMED, "", 4, 3),
        (ONE_KEY, "wQ bA3-", 4, 2),
        (SELF_SURROUND, "wB1 -wB2", 2, 1),
    ],
)
def test_the_best_defence_loses_most_slowly(setup, before, within, plies):
    search = search_at(setup, within, before)
    search.attacker = search.position.side ^ 1
    best = solve.best_defence(search, within)
    after = f"{before} {spell(search.position, best.move)}"
    is_over = table_after(setup, after).state() != IN_PROGRESS
    left = 0 if is_over else min(plain_wins(setup, plies - 1, after).values())
    assert best.plies == plies == 1 + left


def test_a_punishment_takes_the_preferred_move_only_if_none_is_quicker():
    search = search_at(ONE_DEFENCE, 3)
    blunder = all_moves(search.position)[0]
    keys = winning_moves(table_after(ONE_DEFENCE, "bB2 bS1"), 3)
    assert list(keys.values()) == [3, 3]
    assert [punishment(search, blunder, 3, [key])[0] for key in keys] == list(keys)
    search = search_at(FAST_AND_SLOW, 3)
    keys = winning_moves(search.history, 3)
    fast, slow = sorted(keys, key=keys.get)
    assert solve.quickest_win(search, 3, [slow]) == [fast]


# Where one game ends


@pytest.mark.parametrize("tags", ['[White "Ann"]\n\n', "White: Ann\n\n"])
@pytest.mark.parametrize("moves", ["1. wS1\n2. bG1 -wS1\n1. wA1\n", "wS1 bG1 -wS1\nwA1 bQ -wA1\n"])
def test_a_move_with_no_place_does_not_cut_a_tagged_game_into_two_valid_ones(tags, moves):
    """Only in a file of bare moves may a game start straight under the one before."""
    assert [codes(game) for game in hivecli.parse(moves)] == [[], []]
    assert [codes(game) for game in hivecli.parse(tags + moves)] == [["syntax"]]
    assert hive("validate", "-", input=tags + moves).exit_code == 1


def test_a_composed_puzzle_that_has_lost_its_goal_fails_though_its_solution_wins():
    text = (SAMPLES / "puzzles/beetle.txt").read_text("utf-8")
    lines = [line for line in text.splitlines() if "WinIn" not in line]
    assert one(lines).result == "white"
    assert hive("verify", "-", input="\n".join(lines)).exit_code == 1
