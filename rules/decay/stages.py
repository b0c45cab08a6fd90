"""Fresh to necrotic to putrid (Z1, Z2, I6, I7)."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from events.decay import DecaySet, ZombiesDecayed
from events.figures import Profile, Stage
from events.records import Thread
from projections.state.campaign import Campaign
from projections.state.roster import by_decay_date, undated
from projections.story import DAY
from rules.action import Events
from rules.campaign.due import Due
from rules.core.wording import does
from rules.equipment.armoury import profile_named
from rules.table import Table


def zombie_profile(campaign: Campaign, stage: Stage, armour: int | None) -> Profile:
    """Z1 and Z2: the stage's profile, with worn armour where that is the better save."""
    profile = profile_named(campaign, f"{stage}-zombie")
    return replace(profile, save=min(filter(None, (profile.save, armour)), default=None))


def start_decay(table: Table, id: str) -> Events:
    """Roll for a group's next change, if it has one. If that day has gone by, it changes now."""
    group, rules = table.campaign.zombies[id], table.campaign.house_rules
    stage: Stage
    if group.stage == "fresh":
        stage, since, days = "necrotic", group.infected_at, rules.necrotic_after_days
    elif group.necrotic_at is not None and group.stage == "necrotic" and rules.putrid_after_days is not None:
        stage, since, days = "putrid", group.necrotic_at + group.waited, rules.putrid_after_days
    else:
        return
    purpose = f"for the days until {does(group, 'is')} {stage}"
    rolled = table.total(f"decay:{id}", days, purpose, thread=Thread(stage, id, group.origins, 0))
    due = since + max(0, rolled) * DAY
    yield DecaySet(id, stage, due)
    if due <= table.campaign.clock:
        yield from _decay(id, stage, table, table.campaign.clock)


def _decay(id: str, stage: Stage, table: Table, minute: int) -> Events:
    profile = zombie_profile(table.campaign, stage, table.campaign.zombies[id].armour)
    yield ZombiesDecayed(id, stage, minute, profile)
    yield from start_decay(table, id)


def _start_late(id: str, table: Table, _minute: int) -> Events:
    yield from start_decay(table, id)


def decay_dates(campaign: Campaign) -> Iterator[Due]:
    """Of those with a date, only the soonest that are not paused, since there may be thousands."""
    if campaign.house_rules.putrid_after_days is not None:
        # They went necrotic before the club took up I7.
        yield from (Due(campaign.clock, id, partial(_start_late, id)) for id in undated(campaign.zombies))
    soonest = None
    for group in by_decay_date(campaign.zombies):
        if (change := group.next_change) and not campaign.is_paused(group.id):
            stage, minute = change
            if soonest not in (None, minute):
                return
            soonest = minute
            yield Due(minute, group.id, partial(_decay, group.id, stage))
