"""Rows of plain values as an aligned table or as CSV, in flat memory."""

import csv
import io
import pickle
import tempfile
from collections.abc import Iterable, Iterator, Mapping

from hivecli.diagnostics.words import goal_for_people, printable
from hivecli.report.tables import spreadsheet_text
from hivecli.report.text import width_of_text

Row = Mapping[str, object]


def _shown(column: str, value: object) -> str:
    if value and column.lower() == "goal":
        return goal_for_people(str(value))
    if isinstance(value, float):
        return f"{value:.1%}"
    return "" if value is None else printable(str(_joined(value)))


def _joined(value: object) -> object:
    """A list of moves is one cell, as in a game string."""
    return ";".join(value) if isinstance(value, list) else value


def _width(text: str) -> int:
    return len(text) if text.isascii() else width_of_text(text)


def table_lines(rows: Iterable[Row]) -> Iterator[str]:
    """Numbers go to the right, and a column that is empty throughout is left out."""
    names: list[str] = []
    widths: list[int] = []
    numeric: set[int] = set()
    count = 0
    with tempfile.SpooledTemporaryFile(1 << 20) as file:
        for count, row in enumerate(rows, 1):
            if count == 1:
                names, widths = list(row), [0] * len(row)
            cells = list(map(_shown, row, row.values()))
            widths = list(map(max, widths, map(_width, cells)))
            numeric.update(
                n for n, value in enumerate(row.values()) if isinstance(value, int | float)
            )
            pickle.dump(cells, file)
        columns = [(n, max(width, len(names[n]))) for n, width in enumerate(widths) if width]

        def line(cells: list[str]) -> str:
            pads = [
                (cells[n], " " * (width - _width(cells[n])), n in numeric) for n, width in columns
            ]
            return (
                "  ".join(pad + text if right else text + pad for text, pad, right in pads).rstrip()
                + "\n"
            )

        file.seek(0)
        if count:
            yield line([name[:1].upper() + name[1:] for name in names])
        for _ in range(count):
            yield line(pickle.load(file))


def csv_lines(rows: Iterable[Row], literal: Iterable[str] = ()) -> Iterator[str]:
    """Text from a record is guarded against spreadsheets. The `literal` columns hold none."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    for count, row in enumerate(rows):
        if not count:
            writer.writerow(row)
        writer.writerow(
            _cell(value) if isinstance(value, str) and name not in literal else _joined(value)
            for name, value in row.items()
        )
        yield out.getvalue()
        out.seek(0)
        out.truncate()


def _cell(text: str) -> str:
    """Dates, numbers and paths stay as they are. Only a formula is a danger there."""
    return spreadsheet_text(text) if text.lstrip()[:1] in ("=", "+", "-", "@") else printable(text)
