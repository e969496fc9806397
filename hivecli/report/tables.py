"""Rows and statistics as aligned tables or as CSV."""

import csv
import io
import pickle
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from hivecli.diagnostics.words import goal_for_people, printable
from hivecli.report.text import width_of_text

Row = Mapping[str, object]

_TITLES = {
    "results": "Results",
    "game_types": "Game types",
    "lengths": "Plies",
    "endings": "Endings",
    "openings": "Openings",
    "players": "Players",
    "goals": "Goals",
    "difficulties": "Difficulty",
    "themes": "Themes",
}
_COLUMNS = ["table", "name", "games", "white", "black", "won", "lost", "draw", "unknown", "score"]


def _rows(statistics: dict[str, Any], table: str) -> list[dict[str, Any]]:
    rows = statistics[table]
    return rows if isinstance(rows, list) else [rows]


def _spreadsheet_text(name: str) -> str:
    """Guard a name from a spreadsheet, which would run `=SUM(...)` and make a number of `007`."""
    name = printable(name)
    risky = not name[:1].isalpha() or name.lower() in ("true", "false")
    return "'" + name if risky else name


def as_csv(statistics: dict[str, Any]) -> str:
    """The tables of `hive stats` as one CSV file."""
    rows = []
    for table in _TITLES:
        for row in _rows(statistics, table):
            is_free_text = table in ("players", "themes") or (
                table == "difficulties" and not row["name"].isdigit()  # such as `hard`
            )
            name = _spreadsheet_text(row["name"]) if is_free_text else row["name"]
            rows.append(dict.fromkeys(_COLUMNS) | row | {"table": table, "name": name})
    return "".join(csv_lines(rows, literal=_COLUMNS))


def as_tables(statistics: dict[str, Any], width: int, colour: bool) -> str:
    from rich import box
    from rich.table import Table
    from rich.text import Text

    from hivecli.render.terminal import to_string

    parts: list[Table | Text] = []
    for name, title in _TITLES.items():
        rows = _rows(statistics, name)
        if not rows:
            continue
        if name == "goals":
            rows = [row | {"name": goal_for_people(row["name"])} for row in rows]
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
        table.add_column(title, overflow="fold")
        for column in list(rows[0])[1:]:
            table.add_column(column.capitalize(), justify="right")
        for row in rows:
            label, *counts, share = row.values()
            table.add_row(
                Text(printable(label)), *map(str, counts), "" if share is None else f"{share:.1%}"
            )
        parts.append(table)
    if plies := statistics["plies"]:
        lengths = "{min} to {max} plies, median {median:g}, mean {mean:g}".format(**plies)
        whose = printable(statistics.get("player", "White"))
        scores = f"Scores are {whose}'s; under Players, each player's own."
        parts.append(Text(f" Games last {lengths}. {scores}"))
    return to_string(parts, width, colour)


def _table_cell(column: str, value: object) -> str:
    if value and column.lower() == "goal":
        return goal_for_people(str(value))
    if isinstance(value, float):
        return f"{value:.1%}"
    return "" if value is None else printable(str(_joined(value)))


def _joined(value: object) -> object:
    """Join a list of moves into one cell, as in a game string."""
    return ";".join(value) if isinstance(value, list) else value


def table_lines(rows: Iterable[Row]) -> Iterator[str]:
    """Align rows as a table, with numbers to the right. A column that is all empty is left out."""
    names: list[str] = []
    widths: list[int] = []
    numeric: set[int] = set()
    count = 0
    with tempfile.SpooledTemporaryFile(1 << 20) as file:
        for count, row in enumerate(rows, 1):
            if count == 1:
                names, widths = list(row), [0] * len(row)
            cells = list(map(_table_cell, row, row.values()))
            widths = list(map(max, widths, map(width_of_text, cells)))
            numeric.update(
                n for n, value in enumerate(row.values()) if isinstance(value, int | float)
            )
            pickle.dump(cells, file)
        columns = [(n, max(width, len(names[n]))) for n, width in enumerate(widths) if width]

        def line(cells: list[str]) -> str:
            pads = [
                (cells[n], " " * (width - width_of_text(cells[n])), n in numeric)
                for n, width in columns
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
    """Write rows as CSV, guarded against spreadsheets, but for the `literal` columns."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    for count, row in enumerate(rows):
        if not count:
            writer.writerow(row)
        writer.writerow(
            _csv_cell(value) if isinstance(value, str) and name not in literal else _joined(value)
            for name, value in row.items()
        )
        yield out.getvalue()
        out.seek(0)
        out.truncate()


def _csv_cell(text: str) -> str:
    """Guard a cell that starts like a formula. Dates, numbers and paths stay as they are."""
    return _spreadsheet_text(text) if text.lstrip()[:1] in ("=", "+", "-", "@") else printable(text)
