"""What a unit's losses count for. A campaign survivor's have events of their own, and count only there."""

from collections.abc import Iterator

from modes.common.events import ModelBitten, UnitHurt
from modes.common.forces import Member, Unit
from modes.common.state import game_of
from projections.state.campaign import Campaign
from projections.story import spoken
from rules.odds.harm import Harm, harms


def _named(unit: Unit, member: Member) -> tuple[str, str]:
    id = f"{unit.id}/{member.id}"
    if len(unit.members) == 1:
        return id, unit.name
    namesakes = sum(each.name == member.name for each in unit.members) > 1
    return id, f"{spoken(member.id).capitalize() if namesakes else member.name} of {unit.name}"


@harms(UnitHurt)
def _hurt(event: UnitHurt, before: Campaign) -> Iterator[Harm]:
    unit = game_of(before, event.battle).units[event.unit]
    for member in unit.standing:
        if (left := event.wounds.get(member.id)) is None:
            continue
        if survivor := before.survivors.get(member.survivor or ""):
            # Only the wounds that the game has given the model beyond the survivor's own.
            theirs = max(0, survivor.wounds - left) if survivor.standing else 0
            yield Harm(survivor.id, wounds=member.wounds - left - theirs)
        elif unit.zombies or unit.side is None:
            yield Harm(unit.id, int(not left), member.wounds - left, mourned=False)
        else:
            yield Harm(unit.id, int(not left), member.wounds - left, member=_named(unit, member))


@harms(ModelBitten)
def _bitten(event: ModelBitten, before: Campaign) -> Iterator[Harm]:
    unit = game_of(before, event.battle).units[event.unit]
    member = next(each for each in unit.members if each.id == event.model)
    yield Harm(unit.id, bites=1, member=_named(unit, member))
