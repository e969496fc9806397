"""Runs every writing command into every format, in place and not, on generated games.

What a game holds is worked out here through the public API, and not by the comparison that the
commands themselves rely on.
"""

import itertools
import random
import warnings
from pathlib import Path

import pytest
from support import SAMPLES, game_string, hive, random_table

import hivecli
from hivecli.formats.registry import WRITTEN_FORMATS

SEEDS = range(6)
TEXTS = ["plain", "{braces} and [brackets]", 'a "quote" \\ and a slash', "два\nряда", "wA2 is free"]
TEXTS += ["Only move: the queen must come within 4 moves", "Blunder: so I thought"]
FINISHED = [game for game in hivecli.read(SAMPLES / "games.pgn") if game.termination == "surround"]


def scrambled(board):
    """The same position as a set-up, with each side's ants numbered backwards."""
    swap = {"wA1": "wA3", "wA3": "wA1", "bA1": "bA3", "bA3": "bA1"}
    stacks = {at: [swap.get(name, name) for name in pile] for at, pile in board.stacks().items()}
    return hivecli.Board.from_stacks(stacks, board.turn, game_type=board.game_type).game()


def start_from(board, rng):
    return rng.choice([board.game(), hivecli.Game(position=board.hop()), scrambled(board)])


def throws(board):
    return [move for move in board.legal_moves() if move[0] not in (board.turn[0], "p")]


def grow(node, plies, rng):
    for _ in range(plies):
        board = node.board()
        if board.is_over:
            break
        node = node.add(rng.choice(throws(board) or board.legal_moves()))
    return node


