"""What has happened since a player last looked at their page, which a cookie remembers for each device."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

from flask import Response

from app.services import live_clock
from app.web.page import Visit
from app.web.passages import TAGGED_A_PAGE, Passage, is_story, passages
from app.web.sign_in import COOKIE_DAYS
from events.battles import BattleEnded
from events.campaign.counters import MidnightPassed
from events.campaign.course import ClockAdvanced
from events.campaign.tables import RollOwed
from events.log.stored import Logged
from events.past import TimelineRewound

MOST_READ = 3000
MOST_TOLD = 12
_COOKIE = "looked"
# js/live.js sends it when it draws an open page again, which is still the same look.
REDRAW = "X-Redraw"


@dataclass(frozen=True)
class News:
    """`since` is the last seq that they had been shown, or 0. There may be `more` than is `told`."""

    since: int
    told: list[Passage]
    more: bool
    corrected: bool


def news(visit: Visit, survivors: Collection[str]) -> News:
    since, reader = _last_look(visit), visit.reader
    read = list(islice(reader.events(after=since, backwards=True), MOST_READ))
    told, rest = passages(_of_interest(visit, read, since, survivors), TAGGED_A_PAGE)
    rewinds = reader.log(since, types=[TimelineRewound.TYPE]) if since else ()
    return News(
        since,
        told[:MOST_TOLD],
        more=bool(rest or told[MOST_TOLD:]) or len(read) == MOST_READ,
        corrected=any(each.envelope.actor != visit.may.name for each in rewinds),
    )


def is_routine(logged: Logged) -> bool:
    """Upkeep is left to the ledger, a roll that is owed has its own panel, and a live clock just ticks."""
    if isinstance(logged.event, ClockAdvanced):
        return logged.envelope.actor == live_clock.ACTOR.name
    return isinstance(logged.event, MidnightPassed | RollOwed)


def remember_look(visit: Visit, response: Response, since: int) -> None:
    response.set_cookie(
        _COOKIE,
        f"{since}-{visit.reader.seq}",
        max_age=COOKIE_DAYS * 24 * 3600,
        path=visit.url(),
        secure=visit.request.is_secure,
        httponly=True,
        samesite="Lax",
    )


def _last_look(visit: Visit) -> int:
    found = re.fullmatch(r"([0-9]{1,15})-([0-9]{1,15})", visit.request.cookies.get(_COOKIE, ""))
    seq = int(found[1 if REDRAW in visit.request.headers else 2]) if found else 0
    # A restored backup may have fewer events than they have seen.
    return seq if seq <= visit.reader.seq else 0


def _of_interest(
    visit: Visit, read: list[Logged], since: int, survivors: Collection[str]
) -> Iterator[Logged]:
    """What befell their survivors, each result, and what went on between battles, unless they entered it."""

    @cache
    def first_written(action: str) -> int:
        return next(visit.reader.versions(action)).first_seq

    for each in read:
        about, event = each.envelope, each.event
        if not is_story(each) or isinstance(event, ClockAdvanced) or is_routine(each):
            continue
        if about.actor == visit.may.name and not about.approved_by:
            continue
        if about.battle and not isinstance(event, BattleEnded) and about.names.keys().isdisjoint(survivors):
            continue
        # A correction writes old actions again, under new seqs.
        if not about.redo_of or (about.redo_of > since and first_written(about.action) > since):
            yield each
