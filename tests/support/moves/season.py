"""A campaign that is mostly what happens between games, with the starter set. The others meet it seldom."""

from app.files.starter_set import with_starter_set
from tests.support.moves import move, new_id, standing
from tests.support.moves.between_games import settle_a_debt

SEASON = "season"

move(80, mode=SEASON)(settle_a_debt)


@move(100, mode=SEASON)
def take_up_the_starter_set(rng, campaign):
    if "scavenging" in campaign.house_rules.tables:
        raise IndexError
    own = {"casualties": "out_of_action", "counters": {"food": {"start": 5}}}
    return {"type": "rules.set", "house_rules": with_starter_set(own)}


@move(15, mode=SEASON)
def enter_a_sheet(rng, campaign):
    rows = [
        {"survivor": each.id, "kills": rng.randint(0, 9), "wounds_taken": rng.randint(0, 1)}
        | {"items": [rng.choice(list(campaign.house_rules.items))]}
        for each in standing(campaign, None)
        if not each.misses
    ]
    return {"type": "battle.report", "battle": new_id(rng, "b"), "rows": rows, "result": "victory"}


@move(5, mode=SEASON)
def let_a_week_pass(rng, campaign):
    return {"type": "clock.advance", "days": 7}


@move(20, mode=SEASON)
def use_an_item(rng, campaign):
    user = rng.choice([each for each in standing(campaign) if each.items])
    return {"type": "item.use", "survivor": user.id, "item": rng.choice(list(user.items))}
