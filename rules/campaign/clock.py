"""Campaign time. All that falls due happens at its own minute, however the advance is cut up."""

from typing import Annotated, Literal

from msgspec import Meta

from events.campaign.course import ClockAdvanced
from events.decay import ZombiesDecayed
from events.infection import InfectionTested, SurvivorRecovered, SurvivorTurned
from projections.state.campaign import Campaign
from projections.story import DAY, HOUR, when
from rules.action import Action, Events, Who, action
from rules.battles.aftermath import clear_up
from rules.battles.pauses import require_free_clock
from rules.campaign.timers import next_due
from rules.decay.stages import decay_dates
from rules.refusals import Forbidden, Invalid
from rules.table import Table

MAX_ADVANCE_DAYS = 3660
MAX_ADVANCE = MAX_ADVANCE_DAYS * DAY
MAX_CLOCK = 2**31 - 1

_STOPS = {"roll": (InfectionTested,), "change": (SurvivorRecovered, SurvivorTurned, ZombiesDecayed)}


@action(
    "clock.advance",
    who=Who.GM,
    rolls={"infection:": 6, "decay:": None},
    example={"hours": 2, "dice": {"infection:vex": [3, 6]}},
)
class Advance(Action):
    """Move the clock on by a length, or to a minute, making the rolls that fall due (I3, I6, I7)."""

    minutes: Annotated[int, Meta(ge=0, le=MAX_ADVANCE)] = 0
    hours: Annotated[int, Meta(ge=0, le=MAX_ADVANCE // HOUR)] = 0
    days: Annotated[int, Meta(ge=0, le=MAX_ADVANCE_DAYS)] = 0
    to: Annotated[int, Meta(ge=0, le=MAX_CLOCK, extra={"moment": True})] | None = None
    until: Annotated[
        Literal["roll", "change"] | None,
        Meta(description="Stop once the next infection roll, or turning, recovery or decay, has happened."),
    ] = None

    def decide(self, table: Table) -> Events:
        start = table.campaign.clock
        end = self._end(table)
        require_free_clock(table)
        if end is None and not self._is_coming(table.campaign):
            table.require_live(False, None, f"No {self.until} is coming. Give a length of time instead.")
            # With nothing to wait for, it must not run on to whatever else falls due.
            return
        yield from clear_up(table, None)
        stopped = False
        while not stopped and (dues := next_due(table.campaign)):
            minute = max(dues[0].minute, table.campaign.clock)
            if minute > (min(start + MAX_ADVANCE, MAX_CLOCK) if end is None else end):
                break
            for due in dues:
                for event in due.happen(table, minute):
                    stopped |= isinstance(event, _STOPS.get(self.until or "", ()))
                    yield event
        yield ClockAdvanced(table.campaign.clock if stopped or end is None else end)

    def _is_coming(self, campaign: Campaign) -> bool:
        decays = (due for due in decay_dates(campaign) if not campaign.is_paused(due.subject))
        return bool(campaign.infected_in_time()) or (self.until == "change" and any(decays))

    def _end(self, table: Table) -> int | None:
        """The minute at which it stops at the latest, where one is given."""
        now, length = table.campaign.clock, self.minutes + self.hours * HOUR + self.days * DAY
        if self.to is None and not length:
            if not self.until:
                raise Invalid(
                    "minutes", "Say how far: minutes, hours or days, a time to go to, or until when."
                )
            return None
        if self.to is not None and length:
            raise Invalid("to", "Give a length or a time to go to, not both.")
        end = now + length if self.to is None else self.to
        if end < now:
            detail = f"It is already {when(now)} (minute {now}). The clock never goes back."
            table.refuse_live(Forbidden(None, detail))
        if end - now > MAX_ADVANCE or end > MAX_CLOCK:
            raise Invalid("days" if length else "to", f"One advance covers at most {MAX_ADVANCE_DAYS} days.")
        return max(end, now)
