"""The grammars carry the meaning, and Lark's parser and the driver agree on it."""

import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from lark import Lark
from support import ROOT, SAMPLES, WON, fuzzing, game_string, one, random_table
from support.records import DIALECTS, SPELLINGS

import hivecli
from hivecli.collection.entries import entries
from hivecli.formats.guess import likeness
from hivecli.formats.record import Record, WrittenMove
from hivecli.formats.registry import RECORD_EXTENSIONS
from hivecli.formats.results import parse_result
from hivecli.formats.sgf import header as sgf_header
from hivecli.formats.syntax import parser, tables
from hivecli.io.walk import Walk


def plain(value):
    """A Record as values that can be compared. Compiled classes have no __dict__."""
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    if isinstance(value, dict | str | int | None):
        return value
    names = [name for name in dir(value) if name[0] != "_" and not callable(getattr(value, name))]
    return {name: plain(getattr(value, name)) for name in names}


def assert_both_parsers_agree(sources, monkeypatch):
    found = list(entries(sources))
    for entry in found:
        records = []
        for by_lark in (True, False):
            monkeypatch.setattr(parser, "by_lark", by_lark)
            records.append(plain(entry.record()))
        assert records[0] == records[1], entry.text
    assert found


def texts(texts):
    return [("x", iter([text])) for text in texts]


def test_a_record_is_compared_in_everything():
    record = Record()
    record.moves.append(WrittenMove(1, 2, 3, 4, 5))
    assert (plain(record)["moves"][0]["end"], plain(record)["goal_span"]) == (5, [0, 0])


def test_both_parsers_give_the_same_record_for_the_samples(monkeypatch):
    assert_both_parsers_agree(Walk(RECORD_EXTENSIONS).sources([str(SAMPLES)]), monkeypatch)
    assert_both_parsers_agree(texts([*SPELLINGS.values(), *DIALECTS.values()]), monkeypatch)


@pytest.mark.slow
def test_both_parsers_give_the_same_record_for_the_shared_cases(shared, monkeypatch):
    folders = ["reading", "rewriting", "dialects", "must-fail", "spellings", "lesson.txt"]
    paths = [shared / "data/mzinga/games", *(shared / "cases" / name for name in folders)]
    assert_both_parsers_agree(Walk(RECORD_EXTENSIONS).sources(map(str, paths)), monkeypatch)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:not kept")
def test_both_parsers_give_the_same_record_for_generated_games_and_damaged_ones(monkeypatch):
    games = [one(game_string(random_table(seed))) for seed in range(16)]
    written = [game.write(to) for game in games for to in ("text", "pgn", "uhp", "sgf", "hop")]
    rng, pool = random.Random(0), fuzzing.seeds()[:-2]
    damaged = [fuzzing.mutate(rng, pool).decode(errors="replace") for _ in range(1500)]
    assert_both_parsers_agree(texts(written + damaged), monkeypatch)


def test_plain_lark_gives_one_node_a_ply():
    tree = Lark.open(str(ROOT / "grammar/text.lark"), parser="lalr").parse(
        (SAMPLES / "game.txt").read_text()
    )
    assert [len(list(tree.find_data(name))) for name in ("first_move", "move")] == [1, 26]


@pytest.mark.slow
def test_an_edit_to_the_grammar_takes_effect_with_no_other_change(tmp_path):
    package = Path(hivecli.__file__).parent
    shutil.copytree(package, tmp_path / "hivecli")
    shutil.copytree(ROOT / "grammar", tmp_path / "hivecli/grammar", dirs_exist_ok=True)
    path = tmp_path / "hivecli/grammar/text.lark"

    def converted(text):
        command = [sys.executable, "-m", "hivecli", "convert", "-", "--to", "text"]
        run = subprocess.run(command, input=text, cwd=tmp_path, capture_output=True, text=True)
        return run.stdout

    def edit(old, new):
        assert path.read_text().count(old) == 1
        path.write_text(path.read_text().replace(old, new))

    def answers():
        return [
            converted(f"wS1\nbG1 {rest}\n") for rest in ("wS1/", "wS1~", "wS1-=", "wS1- forfeits")
        ]

    assert answers() == ["1. wS1\n2. bG1 wS1/\n", "", "", ""]
    edit("-> north_east", "-> swapped")
    edit("-> north_west", "-> north_east")
    edit("-> swapped", "-> north_west")
    edit('DASH:      "-"', 'DASH:      "-" | "~"')
    edit("/)[!?#+]/", "/)[!?#+=]/")
    edit('RESIGN: "resign"i', 'RESIGN: "forfeits"i | "resign"i')
    assert [answer.partition("2. ")[2] for answer in answers()] == [
        "bG1 \\wS1\n",
        "bG1 wS1-\n",
        "bG1 wS1- =\n",
        "bG1 wS1-\n\nBlackWins\n",
    ]


