"""What goes on by itself: webhooks, the live clock and backups."""

from flask import Response

from app.backups import rotation
from app.backups.status import backup_status
from app.services import live_clock
from app.services.tokens import Role
from app.web.page import BRANCH, Nav, Visit, page
from app.web.real_time import RealTime
from app.webhooks import hooks
from app.webhooks.views import webhook_view
from events.base import EVENT_TYPES

SECTION = "In the background"
HIGHLIGHTS = (
    *("survivor.bitten", "survivor.recovered", "survivor.turned", "survivor.died"),
    *("battle.ended", "battle.written_up"),
)
RATES = {"An hour a day": 0.0417, "A day a week": 0.1429, "Real time": 1, "A day an hour": 24}


@page(
    BRANCH + "/webhooks",
    Role.GM,
    nav=Nav("Webhooks", "send", 156, SECTION, "Tell Discord, or a bot, what happens."),
)
def webhooks(visit: Visit) -> Response:
    found = hooks.HOOKS.where(visit.tracker.db, "campaign = ?", visit.campaign.key)
    return visit.render(
        "tools/webhooks.html",
        hooks=[webhook_view(visit.tracker, visit.campaign, each) for each in found],
        highlights=HIGHLIGHTS,
        other_types=sorted(
            name for name, kind in EVENT_TYPES.items() if name not in HIGHLIGHTS and not kind.BOOKKEEPING
        ),
        real=RealTime(visit.tracker.clock()),
    )


@page(
    BRANCH + "/live-clock",
    Role.GM,
    nav=Nav("Live clock", "clock", 157, SECTION, "Let time pass between club nights."),
)
def clock(visit: Visit) -> Response:
    return visit.render(
        "tools/live_clock.html",
        clock=live_clock.view(visit.tracker, visit.campaign, visit.caller),
        rates=RATES,
    )


@page("/backups", Role.GM)
def backups(visit: Visit) -> Response:
    return visit.render(
        "tools/backups.html",
        status=backup_status(visit.context, visit.caller),
        beside_database=visit.context.settings.backups is None,
        kept=(rotation.KEPT_LATEST, rotation.KEPT_DAYS, rotation.KEPT_MONTHS),
        real=RealTime(visit.tracker.clock()),
    )


@page(BRANCH + "/backups", Role.GM, nav=Nav("Backups", "box", 158, SECTION, "When the last one was taken."))
def backups_from_a_campaign(visit: Visit) -> Response:
    return backups(visit)
