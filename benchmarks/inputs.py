"""The benchmark's input, made from a folder of BoardSpace archives."""

import random
import shutil
import zipfile
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from timing import hive, output

import hivecli

# One of the public games is of a variant, which would fail a run that writes games.
SUPPORTED = ("--ignore", "unsupported")


class Inputs:
    def __init__(self, archives: Path, scratch: Path) -> None:
        self.archives = archives
        self.scratch = scratch

    @cached_property
    def _sgf(self) -> list[bytes]:
        games = []
        for path in sorted(self.archives.glob("*.zip")):
            with zipfile.ZipFile(path) as archive:
                games += [
                    archive.read(name) for name in archive.namelist() if name.endswith(".sgf")
                ]
        return games

    @cached_property
    def games(self) -> list[hivecli.Game]:
        return [game for game in hivecli.read(self.archives) if game.is_valid]

    def mined(self, *options: object) -> Path:
        path = self.scratch / "mined.txt"
        path.write_text(output(hive("mine", self.archives, *options)), "utf-8")
        return path

    def converted(self, format: str) -> str:
        return output(hive("convert", self.archives, "--to", format, *SUPPORTED))

    def folder(self, format: str, copies: int) -> tuple[Path, int]:
        """One file a game, which is all that Mzinga reads, and how many there are."""
        games = self._sgf
        if format == "pgn":
            texts = self.converted("pgn").split("[GameType ")[1:]
            games = [f"[GameType {text}".encode() for text in texts]
        path = self.scratch / f"{format}-files"
        path.mkdir(exist_ok=True)
        for number, game in enumerate(games * copies):
            (path / f"{number}.{format}").write_bytes(game)
        return path, len(games) * copies

    def collection(self, kind: str, copies: int) -> Path:
        """`zips`, one `zip`, or one `pgn` or `uhp` file."""
        path = self.scratch / f"{copies}.{kind}"
        if path.exists():
            return path
        if kind == "zips":
            for copy in range(copies):
                shutil.copytree(self.archives, path / str(copy), copy_function=shutil.copyfile)
                (path / str(copy)).chmod(0o755)
        elif kind == "zip":
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                for number, game in enumerate(self._sgf * copies):
                    archive.writestr(f"{number}.sgf", game)
        else:
            path.write_text((self.converted(kind) + "\n") * copies, encoding="utf-8")
        return path

    def prose(self, lines: int) -> Path:
        """Seeded lines of words, and a move under them."""
        sentence = "the club met on Tuesday, and White tried to surround a queen with two ants"
        words, rng = sentence.split(), random.Random(0)
        text = "".join(" ".join(rng.sample(words, rng.randint(6, 13))) + "\n" for _ in range(lines))
        path = self.scratch / "prose.txt"
        path.write_text(text + "\n1. wS1\n", "utf-8")
        return path

    def middle_games(self, count: int, ply: int) -> Iterator[str]:
        """The first games with every expansion that last, cut at a ply, as game strings."""
        games = [line.split(";") for line in self.converted("uhp").splitlines()]
        for fields in [game for game in games if game[0] == "Base+MLP" and len(game) > ply + 20][
            :count
        ]:
            yield ";".join(
                ["Base+MLP", "InProgress", f"White[{ply // 2 + 1}]", *fields[3 : 3 + ply]]
            )
