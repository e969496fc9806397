"""What must hold for any bytes at all, and seeded mutations to try it on.

`python tests/support/fuzzing.py SECONDS [SEED]` is a long run on Linux. It stops at the first input
that breaks a rule, or takes more than its time or memory, and saves it as `fuzz-failure`.
"""

import gzip
import io
import random
import signal
import sys
import tempfile
import time
import warnings
import zipfile
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
WORDS = [
    b"(",
    b")",
    b"{",
    b"}",
    b"[",
    b"]",
    b'"',
    b"\\",
    b";",
    b"\n",
    b"\n\n",
    b" ",
    b"\t",
    b",",
    b"!",
    b"-",
]
WORDS += [
    b"pass",
    b"resign",
    b"1-0",
    b"1. ",
    b"wQ",
    b"bA3",
    b"Solution:",
    b"{[%var (",
    b"&#10;",
    b"9" * 30,
]
WORDS += [
    b'[WinIn "2"]',
    b'[Position "Qq,w"]',
    b"(;",
    b"C[x]",
    b"; P0[1 Done]",
    b"; P1[1 Resign]",
    b"null",
]
WORDS += [
    b"; P0[1 Swap]",
    b"\xff",
    b"\0",
    b"\xe2\x80\x93",
    b"2=B",
    b"$1",
    b"#",
    b'[Result "x"]',
    b"RE[x]",
]
OTHERS = [
    '[Setup "wQ; bQ wQ-; wB1 bQ; black to move; white hand A G; black hand none"]\n[DefendIn "1"]',
    "> newgame Base\nBase;NotStarted;White[1]\nok\n> play wS1\nBase;InProgress;Black[1];wS1\nok\n",
    'id,game\n1,"Base;InProgress;White[2];wS1;bG1 -wS1"\n',
    "1. wS1 bG1-wS1 2. wQ wS1\\\\ bQ /bG1 1-0",
]


def seeds():
    import hivecli

    found = [path.read_bytes()[:2500] for path in sorted(SAMPLES.rglob("*.*"))]
    (game,) = hivecli.parse('[White "a"]\n{c} wS1! (wG1 {d} bA1 wG1- (bB1 -wG1)) bG1 -wS1 resign')
    puzzle = next(hivecli.read(SAMPLES / "puzzles/beetle.txt"))
    found += [g.write(format).encode() for g in (game, puzzle) for format in ("pgn", "sgf", "json")]
    with warnings.catch_warnings(action="ignore"):
        found += [puzzle.write("link").encode(), game.write("hivegame").encode()]
    found += [text.encode() for text in OTHERS]
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr(zipfile.ZipInfo("a.txt"), "wS1")
        file.writestr(zipfile.ZipInfo("b.gz"), gzip.compress(b"wG1", mtime=0), zipfile.ZIP_DEFLATED)
    return [*found, archive.getvalue(), gzip.compress(found[0], mtime=0)]


def mutate(rng, pool):
    data = bytearray(rng.choice(pool))
    for _ in range(rng.choice((1, 1, 2, 5))):
        at, other = rng.randrange(len(data) + 1), rng.choice(pool)
        start = rng.randrange(len(other))
        new = rng.choice(
            [b"", rng.choice(WORDS), rng.randbytes(1), other[start : start + rng.randrange(60)]]
        )
        data[at : at + rng.choice((0, 0, 1, 1, 4, 30, 9999))] = new
    return bytes(data)


def check(data, path):
    """Reading never raises, and what is valid can be written and read again. Gives the statuses."""
    import hivecli
    from hivecli.collection.entries import entries
    from hivecli.io.walk import Walk
    from hivecli.report.model import Reporter
    from hivecli.report.text import findings_text

    path.write_bytes(data)
    for entry in entries(Walk([".txt"]).sources([str(path)])):
        assert "\x1b" not in findings_text(Reporter().report(entry.check(False)))
    games = list(hivecli.read(path))
    for game in games:
        assert game.is_valid or game.findings
        is_written = game.is_valid and all(f.code != "encoding" for f in game.findings)
        for format in ("text", "pgn", "sgf", "json") if is_written else ():
            with warnings.catch_warnings(action="ignore"):
                text = game.write(format)
            (again,) = hivecli.parse(text)
            facts = [(g.status, g.plies, g.solution, g.goal, g.result) for g in (game, again)]
            assert facts[0] == facts[1], format
            assert again.write(format) == text, format
    return [game.status for game in games]


def run(seconds, seed=0):
    import resource

    def too_slow(*_):
        raise SystemExit("an input took over 2 s")

    resource.setrlimit(resource.RLIMIT_AS, (150 << 20, 150 << 20))
    signal.signal(signal.SIGPROF, too_slow)
    rng, pool, count = random.Random(seed), seeds(), 0
    first, end = len(pool), time.monotonic() + seconds
    with tempfile.TemporaryDirectory() as folder:
        while time.monotonic() < end:
            data, count = mutate(rng, pool), count + 1
            signal.setitimer(signal.ITIMER_PROF, 2)
            try:
                statuses = check(data, Path(folder, "input"))
            except BaseException:
                Path("fuzz-failure").write_bytes(data)
                raise
            # A mutant that is still valid is bred from, which takes the run far from its seeds.
            if statuses == ["valid"] and 0 < len(data) < 5000 and rng.random() < 0.1:
                pool.append(data)
                if len(pool) > 3 * first:
                    del pool[first]
    print(f"{count} inputs")


if __name__ == "__main__":
    run(*map(int, sys.argv[1:]))
