"""What a user puts right in a preview, whatever kind of file it is of."""

from collections.abc import Iterable
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from app.files.listing import doubts_told
from app.files.stats import labelled
from events.campaign.overrides import Statline, WeaponOverride
from events.fields import Name, Slug
from rules.fields import MAX_WEAPONS
from rules.survivors.army_list import MAX_MODELS, ArmyList, ListedModel
from rules.survivors.recruiting import MAX_WEAPON_TYPES


class ModelMend(msgspec.Struct, frozen=True):
    """`profile` goes over the file's figures. `weapons` is all that the model carries."""

    name: Name | None = None
    profile: Statline = Statline()
    weapons: Annotated[list[Name], Meta(max_length=MAX_WEAPONS)] | None = None


def settled(model: ListedModel, mend: ModelMend) -> ListedModel:
    """The model under its mended name, and without the doubts about figures that were mended."""
    mended, doubts = msgspec.to_builtins(mend.profile), []
    for doubt in model.doubts:
        if not (figures := model.doubted.get(doubt)):
            doubts.append(doubt)
        elif left := [each for each in figures if each not in mended]:
            doubts.append(doubt.replace(labelled(figures), labelled(left), 1))
    return replace(model, name=mend.name or model.name, doubts=tuple(doubts))


def unsettled(army: ArmyList, mended: Iterable[ListedModel]) -> list[str]:
    """The file's warnings, less what the mends have settled."""
    as_read = set(doubts_told(army.models))
    return [*(each for each in army.warnings if each not in as_read), *doubts_told(mended)]


class WeaponMend(msgspec.Struct, frozen=True):
    """`figures` go over the file's. A `name` that the armoury knows makes it that weapon."""

    name: Name | None = None
    figures: WeaponOverride = WeaponOverride()


class Mends(msgspec.Struct, frozen=True):
    """Both go by the ids in a preview."""

    models: Annotated[dict[Slug, ModelMend], Meta(max_length=MAX_MODELS)] = {}
    weapons: Annotated[dict[Slug, WeaponMend], Meta(max_length=MAX_WEAPON_TYPES)] = {}
