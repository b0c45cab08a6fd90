"""A campaign's settings, with the rulebook's defaults."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from events.campaign.between_games import AfterBattle, CounterRule, ItemRule, TableRule
from events.campaign.overrides import ProfileOverride, WeaponOverride
from events.fields import DiceExpression, Modifier, Slug
from events.figures import Stage


def _some_weight(mix: dict[Stage, int]) -> None:
    if not any(mix.values()):
        raise ValueError("Give at least one stage a weight above 0.")


EncounterMix = Annotated[
    dict[Stage, Annotated[int, Meta(ge=0, le=100)]],
    Meta(extra={"check": _some_weight}, examples=[{"fresh": 1, "necrotic": 2, "putrid": 1}]),
]


# The house rules that are merged id by id. Any other is replaced whole.
BY_ID = ("weapons", "profiles", "counters", "items", "tables")
BETWEEN_GAMES = ("counters", "items", "tables", "after_battle")
MAX_OWN = 500

_D6 = Meta(min_length=6, max_length=6)
SustainedFireDie = Annotated[tuple[Annotated[int, Meta(ge=0, le=6)] | Literal["jam"], ...], _D6]
GasCloudChart = Annotated[tuple[Literal["disperses", "stays", "drifts"], ...], _D6]
WebbedVehicleChart = Annotated[tuple[Literal["held", "crew_out", "free"], ...], _D6]
WebberNeeds = Annotated[tuple[Annotated[int, Meta(ge=1, le=6)], ...], Meta(min_length=4, max_length=4)]


class HouseRules(msgspec.Struct, frozen=True):
    """Settings that a club may change."""

    casualties: Annotated[
        Literal["dead", "out_of_action"], Meta(description="What 0 wounds means for a survivor (C8).")
    ] = "dead"
    headshot_auto_wounds: Annotated[bool, Meta(description="A headshot needs no roll to wound (Z4).")] = False
    encounter_mix: Annotated[EncounterMix, Meta(description="The weight of each stage (Z8).")] = (
        msgspec.field(default_factory=lambda: {"fresh": 1, "necrotic": 2, "putrid": 1})
    )
    poor_eyesight: Annotated[
        bool, Meta(description="Zombies see only what moves, and only nearby (Z11).")
    ] = False
    sixes_always_bite: Annotated[
        bool, Meta(description="A zombie's unsaved 6 never wounds, even in armour that stops bites (I2).")
    ] = False
    infection_naturals: Annotated[
        bool, Meta(description="On an infection roll a 1 always turns and a 6 always recovers (I4).")
    ] = True
    extra_bite_modifier: Annotated[
        Modifier, Meta(description="Added to infection rolls for each bite after the first (I4).")
    ] = 0
    infection_every: Annotated[
        int, Meta(ge=1, le=8760, description="Hours between infection rolls (I3).")
    ] = 1
    secret_bites: Annotated[
        bool, Meta(description="A bite is known only to the GMs and the bitten survivor's player.")
    ] = False
    necrotic_after_days: Annotated[
        DiceExpression, Meta(description="Days from infection until a fresh zombie is necrotic (I6).")
    ] = "D6+2"
    putrid_after_days: Annotated[
        DiceExpression | None, Meta(description="Days from necrotic to putrid; null for never (I7).")
    ] = None
    sustained_fire: Annotated[
        Literal["off", "classic", "gorkamorka"], Meta(description="Which sustained fire rules apply (A10).")
    ] = "off"
    sustained_fire_die: Annotated[
        SustainedFireDie, Meta(description="What each face of a D6 stands for in sustained fire (A10).")
    ] = (1, 1, 2, 2, 3, "jam")
    gas_cloud_chart: Annotated[
        GasCloudChart, Meta(description="What a cloud does on each face of a D6 (W15).")
    ] = ("disperses", "disperses", "stays", "stays", "drifts", "drifts")
    heavy_webber_chart: Annotated[
        WebberNeeds,
        Meta(description='The face that webs a vehicle: standing, under 6", up to 12", and faster (W7).'),
    ] = (1, 2, 4, 6)
    webbed_vehicle_chart: Annotated[
        WebbedVehicleChart, Meta(description="What each face of a D6 does for a webbed vehicle (W7).")
    ] = ("held", "held", "held", "crew_out", "crew_out", "free")
    trust_players: Annotated[
        bool, Meta(description="A player's own games and recruits are entered without waiting for a GM.")
    ] = False
    games: Annotated[
        tuple[Annotated[Slug, Meta(extra={"refers": "mode", "offers": "game"})], ...],
        Meta(max_length=50, description="The games that the pages offer. With none chosen, all of them."),
    ] = ()
    weapons: Annotated[
        dict[Slug, WeaponOverride | None],
        Meta(max_length=MAX_OWN, description="The club's figures, by weapon id. Null takes a weapon's back."),
    ] = {}
    profiles: Annotated[
        dict[Slug, ProfileOverride | None],
        Meta(
            max_length=MAX_OWN, description="The club's figures, by profile id. Null takes a profile's back."
        ),
    ] = {}
    counters: Annotated[
        dict[Slug, CounterRule | None],
        Meta(max_length=MAX_OWN, description="What survivors and parties count, by id. Null removes one."),
    ] = {}
    items: Annotated[
        dict[Slug, ItemRule | None],
        Meta(max_length=MAX_OWN, description="The club's items, by id. Null removes one."),
    ] = {}
    tables: Annotated[
        dict[Slug, TableRule | None],
        Meta(max_length=MAX_OWN, description="The club's tables, by id. Null removes one."),
    ] = {}
    after_battle: Annotated[
        tuple[AfterBattle, ...], Meta(max_length=50, description="The rolls that a battle's end owes.")
    ] = ()
