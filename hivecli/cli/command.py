"""The kinds of command, option and argument that every command is made of."""

import dataclasses
import os
import re
import sys
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from hivecli.diagnostics.findings import HiveError, OptionError, for_the_command_line
from hivecli.diagnostics.words import printable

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

SETTINGS_FILE = "hive.toml"
PATHS = "paths"  # the argument, and its key in that file
# The file may have come with someone else's repository, so it cannot set what writes or replaces.
COMMAND_LINE_ONLY = (
    *("output", "out-dir", "split", "write", "force", "guess", "choose", "update-baseline"),
    *("config", "no-config", "hook"),
)
_ALSO_IN_SHORT_HELP = ("style", "to", "output")


class Option(click.Option):
    """An option under a heading of --help. A switch that the settings may turn on has a --no-."""

    def __init__(self, *args: Any, heading: str = OWN, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.heading = heading
        self._unlisted = ""
        key = self.opts[0].removeprefix("--")
        is_a_switch = self.is_flag and self.expose_value and not self.secondary_opts
        if is_a_switch and key not in COMMAND_LINE_ONLY:
            self.secondary_opts = [f"--no-{key}"]
            self._unlisted = f" / --no-{key}"

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        row = super().get_help_record(ctx)
        return row and (row[0].removesuffix(self._unlisted), row[1])


class Command(click.Command):
    """A subcommand, with defaults from the settings, and with a short help and a full one."""

    def __init__(self, *args: Any, **settings: Any) -> None:
        super().__init__(*args, **settings)
        add = partial(Option, heading=INPUT, expose_value=False)
        self.params += [
            add(["--config"], metavar="FILE", help=f"Use this file in place of {SETTINGS_FILE}."),
            add(["--no-config"], is_flag=True, help="Use no file of settings."),
            add(
                ["-h", "short_help"],
                heading=OWN,
                is_flag=True,
                is_eager=True,
                callback=self._show_short_help,
                help="Show only the main options, on one screen.",
            ),
        ]
        if any(param.name == PATHS for param in self.params):
            help = f"The PATHs are a commit's files: use `paths` of {SETTINGS_FILE} if it has any."
            self.params.append(add(["--hook"], is_flag=True, help=help))

    # The settings

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if ctx.resilient_parsing:  # for a shell's completion
            return super().parse_args(ctx, args)
        given = self._given(ctx, args)
        if "-h" in args or "--help" in args:
            return super().parse_args(ctx, args)
        if path := _settings_file(given):
            from hivecli.cli.settings import Settings  # a run without the file starts sooner

            ctx.meta[SETTINGS_FILE] = path
            ctx.default_map = Settings(path, ctx).defaults(given)
        if not given.get("hook"):
            return super().parse_args(ctx, args)
        paths = (ctx.default_map or {}).get(PATHS)
        if not paths and not (isinstance(given[PATHS], tuple) and given[PATHS]):
            ctx.exit()  # the commit has no record
        rest = super().parse_args(ctx, args)
        ctx.params[PATHS] = tuple(paths or ctx.params[PATHS])
        ctx.meta["staged"] = not paths
        return rest

    def _given(self, ctx: click.Context, args: list[str]) -> dict[str, Any]:
        """What the command line itself says, by the names of the parameters."""
        try:
            return self.make_parser(ctx).parse_args(list(args))[0]
        except click.NoSuchOption as error:
            if error.option_name == "--format" and any(param.name == "to" for param in self.params):
                message = f"{self.name} writes games, and --to names their format, as in --to pgn"
                raise click.UsageError(message, ctx) from None
            raise

    def invoke(self, ctx: click.Context) -> Any:
        path = ctx.meta.get(SETTINGS_FILE)
        if path and ctx.params.get("verbose"):
            click.echo(f"hive: the settings are from {printable(path)}", err=True)
        try:
            return super().invoke(ctx)
        except OptionError as error:
            message = for_the_command_line(error)
            if key := self._setting_named_in(message, ctx):
                raise HiveError(f"{path}: {key}: {message}") from None
            raise click.UsageError(message, ctx) from None

    def _setting_named_in(self, message: str, ctx: click.Context) -> str:
        """The key of the first option in a message, of those that the settings gave."""
        flags = [
            param.opts[0]
            for param in self.params
            if ctx.get_parameter_source(param.name or "") is ParameterSource.DEFAULT_MAP
        ]
        return next((flag[2:] for flag in re.findall(r"--[a-z-]+", message) if flag in flags), "")

    # Help

    def _options_under(self, heading: str, ctx: click.Context) -> list[click.Option]:
        options = [param for param in self.get_params(ctx) if isinstance(param, click.Option)]
        return [option for option in options if getattr(option, "heading", OWN) == heading]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading in HEADINGS:
            options = self._options_under(heading, ctx)
            if rows := [row for option in options if (row := option.get_help_record(ctx))]:
                with formatter.section(heading):
                    formatter.write_dl(rows, col_max=24)

    def _show_short_help(self, ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
        """Print what the command does, an example, and a sentence on each of its own options."""
        if not wanted or ctx.resilient_parsing:
            return
        options = [option for option in self._options_under(OWN, ctx) if option.expose_value]
        options += [o for o in self._options_under(OUTPUT, ctx) if o.name in _ALSO_IN_SHORT_HELP]
        options = options or self._options_under(INPUT, ctx)
        rows = [row for option in options if (row := option.get_help_record(ctx))]
        formatter = ctx.make_formatter()
        self.format_usage(ctx, formatter)
        formatter.write_text(self.get_short_help_str(200))
        if example := re.search(r"Examples?:\s+(.*)", self.help or ""):
            formatter.write(f"Example: {example[1]}\n")
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_dl([(name, re.split(r"(?<=\.) ", text)[0]) for name, text in rows], 20)
        formatter.write_paragraph()
        formatter.write_text(f"`{ctx.command_path} --help` says more, and has the shared options.")
        click.echo(formatter.getvalue(), nl=False)
        ctx.exit()


def _settings_file(given: dict[str, Any]) -> str | None:
    """The file that --config names, or else the nearest one in the working folder or above it."""
    if given.get("no_config"):
        if "config" in given:
            raise HiveError("give --config or --no-config, not both")
        return None
    if "config" in given:
        return str(given["config"])
    try:
        depth = os.getcwd().count(os.sep)
    except OSError:  # the folder has been deleted
        return None
    paths = (os.path.join(*[os.pardir] * up, SETTINGS_FILE) for up in range(depth + 1))
    return next(filter(os.path.isfile, paths), None)


def has_only_staged_files() -> bool:
    """Whether a hook is being run on the files of one commit, and not on the whole collection."""
    return bool(click.get_current_context().meta.get("staged"))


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
