"""Units as the API shows them."""

from typing import Any

from msgspec.structs import asdict

from modes.common.forces import Member, Unit


def unit_view(unit: Unit) -> dict[str, Any]:
    """A mob of zombies is all alike, so only its front model is shown."""
    standing = unit.standing
    shown = standing[-1:] if unit.zombies else unit.members
    return {
        "name": unit.name,
        "side": unit.side,
        "player": unit.player,
        "kind": unit.kind,
        "place": unit.place,
        "count": len(standing),
        "wounds": sum(member.wounds for member in standing),
        "marks": list(unit.marks),
        "items": list(unit.items),
        "foes": list(unit.foes),
        "inside": unit.inside,
        "weapons": list(dict.fromkeys(arm.id for member in standing for arm in member.arms)),
        "models": {member.id: _model_view(member) for member in shown},
    }


def _model_view(member: Member) -> dict[str, Any]:
    view = {
        "name": member.name,
        "wounds": member.wounds,
        "survivor": member.survivor,
        "profile": asdict(member.profile),
        "weapons": [arm.id for arm in member.arms],
        "rules": list(member.rules),
    }
    return view | ({"armour": list(member.armour)} if member.armour else {})
