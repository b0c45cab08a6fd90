from tests.support.moves import move, standing


@move(3, mode=None)
def hide_a_bite(rng, campaign):
    return {"type": "survivor.bite", "survivor": rng.choice(standing(campaign)).id, "secret": True}


@move(mode=None)
def confess(rng, campaign):
    hiding = [each.survivor for each in campaign.secrets.values() if each.survivor]
    return {"type": "secret.reveal", "survivor": rng.choice(hiding)}


@move()
def keep_something_back(rng, campaign):
    survivor = rng.choice(standing(campaign)).id
    return rng.choice(
        [
            {"type": "note", "text": "The cure is in the basement.", "to": ["Ann"], "survivor": survivor},
            {"type": "survivor.update", "survivor": survivor, "gm_notes": "Knows of the basement."},
            {"type": "rules.set", "house_rules": {"secret_bites": True, "infection_every": 6}},
        ]
    )
