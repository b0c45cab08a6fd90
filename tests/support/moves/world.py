from tests.support.moves import move, new_id, standing

ARMS = ["autogun", "laspistol", "hand flamer", "frag grenade", "knife"]
MIXES = [{"fresh": 1}, {"fresh": 1, "putrid": 2}, {"necrotic": 3, "putrid": 3}]


def a_battle(rng, campaign):
    return rng.choice([id for id, battle in campaign.battles.items() if battle.mode == "infestation"])


def a_group(rng, campaign):
    return rng.choice(list(campaign.zombies.values()))


def a_point(rng):
    return {"x": rng.randint(0, 24), "y": rng.randint(0, 24) + 0.5}


@move(3)
def zombies_turn(rng, campaign):
    battle, groups = a_battle(rng, campaign), []
    there = [id for id, group in campaign.zombies.items() if group.battle in (None, battle)]
    for id in rng.sample(there, min(len(there), 2)):
        prey = [
            {
                "model": each.id,
                "distance": rng.randint(1, 14),
                "in_sight": rng.random() < 0.4,
                "downwind": rng.random() < 0.3,
            }
            for each in standing(campaign, battle)[:2]
        ]
        obstacle = {"kind": rng.choice(["fence", "hole", "door"]), "head_on": rng.random() < 0.6}
        extras = [{}, {"obstacle": obstacle}, {"near": there[:1]}, {"feeding": True}, {"ground": "ladder"}]
        groups.append({"zombies": id, "prey": prey, **rng.choice(extras)})
    return {"type": "zombies.turn", "battle": battle, "groups": groups, "one_roll": rng.random() < 0.5}


@move(2)
def set_the_scene(rng, campaign):
    battle = a_battle(rng, campaign)
    if campaign.world.locations and rng.random() < 0.4:
        return {
            "type": "battle.locate",
            "battle": battle,
            "location": rng.choice(list(campaign.world.locations)),
        }
    noise = {"type": "noise.make", "kind": rng.choice(["door", "flash"]), "at": a_point(rng)}
    return rng.choice([{"type": "wind.set"}, noise]) | {"battle": battle}


@move()
def place(rng, campaign):
    return {"type": "model.place", "model": rng.choice(campaign.models()).id, "at": a_point(rng)}


@move(2)
def regroup(rng, campaign):
    group, other = a_group(rng, campaign), a_group(rng, campaign)
    return rng.choice(
        [
            {"type": "zombies.merge", "groups": [group.id, other.id]},
            {"type": "zombies.split", "zombies": group.id, "count": rng.choice([None, 1, 2])},
            {"type": "zombies.task", "zombies": group.id},
        ]
    )


@move(2)
def map_a_location(rng, campaign):
    if not campaign.world.locations:
        shifts = [{"after_days": 2, "mix": rng.choice(MIXES)}]
        return {"type": "location.add", "id": new_id(rng, "l"), "name": "The lab", "shifts": shifts}
    stores = [id for id, rule in campaign.house_rules.counters.items() if rule.of == "party"]
    return {"location": rng.choice(list(campaign.world.locations))} | rng.choice(
        [
            {"type": "location.update", "mix": rng.choice(MIXES)},
            {"type": "location.update", "x": rng.randint(0, 100), "y": rng.randint(0, 100)},
            {"type": "location.update", "held_by": rng.choice(standing(campaign)).party},
            {"type": "zombies.relocate", "zombies": rng.choice([*campaign.zombies] or ["nobody"])},
            {"type": "location.update", "yields": dict.fromkeys(stores, rng.randint(0, 3))},
            {"type": "location.remove"},
            {"type": "zombies.add", "id": new_id(rng, "z"), "at": a_point(rng)},
        ]
    )


@move(mode=None)
def set_the_map(rng, campaign):
    return {"type": "map.set", "picture": None}


@move()
def override(rng, campaign):
    choices = [
        {"weapons": {"autogun": rng.choice([{"s": 4}, {"long": 30, "ammo": 2}, {"reset": ["s"]}, None])}},
        {"weapons": {"nailgun": rng.choice([{"like": "autogun", "ap": 6}, None])}},
        {"profiles": {"necrotic-zombie": rng.choice([{"w": 2}, {"t": 3}, None])}},
    ]
    return {"type": "rules.set", "house_rules": rng.choice(choices)}


@move(mode=None)
def free_roll(rng, campaign):
    return {"type": "roll", "expression": rng.choice(["2D6+1", "D100", 3]), "label": "Luck"}


@move()
def give_armour(rng, campaign):
    giver = rng.choice([each for each in campaign.survivors.values() if each.profile.save])
    return {"type": "armour.give", "survivor": giver.id, "to": rng.choice(standing(campaign)).id}


@move(4)
def use_the_stash(rng, campaign):
    survivor = rng.choice(standing(campaign))
    stash, own = campaign.world.stash(survivor.party), {"survivor": survivor.id}
    empty = [id for id, weapon in survivor.weapons.items() if weapon.status == "empty"]
    if empty and rng.random() < 0.7:
        if (type := survivor.weapons[empty[0]].type) in stash.ammo:
            return {"type": "stash.resupply", **own, "weapon": empty[0]}
        return {"type": "stash.add", "party": survivor.party, "ammo": type}
    goods = rng.choice([{"weapon": rng.choice([*stash.weapons] or ARMS)}, {"armour": 5}, {"item": "Food"}])
    return rng.choice(
        [
            {"type": "stash.add", "party": survivor.party, "count": rng.randint(1, 2), **goods},
            {"type": "stash.add", "party": survivor.party, "ammo": "autogun"},
            {"type": "stash.remove", "party": survivor.party, **goods},
            {"type": "stash.put", **own, "weapon": rng.choice([*survivor.weapons] or ARMS)},
            {"type": "stash.put", **own, "armour": True},
            {"type": "stash.take", **own, "weapon": rng.choice([*stash.weapons] or ARMS)},
            {"type": "stash.take", **own, "armour": 5},
            {"type": "stash.resupply", **own, "weapon": rng.choice(empty or ARMS), "force": True},
        ]
    )
