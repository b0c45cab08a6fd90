import threading
from datetime import UTC, datetime, timedelta

import pytest
from cloudevents.core.bindings.http import HTTPMessage, from_structured_event
from standardwebhooks import Webhook, WebhookVerificationError

from app.webhooks import delivery, transport
from tests.support.background import refusing_writes
from tests.support.processes import eventually


def seqs(receiver):
    return [each.json["data"]["seq"] for each in receiver.received]


def test_an_event_arrives_as_a_cloudevent_signed_as_a_standard_webhook(laptop, receiver, monkeypatch):
    class Today(datetime):
        @classmethod
        def now(cls, tz=None):
            return laptop.now

    # The library refuses a timestamp that is five minutes from its own clock's.
    monkeypatch.setattr("standardwebhooks.webhooks.datetime", Today)
    hook, other = laptop.hook(receiver.url), laptop.hook("https://elsewhere.example/")
    [event] = laptop.club.act("note", text="Zoë hears 🧟")["events"]
    laptop.tick()

    [got] = receiver.received
    assert Webhook(hook["secret"]).verify(got.body, got.headers)["data"] == event
    with pytest.raises(WebhookVerificationError):
        Webhook(other["secret"]).verify(got.body, got.headers)
    cloud = from_structured_event(HTTPMessage(got.headers, got.body))
    assert (cloud.get_type(), cloud.get_id()) == ("note.added", got.headers["webhook-id"])
    assert cloud.get_source() == "/api/v1/campaigns/aerni/branches/main"
    assert cloud.get_extension("sequence") == "000000000002"
    assert got.headers["Content-Type"].startswith("application/cloudevents+json")


def test_a_hook_is_sent_each_later_event_once_and_in_order(laptop, receiver):
    laptop.take_notes(2)
    hook = laptop.hook(receiver.url)
    laptop.take_notes(12)
    laptop.tick()
    laptop.tick(seconds=1)

    assert seqs(receiver) == list(range(4, 16))
    assert laptop.look(hook).items() >= {"status": "active", "cursor": 15, "behind": 0}.items()


def test_a_failure_backs_off_across_a_restart_and_the_retry_keeps_its_id(laptop, receiver):
    hook = laptop.hook(receiver.url)
    receiver.answer(500, times=2)
    laptop.take_notes(2)

    laptop.tick()
    laptop.tick(seconds=4)
    assert seqs(receiver) == [2]
    laptop.tick(seconds=1)
    seen = laptop.look(hook)
    assert (seen["status"], seen["failures"], seen["last_result"]["status"]) == ("retrying", 2, 500)
    assert datetime.fromisoformat(seen["retry_at"]) == laptop.now + timedelta(seconds=15)

    laptop.restart()
    laptop.tick(seconds=14)
    assert seqs(receiver) == [2, 2]
    laptop.tick(seconds=1)
    assert seqs(receiver) == [2, 2, 2, 3]
    tries = [each.headers for each in receiver.received[:3]]
    assert len({each["webhook-id"] for each in tries}) == 1
    times = [int(each["webhook-timestamp"]) for each in tries]
    assert [time - times[0] for time in times] == [0, 5, 20]


def test_a_wall_clock_that_jumps_back_does_not_strand_a_retry(laptop, receiver):
    laptop.hook(receiver.url)
    receiver.answer(503)
    laptop.take_notes(1)
    laptop.tick()
    laptop.set_wall_clock(days=-400)
    assert seqs(receiver) == [2, 2]


@pytest.mark.parametrize(("header", "wait"), [("40", 40), ("1e99", 3600), ("nan", 5), ("-3", 5), ("soon", 5)])
def test_retry_after_is_heeded_within_reason(laptop, receiver, header, wait):
    hook = laptop.hook(receiver.url)
    receiver.answer(503, {"Retry-After": header})
    laptop.take_notes(1)
    laptop.tick()
    retry_at = datetime.fromisoformat(laptop.look(hook)["retry_at"]).astimezone(UTC)
    assert retry_at == laptop.now + timedelta(seconds=wait)


