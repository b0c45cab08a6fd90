"""A club's own profiles, and its figures for the armoury's, the zombie stages among them."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import asdict

from events.decay import ZombiesReprofiled
from events.figures import Profile
from rules.action import Events
from rules.campaign.house_rules.figures import Figures, given, without_reset
from rules.decay.stages import zombie_profile
from rules.equipment.armoury import DEFAULT_PROFILE, PROFILES, profile_named, profiles_in_force
from rules.refusals import Invalid, Unknown
from rules.table import Table

FIGURES = Profile.__struct_fields__


def merged(table: Table, id: str, change: Figures | None) -> Figures | None:
    """All the club's figures for a profile once a change is made, or None where it has none left."""
    campaign, path = table.campaign, f"house_rules.profiles.{id}"
    known = id in profiles_in_force(campaign)
    if change is None:
        if not known:
            table.refuse_live(Invalid(path, f"There is no profile with the id {id}."))
        return None
    held = without_reset(
        msgspec.to_builtins(campaign.house_rules.profiles.get(id) or {}), change, FIGURES, path
    )
    if "like" in change or not known:
        try:
            held = asdict(profile_named(campaign, change.get("like", DEFAULT_PROFILE)))
        except Unknown as unknown:
            raise Invalid(f"{path}.like", unknown.detail) from None
    elif id not in PROFILES:
        # A profile of the club's own is kept whole, so that no later change to another alters it.
        held = asdict(profile_named(campaign, DEFAULT_PROFILE)) | held
    return held | given(change) or None


def of_their_stage(table: Table) -> dict[str, Profile]:
    """By group, the profile that its stage and its armour now give."""
    campaign = table.campaign
    return {id: zombie_profile(campaign, group.stage, group.armour) for id, group in campaign.zombies.items()}


def put_in_force(table: Table, before: Mapping[str, Profile]) -> Events:
    """Groups in play follow their stage's profile. A survivor's is their own once they have joined."""
    for id, profile in of_their_stage(table).items():
        if profile != before[id]:
            yield ZombiesReprofiled(id, profile)
