import pytest

from app.heavy import queue
from rules.odds.turning import search

SHOT = {"shooter": "vex", "weapon": "autogun", "target": "mob", "range": 20}
MAULING = [{"attacker": "mob", "target": "orla"}]


@pytest.fixture(autouse=True)
def nothing_is_kept(monkeypatch):
    """Some tests change the search, and then ask the same again."""
    monkeypatch.setattr(queue, "MAX_KEPT", 0)


@pytest.fixture
def raid(club):
    club.act("survivor.add", id="vex", name="Vex", weapons=["autogun"])
    club.act("survivor.add", id="orla", name="Orla")
    club.act("battle.start", battle="raid")
    club.act("zombies.add", id="mob", name="Mob", stage="necrotic", battle="raid")
    return club


def points(club, **query):
    return club.get("battles/raid/turning-points", **query)["items"]


def test_the_ammo_roll_is_told_with_its_chance_and_opens_as_a_what_if(raid):
    shot = raid.act("shoot", **SHOT, dice={"to_hit": [6], "to_wound": [1], "ammo": [2]})

    ammo = next(each for each in points(raid.as_("viewer")) if each["roll"] == "ammo")

    assert ammo["text"] == (
        "In turn 1, Vex rolled 2 to keep the autogun firing. "
        "On 4 or more (1 in 2), Vex would not have run dry."
    )
    assert (ammo["chance"], ammo["face"], ammo["faces"], ammo["exact"]) == ("1/2", 2, [4, 5, 6], True)
    assert ammo["changes"] == [{"op": "dice", "action": shot["action"], "dice": {"ammo": [4]}}]
    lucky = raid.fork("lucky", changes=ammo["changes"])
    assert lucky.state()["survivors"]["vex"]["weapons"]["autogun"]["status"] == "ready"


def test_dice_that_were_never_rolled_are_weighed_and_a_change_reaches_later_actions(raid):
    raid.act("shoot", **SHOT, dice={"to_hit": [5], "to_wound": [2]})
    raid.act("fight", attacks=MAULING, dice={"to_hit:mob": [4], "to_wound:mob": [6]})
    raid.act("battle.end", battle="raid")
    head = raid.head

    found = points(raid)

    # A death weighs 4, a bite 2 and running dry 1. A wound gets past a 5+ save and Z3 1 time in 3.
    assert [(each["roll"], each["faces"], each["impact"]) for each in found] == [
        ("to_hit:mob", [6], 6),
        ("to_wound:mob", [1, 2, 3], 4),
        ("to_wound", [5, 6], pytest.approx(4 / 3)),
        ("to_hit", [6], 0.5),
    ]
    assert found[2]["effects"] == [
        {
            "model": "orla",
            "name": "Orla",
            "fate": "died",
            "happens": False,
            "p": pytest.approx(1 / 3, abs=1e-6),
        }
    ]
    assert found[2]["text"].endswith("Orla might have lived (33%).")
    assert raid.head == head


def test_faces_that_lead_to_the_same_fates_count_together(raid):
    raid.act("survivor.bite", survivor="orla")
    raid.act("fight", attacks=MAULING, dice={"to_hit:mob": [4], "to_wound:mob": [6]})

    hit = next(each for each in points(raid) if each["roll"] == "to_hit:mob")

    # A miss spares her, and so does a 6: it is a bite and no wound, and she has been bitten already.
    assert (hit["faces"], hit["chance"]) == ([1, 2, 3, 6], "2/3")
    assert hit["text"].endswith("On 1, 2, 3 or 6 (2 in 3), Orla would have lived.")


def test_like_dice_are_told_apart_and_a_survivor_is_named_once(raid):
    raid.act("zombies.add", id="pair", name="The pair", stage="necrotic", count=2, battle="raid")
    attacks = [{"attacker": "pair", "target": "orla"}]
    raid.act("fight", attacks=attacks, dice={"to_hit:pair": [4, 4], "to_wound:pair": [1, 6]})

    assert points(raid)[0]["text"] == (
        "In turn 1, The pair rolled 4 to hit Orla (die 2 of 2). "
        "On 6 (1 in 6), Orla would have lived and would have been bitten."
    )


