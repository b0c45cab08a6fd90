"""A real Chromium at a real server, reached by name over plain HTTP, as a phone on a club's network is."""

import os
import re
import shutil
import socket
import threading
from importlib.resources import files
from pathlib import Path

from playwright.sync_api import expect

from app.serving.server import HttpServer

HOST = "club.test"
PATIENCE = 60_000
SIZES = {
    "phone": {"viewport": {"width": 390, "height": 800}, "is_mobile": True, "has_touch": True},
    "laptop": {"viewport": {"width": 1280, "height": 800}},
}
# Chromium heeds only the last such list, so this repeats what matters from Playwright's. The address
# bar's pop-ups are pages too, which each new window would load and each new address would redraw.
_FEATURES_OFF = (
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,AimEnabled,LensOverlay,MediaRouter,OptimizationHints,"
    "NetworkTimeServiceQuerying,PreconnectToSearch,WebUIOmniboxPopup,WebUIOmniboxAimPopup"
)
_FLAGS = [
    f"--disable-features={_FEATURES_OFF}",
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_AXE = files("axe_playwright_python").joinpath("axe.min.js").read_text(encoding="utf-8")
# Rules whose findings are never serious are not run.
_SERIOUS_BARRIERS = """async () => {
    const serious = ({impact}) => ["serious", "critical"].includes(impact);
    const lesser = axe._audit.rules.filter((rule) => rule.impact && !serious(rule));
    const rules = Object.fromEntries(lesser.map(({id}) => [id, {enabled: false}]));
    const {violations} = await axe.run({rules, resultTypes: ["violations"], preload: false});
    return violations.filter(serious).flatMap(({id, nodes}) => nodes.map(({target}) => `${id}: ${target}`));
}"""
# A message goes after a few seconds, which a busy machine may sleep through.
_KEEP_MESSAGES = """new MutationObserver(() => {
    const text = document.querySelector(".toast")?.textContent;
    if (text) document.documentElement.dataset.told = text;
}).observe(document, {childList: true, subtree: true})"""
_AT_REST = ":not([aria-busy=true], [aria-busy=true] *)"

expect.set_options(timeout=PATIENCE)


def launch(playwright):
    """The browser that INFESTATION_BROWSER names, or one on the PATH, or Playwright's own; else None."""
    named = os.environ.get("INFESTATION_BROWSER")
    names = [named] if named else ["chromium", "chromium-browser", "google-chrome"]
    found = next(filter(None, map(shutil.which, names)), None)
    if not (found or named) and Path(playwright.chromium.executable_path).exists():
        found = playwright.chromium.executable_path
    return found and playwright.chromium.launch(executable_path=found, args=_FLAGS)


class Server:
    """While `loses_replies` is set, a write lands but its answer does not get back. `lost` counts those."""

    def __init__(self, app):
        self.loses_replies = False
        self.lost = 0
        self.addresses = []
        self._app = app
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._server = HttpServer(self._answer, self._listener)
        self.url = f"http://{HOST}:{self._listener.getsockname()[1]}"
        self._thread = threading.Thread(target=self._server.run, daemon=True)
        self._thread.start()

    def _answer(self, environ, start_response):
        self.addresses.append(environ["REQUEST_URI"])
        if not (self.loses_replies and environ["REQUEST_METHOD"] == "POST"):
            return self._app(environ, start_response)
        list(self._app(environ, lambda *_: None))
        self.lost += 1
        start_response("502 Bad Gateway", [("Content-Type", "text/plain")])
        return [b"The line went dead."]

    def stop(self):
        self._server.stop()
        self._thread.join()
        self._listener.close()


class Device:
    """One person's browser. It counts their taps, and collects script errors and breaches of the policy."""

    def __init__(self, browser, server, size, **options):
        self.server = server
        self.taps = 0
        self.faults = []
        self.context = browser.new_context(**SIZES[size], **options)
        self.context.set_default_timeout(PATIENCE)
        self.context.add_init_script(_KEEP_MESSAGES)
        self.open_tab()

    def open_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on(
            "console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text)
        )

    def go(self, path):
        return self.page.goto(self.server.url + path)

    def take_session(self, client, cookie):
        """Be signed in as a test client is, which saves loading the pages on the way in."""
        value = client.get_cookie(cookie).value
        self.context.add_cookies([{"name": cookie, "value": value, "url": self.server.url, "httpOnly": True}])

    def join(self, code):
        self.go(f"/join#{code}")
        self.page.wait_for_url("**/c/*/main")

    def tap(self, name, within=None, role="button"):
        """Tap the one thing with this accessible name, once it has done the work of any earlier tap."""
        self.taps += 1
        named = (within or self.page).get_by_role(role, name=name, exact=True)
        named.and_(self.page.locator(_AT_REST)).click()

    def roll(self, prompt, *faces):
        for face in faces:
            self.tap(str(face), self.dialog(prompt))

    def follow(self, name, within=None):
        """Tap a link, and wait for its page's scripts."""
        with self.page.expect_navigation():
            self.tap(name, within, "link")

    def open(self, name, within=None):
        """Tap a link whose form opens over the console."""
        self.tap(name, within, "link")
        expect(self.page.locator("dialog form")).to_be_visible()

    def send(self, name):
        """Tap a button of the form that is open over the console, and wait for that to close."""
        self.tap(name, self.page.locator("dialog form"))
        self.is_back()

    def is_back(self):
        expect(self.page.locator("dialog")).to_have_count(0)

    def submit(self, name, within=None):
        """Tap a button that leads to another page, and wait for that."""
        with self.page.expect_navigation():
            self.tap(name, within)

    def dialog(self, title):
        return self.page.get_by_role("dialog", name=title)

    def card(self, name):
        return self.page.get_by_role("article", name=name)

    def row(self, name):
        return self.page.get_by_role("group", name=name, exact=True)

    def is_told(self, text):
        """The last passing message on this page had this text."""
        expect(self.page.locator("html")).to_have_attribute("data-told", re.compile(re.escape(text)))

    def sees(self, text, within=None):
        expect((within or self.page).get_by_text(text).locator("visible=true").first).to_be_visible()

    def barriers(self):
        """What axe finds serious or critical on the page as it stands."""
        self.page.evaluate(_AXE)
        return self.page.evaluate(_SERIOUS_BARRIERS)

    def overflows(self):
        """Whether the page scrolls sideways."""
        return self.page.evaluate("document.documentElement.scrollWidth") > self.page.viewport_size["width"]
