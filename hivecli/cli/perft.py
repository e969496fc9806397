import click

from hivecli.diagnostics import limits
from hivecli.game.referee.replay import given_game
from hivecli.rules.perft import perft


@click.command("perft")
@click.argument("game_type", metavar="GAMETYPE")
@click.argument("depth", type=click.IntRange(0, limits.PERFT_DEPTH))
def command(game_type: str, depth: int) -> None:
    """Count move sequences under tournament rules.

    GAMETYPE is Base, or Base+ and any of M, L and P. A whole UHP game string counts from its last
    position instead.

    \b
    Examples:
      hive perft Base+MLP 5
      hive perft 'Base;InProgress;White[2];wS1;bG1 -wS1' 4
    """
    position = given_game("uhp", game_type).history.position
    position.tournament = True
    click.echo(perft(position, depth))
