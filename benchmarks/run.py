"""Times hive and its peers in turn, on the same input, and prints the ratios."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import click
from bench import Bench
from editing import editing
from inputs import SUPPORTED, Inputs
from pages import index, site
from repairing import fixing, fixing_safely, fixing_sheets
from studies import annotating, difficulty, long_proofs, proofs, whole_games
from timing import (
    alternately,
    filled,
    hive,
    output,
    seconds_and_megabytes,
    timed,
    timed_until,
)
from writing import checking, in_place, mirroring

import hivecli

_ENOUGH_SEQUENCES = 30_000_000  # for start-up not to decide a perft
ROOT = Path(__file__).resolve().parent.parent


def start_up(bench: Bench) -> None:
    bare = timed([sys.executable, "-c", "import click, lark"])
    names = ("game.txt", "game.sgf")
    runs = [timed(hive("validate", ROOT / "samples" / name)) for name in names]
    floor, *times = alternately(bench.rounds * 10, bare, *runs)
    for name, seconds in zip(names, times, strict=True):
        print(f"validate {name}: {seconds:.3f} s, {seconds / floor:.2f} times `import click, lark`")


def validating(bench: Bench) -> None:
    for format in ("sgf", "pgn"):
        folder, games = bench.inputs.folder(format, bench.copies)
        peer = timed(filled(bench.mzinga_load, folder=folder)) if bench.mzinga_load else None
        ours = timed(hive("validate", "-j1", folder))
        bench.against(f"validate {games} {format} files", ours, "Mzinga", peer)


def prose(bench: Bench) -> None:
    """A long text above a game, of which every line could be a mistyped move."""
    (seconds,) = alternately(bench.rounds, timed(hive("validate", bench.inputs.prose(40_000))))
    print(f"validate 40,000 lines of prose: {seconds:.2f} s")


def converting(bench: Bench) -> None:
    formats = ("text", "pgn", "uhp", "sgf", "json", "hop")
    for kind in ("zips", "pgn"):
        path = bench.inputs.collection(kind, bench.copies)
        runs = [
            timed(hive("convert", "-j1", path, "--to", format, *SUPPORTED)) for format in formats
        ]
        floor, *times = alternately(bench.rounds, timed(hive("validate", "-j1", path)), *runs)
        ratios = ", ".join(f"{f} {t / floor:.2f}" for f, t in zip(formats, times, strict=True))
        print(f"convert {kind}, as a multiple of validating ({floor:.3f} s): {ratios}")


def cores(bench: Bench) -> None:
    for kind in ("zips", "pgn"):
        path = bench.inputs.collection(kind, bench.copies * 10)
        runs = [timed(hive("validate", f"-j{jobs}", path), pinned=False) for jobs in (1, 2)]
        one, two = alternately(bench.rounds, *runs)
        print(f"validate {path.name}: one core {one:.2f} s, two {two:.2f} s, {one / two:.2f} times")


def perft(bench: Bench) -> None:
    games = enumerate(bench.inputs.middle_games(4, 20), 1)
    for name, game in [("the start", "Base+MLP"), *((f"middle game {n}", g) for n, g in games)]:
        depth, count = 3, "0"
        while int(count) < _ENOUGH_SEQUENCES:
            depth += 1
            ours = hive("perft", game, depth)
            count = output(ours).strip()
        peer = None
        if bench.nokamute:
            peer = timed_until([*filled(bench.nokamute), "perft", game], [str(depth), count])
        bench.against(f"perft {depth} from {name} ({count})", timed(ours), "nokamute", peer)


def puzzles(bench: Bench) -> None:
    ours = timed(hive("verify", "-j1", "--allow", "shorter-win", bench.puzzles))
    peer = timed(filled(bench.mzinga_puzzles, file=bench.puzzles)) if bench.mzinga_puzzles else None
    bench.against(f"verify {bench.puzzles.name}", ours, "Mzinga", peer)


def collections(bench: Bench) -> None:
    path = bench.inputs.collection("zips", bench.copies)
    _beside_validating(bench, path, ["list"], ["explore"])
    positions = ["list", "--positions", "--format", "csv"]
    _beside_validating(bench, bench.inputs.archives, positions, [*positions, "--unique"])


def _beside_validating(bench: Bench, path: Path, *commands: list[str]) -> None:
    runs = (timed(hive(*command, "-j1", path)) for command in (["validate"], *commands))
    floor, *times = alternately(bench.rounds, *runs)
    for command, seconds in zip(commands, times, strict=True):
        print(f"{' '.join(command)}: {seconds:.2f} s, {seconds / floor:.2f} times validating")


def authoring(bench: Bench) -> None:
    path = bench.inputs.mined("--plies", "1-7", "--last", 10)
    runs = [
        timed(hive("verify", "-j1", path, *options))
        for options in ((), ("--duals", "--allow=dual"))
    ]
    plain, duals = alternately(bench.rounds, *runs)
    print(f"verify: {plain:.2f} s, with --duals {duals / plain:.2f} times that")
    page = output(hive("book", path, "--game", "1-500"))
    print(f"a book of {page.count('<figure')} puzzles: {len(page.encode()) / 1e6:.1f} MB")


def earlier(bench: Bench) -> None:
    """Against another build of hive."""
    if bench.earlier is None:
        return
    jobs = [["validate", "-j1", bench.inputs.folder(f, bench.copies)[0]] for f in ("sgf", "pgn")]
    for kind, formats in (("zips", ("pgn", "uhp", "sgf", "json")), ("pgn", ("text", "pgn"))):
        path = bench.inputs.collection(kind, bench.copies)
        jobs += [["convert", "-j1", path, "--to", format, *SUPPORTED] for format in formats]
    jobs += [["perft", "Base+MLP", 6]]
    jobs += [["perft", game, 4] for game in bench.inputs.middle_games(2, 30)]
    for job in jobs:
        theirs = timed([*filled(bench.earlier), *map(str, job)])
        work = " ".join(word.name if isinstance(word, Path) else str(word)[:30] for word in job)
        bench.against(work, timed(hive(*job)), "the earlier build", theirs)


def without_a_compiler(bench: Bench) -> None:
    """Against the same source, installed as plain Python."""
    plain = bench.inputs.scratch / "plain"
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--target", str(plain)]
    output(["env", "HIVECLI_COMPILE=0", *install, str(ROOT)])
    seven_plies = bench.inputs.mined("--plies", 7, "--last", 10, "--game", "1-60")
    for job in (["validate", "-j1", bench.inputs.archives], ["verify", "-j1", seven_plies]):
        source = ["env", f"PYTHONPATH={plain}", *hive(*job)]
        bench.against(str(job[0]), timed(hive(*job)), "interpreted", timed(source))


def scale(bench: Bench) -> None:
    jobs = [(kind, ["validate"]) for kind in ("zips", "zip", "pgn", "uhp")]
    jobs += [("zips", ["convert", "--to", "pgn", "--unique", *SUPPORTED]), ("zips", ["stats"])]
    jobs += [("pgn", ["list"]), ("pgn", ["explore", "--depth", "4"])]
    jobs += [("pgn", ["convert", "--to", "pgn", "--sort", "date"])]
    jobs += [("pgn", ["list", "--positions", "--format", "csv"])]
    jobs += [("uhp", ["mine", "--plies", "1", "--last", "6"])]
    for kind, command in jobs:
        paths = [bench.inputs.collection(kind, bench.copies * n) for n in (1, 10)]
        (t1, m1), (t2, m2) = (seconds_and_megabytes(hive(*command, path)) for path in paths)
        print(
            f"{' '.join(command)}, {kind}, {bench.copies} and {bench.copies * 10} copies: "
            f"{t1:.1f} s and {t2:.1f} s, {m1:.1f} MB and {m2:.1f} MB"
        )


SECTIONS: dict[str, Callable[[Bench], None]] = {
    section.__name__.replace("_", "-"): section
    for section in (
        start_up,
        editing,
        validating,
        prose,
        converting,
        mirroring,
        in_place,
        checking,
        cores,
        perft,
        puzzles,
        proofs,
        long_proofs,
        whole_games,
        collections,
        authoring,
        site,
        index,
        fixing_safely,
        fixing,
        fixing_sheets,
        annotating,
        difficulty,
        earlier,
        without_a_compiler,
        scale,
    )
}


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option(
    "--archives",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default="../shared/data/boardspace",
    help="A folder of BoardSpace zip files.",
)
@click.option(
    "--puzzles",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    default="../shared/data/mzinga/puzzles.csv",
    help="A puzzle list.",
)
@click.option("--only", multiple=True, type=click.Choice(list(SECTIONS)), help="Run this section.")
@click.option("--rounds", default=5, help="Times to run each command.")
@click.option(
    "--copies", default=10, help="Copies of the archives; the large runs take ten times more."
)
@click.option("--mzinga-load", metavar="COMMAND", help="Loads every record in {folder}.")
@click.option("--mzinga-puzzles", metavar="COMMAND", help="Proves every puzzle in {file}.")
@click.option("--nokamute", metavar="COMMAND", help="The nokamute program.")
@click.option("--earlier", metavar="COMMAND", help="The hive of another virtual environment.")
def main(
    archives: Path,
    puzzles: Path,
    only: tuple[str, ...],
    rounds: int,
    copies: int,
    **peers: str | None,
) -> None:
    version = output(hive("--version")).strip()
    if "compiled" not in version:
        raise click.ClickException(
            "the installed hive is interpreted; install it with a C compiler"
        )
    installed = Path(hivecli.__file__).parent
    for source in (ROOT / "hivecli").rglob("*.py"):
        copy = installed / source.relative_to(ROOT / "hivecli")
        if not copy.exists() or copy.read_bytes() != source.read_bytes():
            raise click.ClickException(f"{source.name} has changed since it was installed")
    print(version)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Inputs(archives, Path(scratch)), puzzles, rounds, copies, **peers)
        for name in only or SECTIONS:
            SECTIONS[name](bench)
            sys.stdout.flush()


if __name__ == "__main__":
    main()
