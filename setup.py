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

COMPILED = """
    rules/pieces rules/grid rules/position rules/bugs rules/moves rules/perft rules/setup
    rules/history formats/record formats/notation game/tree game/resolve game/replay
    game/outcome game/canonical formats/syntax/plies formats/tags formats/text/read
    formats/text/split formats/uhp/read formats/sgf/read formats/sgf/header formats/sgf/write
    formats/text/write formats/escapes formats/hop/write formats/dates game/export
    rules/symmetry search/finish search/prover
"""
# Lets the compiler inline the core's many small functions, in spite of their error paths.
INLINING = ["-fvisibility=hidden", "-finline-limit=600", "--param=inline-unit-growth=100"]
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

    sources = [f"hivecli/{name}.py" for name in COMPILED.split()]
    modules: list[Any] = mypycify(
        ["--config-file=", "--follow-imports=silent", f"--cache-dir={scratch}/cache", *sources],
        group_name="hivecli._core",
        target_dir=f"{scratch}/c",
        debug_level="0",
    )
    if sys.platform != "win32":
        for module in modules:
            module.extra_compile_args = [*module.extra_compile_args, *INLINING]
    return modules


# A fresh folder each time, so that nothing from an earlier build gets into the wheel.
with tempfile.TemporaryDirectory() as folder:
    setup(
        ext_modules=extensions(folder),
        cmdclass={"build_py": BuildWithTables, "build_ext": OptionalBuild},
        options={"build": {"build_base": f"{folder}/build"}},
    )
