"""The fallen: who, whose, how and when. They are found through the index, and only as they are asked for."""

from collections.abc import Iterator
from heapq import merge

import msgspec

from app.services.branch_reader import BranchReader
from events.battles import BattleStarted
from events.infection import SurvivorBitten, SurvivorTurned
from events.log.stored import Logged
from events.survivors import SurvivorDied
from projections.story import day_of


class Fallen(msgspec.Struct):
    """`battle` names the one in which they died, or took the bite that turned them."""

    id: str
    name: str
    player: str | None
    party: str | None
    how: str
    when: str
    battle: str | None
    kills: int
    battles: int
    picture: str | None
    seq: int


def memorial(reader: BranchReader, *, after: int = 0, until: int | None = None) -> Iterator[Fallen]:
    """Newest first. Whoever has been brought back since is left out."""
    kinds = (SurvivorDied, SurvivorTurned)
    ends = (reader.events(kind, after=after, until=until, backwards=True) for kind in kinds)
    told = set()
    for end in merge(*ends, key=lambda each: -each.seq):
        assert isinstance(end.event, kinds)
        survivor = reader.state.survivors[end.event.survivor]
        if survivor.lost and survivor.id not in told:
            told.add(survivor.id)
            how, cause = _how(reader, end, survivor.id)
            yield Fallen(
                id=survivor.id,
                name=survivor.name,
                player=survivor.player,
                party=survivor.party,
                how=how,
                when=f"day {day_of(end.clock)}",
                battle=_battle_of(reader, cause),
                kills=survivor.kills,
                battles=survivor.battles,
                picture=survivor.picture,
                seq=end.seq,
            )


def _how(reader: BranchReader, end: Logged, id: str) -> tuple[str, Logged]:
    """In words, and the event that led to it."""
    if isinstance(death := end.event, SurvivorDied):
        return f"Killed by {end.envelope.names[death.by]}" if death.by else "Died", end
    for each in reader.events(SurvivorBitten, about=id, until=end.seq, backwards=True):
        if isinstance(bite := each.event, SurvivorBitten) and bite.survivor == id:
            return f"Turned after a bite{f' from {each.envelope.names[bite.by]}' if bite.by else ''}", each
    return "Turned", end


def _battle_of(reader: BranchReader, logged: Logged) -> str | None:
    start = logged.envelope.battle and next(reader.events(BattleStarted, battle=logged.envelope.battle), None)
    return start.event.name if start and isinstance(start.event, BattleStarted) else None
