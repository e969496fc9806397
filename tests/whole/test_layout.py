"""The tests are laid out as the code is, and share only what is in tests/support."""

import ast

from support import ROOT

TESTS = ROOT / "tests"


def imported_names(path):
    """Every part of every dotted name that a file imports."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for name in [getattr(node, "module", None) or "", *(one.name for one in node.names)]:
                yield from name.split(".")


def test_no_test_imports_another():
    assert [
        (path.name, name)
        for path in TESTS.rglob("*.py")
        for name in imported_names(path)
        if name.startswith("test_") or name == "conftest"
    ] == []


def test_each_test_is_in_the_folder_of_a_package_or_of_the_whole():
    packages = {path.parent.name for path in ROOT.glob("hivecli/*/__init__.py")}
    folders = {path.relative_to(TESTS).parts[0] for path in TESTS.rglob("test_*.py")}
    assert folders - packages == {"whole"}
