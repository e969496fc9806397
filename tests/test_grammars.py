"""The grammars as plain Lark runs them, and the saved tables against that."""

import doctest
import random
import shutil

import pytest
from lark import Lark, Token, UnexpectedInput
from support import ROOT, SAMPLES, game_string, one, random_table
from test_text import SPELLINGS

from hivecli.formats.syntax import tables
from hivecli.formats.syntax.parser import Parser
from hivecli.formats.text import prose
from hivecli.formats.text.scan import Scanner

NAMES = sorted(path.stem for path in (ROOT / "grammar").glob("*.lark"))
LARK = {name: Lark.open(str(ROOT / f"grammar/{name}.lark"), parser="lalr") for name in NAMES}
WITH_PROSE = ("tabs", "csv", "semicolons", "markdown", "title", "remarks")


def plain_moves(name, text):
    trees = LARK[name].parse(text).iter_subtrees_topdown()
    return [tree for tree in trees if tree.data == "move"]


@pytest.mark.parametrize("seed", range(12))
def test_plain_lark_gives_one_move_node_a_ply(seed):
    game = one(game_string(random_table(seed)))
    texts = [("text", game.write("text")), ("text", game.write("pgn")), ("uhp", game.write("uhp"))]
    for name, text in [*texts, ("text", " ".join(game.moves))]:
        found = ["".join(move.scan_values(lambda _: True)) for move in plain_moves(name, text)]
        assert found == game.moves
    assert LARK["sgf"].parse(game.write("sgf")).data == "start"
    assert LARK["hop"].parse(game.board().hop()).data == "start"


@pytest.mark.parametrize("name", [name for name in SPELLINGS if name not in WITH_PROSE])
def test_the_scanner_cuts_the_tokens_that_lark_does(name):
    text = SPELLINGS[name]
    expected = [(t.type, str(t)) for t in LARK["text"].parse(text).scan_values(lambda _: True)]
    for _ in range(2):  # the second time, its moves are remembered
        scanner, found = Scanner(text, 0, len(text)), []
        while scanner.at < len(text):
            found += [(t.kind, text[t.start : t.end]) for t in scanner.line() if t.kind != "NUMBER"]
        assert found == expected


@pytest.mark.parametrize("name", NAMES)
def test_the_tables_accept_what_lark_accepts(name):
    rng, refused = random.Random(0), 0
    kinds = sorted({*tables.tables(name).terminals, "$END"})
    for _ in range(300):
        ours, larks = Parser(name), LARK[name].parse_interactive("")
        for _ in range(25):
            assert set(ours.expected()) == {kind for kind in larks.choices() if kind.isupper()}
            kind = rng.choice(kinds if rng.random() < 0.1 else sorted(ours.expected()))
            try:
                larks.feed_token(Token(kind, ""))
            except UnexpectedInput:
                refused += 1
                assert not ours.accepts(kind)
                break
            assert ours.accepts(kind)
            if kind == "$END":
                break
    assert 0 < refused < 300


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: b"\x80" + data, bytes.lower]
)
def test_tables_that_fail_to_load_are_rebuilt(tmp_path, damage):
    for name in ("hop", "entomology"):
        shutil.copy(ROOT / f"grammar/{name}.lark", tmp_path)
    tables.save_tables(str(tmp_path))
    good = tables.load(str(tmp_path), "hop")
    (tmp_path / "hop.tables").write_bytes(damage((tmp_path / "hop.tables").read_bytes()))
    rebuilt = tables.load(str(tmp_path), "hop")
    assert (rebuilt.terminals, len(rebuilt.actions)) == (good.terminals, len(good.actions))


def test_the_examples_of_prose():
    failed, attempted = doctest.testmod(prose)
    assert (failed, attempted > 0) == (0, True)


def test_a_sample_parses_as_it_stands():
    assert len(plain_moves("text", (SAMPLES / "game.txt").read_text())) == 27
