"""Turns a Lark grammar into plain tables. setup.py runs this file alone, to save them.

Importing Lark and building a parser cost more than all the rest of a small run. So the build saves
each grammar's tables beside it, much as Python saves bytecode. Tables that are missing, stale or
damaged are built again from the grammar.
"""

import json
import os
import zlib
from functools import cache
from typing import Any, NamedTuple

END = "$END"


class Tables(NamedTuple):
    """Lark's terminals and LALR(1) automaton for one grammar."""

    terminals: dict[str, str]  # as regular expressions, in the order in which to try them
    ignored: list[str]
    # By state and symbol: the state to shift to, or -1 - n to reduce by the nth rule.
    actions: list[dict[str, int]]
    rules: list[tuple[str, int]]  # the name and the length of each
    start: int
    accept: int


def folder() -> str:
    package = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
    installed = os.path.join(package, "grammar")
    return installed if os.path.isdir(installed) else os.path.join(package, os.pardir, "grammar")


def build(folder: str, name: str) -> Tables:
    import lark

    parser = lark.Lark.open(os.path.join(folder, f"{name}.lark"), parser="lalr")
    automaton: Any = parser.parse_interactive("").parser_state.parse_conf.parse_table
    actions: list[dict[str, int]] = [{} for _ in automaton.states]
    for state, row in automaton.states.items():
        for symbol, (_, target) in row.items():
            is_shift = isinstance(target, int)
            actions[state][str(symbol)] = target if is_shift else -1 - parser.rules.index(target)
    terminals = sorted(parser.terminals, key=lambda t: (-t.priority, -t.pattern.max_width, t.name))
    return Tables(
        {str(terminal.name): terminal.pattern.to_regexp() for terminal in terminals},
        list(map(str, parser.ignore_tokens)),
        actions,
        [(str(rule.origin.name), len(rule.expansion)) for rule in parser.rules],
        automaton.start_states["start"],
        automaton.end_states["start"],
    )


def _grammars(folder: str) -> list[str]:
    return sorted(name[:-5] for name in os.listdir(folder) if name.endswith(".lark"))


def _checksum(folder: str, saved: bytes) -> bytes:
    """Of saved tables, and of every grammar, since one may import another."""
    checksum = zlib.crc32(saved)
    for name in _grammars(folder):
        with open(os.path.join(folder, f"{name}.lark"), "rb") as file:
            checksum = zlib.crc32(file.read(), checksum)
    return b"%d\n" % checksum


def save_tables(folder: str) -> None:
    for name in _grammars(folder):
        saved = json.dumps(build(folder, name)).encode()
        with open(os.path.join(folder, f"{name}.tables"), "wb") as file:
            file.write(_checksum(folder, saved) + saved)


def load(folder: str, name: str) -> Tables:
    try:
        with open(os.path.join(folder, f"{name}.tables"), "rb") as file:
            checksum, saved = file.readline(), file.read()
    except OSError:
        return build(folder, name)
    if checksum != _checksum(folder, saved):
        return build(folder, name)
    tables = Tables(*json.loads(saved))
    return tables._replace(rules=[(rule, length) for rule, length in tables.rules])


@cache
def tables(name: str) -> Tables:
    return load(folder(), name)
