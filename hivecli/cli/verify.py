import click

from hivecli.cli import options, selecting
from hivecli.cli.command import command, has_only_staged_files, option
from hivecli.cli.console import Console
from hivecli.cli.reporting import Printer, report_options
from hivecli.collection.selection import Selection
from hivecli.jobs.options import Input
from hivecli.jobs.validate import BaselineOptions
from hivecli.jobs.verify import Verify, verify
from hivecli.puzzles.verify import ALLOWABLE
from hivecli.search.budget import DEFAULT_SECONDS, Budget

allow_option = option(
    "--allow",
    multiple=True,
    type=click.Choice(ALLOWABLE),
    help="Let this verdict pass. May be repeated.",
)
duals_option = option(
    "--duals", is_flag=True, help="Check that the winner's later moves are the only ones, too."
)


@command("verify")
@allow_option
@duals_option
@report_options
@options.force
@options.search_limits(DEFAULT_SECONDS, 0)
@options.inputs
@selecting.filters
def main(
    allow: tuple[str, ...],
    duals: bool,
    known: BaselineOptions,
    style: str,
    output: str | None,
    force: bool,
    budget: Budget,
    source: Input,
    selection: Selection,
) -> int:
    """Validate, then prove or refute each puzzle's claim.

    A record with no goal fails, unless it is a game with a result and the run has no puzzles.

    \b
    Examples:
      hive verify puzzles.txt
      hive verify --format github --duals --baseline known.tsv puzzles/
    """
    known.check_is_not(output)
    if has_only_staged_files():  # the others may be puzzles, though none of these is
        source = source.denying("no-goal")
    with Console(
        source, selection, output, force, findings_are_the_result=style == "text"
    ) as console:
        printer = Printer(console, style, "verify")
        verify(console.run, Verify(allow, duals, budget), known, printer.show)
        return printer.finish(console.run.tally.puzzle_summary())
