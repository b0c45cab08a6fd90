"""Moves for the actions that only one of the games of units has."""

from tests.support.moves.skirmishes import DAMNED, KILL_TEAM, L4D, NIGHT, attack, game_move, mover, near, pick

# Left 40K Dead


@game_move(15, L4D)
def antagonise(rng, game, campaign):
    deploy = ".deploy", {"kind": rng.choice(["hunter", "smoker", "smoker", "boomer"])}
    return rng.choice([(".return", {}), deploy, deploy, (".boss", {"kind": rng.choice(["tank", "witch"])})])


@game_move(2, L4D)
def make_noise(rng, game, campaign):
    return rng.choice([(".alert", {}), (".objective", {"unit": mover(rng, game).id})])


@game_move(40, L4D)
def spit(rng, game, campaign):
    fields = attack(rng, game, "smoker", "boomer")
    if fields["unit"] in game.extras.grips:
        return ".hold", {"unit": fields["unit"], "let_go": rng.random() < 0.2}
    return ".tongue" if fields["unit"].startswith("smoker") else ".vomit", fields | {"range": 10}


@game_move(60, L4D)
def search(rng, game, campaign):
    return ".search", {"unit": mover(rng, game, "survivor").id}


@game_move(150, L4D)
def use_loot(rng, game, campaign):
    unit, own = mover(rng, game, "survivor"), game.extras
    uses = [(".take", {"weapon": "sniper-rifle"})] * (unit.id in own.finds)
    uses += [(".shoot_propane", {"range": 6})] * own.tanks
    uses += [(".drop", {})] * ("propane-tank" in unit.items)
    uses += [(".heal", {"patient": mover(rng, game).id})] * ("med-kit" in unit.items)
    uses += [(".throw", {"item": item}) for item in unit.items if item in ("molotov", "pipe-bomb")]
    type, fields = rng.choice(uses)
    return type, {"unit": unit.id, **fields}


@game_move(10, L4D)
def leave(rng, game, campaign):
    return ".escape", {"unit": mover(rng, game, "survivor").id}


# Night of the Living Damned


@game_move(6, DAMNED)
def charge_shrine(rng, game, campaign):
    return ".charge", attack(rng, game) | {"shrine": rng.random() < 0.3}


@game_move(30, DAMNED)
def use_scenery(rng, game, campaign):
    uses = [
        (".shoot_barrel", {"range": 6}),
        (".embark", {"transport": "transport-1"}),
        (".drive", {}),
        (".disembark", {}),
    ]
    type, fields = rng.choice([*uses * 4, (".set_off", {}), (".escape", {})])
    return type, {"unit": mover(rng, game, "squad").id, **fields}


# Zombie Night


@game_move(8, NIGHT)
def advance(rng, game, campaign):
    unit = mover(rng, game, "squad").id
    if rng.random() < 0.05:
        return ".give_up", {"unit": unit}
    return ".position", {
        "unit": unit,
        "inches": max(0, game.extras.position(unit).inches - rng.randint(6, 24)),
    }


@game_move(10, NIGHT)
def finish_off(rng, game, campaign):
    pack = pick(rng, game, lambda unit: unit.kind == "zombies")
    return "unit.wound", {"unit": pack.id, "wounds": pack.count, "by": mover(rng, game, "squad").id}


@game_move(40, NIGHT)
def answer(rng, game, campaign):
    unit = rng.choice(
        [each for each in game.units.values() if each.kind == "squad" or each.place == "reserve"]
    )
    uses = [(".respawn", {}), (".pick", {"entrance": rng.choice(["left", "centre"])})]
    uses.append((".choose", {"choice": rng.choice(["keep", "add_one", "blue_shell", "reroll"])}))
    model = rng.choice(unit.members).id
    uses += [(".use", {"power_up": item, "model": model}) for item in unit.items if item != "medpack"]
    type, fields = rng.choice(uses)
    return type, {"unit": unit.id, **fields}


# Kill Team


@game_move(20, KILL_TEAM)
def counter_charge(rng, game, campaign):
    charger = pick(rng, game, lambda unit: "charged" in unit.marks)
    unit = pick(rng, game, lambda unit: unit.side != charger.side)
    return ".counter_charge", {"unit": unit.id, "target": charger.id, "inches": 2, "near": near(rng, game)}


@game_move(3, KILL_TEAM)
def waver(rng, game, campaign):
    return ".nerve", {"unit": pick(rng, game, lambda unit: unit.side != game.active).id}


@game_move(8, KILL_TEAM)
def clamber(rng, game, campaign):
    climb = ".climb", {"way": rng.choice(["up", "down"]), "inches": 4}
    type, fields = rng.choice([climb, (".enter", {"building": game.active, "capacity": 3}), (".leave", {})])
    return type, {"unit": mover(rng, game).id, **fields}