@pytest.mark.parametrize(("minutes", "wait"), [(10, 600), (-10, 5), (600, 3600)])
def test_retry_after_may_be_a_date(laptop, receiver, minutes, wait):
    hook = laptop.hook(receiver.url)
    receiver.answer(
        429, {"Retry-After": f"{laptop.now + timedelta(minutes=minutes):%a, %d %b %Y %H:%M:%S} GMT"}
    )
    laptop.take_notes(1)
    laptop.tick()
    assert datetime.fromisoformat(laptop.look(hook)["retry_at"]) == laptop.now + timedelta(seconds=wait)


def test_a_backlog_shares_a_connection_and_a_failure_in_it_repeats_only_that_event(
    laptop, network, receiver, monkeypatch
):
    monkeypatch.setattr(delivery, "STEP", 600)
    hook = laptop.hook(receiver.url)
    receiver.answer(200, body=b"ok", times=3)
    receiver.answer(500)
    laptop.take_notes(6)
    laptop.tick()
    assert (laptop.look(hook)["cursor"], len(network.dialled)) == (4, 1)
    laptop.tick(seconds=5)
    assert seqs(receiver) == [2, 3, 4, 5, 5, 6, 7]


def test_a_connection_that_is_dropped_or_left_unread_is_opened_again_at_once(laptop, network, receiver):
    hook = laptop.hook(receiver.url)
    receiver.answers.append(lambda link: link.sendall(b"HTTP/1.1 204 Then gone\r\n\r\n"))
    receiver.answer(200, body=b"x" * (transport.MOST_READ + 1))
    laptop.take_notes(4)
    laptop.tick()
    assert (seqs(receiver), len(network.dialled), laptop.look(hook)["status"]) == ([2, 3, 4, 5], 3, "active")


def test_a_cloudevent_that_is_refused_is_never_passed_over(laptop, receiver):
    laptop.hook(receiver.url)
    receiver.answer(400)
    laptop.take_notes(2)
    laptop.tick()
    laptop.tick(seconds=5)
    assert seqs(receiver) == [2, 2, 3]


def test_nothing_is_sent_while_its_delivery_could_not_be_noted(laptop, receiver):
    laptop.hook(receiver.url)
    laptop.take_notes(1)
    with refusing_writes(laptop.tracker, "UPDATE ON webhooks"):
        laptop.tick(seconds=1)
        laptop.tick(seconds=1)
    laptop.tick(seconds=1)
    assert seqs(receiver) == [2]


def test_410_stops_a_hook_until_a_test_gets_through(laptop, receiver):
    hook = laptop.hook(receiver.url)
    receiver.answer(410)
    laptop.take_notes(1)
    laptop.tick()
    laptop.tick(hours=5)
    assert (laptop.look(hook)["status"], seqs(receiver)) == ("stopped", [2])

    assert laptop.send_test(hook)["ok"]
    laptop.tick()
    assert [each.json["type"] for each in receiver.received] == ["note.added", "webhook.test", "note.added"]


@pytest.mark.parametrize(
    ("format", "answer", "shown"),
    [("cloudevents", 410, "Stopped"), ("discord", 404, "Stopped"), ("cloudevents", 404, "Failing")],
)
def test_a_hook_whose_test_fails_is_not_shown_as_active(laptop, receiver, format, answer, shown):
    hook, club = laptop.hook(receiver.url, format), laptop.club
    receiver.answer(answer)
    laptop.send_test(hook)
    html = club.client.get("/c/aerni/main/webhooks", headers={"Authorization": f"Bearer {club.token}"}).text
    assert shown in html
    assert "Active" not in html


def test_a_receiver_that_hangs_holds_up_neither_play_nor_another_hook(laptop, network, monkeypatch):
    stuck, prompt, release = network.receiver(), network.receiver(), threading.Event()
    monkeypatch.setattr(transport, "TIMEOUT", 600)
    stuck.answers.append(lambda _: release.wait(600))
    laptop.hook(stuck.url)
    laptop.hook(prompt.url)
    laptop.take_notes(1)
    laptop.jobs.tick()
    eventually(lambda: stuck.received)

    laptop.take_notes(1)
    eventually(lambda: laptop.jobs.tick() or len(prompt.received) == 2)
    assert (seqs(stuck), seqs(prompt)) == ([2], [2, 3])
    release.set()


