"""One battle over the API, with fire, a blast and a van. Every die is given, and none is left over."""

import pytest


def fight(*attacks):
    return [{"attacker": one, "target": other, **dict(*more)} for one, other, *more in attacks]


def shot(shooter, weapon, target=None, **fields):
    return {
        "type": "shoot",
        "shooter": shooter,
        "weapon": weapon,
        **({"target": target} if target else {}),
        **fields,
    }


def act(type, dice=None, **fields):
    return {"type": type, "dice": dice or {}, **fields}


def next_turn(dice=None):
    return act("turn.next", dice, battle="depot")


MUSTER = [
    act(
        "survivor.add", id="vex", name="Vex", profile="leader", weapons=["chainsword", "laspistol", "molotov"]
    ),
    act("survivor.add", id="orla", name="Orla", profile={"w": 2}, weapons=["flamer", "knife"]),
    act("survivor.add", id="kell", name="Kell", profile="trooper", weapons=["shotgun", "frag-grenade"]),
    act("survivor.add", id="brann", name="Brann", weapons=["fire axe", "smoke-grenade"]),
    act("battle.start", battle="depot", name="The fuel depot"),
    act("vehicle.add", battle="depot", id="van", name="Van", kind="van", mesh=True),
    act("zombies.add", battle="depot", id="mob", name="Mob", stage="necrotic", count=12),
    act(
        "zombies.add",
        {"decay:crew": [4]},
        battle="depot",
        id="crew",
        name="Night shift",
        stage="fresh",
        count=4,
    ),
    act("zombies.add", battle="depot", id="rot", name="Rot", stage="putrid", count=3),
]

TURNS = [
    # Orla's flamer kills one of three and lights the others, and the night shift runs from it.
    shot(
        "orla",
        "flamer",
        covered=[{"model": "crew", "count": 3}],
        dice={
            "to_hit": [2],
            "to_wound": [5, 4, 1],
            "ignore": [2, 5],
            "leadership:crew": [5, 4],
            "fall_back:crew": [1, 3],
        },
    ),
    # Kell's grenade covers three of the mob, and one of the two at its rim.
    shot(
        "kell",
        "frag-grenade",
        "mob",
        range=5,
        covered=[{"model": "mob", "count": 3, "partly": 2}],
        dice={"to_hit": [5], "partly": [4, 2], "to_wound": [5, 6, 5, 2], "save": [1, 2, 6], "ignore": [3, 1]},
    ),
    act("charge", {"leadership:brann": [6, 3], "fall_back:brann": [4, 3]}, charger="rot", targets=["brann"]),
    next_turn(
        {
            "fire_wound:crew": [6, 2],
            "fire_ignore:crew": [1],
            "fire_out:crew": [3],
            "leadership:brann": [2, 3],
            "leadership:crew": [3, 3],
        }
    ),
    # Vex's molotov goes wide, and lands on Brann.
    shot("vex", "molotov", "rot", range=6, dice={"to_hit": [2]}),
    act("shot.land", {"ignite:brann": [5]}, shooter="vex", covered=[{"model": "brann"}]),
    act("fire.beat", model="brann", helpers=["orla", "kell"]),
    act("charge", {"leadership:vex": [4, 4]}, charger="vex", targets=["rot"], range=5),
    act(
        "fight",
        {
            "to_hit:vex": [3, 5, 1],
            "to_wound:vex": [4, 6],
            "ignore:vex": [2, 4],
            "to_hit:rot": [6, 2],
            "to_wound:rot": [5],
        },
        attacks=fight(("vex", "rot", {"charging": True}), ("rot", "vex")),
    ),
    act(
        "morale.test",
        {"leadership:vex": [6, 4], "fall_back:vex": [5, 3], "pursue:rot": [2, 4]},
        models=["vex"],
    ),
    next_turn(
        {
            "fire_wound:brann": [2],
            "fire_wound:crew": [4],
            "fire_ignore:crew": [2],
            "fire_out:brann": [4],
            "leadership:vex": [1, 5],
        }
    ),
    # Kell blows the last of the night shift off a gantry, and all four make for the van under smoke.
    shot(
        "kell",
        "shotgun",
        "crew",
        range=3,
        edge=6,
        dice={
            "to_hit": [4],
            "to_wound": [2],
            "knock_down:crew": [5],
            "edge:crew": [3],
            "fall_wound:crew": [3],
            "fall_ignore:crew": [2],
        },
    ),
    shot("brann", "smoke-grenade", "rot", range=6, dice={"to_hit": [5]}),
    act("vehicle.board", vehicle="van", survivors=["kell", "vex", "orla", "brann"]),
    act("vehicle.drive", {"accelerate": [5]}, vehicle="van"),
    act(
        "vehicle.ram",
        {"mobbing": [2, 4], "to_wound": [4, 2, 6, 5, 1, 3], "save": [1, 5, 2], "ignore": [2, 6]},
        vehicle="van",
        mob=[{"zombies": "mob", "range": 3}],
    ),
    act("vehicle.attack", {"penetrate": [6, 2, 3, 1]}, vehicle="van", attacker="mob", models=4),
    act("vehicle.damage", vehicle="van", result="shaken"),
    act(
        "fight",
        {"to_hit:orla": [2], "to_hit:mob": [4, 5, 1], "to_wound:mob": [4, 6], "save:mob": [6, 2]},
        attacks=fight(("orla", "mob"), ("mob", "orla", {"models": 3})),
    ),
    next_turn({"cloud": [5], "drift": [3]}),
    act(
        "vehicle.restart",
        {"accelerate": [6], "to_wound": [3, 5, 2, 6, 4], "save": [2, 5, 1, 3], "ignore": [1, 4, 3]},
        vehicle="van",
        mob=[{"zombies": "mob", "models": 5}],
    ),
    next_turn({"cloud": [1]}),
    act("vehicle.drive", {"accelerate": [6]}, vehicle="van", turns=2),
    act("battle.end", battle="depot", result="victory", zombies="remove"),
]

