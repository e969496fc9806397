"""Why a source cannot be read."""

MISSING = "missing"
UNREADABLE = "unreadable"
LIMIT = "limit"


class SourceError(Exception):
    def __init__(self, message: str, code: str = UNREADABLE) -> None:
        super().__init__(message)
        self.code = code
