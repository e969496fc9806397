"""Reads hive.toml, checks it, and turns it into the defaults of one command.

It is imported only when there is such a file.
"""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import click

from hivecli.cli.command import COMMAND_LINE_ONLY, PATHS
from hivecli.diagnostics.findings import HiveError
from hivecli.formats.registry import RECORD_EXTENSIONS

# The settings may be someone else's, so they take nothing out of a file that is rewritten.
_NOT_IN_PLACE = [
    *("to", "ply", "keep_legal_prefix", "drop_notes", "drop_tags", "detach", "swap_colours"),
    *("unique", "unique_by", "keep", "show_dropped", "sort", "reverse"),
]
# An option on the command line, and the settings that would contradict it, by their names in click.
_GIVES_WAY_TO = {
    "quiet": ["verbose"],
    "verbose": ["quiet"],
    "write": [*_NOT_IN_PLACE, "check"],
    "check": _NOT_IN_PLACE,
}
# With one of these, the name of -o says which format is wanted.
_FORMAT_EXTENSIONS = (*RECORD_EXTENSIONS, ".xml", ".md", ".svg", ".png", ".html", ".htm")


def _keys(command: click.Command) -> dict[str, click.Parameter]:
    """A command's options by their long names, and its PATHs."""
    return {
        name.removeprefix("--"): param
        for param in command.params
        for name in param.opts
        if name.startswith("--") or name == PATHS
    }


def _nearest(word: str, choices: list[str]) -> str:
    close = get_close_matches(word.lower(), choices, 1)
    return f"; did you mean {close[0]}?" if close else ""


class Settings:
    """One file of settings. Any fault in it is a HiveError that names the file and the key."""

    def __init__(self, path: str, ctx: click.Context) -> None:
        self._path, self._ctx = path, ctx
        group = ctx.find_root().command
        assert isinstance(group, click.Group)
        self._group = group
        self._command_names = group.list_commands(ctx)
        try:
            self._file = tomllib.loads(Path(path).read_text("utf-8-sig"))
        except OSError as error:
            raise HiveError(f"{path}: {error.strerror}") from None
        except UnicodeError:
            raise HiveError(f"{path}: this is not UTF-8 text; save it as UTF-8") from None
        except (ValueError, RecursionError) as error:
            raise HiveError(f"{path}: this is not TOML: {error}") from None

    def defaults(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The running command's default map, less what the options in `given` contradict.

        The tables of the other commands are checked too, so that a slip shows at once.
        """
        own = _keys(self._ctx.command)
        shared: dict[str, Any] = {}
        tables: dict[str, dict[str, Any]] = {}
        for key, value in self._file.items():
            if isinstance(value, dict):
                tables[key] = self._table(key, value)
                continue
            with self._blaming(key):
                if key in own:
                    shared |= self._setting(key, value, own)
                else:
                    self._check_some_command_has(key)
        return _less_what_gives_way(shared | tables.get(self._ctx.command.name or "", {}), given)

    @contextmanager
    def _blaming(self, key: str) -> Iterator[None]:
        try:
            yield
        except (ValueError, click.BadParameter) as error:
            raise HiveError(f"{self._path}: {key}: {error}") from None

    def _keys_of(self, name: str) -> dict[str, click.Parameter]:
        command = self._group.get_command(self._ctx, name)
        if command is None:
            raise ValueError("there is no such command" + _nearest(name, self._command_names))
        return _keys(command)

    def _table(self, name: str, table: dict[str, Any]) -> dict[str, Any]:
        with self._blaming(f"[{name}]"):
            keys = self._keys_of(name)
        values: dict[str, Any] = {}
        for key, value in table.items():
            with self._blaming(f"[{name}] {key}"):
                values |= self._setting(key, value, keys)
        return values

    def _check_some_command_has(self, key: str) -> None:
        _check_may_be_set(key)
        known: list[str] = []
        for name in self._command_names:  # one at a time, since each is an import
            known += self._keys_of(name)
            if key in known:
                return
        raise ValueError("no command has this option" + _nearest(key, known))

    def _setting(self, key: str, value: Any, keys: dict[str, click.Parameter]) -> dict[str, Any]:
        """One entry of a default map. Raises ValueError or BadParameter."""
        _check_may_be_set(key)
        if key not in keys:
            raise ValueError("the command has no such option" + _nearest(key, list(keys)))
        param = keys[key]
        if isinstance(param, click.Option) and param.is_flag:
            if not isinstance(value, bool):
                raise ValueError("expected true or false, without quotes")
        elif param.multiple or key == PATHS:
            items = value if isinstance(value, list) else [value]
            value = [self._as_typed(item, param) for item in items]
        else:
            value = self._as_typed(value, param)
        converted = param.type_cast_value(self._ctx, value)
        if param.callback:
            param.callback(self._ctx, param, converted)
        return {param.name or key: value}

    def _as_typed(self, value: Any, param: click.Parameter) -> str:
        """A value as it would be typed on the command line, in the working folder."""
        if isinstance(value, bool | list | dict):
            raise ValueError("expected one text, number or date")
        text = str(value)
        if isinstance(param.type, click.Path):
            return str(Path(self._path).parent / text)
        if isinstance(param.type, click.Choice):
            try:
                param.type.convert(text, param, self._ctx)
            except click.BadParameter as error:
                nearest = _nearest(text, list(param.type.choices))
                raise ValueError(error.message.removesuffix(".") + nearest) from None
        return text


def _check_may_be_set(key: str) -> None:
    if key in COMMAND_LINE_ONLY:
        raise ValueError(f"a file of settings may not set this; give --{key} on the command line")


def _less_what_gives_way(values: dict[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """The settings, without those that the command line contradicts under another name."""
    names = [
        name for option, rivals in _GIVES_WAY_TO.items() if given.get(option) for name in rivals
    ]
    if given.get("output", "").lower().endswith(_FORMAT_EXTENSIONS):
        names += ["to", "style"]
    if "deny" in values:
        values["deny"] = [code for code in values["deny"] if code not in given.get("ignore", ())]
    return {name: value for name, value in values.items() if name not in names}
