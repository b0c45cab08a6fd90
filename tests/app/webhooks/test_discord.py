import re
from datetime import datetime, timedelta

import pytest

from app.webhooks.discord_text import as_text, cut, from_markdown


def said(receiver):
    return [each.json["content"] for each in receiver.received]


@pytest.fixture
def turning(laptop, receiver):
    """The advance in which Vex turns, once it has been announced."""
    laptop.club.act("survivor.add", name="Vex")
    laptop.hook(receiver.url + "?thread_id=7", "discord")
    laptop.club.act("survivor.bite", survivor="vex")
    advance = laptop.club.act("clock.advance", hours=1, dice={"infection:vex": [1]})["action"]
    laptop.tick()
    return advance


def test_a_turning_is_told_in_words_and_pings_nobody(receiver, turning):
    [got] = receiver.received
    assert "Vex has turned." in got.json["content"].splitlines()
    assert "clock" not in got.json["content"]
    assert got.json["allowed_mentions"] == {"parse": []}
    assert got.path == "/hook?thread_id=7&wait=true"


def test_a_correction_is_announced_once_with_the_fates_that_it_changes(laptop, receiver, turning):
    laptop.club.correct(
        {"op": "dice", "action": turning, "dice": {"infection:vex": [6]}}, reason="Cocked die."
    )
    laptop.tick()
    laptop.tick(seconds=1)

    [_, correction] = said(receiver)
    assert correction.endswith("Cocked die. Vex is now alive, not turned.")
    assert "\n" not in correction


def test_a_backlog_is_packed_into_messages_that_fit_with_nothing_lost(laptop, receiver):
    laptop.hook(receiver.url, "discord")
    notes = [f"{number} {'🧟' * 40}" for number in range(130)]
    laptop.club.post("batches", {"actions": [{"type": "note", "text": text} for text in notes]})
    laptop.tick()

    assert all(len(message.encode("utf-16-le")) <= 2 * 2000 for message in said(receiver))
    assert len(said(receiver)) < 10
    assert "\n".join(said(receiver)).splitlines() == [f"Note: {text}" for text in notes]


@pytest.mark.parametrize(
    ("sentence", "shown"),
    [
        ("@everyone <@12> run", "@\u200beveryone \\<@12\\> run"),
        ("**Vex** ||dies||", "\\*\\*Vex\\*\\* \\|\\|dies\\|\\|"),
        ("[map](https://a.example)", "\\[map\\](<https://a.example>)"),
        (
            "See https://a.example/@ann/club_night_2?a=*b*&c[]=1#x.",
            "See <https://a.example/@ann/club_night_2?a=*b*&c[]=1#x>.",
        ),
        ("(https://a.example/Hive_(city)), _then_", "(<https://a.example/Hive_(city)>), \\_then\\_"),
        ("https://a.example><@&1> ann@a.example", "<https://a.example>\\>\\<@&1\\> ann@a.example"),
        ("x" * 1980 + " https://a.example/club_night", "x" * 1980 + " …"),
        ("# Vex\n> hides", "\\# Vex \\> hides"),
        ("1. Platoon", "1\\. Platoon"),
        ("x" * 2001, "x" * 1999 + "…"),
        ("🧟" * 1001, "🧟" * 999 + "…"),
    ],
    ids=range(11),
)
def test_a_users_text_stays_text(sentence, shown):
    assert cut(as_text(sentence), 2000) == shown


def test_markdown_keeps_its_shape_and_hides_no_link():
    written = "## The crane\nIt **fell** on <@1>.\n\n- one\n- [map](https://a.example/a_b)\n\n2. ||two||"
    assert from_markdown(written) == (
        "**The crane**\nIt **fell** on \\<@1\\>.\n\n- one\n- map (<https://a.example/a_b>)\n\n"
        "2. \\|\\|two\\|\\|"
    )


@pytest.mark.parametrize("path", ["webhooks/12/a-b_c", "v6/webhooks/12/a-b_c/", "v9/webhooks/12/a-b_c/slack"])
def test_any_copied_url_goes_to_version_10_with_the_agent_that_discord_asks_for(laptop, receiver, path):
    laptop.send_test(laptop.hook(f"http://bot.example:{receiver.port}/api/{path}?thread_id=7", "discord"))
    [got] = receiver.received
    assert got.path == "/api/v10/webhooks/12/a-b_c?thread_id=7&wait=true"
    assert re.match(r"DiscordBot \(https://\S+, [\d.]+\)", got.headers["User-Agent"])


def test_a_rate_limit_is_waited_out_and_is_no_failure(laptop, receiver):
    hook = laptop.hook(receiver.url, "discord")
    receiver.answer(429, {"Retry-After": "60"}, b'{"retry_after": 1.25}')
    laptop.take_notes(1)
    laptop.tick()
    laptop.tick(seconds=1.2)
    assert (len(said(receiver)), laptop.look(hook)["failures"]) == (1, 0)
    assert datetime.fromisoformat(laptop.look(hook)["retry_at"]) == laptop.now + timedelta(seconds=0.8)
    laptop.tick(seconds=0.1)
    assert said(receiver) == ["Note: Quiet."] * 2


