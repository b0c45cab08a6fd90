"""Rolling on the power-up chart, and choosing about the roll (H8, H9)."""

from typing import Literal

from events.figures import Profile
from modes.common.actions import UnitAction, own
from modes.common.arms import ARMS
from modes.common.events import ItemGained, UnitReinforced
from modes.common.forces import Unit, mob
from modes.common.scene import Scene, luck_of, under_average
from modes.zombie_night import ID, ZOMBIES
from modes.zombie_night.events import PowerUpChosen, PowerUpRolled, SquadPlaced
from modes.zombie_night.state import Night
from rules.action import Events
from rules.refusals import Forbidden

CHART = {
    2: "zombie-bile",
    3: "banana-peel",
    4: "ork-boy",
    5: "duct-tape",
    6: "chainsaw",
    7: "medpack",
    8: "shotgun",
    9: "speed-pack",
    10: "defibrillator",
    11: "aviator-shades",
    12: "blessing",
}
ORK = mob(
    "Ork boy",
    Profile(ws=4, bs=2, s=3, t=4, w=1, i=2, a=2, ld=7, save=6),
    1,
    arms=(ARMS["slugga"], ARMS["choppa"]),
)


def is_last(scene: Scene, squad: Unit) -> bool:
    """Nobody is further from a helicopter, and somebody is nearer."""
    night = scene.game.own(Night)
    distances = [night.position(each.id).inches for each in scene.game.on_table("squad")]
    return min(distances) < night.position(squad.id).inches == max(distances)


def roll_power_up(scene: Scene, squad: Unit, *, respawn: bool = False, second: bool = False) -> Events:
    """No roll on the chart is plainly a poor one, so a blessed squad is asked whether it wants a `second`."""
    throw = scene.reroll if second else scene.table.roll
    roll = sum(throw("power_up", 2, f"for the power-up of {squad.name}", who=luck_of(squad)))
    last, again = is_last(scene, squad), squad.rerolls and not second
    rolled = scene.about(
        squad, PowerUpRolled, roll, CHART[roll], open=last, shell=last and not respawn, again=again
    )
    yield rolled
    if not rolled.waits:
        yield from grant(scene, scene.find(squad.id), CHART[roll])


def grant(scene: Scene, squad: Unit, power_up: str) -> Events:
    game = scene.game
    match power_up:
        case "zombie-bile" | "aviator-shades":
            yield scene.mark(squad, power_up.partition("-")[2], game.next_beat(ZOMBIES))
        case "banana-peel":
            yield scene.mark(squad, "slowed", game.next_beat(squad.side))
        case "blessing":
            yield scene.mark(squad, "rerolling", game.next_beat(squad.side))
        case "ork-boy":
            yield scene.about(squad, UnitReinforced, ORK)
        case _ if power_up != "speed-pack" or power_up not in squad.items:
            yield scene.about(squad, ItemGained, power_up)


def keep_offers(scene: Scene, squad: str | None = None) -> Events:
    """A roll that nobody has chosen about stands as it fell."""
    for offer in scene.game.own(Night).offers:
        if squad in (None, offer.unit):
            yield PowerUpChosen(scene.battle, offer.unit, offer.name, offer.power_up)
            if (unit := scene.find(offer.unit)).on_table:
                yield from grant(scene, unit, offer.power_up)


@own(ID, "choose", rolls={"blue_shell": 6, "reroll": 6}, example={"unit": "reds", "choice": "add_one"})
class ChoosePowerUp(UnitAction):
    """The last squad may add 1 to its roll or take the Blue Shell (H9). A blessed one may roll again (H8)."""

    choice: Literal["keep", "add_one", "blue_shell", "reroll"]

    def play(self, scene: Scene) -> Events:
        scene.require_play()
        squad, require = scene.unit(self.unit, "squad"), scene.table.require
        if (
            offer := next((each for each in scene.game.own(Night).offers if each.unit == squad.id), None)
        ) is None:
            raise Forbidden("H9", f"{squad.does('has')} no power-up roll to choose about.")
        if self.choice in ("add_one", "blue_shell"):
            require(offer.open, "H9", "That is only for the squad that is furthest behind.")
        if self.choice == "reroll":
            require(offer.again, "H8", "Only a blessed squad rolls again, and only once.")
            yield scene.about(squad, PowerUpChosen, "second-roll")
            yield from roll_power_up(scene, squad, second=True)
        elif self.choice == "blue_shell":
            require(offer.shell, "H9", "There is no Blue Shell on a respawn roll.")
            yield from _blue_shell(scene, squad)
        else:
            power_up = CHART[min(max(CHART), offer.roll + (self.choice == "add_one"))]
            yield scene.about(squad, PowerUpChosen, power_up)
            yield from grant(scene, squad, power_up)


def _blue_shell(scene: Scene, squad: Unit) -> Events:
    night = scene.game.own(Night)
    rivals = [each for each in scene.game.on_table("squad") if each.id != squad.id]
    if (leader := min(rivals, key=lambda each: night.position(each.id).inches, default=None)) is None:
        raise Forbidden("H9", "There is no other squad to pull back.")
    purpose = f"for how far to pull {leader.name} back"
    [inches] = scene.roll_for(squad, "blue_shell", 1, purpose, poor=under_average)
    yield scene.about(squad, PowerUpChosen, "blue-shell")
    for pulled in map(scene.find, scene.game.melee(leader.id)):
        if pulled.kind == "squad":
            at = night.position(pulled.id)
            yield scene.about(pulled, SquadPlaced, at.inches + inches, at.helicopter)
