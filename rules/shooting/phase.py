"""What a shooting phase has time for (C1, A7, W5, W7, W8, W16). Outside a battle there is time for all."""

from events.shooting import PhaseSpent
from projections.shooting.phase import phase_of
from projections.state.models import Model
from projections.story import counted, spoken
from rules.action import Events
from rules.conditions.holding import has, has_moved, is_fighting, require_able, size, turn_of
from rules.core.wording import does
from rules.shooting.shot import Shot
from rules.table import Table


def require_free(table: Table, model: Model, rule: str | None = None) -> None:
    """Refuse a model whose shooting phase has gone on something."""
    if model.id in table.campaign.phases and (phase := phase_of(table.campaign, model.id)).busy:
        detail = f"{does(model, 'has')} spent this turn's shooting phase {phase.busy}."
        table.require(False, rule or phase.busy_by, detail)


def warn_if_locked(table: Table, shooter: Model) -> None:
    if shooter.combat and is_fighting(table.campaign, shooter):
        table.warn(f"{does(shooter, 'is')} locked in close combat, and may not shoot.")


def warn_if_spent(table: Table, shot: Shot, *, moved: bool) -> None:
    """C1 and W5. A table may not be logging its turns, so in the first this is said only once."""
    shooter, figures = shot.shooter, shot.figures
    phase = table.campaign.phases.get(shooter.id)
    if not (phase and shooter.battle and phase.battle == shooter.battle):
        return
    moving = (moved or has_moved(table.campaign, shooter)) and figures.shots_moving
    each, fired = moving or figures.shots, phase.shots.get(shot.weapon, 0)
    most = each * size(shooter)
    if fired and fired + max(1, shot.burst.shots) > most and (fired <= most or turn_of(table) > 1):
        table.warn(
            f"{does(shooter, 'has')} already fired the {spoken(shot.weapon)} this turn, and it has only "
            f"{counted(each, 'shot')} a turn{' on the move' * bool(moving)}. Has the next turn begun?"
        )


def warn_if_braced(table: Table, model: Model, deed: str) -> None:
    """C7: a heavy weapon is moved or fired, unless terminator armour bears it."""
    campaign = table.campaign
    for id in phase_of(campaign, model.id).shots:
        heavy = id in model.weapons and campaign.armoury[model.weapons[id].type].shots_moving == 0
        if heavy and not has(campaign, model, "terminator_armour"):
            table.warn(f"{does(model, 'has')} fired the {spoken(id)} this turn, and so may not {deed}.")


def require_not_fired(table: Table, model: Model, doing: str, rule: str | None) -> None:
    fired = phase_of(table.campaign, model.id).shots
    table.require(not fired, rule, f"{does(model, 'has')} fired this turn, which leaves no time for {doing}.")


def require_unhindered(table: Table, model: Model, deed: str, rule: str) -> None:
    """Refuse work with the hands to a model that is fighting or helpless."""
    require_able(table, model, deed)
    fighting = is_fighting(table.campaign, model)
    table.require(not fighting, rule, f"{does(model, 'is')} in close combat, and cannot {deed}.")


def spend(table: Table, model: Model, doing: str, rule: str | None = None) -> Events:
    """Do something in place of shooting."""
    if phase_of(table.campaign, model.id).battle:
        require_free(table, model, rule)
        require_not_fired(table, model, doing, rule)
        yield PhaseSpent(model.id, doing, rule)
