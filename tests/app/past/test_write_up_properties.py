"""What must hold of write-ups and their pictures, which are in no state for random play to draw on."""

import pytest

from tests.support.moves.season import SEASON
from tests.support.past import drop, restore
from tests.support.photos import upload
from tests.support.random_past import CAMPAIGNS, play_random, random_change
from tests.support.secrets import hide_bite

STEPS = ["write", "write", "edit", "withdraw", "correct", "adopt"] * 4


def standing(requests):
    """Each write-up's text and pictures, from the requests that stand, by their actions' ids."""
    found = {}
    for id, request in requests.items():
        target = request.get("write_up", id)
        if request["type"] == "write_up.withdraw":
            found.pop(target, None)
        elif target == id or target in found:
            found[target] = (request["text"], request["pictures"])
    return found


def shown(club):
    return [(each["text"], each["pictures"]) for each in club.get("battles/raid")["write_ups"]]


@pytest.mark.parametrize("seed", [seed for mode, seed in CAMPAIGNS if mode == SEASON])
def test_everyone_reads_the_write_ups_that_stand_however_the_past_is_changed(club, seed):
    club = club.new_campaign("random")
    rng = play_random(club, SEASON, seed, length=20)
    earlier = [random_change(rng, club, SEASON)[0]]
    club.act("survivor.add", id="vex", name="Vex", player="Cy")
    club.act("battle.start", battle="raid", survivors=["vex"])
    hide_bite(club)
    zed, pictures = club.as_("player", "Zed"), [upload(club)["id"]]
    sent, dropped, now = {}, set(), {}

    for round, drawn in enumerate(rng.sample(STEPS, len(STEPS))):
        request = {
            "type": "battle.write_up",
            "text": f"Take {round}.",
            "pictures": pictures[: rng.randrange(2)],
        }
        step = drawn if now else "write"
        if step == "withdraw":
            request = {"type": "write_up.withdraw"}
        if step in ("edit", "withdraw"):
            request["write_up"] = rng.choice(list(now))
        if step in ("correct", "adopt"):
            id = rng.choice(list(sent))
            changes, earlier = [*earlier, (restore if id in dropped else drop)(id)], []
            dropped ^= {id}
            if step == "correct":
                club.correct(*changes, on_conflict="skip")
            else:
                club.fork(f"round-{round}", changes=changes).post("adopt", {"on_conflict": "skip"})
        else:
            sent[zed.post("actions", request | {"battle": "raid"})["action"]] = request

        now = standing({id: each for id, each in sent.items() if id not in dropped})
        assert shown(club) == shown(zed) == list(now.values()), (round, step)
