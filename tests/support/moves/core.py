from tests.support.moves import move, new_id, standing, within_reach

ARMS = ["autogun", "laspistol", "boltgun", "stub-gun", "bow", "knife", "power sword", "bayonet"]
PARTIES = ["Dockers", "Wardens"]


def anyone(rng, campaign):
    return rng.choice(list(campaign.survivors.values()))


def about(type, rng, campaign, **fields):
    return {"type": type, "survivor": rng.choice(standing(campaign)).id, **fields}


@move(6, mode=None)
def add_survivor(rng, campaign):
    if len(standing(campaign)) >= 6:
        raise IndexError
    return {
        "type": "survivor.add",
        "id": new_id(rng, "s"),
        "name": rng.choice(["Vex", "Orla", "Kell", "Brann"]),
        "profile": rng.choice(["survivor", "trooper", "leader", "arbites", {"w": 2}, {"w": 3, "a": 2}]),
        "weapons": rng.sample(ARMS, rng.randint(0, 3)),
        "party": rng.choice(PARTIES),
        "player": rng.choice(["Ann", "Bo"]),
    }


@move(4)
def add_zombies(rng, campaign):
    stage = rng.choice([{}, {"stage": "fresh"}, {"stage": "necrotic"}])
    return {"type": "zombies.add", "id": new_id(rng, "z"), "count": rng.randint(1, 6), **stage}


@move()
def remove_zombies(rng, campaign):
    return {"type": "zombies.remove", "zombies": rng.choice(list(campaign.zombies))}


@move(3)
def destroy_zombies(rng, campaign):
    killer = rng.choice(standing(campaign))
    group = rng.choice(within_reach(campaign, killer))
    return {"type": "zombies.destroy", "zombies": group.id, "count": rng.randint(1, 2), "by": killer.id}


@move(2)
def start_battle(rng, campaign):
    who = rng.choice([{}, {"party": rng.choice(PARTIES)}, {"survivors": [anyone(rng, campaign).id]}])
    return {"type": "battle.start", "battle": new_id(rng, "b"), **who}


@move(2)
def next_turn(rng, campaign):
    return {"type": "turn.next", "battle": rng.choice(list(campaign.battles))}


@move(2, mode=None)
def pause_or_resume(rng, campaign):
    battle = rng.choice(list(campaign.battles.values()))
    return {"type": "battle.resume" if battle.paused else "battle.pause", "battle": battle.id}


@move(12, mode=None)
def resume_battle(rng, campaign):
    """Pauses are short, or few random battles would be played out."""
    paused = [each.id for each in campaign.battles.values() if each.paused]
    return {"type": "battle.resume", "battle": rng.choice(paused)}


@move(4)
def end_battle(rng, campaign):
    return {
        "type": "battle.end",
        "battle": rng.choice(list(campaign.battles)),
        "result": rng.choice(["victory", "defeat"]),
        "points": {anyone(rng, campaign).party or "Dockers": rng.randint(0, 3)},
        "zombies": rng.choice(["keep", "remove"]),
    }


@move()
def report(rng, campaign):
    row = {"survivor": rng.choice(standing(campaign, None)).id, "kills": 2, "bites": rng.randint(0, 1)}
    row |= {"wounds_taken": rng.randint(0, 1), "found": rng.sample(ARMS, 1)}
    return {"type": "battle.report", "battle": new_id(rng, "b"), "rows": [row]}


@move(8)
def shoot(rng, campaign):
    shooter = rng.choice(standing(campaign))
    return {
        "type": "shoot",
        "shooter": shooter.id,
        "weapon": rng.choice(list(shooter.weapons)),
        "target": rng.choice(within_reach(campaign, shooter)).id,
        "range": rng.choice(["short", "long", 7.5]),
        "shots": rng.randint(1, 2),
        "headshot": rng.random() < 0.5,
    }


@move(8)
def fight(rng, campaign):
    first = rng.choice(standing(campaign))
    group, second = rng.choice(within_reach(campaign, first)), rng.choice(standing(campaign, first.battle))
    attacks = [{"attacker": id, "target": group.id} for id in dict.fromkeys([first.id, second.id])]
    return {"type": "fight", "attacks": [*attacks, {"attacker": group.id, "target": first.id}]}


@move(10, mode=None)
def advance(rng, campaign):
    length = rng.choice([{"minutes": 40}, {"hours": 1}, {"hours": 2}, {"days": 3}, {"until": "change"}])
    return {"type": "clock.advance", **length}


@move(5, mode=None)
def bite(rng, campaign):
    return about("survivor.bite", rng, campaign)


@move(3)
def befall(rng, campaign):
    types = ["survivor.wound"] * 3 + ["survivor.heal"] * 4 + ["survivor.kill", "survivor.retire"]
    return about(rng.choice(types), rng, campaign)


@move(2)
def treat(rng, campaign):
    return about("infection.treat", rng, campaign, modifier=rng.choice([-1, 1]))


@move()
def update(rng, campaign):
    change = rng.choice([{"party": rng.choice(PARTIES)}, {"name": "Renamed"}, {"profile": {"bs": 4, "w": 2}}])
    return about("survivor.update", rng, campaign, **change)


@move()
def rule(rng, campaign):
    status = rng.choice(["alive", "infected", "dead", "turned", "out_of_action"])
    ruling = rng.choice([{"status": status}, {"kills": 3}, {"bites": 2}, {"wounds": 1}])
    return {"type": "survivor.set", "survivor": anyone(rng, campaign).id, "reason": "A ruling.", **ruling}


@move(2)
def resupply(rng, campaign):
    guns = ((each.id, id, gun) for each in standing(campaign) for id, gun in each.weapons.items())
    survivor, weapon, _ = rng.choice([each for each in guns if each[2].status == "empty"])
    return {"type": "weapon.resupply", "survivor": survivor, "weapon": weapon, "found": True}


@move(3)
def handle_weapon(rng, campaign):
    survivor = rng.choice(standing(campaign))
    type, more = rng.choice(
        [
            ("weapon.add", {"weapon": rng.choice(ARMS)}),
            ("weapon.remove", {}),
            ("weapon.give", {"to": anyone(rng, campaign).id}),
            ("weapon.run_out", {}),
        ]
    )
    return {"type": type, "survivor": survivor.id, "weapon": rng.choice(list(survivor.weapons)), **more}


@move()
def set_rules(rng, campaign):
    choices = {
        "casualties": ["dead", "out_of_action"],
        "extra_bite_modifier": [0, -1],
        "putrid_after_days": ["D3", "2D6", None],
        "headshot_auto_wounds": [True, False],
    }
    name = rng.choice(list(choices))
    return {"type": "rules.set", "house_rules": {name: rng.choice(choices[name])}}


@move(mode=None)
def note(rng, campaign):
    return {"type": "note", "text": "The rain goes on."}
