"""The whole state as the API shows it."""

from typing import get_args

import msgspec

from events.campaign.house_rules import HouseRules
from events.figures import Stage
from projections.state.campaign import Campaign
from projections.state.conditions import Cloud
from projections.views.battles import OpenBattle, open_battle
from projections.views.models import SurvivorView, ZombiesView, survivor_view, zombies_view
from projections.views.vehicles import VehicleView, vehicle_view
from projections.views.world import WorldView, world_view


class PartyView(msgspec.Struct):
    counters: dict[str, int]


class StateView(msgspec.Struct):
    """What is in play after the event `seq`. `battles` holds only those that are open."""

    seq: int
    clock: int
    house_rules: HouseRules
    survivors: dict[str, SurvivorView]
    zombies: dict[str, ZombiesView]
    vehicles: dict[str, VehicleView]
    clouds: dict[str, Cloud]
    battles: dict[str, OpenBattle]
    world: WorldView
    parties: dict[str, PartyView]


def state_view(campaign: Campaign, seq: int) -> StateView:
    return StateView(
        seq=seq,
        clock=campaign.clock,
        house_rules=campaign.house_rules,
        survivors={id: survivor_view(survivor) for id, survivor in campaign.survivors.items()},
        zombies={id: zombies_view(group) for id, group in campaign.zombies.items()},
        vehicles={id: vehicle_view(vehicle) for id, vehicle in campaign.vehicles.items()},
        clouds=campaign.clouds,
        battles={id: open_battle(battle) for id, battle in campaign.battles.items()},
        world=world_view(campaign.world),
        parties={name: PartyView(party.counters) for name, party in campaign.parties.items()},
    )


def census(campaign: Campaign) -> dict[Stage, int]:
    """How many zombies there are of each stage."""
    counts: dict[Stage, int] = dict.fromkeys(get_args(Stage), 0)
    for group in campaign.zombies.values():
        counts[group.stage] += group.count
    return counts
