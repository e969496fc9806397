"""Compiles the hot modules with mypyc. Without a C compiler they are installed as they are.

HIVECLI_COMPILE=0 skips compiling, and HIVECLI_COMPILE=1 makes a failure to compile fatal.
"""

import os
import runpy
import sys
import tempfile
from pathlib import Path
from typing import Any

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

# Two libraries, which build side by side. The first is where most of the time is spent.
CORE = """
    rules/pieces rules/grid rules/position rules/bugs rules/moves rules/perft
    search/finish search/bounds search/table search/prover
    rules/history formats/record formats/notation formats/syntax/parser game/resolve
"""
RECORDS = """
    rules/symmetry formats/syntax/plies formats/syntax/known formats/tags
    formats/text/scan formats/text/split formats/text/read formats/uhp/read
    formats/sgf/turns formats/sgf/header formats/sgf/read
    game/node game/replay game/slips game/repair
"""
# The core's many small functions are inlined, in spite of their error paths. The rest mostly calls
# into Python, and gains nothing from the time that more optimising takes.
FOR_SPEED = ["-O3", "-fvisibility=hidden", "-finline-limit=600", "--param=inline-unit-growth=100"]
FOR_A_QUICK_BUILD = ["-O1", "-fvisibility=hidden"]
WANTED = os.environ.get("HIVECLI_COMPILE", "")


class BuildWithTables(build_py):
    def run(self) -> None:
        super().run()
        if not self.editable_mode:
            save_tables = runpy.run_path("hivecli/formats/syntax/tables.py")["save_tables"]
            save_tables(os.path.join(self.build_lib, "hivecli", "grammar"))


class OptionalBuild(build_ext):
    def run(self) -> None:
        try:
            super().run()
        except Exception as error:
            if WANTED == "1":
                raise
            # All or nothing: a module's stub is useless without the shared library.
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions = []
            print(f"hivecli will run interpreted: {error}", file=sys.stderr)


def extensions(scratch: str) -> list[Extension]:
    # An editable install would leave compiled modules in the tree, to shadow later edits.
    building = {"bdist_wheel", "build", "build_ext", "install"}.intersection(sys.argv)
    if WANTED == "0" or not building:
        return []
    from mypyc.build import mypycify

    core, records = ([f"hivecli/{name}.py" for name in names.split()] for names in (CORE, RECORDS))
    options = ["--config-file=", "--follow-imports=silent", f"--cache-dir={scratch}/cache"]
    modules: list[Any] = mypycify(
        [*options, *core, *records],
        separate=[(core, "hivecli._core"), (records, "hivecli._records")],
        target_dir=f"{scratch}/c",
        debug_level="0",
    )
    for module in modules if sys.platform != "win32" else []:
        flags = FOR_SPEED if "_core" in module.name else FOR_A_QUICK_BUILD
        module.extra_compile_args = [*module.extra_compile_args, *flags]
    return sorted(modules, key=lambda module: "__mypyc" not in module.name)  # the long jobs first


# A fresh folder each time, so that nothing from an earlier build gets into the wheel.
with tempfile.TemporaryDirectory() as folder:
    setup(
        ext_modules=extensions(folder),
        cmdclass={"build_py": BuildWithTables, "build_ext": OptionalBuild},
        options={"build": {"build_base": f"{folder}/build", "parallel": str(os.cpu_count() or 1)}},
    )
