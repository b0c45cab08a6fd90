from tests.support.moves import move

MARKS = {"One eye": {"bs": -1}, "Tough": {"w": 1, "t": 1}, "Wasted": {"w": -3}, "Grim": {}}
ITEMS = {
    "medkit": {"name": "First aid kit", "use": [{"treat": 1}, {"heal": "D3"}]},
    "stimm": {"use": [{"mark": "Wired", "profile": {"i": 1, "w": -1}}, {"resupply": True}]},
}


def _living(campaign):
    return [each for each in campaign.survivors.values() if each.living]


@move(mode=None)
def mark(rng, campaign):
    survivor = rng.choice(_living(campaign))
    if survivor.marks and rng.random() < 0.5:
        return {"type": "mark.remove", "survivor": survivor.id, "name": rng.choice(survivor.marks).name}
    name = rng.choice(list(MARKS))
    return {"type": "mark.add", "survivor": survivor.id, "name": name, "profile": MARKS[name]}


@move(3, mode=None)
def handle_items(rng, campaign):
    if "medkit" not in campaign.house_rules.items:
        return {"type": "rules.set", "house_rules": {"items": ITEMS}}
    carriers = [each for each in campaign.survivors.values() if each.items]
    other = rng.choice(_living(campaign))
    if not carriers or rng.random() < 0.25:
        item = rng.choice(["Food", "lab key", *campaign.house_rules.items])
        return {"type": "item.add", "survivor": other.id, "item": item, "count": rng.randint(1, 3)}
    carrier = rng.choice(carriers)
    held = {"survivor": carrier.id, "item": rng.choice(list(carrier.items))}
    stashed = rng.choice([*campaign.world.stash(other.party).items] or ["Food"])
    return rng.choice(
        [
            {"type": "item.use", **held, "on": rng.choice([None, other.id])},
            {"type": "item.use", "survivor": other.id, "item": stashed},
            {"type": "item.remove", **held},
            {"type": "item.give", **held, "to": other.id},
            {"type": "stash.put", **held},
            {"type": "stash.take", "survivor": other.id, "item": stashed},
        ]
    )
