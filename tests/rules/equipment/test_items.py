"""Packs, and items on their way to and from the stash."""

import pytest

from tests.support.game import Game

ITEMS = {"medkit": {"name": "First aid kit", "use": [{"treat": 1}, {"heal": 1}, {"mark": "Stitches"}]}}


@pytest.fixture
def game():
    game = Game(items=ITEMS)
    return game.survivor("vex", party="Dockers", profile={"w": 3}).survivor("orla", party="Dockers")


def pack(game, id="vex"):
    return game.state["survivors"][id]["items"]


def stash(game):
    return game.campaign.world.stash("Dockers").items


def test_any_name_will_do_and_is_found_however_it_is_typed(game):
    for name in ("Lab key", " lab   KEY", "lab-key", "Ключ 1", "Нож 1", "first aid KIT", "medkit"):
        game.do("item.add", survivor="vex", item=name)
    assert pack(game) == {"lab-key": 3, "ключ-1": 1, "нож-1": 1, "medkit": 2}
    assert game["vex"].items["lab-key"].name == "Lab key"
    game.do("item.remove", survivor="vex", item="LAB KEY", count=3)
    assert "lab-key" not in pack(game)


def test_nobody_parts_with_more_than_they_have(game):
    game.do("item.add", survivor="vex", item="Rope", count=2)
    assert "has only 2" in game.refused("item.give", survivor="vex", item="rope", to="orla", count=3).detail
    assert game.refused("item.remove", survivor="orla", item="Rope").detail == "Orla has no Rope."
    assert game.refused("item.give", survivor="vex", item="rope", to="vex").field == "to"
    game.do("item.give", survivor="vex", item="rope", to="orla")
    assert pack(game) == pack(game, "orla") == {"rope": 1}


def test_a_stash_keeps_items_by_name_and_a_pack_by_id(game):
    game.do("stash.add", item="medkit", count=3)
    game.do("stash.take", survivor="vex", item="First Aid Kit", count=2)
    assert (stash(game), pack(game)) == ({"First aid kit": 1}, {"medkit": 2})
    game.do("stash.put", survivor="vex", item="medkit")
    assert (stash(game), pack(game)) == ({"First aid kit": 2}, {"medkit": 1})
    assert game.refused("stash.take", survivor="vex", armour=5, count=2).field == "count"
    game.do("battle.start", battle="b")
    assert "until the battle ends" in game.refused("stash.take", survivor="vex", item="medkit").detail


def test_a_turned_survivors_pack_is_taken_from_the_body_once_it_lies_still(game):
    game.do("item.add", survivor="vex", item="Lab key")
    game.do("survivor.set", survivor="vex", status="turned", reason="So.", dice={"decay:vex": [3]})
    game.do("battle.start", battle="b")
    taking = {"survivor": "vex", "item": "Lab key", "to": "orla"}
    assert game.refused("item.give", **taking).rule == "I5"
    game.do("zombies.destroy", zombies="vex", by="orla")
    [taken] = game.do("item.give", **taking)
    assert (taken.from_body, pack(game), pack(game, "orla")) == (True, {}, {"lab-key": 1})


def test_a_recruit_and_a_sheets_row_bring_items(game):
    game.survivor("kell", items={"Rope": 2})
    rows = [
        {"survivor": "vex", "items": ["Rope", "rope", "medkit"]},
        {"survivor": "kell", "items": {"rope": 3}},
    ]
    game.do("battle.report", rows=rows)
    assert (pack(game), pack(game, "kell")) == ({"rope": 2, "medkit": 1}, {"rope": 5})


def test_a_medkit_is_one_action_and_comes_from_the_stash_only_between_battles(game):
    game.do("survivor.wound", survivor="vex")
    game.do("survivor.bite", survivor="vex")
    game.do("stash.add", item="medkit", count=2)
    game.do("item.use", survivor="orla", item="medkit", on="vex")
    assert (game["vex"].wounds, game["vex"].infection.treatment) == (3, 1)
    assert (stash(game), pack(game, "orla")) == ({"First aid kit": 1}, {})
    game.do("item.add", survivor="orla", item="medkit")
    game.do("battle.start", battle="b")
    game.do("item.use", survivor="orla", item="medkit")
    assert game.refused("item.use", survivor="orla", item="medkit").detail == "Orla has no First aid kit."


def test_an_item_is_the_same_one_when_it_is_later_defined_renamed_or_removed(game):
    game.do("item.add", survivor="vex", item="Combat stimms", count=3)
    game.do(
        "rules.set", house_rules={"items": {"stimm": {"name": "Combat Stimms", "use": [{"mark": "Wired"}]}}}
    )
    game.do("item.use", survivor="vex", item="stimm")
    assert [each.name for each in game["vex"].marks] == ["Wired"]
    game.do("stash.add", item="medkit")
    game.do("rules.set", house_rules={"items": {"stimm": None, "medkit": {"name": "Trauma kit"}}})
    game.do("item.use", survivor="vex", item="combat stimms")
    assert (len(game["vex"].marks), pack(game)) == (1, {"combat-stimms": 1})
    game.do("stash.take", survivor="orla", item="Trauma kit")
    assert pack(game, "orla") == {"medkit": 1}


def test_an_item_does_nothing_lasting_in_an_exhibition_and_comes_back(game):
    game.do("item.add", survivor="vex", item="medkit")
    game.do("survivor.bite", survivor="vex")
    before = game["vex"]
    game.do("battle.start", battle="b", stakes="exhibition")
    game.do("survivor.wound", survivor="vex")
    game.do("item.use", survivor="vex", item="medkit")
    assert (game["vex"].wounds, pack(game)) == (3, {})
    game.do("battle.end", battle="b")
    after = game["vex"]
    assert (after.items, after.marks, after.infection) == (before.items, (), before.infection)


def test_packs_are_as_they_were_after_an_exhibition(game):
    game.do("item.add", survivor="vex", item="Rope")
    game.do("battle.start", battle="b", stakes="exhibition")
    game.do("item.give", survivor="vex", item="Rope", to="orla")
    game.do("item.add", survivor="vex", item="Gold")
    game.do("battle.end", battle="b")
    assert (pack(game), pack(game, "orla")) == ({"rope": 1}, {})


def test_an_item_that_finds_nothing_to_do_is_warned_of(game):
    game.do("rules.set", house_rules={"items": {"gauze": {"name": "Gauze", "use": [{"heal": 1}]}}})
    for item, warned in ("Gauze", True), ("Rope", False):
        game.do("item.add", survivor="vex", item=item)
        game.do("item.use", survivor="vex", item=item)
        assert bool(game.last.warnings) is warned
