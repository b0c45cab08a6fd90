from projections.names import names_in
from tests.support.moves import move


def an_award(rng, campaign):
    kind = rng.choice(["survivor", "player", "party"])
    known = list(campaign.survivors) if kind == "survivor" else names_in(campaign, kind)
    return {"title": "Best Painted", kind: rng.choice(known), "points": rng.randint(0, 3)}


@move(mode=None)
def give_an_award(rng, campaign):
    season = rng.choice([None, rng.randint(1, campaign.season.number)])
    return {"type": "award.give", "season": season, **an_award(rng, campaign)}


@move(mode=None)
def end_the_season(rng, campaign):
    awards = [an_award(rng, campaign) for _ in range(rng.randint(0, 2))]
    return {"type": "season.end", "name": rng.choice([None, "Winter"]), "awards": awards}
