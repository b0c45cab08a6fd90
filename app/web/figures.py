"""Weapons and statlines as a page shows them, with a mark on each figure that is not the rulebook's."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import asdict

from app.web.trait_words import TRAIT_WORDS
from app.web.words import NONE, or_better, title_of
from events.campaign.house_rules import HouseRules
from events.equipment.traits import Trait
from events.figures import Profile, WeaponType
from projections.state.campaign import Campaign
from rules.campaign.house_rules.sources import Source, armoury_of
from rules.equipment.armoury import weapons_in_force
from rules.shooting.rounds import loaded

Sources = Mapping[str, Source]

MARKS: dict[Source, str] = {"guess": "?", "club": "*"}
_INCHES = "\N{DOUBLE PRIME}"
_WOUND_ONLY_WITH_S = {"web", "flash", "smoke", "blind", "stumm", "knockdown"}
_NATURAL = ("ws", "bs", "s", "t", "w", "i", "a", "ld")


class WeaponLine(NamedTuple):
    """A weapon, or one of its rounds. `cells` are its range, to hit, S, AP, shots and ammo."""

    name: str
    cells: list[str]
    notes: str
    round: str | None = None
    runs_out: bool = False


def _mark(sources: Sources, figure: str) -> str:
    return MARKS.get(sources[figure], "")


def _marks(sources: Sources) -> dict[str, str]:
    return {figure: _mark(sources, figure) for figure in sources}


class FiguresInForce:
    """Templates know it as `visit.figures`."""

    def __init__(self, state: Campaign) -> None:
        self._rules = state.house_rules
        self._weapons = weapons_in_force(state)
        self._armoury = armoury_of(state)

    def weapon(self, type: str) -> list[WeaponLine]:
        """One line or, for a weapon with rounds, a heading and then a line for each."""
        gun, row = self._weapons[type], self._armoury.weapons[type]
        name = title_of(type)
        if not gun.rounds:
            notes = self._notes(gun, gun.traits, row.sources)
            return [WeaponLine(name, _cells(gun, row.sources), notes, runs_out=gun.shoots)]
        shots = [loaded(gun, round.id) for round in gun.rounds]
        shared = [trait for trait in gun.traits if all(trait in shot.traits for shot in shots)]
        lines = [WeaponLine(name, [], ", ".join(_traits(shared, row.sources)), runs_out=gun.shoots)]
        for shot, round in zip(shots, row.rounds, strict=True):
            own = {name: round.sources[name] for name, held in round.figures.items() if held is not None}
            sources = row.sources | own
            if round.sources["without"] == "club":
                sources["traits"] = "club"
            notes = self._notes(shot, [trait for trait in shot.traits if trait not in shared], sources)
            cells = _cells(shot, sources)
            lines.append(WeaponLine(title_of(round.id), cells, notes, round.id, "grenade" in shot.traits))
        return lines

    def profile(self, id: str) -> dict[str, str]:
        """The marks of a named profile's figures."""
        return _marks(self._armoury.profiles[id].sources)

    def statline(self, profile: Profile) -> dict[str, str]:
        """A survivor keeps no profile's name, so their marks are those of the plainest one that fits."""
        held = asdict(profile)
        rows = {id: row.figures for id, row in self._armoury.profiles.items() if not id.endswith("-zombie")}
        # Armour changes hands, so it need not match.
        fitting = [id for id in rows if rows[id] == held] or [
            id for id in rows if all(rows[id][name] == held[name] for name in _NATURAL)
        ]
        marks = (
            {name: mark for name, mark in self.profile(id).items() if mark and rows[id][name] == held[name]}
            for id in fitting
        )
        return min(marks, key=len, default={})

    @property
    def settings(self) -> dict[str, str]:
        """The marks of the house rules."""
        usual = asdict(HouseRules())
        changed = {name: MARKS["club"] for name, held in asdict(self._rules).items() if held != usual[name]}
        return {name: MARKS[chart.source] for name, chart in self._armoury.charts.items()} | changed

    def _notes(self, gun: WeaponType, traits: Iterable[Trait], sources: Sources) -> str:
        notes = []
        if gun.radius:
            notes.append(f"{gun.radius:g}{_INCHES}{_mark(sources, 'radius')} radius")
        if gun.ignites:
            face = f" on {gun.ignites}+" if gun.ignites > 1 else ""
            notes.append(f"sets alight{face}{_mark(sources, 'ignites')}")
        if gun.sustained and self._rules.sustained_fire != "off":
            dice = f" {gun.sustained}" if self._rules.sustained_fire == "gorkamorka" else ""
            notes.append(f"sustained fire{dice}{_mark(sources, 'sustained')}")
        return ", ".join([*notes, *_traits(traits, sources)])


def _traits(traits: Iterable[Trait], sources: Sources) -> Iterator[str]:
    return (TRAIT_WORDS[trait] + _mark(sources, "traits") for trait in dict.fromkeys(traits))


def _cells(gun: WeaponType, sources: Sources) -> list[str]:
    mark = _marks(sources)
    strength = gun.s or (NONE if _WOUND_ONLY_WITH_S.intersection(gun.traits) else "User")
    harm = [f"{strength}{mark['s']}", f"{gun.ap or NONE}{mark['ap']}"]
    if not gun.shoots:
        return [NONE, NONE, *harm, NONE, NONE]
    reach, to_hit = "Template", "Auto"
    if gun.long is not None:
        reach = f"{gun.short or 0:g}{mark['short']}/{gun.long:g}{_INCHES}{mark['long']}"
    if "template" not in gun.traits:
        short, long = (f"{each:+d}" if each else "0" for each in (gun.to_hit_short, gun.to_hit_long))
        to_hit = f"{short}{mark['to_hit_short']}/{long}{mark['to_hit_long']}"
    shots = f"{'D' if 'random_shots' in gun.traits else ''}{gun.shots}{mark['shots']}"
    if gun.shots_moving is not None:
        shots += f"/{gun.shots_moving}{mark['shots_moving']}"
    return [reach, to_hit, *harm, shots, or_better(gun.ammo) + mark["ammo"]]
