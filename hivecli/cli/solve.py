import json
import sys
from collections.abc import Iterator
from typing import Any

import click

from hivecli.cli import options
from hivecli.cli.run import Run, ply_in
from hivecli.cli.terminal import width_of
from hivecli.cli.writing import Destination, Writer, output_options
from hivecli.collection.spread import OnAllCores
from hivecli.diagnostics.findings import HiveError
from hivecli.diagnostics.words import printable
from hivecli.formats.registry import FORMATS
from hivecli.game.model.tree import Game
from hivecli.puzzles.answer import Answer, solve
from hivecli.puzzles.verify import how_far
from hivecli.report.solutions import answer_text
from hivecli.search.budget import DEFAULT_SECONDS, Budget, OutOfBudget


@click.command("solve")
@click.argument("path", type=options.PATH)
@options.plies(
    None, "Look this many plies ahead; a win in 2 moves is 3. By default a puzzle's own goal."
)
@options.ply
@click.option("--defend", is_flag=True, help="Find the moves that hold, instead of those that win.")
@click.option("--tree", is_flag=True, help="Give the whole solution: threat, defences and tries.")
@options.output_format("text", "json")
@options.search_limits(DEFAULT_SECONDS, 0, "position")
@output_options
@options.reading
@options.jobs
def command(path: str, style: str, budget: Budget, **common: Any) -> int:
    """Find every forced win, each with its main line, or every defence.

    With --to, -o, --split or --out-dir, the answer is written as a puzzle.

    \b
    Examples:
      hive solve game.txt --ply -3 --plies 3 --tree
      hive solve game.txt --ply -3 --plies 3 --detach -o puzzle.txt
      hive solve puzzles.txt --format json
    """
    run = Run([path], common)
    undecided: list[Game] = []
    answers = _answers(run, common, budget, undecided)
    if any(common[name] for name in ("to", "output", "split", "out_dir", "detach", "set_tag")):
        if style == "json" or common["tree"]:
            raise click.UsageError("a puzzle is written in place of --format json and --tree")
        code = _write_puzzles(run, common, answers)
    else:
        for count, (game, answer) in enumerate(answers):
            if style == "json":
                fields = answer.as_dict() | {"source": game.source, "game": game.number}
                run.write(json.dumps(fields) + "\n")
            else:
                name = printable(f"{game.source}, game {game.number}: ") if count else ""
                run.write(name + answer_text(answer, width_of(sys.stdout)))
        code = run.finish()
    return 2 if undecided else code


def _answers(
    run: Run, common: dict[str, Any], budget: Budget, undecided: list[Game]
) -> Iterator[tuple[Game, Answer]]:
    for entry in run.stream.entries():
        game = run.check(entry)
        if not game.complete:
            continue
        plies = common["plies"] or game.goal
        defends = common["defend"] or (game.defends and common["ply"] is None)
        if not plies:
            raise click.UsageError("give --plies: the record states no goal of its own")
        if defends and common["tree"]:
            raise click.UsageError("--tree is for wins, not for defences")
        history = game.history_after(ply_in(game, common["ply"], into_solution=True))
        try:
            yield (
                game,
                solve(
                    history, plies, budget.renewed(), defends, common["tree"], OnAllCores(run.jobs)
                ),
            )
        except OutOfBudget as limit:
            undecided.append(game)
            why = "; ".join(filter(None, [f"the search reached {limit}", how_far(limit, defends)]))
            run.note(f"{game.source}, game {game.number} is undecided: {why}")


def _write_puzzles(run: Run, common: dict[str, Any], answers: Iterator[tuple[Game, Answer]]) -> int:
    writer = Writer.of(common, "text")
    if not FORMATS[writer.format].holds_claims:
        raise click.UsageError(f"{writer.format} cannot hold a puzzle's claim")
    with Destination(run, writer.format, common) as destination:
        for game, answer in answers:
            report = run.reporter.report(game)
            try:
                if not answer.lines or (answer.defends and not answer.plies % 2):
                    raise HiveError(
                        answer_text(answer, 80).strip()
                        if not answer.lines
                        else "a defence is claimed for an odd number of plies"
                    )
                destination.add(report, [writer.text(answer.as_puzzle(game))])
            except HiveError as error:
                destination.refuse(report, error)
        return destination.finish(all_written=False)