HIGHLIGHTS = [
    "2 of Night shift catch fire: random moves and no shooting until it is out.",
    "Night shift rolls 9 against Ld 7, and panics at the fire.",
    "Kell destroys 2 of Mob, leaving 10.",
    'Brann falls back 7" toward cover.',
    "Orla and Kell beat at the flames on Brann: +2 to put them out.",
    "Rot makes 2 attacks on Vex, needing 5+: 1 hit, 1 wound, for 1 bite.",
    "Vex is outnumbered by a feared enemy: a morale test is due.",
    'Rot pursues 4", and falls short of Vex.',
    "Brann is no longer burning.",
    'Night shift falls 6" from the edge.',
    'Zombies up to 4" away can reach the path of Van. Kell drives Van into 10 of Mob, in 4 ranks, at S4.',
    "In rank 2, Mob takes 3 hits, 1 wound, 1 ignored. 2 stand firm.",
    "Van takes 4 hits at S3: 1 glancing. The GM makes 1 damage roll.",
    "Van lurches forward at speed 6.",
    'Van drives 8" at speed 12, turning 90 degrees.',
]


@pytest.mark.rule("C6", "F1", "F2", "F3", "V1", "V4", "W13", "W15", "W16")
def test_a_battle_with_fire_a_blast_and_a_van_is_played_replayed_and_rewritten(club):
    replies = [club.post("actions", request | {"missing_dice": "ask"}) for request in MUSTER + TURNS]
    assert [reply["unused_dice"] for reply in replies if reply["unused_dice"]] == []

    state = club.state()
    fates = {id: (each["status"], each["wounds"], each["kills"]) for id, each in state["survivors"].items()}
    assert fates == {
        "vex": ("infected", 1, 1),
        "orla": ("alive", 1, 3),
        "kell": ("alive", 1, 6),
        "brann": ("alive", 1, 0),
    }
    assert not any(
        each["conditions"] or each["combat"] or each["aboard"] for each in state["survivors"].values()
    )
    assert (state["clouds"], state["vehicles"]["van"]["speed"]) == ({}, 0)

    frames = {frame["text"]: frame for frame in club.all("battles/depot/replay")}
    assert [line for line in frames if line in HIGHLIGHTS] == HIGHLIGHTS
    assert frames['Van drives 5".']["changes"] == [{"path": "/vehicles/van/speed", "a": 0, "b": 5}]

    # Had the molotov not caught, there would have been no flames to beat at, and nothing else would differ.
    landing, beating = (
        next(
            reply["action"]
            for request, reply in zip(MUSTER + TURNS, replies, strict=True)
            if request["type"] == type
        )
        for type in ("shot.land", "fire.beat")
    )
    change = {"op": "dice", "action": landing, "dice": {"ignite:brann": [3]}}
    what_if = club.post(f"{club.c}/branches", {"id": "damp", "from": "main", "changes": [change]})
    assert [each["action"] for each in what_if["skipped"]] == [beating]
    assert club.on("damp").story() == club.story()
