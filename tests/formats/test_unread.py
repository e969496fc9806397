"""Nothing passes unread, a game reads the same among others, and a near miss is named."""

import json
import random
import re

import pytest
from support import OPENING, SAMPLES, WON, codes, game_string, hive, one, random_table
from support.records import START, sgf

import hivecli

HOP = "base,BAqGasa!6-s-Qg9+a3+S3-A2+A,w"
HEADS = [
    "",
    '[White "one"]\n[Black "two"]\n\n',
    '[Event "x"]\n',
    "White: one\nBlack: two\n",
    "Club night, round 2\n\n",
    "Game 3\n=======\n",
    "# a remark\n",
    'Greedy v Cautious\n\n[Site "home"]\n\n',
]
LAYOUTS = [
    lambda moves: "\n".join(moves),
    lambda moves: "\n".join(f"{n}. {move}" for n, move in enumerate(moves, 1)),
    lambda moves: "\n\n".join(f"{n}) {move}" for n, move in enumerate(moves, 1)),
    lambda moves: " ".join(f"{n}. {move}" for n, move in enumerate(moves, 1)),
    lambda moves: "\n".join(
        f"{n // 2 + 1}. {', '.join(moves[n : n + 2])}" for n in range(0, len(moves), 2)
    ),
    lambda moves: "\n".join(f"[{move}]" for move in moves),
]
ENDINGS = ["", "\n1-0", "\n\nBlack resigns", '\n[Result "0-1"]', "\nResult: 1-0", "\n{the end}"]
BUGS = {"Q": "Queen", "S": "Spider", "B": "Beetle", "G": "Grass", "A": "Ant"}
SLIPS = [
    lambda move: re.sub("(?<=[wb])[A-Z]", lambda bug: BUGS.get(bug[0], "Xyz"), move),
    lambda move: "x" + move[1:],
    lambda move: move[0] + " " + move[1:],
    lambda move: move[0] + "X" + move[2:],
    lambda move: move + "q",
    lambda move: f"White: {move}",
    lambda move: f"Answer: {move}",
    lambda move: f"then {move} wins" if re.search(r"[-/\\]", move) else "w" + move,
    lambda move: move.replace(" ", " to ") + "x",
]
BAD_ENDINGS = ["resgin", "White wnis", "1-O", "1 0", "Blak resigns", "pas", "Soluton:", "2-0"]
GAMES = [one(game_string(random_table(seed, 12, 0))).moves for seed in range(30)]


def written(rng, slipped):
    moves = [move for move in rng.choice(GAMES) if move != "pass"][: rng.randrange(4, 12)]
    ending = rng.choice(ENDINGS)
    if slipped and rng.random() < 0.2:
        ending = rng.choice(["\n", "\n\n"]) + rng.choice(BAD_ENDINGS)
    elif slipped:
        at, slip = rng.choice([0, len(moves) - 2, len(moves) - 1]), rng.choice(SLIPS)
        end = rng.choice([at + 1, len(moves)])
        moves = [*moves[:at], *map(slip, moves[at:end]), *moves[end:]]
    return rng.choice(HEADS) + rng.choice(LAYOUTS)(moves) + ending + "\n"


def facts(game):
    return game.status, game.moves, game.tags, game.result, codes(game)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_a_slip_is_never_passed_over_alone_or_among_other_games(seed):
    rng = random.Random(seed)
    for _ in range(150):
        bad, before, after = written(rng, True), written(rng, False), written(rng, False)
        for text in (bad, f"{bad}\n{after}", f"{before}\n{bad}\n{after}"):
            assert any(game.findings for game in hivecli.parse(text)), text


