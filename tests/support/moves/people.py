from projections.names import names_in
from tests.support.moves import move


@move(mode=None)
def rename(rng, campaign):
    kind = rng.choice(["player", "party"])
    known = names_in(campaign, kind)
    old = rng.choice(known)
    return {"type": f"{kind}.rename", kind: old, "to": rng.choice([*known, old.swapcase(), "Cy", "Di"])}


@move(mode=None)
def leave_or_come_back(rng, campaign):
    if campaign.people.left:
        return {"type": "player.return", "player": rng.choice(list(campaign.people.left))}
    players = names_in(campaign, "player")
    return {"type": "player.leave", "player": rng.choice(players), "to": rng.choice([None, *players, "Ed"])}
