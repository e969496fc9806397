"""The size of a site, the time to make it, and how soon a large index answers in a browser."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from bench import Bench
from inputs import SUPPORTED
from timing import alternately, hive, output, timed

_INDEX_GAMES = 10_000
# Each action is timed up to the end of the layout that it causes.
_MEASURE = """<script type="module">
const msFor = (action) => {
  const start = performance.now();
  action();
  document.body.getBoundingClientRect();
  return performance.now() - start;
};
const loaded = performance.now() + msFor(() => {});
const field = document.querySelector("[name=words]");
const typed = (text) => {
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
};
const query = "bot 2024-04 white won";
const keys = [...query].map((_, index) => msFor(() => typed(query.slice(0, index + 1))));
const found = document.getElementById("count").textContent;
typed("");
const sorts = [...document.querySelectorAll("th button")].map((head) => msFor(() => head.click()));
document.title = JSON.stringify({ loaded, keys, sorts, found });
</script>"""


def site(bench: Bench) -> None:
    archives, folder = bench.inputs.archives, bench.inputs.scratch / "site"
    publish = timed(hive("print", "-j1", archives, "--out-dir", folder, *SUPPORTED))

    def afresh() -> float:
        shutil.rmtree(folder, ignore_errors=True)
        return publish()

    floor, seconds = alternately(bench.rounds, timed(hive("validate", "-j1", archives)), afresh)
    games = len(list(folder.glob("games/*.html")))
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    print(
        f"a site of {games} games: {size / 1e6:.1f} MB, {seconds:.2f} s, "
        f"{seconds / floor:.1f} times validating"
    )


def index(bench: Bench) -> None:
    browser = shutil.which("chromium")
    if browser is None:
        print("an index: chromium is not installed")
        return
    scratch = bench.inputs.scratch
    games = bench.inputs.collection("pgn", _INDEX_GAMES // len(bench.inputs.games) + 1)
    output(hive("print", games, "--game", f"1-{_INDEX_GAMES}", "--out-dir", scratch / "large"))
    page = (scratch / "large/index.html").read_text("utf-8")
    # The page lets no script but its own run, so the copy that is measured drops that rule.
    measured = re.sub('<meta http-equiv="Content-Security-Policy".*', "", page) + _MEASURE
    (scratch / "measured.html").write_text(measured, "utf-8")
    times = json.loads(_title(browser, scratch / "measured.html"))
    print(
        f"an index of {_INDEX_GAMES:,} games: {len(page.encode()) / 1e6:.1f} MB, "
        f"shown in {times['loaded']:.0f} ms; slowest key of a search {max(times['keys']):.0f} ms "
        f"({times['found']}), slowest sort {max(times['sorts']):.0f} ms"
    )


def _title(browser: str, page: Path) -> str:
    """Of a page, once its scripts have run."""
    flags = ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync", "dump-dom"]
    flags += ["disable-background-networking", "disable-component-update"]
    flags += [f"user-data-dir={page.with_name('profile')}"]
    if os.geteuid() == 0:
        flags.append("no-sandbox")
    command = [browser, *(f"--{flag}" for flag in flags), page.as_uri()]
    document = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    return document.partition("<title>")[2].partition("</title>")[0]
