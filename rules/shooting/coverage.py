"""Who else a shot reaches. The table says who is under a marker, or near the target."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta

from events.fields import Amount, Count
from events.figures import WeaponType
from events.shooting import Reach
from projections.state.models import Model
from projections.state.vehicles import Vehicle
from projections.story import counted
from rules.conditions.holding import size
from rules.conditions.sight import require_exposed
from rules.core.positions import PieceId
from rules.core.wording import does
from rules.fields import MAX_DICE
from rules.refusals import Invalid
from rules.shooting.hits import clouds_of, strike, wounds
from rules.shooting.shot import Shot, Strike, Target
from rules.table import Table

MAX_COVERED = 100


class Under(msgspec.Struct):
    """A survivor, a vehicle or some of a group, under a template or a marker."""

    model: PieceId
    count: Annotated[
        Amount | None, Meta(description="How many are fully covered. Left out, 1, or none with `partly`.")
    ] = None
    partly: Annotated[Amount, Meta(description="How many more are partly covered, and so hit on 4+.")] = 0

    @property
    def fully(self) -> int:
        return int(not self.partly) if self.count is None else self.count


class Nearby(msgspec.Struct):
    """Another target within 4" of the first, and the most hits that it is to take."""

    model: PieceId
    hits: Count = 1


Coverage = Annotated[list[Under], Meta(max_length=MAX_COVERED)]


def target_named(table: Table, id: str) -> Target:
    return table.campaign.vehicles.get(id) or table.active(id)


def strikes_on(
    table: Table,
    shooter: Model,
    figures: WeaponType,
    listed: Sequence[Under],
    field: str,
    by: Reach,
    fronting: str | None = None,
) -> list[Strike]:
    """What a marker, a template or scatter shot does to those listed. None of it is a headshot (Z5).

    `fronting` is the one of them, if any, whom the shot meets from the front.
    """
    strikes: dict[str, Strike] = {}
    for index, under in enumerate(listed):
        if under.model in strikes:
            raise Invalid(f"{field}.{index}.model", f"{under.model} is listed twice.")
        if table.goes_on_without_piece(under.model):
            continue
        target = target_named(table, under.model)
        there = 1 if isinstance(target, Vehicle) else max(1, size(target))
        detail = f"{does(target, 'has')} only {counted(there, 'model')} to cover."
        total = table.cap(under.fully + under.partly, there, None, detail)
        each = strikes[under.model] = _strike(
            table, shooter, figures, target, by, front=target.id == fronting
        )
        # A cloud, or a spread of shot, takes in all whom it touches.
        each.models = total if by == "scatter" or clouds_of(figures) else min(under.fully, total)
        each.partly = total - each.models
    return list(strikes.values())


def cover_area(
    table: Table, shot: Shot, by: Reach, covered: Sequence[Under], scattered: Sequence[Under] | None
) -> None:
    """A template or a marker. One model of the target is under it, unless the table gives a count."""
    shooter, figures, aim = shot.shooter, shot.figures, shot.target.id if shot.target else None
    listed = [*covered, Under(aim)] if aim and all(each.model != aim for each in covered) else covered
    strikes = strikes_on(
        table, shooter, figures, listed, field="covered", by=by, fronting=aim if shot.front else None
    )
    shot.on_hit = tuple(sorted(strikes, key=lambda each: each.target.id != aim))
    if scattered is not None:
        shot.on_miss = tuple(strikes_on(table, shooter, figures, scattered, field="scattered", by=by))
    elif wounds(figures) or not clouds_of(figures):
        # A mere cloud need not wait: it is placed over nobody, and can be moved like any other.
        shot.on_miss = None
    require_few_enough([*shot.on_hit, *(shot.on_miss or ())], _most_hits(table, shot))


def scatter_over(table: Table, shot: Shot, covered: Sequence[Under]) -> None:
    """W6: all within 1" are hit too. A count for the target's own group includes the model aimed at."""
    near = strikes_on(table, shot.shooter, shot.figures, covered, field="covered", by="scatter")
    for each in near:
        each.models = max(0, each.models - (each.target == shot.target))
    shot.on_hit += tuple(near)
    require_few_enough(shot.on_hit, _most_hits(table, shot))


def spread_over(table: Table, shot: Shot, listed: Sequence[Nearby]) -> None:
    """A10: where the player wants the hits from sustained fire."""
    shooter, figures = shot.shooter, shot.figures
    for index, near in enumerate(listed):
        if near.model == shooter.id:
            raise Invalid(f"spread.{index}.model", "Choose a target other than the shooter.")
        if not table.goes_on_without_piece(near.model):
            each = _strike(table, shooter, figures, target_named(table, near.model), "sustained")
            each.models = near.hits
            shot.spread += (each,)
    if shot.target:
        shot.extra = strike(table.campaign, shooter, figures, shot.target, front=shot.front)
        shot.extra.by = "sustained"


def _most_hits(table: Table, shot: Shot) -> int:
    chart = table.campaign.house_rules.sustained_fire_die
    return shot.burst.shots or shot.burst.dice_first * max((n for n in chart if n != "jam"), default=0)


def _strike(
    table: Table, shooter: Model, figures: WeaponType, target: Target, by: Reach, front: bool = False
) -> Strike:
    made = strike(table.campaign, shooter, figures, target, front=front)
    solid = (wounds(figures) and "gas" not in figures.traits) or figures.ignites or "web" in figures.traits
    if solid and not isinstance(target, Vehicle):
        require_exposed(table, target)
    made.by = by
    return made


def require_few_enough(strikes: Sequence[Strike], shots: int) -> None:
    if shots * sum(each.models + each.partly for each in strikes) > MAX_DICE:
        raise Invalid("covered", f"One shot makes at most {MAX_DICE} hits.")
