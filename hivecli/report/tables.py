"""Statistics as rich tables or as CSV."""

import csv
import io
from typing import Any

from hivecli.diagnostics.words import goal_for_people, printable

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
