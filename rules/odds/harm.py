"""What an action cost, read from its events, and the odds of each part of that."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial, reduce
from typing import Any, NamedTuple, TypeVar

from events.ammo.supply import RoundSpent, WeaponRanOut
from events.base import Event
from events.battles import ExhibitionNoted
from events.infection import SurvivorBitten
from events.records import Fact
from events.survivors import SurvivorDied, SurvivorDowned, SurvivorWounded
from events.zombies import ZombiesDestroyed, ZombiesWounded
from projections.fold import evolve
from projections.state.campaign import Campaign
from rules.odds.chances import Chances, mixed, sure

E = TypeVar("E", bound=Event)

MEASURES = ("kills", "wounds", "bites", "out_of_ammo")


class Harm(NamedTuple):
    """What befell a survivor, group or unit. `kills` are its models that fell, `wounds` those it lost.

    Nobody's fate hangs on one that is not `mourned`. `member` is the id and name of one model of a unit.
    """

    model: str
    kills: int = 0
    wounds: int = 0
    bites: int = 0
    out_of_ammo: int = 0
    mourned: bool = True
    member: tuple[str, str] | None = None


Harms = tuple[Harm, ...]
Reading = Callable[[E, Campaign], Iterable[Harm]]

_readings: dict[type[Event], Reading[Any]] = {}


def harms(kind: type[E]) -> Callable[[Reading[E]], Reading[E]]:
    """Register the harm that an event stands for. It is given the state just before the event."""

    def register(reading: Reading[E]) -> Reading[E]:
        _readings[kind] = reading
        return reading

    return register


def harm_done(before: Campaign, facts: Sequence[Fact]) -> Iterator[tuple[Fact, Harm]]:
    harmful = [index for index, fact in enumerate(facts) if type(fact.event) in _readings]
    last = harmful[-1] if harmful else -1
    state = before.draft() if last > 0 else before
    for index, fact in enumerate(facts[: last + 1]):
        if reading := _readings.get(type(fact.event)):
            yield from ((fact, harm) for harm in reading(fact.event, state))
        if index < last:
            evolve(state, (fact.event,))


def harms_in(before: Campaign, facts: Sequence[Fact]) -> Harms:
    return tuple(harm for _, harm in harm_done(before, facts))


@harms(SurvivorWounded)
def _wounded(event: SurvivorWounded, _: Campaign) -> Iterator[Harm]:
    yield Harm(event.survivor, wounds=event.lost)


@harms(SurvivorDied)
def _died(event: SurvivorDied, _: Campaign) -> Iterator[Harm]:
    yield Harm(event.survivor, kills=1)


@harms(SurvivorDowned)
def _downed(event: SurvivorDowned, _: Campaign) -> Iterator[Harm]:
    yield Harm(event.survivor, kills=1)


@harms(SurvivorBitten)
def _bitten(event: SurvivorBitten, _: Campaign) -> Iterator[Harm]:
    yield Harm(event.survivor, bites=1)


@harms(ExhibitionNoted)
def _bitten_for_show(event: ExhibitionNoted, _: Campaign) -> Iterator[Harm]:
    yield Harm(event.survivor, bites=event.bites)


@harms(WeaponRanOut)
def _ran_out(event: WeaponRanOut, before: Campaign) -> Iterator[Harm]:
    weapon = before[event.carrier].weapons[event.weapon]
    # A launcher's last type of round has just been counted.
    if not weapon.spent or len(weapon.spent) < len(before.armoury[weapon.type].rounds):
        yield _dry(event.carrier, before)


@harms(RoundSpent)
def _spent(event: RoundSpent, before: Campaign) -> Iterator[Harm]:
    yield _dry(event.carrier, before)


def _dry(carrier: str, before: Campaign) -> Harm:
    group = before.zombies.get(carrier)
    return Harm(carrier, out_of_ammo=group.count if group else 1, mourned=group is None)


@harms(ZombiesDestroyed)
def _destroyed(event: ZombiesDestroyed, before: Campaign) -> Iterator[Harm]:
    group = before.zombies[event.zombies]
    yield Harm(group.id, event.count, group.wounds + (event.count - 1) * group.profile.w, mourned=False)


@harms(ZombiesWounded)
def _worn_down(event: ZombiesWounded, before: Campaign) -> Iterator[Harm]:
    yield Harm(event.zombies, wounds=before.zombies[event.zombies].wounds - event.left, mourned=False)


class Count(NamedTuple):
    """One of the `MEASURES` over everyone or, with `model`, the kills among that one's models."""

    measure: str
    model: str | None = None

    def of(self, done: Harms) -> int:
        return sum(getattr(harm, self.measure) for harm in done if self.model in (None, harm.model))


@dataclass(frozen=True)
class Odds:
    """The distribution of each count, taken by itself. One that is left out is certainly 0.

    `used` has, by roll, the most faces that any outcome takes.
    """

    counts: dict[Count, Chances[int]]
    used: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, outcomes: Chances[Harms]) -> "Odds":
        fallen = dict.fromkeys(harm.model for done in outcomes.weights for harm in done if harm.kills)
        counts = [*map(Count, MEASURES), *map(partial(Count, "kills"), fallen)]
        return cls({count: outcomes.map(count.of) for count in counts})

    @classmethod
    def mixed(cls, parts: Iterable[tuple[int, "Odds"]]) -> "Odds":
        """One of several, picked in proportion to its weight."""
        parts = list(parts)
        counts = Counter(count for _, odds in parts for count in odds.counts)
        used = reduce(operator.or_, (Counter(odds.used) for _, odds in parts))
        return cls({count: mixed((share, odds[count]) for share, odds in parts) for count in counts}, used)

    def __getitem__(self, count: Count) -> Chances[int]:
        return self.counts.get(count) or sure(0)

    def __add__(self, other: "Odds") -> "Odds":
        """Two things that both happen, each independent of the other, and each with its own rolls."""
        counts = {each: self[each].join(other[each], operator.add) for each in self.counts | other.counts}
        return Odds(counts, self.used | other.used)
