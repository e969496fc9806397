"""The command as a process: terminals, pipes, signals and start-up."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import COMMAND, SAMPLES, hive, process

from hivecli.cli import COMMANDS

pty = pytest.importorskip("pty")
pytestmark = pytest.mark.slow
linux = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")

ENDLESS = f'[Position "{(SAMPLES / "position.hop").read_text().strip()}"]\n[WinIn "20"]\n\n'


def on_a_terminal(*args, **environment):
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm-256color", "NO_COLOR": "", **environment}
    with subprocess.Popen(
        [*COMMAND, *map(str, args)], stdout=theirs, stderr=theirs, env=environment
    ):
        os.close(theirs)
        shown = b""
        with open(ours, "rb", buffering=0) as terminal:
            try:
                while block := terminal.read(4096):
                    shown += block
            except OSError:
                pass
    return shown.decode()


@contextlib.contextmanager
def start(*args):
    """Some of these never end, so a test that fails must not wait for them."""
    with subprocess.Popen(
        [*COMMAND, *map(str, args)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        try:
            yield child
        finally:
            child.kill()


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def workers(child):
    """Its searching descendants. From Python 3.14 a fork server stands between."""
    found, parents = [], [child.pid]
    while parents:
        for children in Path(f"/proc/{parents.pop()}/task").glob("*/children"):
            pids = [int(pid) for pid in children.read_text().split()]
            parents += pids
            found += filter(is_searching, pids)
    return found


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


def is_searching(pid):
    """Whether a process has used more time than any start-up takes."""
    return int(Path(f"/proc/{pid}/stat").read_text().split()[13]) > 70


def test_a_finding_on_a_terminal_shows_the_board():
    path = SAMPLES / "broken/gate.txt"
    shown = on_a_terminal("validate", path)
    assert "\x1b[" in shown
    small = on_a_terminal("validate", path, NO_COLOR="1", LINES="24", COLUMNS="80")
    assert sum(len(line) // 81 + 1 for line in small.splitlines()) <= 23
    plain = on_a_terminal("validate", path, NO_COLOR="1", LINES="60")
    assert "\x1b" not in plain
    assert [plain.count(mark) for mark in (" @ ", "(X)", " # ")] == [2, 1, 3]  # with the key
    assert "(X)" not in process("validate", path, text=True).stdout


def test_a_progress_bar_appears_only_on_a_terminal(here):
    (here / "slow.txt").write_text(ENDLESS * 3)
    arguments = ("verify", "slow.txt", "--time-limit", 0.3, "-j1")
    assert "%" in on_a_terminal(*arguments)
    assert process(*arguments).stderr == b""


def test_a_closed_pipe_ends_quietly(here):
    (here / "big.pgn").write_text((SAMPLES / "games.pgn").read_text() * 200)
    with start("convert", "big.pgn", "--to", "sgf", "-j2") as child:
        child.stdout.readline()
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 141)


@linux
@pytest.mark.parametrize(
    "command",
    ["perft Base+MLP 11", "solve slow.txt -j1", "verify slow.txt -j1", "annotate slow.txt -j1"],
)
def test_ctrl_c_stops_the_compiled_core_quietly(here, command):
    (here / "slow.txt").write_text(ENDLESS)
    with start(*command.split()) as child:
        wait_for(lambda: is_searching(child.pid))
        child.send_signal(signal.SIGINT)
        assert (child.communicate(timeout=20), child.returncode) == ((b"", b""), 130)


@linux
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupted_run_leaves_the_old_file_and_no_workers(here, number):
    (here / "out.txt").write_text("old")
    with start("mine", SAMPLES / "games.pgn", "--plies", 11, "-j2", "-o", "out.txt") as child:
        pids = wait_for(lambda: len(workers(child)) == 2 and workers(child))
        os.killpg(child.pid, number) if number == signal.SIGINT else child.send_signal(number)
        assert (child.communicate(timeout=20), child.returncode) == ((b"", b""), 128 + number)
    assert (os.listdir(), (here / "out.txt").read_text()) == (["out.txt"], "old")
    assert not any(map(is_running, pids))


@linux
@pytest.mark.parametrize("puzzles", [1, 4])
def test_workers_end_when_their_parent_is_killed(here, puzzles):
    (here / "slow.txt").write_text(ENDLESS * puzzles)
    with start("verify", "slow.txt", "-j2", "--time-limit", 0) as child:
        pids = wait_for(lambda: len(workers(child)) == 2 and workers(child))
        child.kill()
    assert wait_for(lambda: not any(map(is_running, pids)))


@linux
def test_a_worker_that_dies_is_an_error(here):
    (here / "slow.txt").write_text(ENDLESS * 4)
    with start("verify", "slow.txt", "-j2") as child:
        os.kill(wait_for(lambda: workers(child))[0], signal.SIGKILL)
        _, error = child.communicate(timeout=20)
    assert (child.returncode, error) == (
        2,
        b"hive: a worker process died, so the run is incomplete\n",
    )


def test_an_ascii_locale_gets_no_traceback():
    ascii_only = {**os.environ, "PYTHONIOENCODING": "ascii"}
    result = process("print", "-", input='[White "é"]\nwS1'.encode(), env=ascii_only)
    assert (result.returncode, b"| wS1 |" in result.stdout) == (0, True)


def test_validating_does_not_import_rich():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "validate", SAMPLES / "game.txt"],
        capture_output=True,
        text=True,
    )
    assert " click\n" in result.stderr
    assert " rich\n" not in result.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_has_an_example(command):
    assert f"    hive {command} " in hive(command, "--help").stdout.partition("Examples:")[2]


def test_shell_completion():
    from click.testing import CliRunner

    from hivecli.cli import cli

    words = {
        "_HIVE_COMPLETE": "bash_complete",
        "COMP_WORDS": "hive convert --to p",
        "COMP_CWORD": "3",
    }
    assert CliRunner().invoke(cli, env=words, prog_name="hive").stdout == "plain,pgn\n"


def test_a_plain_check_imports_no_other_format_and_no_writer():
    program = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    program += "; from hivecli.__main__ import main; main()"
    command = [sys.executable, "-c", program, "validate", SAMPLES / "game.txt"]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    others = ["text.write", "json.read", "sgf.read", "guess.tables", "guess.transcripts"]
    assert "hivecli.formats.text.read" in loaded
    assert loaded.isdisjoint(
        ["csv", "hivecli.writing.atomic", *(f"hivecli.formats.{m}" for m in others)]
    )
