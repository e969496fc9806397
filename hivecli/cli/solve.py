import json
from functools import partial

from hivecli.cli import options, selecting
from hivecli.cli.command import command, option
from hivecli.cli.console import Console, width_of
from hivecli.collection.selection import Selection
from hivecli.diagnostics.findings import HiveError, OptionError
from hivecli.game.model.contents import NOTES, losses
from hivecli.game.model.tree import GameTree
from hivecli.jobs.destination import Destination
from hivecli.jobs.options import Input, Output
from hivecli.jobs.solve import Solve, solve
from hivecli.puzzles.answer import Answer
from hivecli.report.solutions import answer_text
from hivecli.search.budget import DEFAULT_SECONDS, Budget


@command("solve")
@options.plies(None)
@options.ply
@options.defend
@option("--tree", is_flag=True, help="Give the whole solution: threat, defences and tries.")
@options.search_limits(DEFAULT_SECONDS, 0)
@options.style("text", "json")
@options.writing
@options.inputs
@selecting.filters_and_order
def main(
    plies: int | None,
    ply: int | None,
    defend: bool,
    tree: bool,
    budget: Budget,
    style: str | None,
    output: Output,
    source: Input,
    selection: Selection,
) -> int:
    """Find every forced win, each with its main line, or every defence.

    Without --plies, a puzzle is solved to its own goal. With -o, --to or another option that
    writes games, the answer is written as a puzzle, unless there is a --format or a --tree.

    \b
    Examples:
      hive solve game.txt --ply -3 --plies 3 --tree
      hive solve game.txt --ply -3 --plies 3 --detach -o puzzle.txt
      hive solve puzzles.txt --format json
    """
    wanted = Solve(plies, ply, defend, tree, budget)
    only_names_a_file = output == Output(output=output.output)
    if output == Output() or (only_names_a_file and (style or tree)):
        with Console(source, selection, output.output, output.force) as console:
            return _show_answers(console, wanted, style == "json")
    if style == "json" or tree:
        raise OptionError("a puzzle is written in place of --format json and --tree")
    with Console(source, selection, counts_notices=True) as console:
        return _write_puzzles(console, wanted, output)


def _as_json(game: GameTree, answer: Answer) -> str:
    return json.dumps(answer.as_dict() | {"source": game.source, "game": game.number}) + "\n"


def _as_text(width: int, game: GameTree, answer: Answer) -> str:
    return answer_text(answer, width)


def _show_answers(console: Console, wanted: Solve, as_json: bool) -> int:
    run = console.run
    then = _as_json if as_json else partial(_as_text, width_of(console.out))
    for report, text in solve(run, wanted, then):
        console.result(text if as_json else console.label(report) + text)
    return console.finish(run.exit_code())


def _as_puzzle(game: GameTree, answer: Answer) -> GameTree | HiveError:
    if not answer.lines:
        return HiveError(answer_text(answer, 80).strip())
    if answer.defends and not answer.plies % 2:
        return HiveError("a defence is claimed for an odd number of plies")
    puzzle = answer.as_puzzle(game)
    if game.goal and game.root.annotated():
        notes = [kind for kind in losses(game, puzzle) if kind in NOTES]
        puzzle.origin = puzzle.origin.without([f"{n} of the puzzle that was solved" for n in notes])
    return puzzle


def _write_puzzles(console: Console, wanted: Solve, output: Output) -> int:
    run = console.run
    with Destination(run, output, console.exact_result, of_puzzles=True) as destination:
        for report, puzzle in solve(run, wanted, _as_puzzle):
            if isinstance(puzzle, HiveError):
                run.refuse(report, puzzle)
            else:
                destination.write(report, [puzzle])
        code = destination.finish()
    return console.finish(code)
