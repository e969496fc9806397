import json
import sys
from typing import Any, NamedTuple

import click

from hivecli.analysis.annotate import annotate_game
from hivecli.analysis.marks import DEFAULT_NODES, DEFAULT_PLIES, Analysis
from hivecli.analysis.players import Players
from hivecli.cli import options
from hivecli.cli.run import Run
from hivecli.cli.selecting import filter_options, select, sort_options
from hivecli.cli.terminal import is_terminal
from hivecli.cli.writing import Destination, Writer, Written, output_options
from hivecli.diagnostics.findings import HiveError
from hivecli.diagnostics.words import counted
from hivecli.game.model.tree import Game
from hivecli.puzzles.annotate import annotate_puzzle
from hivecli.report.account import account
from hivecli.report.model import Reporter, Shown
from hivecli.report.rows import table_lines
from hivecli.rules.pieces import SIDE_NAMES
from hivecli.search.budget import Budget


class _Annotated(NamedTuple):
    written: Written | HiveError | None
    fields: dict[str, Any]  # for --format json
    findings: list[Shown]  # why a puzzle's claim fails
    analysis: Analysis | None = None
    players: tuple[str, str] = ("", "")
    account: str = ""


class _Annotator(NamedTuple):
    writer: Writer | None
    reporter: Reporter
    plies: int
    budget: Budget

    def annotate(self, game: Game) -> _Annotated:
        fields: dict[str, Any] = {"source": game.source, "game": game.number}
        if game.goal:
            proof = annotate_puzzle(game, self.budget.renewed())
            themes = [theme for theme in game.tags.get("Themes", "").split(", ") if theme]
            fields |= {"marks": [], "puzzle": proof.as_dict()}
            fields |= {"difficulty": game.tags.get("Difficulty"), "themes": themes}
            return _Annotated(self._text(game), fields, self.reporter.show(game, [*proof.findings]))
        analysis = annotate_game(game, self.plies, self.budget)
        first = game.history.setup.side
        names = [game.tags.get(SIDE_NAMES[side], SIDE_NAMES[side]) for side in (first, 1 - first)]
        fields |= analysis.as_dict()
        words = account(game, analysis)
        return _Annotated(self._text(game), fields, [], analysis, (names[0], names[1]), words)

    def _text(self, game: Game) -> Written | HiveError | None:
        try:
            return self.writer and self.writer.text(game)
        except HiveError as error:
            return error


@click.command("annotate")
@options.plies(DEFAULT_PLIES, "In a game, look for wins within this many plies.")
@options.output_format("record", "json")
@click.option(
    "--summary/--no-summary",
    default=None,
    help="End with an account on standard error. By default only on a terminal.",
)
@options.search_limits(0, DEFAULT_NODES, "position or puzzle")
@output_options
@options.collection
@filter_options
@sort_options
def command(
    paths: tuple[str, ...],
    plies: int,
    style: str,
    summary: bool | None,
    budget: Budget,
    **common: Any,
) -> int:
    """Write what the prover knows into each game or puzzle.

    A game gets marks on its missed wins, blunders and only moves. A puzzle gets its whole line,
    its duals, its themes and a difficulty.

    \b
    Examples:
      hive annotate game.sgf -o annotated.txt
      hive annotate games.zip --player Dumbot --format json
      hive annotate puzzles.txt -o puzzles.txt
    """
    to_a_file = any(common[name] for name in ("output", "split", "out_dir"))
    writer, run = Writer.of(common, "text"), Run(paths, common)
    annotator = _Annotator(
        writer if style == "record" or to_a_file else None, run.reporter, plies, budget
    )
    players, undecided = Players(), 0
    accounts: list[str] = []  # of the first game and the last
    with Destination(run, writer.format, common) as destination:
        for report, result in select(run, common, annotator.annotate):
            run.show(report._replace(findings=result.findings))
            for shown in result.findings:
                run.tally.add_finding(shown)
            if isinstance(result.written, HiveError):
                destination.refuse(report, result.written)
            elif result.written:
                destination.add(report, [result.written])
            if style == "json":
                run.write(json.dumps(result.fields) + "\n")
            if result.analysis:
                players.add(result.players, report.plies, result.analysis)
                accounts = [*accounts[:1], result.account]
                undecided += len(result.analysis.undecided)
        code = destination.finish_games()
    if is_terminal(sys.stderr) if summary is None else summary:
        sys.stdout.flush()
        run.write(
            "".join(table_lines(players.rows()) if len(accounts) > 1 else accounts), sys.stderr
        )
    if undecided:
        run.note(
            f"{counted(undecided, 'position')} left undecided at the search limit, and marked so"
        )
    return code
