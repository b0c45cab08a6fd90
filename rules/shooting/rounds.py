"""Shells, warheads and settings (W4, W6, W13, A9)."""

from functools import lru_cache
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict, replace

from events.figures import WeaponType
from projections.story import spoken
from rules.equipment.armoury import WEAPONS
from rules.fields import slug
from rules.refusals import Forbidden, Invalid

RoundId = Annotated[str, Meta(min_length=1, max_length=80, examples=["slug"], extra={"refers": "round"})]

_NOT_FIGURES = ("id", "traits", "without", "stock")
_PUBLISHED = {round.id for figures in WEAPONS.values() for round in figures.rounds}


def choose_round(figures: WeaponType, name: str | None) -> str | None:
    """The id of the round that a name means. With no name it is the weapon's first, if it has any."""
    ids = [round.id for round in figures.rounds]
    if name is None:
        return ids[0] if ids else None
    if (id := name if name in ids else slug(name)) in ids:
        return id
    choice = f"Choose from {', '.join(ids)}." if ids else "It has only one kind of shot."
    detail = f"The {spoken(figures.id)} cannot fire {name}. {choice}"
    if id in _PUBLISHED:
        raise Forbidden("W13" if "grenade" in figures.traits else "W6", detail)
    raise Invalid("round", detail)


def loaded(figures: WeaponType, round: str | None) -> WeaponType:
    """A weapon's figures with one of its rounds in it."""
    return _loaded(figures, round) if round else figures


@lru_cache(maxsize=512)
def _loaded(figures: WeaponType, id: str) -> WeaponType:
    round = next((each for each in figures.rounds if each.id == id), None)
    if round is None:
        return figures
    given = {name: held for name, held in asdict(round).items() if held is not None}
    traits = tuple(trait for trait in (*figures.traits, *round.traits) if trait not in round.without)
    return replace(
        figures, traits=traits, **{name: given[name] for name in given if name not in _NOT_FIGURES}
    )
