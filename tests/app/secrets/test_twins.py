"""Two campaigns differ only in their secrets. Whatever an outsider asks, both must give the same answer."""

import os
import re
import shutil
from contextlib import ExitStack, closing
from dataclasses import replace
from email.message import Message
from itertools import chain, count

import pytest

from app.api import shared_page
from app.context import Context
from app.services import branch_reader, masks
from app.services.branch_reader import OUTSIDER
from app.services.sight import Sight
from app.services.tokens import Role
from app.services.tracker import Tracker
from app.settings import Settings
from app.webhooks import delivery, guard, transport
from app.webhooks.hooks import HOOKS
from tests.support.club import CLUB_NIGHT, OWNER_TOKEN, Club, seeded_chance
from tests.support.outsiders import CAMPAIGN, Question, Questions
from tests.support.pages import members_browser
from tests.support.past import drop, restore
from tests.support.twins import HOUSE_RULES, twin_requests

SEEDS = range(int(os.environ.get("INFESTATION_SEEDS", "1")))
# Hashes, and the ids of tokens and the like. Action ids, times and seqs are made to agree, and are compared.
RANDOM = re.compile(r"\b([0-9a-f]{64}|[0-9a-f]{32}|[0-9a-f]{16})\b")
WEBHOOKS = [*({"format": each} for each in delivery.FORMATS), {"format": "discord", "digest": True}]


class Twin:
    """A database of its own behind the one application."""

    def __init__(self, app, tracker, requests):
        self.app, self.tracker, ids = app, tracker, count(1)
        tracker.new_action_id = lambda: f"{next(ids):021x}"
        settings = Settings(db=tracker.db.path, owner_token=OWNER_TOKEN, allow_private_webhooks=True)
        self.context = app.extensions["infestation"] = Context(settings, tracker)
        self.gm = gm = Club(app.test_client()).new_campaign("twin", house_rules=HOUSE_RULES)
        for kind in WEBHOOKS:
            gm.post(f"{gm.c}/webhooks", {"url": "https://bot.example/hook", **kind})
        gm.post("batches", {"actions": requests[:4]})
        gm.fork("early")
        gm.post("batches", {"actions": requests[4:]})
        sheet = next(each for each in gm.all("actions", type="battle.report"))
        for change in (drop, restore):
            gm.correct(change(sheet["id"]), on_conflict="skip", reason=str(sheet["request"]))
        gm.fork("the-gms")
        self.actions = gm.all("actions", limit=1000)
        self.links = [gm.post(f"{gm.c}/links", {"battle": id})["url"] for id in (None, "alley", "raid")]
        public = gm.post(f"{gm.c}/links", {"kind": "club"})
        self.links += [public["url"], *public["feeds"].values()]
        self.tokens = {
            "rival": gm.as_("player", "Bo").token,
            "viewer": gm.as_("viewer").token,
            "bot": gm.as_("gm").token,
        }
        self.browsers = {
            "rival": members_browser(app, gm, "player", "Bo"),
            "viewer": members_browser(app, gm, "viewer"),
        }

    def answer(self, who, question):
        self.app.extensions["infestation"], self.tracker.chance = self.context, seeded_chance(1)
        if who == "stranger":
            reply = self.gm.client.get(self.links[question])
            reply.data = reply.data.replace(self.links[question].partition("key=")[2].encode(), b"")
        elif who == "webhook":
            return self._delivered(question)
        elif question.path.startswith("/api/"):
            reply = self.gm.client.open(
                question.path,
                method=question.method,
                query_string=question.query | ({"as": "Bo"} if who == "bot" else {}),
                json=question.body,
                headers={"Authorization": f"Bearer {self.tokens[who]}"},
            )
        else:
            reply = self.browsers[who].get(question.path, query_string=question.query)
        assert reply.status_code < 500, (who, question, reply.text)
        text = reply.get_data().decode(errors="replace")
        return reply.status_code, RANDOM.sub("", re.sub(r'(name="csrf[^>]*)>', "", text))

    def _delivered(self, index):
        sent = []

        def post(connection, headers, body):
            sent.append(body.decode())
            return transport.Response(204, Message(), b"")

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(transport.Connection, "post", post)
            list(delivery.deliver(self.context, HOOKS.where(self.tracker.db, "1")[index].key))
        assert sent
        return 204, RANDOM.sub("", "\n".join(sent))


@pytest.fixture
def twins(app, tmp_path, empty_database, monkeypatch):
    monkeypatch.setattr(guard, "resolve", lambda host, port: ["127.0.0.1"])
    with ExitStack() as stack:

        def make(seed):
            for n, requests in enumerate(twin_requests(seed)):
                path = shutil.copyfile(empty_database, tmp_path / f"twin-{n}.db")
                tracker = Tracker(path, chance=seeded_chance(1), clock=lambda: CLUB_NIGHT)
                yield Twin(app, stack.enter_context(closing(tracker)), requests)

        yield lambda seed: list(make(seed))


def questions_of(who, actions):
    main, own = Questions(actions), Questions(actions, "bos")
    if who == "stranger":
        return range(7)
    if who == "webhook":
        return range(len(WEBHOOKS))
    if who == "viewer":
        others = (main.actions(path) for path in main.routes_for_actions() if path != "actions")
        return chain(main.reads(), main.pages(), *others, main.imaginings(), main.writes())
    if who == "bot":
        # A bot has no pages. It also opens a what-if, on which its player may take any action.
        fork = Question("POST", f"{CAMPAIGN}/branches", body={"id": "bos", "changes": [drop(main.first)]})
        reads = (each for each in chain(own.reads(), main.reads()) if each.path.startswith(CAMPAIGN))
        return chain([fork], main.imaginings(), reads, own.imaginings(), own.actions())
    return chain(main.reads(), main.pages(), main.actions(preview="true"), main.imaginings(), main.writes())


def first_difference(pair, who):
    """Also sends for real each action whose preview is refused, since that cannot end the secret."""
    answered = 0
    for question in questions_of(who, pair[0].actions):
        one, other = (twin.answer(who, question) for twin in pair)
        answered += one[0] < 300
        if (
            one == other
            and one[0] >= 400
            and question.path.endswith("/actions")
            and question.method == "POST"
            and question.query
        ):
            one, other = (twin.answer(who, question._replace(query={})) for twin in pair)
        if one != other:
            at = next((n for n, (a, b) in enumerate(zip(one[1], other[1], strict=False)) if a != b), 0)
            return question, *((status, text[max(0, at - 200) : at + 200]) for status, text in (one, other))
    assert answered >= {"stranger": 7, "webhook": 2, "bot": 150}.get(who, 100)
    return None


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("who", ["rival", "viewer", "bot", "stranger", "webhook"])
def test_an_outsider_cannot_tell_the_twins_apart(twins, who, seed):
    assert first_difference(twins(seed), who) is None


MASKS = {
    "of the state": (Sight, "state", lambda self, state, *_: state, "rival"),
    "of a link": (shared_page, "OUTSIDER", replace(OUTSIDER, role=Role.GM), "stranger"),
    "of events": (branch_reader, "masked", lambda logged, hidden: logged, "webhook"),
    "of requests": (masks, "without_secrets", lambda record, hidden: record, "viewer"),
    "of a what-if": (masks.SeenHistory, "seen", lambda self, entry: entry, "bot"),
}


@pytest.mark.parametrize("mask", MASKS)
def test_the_twins_differ_without_a_mask(twins, monkeypatch, mask):
    *where, who = MASKS[mask]
    monkeypatch.setattr(*where)
    assert first_difference(twins(0), who)
