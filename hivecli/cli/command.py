"""The kinds of command, option and argument that every command is made of."""

import dataclasses
import os
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

import click

from hivecli.diagnostics.findings import OptionError, for_the_command_line

Function = TypeVar("Function", bound=Callable[..., Any])
Decorator = Callable[[Any], Any]

# The headings of --help, in order. The first is over a command's own options.
OWN, SEARCH, OUTPUT, INPUT, SELECTION = HEADINGS = (
    "Options",
    "Limits on a search",
    "Where and how to write",
    "What to read, and how strictly",
    "Which games to take",
)


class Option(click.Option):
    def __init__(self, *args: Any, heading: str = OWN, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.heading = heading


class Command(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [param for param in self.get_params(ctx) if isinstance(param, click.Option)]
        for heading in HEADINGS:
            under = [option for option in options if getattr(option, "heading", OWN) == heading]
            if rows := [row for option in under if (row := option.get_help_record(ctx))]:
                with formatter.section(heading):
                    formatter.write_dl(rows, col_max=24)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except OptionError as error:
            raise click.UsageError(for_the_command_line(error), ctx) from None


def command(name: str) -> Callable[[Callable[..., int]], click.Command]:
    """Make a subcommand of a function that returns the exit code."""
    return click.command(name, cls=Command)


def option(*names: str, heading: str = OWN, **settings: Any) -> Decorator:
    return click.option(*names, cls=Option, heading=heading, **settings)


def together(*decorators: Decorator) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def as_one(name: str, kind: type[Any]) -> Decorator:
    """Gather the options that are fields of a dataclass into one such argument, `name`."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def gather(**values: Any) -> Any:
            names = [field.name for field in dataclasses.fields(kind) if field.name in values]
            whole = kind(**{field: values.pop(field) for field in names})
            return function(**values, **{name: whole})

        return gather

    return decorate


def read_by(convert: Callable[[Any], Any]) -> Callable[[click.Context, click.Parameter, Any], Any]:
    """A callback that converts an option's value. A ValueError's message is shown to the user."""

    def callback(ctx: click.Context, _: click.Parameter, value: Any) -> Any:
        try:
            return value if value is None or ctx.resilient_parsing else convert(value)
        except ValueError as error:
            raise click.BadParameter(str(error)) from None

    return callback


def expanded(paths: tuple[str, ...]) -> tuple[str, ...]:
    """Expand `*`, `?` and `~` in paths on Windows, whose shells leave that to the program."""
    if sys.platform != "win32":
        return paths
    return tuple(name for path in paths for name in _matching(os.path.expanduser(path)))


def _matching(path: str) -> list[str]:
    import glob

    pattern = path.replace("[", "[[]")  # which is an ordinary character in a name there
    return sorted(glob.glob(pattern, recursive=True)) or [path]
