"""How Left 40K Dead differs from the common rules."""

from msgspec.structs import replace

from modes.common.events import Blast, BlastLanded, GameWon, SideJoined
from modes.common.forces import Member, Side, Unit
from modes.common.hits import Loss
from modes.common.roster import Team, TeamModel
from modes.common.scene import Scene
from modes.common.skirmish import Skirmish, skirmish, victory_for
from modes.common.teams import field_singly
from modes.left_40k_dead import ID, INFECTED
from modes.left_40k_dead.events import PipeBombsDrew, SmokerLetGo, TableStocked
from modes.left_40k_dead.figures import FINDS, PACKAGES, SURVIVOR
from modes.left_40k_dead.infected import new_group, roll_reserves
from modes.left_40k_dead.loot import PIPE_BOMB_S, pocket_finds
from modes.left_40k_dead.modules import Modules, alert
from modes.left_40k_dead.state import Outbreak
from rules.action import Events

SURVIVORS = 4
GROUPS = 8
RESERVES = 4
LOOT = 6


@skirmish
class Left40kDead(Skirmish):
    """Four survivors make for the safe room, against an antagonist's infected."""

    id = ID
    name = "Left 40K Dead"
    options = Modules
    instead = {"unit.shoot": "left-40k-dead.shoot"}
    rolls = {"turn": {"reserves": 6}}
    most_teams = 1
    arms = {name: package[0] for name, package in PACKAGES.items()} | FINDS
    rerolls_wound = "pills"

    def set_table(self, scene: Scene) -> Events:
        modules = scene.options(Modules)
        yield SideJoined(scene.battle, Side(INFECTED, "the infected", modules.antagonist, zombies=True))
        yield TableStocked(scene.battle, LOOT * modules.loot, RESERVES * modules.advanced, modules.safe_room)
        for _ in range(GROUPS * modules.infected):
            yield from new_group(scene)

    def field(self, scene: Scene, team: Team) -> Events:
        if scene.options(Modules).survivors:
            size = sum(rank.count for _, rank in team.entries)
            fits = size == SURVIVORS or (not scene.table.live and size < SURVIVORS)
            scene.table.require(fits, "L1", f"The team is {SURVIVORS} survivors, and this one has {size}.")
            team.entries = [
                (each, replace(rank, model=_kitted(scene, each, rank.model))) for each, rank in team.entries
            ]
        yield from field_singly(scene, team, "survivor")

    def start_turn(self, scene: Scene, side: Side) -> Events:
        if side.id == INFECTED:
            yield from roll_reserves(scene)

    def end_turn(self, scene: Scene) -> Events:
        game = scene.game
        own = game.own(Outbreak)
        if game.active != INFECTED:
            yield from pocket_finds(scene)
            return
        for smoker in map(scene.find, own.grips):
            if "held" not in smoker.marks:
                yield scene.about(smoker, SmokerLetGo)
        if own.bombs:
            yield PipeBombsDrew(scene.battle, len(own.bombs))
        for thrower in own.bombs:
            yield BlastLanded(scene.battle, Blast("pipe bomb", PIPE_BOMB_S, by=thrower))

    def require_able(self, scene: Scene, unit: Unit) -> None:
        holding = unit.id in scene.game.own(Outbreak).grips
        scene.table.require(not holding, "L6", f"{unit.name} can do nothing else until it lets go.")

    def after_loss(self, scene: Scene, loss: Loss) -> Events:
        victim = loss.before
        if victim.kind == "infected" and loss.killed and scene.options(Modules).pool:
            yield scene.pool(loss.killed)
        if not loss.wiped_out:
            return
        if victim.kind == "boomer" and (victim.foes or loss.cause.how == "melee"):
            yield from alert(scene, "a boomer bursting")
        for smoker, held in scene.game.own(Outbreak).grips.items():
            if victim.id in (smoker, held):
                yield scene.about(scene.find(smoker), SmokerLetGo)

    def winner(self, scene: Scene) -> GameWon | None:
        game = scene.game
        [team] = game.teams
        survivors, infected = game.of_side(team.id), game.of_side(INFECTED)
        if not any(unit.in_play for unit in survivors):
            if safe := sum(unit.place == "escaped" for unit in survivors):
                return victory_for(scene, team.id, f"Victory to {team.name}, with {safe} in the safe room")
            return victory_for(scene, INFECTED, "Victory to the infected, with nobody left")
        cleared = infected and not any(unit.in_play for unit in infected) and not game.own(Outbreak).reserves
        if cleared and not scene.options(Modules).safe_room:
            return victory_for(scene, team.id, f"Victory to {team.name}, with the table cleared")
        return None


def _kitted(scene: Scene, recruit: TeamModel, model: Member) -> Member:
    """L1. A campaign survivor keeps their own figures and weapons, less the armour and the AP."""
    ids = [arm.id for arm in model.arms if arm.id != "close-combat-weapon"]
    if model.survivor and recruit.weapons is None and model.arms:
        arms = tuple(replace(arm, ap=None) for arm in model.arms)
    else:
        packaged = len(ids) <= 1 and set(ids) <= set(PACKAGES)
        scene.table.require(packaged, "L1", f"{model.name} starts with one of: {', '.join(PACKAGES)}.")
        arms = PACKAGES[ids[0] if ids else "pistol"] if packaged else model.arms
    scene.table.require(
        recruit.profile is None and not recruit.armour,
        "L1",
        f"{model.name} has the game's own profile. Give none.",
    )
    if model.survivor or recruit.profile is not None:
        return replace(model, profile=replace(model.profile, save=None), arms=arms)
    return replace(model, profile=SURVIVOR, wounds=SURVIVOR.w, arms=arms)
