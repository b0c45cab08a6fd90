"""The main game's sequence: what happens, and in what order, as a turn passes and as a battle ends."""

from events.battles import TurnStarted
from rules.action import Events
from rules.ammo import stoppages, supply
from rules.conditions import clouds, falls, fire, flashes, nerve, webs
from rules.horde import wind
from rules.melee import morale
from rules.mode import DEFAULT_MODE, Mode, mode
from rules.table import Table
from rules.vehicles import damage, driving

TURN_END = (
    stoppages.clear_jams,
    fire.burn,
    damage.recover_from_stun,
    falls.get_back_up,
    flashes.end_dazzle,
    nerve.end_fear,
    clouds.disperse_gas,
    morale.end_idle_combats,
    driving.coast,
)
TURN_START = (
    wind.blow_each_turn,
    fire.roll_to_go_out,
    webs.zombies_struggle,
    flashes.regain_sight,
    clouds.roll_for_clouds,
    nerve.rally,
    damage.strain_at_the_web,
    stoppages.finish_recharging,
)
BATTLE_END = (stoppages.clear_all, supply.share_grenades)


@mode
class Infestation(Mode):
    id = DEFAULT_MODE
    name = "Infestation"
    rolls = {
        "turn": {
            **wind.WIND_ROLLS,
            **nerve.NERVE_ROLLS,
            **clouds.TURN_ROLLS,
            **fire.TURN_ROLLS,
            **flashes.TURN_ROLLS,
            **webs.ESCAPE_ROLLS,
        }
    }

    def next_turn(self, table: Table) -> Events:
        for step in TURN_END:
            yield from step(table)
        yield TurnStarted(table.battle.id, table.battle.turn + 1)
        for step in TURN_START:
            yield from step(table)

    def finish(self, table: Table) -> Events:
        for step in BATTLE_END:
            yield from step(table)
