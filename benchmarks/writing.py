"""Times the ways to the disk: a mirrored folder, and a file that is written in place."""

import shutil
from pathlib import Path

from bench import Bench
from inputs import SUPPORTED
from timing import Timed, alternately, filled, hive, seconds_and_megabytes, timed

_GAME = "1. wS1\n2. bG1 -wS1\n3. wQ wS1-\n4. bQ -bG1\n"


def mirroring(bench: Bench) -> None:
    """`convert --out-dir`, into a new folder and then again."""
    zips = bench.inputs.collection("zips", bench.copies)

    def convert(program: list[str], source: Path, folder: str) -> list[str]:
        target = str(bench.inputs.scratch / folder)
        options = ["-j1", "--to", "pgn", *SUPPORTED, "--out-dir", target]
        return [*program, "convert", str(source), *options]

    def run(program: list[str], folder: str, is_new: bool) -> Timed:
        def seconds() -> float:
            if is_new:
                shutil.rmtree(bench.inputs.scratch / folder, ignore_errors=True)
            return timed(convert(program, zips, folder))()

        return seconds

    for work, is_new in (("a new folder", True), ("the same folder again", False)):
        theirs = run(filled(bench.earlier), "theirs", is_new) if bench.earlier else None
        ours = run(hive(), "ours", is_new)
        bench.against(f"convert --out-dir, {work}", ours, "the earlier build", theirs)
    for copies in (bench.copies, bench.copies * 10):
        command = convert(hive(), bench.inputs.collection("zips", copies), f"mirror-{copies}")
        first, again = (seconds_and_megabytes(command)[1] for _ in range(2))
        print(f"convert --out-dir, {copies} copies: {first:.1f} MB, and again {again:.1f} MB")


def in_place(bench: Bench) -> None:
    """A file whose games all have the same moves, which is the hardest to compare."""
    path = bench.inputs.scratch / "same-moves.txt"

    def run(games: int) -> Timed:
        def seconds() -> float:
            path.write_text("\n".join(f'[Round "{n}"]\n{_GAME}' for n in range(games)), "utf-8")
            return timed(hive("convert", "-j1", path, "--set-tag", "Site=club", "-o", path))()

        return seconds

    sizes = (500, 1000, 2000, 4000)
    times = alternately(bench.rounds, *map(run, sizes))
    print("in place:", ", ".join(f"{n} games {t:.2f} s" for n, t in zip(sizes, times, strict=True)))


def checking(bench: Bench) -> None:
    """`convert --check` on many small files that are tidy, beside validating them."""
    folder, files = bench.inputs.folder("pgn", 18)
    check = hive("convert", "-j1", folder, "--check")
    validate = timed(hive("validate", "-j1", folder))
    floor, seconds = alternately(bench.rounds, validate, timed(check))
    print(f"--check, {files} files: {seconds:.2f} s, {seconds / floor:.2f} times validating")
    small = seconds_and_megabytes(check)[1]
    _, more = bench.inputs.folder("pgn", 54)
    large = seconds_and_megabytes(check)[1]
    print(f"--check: {small:.1f} MB, and {large:.1f} MB for {more} files")
    shutil.rmtree(folder)
