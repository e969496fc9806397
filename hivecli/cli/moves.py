from typing import Any

import click

from hivecli.cli import options
from hivecli.cli.run import Run, ply_in
from hivecli.formats.notation import spell
from hivecli.game.referee.explain import how_it_ended
from hivecli.rules.position import IN_PROGRESS


@click.command("moves")
@click.argument("path", type=options.PATH)
@options.ply
@options.piece("Only the moves of this piece, such as wA1.")
@options.reading
def command(path: str, ply: int | None, piece: int | None, **common: Any) -> int:
    """List the legal moves, one a line.

    \b
    Examples:
      hive moves game.txt
      hive moves game.txt --ply 12 --piece wA1
    """
    run = Run([path], common)
    game = run.one_game()
    if game.complete or (ply is not None and ply >= 0 and game.history.moves):
        history = game.history_after(ply_in(game, ply, into_solution=True))
        moves = history.legal_moves() if piece is None else history.moves_of(piece)
        run.write("".join(spell(history.position, move) + "\n" for move in moves))
        if history.state() != IN_PROGRESS:
            run.note(f"the game is over: {how_it_ended(history)}")
    return run.finish()
