from hivecli.cli import options, selecting
from hivecli.cli.command import command
from hivecli.cli.console import Console
from hivecli.cli.reporting import report_all, report_options
from hivecli.jobs.options import Input, Selection
from hivecli.jobs.validate import Known, validate


@command("validate")
@report_options
@options.force
@options.inputs
@selecting.filters
def main(
    known: Known, style: str, output: str | None, force: bool, source: Input, selection: Selection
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
        run = console.run
        return report_all(console, validate(run, known), style, "validate", run.tally.summary)
