import json
from typing import Any

import click

from hivecli.cli import options
from hivecli.cli.run import Run, ply_in
from hivecli.diagnostics import limits
from hivecli.diagnostics.words import counted, plies_text, printable
from hivecli.rules.pieces import SIDE_NAMES
from hivecli.search.budget import DEFAULT_SECONDS, Budget, OutOfBudget
from hivecli.search.solve import solve


def _as_text(side: str, plies: int, lines: list[list[str]]) -> str:
    if not lines:
        return f"{side} has no forced win within {plies_text(plies)}.\n"
    rows = [
        f"  {line[0]:<9} wins in {plies_text(len(line))}: {'; '.join(line)}\n" for line in lines
    ]
    count = counted(len(lines), "winning move")
    return f"{side} has {count} within {plies_text(plies)}:\n{''.join(rows)}"


def _as_json(plies: int, lines: list[list[str]]) -> str:
    puzzle = {
        "plies": plies,
        "shortest": len(lines[0]) if lines else None,
        "winning_moves": [line[0] for line in lines],
        "line": lines[0] if lines else [],
    }
    return json.dumps(puzzle) + "\n"


@click.command("solve")
@click.argument("path", type=options.PATH)
@click.option(
    "--plies",
    type=click.IntRange(1, limits.PROOF_PLIES),
    metavar="K",
    help="Find the wins within K plies; a win in 2 moves is 3. By default a puzzle's own goal.",
)
@options.ply
@options.output_format("text", "json")
@options.search_limits(DEFAULT_SECONDS, 0, "position")
@options.reading
def command(
    path: str,
    plies: int | None,
    ply: int | None,
    style: str,
    time_limit: float,
    node_limit: int,
    **common: Any,
) -> int:
    """Find every forced win, each with its main line.

    \b
    Examples:
      hive solve game.txt --ply -3 --plies 3
      hive solve puzzles.txt --format json
    """
    run = Run([path], common)
    undecided = False
    for count, entry in enumerate(run.entries()):
        game = run.check(entry)
        if not game.complete:
            continue
        goal = plies or game.record.goal
        if not goal:
            raise click.UsageError("give --plies: the record states no goal of its own")
        history = game.history_at(ply_in(game, ply))
        name = printable(f"{entry.source}, game {entry.number}")
        try:
            lines = solve(history, goal, Budget(time_limit, node_limit))
        except OutOfBudget as limit:
            undecided = True
            run.note(f"{name} is undecided: the search reached {limit}")
            continue
        if style == "json":
            run.write(_as_json(goal, lines))
        else:
            run.write(
                f"{name}: " * bool(count) + _as_text(SIDE_NAMES[history.position.side], goal, lines)
            )
    return 2 if undecided else run.exit_code()
