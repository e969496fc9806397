import math
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings
from support import ROOT, SAMPLES, SHARED, browsers

import hivecli
from hivecli.collection import workers

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """The tests run the installed, compiled package, which must be built from this source."""
    installed = Path(hivecli.__file__).parent
    copies = {
        path: installed / path.relative_to(ROOT / "hivecli")
        for path in (ROOT / "hivecli").rglob("*.py")
    }
    if (installed / "grammar").is_dir():
        copies |= {path: installed / "grammar" / path.name for path in ROOT.glob("grammar/*.lark")}
    for source, copy in copies.items():
        if not copy.exists() or copy.read_bytes() != source.read_bytes():
            raise pytest.UsageError(
                f"{source.name} has changed since it was installed: pip install ."
            )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("HIVECLI_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"no test may be skipped here: {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def no_workers_unasked(request, monkeypatch):
    """A quick test starts workers only with --jobs, and not because the machine is busy."""
    if not request.node.get_closest_marker("slow"):
        monkeypatch.setattr(workers, "_WORTH_WORKERS", math.inf)


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the public test data, ../shared, is not here")
    return SHARED


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty folder, as the working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def checkout(here):
    """A working directory that holds a copy of the samples."""
    shutil.copytree(SAMPLES, here / "samples")
    return here


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    with browsers.chromium(tmp_path_factory.mktemp("profile")) as driver:
        yield browsers.Page(driver)


@pytest.fixture(scope="session")
def firefox():
    with browsers.firefox() as driver:
        yield browsers.Page(driver)


@pytest.fixture
def page(request):
    """In Chromium, unless a test asks for `firefox`. No page may log an error."""
    page = request.getfixturevalue(getattr(request, "param", "chromium"))
    page.resize(browsers.DESKTOP)
    yield page
    assert page.errors() == []
