from tests.support.moves import move, new_id, standing, within_reach

SPECIAL = [
    "shotgun", "arbites-shotgun", "flamer", "improvised-flamer", "hand-flamer", "web-pistol", "heavy-webber",
    "hot-plasma-gun", "cap-plasma-gun", "heavy-cap-plasma", "assault-cannon", "heavy-bolter", "scatter-laser",
    "grenade-launcher", "cyclone", "frag-grenade", "photon-grenade", "molotov", "bow", "spear",
]  # fmt: skip


def armed(rng, campaign, wanted):
    """A survivor on their feet, and the id of a weapon of theirs that is `wanted(weapon, figures)`."""
    return rng.choice(
        [
            (survivor, id)
            for survivor in standing(campaign)
            for id, weapon in survivor.weapons.items()
            if wanted(weapon, campaign.armoury[weapon.type])
        ]
    )


def some_of(rng, campaign, shooter):
    group = rng.choice(within_reach(campaign, shooter))
    count = rng.randint(0, group.count)
    covered = [{"model": group.id, "count": count, "partly": min(1, group.count - count)}]
    return covered + [{"model": rng.choice(standing(campaign, shooter.battle)).id}] * (rng.random() < 0.2)


@move(4)
def find_special_weapon(rng, campaign):
    weapon = rng.choice([rng.choice(SPECIAL), rng.choice(["hand-flamer", "assault-cannon", "molotov"])])
    return {"type": "weapon.add", "survivor": rng.choice(standing(campaign)).id, "weapon": weapon}


@move(10)
def fire_special_weapon(rng, campaign):
    shooter, weapon = armed(
        rng, campaign, lambda weapon, _: weapon.type in SPECIAL and weapon.status == "ready"
    )
    figures, covered = campaign.armoury[shooter.weapons[weapon].type], some_of(rng, campaign, shooter)
    request = {"type": "shoot", "shooter": shooter.id, "weapon": weapon, "target": covered[0]["model"]}
    request["range"] = rng.choice(["short", "long"])
    if figures.rounds and rng.random() < 0.6:
        request["round"] = rng.choice(figures.rounds).id
    if (figures.radius or figures.rounds or "template" in figures.traits) and rng.random() < 0.6:
        request["covered"] = covered
    return request | rng.choice(
        [{}, {}, {"shots": figures.shots}, {"alone": True}, {"edge": 3}, {"modifier": -1}]
    )


@move(6)
def land_stray(rng, campaign):
    shooter = campaign[
        rng.choice([id for id, phase in campaign.phases.items() if phase.stray and campaign.model(id)])
    ]
    return {"type": "shot.land", "shooter": shooter.id, "covered": some_of(rng, campaign, shooter)}


@move()
def add_armed_zombie(rng, campaign):
    return {"type": "zombies.add", "id": new_id(rng, "z"), "stage": "fresh", "weapons": [rng.choice(SPECIAL)]}


@move(2)
def zombie_shoots(rng, campaign):
    target = rng.choice(standing(campaign))
    group = rng.choice([each for each in within_reach(campaign, target) if each.weapons])
    weapon = rng.choice(list(group.weapons))
    rounds = campaign.armoury[group.weapons[weapon].type].rounds
    request = {"type": "shoot", "shooter": group.id, "weapon": weapon, "target": target.id, "range": "short"}
    return request | ({"round": rng.choice(rounds).id} if rounds else {})


@move()
def make_molotov(rng, campaign):
    return {"type": "weapon.make", "survivor": rng.choice(standing(campaign)).id}


@move(6)
def reload(rng, campaign):
    survivor, weapon = armed(rng, campaign, lambda weapon, _: weapon.canisters and weapon.status == "empty")
    return {"type": "weapon.reload", "model": survivor.id, "weapon": weapon}


@move(3)
def jam_or_repair(rng, campaign):
    survivor, weapon = armed(rng, campaign, lambda _, figures: "seizes" in figures.traits)
    type = "weapon.repair" if survivor.weapons[weapon].status == "jammed" else "weapon.jam"
    return {"type": type, "survivor": survivor.id, "weapon": weapon}


@move()
def choose_sustained_fire(rng, campaign):
    return {
        "type": "rules.set",
        "house_rules": {"sustained_fire": rng.choice(["classic", "gorkamorka", "off"])},
    }
