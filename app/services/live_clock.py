"""Campaign time that follows real time, through ordinary advances on the branch main."""

from collections.abc import Callable
from datetime import datetime
from typing import Literal

import msgspec
from msgspec.structs import asdict, replace

from app.services import branches, play
from app.services.branch_reader import BranchReader
from app.services.long_writes import get_through
from app.services.redoing import Overtaken
from app.services.steady_time import BootOffset, Uptime, offset_now
from app.services.tokens import Caller, Role
from app.services.tracker import Tracker
from app.services.traffic import Pace
from events.log import tags
from events.log.branches import Branch, CampaignRow, campaigns
from events.log.history import History
from events.log.tables import PlainTable, TableRow
from events.past import TimelineRewound
from projections.state.campaign import Campaign
from projections.story import HOUR
from rules.campaign.clock import MAX_ADVANCE, MAX_CLOCK
from rules.campaign.timers import next_due

ACTOR = Caller("live-clock", "live clock", Role.GM)

# Downtime is known only from the wall clock. One that gives more than this, either way, is wrong.
LONGEST_GAP = 180 * 24 * 3600

ClockStatus = Literal["off", "running", "waiting_for_battle", "waiting_for_roll"]


class LiveClock(TableRow, frozen=True):
    """Real time up to `counted_to` has been played. While it is `held`, real time does not count.

    `counted_to` is in the steady time of its boot offset, or before the first tick in wall-clock time.
    """

    enabled: bool = False
    rate: float = 1
    stop_at_rolls: bool = False
    counted_to: float = 0
    held: bool = False


CLOCKS = PlainTable("live_clocks", LiveClock)
_OFFSET_SETTING = "live_clock_bearing:{}"


class LiveClockView(msgspec.Struct):
    """`rate` is campaign minutes for each real minute."""

    enabled: bool
    rate: float
    stop_at_rolls: bool
    status: ClockStatus


def view(tracker: Tracker, campaign: CampaignRow, caller: Caller) -> LiveClockView:
    clock, _ = _read(tracker, campaign)
    status = _status(clock, BranchReader(tracker, branches.find(tracker, campaign), caller).state)
    return LiveClockView(clock.enabled, clock.rate, clock.stop_at_rolls, status)


def set_clock(
    tracker: Tracker, campaign: CampaignRow, *, enabled: bool, rate: float, stop_at_rolls: bool
) -> LiveClockView:
    """New settings count real time from now."""
    with tracker.db.write():
        old, _ = _read(tracker, campaign)
        if (enabled, rate, stop_at_rolls) != (old.enabled, old.rate, old.stop_at_rolls):
            clock = LiveClock(enabled, rate, stop_at_rolls, counted_to=tracker.clock().timestamp())
            _store(tracker, campaign, clock, None)
        return view(tracker, campaign, ACTOR)


def running(tracker: Tracker) -> list[CampaignRow]:
    return campaigns(tracker.db, "NOT hidden AND key IN (SELECT campaign FROM live_clocks WHERE enabled)")


def catch_up(tracker: Tracker, campaign: CampaignRow, uptime: Callable[[], Uptime]) -> None:
    """The advance and the time that it counts are one transaction, so no time is ever played twice."""
    if _next_step(tracker, campaign, uptime()) is None:
        return
    dice, pace = play.KeptDice(tracker.chance), Pace(tracker.traffic, ACTOR.id, is_gm=True)

    def attempt(main: Branch) -> None:
        stored = _read(tracker, campaign)
        if not (step := _next_step(tracker, campaign, uptime())):
            return
        clock, offset, minutes = step
        advance = {"type": "clock.advance", "minutes": minutes}
        decided = play.Decided(tracker, ACTOR, main, [advance], dice=dice) if minutes else None
        with tracker.traffic.holding(main), tracker.db.write():
            if (_read(tracker, campaign), branches.find(tracker, campaign)) != (stored, main):
                raise Overtaken
            if decided:
                decided.store()
            _store(tracker, campaign, clock, offset)

    with pace:
        pace.admit(place=False)
        get_through(tracker, branches.find(tracker, campaign), attempt)


def _next_step(
    tracker: Tracker, campaign: CampaignRow, uptime: Uptime
) -> tuple[LiveClock, BootOffset, int] | None:
    """What is to be stored, once the campaign has moved on by so many minutes."""
    (stored, last), main = _read(tracker, campaign), _main(tracker, campaign)
    if not stored.enabled:
        return None
    state = tracker.states.at(main)
    since, offset = _timed(stored.counted_to, last, uptime, tracker.clock().timestamp())
    now, minutes, held = offset.origin + uptime.seconds, 0, True
    if _status(stored, state) == "running":
        if stored.held:
            # The wall clock may have been set just before the wait ended or just after: count the less.
            ahead = min(offset.ahead, (last or offset).ahead)
            since = max(since, min(now, _last_played(main) - ahead))
        minutes, held = _to_play(stored, state, now - since)
    clock = replace(stored, counted_to=since + minutes * 60 / stored.rate, held=held)
    return (clock, offset, minutes) if (clock, offset) != (stored, last) else None


def _timed(counted: float, last: BootOffset | None, uptime: Uptime, wall: float) -> tuple[float, BootOffset]:
    """What has been counted, in the steady time of this boot."""
    if last is None or last.boot != uptime.boot:
        # Or a wall clock that was set forward during the last boot would pass for downtime.
        counted += max(0, last.ahead) if last else 0
        if abs(wall - counted) > LONGEST_GAP:
            counted = wall
    return counted, offset_now(last, uptime, wall, counted)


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
    rolls = [each.infection.next_test_at for each in state.infected_in_time() if each.infection]
    return max(0, min(rolls) - 1 - state.clock) if rolls and clock.stop_at_rolls else None


def _status(clock: LiveClock, state: Campaign) -> ClockStatus:
    if not clock.enabled:
        return "off"
    if state.under_way():
        return "waiting_for_battle"
    return "waiting_for_roll" if _until_roll(clock, state) == 0 else "running"


def _last_played(main: History) -> float:
    """When a wait ended, even if the laptop was shut at once. A redone event keeps its old time."""
    rewind = next(main.tagged([tags.of_type(TimelineRewound.TYPE)], backwards=True), None)
    latest = filter(None, (main.at(main.head), rewind))
    return max(datetime.fromisoformat(each.envelope.recorded_at).timestamp() for each in latest)


def _main(tracker: Tracker, campaign: CampaignRow) -> History:
    return History(tracker.db, branches.find(tracker, campaign))


def _read(tracker: Tracker, campaign: CampaignRow) -> tuple[LiveClock, BootOffset | None]:
    clock = CLOCKS.first(tracker.db, "campaign = ?", campaign.key)
    offset = clock and tracker.setting(_OFFSET_SETTING.format(campaign.key))
    return clock or LiveClock(), msgspec.json.decode(offset or "null", type=BootOffset | None)


def _store(tracker: Tracker, campaign: CampaignRow, clock: LiveClock, offset: BootOffset | None) -> None:
    CLOCKS.put(tracker.db, campaign=campaign.key, **asdict(clock))
    tracker.set_setting(_OFFSET_SETTING.format(campaign.key), msgspec.json.encode(offset).decode())
