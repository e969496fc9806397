"""Rows and statistics as aligned tables or as CSV."""

import csv
import io
import pickle
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from hivecli.diagnostics.words import goal_for_people, printable
from hivecli.report.text import width_of_text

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
_COLUMNS = ["name", "games", "white", "black", "won", "lost", "draw", "unknown", "score"]


def _rows(statistics: dict[str, Any], table: str) -> list[dict[str, Any]]:
    rows = statistics[table]
    return rows if isinstance(rows, list) else [rows]


def spreadsheet_text(name: str) -> str:
    """A spreadsheet would run `=SUM(...)` as a formula, and turn `007` into a number."""
    name = printable(name)
    risky = not name[:1].isalpha() or name.lower() in ("true", "false")
    return "'" + name if risky else name


def as_csv(statistics: dict[str, Any]) -> str:
    out = io.StringIO()
    writer = csv.DictWriter(out, ["table", *_COLUMNS], lineterminator="\n")
    writer.writeheader()
    for table in _TITLES:
        for row in _rows(statistics, table):
            is_free_text = table in ("players", "themes") or (
                table == "difficulties" and not row["name"].isdigit()
            )
            name = spreadsheet_text(row["name"]) if is_free_text else row["name"]
            writer.writerow(row | {"table": table, "name": name})
    return out.getvalue()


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
