"""Draws games."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from hivecli.diagnostics.findings import OptionError
from hivecli.game.model import arguments
from hivecli.game.model.tree import Game
from hivecli.jobs.run import Run
from hivecli.render.pictures import EXTENSIONS, View, draw
from hivecli.render.terminal import Look
from hivecli.report.model import GameReport


@dataclass(frozen=True)
class Print:
    style: str = "text"
    ply: int | None = None
    piece: str | None = None
    every_ply: bool = False
    look: Look = Look()  # noqa: RUF009

    def __post_init__(self) -> None:
        arguments.one_of("--format", self.style, EXTENSIONS)
        arguments.piece_number(self.piece)
        if self.every_ply and self.style == "svg":
            raise OptionError("an SVG shows one position; --format html shows every ply")


def _has_a_position(game: Game) -> bool:
    return game.complete or bool(game.history.moves)


def picture(options: Print, game: Game) -> str:
    ply, piece = game.ply_number(options.ply), arguments.piece_number(options.piece)
    view = View(ply, piece, every_ply=options.every_ply)
    return str(draw(game, options.style, view, options.look).content)


def pictures(run: Run, options: Print) -> Iterator[tuple[GameReport, str]]:
    return run.each(partial(picture, options), _has_a_position)
