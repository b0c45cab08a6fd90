"""A player acts only for their own, a scribe only within their battle, and a deleted campaign for nobody."""

import random
import re
from types import SimpleNamespace

import msgspec
import pytest

from app.api.route import ROUTES
from app.problems import Problem
from app.services.permissions import Permissions
from app.services.tokens import Caller, Role
from app.web.page import PAGES
from rules import engine
from rules.action import ACTIONS, Who
from rules.refusals import Refusal
from tests.support.club import seeded_chance
from tests.support.game import Game
from tests.support.pages import invitation, members_browser, text_of
from tests.support.random_play import next_request
from tests.support.skirmish import models
from tests.support.whole_games import Table

# Whose a write-up is can be read only from a log, so withdrawing one is tested with the write-ups.
OPEN_TO_PLAYERS = [
    type for type, kind in ACTIONS.items() if kind.DECLARED.who and type != "write_up.withdraw"
]
VEX_FIGHTS = {"attacker": "vex", "target": "mob"}


@pytest.fixture
def ann(club):
    for name, player, party in (
        ("Vex", "Ann", "Dockers"),
        ("Orla", "Bo", "Dockers"),
        ("Kell", "Cy", "Idlers"),
    ):
        arms = ["autogun", "hand-flamer"]
        club.act("survivor.add", name=name, player=player, party=party, weapons=arms, profile={"save": 5})
    for id in ("mob", "pack"):
        club.act("zombies.add", id=id, stage="necrotic", count=9)
    club.act("vehicle.add", id="van", kind="van")
    return club.as_("player", "Ann")


def start(club, **more):
    club.act("battle.start", battle="b", survivors=["vex", "orla"], **more)


FOR_ANOTHER = [
    ("fight", {"attacks": [VEX_FIGHTS, {"attacker": "pack", "target": "orla"}]}),
    ("charge", {"charger": "orla", "targets": ["vex"]}),
    ("charge", {"charger": "mob", "targets": ["orla"]}),
    ("morale.test", {"models": ["vex", "orla"], "against": ["mob"]}),
    ("fire.beat", {"model": "mob", "helpers": ["vex", "orla"]}),
    ("vehicle.board", {"vehicle": "van", "survivors": ["vex", "orla"]}),
    ("vehicle.leave", {"vehicle": "van", "survivors": ["vex", "orla"]}),
    ("armour.give", {"survivor": "vex", "to": "orla"}),
    ("weapon.resupply", {"survivor": "vex", "weapon": "hand-flamer", "from": "orla", "canisters": 1}),
    ("roll", {"survivor": "orla", "expression": "D6", "label": "Luck"}),
]


@pytest.mark.parametrize("in_battle", [False, True])
def test_a_player_cannot_act_for_another_by_naming_their_own_too(club, ann, in_battle):
    if in_battle:
        start(club)
    for type, fields in FOR_ANOTHER:
        ann.act(type, 403, **fields)


def test_a_player_fights_a_whole_combat_that_they_are_in(club, ann):
    start(club)
    shared = [VEX_FIGHTS, {"attacker": "orla", "target": "mob"}]
    ann.post("actions", {"type": "fight", "attacks": shared}, 200, query={"preview": "true"})
    ann.act("charge", charger="mob", targets=["vex", "orla"], dice={"leadership:vex": [1, 1]})


def test_one_who_has_turned_is_no_longer_their_players_to_fight_with(club, ann):
    start(club)
    club.act("survivor.set", survivor="vex", status="turned", reason="Agreed")
    ann.act("fight", 403, attacks=[{"attacker": "vex", "target": "orla"}])


def test_only_a_battle_lets_a_player_attack_anothers_survivor(club, ann):
    shot = {"shooter": "vex", "weapon": "autogun", "range": 5}
    assert "Outside a battle" in ann.act("shoot", 403, target="orla", **shot)["detail"]
    ann.act("fight", 403, attacks=[{"attacker": "vex", "target": "orla"}])
    ann.act("charge", 403, charger="vex", targets=["orla"])
    ann.act("shoot", 403, target="mob", covered=[{"model": "orla"}], **shot)
    club.act("vehicle.board", vehicle="van", survivors=["kell"])
    ann.act("shoot", 403, target="van", **shot)
    ann.act("vehicle.attack", 403, attacker="vex", vehicle="van")
    start(club)
    ann.act("shoot", target="orla", **shot)


def test_outside_a_battle_a_player_cannot_fight_a_combat_that_anothers_survivor_is_locked_in(club, ann):
    club.act("charge", charger="mob", targets=["vex", "orla"], force=True)
    refusal = ann.act("fight", 403, attacks=[{"attacker": "mob", "target": "vex"}])
    assert "Outside a battle" in refusal["detail"]


