"""Making, finding and hiding campaigns."""

from msgspec.structs import replace

from app.problems import Problem, not_found
from app.services.pictures import Pictures
from app.services.tokens import Caller
from app.services.tracker import Tracker
from events.log.branches import CAMPAIGNS, MAIN, Branch, CampaignRow, add_branch
from events.records import Entry, Request
from rules.campaign.course import start
from rules.fields import free_id, slug


def is_taken(tracker: Tracker, id: str) -> bool:
    return bool(CAMPAIGNS.first(tracker.db, "id = ?", id))


def add_campaign(tracker: Tracker, id: str, name: str, created_at: str) -> CampaignRow:
    """A campaign's row, with no branch yet."""
    if found := CAMPAIGNS.first(tracker.db, "id = ?", id):
        holder = "a deleted campaign, which is still on record" if found.hidden else "another campaign"
        raise Problem(409, "id_taken", f"The id {id} is taken by {holder}. Choose a new one.")
    return CAMPAIGNS.add(tracker.db, id=id, name=name, created_at=created_at)


def create(tracker: Tracker, caller: Caller, id: str | None, name: str, house_rules: Request) -> CampaignRow:
    with tracker.db.write():
        id = id or free_id(slug(name) or "campaign", lambda id: is_taken(tracker, id))
        campaign = add_campaign(tracker, id, name, tracker.now())
        main = add_branch(tracker.db, Branch(campaign=campaign.key, id=MAIN, created_at=campaign.created_at))
        action = tracker.new_action_id()
        outcome = start(name, house_rules, action)
        entry = Entry(action, caller.name, campaign.created_at, facts=outcome.facts, record=outcome.record)
        tracker.append(main, [entry], outcome.campaign)
    return campaign


def visible(tracker: Tracker, caller: Caller) -> list[CampaignRow]:
    return [each for each in CAMPAIGNS.where(tracker.db, "NOT hidden") if caller.may_see(each.key)]


def find(tracker: Tracker, caller: Caller, id: str) -> CampaignRow:
    """To another campaign's token, a campaign is not there at all."""
    if (found := CAMPAIGNS.first(tracker.db, "id = ? AND NOT hidden", id)) and caller.may_see(found.key):
        return found
    raise not_found("campaign", id)


def rename(tracker: Tracker, campaign: CampaignRow, name: str) -> CampaignRow:
    CAMPAIGNS.update(tracker.db, campaign.key, name=name)
    return replace(campaign, name=name)


def hide(tracker: Tracker, campaign: CampaignRow) -> None:
    with tracker.db.write():
        CAMPAIGNS.update(tracker.db, campaign.key, hidden=True)
        Pictures(tracker.db, campaign.key).erase()
