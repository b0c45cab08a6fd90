"""What goes on in the background and should be seen without looking for it."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.backups.status import backup_status
from app.services import live_clock
from app.web.owed import Rollers, name_of
from app.web.page import Visit
from app.web.real_time import RealTime
from app.webhooks import hooks
from events.log.branches import MAIN
from projections.story import listed

# The first few retries come within a minute and a half, and a blip is not worth a warning.
FAILURES_TO_MENTION = 4


@dataclass(frozen=True)
class Notice:
    """`link` is the words that lead to `url`. One that is not `urgent` is only a line of small print."""

    icon: str
    text: str
    link: str = ""
    url: str = ""
    urgent: bool = True


def notices(visit: Visit) -> list[Notice]:
    """For the list of campaigns, and for a campaign's home."""
    return [*_has_left(visit), *_backups(visit), *_webhooks(visit), *_live_clock(visit), *_stores(visit)]


def _has_left(visit: Visit) -> Iterator[Notice]:
    if visit.in_campaign and not visit.is_a("player") and visit.caller.name in visit.names.state.people.left:
        yield Notice("party", "You have left this campaign, so you can only read. A GM can bring you back.")


def _backups(visit: Visit) -> Iterator[Notice]:
    if not visit.is_a("gm"):
        return
    status = backup_status(visit.context, visit.caller)
    url = visit.url("backups") if visit.in_campaign else f"{visit.request.script_root}/backups"
    last = "None has been taken yet."
    if status.succeeded_at:
        last = f"The last good one was taken {RealTime(visit.tracker.clock()).ago(status.succeeded_at)}."
    if status.failed_at:
        yield Notice("warning", f"Backups are failing. {last}", "See why", url)
    elif status.missing:
        yield Notice("warning", "The last backup is not in its folder.", "See why", url)
    elif status.overdue:
        yield Notice("warning", f"A backup is overdue. {last}", "See why", url)
    elif status.succeeded_at and not visit.in_campaign:
        yield Notice("box", f"Backups are working. {last}", "Backups", url, urgent=False)


def _webhooks(visit: Visit) -> Iterator[Notice]:
    if visit.in_campaign and visit.is_a("gm"):
        where = "campaign = ? AND (stopped OR failures >= ?)"
        if failing := hooks.HOOKS.where(visit.tracker.db, where, visit.campaign.key, FAILURES_TO_MENTION):
            which = "A webhook is" if len(failing) == 1 else f"{len(failing)} webhooks are"
            yield Notice("send", f"{which} not getting through.", "See why", visit.url("webhooks"))


def _live_clock(visit: Visit) -> Iterator[Notice]:
    if not visit.in_campaign or visit.branch.id != MAIN:
        return
    status = live_clock.view(visit.tracker, visit.campaign, visit.caller).status
    link = ("Live clock", visit.url("live-clock")) if visit.is_a("gm") else ("", "")
    if status == "waiting_for_roll":
        yield Notice("dice", "The live clock is waiting for an infection roll.", *link)
    elif status == "running":
        yield Notice("clock", "Time is passing by itself.", *link, urgent=False)


def _stores(visit: Visit) -> Iterator[Notice]:
    """A player hears only of their own."""
    if not visit.in_campaign:
        return
    low, rollers = visit.supplies.low(), Rollers(visit.state)
    if visit.is_a("player") and not visit.runs:
        low = [each for each in low if visit.may.name in rollers.of(each.keeper)]
    for icon, is_out, state in (("empty", True, "has run out"), ("box", False, "is running low")):
        keepers: dict[str, list[str]] = {}
        for each in (each for each in low if each.is_out == is_out):
            lasts = "" if is_out else f" ({each.lasts})"
            keepers.setdefault(each.name, []).append(name_of(visit.state, each.keeper) + lasts)
        if text := " ".join(f"{name} {state} for {listed(who)}." for name, who in keepers.items()):
            yield Notice(icon, text, "See the stores", visit.url("party"))
