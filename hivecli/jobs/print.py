"""Draws games: for the user to see, or as files in a folder."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from urllib.parse import quote

from hivecli.diagnostics.findings import HiveError, OptionError
from hivecli.diagnostics.words import counted
from hivecli.game.model import arguments
from hivecli.game.model.tree import GameTree
from hivecli.game.model.undecoded import require_decoded
from hivecli.jobs.run import Run
from hivecli.jobs.site import Published, Site, some_of, write_and_tell
from hivecli.render.files import Name, Picture, Stems, name_of
from hivecli.render.pictures import EXTENSIONS, View, boards_as_text, draw, draw_for_site, view_of
from hivecli.render.site import stems_among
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
        arguments.piece_or_bug(self.piece)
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
    if picture.warning:
        run.listener.warn(picture.warning)
    folder, name = os.path.split(path or "")
    *beside, itself = picture.files(*os.path.splitext(name))
    if beside:
        with OwnFolder(folder, run.stream, force) as diagrams:
            write_and_tell(run, diagrams, beside)
    return itself.content


def remove_old_diagrams(run: Run, article: str) -> None:
    """Remove the diagrams of an earlier version from beside an article that has been written."""
    path, name = os.path.split(article)
    with OwnFolder(path, run.stream) as folder:
        _remove_old_diagrams(run, folder, {os.path.splitext(name)[0]: name})


def _remove_old_diagrams(run: Run, folder: OwnFolder, articles: dict[str, str]) -> None:
    """Remove the diagrams that their article does not link to. Articles are by their stems."""
    removed = 0
    for name in folder.names_in():
        diagram = re.fullmatch(r"(.*)-diagram-\d+\.svg", name)
        article = articles.get(diagram[1]) if diagram else None
        if article and f"]({quote(name, errors='surrogateescape')})" not in folder.read(article):
            removed += folder.remove(name)
    if removed:
        run.listener.note(f"{counted(removed, 'old diagram')} removed")


def _page(options: Print, game: GameTree) -> Picture:
    return draw_for_site(game, options.view(game))


def _named_picture(options: Print, game: GameTree) -> tuple[Name, Picture]:
    return name_of(game), _picture(replace(options, title=""), True, game)


def publish(run: Run, options: Print, path: str, force: bool = False) -> Published:
    """Write a picture of each valid game into a folder. As HTML they make a site."""
    run.stream.walk.pass_over_folder(path)
    with OwnFolder(path, run.stream, force) as folder:
        if options.style == "html":
            return Site(run, folder, options.title).publish(partial(_page, options))
        stems, written, extension = Stems(), {}, EXTENSIONS[options.style]
        for report, (name, picture) in run.each(partial(_named_picture, options)):
            stem = stems.new(name)
            write_and_tell(run, folder, picture.files(stem, extension))
            written[stem] = stem + extension
            if picture.warning:
                run.listener.warn(f"{report.address}: {picture.warning}")
        if options.style == "markdown":
            _remove_old_diagrams(run, folder, written)
        on_disk = stems_among(folder.names_in(), (extension,))
        left = [stem + extension for stem in on_disk if stem not in written]
        if left and written and not run.stream.elsewhere:
            run.listener.warn(f"left over in {path} from an earlier run: {some_of(run, left)}")
        return Published(len(written))
