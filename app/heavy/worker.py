"""A process of low priority that answers one question at a time, and can only read the database.

It is a fresh interpreter on every system. multiprocessing would import the host's main module again, and
its pools can neither stop one piece of work nor end with a server that is killed.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO

from app.heavy.questions import answer
from app.services.tracker import Tracker

LOOK_EVERY = 0.1
NICENESS = 10


class Worker:
    """The server's end. The process is started when it is first needed, and again if it has gone."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def answer(self, tracker: Tracker, asked: bytes, is_wanted: Callable[[], bool]) -> bytes:
        """It raises `OSError` if the process dies, as it is made to once the answer is not wanted."""
        if self._process is None or self._process.poll() is not None:
            self.end()
            self._process = _started(tracker.db.path)
        process, killed = self._process, False
        # Windows cannot wait on a pipe for a limited time, so a thread does the waiting.
        with ThreadPoolExecutor(1) as thread:
            reply = thread.submit(_exchange, process, asked)
            while not wait([reply], LOOK_EVERY).done:
                if killed := killed or not is_wanted():
                    process.kill()
        if killed or reply.exception():
            self.end()
            raise ChildProcessError("The worker has gone.")
        return reply.result()

    def end(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _exchange(process: "subprocess.Popen[bytes]", asked: bytes) -> bytes:
    assert process.stdin and process.stdout
    _send(process.stdin, asked)
    reply: bytes = pickle.load(process.stdout)
    return reply


def _send(pipe: IO[bytes], message: bytes) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _started(db: Path) -> "subprocess.Popen[bytes]":
    python = Path(sys.executable)
    if not python.name.lower().startswith("py"):
        # uWSGI and mod_wsgi give their own program's name.
        python = Path(sys.exec_prefix, "bin", f"python3.{sys.version_info.minor}")
    command = [str(python), "-P", "-m", __name__, str(db)]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    pipe = subprocess.PIPE
    # In a group of its own, it is not sent the Ctrl+C that is meant for the server.
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, env=env, creationflags=flags)
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=env, process_group=0)
    os.setpriority(os.PRIO_PROCESS, process.pid, os.getpriority(os.PRIO_PROCESS, 0) + NICENESS)
    return process


def _work(db: Path) -> None:
    # The pipes are moved out of the way of anything that prints, or that looks at its input.
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    asked: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                asked.put(pickle.load(questions))
        finally:
            # However the server ends, its pipe closes.
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    tracker = Tracker(db, read_only=True)
    while True:
        _send(answers, answer(tracker, asked.get()))


if __name__ == "__main__":
    _work(Path(sys.argv[1]))
