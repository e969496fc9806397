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


class FormScreen(ModalScreen[None]):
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
        Binding("enter,ctrl+s", "submit", priority=True),
        Binding("escape", "dismiss", priority=True),
        Binding("ctrl+n", "new_paragraph"),
        Binding("down", "app.focus_next"),
        Binding("up", "app.focus_previous"),
    ]

    def __init__(self, form: Form) -> None:
        super().__init__()
        self.form = form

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

    def action_submit(self) -> None:
        try:
            self.form.submit(self.values())
        except HiveError as error:
            self.query_one("#error", Label).update(printable(str(error)))
        else:
            self.dismiss()
