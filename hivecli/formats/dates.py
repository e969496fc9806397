"""Dates, as records in many languages write them."""

import re
import unicodedata
from datetime import date
from functools import lru_cache

MONTHS = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
]
# Each month in English, French, Spanish, German, Dutch, Swedish, Danish, Norwegian, Italian,
# Portuguese and Russian, without accents. A name that only starts another is left out.
_NAMES = (
    "january janvier enero januari janner gennaio janeiro январь января",
    "february fevrier febrero februari febbraio fevereiro февраль февраля",
    "march mars marzo maart mrt mrz marts marco марта",
    "april avril abril aprile апрель апреля",
    "mayo maio mei maj maggio маи мая",
    "june juin junio giugno junho июнь июня",
    "july juillet julio luglio julho июль июля",
    "augustus augusti aout agosto августа",
    "september septembre septiembre setiembre settembre setembro сентябрь сентября",
    "october octobre octubre oktober ottobre outubro октябрь октября",
    "november novembre noviembre novembro ноябрь ноября",
    "december decembre diciembre dezember desember dicembre dezembro декабрь декабря",
)
_CLOCK = r"T?\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|\s?[+-]\d\d(?::?\d\d)?)?|(?:GMT|UTC)[+-][\d:]+"
_LONGEST = 80
_RECENT = 16  # dates that are remembered: the games of an archive share a few


@lru_cache(maxsize=256)
def _month(word: str) -> int:
    """The number of the one month whose name starts with a word, or 0."""
    plain = "".join(c for c in unicodedata.normalize("NFD", word.lower()) if c.isalpha())
    fitting = [number for number, names in enumerate(_NAMES, 1) if f" {plain}" in f" {names}"]
    return fitting[0] if len(fitting) == 1 else 0


@lru_cache(maxsize=_RECENT)
def parse_date(text: str) -> date | None:
    """The day that a text names. None if it names none, or could mean two, as 01/02/2024 does."""
    if len(text) > _LONGEST:
        return None
    if ":" in text:
        text = re.sub(_CLOCK, " ", text)
    numbers = re.findall("[0-9]+", text)
    # The last, because a weekday such as "mar." for mardi comes before the month.
    month = next(filter(None, map(_month, reversed(re.findall(r"[^\W\d_]{3,}", text)))), 0)
    if len(numbers) == 1 and len(numbers[0]) == 8:
        numbers = [numbers[0][:4], numbers[0][4:6], numbers[0][6:]]
    if len(numbers) != (2 if month else 3):
        return None
    if len(numbers[0]) == 4:
        year, *rest = map(int, numbers)
    elif len(numbers[-1]) == 4:
        *rest, year = map(int, numbers)
        # With dots the day comes first in every country. Otherwise it must be past the 12th.
        if not month and "." not in text and max(rest) <= 12 and rest[0] != rest[1]:
            return None
        if not month and rest[1] <= 12:
            rest.reverse()
    else:
        return None
    try:
        return date(year, month or rest[0], rest[-1])
    except (ValueError, OverflowError):
        return None


def normalise_date(tags: dict[str, str]) -> None:
    """Respell the Date tag as 2024.04.07. A spelling that says more moves to DateText."""
    if text := tags.get("Date"):
        spelling, says_more = _respelled(text)
        if not says_more or tags.setdefault("DateText", text) == text:
            tags["Date"] = spelling


@lru_cache(maxsize=_RECENT)
def _respelled(text: str) -> tuple[str, bool]:
    """A date as 2024.04.07, and whether the text says more. A text that is no date stays."""
    day = parse_date(text)
    if day is None:
        return text, False
    says_more = ":" in text or len(re.findall(r"[^\W\d_]{3,}", text)) > 1  # a time, a weekday
    return f"{day.year:04}.{day.month:02}.{day.day:02}", says_more