@pytest.mark.slow
@pytest.mark.parametrize("case", [str, str.upper, str.lower])
@pytest.mark.parametrize("number", ["", "5 ", "5. ", "5) "])
def test_one_wrong_key_never_turns_a_last_move_into_a_note(case, number):
    for move in map(case, ("wA1 bQ-", "wA1 /bQ", "wM bG1\\", "wB2 bQ", "wG3 -bG1")):
        for at in range(len(move)):
            before, this, after = move[:at], move[at], move[at + 1 :]
            typed = [before + after, before + after[:1] + this + after[1:]]
            typed += [before + key + kept + after for key in "xvlO0_|= " for kept in ("", this)]
            for line in typed:
                games = hivecli.parse(f"{LAYOUTS[1](OPENING)}\n\n{number}{line}\n")
                assert games[0].moves != OPENING or any(game.findings for game in games), line


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_a_game_reads_the_same_alone_as_among_others(seed):
    rng = random.Random(seed)
    forfeit = '[White "a"]\n[Black "b"]\n[Result "1-0"]\n\n1-0\n'
    for _ in range(150):
        texts = [forfeit if rng.random() < 0.1 else written(rng, False) for _ in range(3)]
        alone = [facts(one(text)) for text in texts]
        assert {status for status, *_ in alone} == {"valid"}, texts
        assert list(map(facts, hivecli.parse("\n".join(texts)))) == alone, "\n".join(texts)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_a_games_last_lines_stay_its_own(seed):
    rng = random.Random(seed)
    for _ in range(100):
        moves = rng.choice(GAMES)[:6]
        last = rng.choice([rng.choice(SLIPS)(moves[-1]), rng.choice(BAD_ENDINGS)])
        first = rng.choice(HEADS) + rng.choice(LAYOUTS[:3])([*moves[:-1], last]) + "\n"
        second = rng.choice(HEADS[1:]) + LAYOUTS[1](OPENING)
        found = hivecli.parse(f"{first}\n{second}")
        assert list(map(facts, found)) == [facts(one(first)), facts(one(second))], first + second


@pytest.mark.parametrize(
    "title",
    [
        *(
            "Club night",
            "The wS1 opening",
            "2. Runde",
            "3.5.2026",
            "A game of Hive",
            "Bob",
            "Base game",
        ),
        *("Black to the wall", "Pass and play", "* * *", "Draw your own conclusions", "Puzzle: 12"),
        *(
            "(friendly)",
            "Queen's gambit",
            "Well played!",
            "2026-05-03",
            "Round 1-4",
            "Ants v Beetles",
        ),
        *("WM 2024", "WM 2024 Finale", "Q1 2025", "Final G3", "Bad day", "Base+MLP cup", "BGA 1"),
    ],
)
def test_a_real_title_passes(title):
    games = hivecli.parse(f"{title}\n{LAYOUTS[1](OPENING)}\n\n{title}\n\n{LAYOUTS[1](OPENING)}")
    assert [(game.findings, game.comments, game.moves) for game in games] == [
        ([], [title], OPENING)
    ] * 2


def misspellings(word):
    for at in range(len(word)):
        yield word[:at] + word[at + 1 :]
        yield word[:at] + "x" + word[at + 1 :]
        yield word[:at] + word[at] + word[at:]


@pytest.mark.parametrize(
    "name", ["WinIn", "WinInPlies", "DefendIn", "Solution", "Result", "GameType"]
)
def test_a_mistyped_tag_is_named(name):
    for typo in misspellings(name):
        for line in (f'[{typo} "2"]', f"{typo}: 2"):
            game = one(f"{line}\nwS1")
            assert game.findings, line
            result = hive("verify", "--ignore", "no-goal", "-", input=f"{line}\nwS1")
            fails_verify = result.exit_code == 1
            assert fails_verify == (name not in ("Result", "GameType")), line


