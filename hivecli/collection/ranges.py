"""Sets of numbers as people write them: `2-4,9`."""

import re

_NO_END = 10**18


class Ranges:
    def __init__(self, text: str) -> None:
        """Raises ValueError. `7-` has no end."""
        self._spans: list[range] = []
        for part in text.split(","):
            found = re.fullmatch(r" *([0-9]{1,15})(?: *(-) *([0-9]{1,15})?)? *", part)
            first = int(found[1]) if found else 0
            last = int(found[3] or (_NO_END if found[2] else first)) if found else 0
            if not 1 <= first <= last:
                raise ValueError(f"expected numbers from 1 up, such as 2-4,9, but found {text}")
            self._spans.append(range(first, last + 1))
        self.last = max(span[-1] for span in self._spans)
        # The greatest number that is written out.
        self.named = max(span[0] if span[-1] == _NO_END else span[-1] for span in self._spans)

    def __contains__(self, number: int) -> bool:
        return any(number in span for span in self._spans)
