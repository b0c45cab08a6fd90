"""Every weapon and profile in force, and where each of its figures comes from."""

from collections.abc import Collection, Iterable
from typing import Literal

import msgspec
from msgspec.structs import asdict

from events.figures import Round
from projections.state.campaign import Campaign
from rules.campaign.house_rules import profiles, weapons
from rules.campaign.house_rules.figures import Figures
from rules.equipment.armoury import DATA, profiles_in_force, weapons_in_force

Source = Literal["published", "guess", "club"]

CHARTS = ("sustained_fire_die", "gas_cloud_chart", "heavy_webber_chart", "webbed_vehicle_chart")
_ROUND_FIGURES = tuple(field for field in Round.__struct_fields__ if field != "id")


class ArmouryRound(msgspec.Struct):
    """A figure that is null is the weapon's."""

    id: str
    figures: Figures
    sources: dict[str, Source]


class ArmouryRow(msgspec.Struct):
    """`own` marks one that the club added. `sources` has the same keys as `figures`."""

    id: str
    own: bool
    figures: Figures
    sources: dict[str, Source]


class ArmouryWeapon(ArmouryRow):
    """`also` holds its other names. The first of its `rounds` is the usual one."""

    also: list[str]
    rounds: list[ArmouryRound]


class ArmouryChart(msgspec.Struct):
    faces: list[int | str]
    source: Source


class Armoury(msgspec.Struct):
    """All the figures in force, by id."""

    weapons: dict[str, ArmouryWeapon]
    profiles: dict[str, ArmouryRow]
    charts: dict[str, ArmouryChart]


def _sources(figures: Iterable[str], club: Collection[str], row: Figures | None) -> dict[str, Source]:
    """With no `row` in the data file, all of it is the club's."""
    return {
        figure: "club"
        if row is None or figure in club
        else "guess"
        if figure in row.get("guessed", ())
        else "published"
        for figure in figures
    }


def _by_id(row: Figures | None) -> dict[str, Figures]:
    return {round["id"]: round for round in (row or {}).get("rounds", ())}


def armoury_of(campaign: Campaign) -> Armoury:
    rules = campaign.house_rules
    armoury = Armoury({}, {}, {})
    for id, weapon in weapons_in_force(campaign).items():
        own = weapons.default_of(campaign, id) is None
        row, club = (
            None if own else DATA["weapons"].get(id, {}),
            msgspec.to_builtins(rules.weapons.get(id) or {}),
        )
        figures = {figure: getattr(weapon, figure) for figure in weapons.FIGURES if figure != "rounds"}
        rounds = [
            ArmouryRound(
                round.id,
                {figure: getattr(round, figure) for figure in _ROUND_FIGURES},
                _sources(_ROUND_FIGURES, _by_id(club).get(round.id, ()), _by_id(row).get(round.id)),
            )
            for round in weapon.rounds
        ]
        also = list((row or {}).get("also", ()))
        armoury.weapons[id] = ArmouryWeapon(id, own, figures, _sources(figures, club, row), also, rounds)
    for id, profile in profiles_in_force(campaign).items():
        row, club = DATA["profiles"].get(id), msgspec.to_builtins(rules.profiles.get(id) or {})
        armoury.profiles[id] = ArmouryRow(
            id, row is None, asdict(profile), _sources(profiles.FIGURES, club, row)
        )
    for chart in CHARTS:
        faces = getattr(rules, chart)
        armoury.charts[chart] = ArmouryChart(
            list(faces), "guess" if faces == getattr(type(rules)(), chart) else "club"
        )
    return armoury
