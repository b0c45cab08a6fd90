import re

import click
import pytest

from app.cli import main
from tests.support.processes import ROOT, Process, Server, environment

MAIN = "/campaigns/aerni/branches/main"


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def guides_bot(folder, index):
    script = folder / "bot.py"
    script.write_text(re.findall(r"```python\n(.*?)```", page("bots.md"), re.DOTALL)[index], encoding="utf-8")
    return script


@pytest.mark.parametrize("name", sorted(main.commands))
def test_every_command_and_flag_is_documented(name):
    command = main.commands[name]
    assert command.help
    assert f"infestation {name}" in page("running.md")
    manual = page("running.md") + (page("files.md") if name in ("export", "import") else "")
    for option in (each for each in command.params if isinstance(each, click.Option)):
        assert option.help, option.name
        assert re.search(rf"{max(option.opts, key=len)}(?![\w-])", manual), option.name


def test_every_environment_variable_is_documented():
    source = (ROOT / "app" / "settings.py").read_text(encoding="utf-8")
    read = set(re.findall(r'_(?:variable|path|switch)\("(\w+)"\)', source))
    assert read == set(re.findall(r"INFESTATION_(\w+)", page("running.md")))


def test_the_guides_bot_follows_the_feed_copes_with_a_rewind_and_posts(db, tmp_path):
    def act(type, **fields):
        return server.api("POST", f"{MAIN}/actions", {"type": type, **fields})["action"]

    def notes():
        events = server.api("GET", f"{MAIN}/events?type=note.added&standing=true")["items"]
        return [(each["actor"], each["data"]["text"]) for each in events if each["type"] == "note.added"]

    script = guides_bot(tmp_path, 0)
    with Server(db) as server:
        server.api("POST", "/campaigns", {"id": "aerni", "name": "Aerni"})
        token = server.api("POST", "/campaigns/aerni/tokens", {"role": "player", "name": "bot"})["token"]
        act("survivor.add", name="Vex")
        act("survivor.add", name="Orla")
        earlier = act("survivor.set", survivor="vex", status="turned", reason="Before the bot")

        env = environment() | {"BOT_TOKEN": token, "no_proxy": "*"}
        with Process(script, server.url, "aerni", env=env) as bot:
            bot.prints("Turned: vex\n")
            act("survivor.set", survivor="orla", status="turned", reason="While it watches")
            bot.prints("Turned: vex, orla\n")
            server.api("POST", f"{MAIN}/corrections", {"changes": [{"op": "drop", "action": earlier}]})
            bot.prints("Turned: orla\n")
        assert notes() == [("bot", "Orla has turned. A candle is lit.")]


def test_the_guides_club_bot_answers_for_a_player_and_files_their_report_once(db, tmp_path):
    def say(text, message):
        env = environment() | {"BOT_TOKEN": token, "no_proxy": "*"}
        with Process(guides_bot(tmp_path, 1), server.url, "aerni", "Ann Lee", text, message, env=env) as bot:
            assert bot.wait() == 0, bot.output
            return bot.output.strip()

    with Server(db) as server:
        server.api("POST", "/campaigns", {"id": "aerni", "name": "Aerni"})
        token = server.api("POST", "/campaigns/aerni/tokens", {"role": "gm", "name": "bot"})["token"]
        for name in ("Vex", "Vexilla", "Orla"):
            server.api("POST", f"{MAIN}/actions", {"type": "survivor.add", "name": name, "player": "Ann Lee"})

        for _ in range(2):
            assert say("report The mill: Vex 3 kills 1 bite, Orla", "m1") == "The mill is pending."
        assert say("report The yard: Vex 99 bites", "m2").endswith("50.")
        assert say("how is Kell?", "m3") == "0 survivors answer to Kell."
        [proposal] = server.api("GET", f"{MAIN}/proposals")["items"]
        assert proposal["by"] == "Ann Lee"
        server.api("POST", f"{MAIN}/proposals/{proposal['id']}/approve", {})
        assert server.api("GET", f"{MAIN}/battles/the-mill")["survivors"] == ["vex", "orla"]
        assert say("How is vex?", "m4") == "Vex is infected. Wounds left: 1. Kills: 3."


def test_the_service_files_command_is_one_that_serve_takes_and_the_guide_installs():
    unit = (ROOT / "deploy" / "infestation.service").read_text(encoding="utf-8")
    program, name, *flags = re.search(r"^ExecStart=(.*)", unit, re.M)[1].split()
    given = main.commands[name].make_context(name, flags).params
    assert f"venv {program.removesuffix('/bin/infestation')}\n" in page("hosting.md")
    assert f"reverse_proxy {given['proxy']}:{given['port']}" in page("hosting.md")
    assert f"--db {given['db'].as_posix()}" in page("hosting.md")
