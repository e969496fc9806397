"""What the tests share: running the command, and making games."""

import json
import random
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

import hivecli
from hivecli.analysis import notes
from hivecli.cli import cli
from hivecli.formats.notation import spell
from hivecli.rules.grid import cell_at, distance
from hivecli.rules.history import History
from hivecli.rules.pieces import GAME_TYPE_NAMES
from hivecli.rules.position import PASS, cell_of, make_move, piece_of
from hivecli.rules.setup import Setup
from hivecli.rules.symmetry import transform

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "samples"
SHARED = ROOT.parent / "shared"
# -P keeps the source tree off the path, so that the installed package runs.
COMMAND = [sys.executable, "-P", "-m", "hivecli"]
GAME_FORMATS = ["text", "pgn", "uhp", "sgf", "json"]

OPENING = ["wS1", "bG1 -wS1", "wQ wS1-", "bQ -bG1", "wA1 wS1/", "bA1 bQ/"]
# White has no move after these.
STUCK = ["wS1", "bA1 \\wS1", "wQ wS1\\", "bA2 bA1/", "wQ wS1-", "bQ bA2-", "wQ bA1-", "bA2 wS1\\"]
SHUFFLE = ["wQ wS1/", "bQ \\bG1", "wQ wS1-", "bQ -bG1"]
REPEATED = OPENING[:4] + SHUFFLE * 2
STACKS = '[Setup "wQ; bQ wQ-; wB1 bQ; bB1 wQ; wB2 bB1; bA1 bQ-; black to move"]'
# Each needs an invisible character, or quotes moves against its own direction.
WORDS = {
    "Persian": "ملکه نمی\u200cتواند",
    "Sinhala": "ශ්\u200dරී ලංකා",
    "soft hyphen": "Bienen\xadkönigin",
    "emoji": "👩\u200d🏫 🩷",
    "Hebrew": "המהלך הטוב הוא wS2 wS1- ולא wA1 -wQ!",
}
WON = (SAMPLES / "game.txt").read_text().removesuffix("\nWhiteWins\n")


def hive(*args, input=None):
    return CliRunner().invoke(cli, list(map(str, args)), input=input, catch_exceptions=False)


def process(*args, **options):
    options.setdefault("timeout", 120)
    return subprocess.run([*COMMAND, *map(str, args)], capture_output=True, **options)


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def one(text, **options):
    (game,) = hivecli.parse(text if isinstance(text, str) else "\n".join(text), **options)
    return game


def tree_of(game):
    """The tree inside a public game, which the packages below api/ work on."""
    return game._tree


def without_own_notes(game):
    return hivecli.Game._of(notes.without_own_notes(tree_of(game)))


def codes(game):
    return [finding.code for finding in game.findings]


def rows(path):
    lines = path.read_text("utf-8-sig").splitlines()
    return [line.split("\t") for line in lines if line.strip() and not line.startswith("#")]


def outcomes(board, moves):
    """Moves as the positions they lead to, so that their spelling does not matter."""
    found = []
    for move in moves:
        board.push(move)
        found.append(board.pop())
    return sorted(found)


def random_table(seed, plies=60, game_type=None, tournament=False):
    """A seeded game that favours climbing, throwing and crowding the queens."""
    rng = random.Random(seed)
    table = History(Setup(seed % 8 if game_type is None else game_type), tournament)
    board = table.position

    def weight(move):
        if move == PASS:
            return 1
        cell, piece = cell_of(move), piece_of(move)
        beside_queen = any(
            board.cell[q] >= 0 and distance(cell, board.cell[q]) == 1 for q in (0, 16)
        )
        return (
            1 + 12 * bool(board.height[cell]) + 12 * (piece >> 4 != board.side) + 4 * beside_queen
        )

    while len(table.moves) < plies and (moves := table.legal_moves()):
        table.push(rng.choices(moves, map(weight, moves))[0])
    return table


def turned(table, symmetry):
    """The same game, turned or mirrored."""
    source, target = History(table.setup, False), History(table.setup, False)
    for move in table.moves:
        target.push(turned_move(source, move, symmetry))
        source.push(move)
    return target


def turned_move(table, move, symmetry):
    if move == PASS:
        return move
    return make_move(piece_of(move), cell_at(*transform(*table.spot(cell_of(move)), symmetry)))


def game_string(table):
    replayed, texts = History(table.setup, False), []
    for move in table.moves:
        texts.append(spell(replayed.position, move))
        replayed.push(move)
    return ";".join([GAME_TYPE_NAMES[table.setup.game_type], *texts]) + ";"


def walking_game(steps):
    """Four pieces that roll east for ever, as a table."""
    table = History(Setup(0), False)
    for piece, x in ((5, 0), (21, 1), (0, -1), (16, 2)):
        table.push(make_move(piece, cell_at(x, 0)))
    rng = random.Random(1)

    def east(move):
        return 2 * table.spot(cell_of(move))[0] - table.spot(cell_of(move))[1]

    while len(table.moves) < steps:
        moves = [
            m for m in table.legal_moves() if m == PASS or table.position.placed >> piece_of(m) & 1
        ]
        moves = moves or table.legal_moves()
        gains = [
            0 if m == PASS else east(m) - 2 * table.x[piece_of(m)] + table.y[piece_of(m)]
            for m in moves
        ]
        table.push(max(zip(gains, moves, strict=True), key=lambda pair: pair[0] + rng.random())[1])
    return table


def file(name, text):
    """Write text or bytes exactly as they are, and return the path."""
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return Path(name)
