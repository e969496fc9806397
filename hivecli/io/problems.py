"""Why a source cannot be read."""

from hivecli.diagnostics.findings import HiveError

MISSING = "missing"
UNREADABLE = "unreadable"
LIMIT = "limit"


class SourceError(HiveError):
    def __init__(self, message: str, code: str = UNREADABLE) -> None:
        super().__init__(message)
        self.code = code
