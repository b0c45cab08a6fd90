"""What a squad may hold (H1)."""

from modes.common.checks import TeamReport, among, both, size
from modes.common.roster import Roster, RosterWeapon, TeamModel

POINTS = 75


def _not_infantry(model: TeamModel) -> bool | None:
    return bool(model.armour) or (model.type and model.type != "infantry")


def _counts(model: TeamModel, weapon: RosterWeapon) -> bool | None:
    """A character's upgrades do not count, so those of a model that may be one are in doubt."""
    return both(weapon.upgrade, model.character is False or None)


def check_squad(roster: Roster) -> TeamReport:
    report, models = TeamReport(), roster.models
    report.budget("H1", POINTS, models, lambda model: model.price)
    report.none_of("H1", "Infantry only", models, _not_infantry, what="unit type")
    report.none_of("H1", "No HQ", models, lambda model: among(model.slot, "hq"), what="slot")
    report.none_of("H1", "No transport", models, lambda model: among(model.slot, "transport"), what="slot")
    report.none_of(
        "H1", "At most 3 upgrade characters", models, lambda model: model.character, what="rank", but=3
    )
    troops = [model for model in models if not model.character]
    report.upgrades("H1", "At most 2 upgrade weapons", 2, troops, _counts)
    picked = size(model for model in models for _ in model.extra_rules)
    report.judge("H1", "One special rule, on one model", f"it has {picked}" if picked > 1 else None)
    return report
