"""The bot guide's programs, on freshly generated clients. It is slow, so only `.ci/run` asks for it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.club import OWNER_TOKEN
from tests.support.processes import ROOT, Server

GUIDE = (ROOT / "docs" / "bots.md").read_text(encoding="utf-8").partition("## Generated clients")[2]
STORY = ["Vex is bitten.", "Vex has turned.", "Zombie Vex has gone necrotic.", "At minute 90: infected"]
NPM = ["openapi-typescript@7.13.0", "openapi-fetch@0.17.0", "typescript@5.9.3", "@types/node@20.19.0"]
_PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


def run(folder, program, *arguments, **variables):
    """All that it prints."""
    env = os.environ | {"PATH": _PATH, "BOT_TOKEN": OWNER_TOKEN} | variables
    env["no_proxy"] = f"127.0.0.1,{env.get('no_proxy', '')}"
    command = [shutil.which(program, path=_PATH), *map(str, arguments)]
    done = subprocess.run(
        command, cwd=folder, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


def save_program(language, file):
    file.write_text(re.search(rf"```{language}\n(.*?)```", GUIDE, re.DOTALL)[1], encoding="utf-8")
    return file


def story_in(output):
    return [line for line in output.splitlines() if line in STORY]


@pytest.fixture
def url(tmp_path):
    with Server(tmp_path / "club.db") as server:
        # The first request builds the document, for which a generator will not wait on a busy machine.
        server.send("GET", "/openapi.json")
        yield server.url


def test_python(url, tmp_path, spec):
    document = f"{url}/api/v1/openapi.json"
    run(tmp_path, "openapi-python-client", "generate", "--url", document, "--fail-on-warning")
    project = tmp_path / "infestation-tracker-client"
    package = project / "infestation_tracker_client"

    operations = {
        each["operationId"] for path in spec["paths"].values() for each in path.values() if "tags" in each
    }
    assert operations - {file.stem for file in package.glob("api/*/*.py")} == set()
    classes = {file.stem.replace("_", "") for file in package.glob("models/*.py")}
    objects = {name: each for name, each in spec["components"]["schemas"].items() if name != "Action"}
    wanted = {re.sub(r"[\W_]", "", each.get("title", name)).lower() for name, each in objects.items()}
    assert (wanted - classes, len(wanted)) == (set(), len(objects))

    program = save_program("python", tmp_path / "play.py")
    assert story_in(run(tmp_path, "python", program, url, PYTHONPATH=str(project))) == STORY


def test_typescript(url, tmp_path):
    run(
        tmp_path,
        "npm",
        "install",
        "--prefix",
        ".",
        "--no-audit",
        "--ignore-scripts",
        "--prefer-offline",
        *NPM,
    )
    said = run(tmp_path, "npx", "openapi-typescript", f"{url}/api/v1/openapi.json", "-o", "api.d.ts")
    assert "⚠" not in said
    save_program("typescript", tmp_path / "play.mts")
    run(tmp_path, "npx", "tsc", "--strict", "--module", "nodenext", "play.mts")
    assert story_in(run(tmp_path, "node", "play.mjs", url)) == STORY
