"""What zombies notice, and which of it they go for (Z11, Z12)."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from math import inf
from typing import Annotated, NamedTuple

from msgspec import Meta

from events.core.positions import Point
from events.horde import Lure, Noise, NoiseMade, Quarry
from projections.state.models import Survivor
from projections.state.positions import position
from projections.state.vehicles import Vehicle
from rules.action import Action, Events, Who, action
from rules.core.positions import PieceId, between, piece_named
from rules.horde.orders import Prey, Surroundings
from rules.horde.wind import SCENT, is_downwind
from rules.mode import INFESTATION
from rules.table import Table

REACH: dict[Lure, float] = {
    "gunfire": 12,
    "explosion": 12,
    "chain_weapon": 12,
    "fire": 12,
    "flash": 12,
    "door": 6,
    "voices": 6,
}
POOR_SIGHT_OF_PEOPLE = 6
POOR_SIGHT_OF_CARS = 12
SMELL_RANGE = 4
SMELLS_ON = 4


class Lead(NamedTuple):
    """Something to go for. With positions, it lies at `to` as seen from `start`."""

    quarry: Quarry
    start: Point | None = None
    to: Point | None = None

    @property
    def distance(self) -> float:
        return inf if self.quarry.distance is None else self.quarry.distance


@dataclass(frozen=True)
class Senses:
    """What there is to notice in one battle this turn."""

    table: Table
    prey: Sequence[Survivor | Vehicle]
    noises: Sequence[Noise]
    hidden: Collection[str]
    still: Collection[str]

    def lead(self, groups: Sequence[str], told: Sequence[Surroundings]) -> Lead | None:
        """Ruling: the nearest prey in sight, or else the nearest of all that is smelled, heard or lit up."""
        given: dict[str, Prey] = {}
        for each in (prey for around in told for prey in around.prey):
            other = given.setdefault(each.model, each)
            if each.distance is not None and (other.distance is None or each.distance < other.distance):
                given[each.model] = each
        leads = [lead for model in self.prey for lead in self._traces(groups, model, given.get(model.id))]
        leads += self._noises(groups, given)
        signs = (sign for around in told for sign in around.signs if sign.distance <= REACH[sign.kind])
        leads += (Lead(Quarry(sign.kind, None, sign.distance)) for sign in signs)
        # Among equals a sure thing goes first, which spares a die that could change nothing.
        leads.sort(
            key=lambda lead: (lead.quarry.sensed != "sight", lead.distance, lead.quarry.sensed == "smell")
        )
        return next(
            (lead for lead in leads if lead.quarry.sensed != "smell" or self._smells(groups[0], lead)), None
        )

    def _nearest(self, groups: Sequence[str], to: Point | None) -> Point | None:
        positions = self.table.campaign.world.positions
        places = [positions[id] for id in groups if id in positions]
        return min(places, key=lambda place: between(place, to)) if places and to else None

    def _traces(self, groups: Sequence[str], model: Survivor | Vehicle, told: Prey | None) -> Iterator[Lead]:
        campaign = self.table.campaign
        to = position(campaign, model.id)
        start = self._nearest(groups, to)
        # Unless the table says otherwise, it is the vehicle that draws them, and only with someone in it.
        passed_over = model.aboard if isinstance(model, Survivor) else not model.occupants
        if told is None and (start is None or passed_over):
            return
        told = told or Prey(model.id)
        inches = between(start, to) if told.distance is None and start and to else told.distance
        in_sight = self._is_in_view(groups, model.id) if told.in_sight is None else told.in_sight
        if in_sight and self._makes_out(model, inches):
            yield Lead(Quarry("sight", model.id, inches), start, to)
        elif inches is not None and isinstance(model, Survivor):
            wind = campaign.world.winds[self.table.battle.id]
            downwind = (
                start and to and is_downwind(wind, to, start) if told.downwind is None else told.downwind
            )
            if downwind and 0 < SCENT[wind.strength] >= inches:
                yield Lead(Quarry("wind", model.id, inches), start, to)
            elif inches <= SMELL_RANGE:
                yield Lead(Quarry("smell", model.id, inches), start, to)

    def _is_in_view(self, groups: Sequence[str], id: str) -> bool:
        """W15: they see neither into smoke nor out of it."""
        clouds = [cloud for cloud in self.table.campaign.clouds.values() if cloud.kind in ("smoke", "blind")]
        clear = (all((id in cloud.inside) == (group in cloud.inside) for cloud in clouds) for group in groups)
        return id not in self.hidden and any(clear)

    def _makes_out(self, model: Survivor | Vehicle, inches: float | None) -> bool:
        if not self.table.campaign.house_rules.poor_eyesight:
            return True
        limit = POOR_SIGHT_OF_PEOPLE if isinstance(model, Survivor) else POOR_SIGHT_OF_CARS
        # Prey that is listed with no distance is taken at the table's word.
        return model.id not in self.still and (inches is None or inches <= limit)

    def _noises(self, groups: Sequence[str], given: dict[str, Prey]) -> Iterator[Lead]:
        for noise in self.noises:
            if noise.by in groups:
                continue
            to = noise.at or position(self.table.campaign, noise.by)
            start = self._nearest(groups, to)
            inches = given[noise.by].distance if noise.by in given else None
            if inches is None and start and to:
                inches = between(start, to)
            if inches is not None and inches <= noise.reach:
                yield Lead(Quarry(noise.kind, noise.by, inches), start, to)

    def _smells(self, group: str, lead: Lead) -> bool:
        purpose = f"to smell {self.table.model(lead.quarry.model or '').name}"
        [face] = self.table.roll(f"smell:{group}", 1, purpose, who=group, need=SMELLS_ON)
        return face >= SMELLS_ON


@action(
    "noise.make",
    who=Who.OWN | Who.TABLE,
    modes=INFESTATION,
    example={"kind": "door", "by": "vex", "battle": "docks"},
)
class MakeNoise(Action):
    """Record a noise or a light for the zombies' next turn. Noisy weapons are heard without this (Z11)."""

    kind: Lure
    by: PieceId | None = None
    at: Annotated[Point | None, Meta(description="Where it is, if not with whoever made it.")] = None

    TAKING_PART = ("by",)

    def decide(self, table: Table) -> Events:
        by = piece_named(table, self.by).id if self.by else None
        yield NoiseMade(table.battle.id, self.kind, by, self.at)
