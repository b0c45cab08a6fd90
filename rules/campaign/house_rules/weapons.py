"""A club's own weapons, and its figures for the armoury's."""

import msgspec
from msgspec.structs import asdict

from events.campaign.course import WeaponOverridden
from events.campaign.overrides import MAX_ROUNDS
from events.figures import WeaponType
from projections.state.campaign import Campaign
from projections.story import spoken
from rules.action import Events
from rules.campaign.house_rules.figures import Figures, given, without_reset
from rules.campaign.house_rules.idle import idle_traits
from rules.equipment.armoury import WEAPONS, enter, hint, type_id, weapons_in_force
from rules.refusals import Forbidden, Invalid
from rules.table import Table

FIGURES = tuple(field for field in WeaponType.__struct_fields__ if field != "id")


def default_of(campaign: Campaign, id: str) -> WeaponType | None:
    """The figures that the club's go over: None for a weapon of its own."""
    if id in campaign.house_rules.weapons:
        return campaign.world.overridden.get(id)
    return campaign.armoury.get(id) or WEAPONS.get(id)


def merged(table: Table, id: str, change: Figures | None) -> Figures | None:
    """All the club's figures for a weapon once a change is made, or None where it has none left."""
    campaign, path = table.campaign, f"house_rules.weapons.{id}"
    meant = type_id(campaign, id)
    if change is None:
        if meant != id:
            table.refuse_live(
                Invalid(path, f"The armoury has no weapon with the id {id}.{hint(campaign, id)}")
            )
        return None
    if meant not in (None, id) and "like" not in change:
        detail = f"{id} is another name for {meant}. Use that name, or say what a new weapon is like."
        raise Invalid(path, detail)
    default = default_of(campaign, id)
    held = without_reset(
        msgspec.to_builtins(campaign.house_rules.weapons.get(id) or {}), change, FIGURES, path
    )
    if "like" in change:
        held = _copy_of(campaign, change["like"], default, path)
    figures = held | given(change)
    if "rounds" in change:
        figures["rounds"] = _merged_rounds(held.get("rounds", ()), change["rounds"], path)
    weapon = applied(default or WeaponType(id), figures)
    if problem := _problem(weapon):
        slip = hint(campaign, id) if meant is None else ""
        raise Invalid(f"{path}.{problem[0]}", problem[1] + slip)
    return figures if figures or default is None else None


def _copy_of(campaign: Campaign, name: str, default: WeaponType | None, path: str) -> Figures:
    if (id := type_id(campaign, name)) is None:
        raise Invalid(f"{path}.like", f"The armoury has no weapon called {name}.{hint(campaign, name)}")
    model = weapons_in_force(campaign)[id]
    kept = [asdict(round) for round in model.rounds]
    gone = [each.id for each in (default.rounds if default else ()) if all(each.id != r["id"] for r in kept)]
    rounds = [*kept, *({"id": each, "remove": True} for each in gone)]
    return {figure: getattr(model, figure) for figure in FIGURES} | {"rounds": rounds}


def _merged_rounds(held: list[Figures], changes: list[Figures], path: str) -> list[Figures]:
    if len({each["id"] for each in changes}) < len(changes):
        raise Invalid(f"{path}.rounds", "List each round once.")
    rounds = {each["id"]: each for each in held}
    for each in changes:
        before = {key: value for key, value in rounds.get(each["id"], {}).items() if key != "remove"}
        rounds[each["id"]] = before | each
    if len(rounds) > MAX_ROUNDS:
        raise Invalid(f"{path}.rounds", f"A club has figures for at most {MAX_ROUNDS} of a weapon's rounds.")
    return list(rounds.values())


def applied(default: WeaponType, figures: Figures) -> WeaponType:
    rounds = {round.id: asdict(round) for round in default.rounds}
    for each in figures.get("rounds", ()):
        rounds[each["id"]] = rounds.get(each["id"], {}) | each
    kept = [round for round in rounds.values() if not round.get("remove")]
    return msgspec.convert(asdict(default) | figures | {"rounds": kept}, WeaponType)


def _problem(weapon: WeaponType) -> tuple[str, str] | None:
    """The figure that does not fit with the rest, and why."""
    short, long = weapon.short, weapon.long
    if (short is None) != (long is None):
        return "short" if short is None else "long", "A weapon has both a short and a long range, or neither."
    if short is not None and long is not None and short > long:
        return "short", f'The short range, {short:g}", is beyond the long range, {long:g}".'
    if (weapon.shots_moving or 0) > weapon.shots:
        return "shots_moving", f"It cannot fire more shots moving than standing ({weapon.shots})."
    traits = {*weapon.traits, *(trait for round in weapon.rounds for trait in round.traits)}
    if weapon.shots < 2 and "random_shots" in traits:
        return "shots", "With random shots, the shots are the sides of a die: give 2 or more."
    for round in weapon.rounds:
        if round.long is not None and (short is None or round.long < short):
            return "rounds", f"The long range of {round.id} needs a short range on the weapon, within it."
    return None


def put_in_force(table: Table, id: str, default: WeaponType | None, figures: Figures | None) -> Events:
    """Record a weapon's figures as they now stand. Carried weapons hold only their type, and so follow."""
    campaign = table.campaign
    if default and id not in campaign.armoury:
        default = yield from enter(table, id)
    if figures is not None:
        weapon = applied(default or WeaponType(id), figures)
        yield WeaponOverridden(id, weapon, default)
        yield from idle_traits(weapon)
        return
    if default is None:
        _require_unused(campaign, id)
    yield WeaponOverridden(id, default)


def _require_unused(campaign: Campaign, id: str) -> None:
    if campaign.battles:
        # An exhibition may put back a group that carried it, and a stray shot may be yet to land.
        raise Forbidden(None, f"The {spoken(id)} cannot be struck off while a battle is open.")
    holders = [(model.name, model.weapons) for model in campaign.models()]
    for party, stash in campaign.world.stashes.items():
        if id in stash.ammo:
            raise Forbidden(None, f"There is still ammo for the {spoken(id)} in a stash. Remove it first.")
        holders.append((f"The stash{f' of {party}' if party else ''}", stash.weapons))
    for name, weapons in holders:
        if any(weapon.type == id for weapon in weapons.values()):
            raise Forbidden(None, f"{name} still has the {spoken(id)}. Remove it first.")
