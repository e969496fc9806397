"""The screen that asks for text: a comment, the details of a game, or a file's name."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, Label, TextArea

from hivecli.diagnostics.findings import HiveError
from hivecli.diagnostics.words import printable
from hivecli.editor.session import Form


class FormScreen(ModalScreen[str]):
    """A form. Its result is the key, if any, that the editor is to act on once it has closed."""

    AUTO_FOCUS = "Input, TextArea"
    CSS = """
    FormScreen { align: center bottom; background: transparent; }
    #form { height: auto; max-height: 100%; border: round $primary; background: $surface; }
    Horizontal { height: 1; }
    Horizontal Label { min-width: 7; margin-right: 1; }
    Input { width: 1fr; background: $panel; }
    TextArea { height: auto; min-height: 4; max-height: 16; }
    #title, #error { text-style: bold; width: 100%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", priority=True),
        Binding("ctrl+s", "save", priority=True),
        Binding("escape", "back", priority=True),
        Binding("ctrl+n", "new_paragraph"),
        Binding("down", "app.focus_next"),
        Binding("up", "app.focus_previous"),
    ]

    def __init__(self, form: Form) -> None:
        super().__init__()
        self.form = form
        self._may_be_dropped = form.fields  # the values that Esc drops with no question

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="form", can_focus=False):
            yield Label(self.form.title, id="title", markup=False)
            for name, value in self.form.fields.items():
                if self.form.is_prose:
                    yield TextArea(value, compact=True)
                else:
                    yield Horizontal(Label(name), Input(value, compact=True))
            yield Label(id="error", markup=False)
            more = "Ctrl-N starts a new paragraph" if self.form.is_prose else "Tab goes on"
            yield Label(f"Enter accepts, Esc goes back, {more}.")

    def on_mount(self) -> None:
        for area in self.query(TextArea):
            area.move_cursor(area.document.end)

    def action_new_paragraph(self) -> None:
        for area in self.query(TextArea):
            area.insert("\n\n")

    def values(self) -> dict[str, str]:
        texts = [area.text for area in self.query(TextArea)] + [i.value for i in self.query(Input)]
        return dict(zip(self.form.fields, texts, strict=True))

    def action_back(self) -> None:
        if not self.form.is_an_edit or self.values() in (self.form.fields, self._may_be_dropped):
            self.dismiss()
        else:
            self._may_be_dropped = self.values()
            question = "Throw away what you have typed? Esc again does, and Enter keeps it."
            self.query_one("#error", Label).update(question)

    def action_save(self) -> None:
        self.action_submit("ctrl+s" if self.form.is_an_edit else None)

    def leave(self) -> None:
        """Keep what is typed in the game, and go on to quit, which asks about saving it."""
        if self.form.is_an_edit:
            self.action_submit("ctrl+q")
        else:
            self.dismiss("ctrl+q")

    def action_submit(self, next_key: str | None = None) -> None:
        try:
            self.form.submit(self.values())
        except HiveError as error:
            self.query_one("#error", Label).update(printable(str(error)))
        else:
            self.dismiss(next_key)
