"""Draws games: for the user to see, or as files in a folder."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath

from hivecli.diagnostics.findings import HiveError, OptionError
from hivecli.game.model import arguments
from hivecli.game.model.tree import GameTree
from hivecli.game.model.undecoded import require_decoded
from hivecli.io.walk import PUBLISHED
from hivecli.jobs.run import Run
from hivecli.render import site
from hivecli.render.files import Picture, Stems, key_of
from hivecli.render.pictures import EXTENSIONS, View, boards_as_text, draw, draw_for_site, view_of
from hivecli.render.terminal import Look
from hivecli.report.model import GameReport
from hivecli.writing.files import OwnFolder


@dataclass(frozen=True)
class Print:
    style: str = "text"
    ply: int | None = None
    piece: str | None = None
    every_ply: bool = False
    arrows: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    bare: bool = False
    title: str = ""  # of the site, or of the one picture
    look: Look = Look()  # noqa: RUF009

    def __post_init__(self) -> None:
        arguments.one_of("--format", self.style, EXTENSIONS)
        arguments.piece_number(self.piece)
        arguments.text("--title", self.title)
        if self.every_ply and self.style not in ("text", "html"):
            raise OptionError(f"--all is not for {self.style}; --format html shows every ply")

    def view(self, game: GameTree) -> View:
        view = view_of(game, self.ply, self.piece, self.arrows, self.marks, self.bare)
        return view._replace(every_ply=self.every_ply)


def _has_a_position(game: GameTree) -> bool:
    return game.origin.complete or bool(game.history.moves)


def _with_its_view(options: Print, only_shown: bool, game: GameTree) -> tuple[GameTree, View]:
    if not only_shown:
        require_decoded(game)
    return game, options.view(game)


def boards(
    run: Run, options: Print, only_shown: bool
) -> Iterator[tuple[GameReport, Iterator[str]]]:
    """Draw games as text. Each board is drawn when it is asked for, so a long --all streams.

    Boards that are `only_shown`, and go to no file, may have letters that could not be read.
    """
    work = partial(_with_its_view, options, only_shown)
    for report, (game, view) in run.each(work, _has_a_position):
        yield report, boards_as_text(game, view, options.look)


def _picture(options: Print, has_folder: bool, game: GameTree) -> Picture:
    view = options.view(game)._replace(title=options.title)
    return draw(game, options.style, view, options.look, has_folder)


def one_picture(
    run: Run, options: Print, path: str | None, force: bool = False
) -> str | bytes | None:
    """Draw the one chosen game, for `path` or for no file. An article's diagrams go beside it."""
    has_folder = path is not None and (os.path.isfile(path) or not os.path.exists(path))
    found = run.each(partial(_picture, options, has_folder), _has_a_position)
    _, picture = next(found, (None, None))
    if next(found, None):
        raise HiveError(
            f"one {options.style} file shows one game, and more are chosen: "
            "--out-dir DIR writes a file for each"
        )
    if picture is None:
        return None
    folder, name = os.path.split(path or "")
    *beside, itself = picture.files(*os.path.splitext(name))
    if beside:
        with OwnFolder(folder, run.stream, force) as diagrams:
            diagrams.write(beside)
    return itself.content


def _listed_picture(options: Print, game: GameTree) -> tuple[site.Row, str, Picture]:
    if options.style == "html":
        return site.row_of(game), key_of(game), draw_for_site(game, options.view(game))
    return site.row_of(game), key_of(game), _picture(replace(options, title=""), True, game)


def publish(run: Run, options: Print, folder: str, force: bool = False) -> int:
    """Write a picture of each valid game, which as HTML make a site. Gives how many there are."""
    is_a_site, title = options.style == "html", options.title or site.DEFAULT_TITLE
    run.stream.walk.pass_over_folder(folder)
    stems, rows = Stems(), {}
    with OwnFolder(folder, run.stream, force) as published:
        if is_a_site:
            _check_common_files(published, title)
        for report, (row, key, picture) in run.each(partial(_listed_picture, options)):
            words = f"{row.date} {row.white} {row.black}".strip() or _file_stem(report)
            stem = stems.new(words, key)
            files = picture.files(stem, EXTENSIONS[options.style])
            published.write(site.among_the_games(files) if is_a_site else files)
            rows[stem] = row
        if is_a_site and rows:
            published.write(site.common_files(rows, title))
    return len(rows)


def _check_common_files(folder: OwnFolder, title: str) -> None:
    """Refuse before any page is written. Only a site that has lost its list must wait for its
    index, which is hive's if it turns out to have the new bytes."""
    *shared, index = site.common_files({}, title)
    has_lost_its_list = folder.has(shared[0].name) and not folder.has(PUBLISHED)
    folder.check(shared if has_lost_its_list else [*shared, index])


def _file_stem(report: GameReport) -> str:
    return PurePath(report.source.rpartition("!")[2]).stem
