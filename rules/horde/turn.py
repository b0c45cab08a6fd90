"""The zombies' turn: one request that says what every group does, and why."""

from collections.abc import Generator, Mapping, Sequence
from itertools import combinations
from typing import Annotated, Literal

from msgspec import Meta

from events.base import Event
from events.battles import BattleJoined
from events.horde import Noise, ZombiesHeld, ZombiesParted, ZombiesTurnBegan
from projections.state.models import Survivor, ZombieGroup
from projections.state.vehicles import Vehicle
from rules.action import Action, Events, Who, action
from rules.conditions.holding import held, is_fighting, relieve
from rules.core.positions import COMPASS, PieceId, distance, piece_named
from rules.fields import MAX_LISTED, BattleId
from rules.horde.orders import Surroundings
from rules.horde.senses import REACH, Senses
from rules.horde.shamble import Pace, blunder, shamble
from rules.horde.wind import WIND_ROLLS, blow
from rules.mode import INFESTATION
from rules.refusals import Invalid
from rules.table import Table
from rules.zombies.splitting import merge

MERGE_RANGE = 6
_HOLDING: tuple[Literal["webbed", "fleeing", "knocked_down"], ...] = ("webbed", "fleeing", "knocked_down")

Models = Annotated[list[PieceId], Meta(max_length=MAX_LISTED)]


@action(
    "zombies.turn",
    who=Who.TABLE,
    modes=INFESTATION,
    rolls=WIND_ROLLS | {"smell:": 6, "direction:": len(COMPASS), "shamble": 6, "shamble:": 6, "side:": 2},
    example={
        "battle": "docks",
        "groups": [{"zombies": "mob", "prey": [{"model": "vex", "distance": 9}], "ground": "difficult"}],
        "dice": {"shamble:mob": [2, 5]},
    },
)
class ZombiesTurn(Action, kw_only=True):
    """Move every zombie group in a battle: the wind, merging, senses, shambling and obstacles (Z9 to Z13)."""

    battle: BattleId
    groups: Annotated[
        list[Surroundings],
        Meta(max_length=MAX_LISTED, description="What is around each. The others go by positions alone."),
    ] = []
    one_roll: Annotated[bool, Meta(description="One shamble roll for all, not one for each.")] = False
    hidden: Annotated[Models, Meta(description="Prey that no group has in sight.")] = []
    still: Annotated[Models, Meta(description="Prey that has not moved, for poor_eyesight.")] = []

    def participants(self) -> Sequence[str]:
        return [
            id
            for around in self.groups
            for id in (around.zombies, *around.near, *(prey.model for prey in around.prey))
        ]

    def decide(self, table: Table) -> Events:
        battle, campaign = table.battle, table.campaign
        told = self._told(table)
        scene, wind = campaign.world.scene(battle.id), campaign.world.winds.get(battle.id)
        detail = f"The zombies have already moved in turn {battle.turn}. Use “Next turn” first."
        table.require_live(scene.zombies_moved < battle.turn, "Z9", detail)
        yield from _bring_along(table)
        ids = [group.id for group in campaign.groups_in(battle.id)]
        detail = f"No zombies are in {battle.name}. Add some, or list their groups."
        table.require(ids, "Z9", detail)

        noises = [Noise(each.kind, REACH[each.kind], each.by, each.at) for each in scene.sounds]
        noises = [
            each if campaign.piece(each.by or "") else Noise(each.kind, each.reach, None, each.at)
            for each in noises
        ]
        makers = tuple(dict.fromkeys(noise.by for noise in noises if noise.by))
        yield ZombiesTurnBegan(battle.id, battle.turn, tuple(noises), makers)
        yield from blow(table, asked=bool(wind and wind.every_turn))

        dice = _Pace(table, self.one_roll)
        free = []
        for id in ids:
            if (yield from _still_free(table, campaign.zombies[id], told.get(id), dice)):
                free.append(id)
            elif len(campaign.world.shamble_of(id)) > 1:
                yield ZombiesParted((id,))
        yield from _merge_those_near(table, free, told)
        standing = [each for each in campaign.living() if each.standing]
        pieces: list[Survivor | Vehicle] = [*standing, *campaign.vehicles.values()]
        senses = Senses(
            table, [each for each in pieces if each.battle == battle.id], noises, self.hidden, self.still
        )
        shambles = [tuple(mate for mate in campaign.world.shamble_of(id) if mate in free) for id in free]
        for groups in dict.fromkeys(shambles):
            yield from shamble(table, groups, [told[id] for id in groups if id in told], senses, dice)

    def _told(self, table: Table) -> dict[str, Surroundings]:
        """Check the request, and give what it says of each group."""
        told: dict[str, Surroundings] = {}
        for index, around in enumerate(self.groups):
            if table.goes_on_without(around.zombies, "zombies"):
                continue
            if table.zombies(around.zombies).id in told:
                raise Invalid(f"groups.{index}.zombies", "List each group once.")
            told[around.zombies] = around
            for id in table.remaining(around.near, "zombies"):
                table.zombies(id)
            for place, prey in enumerate(around.prey):
                if table.goes_on_without_piece(prey.model):
                    continue
                if isinstance(piece_named(table, prey.model), ZombieGroup):
                    raise Invalid(f"groups.{index}.prey.{place}.model", "Zombies do not hunt zombies.")
        for id in (*self.hidden, *self.still):
            if not table.goes_on_without_piece(id):
                piece_named(table, id)
        return told