def played_game(seed, rng):
    """From an empty table or a position. Every other one starts with a throw, by either side."""
    if seed % 2:
        tables = (random_table(n, 30, game_type=7) for n in itertools.count(seed * 100))
        boards = (b for t in tables for b in hivecli.parse(game_string(t))[0].positions())
        board = next(b for b in boards if b.turn == ("white", "black")[seed // 2 % 2] and throws(b))
        game = rng.choice([hivecli.Game(position=board.hop()), scrambled(board)])
    else:
        game = start_from(hivecli.parse(game_string(random_table(seed, 5 + seed)))[0].board(), rng)
    grow(game.end, 4, rng)
    if not game.board().is_over:
        game.result = rng.choice([None, "white", "black", "draw"])
    return game


def puzzle(rng):
    """A true claim, with one of its winning moves stated."""
    game = start_from(rng.choice(FINISHED).board(-1), rng)
    game.goal = 1
    game.end.add(rng.choice(game.board().solve(1))[0])
    return game


def won_game(rng):
    """One that `mine` and `solve` find something in."""
    game = puzzle(rng)
    game.goal = None
    return game


def with_notes(game, rng):
    names = iter(range(1000))
    for tag in rng.sample(["White", "Black", "Event", "Author", "Source", "Opening"], 3):
        game.tags[tag] = f"{rng.choice(TEXTS[:3])} {next(names)}"
    line = [*game.main_line(), *game.solution_line()][-4:]
    for node in rng.sample(line, min(2, len(line))):
        other = grow(node.parent, 2, rng)
        if other not in node.walk() and game.goal:
            other._inner.path()[node.ply - 1].annotation = "?"
    nodes = game.root.walk()
    for node in [rng.choice(nodes), *rng.sample(nodes[-6:], 2)]:
        node.comments.append(rng.choice(TEXTS))
        if node.ply and not node.annotation:
            node.annotation = rng.choice(["!", "!?", "$14"])
    return game


def generated(seed, kind):
    rng = random.Random(seed)
    return with_notes(played_game(seed, rng) if kind is played_game else kind(rng), rng)


def holdings(games, from_the_end=False):
    """Each thing that the games hold, with words of which a message must use one to name it."""
    found = {}
    for game in games:
        found |= {("tag", *tag): [f"{tag[0]} tag"] for tag in game.tags.items()}
        for name in ("Position", "Setup"):
            found.pop(("tag", name, game.tags.get(name)), None)
        if game.result:
            found["result", game.result] = ["result"]
        if game.goal:
            found["claim", game.board().key(), game.goal] = ["claim"]
        first_line = [*game.main_line(), *game.solution_line()]
        for node in game.root.walk():
            board = node.board()
            place = board.key() if node.ply or from_the_end else "start"
            if node.ply and not (from_the_end and node in game.main_line()):
                kind = ["the moves", "solution"] if node in first_line else ["variations"]
                found["move", node.parent.board().key(), place] = kind
            if node.annotation:
                found["mark", place, node.annotation] = ["annotations"]
            for text in [*node._inner.before, *node.comments]:
                found["comment", None if from_the_end else place, text] = ["comments"]
    return found


def read_back(path):
    games = list(hivecli.read(path))
    assert games
    assert [game.findings for game in games if not game.is_valid] == []
    return games


def check_rewrite(command, games, source_format, target, in_place):
    with warnings.catch_warnings(action="error"):
        Path("in.txt").write_text("\n".join(game.write(source_format) for game in games), "utf-8")
    before, output = Path("in.txt").read_bytes(), Path("in.txt" if in_place else "out.txt")
    Path("out.txt").unlink(missing_ok=True)
    result = hive(*command, "in.txt", "--to", target, "-o", output, "--ignore", "piece-order")
    assert "could not be read back" not in result.stderr
    if result.exit_code:
        assert any(words in result.stderr for words in ("is left", "--split", "cannot hold"))
        if not in_place and output.exists():
            read_back(output)
        assert Path("in.txt").read_bytes() == before
        return None
    written = read_back(output)
    if command[0] in ("mine", "solve") and not in_place:
        assert all(game.verify().verdict == "proved" for game in written)
        return written
    detached = "--detach" in command
    kept = holdings(written, detached)
    lost = {what: words for what, words in holdings(games, detached).items() if what not in kept}
    if in_place:
        assert not lost
    for what, words in lost.items():
        assert any(word in result.stderr for word in words), what
    return written


@pytest.mark.slow
@pytest.mark.parametrize("in_place", [False, True], ids=["elsewhere", "in place"])
@pytest.mark.parametrize(
    ("command", "kinds"),
    [
        (["convert"], [played_game, puzzle]),
        (["convert", "--renumber"], [played_game, puzzle]),
        (["convert", "--detach"], [played_game, puzzle]),
        (["convert", "--unique"], [played_game]),
        (["annotate", "--plies", "1"], [played_game, puzzle, won_game]),
        (["solve", "--plies", "1", "--ply", "-1"], [won_game]),
        (["mine", "--plies", "1", "--last", "1"], [won_game]),
    ],
    ids=lambda value: " ".join(value) if isinstance(value[0], str) else "",
)
def test_nothing_is_lost_without_a_word(here, command, kinds, in_place):
    formats_written = set()
    for seed, kind in itertools.product(SEEDS, kinds):
        game = generated(seed, kind)
        games = [game.board().game(), game] if "--unique" in command else [game]
        source_format = ["text", "pgn", "sgf", "json"][seed % 4]
        for target in WRITTEN_FORMATS:
            if command[0] == "mine" and not list(hivecli.mine(game, 1, last=1)):
                continue
            if check_rewrite(command, games, source_format, target, in_place):
                formats_written.add(target)
    always_loses = in_place and (command[0] in ("mine", "solve") or "--unique" in command)
    assert always_loses or formats_written >= {"text", "pgn", "sgf", "json"}


def files_below(folder):
    paths = (path for path in Path(folder).rglob("[!.]*") if path.is_file())
    return {path: path.read_bytes() for path in paths}


def check_is_refused(run, path):
    before = path.read_bytes()
    result = hive(*run)
    assert (result.exit_code != 0, path.read_bytes()) == (True, before)
    assert f"{path.name} is left as it was" in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    "where",
    [["--out-dir", "out"], ["--out-dir", "in/out"], ["-o", "in/all.txt"], ["--split", "in/out"]],
    ids=" ".join,
)
@pytest.mark.parametrize(
    ("command", "kind"),
    [
        (["convert"], played_game),
        (["convert", "--detach"], puzzle),
        (["annotate", "--plies", "1"], won_game),
        (["solve", "--plies", "1", "--ply", "-1"], won_game),
        (["mine", "--plies", "1", "--last", "1"], won_game),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_a_second_run_loses_nothing_without_a_refusal(tmp_path, monkeypatch, command, kind, where):
    checked = 0
    for seed in SEEDS:
        game, target = generated(seed, kind), ["text", "pgn", "sgf", "json"][seed % 4]
        if command[0] == "mine" and not list(hivecli.mine(game, 1, last=1)):
            continue
        (tmp_path / f"{seed}/in").mkdir(parents=True)
        monkeypatch.chdir(tmp_path / str(seed))
        Path("in/game.txt").write_text(game.write("text"), "utf-8")
        run = [*command, "in", "--to", target, *where]
        assert hive(*run).exit_code == 0
        first = files_below(".")
        assert (hive(*run).exit_code, files_below(".")) == (0, first)

        (output,) = first.keys() - {Path("in/game.txt")}
        (edited,) = read_back(output)
        edited.end.comments.append("the user's own words")
        for somebodys in (edited, generated(seed + 100, played_game)):
            output.write_text(somebodys.write(target), "utf-8")
            if where[0] == "--split":
                before = output.read_bytes()
                assert (hive(*run).exit_code, output.read_bytes()) == (0, before)
            else:
                check_is_refused(run, output)
        checked += 1
    assert checked


@pytest.mark.slow
@pytest.mark.parametrize("format", ["html", "markdown", "svg"])
@pytest.mark.parametrize("folder", ["out", "in/out"])
def test_publishing_again_loses_nothing_without_a_refusal(here, format, folder):
    Path("in").mkdir()
    for seed in SEEDS[:2]:
        Path(f"in/{seed}.txt").write_text(generated(seed, played_game).write("text"), "utf-8")
    run = ["print", "in", "--format", format, "--out-dir", folder]
    assert hive(*run).exit_code == 0
    first = files_below(folder)
    assert (hive(*run).exit_code, files_below(folder)) == (0, first)
    for path, data in first.items():
        for somebodys in (data + b"edited", b"a stranger's"):
            path.write_bytes(somebodys)
            check_is_refused(run, path)
        path.write_bytes(data)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("format", ["text", "pgn"])
def test_fix_loses_nothing_of_a_sheet_with_a_doubled_line(here, seed, format):
    game = generated(seed * 2, played_game)
    lines = game.write(format).splitlines(keepends=True)
    plain = [n for n, line in enumerate(lines) if line[0].isdigit() and ". " in line]
    doubled = random.Random(seed).choice(plain)
    lines.insert(doubled, " ".join(lines[doubled].split()[:3]).rstrip("!?\n") + "\n")
    if "{" in lines[doubled] or "$" in lines[doubled]:
        lines[doubled] = " ".join(lines[doubled].split()[:2]).rstrip("!?") + "\n"
    Path("in.txt").write_text("".join(lines), "utf-8")
    result = hive("fix", "--write", "in.txt", "./in.txt")
    assert result.exit_code == 0, result.stderr
    (fixed,) = read_back("in.txt")
    assert holdings([fixed]) == holdings([game])
