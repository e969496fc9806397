"""Real browsers, and a page in one, as a reader uses it."""

import base64
import os
import shutil
import subprocess
import unicodedata
from pathlib import Path
from xml.etree import ElementTree

import pytest

DESKTOP, UPRIGHT, TURNED, NARROW = (1280, 800), (375, 553), (667, 331), (320, 480)
SIZES = [DESKTOP, UPRIGHT, TURNED]

_SMALLEST_NAME = """
    const sizes = [...document.querySelectorAll("#hive text")].map(
      (text) => text.getScreenCTM().a * parseFloat(getComputedStyle(text).fontSize));
    return Math.min(...sizes);"""
_IS_SEEN_AT = """
    const [node, share] = arguments, { left, top, width, height } = node.getBoundingClientRect();
    const y = top + Math.min(Math.max(height * share, 4), height - 4);
    return node.contains(document.elementFromPoint(left + width / 2, y));"""


def installed(*names):
    """The path of the first of these programs that there is. Skips the test if there is none."""
    for name in names:
        if path := shutil.which(name):
            return path
    return pytest.skip(f"{names[0]} is not installed")


def chromium(profile):
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = installed("chromium")
    flags = ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync"]
    flags += ["disable-background-networking", "disable-component-update"]
    flags += [f"user-data-dir={profile}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("no-sandbox")
    for flag in flags:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(options, webdriver.ChromeService(installed("chromedriver")))


def firefox():
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True  # a window cannot be made as narrow as a phone, but its viewport can
    options.set_preference("network.dns.disabled", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver")))


class Page:
    def __init__(self, driver):
        self.driver = driver
        self.is_chromium = driver.name != "firefox"

    def open(self, path, address="", size=None):
        if size:
            self.resize(size)
        self.driver.get("about:blank")
        self.driver.get((path if isinstance(path, str) else path.resolve().as_uri()) + address)
        return self

    def resize(self, size):
        viewport = {"width": size[0], "height": size[1]}
        if self.is_chromium:
            metrics = viewport | {"deviceScaleFactor": 1, "mobile": size != DESKTOP}
            self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        else:
            tab = self.driver.current_window_handle
            self.driver.browsing_context.set_viewport(context=tab, viewport=viewport)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((n) => n.textContent)"
        return self.run(script, selector)

    def text(self, selector):
        return "\n".join(self.texts(selector))

    def box(self, selector):
        return self.run("return arguments[0].getBoundingClientRect().toJSON()", self.find(selector))

    def tap(self, selector, times=1):
        """At the middle of an element. Further taps fall on the same point of the screen."""
        from selenium.webdriver import ActionChains

        actions = ActionChains(self.driver, duration=0).move_to_element(self.find(selector))
        for _ in range(times):
            actions.click()
        actions.perform()

    def press(self, *keys):
        """A key is a character, or a name such as ARROW_LEFT."""
        from selenium.webdriver import ActionChains, Keys

        ActionChains(self.driver).send_keys(*(getattr(Keys, key, key) for key in keys)).perform()

    def wait_for(self, condition):
        from selenium.webdriver.support.wait import WebDriverWait

        return WebDriverWait(self.driver, 20, 0.03).until(lambda _: condition())

    def focused(self, attribute=None):
        """An attribute of the element with the focus, or its name for a screen reader."""
        node = self.driver.switch_to.active_element
        return node.get_attribute(attribute) if attribute else node.accessible_name

    def is_in_view(self, selector, whole=True):
        """Whether nothing hides the top of an element, nor, if `whole`, its bottom."""
        node = self.find(selector)
        return all(self.run(_IS_SEEN_AT, node, share) for share in ((0, 1) if whole else (0,)))

    def fits_the_screen(self):
        return self.run(
            "const { scrollWidth, scrollHeight } = document.documentElement;"
            "return scrollWidth <= innerWidth && scrollHeight <= innerHeight;"
        )

    def smallest_name(self):
        """The size of the smallest piece name on the board, in CSS pixels."""
        return self.run(_SMALLEST_NAME)

    def errors(self):
        """What Chromium has logged since it was last asked. Firefox keeps no such log."""
        return self.driver.get_log("browser") if self.is_chromium else []

    def serious_faults(self):
        """What axe-core finds. HIVECLI_AXE is the path of its `axe.min.js`."""
        if not os.environ.get("HIVECLI_AXE"):
            pytest.skip("HIVECLI_AXE does not name axe-core's script")
        self.run(Path(os.environ["HIVECLI_AXE"]).read_text("utf-8"))
        found = self.run("return axe.run({ preload: false }).then((all) => all.violations)")
        return [
            (fault["id"], [node["html"] for node in fault["nodes"]])
            for fault in found
            if fault["impact"] in ("serious", "critical")
        ]

    def printed(self, path):
        """Writes the page as a PDF on A4 paper."""
        from selenium.webdriver.common.print_page_options import PrintOptions

        options = PrintOptions()
        options.page_width, options.page_height = 21.0, 29.7
        path.write_bytes(base64.b64decode(self.driver.print_page(options)))
        return Paper(path)


class Paper:
    """The text of each page of a PDF, and each run of text with its size in points."""

    def __init__(self, path):
        def output(program, *options):
            return subprocess.check_output([installed(program), *options]).decode()

        self.pages = output("pdftotext", "-layout", path, "-").split("\f")[:-1]
        self.text = " ".join(unicodedata.normalize("NFKC", " ".join(self.pages)).split())
        # Sizes are given as whole numbers, so the zoom gives them a finer unit.
        xml = output("pdftohtml", "-xml", "-i", "-stdout", "-zoom", "3", path)
        root = ElementTree.fromstring(xml)
        sizes = {font.get("id"): int(font.get("size")) / 3 for font in root.iter("fontspec")}
        self.runs = [("".join(run.itertext()), sizes[run.get("font")]) for run in root.iter("text")]


def in_both_browsers(test):
    """Runs a test that takes `page` and `size` in each browser, at each size."""
    test = pytest.mark.parametrize("size", SIZES, ids=str)(test)
    return pytest.mark.parametrize("page", ["chromium", "firefox"], indirect=True)(test)
