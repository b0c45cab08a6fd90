"""The whole state that decisions are made against."""

from typing import Any

import msgspec
from msgspec.structs import astuple, replace

from events.campaign.house_rules import HouseRules
from events.campaign.tables import RollOwed
from events.figures import WeaponType
from events.plans import BattlePlan
from events.records import Secret
from projections.state.battle import Battle
from projections.state.conditions import Cloud
from projections.state.counters import Party
from projections.state.models import Model, Score, Survivor, ZombieGroup
from projections.state.people import People
from projections.state.phase import Phase
from projections.state.roster import GroupRoster, SurvivorRoster, in_play
from projections.state.seasons import Season
from projections.state.used_ids import UsedIds
from projections.state.vehicles import Vehicle
from projections.state.world import World


class Campaign(msgspec.Struct):
    """Frozen values in plain dicts. A state that others can see is never changed: take a `draft`.

    `scores` holds, by "player:NAME" and "party:NAME", what does not follow from today's roster.
    """

    name: str = ""
    clock: int = 0
    house_rules: HouseRules = msgspec.field(default_factory=HouseRules)
    survivors: dict[str, Survivor] = {}
    zombies: dict[str, ZombieGroup] = {}
    vehicles: dict[str, Vehicle] = {}
    clouds: dict[str, Cloud] = {}
    phases: dict[str, Phase] = {}
    # By carrier, how many weapons are waiting on a turn or on the clock.
    stoppages: dict[str, int] = {}
    battles: dict[str, Battle] = {}
    armoury: dict[str, WeaponType] = {}
    scores: dict[str, Score] = {}
    world: World = World()
    battle_ids: UsedIds = UsedIds()
    # Those that have not been revealed.
    secrets: dict[str, Secret] = {}
    people: People = People()
    # How often several players or parties have played or won together, so that a merge counts a game once.
    line_ups: dict[str, int] = {}
    parties: dict[str, Party] = {}
    # Oldest first.
    owed: tuple[RollOwed, ...] = ()
    # By battle, until it ends.
    plans: dict[str, BattlePlan] = {}
    season: Season = Season()

    def draft(self) -> "Campaign":
        """A copy that can be folded further without touching this one."""
        fields: list[Any] = [held.copy() if type(held) is dict else held for held in astuple(self)]
        draft = Campaign(*fields)
        draft.survivors, draft.zombies = SurvivorRoster(self.survivors), GroupRoster(self.zombies)
        return draft

    def model(self, id: str) -> Model | None:
        """What an id stands for now: a turned survivor is their zombie for as long as it walks."""
        return self.zombies.get(id) or self.survivors.get(id)

    def __getitem__(self, id: str) -> Model:
        """The same, for an id that is known to be in play."""
        return self.zombies.get(id) or self.survivors[id]

    def piece(self, id: str) -> Model | Vehicle | None:
        """Whatever holds an id."""
        return self.model(id) or self.vehicles.get(id)

    def models(self) -> list[Model]:
        return [*self.survivors.values(), *self.zombies.values()]

    def in_play(self) -> list[Model]:
        """Leaves out the dead and the groups that are lying about, and spends no time on them."""
        return [*in_play(self.survivors), *in_play(self.zombies)]

    def living(self) -> list[Survivor]:
        return [each for each in in_play(self.survivors) if each.living]

    def infected(self) -> list[Survivor]:
        return [each for each in in_play(self.survivors) if each.infection]

    def survivors_in(self, battle: str) -> list[Survivor]:
        return [each for each in in_play(self.survivors) if each.battle == battle]

    def groups_in(self, battle: str) -> list[ZombieGroup]:
        return [each for each in in_play(self.zombies) if each.battle == battle]

    def under_way(self) -> list[Battle]:
        """The battles that hold the clock: those that are open, and not paused."""
        return [each for each in self.battles.values() if not each.paused]

    def is_paused(self, id: str) -> bool:
        """Whether a model is in a paused battle, and so stands outside time."""
        model = self.model(id) if self.battles else None
        return bool(model and (battle := self.battles.get(model.battle or "")) and battle.paused)

    def infected_in_time(self) -> list[Survivor]:
        """Those who will roll against an infection if the clock moves on."""
        return [each for each in self.infected() if not self.is_paused(each.id)]

    def nearest_first(self, groups: list[ZombieGroup], battle: str | None) -> list[ZombieGroup]:
        """Those in a battle, those left at its location, and the rest. Of each, turned survivors lead."""
        here = self.world.scene(battle).location or ""
        return sorted(groups, key=lambda each: (each.battle != battle, each.location != here, not each.was))

    def has_had_battle(self, id: str) -> bool:
        return id in self.battle_ids

    def knows_battle(self, id: str) -> bool:
        """Whether it has been begun or is planned, and so is no id to make up for another."""
        return id in self.plans or id in self.battle_ids

    def change_survivor(self, id: str, **changes: Any) -> None:
        self.survivors[id] = replace(self.survivors[id], **changes)

    def change_zombies(self, id: str, **changes: Any) -> None:
        self.zombies[id] = replace(self.zombies[id], **changes)

    def change_vehicle(self, id: str, **changes: Any) -> None:
        self.vehicles[id] = replace(self.vehicles[id], **changes)

    def change_current(self, id: str, **changes: Any) -> None:
        """Change what an id stands for now."""
        models: dict[str, Any] = self.zombies if id in self.zombies else self.survivors
        models[id] = replace(models[id], **changes)

    def change_model(self, id: str, **changes: Any) -> None:
        """Change a survivor, a group or a vehicle; for a turned survivor, both of their selves."""
        if id in self.vehicles:
            self.vehicles[id] = replace(self.vehicles[id], **changes)
        if id in self.zombies:
            self.zombies[id] = replace(self.zombies[id], **changes)
        if id in self.survivors:
            self.survivors[id] = replace(self.survivors[id], **changes)

    def change_battle(self, id: str, **changes: Any) -> None:
        self.battles[id] = replace(self.battles[id], **changes)
