"""The output of `validate` and `verify`, in each of its formats."""

import json

import click

from hivecli.cli import options
from hivecli.cli.command import as_one, option, together
from hivecli.cli.console import Console
from hivecli.game.model.tree import VALID
from hivecli.jobs.validate import BaselineOptions
from hivecli.report.model import GameReport
from hivecli.report.text import game_line

# The command gets `known`, `style` and `output`.
report_options = together(
    option(
        "--baseline",
        metavar="FILE",
        type=click.Path(dir_okay=False),
        help="Accept the failures that this file lists.",
    ),
    option("--update-baseline", is_flag=True, help="Write the failures into that file."),
    as_one("known", BaselineOptions),
    options.result("text", "json", "github", "junit", "markdown"),
)


class Printer:
    """Prints the reports of a check in one format. Give each to `show`, then call `finish`."""

    def __init__(self, console: Console, style: str, command: str) -> None:
        self._console, self._style = console, style
        self._count = 0
        self._last: GameReport | None = None
        if style not in ("text", "json"):
            from hivecli.report import ci  # here, to keep it out of the start-up of other runs

            self._for_ci = ci.FORMATS[style](command, console.result)

    def show(self, report: GameReport) -> None:
        console = self._console
        self._count, self._last = self._count + 1, report
        if self._style == "text":
            if report.findings:
                console.findings(report)
            if console.run.source.verbose and report.is_game:
                console.result(game_line(report, numbered=True))
            return
        if self._style != "json":
            self._for_ci.add(report)
        elif report.game:
            console.result(json.dumps(report.as_dict()) + "\n")
        if self._style != "github" and not report.is_game:
            console.findings(report)  # so that a bad path is seen without parsing the result

    def finish(self, summary: str) -> int:
        """Sum up, and return the exit code."""
        console, only = self._console, self._last if self._count == 1 else None
        code = console.run.check_code()
        sums_up = code or not console.is_quiet
        if self._style == "text":
            is_usual = not (console.run.source.verbose or console.is_quiet)
            if only and only.status == VALID and only.is_game and is_usual:
                console.result(game_line(only, numbered=only.game > 1))
            console.result(summary + "\n" if sums_up else "")
        elif self._style != "json":
            self._for_ci.finish(summary, passed=not code)
        if sums_up and (self._style not in ("text", "github") or not console.out):
            console.say(summary + "\n")
        return console.finish(code, has_summed_up=True)
