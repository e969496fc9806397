"""Runs a builder under Lark's own parser. An interpreted install reads everything this way."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import lark

from hivecli.formats.syntax.parser import Token, UnexpectedError
from hivecli.formats.syntax.tables import END, open_lark, own_name


class _Relay(threading.local):
    """Hands each rule to the builder at work, since Lark keeps one transformer for good."""

    builder: object = None

    def __getattr__(self, rule: str) -> Callable[[list[Any]], object]:
        if rule[0] == "_" or not own_name(rule).islower():
            raise AttributeError(rule)

        def relay(children: list[Any]) -> object:
            given = [_ours(child) for child in children if child is not None]
            return getattr(self.builder, own_name(rule))(*given)

        return relay


def _ours(child: Any) -> object:
    if isinstance(child, lark.Token):
        return Token(own_name(child.type), child.start_pos or 0, child.end_pos or 0)
    return child


_RELAY = _Relay()


@cache
def lark_of(folder: str, name: str) -> Any:
    return open_lark(folder, name, _RELAY)


def parse(parser: Any, rule: str, builder: object, text: str, start: int, end: int) -> None:
    run = parser.parse_interactive(lark.TextSlice(text, start, end), rule)
    outer, _RELAY.builder = _RELAY.builder, builder
    try:
        run.resume_parse()
    except (lark.UnexpectedCharacters, lark.UnexpectedToken) as error:
        at_the_end = isinstance(error, lark.UnexpectedToken) and error.token.type == END
        expected = sorted(kind for kind in map(own_name, run.choices()) if kind.isupper())
        # What is whole so far has yet to reach the builder.
        with suppress(lark.UnexpectedToken):
            run.feed_token(lark.Token(END if END in expected else "CLOSE", "", end, end_pos=end))
        raise UnexpectedError(end if at_the_end else error.pos_in_stream or 0, expected) from None
    finally:
        _RELAY.builder = outer