def test_past_the_depth_the_answer_is_sampled_and_is_the_same_each_time(raid):
    raid.act("zombies.add", id="horde", stage="necrotic", count=9, battle="raid")
    first = raid.act("fight", attacks=MAULING, dice={"to_hit:mob": [4], "to_wound:mob": [1]})
    swarm = [{"attacker": "horde", "target": "orla"}, {"attacker": "mob", "target": "vex"}]
    later = raid.act("fight", attacks=swarm, dice={"to_hit:mob": [1], "to_hit:horde": [1] * 9})
    # Now Orla dies first, so the horde never gets to roll.
    raid.correct(
        {"op": "dice", "action": first["action"], "dice": {"to_wound:mob": [6]}},
        {"op": "dice", "action": later["action"], "dice": {"to_hit:horde": []}},
    )

    found = points(raid)

    spared = next(each for each in found if each["roll"] == "to_wound:mob")
    [lives] = [effect["p"] for effect in spared["effects"] if effect["fate"] == "died"]
    # Nine attacks, each of which kills 1 time in 6.
    assert not spared["exact"] and lives == pytest.approx((5 / 6) ** 9, abs=0.15)
    assert found == points(raid) == points(raid.fork("twin"))


def test_a_die_that_looked_weightier_than_it_is_gives_way_to_the_next(raid, monkeypatch):
    raid.act("shoot", **SHOT, dice={"to_hit": [5], "to_wound": [2]})
    raid.act("fight", attacks=MAULING, dice={"to_hit:mob": [4], "to_wound:mob": [6]})
    truth, follow = points(raid)[0], search._Search._follow

    def flattering(self, first, alternatives, effort, last_step):
        ending = follow(self, first, alternatives, effort, last_step)
        is_the_shot = self._weighings[first].played.entry.record.request["type"] == "shoot"
        if is_the_shot and effort == search.ROUGH:
            return search.Ending(dict.fromkeys(ending.changed, 9), exact=False)
        return ending

    monkeypatch.setattr(search._Search, "_follow", flattering)
    monkeypatch.setattr(search, "RANKED", 1)

    assert points(raid) == [truth]


def test_only_what_stands_in_that_battle_counts(raid):
    undone = raid.act("fight", attacks=MAULING, dice={"to_hit:mob": [4], "to_wound:mob": [6]})
    raid.correct({"op": "drop", "action": undone["action"]})
    raid.act("survivor.add", id="pim", name="Pim")
    raid.act("zombies.add", id="strays", stage="necrotic")
    raid.act("fight", attacks=[{"attacker": "strays", "target": "pim"}], dice={"to_hit:strays": [1]})
    raid.act("turn.next", battle="raid")

    assert points(raid) == []
    assert points(raid, at=undone["head"])[0]["action"] == undone["action"]


def test_no_such_battle_and_too_long_a_battle_are_refused(raid, monkeypatch):
    raid.get("battles/nowhere/turning-points", expect=404)
    monkeypatch.setattr(search, "MAX_ACTIONS", 1)
    assert raid.get("battles/raid/turning-points", expect=413)["code"] == "too_large"
    monkeypatch.setattr(search, "MAX_ACTIONS", 9)
    monkeypatch.setattr(search, "MAX_SIZE", 1)
    raid.act("fight", attacks=MAULING)
    assert "steps" in raid.get("battles/raid/turning-points", expect=413)["detail"]


def test_a_search_that_runs_out_of_steps_says_so_and_has_the_plainest_turning_point(raid, monkeypatch):
    raid.act("shoot", **SHOT, dice={"to_hit": [5], "to_wound": [2]})
    raid.act("fight", attacks=MAULING, dice={"to_hit:mob": [4], "to_wound:mob": [6]})
    raid.act("battle.end", battle="raid")
    assert raid.get("battles/raid/turning-points")["complete"]
    monkeypatch.setattr(search, "ROUGH", search.ROUGH._replace(steps=0))

    found = raid.get("battles/raid/turning-points")

    assert not found["complete"]
    assert [(each["roll"], each["faces"]) for each in found["items"]] == [("to_hit:mob", [6])]
