"""Turns a Lark grammar into plain tables. setup.py runs this file alone, to save them.

Importing Lark and building a parser cost more than all the rest of a small run. So the build saves
each grammar's tables beside it, much as Python saves bytecode. Tables that are missing, stale or
damaged are built again from the grammar.
"""

import json
import os
import re
import zlib
from typing import Any, NamedTuple

END = "$END"
_STARTS = {"text": ["start", "packed"]}


class Tables(NamedTuple):
    """Lark's terminals and LALR(1) automaton for one grammar."""

    terminals: dict[str, str]  # as regular expressions, in the order in which to try them
    # By state and symbol: the state to shift to, or -1 - n to reduce by the nth rule.
    actions: list[dict[str, int]]
    # For each rule: what it makes, its length, and the builder's method, if it has one.
    rules: list[tuple[str, int, str]]
    starts: dict[str, tuple[int, int]]  # the first and the last state, by the rule to start from
    openers: dict[str, list[str]]  # by rule and by alias, the terminals that its lines start with


def folder() -> str:
    package = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
    installed = os.path.join(package, "grammar")
    return installed if os.path.isdir(installed) else os.path.join(package, os.pardir, "grammar")


def own_name(name: str) -> str:
    """A name without the prefix that Lark gives to what one grammar imports from another."""
    return str(name).removeprefix("text__")


def open_lark(folder: str, name: str, transformer: object = None) -> Any:
    import lark

    return lark.Lark.open(
        os.path.join(folder, f"{name}.lark"),
        parser="lalr",
        start=_STARTS.get(name, ["start"]),
        g_regex_flags=re.ASCII,
        transformer=transformer,
    )


def tables_of(parser: Any) -> Tables:
    automaton = parser.parse_interactive("", "start").parser_state.parse_conf.parse_table
    actions: list[dict[str, int]] = [{} for _ in automaton.states]
    for state, row in automaton.states.items():
        for symbol, (_, target) in row.items():
            is_shift = isinstance(target, int)
            actions[state][own_name(symbol)] = (
                target if is_shift else -1 - parser.rules.index(target)
            )
    # With those that are only parts of others, since patterns may name them too.
    terminals = parser.grammar.compile(parser.options.start, "*")[0]
    terminals.sort(key=lambda t: (-t.priority, -t.pattern.max_width, -len(t.pattern.value), t.name))
    rules = []
    openers: dict[str, list[str]] = {}
    for rule in parser.rules:
        made = own_name(rule.origin.name)
        method = "" if made[0] == "_" else own_name(rule.alias or made)
        rules.append((made, len(rule.expansion), method))
        if method and rule.expansion and rule.expansion[0].is_term:
            for name in {made, method}:
                openers.setdefault(name, []).append(own_name(rule.expansion[0].name))
    return Tables(
        {own_name(terminal.name): terminal.pattern.to_regexp() for terminal in terminals},
        actions,
        rules,
        {s: (automaton.start_states[s], automaton.end_states[s]) for s in parser.options.start},
        openers,
    )


def _grammars(folder: str) -> list[str]:
    return sorted(name[:-5] for name in os.listdir(folder) if name.endswith(".lark"))


def _checksum(folder: str, saved: bytes) -> bytes:
    """The checksum of saved tables, and of every grammar, since one may import another."""
    checksum = zlib.crc32(saved)
    for name in _grammars(folder):
        with open(os.path.join(folder, f"{name}.lark"), "rb") as file:
            checksum = zlib.crc32(file.read(), checksum)
    return b"%d\n" % checksum


def save_tables(folder: str) -> None:
    for name in _grammars(folder):
        saved = json.dumps(tables_of(open_lark(folder, name))).encode()
        with open(os.path.join(folder, f"{name}.tables"), "wb") as file:
            file.write(_checksum(folder, saved) + saved)


def saved_tables(folder: str, name: str) -> Tables | None:
    """Load a grammar's saved tables. None if they are missing, stale or damaged."""
    try:
        with open(os.path.join(folder, f"{name}.tables"), "rb") as file:
            checksum, saved = file.readline(), file.read()
    except OSError:
        return None
    if checksum != _checksum(folder, saved):
        return None
    terminals, actions, rules, starts, openers = json.loads(saved)
    pairs = {rule: (first, last) for rule, (first, last) in starts.items()}
    return Tables(terminals, actions, list(map(tuple, rules)), pairs, openers)
