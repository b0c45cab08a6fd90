from tests.support.moves import move


@move(mode=None)
def write_up(rng, campaign):
    battle = rng.choice(campaign.battle_ids.singles.split())
    return {"type": "battle.write_up", "battle": battle, "text": "## We ran\n*Fast.*"}
