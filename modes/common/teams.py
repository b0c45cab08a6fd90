"""Bringing a team to a game: one-off models, campaign survivors, or both (M3)."""

from collections.abc import Generator, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict, replace

from events.base import Event
from events.battles import BattleJoined
from events.campaign.overrides import Statline
from events.fields import Name
from modes.common.actions import GameAction, shared
from modes.common.arms import arm_from, known_arm
from modes.common.events import SideJoined, UnitFielded
from modes.common.fields import NewUnitId
from modes.common.forces import Member, Rank, Side
from modes.common.roster import Roster, Team, TeamModel, TeamModels, Theme, rule_id
from modes.common.scene import Scene
from modes.common.state import game_in
from projections.state.battle import Battle
from projections.state.campaign import Campaign
from projections.state.models import Survivor
from projections.story import counted
from rules.action import Events
from rules.equipment.armoury import DEFAULT_PROFILE
from rules.fields import PlayerName, free_id, slug
from rules.past.references import Id, makes
from rules.refusals import Forbidden, Invalid, taken
from rules.survivors.roster import profile_from
from rules.table import Table

MAX_MODELS = 200

HULL_POINTS = 3
_RULES_OF_TYPE = {"jump": ("jump",), "jet_pack": ("relentless",), "beast": ("fleet",), "cavalry": ("fleet",)}


def enlist(scene: Scene, side: Side, roster: Roster) -> Generator[Event, None, Team]:
    """Check a roster, and bring its campaign survivors into the battle."""
    table = scene.table
    if sum(recruit.count for recruit in roster.models) > MAX_MODELS:
        raise Invalid("models", f"A team has at most {MAX_MODELS} models.")
    entries = []
    for index, recruit in enumerate(roster.models):
        if recruit.survivor and (recruit.count > 1 or recruit.profile is not None):
            raise Invalid(
                f"models.{index}.survivor", "A campaign survivor is one model, with their own profile."
            )
        if recruit.survivor and any(recruit.survivor == each.survivor for each in roster.models[:index]):
            raise Invalid(f"models.{index}.survivor", f"{recruit.survivor} is listed twice.")
        if recruit.survivor and not _is_available(scene, recruit.survivor):
            continue
        entries.append((recruit, Rank(_member(scene, recruit), recruit.count)))
    if not entries:
        raise Forbidden(None, "Nobody is left to field.")
    # A team that a changed past has made too small still plays.
    report = scene.mode.check_team(_with_figures(scene, roster))
    if report and report.breaches:
        table.require(
            False,
            report.breaches[0].rule,
            " ".join(f"{each.detail} ({each.rule})" for each in report.breaches),
        )
    for recruit, _ in entries:
        if recruit.survivor and not table.survivor(recruit.survivor).battle:
            yield BattleJoined(scene.battle, recruit.survivor)
    return Team(side, entries, tuple(dict.fromkeys(each.rule for each in report.unchecked)) if report else ())


def _with_figures(scene: Scene, roster: Roster) -> Roster:
    """A roster with what the campaign knows of its survivors and of its named profiles."""
    campaign = scene.table.campaign

    def filled(recruit: TeamModel) -> TeamModel:
        if survivor := campaign.survivors.get(recruit.survivor or ""):
            return replace(recruit, profile=Statline(**asdict(survivor.profile)))
        if isinstance(recruit.profile, str):
            return replace(recruit, profile=Statline(**asdict(profile_from(campaign, recruit.profile))))
        return recruit

    return replace(roster, models=[filled(recruit) for recruit in roster.models])


def may_field(table: Table, player: str, models: Sequence[TeamModel]) -> bool:
    """Whether the survivors are a player's own, and all who are to command the team are in the battle."""
    owners = {table.survivor(each.survivor).player for each in models if each.survivor}
    commanders = {player, *(each.player for each in models if each.player)}
    return owners <= {player} and commanders <= entered(table.campaign, table.battle)


def entered(campaign: Campaign, battle: Battle) -> set[str]:
    """The players who are in a battle."""
    return {*battle.players, *filter(None, (campaign.survivors[id].player for id in battle.survivors))}


def called_in(table: Table, models: Sequence[TeamModel]) -> list[str | None]:
    """The players of those survivors who are not in the battle, where the player is not either."""
    survivors = (table.survivor(each.survivor) for each in models if each.survivor)
    present = entered(table.campaign, table.battle)
    return [
        each.player for each in survivors if each.battle != table.battle_id and each.player not in present
    ]


def _unit_made(event: UnitFielded) -> Id:
    borrowed = any(rank.model.survivor == event.unit for rank in event.ranks)
    return Id("survivor_unit" if borrowed else "unit", event.unit, event.battle)


makes(UnitFielded, _unit_made)


def is_fielded(scene: Scene, survivor: str) -> bool:
    units = (unit for unit in scene.game.units.values() if unit.in_play)
    return any(each.survivor == survivor for unit in units for each in unit.members)


def _is_available(scene: Scene, id: str) -> bool:
    table = scene.table
    if table.goes_on_without(id, "survivor"):
        return False
    survivor = table.survivor(id)
    fielded = is_fielded(scene, id)
    if survivor.standing and survivor.battle in (None, scene.battle) and not fielded:
        return True
    why = "is in another battle" if survivor.standing else "cannot fight"
    table.refuse_live(Forbidden("M3", f"{survivor.name} {'is on the table already' if fielded else why}."))
    return False