@pytest.fixture
def edit_grammar(tmp_path, monkeypatch):
    """Replaces words in a copy of text.lark, which the readers then use."""
    shutil.copytree(ROOT / "grammar", tmp_path / "grammar")
    path = tmp_path / "grammar/text.lark"

    def edit(*changes):
        for old, new in changes:
            assert old in path.read_text()
            path.write_text(new.join(path.read_text().rsplit(old, 1)))
        for name in ("text", "uhp"):
            monkeypatch.setitem(parser._GRAMMARS, name, parser.Grammar(str(path.parent), name))
        parse_result.cache_clear()
        sgf_header._outcome.cache_clear()

    yield edit
    parse_result.cache_clear()
    sgf_header._outcome.cache_clear()


def results_wherever_stated(word):
    """The results of games that have a word in each place where a result may stand."""
    moves, string = "1. wS1\n2. bG1 -wS1\n", "Base;InProgress;White[2];wS1;bG1 -wS1"
    records = [
        f"{moves}{word}\n",
        f"A title\n{moves}{word}\nwS1\nbA1 wS1-\n{word}\n",
        f'[Result "{word}"]\n{moves}',
        f'[Winner "{word}"]\n{moves}',
        f"Result: {word}\n{moves}",
        f"{string};{word}\n",
        f"Game,Result\n{string},{word}\n",
        f'{{"result": "{word}", "moves": ["wS1"]}}',
        f"(;GM[27]RE[{word}];P0[1 Dropb wS1 N 13 .];P0[2 Done])",
    ]
    return [entry.record().result() for entry in entries(texts(records))]


def test_swapping_the_winners_in_the_grammar_flips_a_score_everywhere(edit_grammar):
    assert results_wherever_stated("1-0") == ["white"] * 10
    edit_grammar(
        ("WHITE_WINS -> white_wins", "WHITE_WINS -> black_wins"),
        ("BLACK_WINS -> black_wins", "BLACK_WINS -> white_wins"),
    )
    assert results_wherever_stated("1-0") == ["black"] * 10


def test_a_new_terminal_for_a_result_works_everywhere(edit_grammar):
    assert "draw" not in results_wherever_stated("Honours even")
    edit_grammar(("-> drawn\n", '-> drawn\n | EVEN -> drawn\nEVEN: "Honours even" STOP\n'))
    assert results_wherever_stated("Honours even") == ["draw"] * 10
    assert one(['[Result "Honours even by agreement"]', "wS1"]).termination == "agreement"


def test_new_terminals_for_a_resignation_and_an_ending_work_in_tags(edit_grammar):
    edit_grammar(
        ("-> white_resigns\n", "-> white_resigns\n | GIVES_UP -> white_resigns\n"),
        ("-> by_repetition\n", "-> by_repetition\n | FLAG -> on_time\n"),
        ("\nSTOP:", '\nGIVES_UP: "White gives up"\nFLAG: "by flag"\nSTOP:'),
    )
    for words, how in [("White gives up", "resignation"), ("0-1 by flag", "time")]:
        for text in (f"wS1\n{words}", f'[Result "{words}"]\nwS1'):
            assert (one(text).result, one(text).termination) == ("black", how)


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: b"\x80" + data, bytes.lower]
)
def test_tables_that_fail_to_load_are_rebuilt(tmp_path, damage):
    for name in ("hop", "entomology"):
        shutil.copy(ROOT / f"grammar/{name}.lark", tmp_path)
    tables.save_tables(str(tmp_path))
    good = tables.saved_tables(str(tmp_path), "hop")
    (tmp_path / "hop.tables").write_bytes(damage((tmp_path / "hop.tables").read_bytes()))
    assert tables.saved_tables(str(tmp_path), "hop") is None
    rebuilt = parser.Grammar(str(tmp_path), "hop")
    assert (rebuilt.terminals, len(rebuilt.expected)) == (good.terminals, len(good.actions))


@pytest.mark.parametrize(
    ("test", "yes", "no"),
    [
        (likeness.is_a_mistyped_piece, ["wSpider1", "xS1", "1. w!s1"], ["bob", "BGA", "Al"]),
        (
            likeness.is_a_mistyped_move,
            ["3. xQ -wS1", "Answer: wB1 wA3", "5 WAl BQ_"],
            ["The wS1 opening", "2. Runde", "W Cup"],
        ),
        (likeness.is_a_mistyped_ending, ["White wnis", "resgin", "1-O"], ["Design", "Drew"]),
    ],
)
def test_what_is_taken_for_a_slip(test, yes, no):
    assert [words for words in yes + no if test(words)] == yes


@pytest.mark.parametrize("row", ["| {} | {} |", '"{}","{}",,', "{} ; {} ; ;"])
def test_what_ends_one_row_says_nothing_of_the_next(row, monkeypatch):
    monkeypatch.setattr(parser, "by_lark", False)
    moves = one(WON).moves
    game = one("".join(row.format(*numbered) + "\n" for numbered in enumerate(moves, 1)))
    assert (game.findings, game.moves) == ([], moves)
