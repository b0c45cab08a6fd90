from typing import get_args

from events.conditions.clouds import CloudKind
from events.conditions.holding import ConditionName
from events.survivors import Gear
from events.vehicles import Damage
from tests.support.moves import move, new_id, standing, within_reach

ARMS = ["fire axe", "spear", "chainsword", "power-maul", "suppressor-shield", "torch"]


def pair(rng, campaign):
    survivor = rng.choice(standing(campaign))
    return survivor, rng.choice(within_reach(campaign, survivor))


def having(rng, campaign, condition):
    return rng.choice([model for model in campaign.models() if condition in model.conditions])


def comrade(rng, campaign, model):
    return rng.choice([each for each in standing(campaign, model.battle) if each.id != model.id])


def vehicle(rng, campaign, fits=lambda vehicle: True):
    return rng.choice([each for each in campaign.vehicles.values() if fits(each)])


@move(2)
def arm(rng, campaign):
    return {"type": "weapon.add", "survivor": rng.choice(standing(campaign)).id, "weapon": rng.choice(ARMS)}


@move(2)
def equip(rng, campaign):
    id = rng.choice(standing(campaign)).id
    if rng.random() < 0.3:
        return {"type": "squad.equip", "survivors": [id]}
    return {"type": "survivor.update", "survivor": id, "gear": ["solvent", *rng.sample(get_args(Gear), 2)]}


@move(3)
def fight_hard(rng, campaign):
    survivor, group = pair(rng, campaign)
    extra = rng.choice([{}, {"edge": 3}, {"attacks": 1}, {"one_handed": True}])
    attacks = [
        {"attacker": survivor.id, "target": group.id, **extra},
        {"attacker": group.id, "target": survivor.id, "models": 1, "charging": rng.random() < 0.5},
    ]
    return {"type": "fight", "attacks": attacks, "confined": rng.random() < 0.3}


@move(2)
def try_nerve(rng, campaign):
    if owing := [model.id for model in campaign.models() if model.combat and model.combat.test_due]:
        return {"type": "morale.test", "models": owing[:1]}
    survivor, group = pair(rng, campaign)
    if rng.random() < 0.5:
        return {"type": "leadership.test", "model": survivor.id}
    return {"type": "morale.test", "models": [survivor.id], "against": [group.id]}


@move()
def charge(rng, campaign):
    one, other = rng.sample(pair(rng, campaign), 2)
    return {"type": "charge", "charger": one.id, "targets": [other.id], "difficult": True, "range": 3}


@move()
def walk(rng, campaign):
    return {"type": "survivor.move", "survivor": rng.choice(standing(campaign)).id, "difficult": True}


@move()
def fall(rng, campaign):
    return {"type": "model.fall", "model": rng.choice(pair(rng, campaign)).id, "height": 2, "test": True}


@move(4)
def afflict(rng, campaign):
    condition = rng.choice([*get_args(ConditionName), *["burning", "webbed"] * 4])
    return {"type": "condition.add", "model": rng.choice(pair(rng, campaign)).id, "condition": condition}


@move()
def cure(rng, campaign):
    model = rng.choice([model for model in campaign.models() if model.conditions])
    return {"type": "condition.remove", "model": model.id, "condition": rng.choice(list(model.conditions))}


@move(3)
def beat_fire(rng, campaign):
    model = having(rng, campaign, "burning")
    return {"type": "fire.beat", "model": model.id, "helpers": [comrade(rng, campaign, model).id]}


@move(2)
def struggle(rng, campaign):
    return {"type": "web.escape", "model": having(rng, campaign, "webbed").id}


@move(5)
def dissolve(rng, campaign):
    model = having(rng, campaign, "webbed")
    helper = rng.choice([each for each in standing(campaign, model.battle) if "solvent" in each.gear])
    return {"type": "web.dissolve", "survivor": helper.id, "model": model.id}


@move()
def add_cloud(rng, campaign):
    covered = [model.id for model in pair(rng, campaign)]
    return {"type": "cloud.add", "kind": rng.choice(get_args(CloudKind)), "covered": covered}


@move(3)
def shift_cloud(rng, campaign):
    cloud = rng.choice(list(campaign.clouds.values()))
    if rng.random() < 0.4:
        return {"type": "cloud.remove", "cloud": cloud.id}
    return {
        "type": "cloud.cover",
        "cloud": cloud.id,
        "covered": [rng.choice(standing(campaign, cloud.battle)).id],
    }


@move(2)
def add_vehicle(rng, campaign):
    if len(campaign.vehicles) > 1:
        return {
            "type": "vehicle.remove",
            "vehicle": vehicle(rng, campaign, lambda each: not each.occupants).id,
        }
    build = rng.choice([{}, {"kind": "van", "mesh": True}, {"kind": "military"}])
    return {"type": "vehicle.add", "id": new_id(rng, "v"), **build}


@move(4)
def ride(rng, campaign):
    survivor = rng.choice(standing(campaign))
    if survivor.aboard:
        return {"type": "vehicle.leave", "vehicle": survivor.aboard, "survivors": [survivor.id]}
    return {"type": "vehicle.board", "vehicle": vehicle(rng, campaign).id, "survivors": [survivor.id]}


@move(10)
def drive(rng, campaign):
    driven = vehicle(rng, campaign, lambda each: each.occupants)
    if driven.status == "halted":
        return {"type": "vehicle.restart", "vehicle": driven.id}
    if driven.speed and within_reach(campaign, driven):
        mob = [{"zombies": group.id, "range": rng.choice([0, 2])} for group in within_reach(campaign, driven)]
        return {"type": "vehicle.ram", "vehicle": driven.id, "mob": mob}
    return {"type": "vehicle.drive", "vehicle": driven.id, "ground": rng.choice(["street", "difficult"])}


@move(2)
def batter(rng, campaign):
    target = vehicle(rng, campaign)
    type, more = rng.choice(
        [
            ("vehicle.attack", {"attacker": rng.choice(within_reach(campaign, target)).id}),
            ("vehicle.damage", {"result": rng.choice(get_args(Damage))}),
            ("vehicle.set", rng.choice([{"status": "running"}, {"web": "held"}, {"mesh": True}])),
        ]
    )
    return {"type": type, "vehicle": target.id, **more}
