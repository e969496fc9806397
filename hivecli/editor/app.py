"""The editor in a terminal: hands keys and clicks to the session, and shows its screen."""

import asyncio
import os
import sys
from contextlib import suppress

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import App, ComposeResult
from textual.strip import Strip
from textual.widget import Widget

from hivecli.collection.workers import ending_signals
from hivecli.diagnostics.findings import HiveError
from hivecli.editor import actions, keys
from hivecli.editor.board import Click, Row
from hivecli.editor.document import Document
from hivecli.editor.layout import screen
from hivecli.editor.session import Session
from hivecli.jobs.options import Input

_SECONDS_BETWEEN_LOOKS = 0.1  # at a search that is running
_SECONDS_BETWEEN_COPIES = 1  # of the unsaved work


class Window(Widget):
    """Shows the rows that `layout.screen` gives."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._rows: list[Row] = []
        self._plain = Style()

    @property
    def rows(self) -> list[Row]:
        self._rows = self._rows or screen(self.session, *self.size)
        return self._rows

    def redraw(self) -> None:
        self._rows = []
        self.refresh()

    def on_resize(self) -> None:
        self._plain = self.rich_style
        self.redraw()

    def render_line(self, y: int) -> Strip:
        row = self.rows[y] if y < len(self.rows) else []
        return Strip([Segment(run.text, self._plain + Style.parse(run.style)) for run in row])

    def click_at(self, x: int, y: int) -> Click | None:
        for run in self.rows[y] if y < len(self.rows) else []:
            x -= Segment(run.text).cell_length
            if x < 0:
                return run.click
        return None


class Editor(App[None]):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, source: Input) -> None:
        super().__init__()
        self.session = Session(Document(source))
        self.window = Window(self.session)
        actions.start(self.session)

    def compose(self) -> ComposeResult:
        yield self.window

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_BETWEEN_LOOKS, self._look_at_the_search)
        self.set_interval(_SECONDS_BETWEEN_COPIES, self.keep_unsaved)
        if sys.platform != "win32" and not self.is_headless:
            for number in ending_signals():
                asyncio.get_running_loop().add_signal_handler(number, self._end_by, number)

    @property
    def _has_a_form(self) -> bool:
        return len(self.screen_stack) > 1

    async def on_event(self, event: events.Event) -> None:
        """Take input ahead of Textual's own bindings, and in the order in which it came."""
        session = self.session
        if self._has_a_form or getattr(event, "is_forwarded", False):
            await super().on_event(event)
            return
        if isinstance(event, events.Key):
            keys.press(session, event.character or "" if event.is_printable else event.key)
        elif isinstance(event, events.Paste):
            self._paste(event.text)
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            keys.press(session, "left" if isinstance(event, events.MouseScrollUp) else "right")
        else:
            await super().on_event(event)
            return
        await self._show()

    def _paste(self, text: str) -> None:
        """Type a text, a move to a line, as far as the first line that is not played."""
        session = self.session
        for line in text.splitlines(keepends=True):
            if session.menu or session.pick:
                return
            session.typed += line.strip()
            if line[-1] in "\r\n":
                keys.press(session, "enter")
            if session.typed:
                return

    async def on_click(self, event: events.Click) -> None:
        if not self._has_a_form and (click := self.window.click_at(event.screen_x, event.screen_y)):
            self.session.message, self.session.refusal = "", None
            with self.session.explaining():
                click()
            await self._show()

    async def _show(self) -> None:
        session = self.session
        self.window.redraw()
        if session.is_over:
            self.exit()
        elif session.form:
            from hivecli.editor.forms import FormScreen  # its widgets are slow to load

            form, session.form = session.form, None
            await self.push_screen(FormScreen(form), self._after_a_form)

    def _after_a_form(self, key: str | None) -> None:
        if key:
            keys.press(self.session, key)
        self.call_later(self._show)

    async def _look_at_the_search(self) -> None:
        session, task = self.session, self.session.task
        if task and task.is_done and not (session.menu or self._has_a_form):
            session.task = None
            with session.explaining():
                task.finish()
            await self._show()

    def keep_unsaved(self) -> None:
        try:
            self.session.keep_unsaved()
        except HiveError as error:
            self.session.message = f"No copy of the unsaved work can be kept: {error}."
            self.window.redraw()

    async def action_quit(self) -> None:
        """Quit from a form, where Textual binds this to Ctrl-Q and would not ask first."""
        if self._has_a_form:
            self.screen.leave()  # type: ignore[attr-defined]

    def _end_by(self, number: int) -> None:
        """Keep the unsaved work, with a comment that is being written, and end as a signal asks."""
        form = getattr(self.screen, "form", None)
        if form and form.is_prose:
            with suppress(HiveError):
                form.submit(self.screen.values())  # type: ignore[attr-defined]
        self.keep_unsaved()
        if not os.isatty(0):  # the terminal is gone, and Textual would wait to restore it
            os._exit(128 + number)
        self.exit(return_code=128 + number)


def edit(source: Input) -> int:
    """Run the editor on the games at one address, and return the exit code."""
    editor = Editor(source)
    try:
        editor.run()
    finally:
        editor.session.stop_task()
        editor.keep_unsaved()
    return editor.return_code or 0
