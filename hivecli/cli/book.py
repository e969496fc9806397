from hivecli.cli import options, selecting
from hivecli.cli.command import command
from hivecli.cli.console import Console
from hivecli.cli.verify import allow_option, duals_option
from hivecli.collection.selection import Selection
from hivecli.diagnostics.findings import OptionError
from hivecli.diagnostics.words import counted
from hivecli.jobs.book import Book, book
from hivecli.jobs.options import Input
from hivecli.jobs.verify import Verify
from hivecli.render.puzzle_page import DEFAULT_TITLE
from hivecli.search.budget import DEFAULT_SECONDS, Budget
from hivecli.writing.writer import PICTURES, extension_of


@command("book")
@options.title(DEFAULT_TITLE)
@allow_option
@duals_option
@options.search_limits(DEFAULT_SECONDS, 0)
@options.output_file
@options.force
@options.inputs
@selecting.filters_and_order
def main(
    title: str,
    allow: tuple[str, ...],
    duals: bool,
    budget: Budget,
    output: str | None,
    force: bool,
    source: Input,
    selection: Selection,
) -> int:
    """Make one web page on which to solve puzzles. It prints as a booklet.

    A puzzle that fails `hive verify` is left out, and the exit code is 1.

    \b
    Examples:
      hive book puzzles/ -o book.html --title 'Club puzzles' --sort Difficulty
    """
    if extension_of(output) in set(PICTURES) - {".html", ".htm"}:
        raise OptionError("a book is an .html page; for a PDF, print that from a browser")
    with Console(source, selection, output, force) as console:
        page, puzzles = book(console.run, Book(title, Verify(allow, duals, budget)))
        code = console.run.exit_code()
        if code == 2 or not puzzles:
            console.fail("no book is written" + ("" if puzzles else ": there is no proved puzzle"))
            return code or 2
        console.exact_result(page)
        code = console.finish(code)
        console.note(f"{counted(puzzles, 'puzzle')} in the book")
        return code