def _member(scene: Scene, recruit: TeamModel) -> Member:
    campaign, own = scene.table.campaign, scene.mode.arms
    survivor: Survivor | None = campaign.survivors.get(recruit.survivor or "")
    profile = survivor.profile if survivor else profile_from(campaign, recruit.profile or DEFAULT_PROFILE)
    arms = [arm_from(campaign, weapon, own) for weapon in recruit.arms]
    if survivor and recruit.weapons is None:
        ready = (weapon.type for weapon in survivor.weapons.values() if weapon.status == "ready")
        arms = [arm for name in ready if (arm := known_arm(campaign, name, own))]
    rules = [*recruit.rules, *recruit.extra_rules, *(each.name for each in recruit.unit_rules), *recruit.aura]
    rules += _RULES_OF_TYPE.get(recruit.type or "", ())
    armour = None
    if recruit.armour and not survivor:
        armour = (recruit.armour[0], recruit.armour[1], recruit.armour[2])
        profile = replace(profile, w=profile.w if profile.w > 1 else HULL_POINTS, save=None)
    return Member(
        survivor.id if survivor else slug(recruit.label) or "model",
        survivor.name if survivor else recruit.label,
        profile,
        wounds=survivor.wounds if survivor else profile.w,
        arms=tuple(arms),
        rules=tuple(dict.fromkeys(map(rule_id, rules))),
        armour=armour,
        survivor=recruit.survivor,
        aura=tuple(map(rule_id, recruit.aura)),
        places=2 if recruit.large_base else 1,
    )


def squad_ranks(team: Team) -> tuple[Rank, ...]:
    """A team as one unit, in which what any model's wargear gives, all have."""
    lent = [rule for _, rank in team.entries for rule in rank.model.aura]
    return tuple(
        replace(rank, model=replace(rank.model, rules=tuple(dict.fromkeys([*rank.model.rules, *lent]))))
        for _, rank in team.entries
    )


def field_squad(scene: Scene, team: Team) -> Events:
    """A team is one unit, under its side's id."""
    player = team.player_of(scene.table.campaign, team.entries[0][0])
    side = replace(team.side, player=player)
    yield SideJoined(scene.battle, side, team.unchecked)
    yield UnitFielded(
        scene.battle, side.id, side.name, side.id, kind="squad", ranks=squad_ranks(team), player=player
    )


def field_singly(scene: Scene, team: Team, kind: str) -> Events:
    """Every model is a unit of its own."""
    players = {team.player_of(scene.table.campaign, recruit) for recruit, _ in team.entries}
    side = replace(team.side, player=team.side.player or (players.pop() if len(players) == 1 else None))
    yield SideJoined(scene.battle, side, team.unchecked)
    for recruit, rank in team.entries:
        for _ in range(rank.count):
            id = free_id(rank.model.id, scene.game.knows)
            name = rank.model.name + id.removeprefix(rank.model.id).replace("-", " ")
            model = replace(rank.model, id=id, name=name)
            yield UnitFielded(
                scene.battle,
                id,
                name,
                side.id,
                kind,
                ranks=(Rank(model),),
                player=team.player_of(scene.table.campaign, recruit),
            )


def next_unit(scene: Scene, stem: str) -> tuple[str, str]:
    """An id and a name for one of a numbered series, such as horde-3."""
    number = 1
    while scene.game.knows(f"{stem}-{number}"):
        number += 1
    return f"{stem}-{number}", f"{stem.capitalize()} {number}"


@shared(
    "team.add",
    example={
        "name": "Reds",
        "player": "Ann",
        "models": [
            {"survivor": "vex"},
            {"name": "Guard", "count": 4, "profile": "trooper", "weapons": ["lasgun"]},
        ],
    },
)
class AddTeam(GameAction, kw_only=True):
    """Bring a team to a game that has not begun. A breach of the game's limits is refused."""

    name: Name
    models: TeamModels
    player: PlayerName | None = None
    id: Annotated[NewUnitId | None, Meta(description="Left out, it is made from the name.")] = None
    theme: Theme | None = None

    def made_up(self, campaign: Campaign) -> dict[str, str]:
        made = super().made_up(campaign)
        if self.id or (game := game_in(campaign, made.get("battle", self.battle))) is None:
            return made
        return made | {
            "id": free_id(slug(self.name) or "team", lambda id: id in game.sides or game.knows(id))
        }

    def players(self, table: Table) -> Sequence[str]:
        """A player who is in the battle brings their own team, of nobody else's survivors."""
        if table.battle_id not in table.campaign.battles:
            return ()
        return [self.player] if self.player and may_field(table, self.player, self.models) else []

    def outsiders(self, table: Table) -> Sequence[str | None]:
        return called_in(table, self.models)

    def play(self, scene: Scene) -> Events:
        scene.require_setup()
        id, most = self.id or slug(self.name) or "team", scene.mode.most_teams
        if id in scene.game.sides or scene.game.knows(id):
            raise taken("side or unit", id)
        if len(scene.game.teams) >= most:
            raise Forbidden(None, f"{scene.mode.name} has room for {counted(most, 'team')}.")
        roster = Roster(models=self.models, theme=self.theme)
        team = yield from enlist(scene, Side(id, self.name, self.player), roster)
        yield from scene.mode.field(scene, team)