def test_a_player_still_gives_shares_and_rides(club, ann):
    ann.act("weapon.run_out", survivor="vex", weapon="autogun")
    ann.act("weapon.resupply", survivor="vex", weapon="autogun", **{"from": "orla"})
    ann.act("weapon.give", survivor="vex", weapon="autogun", to="orla")
    club.act("vehicle.board", vehicle="van", survivors=["orla"])
    ann.act("vehicle.board", vehicle="van", survivors=["vex"])
    assert (
        ann.send(
            "POST", "actions", {"type": "vehicle.drive", "vehicle": "van", "turns": 1, "driver": "orla"}
        ).status_code
        == 403
    )


def test_a_player_spends_from_the_stores_of_a_party_that_they_share(club, ann):
    club.act("rules.set", house_rules={"counters": {"food": {"of": "party", "start": 5}}})
    ann.act("counter.change", counter="food", party="Dockers", by=-2, reason="Traded")
    ann.act("counter.change", 403, counter="food", party="Idlers", by=-2, reason="Stolen")


def test_a_scribe_has_no_say_over_a_party_that_is_not_in_the_battle(club, ann):
    club.act("stash.add", party="Idlers", item="Food")
    start(club, scribes=["Ann"])
    for type in ("stash.remove", "stash.add"):
        assert (
            "only for those who are in"
            in ann.act(type, 403, battle="b", party="Idlers", item="Food")["detail"]
        )
    ann.act("stash.add", battle="b", party="Dockers", item="Food")
    ann.act("battle.end", 403, battle="b", points={"Idlers": -5})
    ann.act("battle.end", battle="b", points={"Dockers": 3, "Bo": 1})


def test_a_scribe_fields_only_survivors_of_those_who_are_in_the_battle(club, ann):
    club.act("battle.start", battle="b", mode="zombie-night", entrants=["Bo"], scribes=["Ann"])
    ann.act("team.add", 403, name="Greens", models=[{"survivor": "kell"}])
    ann.act("team.add", name="Blues", models=[{"survivor": "orla"}])
    ann.act("team.add", name="Reds", models=[{"survivor": "vex"}])


def test_whoever_set_off_a_blast_says_who_is_caught(club):
    table = Table(club, "living-damned", lord="Bo")
    table.team("Ann", "Reds", models("Guard", 1, "lasgun"))
    table.act("Bo", ".place", barrels=1)
    table.act("Bo", "game.begin")
    table.act("Ann", ".shoot_barrel", "reds", range=20, dice={"to_hit": [5], "radius": [3]})
    table.act("Bo", "blast.resolve", expect=403)
    table.act("Ann", "blast.resolve")


def rights_of(name):
    main = SimpleNamespace(parent=None, owner=None, owner_since=0)
    return Permissions(SimpleNamespace(caller=Caller(name, name, Role.PLAYER), branch=main))


@pytest.mark.parametrize("type", OPEN_TO_PLAYERS)
def test_nothing_is_open_to_a_stranger_or_to_the_scribe_of_another_battle(type):
    game, declared = Game(seeded_chance(1)), ACTIONS[type].DECLARED
    mode = next(iter(declared.modes), "infestation")
    for id in ("vex", "orla", "kell"):
        game.survivor(id, player="Ann", party="Dockers")
    game.zombies("mob").do("vehicle.add", id="van", kind="van")
    game.do("battle.start", battle="other", survivors=[], scribes=["Dee"])
    game.do("battle.start", battle="b", mode=mode, survivors=["vex", "orla", "kell"])
    request = declared.example | {"battle": "b"}
    if "unit" in request:
        game.do("team.add", id="reds", name="Reds", player="Ann", models=[{"survivor": "vex"}], force=True)
        request["unit"] = next(
            id for id, unit in game.campaign.battles["b"].game.units.items() if unit.player
        )
        request |= {"by": request["unit"]} if "by" in request else {}
    request |= {field: "vex" for field in ("shooter", "model", "attacker") if field in request}
    if Who.ANY_PLAYER in declared.who:
        engine.play(game.campaign, request, game.chance, "a", rights_of("Dee").vet)
        return
    with pytest.raises(Problem) as refusal:
        engine.play(game.campaign, request, game.chance, "a", rights_of("Dee").vet)
    assert refusal.value.status == 403


