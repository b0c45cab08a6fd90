"""A marker that missed, coming down where the table has scattered it (W13, W16)."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from events.shooting import ShotLanded
from projections.shooting.phase import phase_of
from rules.action import Action, Events, Who, action
from rules.core.wording import does
from rules.fields import ModelId
from rules.mode import INFESTATION
from rules.refusals import Forbidden
from rules.shooting.coverage import Coverage, require_few_enough, strikes_on
from rules.shooting.impact import IMPACT_ROLLS, apply_impacts, leave_clouds, roll_impacts
from rules.shooting.rounds import loaded
from rules.table import Table


@action(
    "shot.land",
    who=Who.OWN | Who.TABLE,
    modes=INFESTATION,
    rolls=IMPACT_ROLLS,
    example={"shooter": "vex", "covered": [{"model": "mob", "count": 2, "partly": 1}]},
)
class LandShot(Action):
    """Say who is under a marker that missed, once it has been scattered on the table (W16)."""

    shooter: ModelId
    covered: Annotated[Coverage, Meta(description="All who are under it.")] = []

    def participants(self) -> Sequence[str]:
        return [self.shooter, *(each.model for each in self.covered)]

    def decide(self, table: Table) -> Events:
        shooter = table.model(self.shooter)
        if (stray := phase_of(table.campaign, shooter.id).stray) is None:
            raise Forbidden("W16", f"{does(shooter, 'has')} no marker waiting to land.")
        figures = loaded(table.campaign.armoury[stray.type], stray.round)
        strikes = strikes_on(table, shooter, figures, self.covered, field="covered", by="marker")
        require_few_enough(strikes, 1)
        impacts = roll_impacts(table, shooter, [(strike, 1) for strike in strikes])
        yield ShotLanded(shooter.id)
        yield from apply_impacts(table, shooter, figures, impacts)
        yield from leave_clouds(table, figures, strikes)
