"""The command line: called in this process, in one of its own, and as a real server on loopback."""

import json
import multiprocessing
import os
import re
import runpy
import sys
import tempfile
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

from click.testing import CliRunner

from app.cli import main
from tests.support.club import OWNER_TOKEN

ROOT = Path(__file__).parents[2]
PATIENCE = 120

# Where it exists, a fork server imports all this once, which makes a start cheap.
if "forkserver" in multiprocessing.get_all_start_methods():
    _processes = multiprocessing.get_context("forkserver")
    _processes.set_forkserver_preload(["pytest", __name__])
else:
    _processes = multiprocessing.get_context("spawn")


def infestation(*arguments, expect=0):
    """What a command prints."""
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == expect, result.output
    return result.output


def environment(**variables):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("INFESTATION_")}
    return inherited | {f"INFESTATION_{name}": str(value) for name, value in variables.items() if value}


def eventually(check):
    deadline = time.monotonic() + PATIENCE
    while not (found := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)
    return found


def _run(script, arguments, env, output):
    os.environ.clear()
    os.environ.update(env)
    sys.stdout = sys.stderr = output.open("w", buffering=1, encoding="utf-8")
    sys.argv[1:] = arguments
    runpy.run_path(str(script), run_name="__main__")


class Process:
    """A Python script in a process of its own, which is killed at the end of a `with`."""

    def __init__(self, script, *arguments, env):
        self._folder = tempfile.TemporaryDirectory()
        self._output = Path(self._folder.name, "output.txt")
        self._output.touch()
        job = (script, list(map(str, arguments)), env, self._output)
        self._process = _processes.Process(target=_run, args=job, daemon=True)
        self._process.start()
        self.pid = self._process.pid

    @property
    def output(self):
        return self._output.read_text(encoding="utf-8", errors="replace")

    def prints(self, pattern):
        def look():
            running = self._process.is_alive()
            found = re.search(pattern, self.output)
            assert found or running, self.output
            return found

        return eventually(look)

    def wait(self):
        """Its exit status."""
        self._process.join(PATIENCE)
        return self._process.exitcode

    def kill(self):
        self._process.kill()
        self._process.join()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self._folder.cleanup()


class Command(Process):
    SCRIPT = ROOT / "app" / "__main__.py"

    def __init__(self, *arguments, token=OWNER_TOKEN):
        super().__init__(self.SCRIPT, *arguments, env=environment(OWNER_TOKEN=token))


class Server(Command):
    """It is serving by the start of its `with`."""

    def __init__(self, db, *flags, token=OWNER_TOKEN):
        super().__init__("serve", "--db", db, "--port", 0, *flags, token=token)
        self.token = token

    def __enter__(self):
        self.url = self.prints(r"Serving on (\S+) ")[1]
        return self

    def connect(self):
        return HTTPConnection(self.url.removeprefix("http://"), timeout=PATIENCE)

    def send(self, method, path, body=None, headers=None, expect=None):
        """The reply's bytes. A lost connection raises `OSError` or `HTTPException`."""
        headers = {"Authorization": f"Bearer {self.token}"} | (headers or {})
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        with closing(self.connect()) as connection:
            connection.request(method, f"/api/v1{path}", data, headers)
            response = connection.getresponse()
            reply = response.read()
        expect = expect or (201 if method == "POST" else 200)
        assert response.status in (expect if isinstance(expect, tuple) else (expect,)), reply
        return reply

    def api(self, *request, **more):
        return json.loads(self.send(*request, **more))
