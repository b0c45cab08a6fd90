"""What the house rule `trust_players` lets through with no GM."""

from app.services.proposals.trial import ProposalTrial
from events.battles import BattleStarted
from events.campaign.course import HouseRulesChanged, WeaponOverridden
from events.equipment.items import ItemAdded
from events.survivors import SurvivorAdded
from projections.state.campaign import Campaign
from rules.action import Action, read_action
from rules.battles.sheets import Report
from rules.engine import Outcome
from rules.past.consequences import Consequences
from rules.survivors.recruiting import ImportRoster
from rules.survivors.roster import AddSurvivor

APPROVER = "house rule"


def is_their_own(trial: ProposalTrial, author: str) -> bool:
    """Whether it only reports games and recruits, for nobody but its author's survivors and party."""
    befores = [trial.start, *(outcome.campaign for outcome in trial.outcomes)]
    return all(
        _is_own(read_action(outcome.record.request), outcome, before, author)
        for outcome, before in zip(trial.outcomes, befores, strict=False)
    )


def reaches_later_play(led_to: Consequences) -> bool:
    return bool(led_to.skipped or led_to.changed or led_to.restored or led_to.absent)


def _is_own(action: Action, outcome: Outcome, before: Campaign, author: str) -> bool:
    events, roster = [fact.event for fact in outcome.facts], before.survivors.values()
    own = {author, *(each.party for each in roster if each.player == author)}
    # The house rules' items are for a GM or a scribe to hand out.
    if any(isinstance(each, ItemAdded) and each.item in before.house_rules.items for each in events):
        return False
    if isinstance(action, Report):
        # Those who are mustered without being named count too.
        played = [id for each in events if isinstance(each, BattleStarted) for id in each.survivors]
        named = {*action.winners, *action.points, *action.entrants, action.party or author}
        plan = before.plans.get(action.battle or "")
        named |= {*action.objectives.values(), *(plan.parties if plan else ())}
        # A place that is claimed is lost to everyone else.
        is_theirs = named <= own and not action.claimed_by
        return is_theirs and all(before.survivors[id].player == author for id in played)
    # A first recruit may found a party, under a name that nobody has.
    others = {*before.world.stashes, *(name for each in roster for name in (each.party, each.player))} - own
    return (
        isinstance(action, AddSurvivor | ImportRoster)
        and outcome.battle is None
        # A roster file may bring weapons of its own, which everyone could then use.
        and not any(isinstance(each, HouseRulesChanged | WeaponOverridden) for each in events)
        and all(
            each.player == author and not (each.party and each.party in others)
            for each in events
            if isinstance(each, SurvivorAdded)
        )
    )
