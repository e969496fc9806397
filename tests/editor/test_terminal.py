"""The editor in a real terminal."""

import os
import re
import select
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from support import COMMAND, one

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")]


class Terminal:
    def __init__(self, master, process):
        self.master, self.process, self.output = master, process, b""

    def type(self, keys, until):
        """Type some keys, and read until some words are shown."""
        start, deadline = len(self.output), time.monotonic() + 60
        os.write(self.master, keys.encode())
        while until.encode() not in self.output[start:]:
            assert time.monotonic() < deadline, self.output[-3000:]
            if select.select([self.master], [], [], 1)[0]:
                self.output += os.read(self.master, 1 << 16)


@contextmanager
def terminal(path, **environment):
    import termios

    master, slave = os.openpty()
    termios.tcsetwinsize(slave, (24, 80))
    # The first terminal that a new session opens is its own, and hangs it up on closing.
    attach = (
        "import os, sys; os.open(os.ttyname(0), os.O_RDWR); os.execv(sys.argv[1], sys.argv[1:])"
    )
    process = subprocess.Popen(
        [sys.executable, "-c", attach, *COMMAND, "edit", path],
        stdin=slave,
        stdout=slave,
        stderr=slave,
        start_new_session=True,
        env=os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | environment,
    )
    os.close(slave)
    try:
        user = Terminal(master, process)
        user.type("", "Help")
        yield user
    finally:
        process.kill()
        process.wait()
        with suppress(OSError):
            os.close(master)


def test_a_game_is_recorded_saved_and_left_with_no_colour(here):
    with terminal("new.txt", NO_COLOR="1") as user:
        user.type("ant\rs\rfwQ -wA1\rq\rc\x1a", "Ply 3:")
        user.type("\x13", "Saved new.txt")
        user.type("\x11", "\x1b[?1049l")
        assert user.process.wait(60) == 0
    assert one(Path("new.txt").read_text()).moves == ["wA1", "bS1 wA1-", "wQ -wA1"]
    colours = re.findall(rb"[34]8;2;(\d+);(\d+);(\d+)", user.output)
    assert [colour for colour in colours if len(set(colour)) > 1] == []


def test_work_is_kept_when_the_terminal_closes(here):
    with terminal("new.txt") as user:
        user.type("ant\r\x0e", "Comment on")
        user.type("Unfinished", "Unfinished")
        os.close(user.master)
        assert user.process.wait(60) == 129
    assert Path("new.txt.unsaved").read_text().endswith("]\n1. wA1 {Unfinished}\n")
