"""A season's great moments, chosen from its battles' records and from events that the index finds."""

from collections.abc import Iterator, Sequence
from functools import partial

from app.services.branch_reader import BranchReader
from app.services.memorial import Fallen
from app.web.life_story import GREAT_KILL
from app.web.seasons.suggestions import bites_shaken_off
from events.infection import SurvivorRecovered
from events.secrets import SecretRevealed
from events.zombies import ZombiesDestroyed
from projections.story import counted, day_of, tell
from projections.views.battles import BattleRecord
from projections.views.seasons import SeasonRecord


def great_moments(
    reader: BranchReader, season: SeasonRecord, battles: Sequence[BattleRecord], fallen: Sequence[Fallen]
) -> Iterator[tuple[str, str]]:
    """Each is a heading and a sentence. Of equals, the earliest is told."""
    roster = reader.state.survivors
    during = partial(reader.events, after=season.first_seq - 1, until=season.last_seq)
    hauls = [(kills, roster[id].name, each.name) for each in battles for id, kills in each.kills.items()]
    kills, name, battle = max(hauls, key=lambda haul: haul[0], default=(0, "", ""))
    if kills >= GREAT_KILL:
        yield "The finest hour", f"{name} destroyed {kills} zombies in {battle}."
    biggest = max(battles, key=lambda each: each.totals.kills, default=None)
    if biggest and biggest.totals.kills > max(kills, GREAT_KILL):
        yield "The great cull", f"{biggest.name} saw {biggest.totals.kills} kills in all."
    worst = max(battles, key=lambda each: each.totals.losses, default=None)
    if worst and worst.totals.losses > 1:
        yield "The darkest day", f"{worst.totals.losses} fell in {worst.name}."
    if fallen:
        yield "The first to fall", f"{fallen[0].name} was lost on {fallen[0].when}."
    if recovery := max(during(SurvivorRecovered), key=partial(bites_shaken_off, reader), default=None):
        assert isinstance(recovery.event, SurvivorRecovered)
        name, bites = (
            roster[recovery.event.survivor].name,
            counted(bites_shaken_off(reader, recovery), "bite"),
        )
        yield "Back from the brink", f"{name} shook off {bites} on day {day_of(recovery.clock)}."
    kept = [
        (each.event.hidden_for, each)
        for each in during(SecretRevealed)
        if isinstance(each.event, SecretRevealed) and each.event.hidden_for
    ]
    if kept:
        yield "The best-kept secret", tell(max(kept, key=lambda secret: secret[0])[1].fact)
    for friend in (each for each in fallen if roster[each.id].status == "turned"):
        for each in during(ZombiesDestroyed, about=friend.id):
            if isinstance(end := each.event, ZombiesDestroyed) and end.zombies == friend.id and end.by:
                mercy = (
                    f"{each.envelope.names[end.by]} laid {friend.name} to rest on day {day_of(each.clock)}."
                )
                yield "A last kindness", mercy
                return
