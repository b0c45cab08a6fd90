from tests.support.moves import move


def picture(rng):
    """The rules never ask whether one is there."""
    return f"{rng.getrandbits(128):032x}"


@move(mode=None)
def write_up(rng, campaign):
    battle = rng.choice(campaign.battle_ids.singles.split())
    return {
        "type": "battle.write_up",
        "battle": battle,
        "text": "## We ran\n*Fast.*",
        "pictures": [picture(rng)],
    }


@move()
def sit_for_a_picture(rng, campaign):
    survivor = rng.choice(list(campaign.survivors))
    return {"type": "survivor.update", "survivor": survivor, "picture": rng.choice([picture(rng), None])}