@pytest.mark.parametrize(
    ("text", "code", "command"),
    [
        ('[WinIn ""]\nwS1', "syntax", "validate"),
        (f'[Position "{HOP}"]\n[WinIn "2"]\n[Solution ""]', "unread-claim", "verify"),
        (f'[Position "{HOP}"]\n[Solution "wB1 wA1"]', "unread-claim", "verify"),
        (f'White to win in 2\n[Position "{HOP}"]\nwB1 wA1', "unread-claim", "verify"),
        (f'[Position "{HOP}"]\n{{Solution}} wB1 wA1', "unread-claim", "verify"),
        ('{"moves": [], "puzzle": {"plies": 1, "soluton": ["wS1"]}}', "unread-claim", "verify"),
        ('{"moves": ["wS1"], "puzle": {"plies": 1}}', "unread-claim", "verify"),
        ('{"moves": ["wS1"], "puzzle": {}}', "syntax", "validate"),
        ('{"moves": ["wS1"], "more": ["bG1 wS1"]}', "unread", "validate --strict"),
        ('{"moves": ["wS1", "bG1 wS1"], "moves": ["wS1"]}', "ambiguous", "validate"),
        ('[Result ""]\nwS1', "near-miss", "validate --strict"),
        ('[Result "1-O"]\nwS1', "near-miss", "validate --strict"),
        ('[GameType ""]\nwS1', "near-miss", "validate --strict"),
        ('[Termination "surrond"]\nwS1', "near-miss", "validate --strict"),
        ("One v Two, 0-1\n" + WON, "near-miss", "validate --strict"),
        ('[GameType "Base+MLPd2"]\nwS1', "syntax", "validate"),
        ('[Position "base+MLm,Qq,w"]', "syntax", "validate"),
        ('[Position "Qqd,w"]', "syntax", "validate"),
        ("(;GM[27]SU[hive-pln])", "syntax", "validate"),
        ('[Termination "surround"]\nwS1', "result-mismatch", "validate"),
        ("wS1 bG1 -wS1#", "result-mismatch", "validate --strict"),
        ('[Termination "time"]\n' + WON, "result-mismatch", "validate --strict"),
        ('[Termination "repetition"]\nwS1 1/2-1/2', "result-mismatch", "validate --strict"),
        ('[Event "x] [WinIn "1"]\nwS1', "syntax", "validate"),
        ('[White "x"]\n1. wS1\n1. wS1\n2. bG1 -wS1', "syntax", "validate"),
        ('[White "x"]\n\n1. wS1\n\n1. wS1\n\n2. bG1 -wS1', "syntax", "validate"),
        ('[White "x"]\n\n1. Something\n2. Another', "syntax", "validate"),
        (sgf(START + "|0 Move W wQ A 1 ."), "unread", "validate --strict"),
        (sgf("0 Move W wS1 N 13 .|1 Move B bG1 M 13 .|1 Done"), "syntax", "validate"),
        (sgf(START + "|0 LoseOnTime|0 Done"), "unread", "validate --strict"),
        (sgf(START) + "wQ wS1-\n", "syntax", "validate"),
        ("(;GM[27]SU[hive];W[wS1])", "syntax", "validate"),
        ("Base;InProgress;Black[1];wS1,,bG1 -wS1", "syntax", "validate"),
        ("Base;InProgress;Black[1];wS1\t3x", "unread-claim", "verify"),
    ],
    ids=lambda value: re.sub(r"\W+", " ", value)[:40],
)
def test_what_was_not_checked_fails_the_run(text, code, command):
    assert code in codes(one(text))
    assert hive(*command.split(), "-", input=text).exit_code == 1


def test_an_empty_goal_cell_is_blamed_on_itself():
    (finding,) = one("Base;InProgress;Black[1];wS1,,bG1 -wS1").findings
    assert (finding.column, finding.ply, "an empty cell" in finding.message) == (30, None, True)


def test_a_resignation_with_no_result_names_no_loser():
    game = one('[Termination "resignation"]\nwS1')
    assert (game.result, game.termination) == (None, "resignation")


def test_direction_changing_characters_are_written_as_numbers():
    record = json.dumps({"tags": {"White": "a\u202eb"}, "comments": ["\u2066c"], "moves": ["wS1"]})
    for format in ("text", "pgn", "sgf", "json"):
        text = hive("convert", "-", "--to", format, input=record).stdout
        assert (text.isascii(), one(text).tags["White"]) == (True, "a\u202eb")


@pytest.mark.parametrize(
    "command",
    [
        *("validate", "verify", "convert --to pgn", "print", "moves", "solve", "mine --plies 1"),
        *("stats", "list", "explore", "fix", "annotate", "book", "validate --game 1", "diff ."),
    ],
)
def test_every_command_counts_the_files_that_it_skips(here, command):
    (here / ".hidden").mkdir()
    for name in (".hidden/a.txt", ".hidden/b.txt", "puzzle.txt", "z.doc"):
        (here / name).write_text((SAMPLES / "puzzles/beetle.txt").read_text())
    result = hive(*command.split(), ".")
    assert (result.exit_code, "3 other files skipped" in result.output) == (0, True)


LINK = "https://hivegame.com/analysis?uhp=Base%3BInProgress%3BWhite%5B2%5D%3BwS1%3BbG1%20-wS1"


@pytest.mark.parametrize("cut", ["\n", '"'])
def test_a_link_in_two_pieces_never_passes_as_a_shorter_game(cut):
    for at in range(LINK.index("=") + 1, LINK.index("bG1") - 3):
        assert any(game.findings for game in hivecli.parse(LINK[:at] + cut + LINK[at:])), at
    assert one(f'<a href="{LINK}">Our game; a draw</a>').moves == OPENING[:2]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('{"tree": {"node": [{"node_id": 0, "value": {"piece": "bQ"}}]}}', "syntax"),
        ("(;GM[27]SU[hive]XT[WinIn:1]XT[Solut ion:1. wQ])", "unread-claim"),
        ("a1,Base,Finished[0-1),Resigned,wS1 ;bG1 -wS1;", "near-miss"),
        ('[White "a"]\nv. wS1 // a fine start\n', "syntax"),
        ("1. wS1\n2. bG1 -wS1\n\nThe winner: Black\n", "near-miss"),
    ],
)
def test_one_wrong_character_hides_nothing(text, code):
    assert code in codes(one(text))
