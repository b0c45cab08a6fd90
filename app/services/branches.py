"""Forking, finding and hiding branches."""

from collections.abc import Iterator

from app.problems import Problem, invalid, not_allowed, not_found
from app.services import campaigns
from app.services.branch_reader import BranchReader
from app.services.sight import Sight
from app.services.tokens import OWNER, Caller, Role
from app.services.tracker import Tracker
from events.log.branches import BRANCHES, MAIN, Branch, CampaignRow, add_branch, branch_at, branches
from events.log.history import History
from events.past import TimelineRewound
from events.records import Entry, Fact
from events.secrets import UNSEEN
from projections.secrets import leave_out
from projections.state.campaign import Campaign
from rules.fields import free_id

# For one player in one campaign. Events are never erased, so deleted branches count.
MAX_BRANCHES_EACH = 1000
MAX_EVENTS_EACH = 1_000_000


def visible(tracker: Tracker, campaign: CampaignRow, caller: Caller, after: int = 0) -> Iterator[Branch]:
    """Oldest first, from beyond the key `after`."""
    found = branches(tracker.db, "campaign = ? AND key > ? AND NOT hidden", campaign.key, after)
    return (each for each in found if is_seen(tracker, each, caller))


def is_seen(tracker: Tracker, branch: Branch, caller: Caller) -> bool:
    return branch.parent is None or Sight(tracker, branch, caller).sees_branch()


def find(
    tracker: Tracker,
    campaign: CampaignRow,
    id: str = MAIN,
    field: str | None = None,
    *,
    caller: Caller = OWNER,
) -> Branch:
    """`field` names the part of a request that gave the id, where the path did not."""
    found = branches(tracker.db, "campaign = ? AND id = ? AND NOT hidden", campaign.key, id)
    if found and is_seen(tracker, found[0], caller):
        return found[0]
    missing = not_found("branch", id)
    raise invalid(field, missing.detail) if field else missing


def reach(tracker: Tracker, caller: Caller, campaign: str, id: str) -> Branch:
    """As `find`, from the campaign's id. Nearly every request asks this, so it takes one query."""
    key = "(SELECT key FROM campaigns WHERE id = ? AND NOT hidden)"
    found = branches(tracker.db, f"campaign = {key} AND id = ? AND NOT hidden", campaign, id)
    if found and caller.may_see(found[0].campaign) and is_seen(tracker, found[0], caller):
        return found[0]
    # This says which of the two is not there.
    return find(tracker, campaigns.find(tracker, caller, campaign), id, caller=caller)


def forked_from(tracker: Tracker, branch: Branch, caller: Caller) -> Branch:
    """The nearest ancestor that the caller can still see. For main, that is main."""
    while branch.parent is not None:
        branch = branch_at(tracker.db, branch.parent)
        if not branch.hidden and is_seen(tracker, branch, caller):
            break
    return branch


def new_id(tracker: Tracker, campaign: int, id: str | None, stem: str) -> str:
    """The id that was asked for, if it is free, or else one made from `stem`."""

    def is_taken(id: str) -> bool:
        return bool(branches(tracker.db, "campaign = ? AND id = ?", campaign, id))

    if id and is_taken(id):
        raise Problem(409, "id_taken", f"The id {id} is taken by a branch, perhaps a deleted one.")
    return id or free_id(stem, is_taken)


def fork(
    tracker: Tracker, caller: Caller, parent: Branch, id: str | None, *, at: int | None = None
) -> Branch:
    history, at = History(tracker.db, parent), parent.head if at is None else at
    if at > parent.head:
        raise invalid("at", f"The branch {parent.id} ends at event {parent.head}.")
    if not history.ends_action(at):
        raise invalid("at", f"Event {at} is inside an action. Fork after an action's last event.")
    with tracker.db.write():
        require_room(tracker, caller, parent, forking=True)
        branch = Branch(
            campaign=parent.campaign,
            id=new_id(tracker, parent.campaign, id, "branch"),
            created_at=tracker.now(),
            parent=parent.key,
            forked_at=at,
            base=parent.head,
            hash=history.at(at).hash,
            owner=caller.name if caller.role is Role.PLAYER else None,
            owner_since=caller.since if caller.role is Role.PLAYER else 0,
        )
        unknown = Sight(tracker, parent, caller).unknown_from(at)
        return go_on_without(tracker, caller, add_branch(tracker.db, branch), unknown)


def require_room(tracker: Tracker, caller: Caller, branch: Branch, *, forking: bool = False) -> None:
    """Refuse a player who is at a limit a fork of `branch` or, if it is their own, any more on it."""
    if caller.role is not Role.PLAYER or not (forking or caller.runs(branch)):
        return
    sql = (
        "SELECT owner, owner_since, count(*), sum(head - forked_at) FROM branches"
        " WHERE campaign = ? AND owner IS NOT NULL GROUP BY 1, 2"
    )
    own = [row[2:] for row in tracker.db.rows(sql, (branch.campaign,)) if caller.goes_by(*row[:2])]
    if forking and sum(made for made, _ in own) >= MAX_BRANCHES_EACH:
        limit = f"A player may make {MAX_BRANCHES_EACH:,} what-ifs in a campaign"
    elif sum(events for _, events in own) >= MAX_EVENTS_EACH:
        limit = f"A player's what-ifs in a campaign may hold {MAX_EVENTS_EACH:,} events"
    else:
        return
    raise Problem(409, "too_many", f"{limit}, deleted ones included. A GM can still make one for you.")


def go_on_without(tracker: Tracker, caller: Caller, branch: Branch, secrets: tuple[str, ...]) -> Branch:
    """Inside a write: from its head on, these secrets neither show nor act on the branch."""
    if not secrets:
        return branch
    tracker.append(branch, *_leaving_out(tracker, caller, History(tracker.db, branch), secrets))
    return branch_at(tracker.db, branch.key)


def start_of_play(tracker: Tracker, reader: BranchReader, history: History) -> tuple[list[Entry], Campaign]:
    """The state that play goes on from, and what must be written first to reach it.

    A secret that someone else has brought to a player's own branch must not act there.
    """
    caller, state = reader.caller, tracker.states.at(history)
    if caller.role is not Role.PLAYER or not caller.runs(reader.branch) or reader.state is state:
        return [], state
    unknown = Sight(tracker, reader.branch, caller).unknown_from(history.head)
    return _leaving_out(tracker, caller, history, unknown) if unknown else ([], state)


def _leaving_out(
    tracker: Tracker, caller: Caller, history: History, secrets: tuple[str, ...]
) -> tuple[list[Entry], Campaign]:
    state = leave_out(tracker.states.at(history).draft(), secrets)
    fact = Fact(TimelineRewound(history.head, without=secrets), state.clock, secret=UNSEEN)
    return [Entry(tracker.new_action_id(), caller.name, tracker.now(), (fact,))], state


def hide(tracker: Tracker, caller: Caller, branch: Branch) -> None:
    """Its own forks go on: they point at its events, which stay."""
    if not caller.runs(branch):
        raise not_allowed("Only a GM, or the player who made it, may delete a branch.")
    if branch.parent is None:
        raise Problem(409, "main_branch", "The branch main cannot be deleted.")
    with tracker.db.write():
        BRANCHES.update(tracker.db, branch.key, hidden=True)
        tracker.db.execute("DELETE FROM snapshots WHERE branch = ?", (branch.key,))
