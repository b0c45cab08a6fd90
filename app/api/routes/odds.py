"""Odds, forecasts, turning points and luck. None of them writes."""

from typing import Annotated

import msgspec
from msgspec import Meta

from app.api.call import ApiCall
from app.api.heavy import apart, once
from app.api.paging import PagedWhen, When, moment_of, slice_of
from app.api.route import B, route
from app.services import odds, turning_points
from app.services.tokens import Role
from projections.views.luck import LuckTable
from rules.odds.forecast import MAX_TRIALS, Forecast
from rules.odds.turning.answer import TurningPoint
from rules.past.changes import AnyAction

MAX_FORECAST_ACTIONS = 1000


class Trials(msgspec.Struct):
    actions: Annotated[list[AnyAction], Meta(min_length=1, max_length=MAX_FORECAST_ACTIONS)]
    trials: Annotated[int, Meta(ge=1, le=MAX_TRIALS)] = 1000
    seed: Annotated[int, Meta(ge=0, le=2**53, description="The same seed gives the same trials.")] | None = (
        None
    )


class TurningPointList(msgspec.Struct):
    """`complete` is false where the search ran out of steps, so that some dice were not followed."""

    items: list[TurningPoint]
    next: str | None
    complete: bool


@route("POST", B + "/odds", Role.VIEWER, errors=(409, 429))
def get_odds(call: ApiCall, body: AnyAction) -> odds.ExactOdds:
    """Work out the exact odds of an action, were it taken now. Dice that it gives count as rolled."""
    return odds.quick_odds(call.reader, body) or once(odds.odds, call.reader, body)


@route(
    "POST",
    B + "/forecasts",
    Role.VIEWER,
    errors=(429,),
    example={"actions": [{"type": "clock.advance", "hours": 6}], "trials": 1000},
)
def get_forecast(call: ApiCall, body: Trials) -> Forecast:
    """Play some actions many times over, and estimate the chance of each survivor's status afterwards."""
    return apart(odds.forecast, call.reader, body.actions, trials=body.trials, seed=body.seed)


@route("GET", B + "/battles/<battle>/turning-points", Role.VIEWER, errors=(413, 429))
def list_turning_points(call: ApiCall, query: PagedWhen) -> TurningPointList:
    """Rank the dice that, with another face, would most have changed who died, was bitten or ran dry."""
    moment = moment_of(call, query)
    found = once(turning_points.turning_points, moment, call.path["battle"])
    return TurningPointList(*slice_of(found, query, moment.seq), found.complete)


@route("GET", B + "/luck", Role.VIEWER)
def get_luck(call: ApiCall, query: When) -> LuckTable:
    """Read what the dice gave each player and survivor, against what they should have given."""
    return moment_of(call, query).luck()