def test_it_waits_once_its_allowance_is_used_up(laptop, receiver):
    laptop.hook(receiver.url, "discord")
    receiver.answer(200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1.5"})
    for sent in (1, 1, 2):
        laptop.take_notes(1)
        laptop.tick(seconds=1)
        assert len(said(receiver)) == sent


def test_a_line_that_discord_always_refuses_is_named_and_the_rest_goes_on(laptop, receiver):
    hook, receiver.refuses = laptop.hook(receiver.url, "discord"), b"Blast"
    for text in ("One.", "Blast it.", "Three.", "Four."):
        laptop.club.act("note", text=text)
    laptop.tick()

    assert [each for each in said(receiver) if "Blast" not in each] == [
        "Note: One.",
        "Discord would not show event 3. It is in the tracker's log.",
        "Note: Three.\nNote: Four.",
    ]
    assert laptop.look(hook).items() >= {"status": "active", "behind": 0}.items()


def test_a_channel_that_refuses_everything_misses_nothing(laptop, receiver):
    hook, receiver.refuses = laptop.hook(receiver.url, "discord"), b"content"
    laptop.take_notes(2)
    laptop.tick()
    assert laptop.look(hook).items() >= {"status": "retrying", "behind": 2}.items()

    receiver.refuses = None
    laptop.tick(seconds=5)
    assert said(receiver)[3:] == ["Note: Quiet.\nNote: Quiet."]


@pytest.mark.parametrize(
    ("status", "code", "advice"),
    [
        (401, 50027, "Copy the channel's webhook URL again"),
        (403, 50013, "permissions"),
        (404, 10015, "gone"),
        (400, 10003, "no such channel or thread"),
        (400, 160005, "Unlock it"),
        (400, 220001, "?thread_id="),
    ],
)
def test_a_lasting_refusal_stops_with_advice_and_a_new_url_misses_nothing(
    laptop, network, status, code, advice
):
    old, new, club = network.receiver(), network.receiver(), laptop.club
    hook = laptop.hook(old.url, "discord")
    old.answer(status, body=b'{"message": "Their words", "code": %d}' % code)
    for text in ("One.", "Two."):
        club.act("note", text=text)
        laptop.tick(hours=2)
    seen = laptop.look(hook)
    assert (len(said(old)), seen["status"], seen["retry_at"]) == (1, "stopped", None)
    assert (advice in seen["last_result"]["detail"], "Their words" in str(seen)) == (True, False)

    club.send("PATCH", f"{club.c}/webhooks/{hook['id']}", {"url": new.url})
    laptop.tick()
    assert said(new) == ["Note: One.\nNote: Two."]


def test_an_undo_says_what_was_taken_back_and_says_it_only_once(laptop, receiver):
    laptop.hook(receiver.url, "discord")
    notes = [laptop.club.act("note", text=text)["action"] for text in ("First.", "Second.")]
    laptop.tick()
    for note in reversed(notes):
        laptop.club.correct({"op": "drop", "action": note})
        laptop.tick()
    [_, one, other] = said(receiver)
    assert one.endswith("Taken back: Note: Second.")
    assert other.endswith("Taken back: Note: First.")
    assert "Second" not in other


def test_a_quiet_channel_is_not_told_what_it_never_heard_of(laptop, receiver):
    laptop.hook(receiver.url, "discord", types=["survivor.turned"])
    laptop.club.correct({"op": "drop", "action": laptop.club.act("note", text="Ambush.")["action"]})
    laptop.tick()
    [correction] = said(receiver)
    assert "Ambush" not in correction


def test_a_channels_own_link_is_refused(laptop):
    refusal = laptop.hook("https://discord.com/channels/1/2", "discord", expect=422)
    assert "Integrations" in refusal["errors"]["url"][0]


def test_discords_url_is_refused_with_the_other_format(laptop, network):
    refusal = laptop.hook("https://discord.com/api/webhooks/1/a", "cloudevents", expect=422)
    assert (list(refusal["errors"]), network.lookups) == (["format"], [])


def test_an_adoption_tells_what_main_loses_and_not_what_only_the_what_if_had(laptop, receiver):
    laptop.hook(receiver.url, "discord")
    shared = laptop.club.act("note", text="Shared.")["action"]
    other = laptop.club.fork("other")
    laptop.take_notes(9, other)
    for action in (other.act("note", text="Private.")["action"], shared):
        other.correct({"op": "drop", "action": action})
    other.post("adopt", {})
    laptop.tick()
    told = "\n".join(said(receiver))
    assert (told.count("Taken back: Note: Shared."), "Private" in told) == (1, False)
