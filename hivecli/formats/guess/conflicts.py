"""Finds the markers that git leaves in a file when it cannot merge two versions."""

import re

from hivecli.diagnostics.findings import header_error
from hivecli.formats.record import Record

# The `=======` between these two is left out, since that also underlines a title.
_MARKER = r"(?m)^\ufeff?(?:<{7}|>{7})(?: .*)?$"


def unmerged(text: str) -> Record | None:
    """A record that is only an error, if a game's text has such a marker anywhere."""
    marker = re.search(_MARKER, text) if "<<<<<<<" in text or ">>>>>>>" in text else None
    if marker is None:
        return None
    record = Record()
    record.error = header_error("this line is the marker of an unfinished merge", marker.span())
    record.error.hint = "keep one version, and delete the lines of <<<<<<<, ======= and >>>>>>>"
    return record
