"""Checking a team against a game's limits."""

from flask import Response

from app.files.limits import MAX_FILE
from app.files.text import LEGACY_ENCODINGS
from app.web.forms.choices import Choices
from app.web.forms.fields import Builder
from app.web.page import BRANCH, Nav, Visit, page
from modes.common.roster import Roster, TeamModel
from modes.common.skirmish import Skirmish
from modes.common.state import game_in
from rules.mode import MODES

USUAL = ("name", "count", "points", "slot", "type", "leader")


def _with_limits(visit: Visit) -> list[Skirmish]:
    games = (MODES[id] for id in Choices(visit.state).games)
    return [each for each in games if isinstance(each, Skirmish) and each.checks_teams]


@page(
    BRANCH + "/team-check",
    nav=Nav(
        "Check a team",
        "check",
        155,
        "Files",
        "Is it legal for the game to be played?",
        wanted=lambda visit: bool(_with_limits(visit)),
    ),
)
def team_check(visit: Visit) -> Response:
    builder = Builder(Choices(visit.state))
    # A check knows no campaign, so it has no use for a survivor's id or a player.
    model = {each.name: each for each in builder.fields_of(TeamModel, {}, without=("survivor", "player"))}
    return visit.render(
        "tools/team_check.html",
        modes=_with_limits(visit),
        setting_up=[
            each
            for each in visit.state.battles.values()
            if (game := game_in(visit.state, each.id)) and game.stage == "setup"
            if visit.may.take("team.add", each)
        ],
        chosen=visit.request.args.get("mode"),
        theme=builder.fields_of(Roster, {}, without=("models",))[0],
        usual=[model[name] for name in USUAL],
        more=[each for name, each in model.items() if name not in USUAL],
        limit=MAX_FILE,
        encodings=LEGACY_ENCODINGS,
    )
