"""Making, finding and hiding campaigns."""

from app.problems import Problem, not_found
from app.services.tokens import Caller
from app.services.tracker import Tracker
from events.log.branches import MAIN, CampaignRow, add_branch, campaigns
from events.records import Entry, Request
from rules.campaign.course import start
from rules.fields import free_id, slug


def is_taken(tracker: Tracker, id: str) -> bool:
    return bool(campaigns(tracker.db, "id = ?", id))


def add_campaign(tracker: Tracker, id: str, name: str, created_at: str) -> CampaignRow:
    """Inside a write: a campaign's row, with no branch yet."""
    if found := campaigns(tracker.db, "id = ?", id):
        holder = "a deleted campaign, which is still on record" if found[0].hidden else "another campaign"
        raise Problem(409, "id_taken", f"The id {id} is taken by {holder}. Choose a new one.")
    key = tracker.db.insert("campaigns", id=id, name=name, created_at=created_at)
    return CampaignRow(key, id, name, created_at, hidden=False)


def create(tracker: Tracker, caller: Caller, id: str | None, name: str, house_rules: Request) -> CampaignRow:
    with tracker.db.write():
        id = id or free_id(slug(name) or "campaign", lambda id: is_taken(tracker, id))
        campaign = add_campaign(tracker, id, name, tracker.now())
        main = add_branch(tracker.db, campaign.key, MAIN, campaign.created_at)
        action = tracker.new_action_id()
        outcome = start(name, house_rules, action)
        entry = Entry(action, caller.name, campaign.created_at, outcome.facts, outcome.record)
        tracker.append(main, [entry], outcome.campaign)
    return campaign


def visible(tracker: Tracker, caller: Caller) -> list[CampaignRow]:
    return _seen_by(caller, campaigns(tracker.db, "NOT hidden"))


def _seen_by(caller: Caller, found: list[CampaignRow]) -> list[CampaignRow]:
    return [campaign for campaign in found if caller.may_see(campaign.key)]


def find(tracker: Tracker, caller: Caller, id: str) -> CampaignRow:
    """To another campaign's token, a campaign is not there at all."""
    if found := _seen_by(caller, campaigns(tracker.db, "id = ? AND NOT hidden", id)):
        return found[0]
    raise not_found("campaign", id)


def hide(tracker: Tracker, campaign: CampaignRow) -> None:
    with tracker.db.write():
        tracker.db.execute("UPDATE campaigns SET hidden = 1 WHERE key = ?", (campaign.key,))
