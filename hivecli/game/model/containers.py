"""The containers that a game hands out. A change to one either lasts when written, or raises."""

from collections.abc import Iterable
from typing import Any, NoReturn, Self, SupportsIndex, TypeVar

from hivecli.formats.dates import normalise_date
from hivecli.formats.results import parse_termination
from hivecli.formats.tags import DECISIVE, GOAL_TAGS, ROSTER, SPELLINGS, START_TAGS, is_tag_name
from hivecli.game.model import arguments

Item = TypeVar("Item")

_ATTRIBUTES = {"Result": "game.result", "Termination": "game.termination"}
_ATTRIBUTES |= dict.fromkeys(GOAL_TAGS, "game.goal or game.claim()")
_ATTRIBUTES["Solution"] = "game.end.add()"


class ReadOnlyList(list[Item]):
    """A list that cannot be changed. It compares equal to a plain one."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("this list cannot be changed: use the node's add, promote and remove")

    append = extend = insert = remove = pop = clear = sort = reverse = _refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def _comment(text: str) -> str:
    text = arguments.text("a comment", text).strip()
    if not text:
        raise ValueError("a comment cannot be empty")
    return text


def _comments(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str):
        raise TypeError("comments must be a list of str, not one str")
    return list(map(_comment, texts))


class Comments(list[str]):
    """A list of comments, each without the space around it, which no format keeps."""

    def append(self, text: str) -> None:
        super().append(_comment(text))

    def insert(self, index: SupportsIndex, text: str) -> None:
        super().insert(index, _comment(text))

    def extend(self, texts: Iterable[str]) -> None:
        super().extend(_comments(texts))

    def __iadd__(self, texts: Iterable[str]) -> Self:  # type: ignore[override,misc]
        self.extend(texts)
        return self

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, (_comments if isinstance(index, slice) else _comment)(value))


class Tags(dict[str, str]):
    """Tags that are only text. Those with a meaning are attributes of the game."""

    def __setitem__(self, name: str, value: str) -> None:
        name, value = arguments.text("a tag's name", name), arguments.text("a tag's value", value)
        name = SPELLINGS.get(name.lower(), name)
        if self.get(name) == value:
            return
        check_tag(name, value)
        super().__setitem__(name, value)
        if name == "Date":
            dated = {name: value}
            normalise_date(dated)
            super().pop("DateText", None)
            super().update(dated)

    def __delitem__(self, name: str) -> None:
        if name in START_TAGS and name in self:
            raise ValueError(f"the {name} tag cannot be dropped: the game starts from it")
        super().__delitem__(name)

    def update(self, *others: Any, **named: str) -> None:
        for name, value in dict(*others, **named).items():
            self[name] = value

    def __ior__(self, other: Any) -> Self:  # type: ignore[override,misc]
        self.update(other)
        return self

    def setdefault(self, name: str, value: str, /) -> str:
        if name not in self:
            self[name] = value
        return self[SPELLINGS.get(name.lower(), name)]

    def pop(self, name: str, *default: Any) -> Any:
        value = self.get(name, *default) if default else self[name]
        if name in self:
            del self[name]
        return value

    def popitem(self) -> tuple[str, str]:
        name = next(reversed(self), "")
        return name, self.pop(name)

    def clear(self) -> None:
        """Drop every tag but the starting position."""
        for name in self.keys() - set(START_TAGS):
            del self[name]

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


def check_tag(name: str, value: str, in_python: bool = True) -> None:
    """Raise ValueError for a tag that would not be read back as the same text."""
    name = SPELLINGS.get(name.lower(), name)
    if not name or not is_tag_name(name):
        raise ValueError(f"a tag's name is letters and digits, not {name!r}")
    if name in DECISIVE or (name == "Termination" and parse_termination(value)):
        advice = "it is fixed at the start"
        if name in _ATTRIBUTES:
            advice = f"use {_ATTRIBUTES[name]}" if in_python else "edit it in the record itself"
        raise ValueError(f"{name} is more than a tag: {advice}")
    if not value and name in ROSTER:
        raise ValueError(f"an empty {name} tag is no tag: delete it instead")
