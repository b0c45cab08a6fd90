"""Freeze a release: `python -m tests.frozen.freeze NUMBER`. Its folder is never changed afterwards."""

import gzip
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from app.api.auth import cookie_for
from app.api.openapi import document
from app.factory import create_app
from app.services import campaigns, live_clock, sessions
from app.services.steady_time import Uptime
from app.services.tokens import OWNER
from app.services.tracker import Tracker
from app.settings import Settings
from app.webhooks import hooks
from events.log.index import BLOCK
from tests.frozen.answers import answers, arrangements
from tests.frozen.stories import stories
from tests.frozen.surface import commands, names
from tests.support.club import OWNER_TOKEN, Club, seeded_chance
from tests.support.past import drop, insert

KEY = {"Idempotency-Key": "frozen"}
NOTE = {"type": "note", "text": "Zoë writes: <b>all quiet</b> ☣"}


def play(club):
    """One campaign. Each story has a branch of its own, and main has the ways of changing the past."""
    for number, requests in enumerate(stories()):
        club.fork(f"story-{number}").post("batches", {"actions": requests})
    club.act("survivor.add", name="Vex", weapons=["autogun"], player="Ann")
    bitten = club.act("survivor.bite", survivor="vex")["action"]
    club.act("infection.treat", survivor="vex", modifier=1)
    advance = club.act("clock.advance", days=9, dice={"infection:vex": [3, 1], "decay:vex": [2]})["action"]
    club.fork("lucky", changes=[{"op": "dice", "action": advance, "dice": {"infection:vex": [6]}}]).fork(
        "luckier"
    )
    club.correct(drop(bitten), reason="It was only a scratch.", on_conflict="skip")
    club.fork("adopted", changes=[insert(advance, "note", text="Rain.")]).post("adopt")
    # Only a full block is indexed. This one has every kind of tag.
    club.act("survivor.add", name="Orla")
    club.act("battle.start", battle="docks", survivors=["orla"])
    club.act("battle.end", battle="docks")
    club.post("batches", {"actions": [{"type": "note", "text": "Quiet."}] * (BLOCK - club.head)})
    club.post("actions", NOTE, headers=KEY)
    return {"bite": bitten, "campaign": answers(club)}


def arrange(club, tracker):
    """Something in each table beside the log. Gives the secrets that must go on working."""
    campaign, player = campaigns.find(tracker, OWNER, club.campaign), club.as_("player", "Ann")
    hooks.add(
        tracker, campaign, url="https://bot.example/hook", format="cloudevents", types=["survivor.turned"]
    )
    live_clock.set_clock(tracker, campaign, enabled=True, rate=2, stop_at_rolls=True)
    live_clock.catch_up(tracker, campaign, lambda: Uptime("boot", 100))
    [token] = club.all(f"{club.c}/tokens")
    signed_in = sessions.redeem(tracker, sessions.invitation_code(tracker, campaign.key, token["id"]), None)
    return {
        "token": player.token,
        "cookie": {cookie_for(club.campaign): signed_in.secret},
        "link": club.post(f"{club.c}/links", {})["url"],
        "arrangements": arrangements(club),
    }


def freeze(release):
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder) / "club.db"
        with closing(Tracker(db, chance=seeded_chance(1))) as tracker:
            app = create_app(Settings(db=db, owner_token=OWNER_TOKEN), tracker)
            club = Club(app.test_client()).new_campaign("aerni")
            expected = play(club) | arrange(club, tracker)
            archive = club.send("GET", f"{club.c}/archive").data
        with closing(sqlite3.connect(db)) as connection:
            connection.execute("VACUUM")
        release.mkdir()
        for name, content in {
            "club.db": db.read_bytes(),
            "archive.jsonl": archive,
            "answers.json": json.dumps(expected).encode(),
        }.items():
            (release / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))
    for name, surface in (("openapi", document()), ("commands", commands()), ("names", names())):
        (release / f"{name}.json").write_text(json.dumps(surface, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    freeze(Path(__file__).parent / f"release-{int(sys.argv[1])}")
