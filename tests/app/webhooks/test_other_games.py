"""Webhooks in the four further games."""

import pytest

from app.webhooks.discord_text import as_text
from events.base import EVENT_TYPES
from tests.support.past import dice
from tests.support.whole_games import WHOLE_GAMES, Table


@pytest.mark.parametrize(("mode", "options", "play"), WHOLE_GAMES)
def test_a_game_and_its_correction_reach_a_bot_and_a_channel(laptop, network, mode, options, play):
    bot, channel, results, digest = (network.receiver() for _ in range(4))
    club, start = laptop.club, laptop.club.head
    laptop.hook(bot.url)
    laptop.hook(channel.url, "discord")
    laptop.hook(digest.url, "discord", digest=True)
    laptop.hook(results.url, "discord", types=["game.won"])

    result, action, faces, _ = play(Table(club, mode, **options))
    laptop.tick()

    events = club.all("events", after=start)
    assert [each.json["data"] for each in bot.received] == events
    assert [each.json["content"] for each in results.received] == [as_text(f"{result}.")]
    lines = "\n".join(each.json["content"] for each in channel.received).splitlines()
    assert lines == [as_text(event["text"]) for event in events if not EVENT_TYPES[event["type"]].BOOKKEEPING]

    [battle] = club.all("battles")
    cards = [card for each in digest.received for card in each.json.get("embeds", ())]
    assert [card["title"] for card in cards] == [battle["name"]] * (battle["status"] == "ended")

    channel.received.clear()
    club.correct(dice(action, faces), reason="Cocked die.", on_conflict="skip")
    laptop.tick(seconds=1)

    [correction] = channel.received
    assert "Cocked die." in correction.json["content"]
    assert bot.received[len(events)].json["type"] == "timeline.rewound"
