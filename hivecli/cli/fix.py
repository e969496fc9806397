import json
import os
import sys
from collections import Counter
from functools import partial

import click

from hivecli.cli import options, selecting
from hivecli.cli.command import command, option
from hivecli.cli.console import Console, is_terminal, needs_ascii, wants_colour, width_of
from hivecli.collection.selection import Selection
from hivecli.collection.stream import Stream
from hivecli.diagnostics.words import printable
from hivecli.game.repair.changes import Fix
from hivecli.io.walk import file_id
from hivecli.jobs.fix import Ask, Repairs, fix
from hivecli.jobs.options import Input
from hivecli.render.terminal import Look
from hivecli.report import repairs
from hivecli.search.budget import DEFAULT_SECONDS, Budget
from hivecli.writing.writer import BY_EXTENSION, extension_of

_REPORTS = (".diff", ".patch", ".json", ".jsonl")


@command("fix")
@options.in_place
@option("--guess", is_flag=True, help="Also take the repairs that are only proposed.")
@option(
    "--choose",
    type=int,
    metavar="N",
    help="Of the repairs that tie in one game, take the Nth as they are listed. A proposal is 1.",
)
@option(
    "--tries",
    type=int,
    default=Repairs.tries,
    show_default=True,
    metavar="N",
    help="Moves to try for each game before giving up.",
)
@options.search_limits(DEFAULT_SECONDS, 0)
@options.result("text", "json")
@options.force
@options.inputs
@selecting.filters_of_broken_games
def main(
    write: bool,
    guess: bool,
    choose: int | None,
    tries: int,
    budget: Budget,
    style: str,
    output: str | None,
    force: bool,
    source: Input,
    selection: Selection,
) -> int:
    """Repair the slips on a score sheet, or a puzzle's goal.

    The safe repairs are shown as a diff, or with --write are made.
    A repair that is a guess is only proposed, and changes nothing until you accept it.
    With one input, -o takes the repaired text, unless it ends in .diff or .patch.
    The exit code is 0 only if none of the games that were read is left with an error.

    \b
    Examples:
      hive fix game.txt
      hive fix --write sheets/
      hive fix - -o -
      hive fix --write --choose 2 game.txt
    """
    copy, remark, paths = None, "", Stream(source.paths).paths
    if output and style == "text" and not write and not output.lower().endswith(_REPORTS):
        if len(paths) == 1 and (paths[0] == "-" or os.path.isfile(paths[0])):
            write = "-" not in (output, paths[0]) and file_id(output) == file_id(paths[0])
            remark = "" if paths[0] == "-" else _on_its_name(output, paths[0])
            copy, output = None if write else output, None
        else:
            remark = f"{output} gets a diff: -o takes the repaired text only of one plain file"
    wanted = Repairs(tries, budget, choose, write, copy, guess, force)
    with Console(source, selection, output, force) as console:
        if remark:
            console.note(remark)
        can_ask = style == "text" and is_terminal(sys.stdin) and is_terminal(sys.stderr)
        ask = partial(_ask, console) if can_ask and (write or copy) and not choose else None
        return console.finish(_fix_all(console, wanted, style, ask))


def _on_its_name(output: str, path: str) -> str:
    named = BY_EXTENSION.get(extension_of(output), "text")
    if named == "text" or extension_of(output) == extension_of(path):
        return ""
    return f"{output} keeps the format of {path}; `hive convert` turns it into {named}"


def _look() -> Look:
    return Look(width_of(sys.stderr), wants_colour(sys.stderr), needs_ascii(sys.stderr))


def _ask(console: Console, done: Fix) -> int | None:
    """The number of the offer that the user takes. It asks again until it is understood."""
    console.say(repairs.offers_text(done, _look(), every_board=True))
    question = f"Which one is right? 1 to {len(done.ties)}, or Enter for none: "
    answers: dict[str, int | None] = {str(n): n for n in range(1, len(done.offers) + 1)}
    if done.proposal:
        question = "Is that the game as it was played? y to write it, or Enter for no: "
        answers |= {"y": 1, "yes": 1, "n": None, "no": None}
    while True:
        console.say(question)
        sys.stderr.flush()
        answer = sys.stdin.readline().strip().lower()
        if not answer or answer in answers:
            return answers.get(answer)


def _fix_all(console: Console, wanted: Repairs, style: str, ask: Ask | None) -> int:
    endings: Counter[str] = Counter()
    is_unwritten = False
    for batch in fix(console.run, wanted, ask):
        for done, report in batch.games:
            endings[repairs.ending(done, bool(batch.obstacle))] += 1
            if style == "json":
                findings = [shown.as_dict() for shown in report.findings]
                console.result(json.dumps(done.as_dict() | {"findings": findings}) + "\n")
                continue
            if not (console.is_quiet and done.written):
                console.say(repairs.changes_text(done))
            if not done.offers:
                console.findings(report)
                console.say(repairs.reason_text(done))
            elif not ask:
                console.say(repairs.offers_text(done, _look()) + repairs.how_to_take(done))
        if batch.obstacle:
            console.fail(f"{batch.games[0][0].entry.source} is not written: {batch.obstacle}")
        if batch.record:
            console.exact_result(batch.record)
        if batch.diff and style == "text" and wanted.copy != "-":
            _show_diff(console, batch.diff)
        is_unwritten |= bool(batch.diff or batch.obstacle)
    code = console.run.exit_code()
    console.note(repairs.summary(endings))
    return max(code, int(is_unwritten))


def _show_diff(console: Console, diff: str) -> None:
    if not is_terminal(console.out):
        console.exact_result(diff.encode("utf-8", "surrogateescape"))
        return
    for line in diff.splitlines():
        tint = {"+": "green", "-": "red"}.get(line[:1]) if wants_colour(console.out) else None
        console.result((click.style(printable(line), fg=tint) if tint else printable(line)) + "\n")
