"""Drives the editor: through Textual's pilot, or by its keys with no screen."""

import asyncio
from functools import wraps

from hivecli.editor import actions, keys, layout
from hivecli.editor.app import Editor
from hivecli.editor.document import Document
from hivecli.editor.session import Session
from hivecli.jobs.options import Input


def key_names(*texts):
    """A text is typed letter by letter. One in angle brackets, such as `<enter>`, is one key."""
    for text in texts:
        yield from [text[1:-1]] if text[0] == "<" and text[-1] == ">" else text


class Keyboard:
    """A session with no screen."""

    def __init__(self, path, **options):
        self.session = Session(Document(Input((str(path),), **options)))
        actions.start(self.session)

    @property
    def game(self):
        return self.session.draft.game

    def press(self, *texts):
        for key in key_names(*texts):
            keys.press(self.session, key)
        return self

    def play(self, *moves):
        for move in moves:
            self.press(move, "<enter>")
        return self

    def fill(self, *values, **named):
        """Fill in a form, by the first words of its fields."""
        form, self.session.form = self.session.form, None
        fields = {name: named.get(name.split()[0].strip(":"), v) for name, v in form.fields.items()}
        form.submit(fields | dict(zip(fields, values, strict=False)))
        return self

    def finish_search(self):
        task, self.session.task = self.session.task, None
        task.thread.join()
        task.finish()
        return self

    def lines(self, size=(80, 24)):
        return ["".join(run.text for run in row) for row in layout.screen(self.session, *size)]

    @property
    def text(self):
        return " ".join(" ".join(self.lines()).split())


class User:
    """Someone at the screen, who sees only what it shows."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *texts):
        await self.pilot.press(*key_names(*texts))
        await self.pilot.pause()

    def lines(self):
        return [self.app.window.render_line(y).text for y in range(self.app.size.height)]

    @property
    def text(self):
        return " ".join(" ".join(self.lines()).split())

    async def click(self, words):
        y, line = next((y, line) for y, line in enumerate(self.lines()) if words in line)
        await self.pilot.click(offset=(line.index(words) + 1, y))
        await self.pilot.pause()

    async def wait_for(self, words):
        async with asyncio.timeout(60):
            while words not in self.text:
                await self.pilot.pause(0.05)


def at_the_screen(path, script, size=(80, 24)):
    """Open the editor, and run an async function of a `User`."""

    @wraps(script)
    async def run():
        async with Editor(Input((str(path),))).run_test(size=size) as pilot:
            await pilot.pause()
            await script(User(pilot))

    asyncio.run(run())