class _Pace:
    """Z9: the two dice of a shamble, rolled once for all or once for each."""

    def __init__(self, table: Table, shared: bool) -> None:
        self._table, self._shared = table, shared
        self._faces: list[int] = []

    def __call__(self, group: ZombieGroup) -> list[int]:
        if not self._shared:
            return self._table.roll(f"shamble:{group.id}", 2, f"for {group.name} to shamble", who=group.id)
        self._faces = self._faces or self._table.roll("shamble", 2, "for the zombies to shamble")
        return self._faces


def _still_free(
    table: Table, group: ZombieGroup, told: Surroundings | None, dice: Pace
) -> Generator[Event, None, int]:
    """Deal with those of a group that cannot hunt this turn, and give how many still can."""
    fighting = is_fighting(table.campaign, group) if told is None or told.fighting is None else told.fighting
    left = group.count
    if fighting:
        yield ZombiesHeld(group.id, "fighting")
        left = 0
    for condition in _HOLDING:
        if count := min(left, held(group, condition)):
            yield ZombiesHeld(group.id, condition, count if count < group.count else None)
            left -= count
    yield from relieve(table, group, "knocked_down")
    if count := min(left, held(group, "burning")):
        yield blunder(table, group, count, [told] if told else [], dice)
        left -= count
    if left and told and told.feeding:
        yield ZombiesHeld(group.id, "feeding", left if left < group.count else None)
        return 0
    return left


def _bring_along(table: Table) -> Events:
    """A group that merged between battles follows its fellows into this one."""
    zombies = table.campaign.zombies
    for groups in table.campaign.world.shambles:
        if any(zombies[id].battle == table.battle_id for id in groups):
            yield from (BattleJoined(table.battle.id, id) for id in groups if zombies[id].battle is None)


def _merge_those_near(table: Table, ids: Sequence[str], told: Mapping[str, Surroundings]) -> Events:
    """Z13, in a chain: a group that is near two others brings all three together."""
    campaign = table.campaign
    free = {id: [id] for id in ids}
    pairs = [(id, other) for id, around in told.items() for other in around.near]
    placed = [id for id in free if id in campaign.world.positions]
    pairs += (pair for pair in combinations(placed, 2) if (distance(campaign, *pair) or 0) <= MERGE_RANGE)
    for a, b in pairs:
        if a in free and b in free and free[a] is not free[b]:
            joined = free[a] + free[b]
            free |= dict.fromkeys(joined, joined)
    for id, cluster in free.items():
        if cluster[0] == id and len(cluster) > 1:
            yield from merge(table, sorted(cluster, key=ids.index))