def test_a_receiver_that_trickles_is_cut_off(laptop, receiver, monkeypatch):
    def trickle(link):
        link.sendall(b"HTTP/1.1 ")
        while not done.wait(0.02):
            try:
                link.sendall(b"x")
            except OSError:
                return

    done = threading.Event()
    monkeypatch.setattr(transport, "TIMEOUT", 0.3)
    receiver.answers.append(trickle)
    result = laptop.send_test(laptop.hook(receiver.url))
    done.set()
    assert (result["ok"], result["detail"]) == (False, "The receiver did not answer in time.")


def test_types_narrow_a_hook_but_a_correction_and_its_redone_events_pass(laptop, receiver):
    club = laptop.club
    club.act("survivor.add", name="Vex")
    laptop.hook(receiver.url, types=["survivor.bitten"])
    note = club.act("note", text="Oops")["action"]
    bitten = club.act("survivor.bite", survivor="vex")["head"]
    laptop.take_notes(1)
    club.correct({"op": "drop", "action": note})
    laptop.tick()

    sent = [(each.json["type"], each.json["data"].get("redo_of")) for each in receiver.received]
    assert sent == [("survivor.bitten", None), ("timeline.rewound", None), ("survivor.bitten", bitten)]


def test_forks_what_ifs_previews_and_other_campaigns_send_nothing(laptop, receiver):
    club = laptop.club
    note = club.act("note", text="Before")["action"]
    laptop.hook(receiver.url)
    club.fork("side").act("note", text="On a fork")
    club.fork("what-if", changes=[{"op": "drop", "action": note}])
    club.post("actions", {"type": "note", "text": "Perhaps"}, expect=200, query={"preview": "true"})
    club.new_campaign("other").act("note", text="Elsewhere")
    laptop.tick()
    assert receiver.received == []


@pytest.mark.parametrize("deleted", ["/webhooks/{id}", ""])
def test_deleting_the_hook_or_its_campaign_ends_delivery(laptop, receiver, deleted):
    hook = laptop.hook(receiver.url)
    laptop.take_notes(1)
    assert laptop.club.send("DELETE", laptop.club.c + deleted.format(**hook)).status_code == 204
    laptop.tick()
    assert receiver.received == []


def test_secrets_and_urls_are_never_listed_or_logged(laptop, receiver, caplog):
    caplog.set_level("DEBUG")
    receiver.answer(500, body=b"No route for /hook/hunter2")
    receiver.answers.append(lambda link: link.sendall(b"hunter2\r\n"))
    urls = (f"{receiver.url}/hunter2", f"{receiver.url}?key=hunter2", "https://gone.example/hunter2")
    added = [laptop.hook(url, "discord") for url in urls]
    laptop.take_notes(1)
    laptop.tick()

    listed = laptop.club.get(f"{laptop.club.c}/webhooks")["items"]
    assert [each["last_result"]["ok"] for each in listed] == [False] * 3
    shown = str(listed) + caplog.text
    assert not any(secret in shown for secret in ["hunter2", *(each["secret"] for each in added)])


def test_a_hook_belongs_to_its_campaign_and_its_gms(laptop, receiver):
    hook, club = laptop.hook(receiver.url), laptop.club
    club.as_("player").get(f"{club.c}/webhooks", expect=403)
    club.new_campaign("other").get(f"/campaigns/other/webhooks/{hook['id']}", expect=404)


def test_unknown_types_and_too_many_hooks_are_refused(laptop, receiver):
    assert "types" in laptop.hook(receiver.url, types=["survivor.exploded"], expect=422)["errors"]
    for _ in range(20):
        laptop.hook(receiver.url)
    assert laptop.hook(receiver.url, expect=409)["code"] == "too_many"
