"""The planned games as a calendar that a phone subscribes to."""

import uuid
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from heapq import merge

import icalendar

from app.markdown import markdown_text
from app.services.branch_reader import BranchReader
from app.services.plans import starts_at
from events.battles import BattleEnded
from events.campaign.locations import LocationRemoved, LocationUpdated
from events.campaign.people import PartyRenamed
from events.log.stored import START, Logged
from events.plans import BattleCancelled, BattlePlan, BattlePlanned
from projections.battles.results import winners_told
from projections.story import listed

MEDIA_TYPE = "text/calendar; charset=utf-8"
LENGTH = timedelta(hours=3)
REFRESH = timedelta(hours=1)
# A mistyped year may be one that a calendar cannot hold.
_TOO_LATE = datetime(9999, 1, 1, tzinfo=UTC).timestamp()
# These can change an entry with no word of its plan, as can a rewind, which passes every filter of the log.
_TOUCH_ALL = [kind.TYPE for kind in (LocationUpdated, LocationRemoved, PartyRenamed)]


def calendar_file(reader: BranchReader, campaign: str) -> bytes:
    calendar = icalendar.Calendar(version="2.0", prodid="-//Infestation Tracker//Planned games//EN")
    for name in ("name", "x-wr-calname"):
        calendar.add(name, icalendar.vText(reader.campaign_name))
    calendar.add("refresh-interval", icalendar.vDuration(REFRESH), {"value": "DURATION"})
    calendar.add("x-published-ttl", icalendar.vDuration(REFRESH))
    # The first event's hash is in every backup and archive, and the id tells a copy from its original.
    whose = f"{reader.event(START).hash} {campaign} {reader.branch.id}"
    touched = next(reader.log(0, types=_TOUCH_ALL, backwards=True), None)
    for plan, planned in _plans(reader):
        end = next(reader.events(BattleEnded, battle=plan.id), None)
        if 0 < starts_at(plan) < _TOO_LATE and (end or plan.id in reader.state.plans):
            entry = _entry(reader, plan, end)
            entry.add("uid", str(uuid.uuid5(uuid.NAMESPACE_OID, f"{whose} {plan.id}")))
            start = datetime.fromtimestamp(starts_at(plan), UTC)
            entry.add("dtstart", start)
            entry.add("dtend", start + LENGTH)
            # A plan's own revision goes back with an undo, and a calendar would then keep the newer one.
            changes = [each for each in (planned, end, touched) if each]
            entry.add("sequence", max(each.seq for each in changes))
            entry.add("dtstamp", max(datetime.fromisoformat(each.envelope.recorded_at) for each in changes))
            calendar.add_component(entry)
    return bytes(calendar.to_ical())


def _plans(reader: BranchReader) -> Iterable[tuple[BattlePlan, Logged]]:
    """Each that was not cancelled, with its last planning. One that has been played is not in the state."""
    latest: dict[str, tuple[BattlePlan, Logged]] = {}
    for each in merge(
        reader.events(BattlePlanned), reader.events(BattleCancelled), key=lambda each: each.seq
    ):
        match each.event:
            case BattlePlanned(plan=plan):
                latest[plan.id] = reader.state.plans.get(plan.id, plan), each
            case BattleCancelled(battle=id):
                latest.pop(id, None)
    return latest.values()


def _entry(reader: BranchReader, plan: BattlePlan, end: Logged | None) -> icalendar.Event:
    if end and isinstance(ended := end.event, BattleEnded):
        title, paragraphs = f"{plan.name} (played)", [ended.result, winners_told(ended.result, ended.won_by)]
    else:
        parties = f"For {listed(plan.parties)}." if plan.parties else ""
        objectives = "\n".join(f"- {each.text}" for each in plan.objectives)
        title, paragraphs = plan.name, [parties, markdown_text(plan.briefing), objectives]
    entry = icalendar.Event()
    entry.add("summary", title)
    entry.add("description", "\n\n".join(filter(None, paragraphs)))
    if place := reader.state.world.locations.get(plan.location or ""):
        entry.add("location", place.name)
    return entry