def models_named(node, path=""):
    """The paths of a declaration's fields that hold a survivor's id."""
    if isinstance(node, msgspec.inspect.Metadata):
        if (node.extra or {}).get("refers") in ("survivor", "model", "target"):
            yield path
        else:
            yield from models_named(node.type, path)
    elif isinstance(node, msgspec.inspect.StructType):
        for field in node.fields:
            yield from models_named(field.type, path or field.name)
    else:
        for inner in getattr(node, "types", None) or filter(None, [getattr(node, "item_type", None)]):
            yield from models_named(inner, path)


def test_every_survivor_that_an_action_names_is_one_that_the_permissions_see():
    """One that is not among its participants must be dealt with by hand, and be listed here."""
    by_hand = {
        "fight": {"attacks"},
        **{type: {"survivor"} for type in ("note", "secret.reveal", "counter.change", "table.roll")},
        "shoot": {"shooter", "target", "covered", "scattered", "spread"},
        "shot.land": {"shooter", "covered"},
        "zombies.turn": {"groups", "hidden", "still"},
        **{type: {"driver"} for type in ("vehicle.drive", "vehicle.ram", "vehicle.restart")},
        **{type: {"models"} for type in ("team.add", "zombie-night.respawn")},
    }
    for type in OPEN_TO_PLAYERS:
        named = set(models_named(msgspec.inspect.type_info(ACTIONS[type])))
        assert named - set(ACTIONS[type].TAKING_PART) == by_hand.get(type, set()), type


@pytest.mark.parametrize("seed", range(3))
def test_in_random_play_nobody_changes_anothers_survivor_who_is_in_no_battle(seed):
    rng, game, allowed = random.Random(seed), Game(seeded_chance(seed)), 0
    gifts = {"weapon.give", "armour.give", "weapon.resupply", "fire.beat", "web.dissolve"}
    for _ in range(200):
        before, request = game.campaign, next_request(rng, game)
        scribes = {name for battle in before.battles.values() for name in battle.scribes}
        for name in sorted({each.player for each in before.survivors.values() if each.player} | scribes):
            try:
                after = engine.play(before, request, game.chance, "a", rights_of(name).vet).campaign
            except (Problem, Refusal):
                continue
            allowed += 1
            for id, was in before.survivors.items():
                # One who has turned goes wherever their zombie is met.
                if (
                    was.player != name
                    and not was.battle
                    and id not in before.zombies
                    and request["type"] not in gifts
                ):
                    now = after.survivors[id]
                    kept = ("status", "wounds", "weapons", "profile", "kills", "points", "aboard", "battle")
                    assert [getattr(now, each) for each in kept] == [getattr(was, each) for each in kept], (
                        request
                    )
    assert allowed


def test_a_deleted_campaigns_tokens_reach_nothing(app, club):
    gm, browser = club.as_("gm"), members_browser(app, club, "gm", "Gil")
    club.send("DELETE", club.c)
    for route in ROUTES:
        path = re.sub(r"<[^>]*>", "main", route.path.replace("<campaign>", "aerni"))
        assert gm.send(route.method, path).status_code == (404 if "aerni" in path else 401), path
    for path in (each.path for each in PAGES if each.role):
        path = re.sub(r"<[^>]*>", "main", path.replace("<campaign>", "aerni"))
        assert browser.get(path).status_code == (404 if "aerni" in path else 401), path
    assert "Your campaign has been deleted." in text_of(browser, "/", 401)


def test_a_browser_keeps_its_other_campaign_with_only_the_rights_that_it_has_there(app, club):
    browser, other = members_browser(app, club, "gm", "Gil"), club.new_campaign("zeta")
    browser.post("/join", json={"code": invitation(other)[1]})
    club.send("DELETE", club.c)
    assert "Zeta" in text_of(browser, "/")
    assert browser.get("/backups").status_code == 403


def test_a_player_changes_their_own_survivors_name_and_notes_and_nothing_else(club):
    club.act("survivor.add", name="Kell", player="Dee")
    club.act("battle.start", survivors=["kell"], scribes=["Eve"])
    dee, scribe = club.as_("player", "Dee"), club.as_("player", "Eve")
    dee.act("survivor.update", survivor="kell", name="Old Kell", notes="Limps.")
    scribe.act("survivor.update", survivor="kell", name="Mine", expect=403)
    for field, value in {"player": None, "party": "Wardens", "profile": {"bs": 5}, "gear": []}.items():
        refusal = dee.act("survivor.update", survivor="kell", name="Kell", expect=403, **{field: value})
        assert refusal["detail"] == f"Only a GM may change the {field}."
    assert [club.get("survivors/kell")[field] for field in ("name", "notes")] == ["Old Kell", "Limps."]
