"""The public test data, where it is at hand."""

import json

import pytest
from support import GAME_FORMATS, codes, hive, objects, one, outcomes, rows

import hivecli

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:not kept")]


@pytest.fixture(scope="module")
def archive(shared):
    return list(hivecli.read(shared / "data/boardspace"))


def test_boardspace_games_have_the_expected_moves_and_state(shared, archive):
    expected = {
        (zip, member): rest for zip, member, *rest in rows(shared / "data/boardspace-expected.tsv")
    }
    assert len(archive) == len(expected) == 576
    for game in archive:
        path, _, member = game.source.partition(".zip!")
        plies, string = expected[path.rpartition("/")[2] + ".zip", member]
        if string == "unsupported":
            assert game.status == "unsupported"
        else:
            assert (game.write("uhp").strip(), len(game.moves)) == (string, int(plies))
            assert game.result is not None
            assert set(codes(game)) <= {"repetition"}


def test_validating_the_archive_passes_unless_strict(shared):
    result = hive("validate", shared / "data/boardspace")
    assert result.exit_code == 0
    assert "576 games: 575 valid, 1 unsupported" in result.stdout
    assert hive("validate", "--strict", shared / "data/boardspace").exit_code == 1


def test_sgf_and_pgn_pairs_are_the_same_games(shared):
    paths = sorted((shared / "data/mzinga/games").glob("*.sgf"))
    assert len(paths) == 19
    for path in paths:
        sgf, pgn = next(hivecli.read(path)), next(hivecli.read(path.with_suffix(".pgn")))
        assert (sgf.status, sgf.moves, sgf.result) == ("valid", pgn.moves, pgn.result)
        assert [sgf.tags[side] for side in ("White", "Black")] == [
            pgn.tags[side] for side in ("White", "Black")
        ]


def test_perft_tables_to_depth_5(shared):
    tables = [row for path in (shared / "data/mzinga/rules").glob("*Perft*") for row in rows(path)]
    tables = [row for row in tables if int(row[1]) <= 5]
    assert len(tables) == 8 * 6
    for string, depth, count in tables:
        assert hive("perft", string.partition(";")[0], depth).stdout == count + "\n"


def test_mzinga_move_lists(shared):
    count = 0
    for path in (shared / "data/mzinga/rules").glob("*_ValidMoves*"):
        for string, *listed in rows(path):
            board = one(string, rules="tournament").board()
            moves = [move for move in "".join(listed).split(";") if move]
            piece = moves[0].split()[0] if "RealGames" not in path.name else None
            assert sorted(board.legal_moves(piece)) == outcomes(board, moves)
            count += 1
    assert count == 205


def test_nokamute_move_lists(shared):
    lines = (shared / "data/nokamute/uhp_tests.txt").read_text().split("\n")
    cases = [(line, lines[n + 1]) for n, line in enumerate(lines) if line.startswith("Base")]
    assert len(cases) == 21
    for string, listed in cases:
        game = one(string, rules="tournament")
        assert (game.status, game.state) == ("valid", string.split(";")[1])
        board = game.board()
        assert sorted(board.legal_moves()) == outcomes(board, filter(None, listed.split(";")))


def test_mzinga_illegal_moves(shared):
    kinds = ["game-over", "wrong-turn", "piece-not-in-game", "queen-first", "queen-deadline"]
    kinds += ["move-before-queen", "piece-order", "occupied", "covered", "one-hive"]
    kinds += ["game-over", "illegal-pass"]
    found = [
        codes(one(f"{string};{move}", rules="tournament"))
        for string, move in rows(shared / "data/mzinga/rules/Board_InvalidMovesByRuleTest.csv")
    ]
    assert found == [[code] for code in kinds for _ in range(2)]


def test_illegal_moves_are_refused_at_the_right_ply_with_the_right_code(shared):
    cases = rows(shared / "cases/illegal-moves.tsv")
    assert len(cases) == 180
    for code, string, move in cases:
        errors = [f for f in one(f"{string};{move}").findings if f.severity == "error"]
        assert [(f.code, f.ply, f.move) for f in errors] == [(code, string.count(";") - 1, move)]


def test_every_spelling_is_the_same_game(shared):
    plain = (shared / "cases/spellings/plain.txt").read_text().splitlines()
    games = list(hivecli.read(shared / "cases/spellings"))
    assert len(games) == 17
    assert all(game.moves == plain for game in games)
    (old,) = [game for game in games if game.findings]
    assert [finding.code for finding in old.findings] == ["encoding"]
    (named,) = hivecli.read(old.source, encoding="cp1252")
    assert (named.tags["White"], named.findings) == ("Renée", [])


@pytest.mark.parametrize("format", GAME_FORMATS)
def test_the_archive_goes_through_a_format_and_back(shared, archive, here, format):
    hive("convert", shared / "data/boardspace", "--to", format, "-o", "all")
    games = [game for game in archive if game.is_valid]
    for before, after in zip(games, hivecli.read("all"), strict=True):
        assert (after.status, after.moves, after.game_type) == (
            "valid",
            before.moves,
            before.game_type,
        )
        if format != "uhp":
            assert (after.tags, after.result) == (before.tags, before.result)
            assert after.termination == before.termination
    assert hive("convert", "all", "--to", format).stdout == (here / "all").read_text()
    options = ["--exact", "--tags"] if format != "uhp" else []
    result = hive("diff", *options, "--format", "json", shared / "data/boardspace", "all")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["unchanged"]) == (0, 575)
    assert format == "uhp" or set(found["other"]) <= {"annotations"}  # clocks, other text


def test_endgames(shared):
    cases = rows(shared / "cases/endgames.tsv")
    assert len(cases) == 150
    for string, shortest, moves in cases:
        board = one(string).board()
        lines = board.solve(3)
        assert (len(lines[0]) if lines else 0) == int(shortest)
        assert sorted(line[0] for line in lines) == outcomes(board, filter(None, moves.split(";")))


def test_mzinga_puzzles(shared):
    """The five listed at 4 plies are won in 3, as Mzinga's own prover agrees when asked."""
    path = shared / "data/mzinga/puzzles.csv"
    result = hive("verify", "--format", "json", "--allow", "shorter-win", path)
    assert result.exit_code == 0
    for (string, plies, move), report in zip(rows(path), objects(result), strict=True):
        puzzle = report["puzzle"]
        assert puzzle["winning_moves"] == outcomes(one(string).board(), [move])
        expected = ("shorter-win", 3) if plies == "4" else ("proved", int(plies))
        assert (puzzle["verdict"], puzzle["shortest"]) == expected
