import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings
from support import ROOT, SHARED

import hivecli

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
def browser(tmp_path):
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("chromium and chromedriver are not installed")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync"]
    flags += ["disable-background-networking", "disable-component-update"]
    flags += [f"user-data-dir={tmp_path / 'profile'}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("no-sandbox")
    for flag in flags:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    driver = webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
    yield driver
    driver.quit()
