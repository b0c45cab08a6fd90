"""Campaign time that follows real time, through ordinary advances on the branch main."""

from collections.abc import Callable
from datetime import datetime
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from app.services import branches, play
from app.services.steady_time import BootOffset, Uptime, bearing_now
from app.services.tokens import Caller, Role
from app.services.tracker import Tracker
from events.log import tags
from events.log.branches import CampaignRow, campaigns
from events.log.history import History
from events.past import TimelineRewound
from projections.state.campaign import Campaign
from projections.story import HOUR
from rules.campaign.clock import MAX_ADVANCE, MAX_CLOCK
from rules.campaign.timers import next_due

ACTOR = Caller("live-clock", "live clock", Role.GM)

# Downtime is known only from the wall clock. One that gives more than this, either way, is wrong.
LONGEST_GAP = 180 * 24 * 3600

ClockStatus = Literal["off", "running", "waiting_for_battle", "waiting_for_roll"]


class LiveClock(msgspec.Struct, frozen=True, array_like=True):
    """Real time up to `counted_to` has been played. While it is `held`, real time does not count.

    `counted_to` is in the steady time of `bearing`, or before the first tick in that of the wall clock.
    """

    enabled: bool = False
    rate: float = 1
    stop_at_rolls: bool = False
    counted_to: float = 0
    held: bool = False
    bearing: BootOffset | None = None


class LiveClockView(msgspec.Struct):
    """`rate` is campaign minutes for each real minute."""

    enabled: bool
    rate: float
    stop_at_rolls: bool
    status: ClockStatus


class ClockMove(NamedTuple):
    """The clock as it is to be stored, once the campaign has moved on by `minutes`."""

    clock: LiveClock
    minutes: int = 0


def view(tracker: Tracker, campaign: CampaignRow) -> LiveClockView:
    clock = _read(tracker, campaign)
    status = _status(clock, tracker.states.at(_main(tracker, campaign)))
    return LiveClockView(clock.enabled, clock.rate, clock.stop_at_rolls, status)


def set_clock(
    tracker: Tracker, campaign: CampaignRow, enabled: bool, rate: float, stop_at_rolls: bool
) -> LiveClockView:
    """New settings count real time from now."""
    with tracker.db.write():
        old = _read(tracker, campaign)
        if (enabled, rate, stop_at_rolls) != (old.enabled, old.rate, old.stop_at_rolls):
            _store(tracker, campaign, LiveClock(enabled, rate, stop_at_rolls, tracker.clock().timestamp()))
        return view(tracker, campaign)


def running(tracker: Tracker) -> list[CampaignRow]:
    return campaigns(tracker.db, "NOT hidden AND key IN (SELECT campaign FROM live_clocks WHERE enabled)")


def catch_up(tracker: Tracker, campaign: CampaignRow, uptime: Callable[[], Uptime]) -> None:
    """The advance and the time that it counts are one transaction, so no time is ever played twice."""
    if _next_step(tracker, campaign, uptime()) is None:
        return
    with tracker.db.write():
        if step := _next_step(tracker, campaign, uptime()):
            if step.minutes:
                advance = {"type": "clock.advance", "minutes": step.minutes}
                play.play(tracker, ACTOR, branches.find(tracker, campaign), [advance])
            _store(tracker, campaign, step.clock)


def _next_step(tracker: Tracker, campaign: CampaignRow, uptime: Uptime) -> ClockMove | None:
    stored, main = _read(tracker, campaign), _main(tracker, campaign)
    if not stored.enabled:
        return None
    state = tracker.states.at(main)
    since, bearing = _timed(stored, uptime, tracker.clock().timestamp())
    now, minutes, held = bearing.origin + uptime.seconds, 0, True
    if _status(stored, state) == "running":
        if stored.held:
            # The wall clock may have been set just before the wait ended or just after: count the less.
            ahead = min(bearing.ahead, (stored.bearing or bearing).ahead)
            since = max(since, min(now, _last_played(main) - ahead))
        minutes, held = _to_play(stored, state, now - since)
    clock = replace(stored, counted_to=since + minutes * 60 / stored.rate, held=held, bearing=bearing)
    return ClockMove(clock, minutes) if clock != stored else None


def _timed(clock: LiveClock, uptime: Uptime, wall: float) -> tuple[float, BootOffset]:
    """What has been counted, in the steady time of this boot."""
    counted, last = clock.counted_to, clock.bearing
    if last is None or last.boot != uptime.boot:
        # Or a wall clock that was set forward during the last boot would pass for downtime.
        counted += max(0, last.ahead) if last else 0
        if abs(wall - counted) > LONGEST_GAP:
            counted = wall
    return counted, bearing_now(last, uptime, wall, counted)


def _to_play(clock: LiveClock, state: Campaign, seconds: float) -> tuple[int, bool]:
    """The campaign minutes to play for so much real time, and whether it then waits for a roll."""
    owed = min(int(seconds * clock.rate / 60), MAX_ADVANCE, MAX_CLOCK - state.clock)
    if (room := _until_roll(clock, state)) is not None and owed >= room:
        return room, True
    return owed if _worth_playing(state, owed) else 0, False


def _worth_playing(state: Campaign, owed: int) -> bool:
    """An advance for every minute would bury the story."""
    return owed >= HOUR or (owed > 0 and any(due.minute <= state.clock + owed for due in next_due(state)))


def _until_roll(clock: LiveClock, state: Campaign) -> int | None:
    """The minutes that may pass, where it is to stop one short of the next infection roll."""
    rolls = [each.infection.next_test_at for each in state.survivors.values() if each.infection]
    return max(0, min(rolls) - 1 - state.clock) if rolls and clock.stop_at_rolls else None


def _status(clock: LiveClock, state: Campaign) -> ClockStatus:
    if not clock.enabled:
        return "off"
    if state.battles:
        return "waiting_for_battle"
    return "waiting_for_roll" if _until_roll(clock, state) == 0 else "running"


def _last_played(main: History) -> float:
    """When a wait ended, even if the laptop was shut at once. A redone event keeps its old time."""
    rewind = next(main.tagged([tags.of_type(TimelineRewound.TYPE)], backwards=True), None)
    latest = filter(None, (main.at(main.head), rewind))
    return max(datetime.fromisoformat(each.envelope.recorded_at).timestamp() for each in latest)


def _main(tracker: Tracker, campaign: CampaignRow) -> History:
    return History(tracker.db, branches.find(tracker, campaign))


def _read(tracker: Tracker, campaign: CampaignRow) -> LiveClock:
    sql = "SELECT enabled, rate, stop_at_rolls, counted_to, held FROM live_clocks WHERE campaign = ?"
    if (row := tracker.db.row(sql, (campaign.key,))) is None:
        return LiveClock()
    bearing = msgspec.json.decode(tracker.setting(_bearing_of(campaign)) or "null")
    return msgspec.convert((*row, bearing), LiveClock, strict=False)


def _store(tracker: Tracker, campaign: CampaignRow, clock: LiveClock) -> None:
    *row, bearing = msgspec.structs.astuple(clock)
    tracker.db.execute("INSERT OR REPLACE INTO live_clocks VALUES (?, ?, ?, ?, ?, ?)", (campaign.key, *row))
    tracker.set_setting(_bearing_of(campaign), msgspec.json.encode(bearing).decode())


def _bearing_of(campaign: CampaignRow) -> str:
    return f"live_clock_bearing:{campaign.key}"
