"""Freeze a release: `python -m tests.frozen.freeze NUMBER [TESTS...]`. Its folder never changes afterwards.

It replays the earlier releases and the actions' samples. Name tests that play any event that those do not.
"""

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
from tests.frozen.answers import answers, arrangements, pictures
from tests.frozen.sample import missing_from
from tests.frozen.stories import stories
from tests.frozen.surface import commands, names
from tests.support.club import OWNER_TOKEN, Club, seeded_chance
from tests.support.past import drop, insert
from tests.support.photos import upload

KEY = {"Idempotency-Key": "frozen"}
OUTSIDER = {"as": "Ann"}
NOTE = {"type": "note", "text": "Zoë writes: <b>all quiet</b> ☣"}


def play(club, tests):
    """One campaign. Each story has a branch of its own, and main has the ways of changing the past."""
    # A server takes only a picture that it has.
    real = {"picture": (id := upload(club)["id"]), "pictures": [id]}
    for number, requests in enumerate(stories(tests)):
        requests = [each | {key: real[key] for key in real if each.get(key)} for each in requests]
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
    sent = take_part(club)
    club.post("batches", {"actions": [{"type": "note", "text": "Quiet."}] * (BLOCK - club.head)})
    club.post("actions", NOTE, headers=KEY)
    campaign = answers(club)
    assert not missing_from(campaign), f"Name tests that play {sorted(missing_from(campaign))}."
    return {
        "bite": bitten,
        "campaign": campaign,
        "pictures": pictures(club, sent),
        "outsider": club.state(**OUTSIDER),
    }


def take_part(club):
    """A secret, write-ups, a proposal of each status, and pictures, one of them erased. Gives their ids."""
    player = club.as_("player", "Bo")
    portrait, photo, erased = sent = [upload(player)["id"] for _ in range(3)]
    recruit = {"type": "survivor.add", "name": "Kell", "player": "Bo"}
    approved, rejected, withdrawn, _ = (
        f"proposals/{player.post('proposals', {'actions': [recruit], 'note': 'Please.'})['id']}"
        for _ in range(4)
    )
    club.post(f"{approved}/approve", {})
    player.act("survivor.update", survivor="kell", picture=portrait)
    club.post(f"{rejected}/reject", {"reason": "One is enough."}, 200)
    kept, gone = (player.act("battle.write_up", battle="docks", text="We ran.")["action"] for _ in range(2))
    player.act("battle.write_up", battle="docks", write_up=kept, text="We *ran*.", pictures=[photo, erased])
    player.act("write_up.withdraw", battle="docks", write_up=gone)
    for path in (withdrawn, f"{club.c}/pictures/{erased}"):
        assert player.send("DELETE", path).status_code == 204
    club.act("survivor.bite", survivor="kell", secret=True)
    return sent


def arrange(club, tracker):
    """Something in each table beside the log. Gives the secrets that must go on working."""
    campaign, player = campaigns.find(tracker, OWNER, club.campaign), club.as_("player", "Ann")
    url = "https://bot.example/hook"
    hooks.add(tracker, campaign, url=url, format="cloudevents", types=["survivor.turned"], digest=False)
    hooks.add(tracker, campaign, url=url, format="discord", types=None, digest=True)
    live_clock.set_clock(tracker, campaign, enabled=True, rate=2, stop_at_rolls=True)
    live_clock.catch_up(tracker, campaign, lambda: Uptime("boot", 100))
    token, page = club.all(f"{club.c}/tokens")[-1], club.post(f"{club.c}/links", {"kind": "club"})
    signed_in = sessions.redeem(tracker, sessions.invitation_code(tracker, campaign.key, token["id"]), None)
    return {
        "token": player.token,
        "cookie": {cookie_for(club.campaign): signed_in.secret},
        "link": club.post(f"{club.c}/links", {})["url"],
        "public": [page["url"], *page["feeds"].values()],
        "arrangements": arrangements(club),
    }


def freeze(release, tests):
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder) / "club.db"
        with closing(Tracker(db, chance=seeded_chance(1))) as tracker:
            app = create_app(Settings(db=db, owner_token=OWNER_TOKEN), tracker)
            club = Club(app.test_client()).new_campaign("aerni")
            expected = play(club, tests) | arrange(club, tracker)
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
    freeze(Path(__file__).parent / f"release-{int(sys.argv[1])}", sys.argv[2:])
