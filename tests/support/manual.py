"""Runs the examples that a page of the manual shows."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

from support import ROOT

MANUAL_PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


def shell(command):
    environment = {name: value for name, value in os.environ.items() if name != "COLUMNS"}
    environment |= {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    environment |= {"PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1", "GIT_CONFIG_GLOBAL": os.devnull}
    return subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env=environment,
    )


def check_commands(page, reworded=str):
    """A command shown without output must succeed. `...` in output stands for any text."""
    for block in blocks(page, "console"):
        for command, expected in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block):
            result = shell(command)
            if expected:
                matches = doctest.OutputChecker().check_output(
                    expected, reworded(result.stdout), doctest.ELLIPSIS
                )
                assert matches, f"{command}\n{result.stdout}"
            else:
                assert result.returncode == 0, f"{command}\n{result.stdout}"


def check_python(page):
    examples = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(examples, {}, "api.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert (failed, attempted > 10) == (0, True)
