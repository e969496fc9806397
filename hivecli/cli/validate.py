from hivecli.cli import options, selecting
from hivecli.cli.command import command
from hivecli.cli.console import Console
from hivecli.cli.reporting import Printer, report_options
from hivecli.collection.selection import Selection
from hivecli.jobs.options import Input
from hivecli.jobs.validate import BaselineOptions, validate


@command("validate")
@report_options
@options.force
@options.inputs
@selecting.filters
def main(
    known: BaselineOptions,
    style: str,
    output: str | None,
    force: bool,
    source: Input,
    selection: Selection,
) -> int:
    """Replay every game and report each broken one.

    \b
    Examples:
      hive validate game.txt
      hive validate --format json games.zip
    """
    known.check_is_not(output)
    with Console(
        source, selection, output, force, findings_are_the_result=style == "text"
    ) as console:
        printer = Printer(console, style, "validate")
        validate(console.run, known, printer.show)
        return printer.finish(console.run.tally.summary())
