"""An ordinary Firefox, driven over WebDriver BiDi. Playwright sends commands that Firefox ESR lacks."""

import json
import subprocess
from base64 import b64decode
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.support.browser import HOST, PATIENCE

_SETTINGS = {
    "network.dns.localDomains": HOST,
    "network.proxy.type": 0,
    "dom.security.https_first": False,
    "ui.systemUsesDarkTheme": 1,
}
_UNTIL = """async () => {
    for (const end = Date.now() + %d; Date.now() < end; await new Promise((wake) => setTimeout(wake, 50))) {
        const found = %s;
        if (found) return found;
    }
}"""


@contextmanager
def started(program, profile):
    profile.mkdir()
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _SETTINGS.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line for line in process.stderr if "BiDi listening on" in line).split()[-1]
            with connect(f"{address}/session", proxy=None, max_size=None, open_timeout=60) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


class Firefox:
    """`faults` are the pages' script errors."""

    def __init__(self, socket):
        self.faults = []
        self._socket = socket
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])

    def send(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(2 * PATIENCE / 1000)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.faults.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


class Window:
    """One person's, with cookies of its own. The script `first` runs before each page's."""

    def __init__(self, firefox, width, first=""):
        self._firefox = firefox
        person = firefox.send("browser.createUserContext")["userContext"]
        self._id = firefox.send("browsingContext.create", type="window", userContext=person)["context"]
        self._send("browsingContext.setViewport", viewport={"width": width, "height": 800})
        firefox.send("script.addPreloadScript", functionDeclaration=f"() => {{{first}}}", contexts=[self._id])

    def _send(self, method, **params):
        return self._firefox.send(method, context=self._id, **params)

    def go(self, url, wait="complete"):
        self._send("browsingContext.navigate", url=url, wait=wait)

    @property
    def url(self):
        return self._firefox.send("browsingContext.getTree", root=self._id)["contexts"][0]["url"]

    def until(self, expression):
        """The first true value of some JavaScript: as it is, or a reference if it is an element."""
        call = {"functionDeclaration": _UNTIL % (PATIENCE, expression), "target": {"context": self._id}}
        reply = self._firefox.send("script.callFunction", awaitPromise=True, **call)
        found = reply.get("result", {})
        assert "value" in found, (expression, reply)
        return {"sharedId": found["sharedId"]} if "sharedId" in found else found["value"]

    def find(self, selector, text=""):
        """The last that is shown, and whose label starts with the text."""
        return self.until(
            f"""[...document.querySelectorAll({json.dumps(selector)})].findLast((each) => each.offsetHeight
            && (each.getAttribute("aria-label") ?? each.textContent).trim().startsWith({json.dumps(text)})
            && !each.scrollIntoView({{block: "center"}}))"""
        )

    def tap(self, text, selector="button"):
        origin = {"type": "element", "element": self.find(selector, text)}
        steps = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        steps += [{"type": type, "button": 0} for type in ("pointerDown", "pointerUp")]
        self._send("input.performActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def photograph(self, path):
        path.write_bytes(b64decode(self._send("browsingContext.captureScreenshot")["data"]))
