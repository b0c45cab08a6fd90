"""The games that a battle can be played in, and their limits on teams."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from app.api.call import ApiCall
from app.api.mends import LayoutText, MendsText, layout_in, mends_in
from app.api.route import route
from app.api.uploads import LIST_TYPES, Encoding, uploaded
from app.files.limits import MAX_FILE
from app.files.listing import doubts_of
from app.files.reading import read_list
from app.files.rosters.army import NOT_ON_FOOT
from app.files.teams import mended_team
from app.problems import invalid, not_found
from app.services.imports import ids_in
from app.services.tokens import Role
from events.campaign.overrides import Statline
from events.fields import Slug
from modes.common.army_lists import figures_of, team_models, unusable_figures
from modes.common.checks import TeamReport
from modes.common.roster import MAX_ENTRIES, Roster, Theme
from modes.common.skirmish import Skirmish
from rules.action import ACTIONS
from rules.mode import DEFAULT_MODE, MODES, Mode
from rules.survivors.army_list import SheetReading


class ModeView(msgspec.Struct):
    """`options` holds a JSON Schema for each. `own_actions` are the `actions` that some game lacks."""

    id: str
    name: str
    options: dict[str, dict[str, Any]]
    actions: list[str]
    own_actions: list[str]
    checks_teams: bool


class ModeList(msgspec.Struct):
    items: list[ModeView]
    next: str | None


class ListChoices(msgspec.Struct):
    only: Annotated[
        Annotated[str, Meta(max_length=250_000)] | None,
        Meta(description="The ids of the models in the team, with commas between them."),
    ] = None
    leader: Annotated[Slug | None, Meta(description="The id of the team's leader.")] = None
    theme: Theme | None = None
    encoding: Encoding = None
    mends: MendsText = None
    layout: LayoutText = None


class ModelAsRead(msgspec.Struct):
    """`profile` has only the figures that are given. `doubts` are the warnings that are about it."""

    id: str
    name: str
    unit: str | None
    profile: Statline
    weapons: list[str]
    doubts: list[str]


class ListReport(TeamReport, kw_only=True):
    """A team check. `ids` names every model in the file, and `models` is the team as team.add takes it.

    `warnings` say what had to be assumed in reading the file. `listed` has every model as it was read
    and mended. `sheet` is null for a roster file.
    """

    ids: dict[str, str]
    models: list[dict[str, Any]]
    warnings: list[str]
    listed: list[ModelAsRead]
    sheet: SheetReading | None


def mode_view(mode: Mode) -> ModeView:
    _, schemas = msgspec.json.schema_components([mode.options])
    games = {name: kind.DECLARED.modes for name, kind in sorted(ACTIONS.items())}
    return ModeView(
        mode.id,
        mode.name,
        schemas[mode.options.__name__]["properties"],
        [name for name, modes in games.items() if not modes or mode.id in modes],
        [name for name, modes in games.items() if mode.id in modes],
        isinstance(mode, Skirmish) and mode.checks_teams,
    )


@route("GET", "/modes", Role.VIEWER)
def list_modes(call: ApiCall) -> ModeList:
    """List the games that a battle can be played in, each with its options and its actions."""
    return ModeList(
        [mode_view(MODES[id]) for id in sorted(MODES, key=lambda id: (id != DEFAULT_MODE, id))], None
    )


def _checker(call: ApiCall) -> Skirmish:
    mode = MODES.get(call.path["mode"])
    if isinstance(mode, Skirmish) and mode.checks_teams:
        return mode
    raise not_found("mode with limits on teams", call.path["mode"])


@route(
    "POST",
    "/modes/<mode>/team-checks",
    Role.VIEWER,
    example={"models": [{"name": "Marine", "count": 4, "points": 16, "type": "infantry", "slot": "troops"}]},
)
def check_team(call: ApiCall, body: Roster) -> TeamReport:
    """Check a typed team against a game's limits. Nothing is written.

    Every breach is listed with its rule. What the roster does not say is listed as unchecked.
    """
    return _checker(call).check_team(body) or TeamReport()


@route(
    "POST",
    "/modes/<mode>/team-checks/roster",
    Role.VIEWER,
    upload=LIST_TYPES,
    limit=MAX_FILE,
    lists=("only",),
    example="Name,BS,Save,Weapons\nSable,4,5+,autogun\n",
)
def check_roster_file(call: ApiCall, query: ListChoices) -> ListReport:
    """Check a roster file or a sheet against a game's limits. Nothing is written."""
    mode, army = _checker(call), read_list(uploaded(call), query.encoding, layout=layout_in(query.layout))
    if query.mends:
        army = mended_team(army, mends_in(query.mends))
    ids = {model.id: model.name for model in army.models}
    only = None if query.only is None else set(ids_in(query.only))
    if strangers := sorted((only or set()) - set(ids)):
        raise invalid("only", f"The file has no model called {strangers[0]}.")
    if query.leader and query.leader not in (only or ids):
        raise invalid("leader", f"The team has no model called {query.leader}.")
    models = team_models(army, only, query.leader)
    if not 0 < len(models) <= MAX_ENTRIES:
        raise invalid("only", f"A team has 1 to {MAX_ENTRIES} kinds of model. Choose only some of them.")
    report = mode.check_team(Roster(models=models, theme=query.theme)) or TeamReport()
    # A vehicle is no survivor, but it may be one of a team.
    left_out = [f"{each.name}: {each.reason}" for each in army.skipped if each.reason != NOT_ON_FOOT]
    return ListReport(
        **msgspec.structs.asdict(report),
        ids=ids,
        models=msgspec.to_builtins(models),
        warnings=[*army.warnings, *left_out, *unusable_figures(army)],
        listed=[
            ModelAsRead(
                model.id,
                model.name,
                unit.name,
                figures_of(model),
                [each.name for each in model.weapons],
                doubts_of(model),
            )
            for unit in army.units
            for model in unit.models
        ],
        sheet=army.sheet,
    )
