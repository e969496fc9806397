"""Compiles the hot modules with mypyc. Without a C compiler they are installed as they are.

HIVECLI_COMPILE=0 skips compiling, and HIVECLI_COMPILE=1 makes a failure to compile fatal.
"""

import os
import runpy
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

# Two halves of one library, which compile side by side. The core has the tightest loops.
CORE = """
    rules/pieces rules/grid rules/position rules/bugs rules/moves rules/perft
    search/finish search/threats search/anchors search/pockets search/bounds search/quiet
    search/order search/table search/prover rules/history formats/syntax/parser
"""
RECORDS = """
    rules/symmetry formats/record formats/notation formats/tags formats/setup_tag
    formats/near_misses formats/dates formats/results formats/guess/leftovers
    collection/entries game/referee/start game/referee/outcome
    formats/syntax/plies
    formats/guess/likeness formats/guess/lines formats/guess/cutting formats/guess/sheets
    formats/text/read formats/text/write formats/uhp formats/hop formats/json/own
    formats/sgf/turns formats/sgf/header formats/sgf/read formats/sgf/write
    game/referee/resolve game/referee/numbering game/referee/replay
    game/model/node game/model/tree game/model/identity game/model/contents game/model/undecoded
    formats/registry formats/view
    game/repair/slips game/repair/search game/repair/rivals
"""
# The core's many small functions are inlined, in spite of their error paths. The rest mostly calls
# into Python, and gains nothing from the time that more optimising takes.
FOR_SPEED = ["-O2", "-finline-limit=300", "--param=inline-unit-growth=400"]
FOR_A_QUICK_BUILD = ["-O1", "-fvisibility=hidden", "-Wno-all"]  # -Wall alone takes seconds
LIBRARY = "hivecli._core"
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

    def build_extension(self, ext: Extension) -> None:
        if ext.name.startswith(LIBRARY):
            self._compile_in_halves(ext)
        super().build_extension(ext)

    def _compile_in_halves(self, library: Extension) -> None:
        """mypyc writes a C file for each module. A half is one unit, so that calls are inlined."""
        sources = [Path(source) for source in library.sources]
        in_core = tuple(f"___{name.replace('/', '___')}.c" for name in CORE.split())
        core = [path for path in sources if path.name.endswith(in_core)]
        rest = [path for path in sources if path not in core]
        folders = sorted({str(path.parent) for path in sources})

        def compiled(paths: list[Path], flags: list[str]) -> list[str]:
            unit = paths[0].with_suffix(".half.c")
            unit.write_text("".join(f'#include "{path.as_posix()}"\n' for path in paths), "utf-8")
            objects: list[str] = self.compiler.compile(
                [str(unit)],
                output_dir=self.build_temp,
                include_dirs=[*library.include_dirs, *folders],
                extra_postargs=[*library.extra_compile_args, *_unless_windows(flags)],
            )
            return objects

        with ThreadPoolExecutor() as pool:
            first, second = pool.map(compiled, (core, rest), (FOR_SPEED, []))
        library.sources, library.extra_objects = [], [*first, *second]


def _unless_windows(flags: list[str]) -> list[str]:
    return [] if sys.platform == "win32" else flags


def extensions(scratch: str) -> list[Extension]:
    # An editable install would leave compiled modules in the tree, to shadow later edits.
    building = {"bdist_wheel", "build", "build_ext", "install"}.intersection(sys.argv)
    if WANTED == "0" or not building:
        return []
    from mypyc.build import mypycify

    sources = [f"hivecli/{name}.py" for name in (CORE + RECORDS).split()]
    modules: list[Any] = mypycify(
        ["--config-file=", "--follow-imports=silent", f"--cache-dir={scratch}/cache", *sources],
        group_name=LIBRARY,
        multi_file=True,
        target_dir=f"{scratch}/c",
        debug_level="0",
    )
    for module in modules:
        flags = _unless_windows(FOR_A_QUICK_BUILD)
        module.extra_compile_args = [*module.extra_compile_args, *flags]
    return modules


# A fresh folder each time, so that nothing from an earlier build gets into the wheel.
with tempfile.TemporaryDirectory() as folder:
    setup(
        ext_modules=extensions(folder),
        cmdclass={"build_py": BuildWithTables, "build_ext": OptionalBuild},
        options={"build": {"build_base": f"{folder}/build", "parallel": str(os.cpu_count() or 1)}},
    )
