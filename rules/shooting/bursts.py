"""How many shots a weapon fires (W5, W8, A10)."""

from events.figures import WeaponType
from projections.story import counted, spoken
from rules.shooting.shot import Burst
from rules.table import Table

SALVO = 3


def burst_of(
    table: Table,
    figures: WeaponType,
    models: int,
    shots: int | None,
    dice: int | None,
    *,
    moved: bool,
    salvo: bool,
    headshot: bool,
) -> Burst:
    """`shots`, and the sustained fire `dice`, are what the player asked for, from so many `models`."""
    _require_rate(table, figures, models, shots or 1, moved, salvo)
    rule = table.campaign.house_rules.sustained_fire if figures.sustained else "off"
    if dice:
        table.require_live(figures.sustained, "A10", f"The {spoken(figures.id)} has no sustained fire.")
        table.require_live(
            rule != "off" or not figures.sustained, "A10", "The house rule for sustained fire is off."
        )
    # Under the Gorkamorka rule, to name the shots or to aim for the head is to fire a short burst.
    if rule == "gorkamorka" and (dice or (dice is None and shots is None and not headshot)):
        table.require(not headshot, "Z5", "Sustained fire cannot be aimed at the head. Fire a short burst.")
        limit = f"The {spoken(figures.id)} rolls at most {counted(figures.sustained, 'die', 'dice')}."
        return Burst(
            0, dice_first=table.cap(dice or figures.sustained, figures.sustained * models, "A10", limit)
        )
    after = rule == "classic" and dice != 0
    if salvo and shots != 1:
        return Burst(shots or SALVO, SALVO, dice_after=after)
    if shots is None and "random_shots" in figures.traits and figures.shots > 1:
        most = (moved and figures.shots_moving) or figures.shots
        return Burst(most, figures.shots if most > 1 else None, dice_after=after)
    return Burst(shots or 1, dice_after=after)


def _require_rate(
    table: Table, figures: WeaponType, models: int, shots: int, moved: bool, salvo: bool
) -> None:
    moving = moved and figures.shots_moving is not None
    each = (figures.shots_moving or 0) if moving else figures.shots
    if salvo and each:
        each = SALVO
    if shots > each * models:
        single = "pistol" in figures.traits and figures.shots == 1
        rule = "W8" if salvo else "W5" if single else "C1"
        limit = f"fires at most {counted(each, 'shot')}" if each else "cannot be fired"
        table.require(False, rule, f"The {spoken(figures.id)} {limit}{' on the move' * moving}.")
