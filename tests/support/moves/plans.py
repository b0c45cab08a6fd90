from projections.names import names_in
from tests.support.moves import move, standing


def _waiting(campaign):
    return [each for each in campaign.plans.values() if each.id not in campaign.battles]


def _spoils(rng, campaign, plan):
    parties = names_in(campaign, "party")
    achieved = {each.id: rng.choice(parties) for each in plan.objectives if rng.random() < 0.7}
    return {"battle": plan.id, "objectives": achieved, "claimed_by": plan.location and rng.choice(parties)}


@move(2, mode=None)
def plan_or_change_a_game(rng, campaign):
    """Names repeat, so that made-up ids do."""
    was = rng.choice([None, *_waiting(campaign)])
    objectives = [
        {"id": "cab", "text": "Hold the cab", "points": rng.randint(0, 3)},
        {"text": "Find the stores", "effects": [{"heal": "D3"}, {"weapon": "autogun"}]},
    ]
    details = {
        "scheduled_for": f"2026-03-{rng.randint(10, 28)}T19:00:00+01:00",
        "location": rng.choice([None, *campaign.world.locations]),
        "parties": names_in(campaign, "party")[: rng.randint(0, 2)],
        "gm_notes": "The crane falls on turn three.",
        "objectives": objectives[: rng.randint(1, 2)],
    }
    named = {"battle": was.id} if was else {"name": rng.choice(["The crane", "The lock"])}
    return {"type": "battle.plan", **named, **dict(rng.sample(sorted(details.items()), 4))}


@move(2)
def play_or_cancel_a_plan(rng, campaign):
    plan = rng.choice(list(campaign.plans.values()))
    if plan.id in campaign.battles:
        return {"type": "battle.end", **_spoils(rng, campaign, plan)}
    rows = [{"survivor": rng.choice(standing(campaign, None)).id, "kills": 1}]
    return rng.choice(
        [
            {"type": "battle.start", "battle": plan.id},
            {"type": "battle.report", "rows": rows, **_spoils(rng, campaign, plan)},
            {"type": "battle.cancel", "battle": plan.id},
        ]
    )
