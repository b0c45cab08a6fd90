from tests.support.between_games import RULES
from tests.support.moves import move


@move(6, mode=None)
def take_up_counters_and_tables(rng, campaign):
    rules = rng.choice([] if "loot" in campaign.house_rules.tables else [RULES])
    return {"type": "rules.set", "house_rules": rules}


@move(mode=None)
def edit_counters_and_tables(rng, campaign):
    edits = [
        {"counters": {"food": {"daily_per_survivor": rng.randint(-3, 0)}}},
        {"tables": {"loot": None}, "after_battle": [{"table": "injury", "for": "survivor"}]},
    ]
    return {"type": "rules.set", "house_rules": rng.choice(edits if campaign.house_rules.tables else [])}


def _keeper(rng, campaign, rule):
    if rule.of == "party":
        return {"party": rng.choice(list(campaign.parties))}
    return {"survivor": rng.choice([each.id for each in campaign.survivors.values() if each.living])}


@move(3, mode=None)
def change_a_counter(rng, campaign):
    id, rule = rng.choice(list(campaign.house_rules.counters.items()))
    change = {"counter": id, "by": rng.choice([-3, -1, 2, 6]), "reason": "A trade"}
    return {"type": "counter.change", **change, **_keeper(rng, campaign, rule)}


@move(8, mode=None)
def settle_a_debt(rng, campaign):
    owed = rng.choice(campaign.owed)
    keeper = {"survivor": owed.survivor} if owed.survivor else {"party": owed.party}
    return {"type": rng.choice(["table.roll"] * 4 + ["table.waive"]), "table": owed.table, **keeper}


@move(2, mode=None)
def roll_unowed(rng, campaign):
    id, rule = rng.choice(list(campaign.house_rules.tables.items()))
    return {"type": "table.roll", "table": id, **_keeper(rng, campaign, rule)}
