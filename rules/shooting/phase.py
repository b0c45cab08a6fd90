"""Things that take up a whole shooting phase (A7, W7, W8, W16). Outside a battle there is time for all."""

from events.shooting import PhaseSpent
from projections.shooting.phase import phase_of
from projections.state.models import Model
from rules.action import Events
from rules.conditions.holding import is_fighting, require_able
from rules.core.wording import does
from rules.table import Table


def require_free(table: Table, model: Model, rule: str | None = None) -> None:
    """Refuse a model whose shooting phase has gone on something."""
    if model.id in table.campaign.phases and (phase := phase_of(table.campaign, model.id)).busy:
        detail = f"{does(model, 'has')} spent this turn's shooting phase {phase.busy}."
        table.require(False, rule or phase.busy_by, detail)


def warn_if_locked(table: Table, shooter: Model) -> None:
    if shooter.combat and is_fighting(table.campaign, shooter):
        table.warn(f"{does(shooter, 'is')} locked in close combat, and may not shoot.")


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
