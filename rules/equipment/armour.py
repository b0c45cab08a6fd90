"""Armour changing hands."""

from collections.abc import Sequence

from events.equipment.stash import ArmourChanged, Suit
from projections.state.models import Survivor
from rules.action import Action, Events, Who, action
from rules.conditions.holding import SUIT_GEAR
from rules.fields import SurvivorId
from rules.refusals import Forbidden, Invalid
from rules.survivors.figures import apply_marks
from rules.table import Table


def suit_of(survivor: Survivor) -> Suit | None:
    save = survivor.base_profile.save
    return Suit(save, tuple(item for item in survivor.gear if item in SUIT_GEAR)) if save else None


def dress(table: Table, survivor: Survivor, suit: Suit | None) -> Events:
    gear = tuple(item for item in survivor.gear if item not in SUIT_GEAR)
    yield ArmourChanged(survivor.id, suit.save if suit else None, gear + (suit.gear if suit else ()))
    yield from apply_marks(table.survivor(survivor.id), ["save"])


def require_searchable(table: Table, survivor: Survivor) -> None:
    walks = survivor.id in table.campaign.zombies
    table.require(not walks, "I5", f"{survivor.name} has turned, and keeps hold of it until destroyed.")


def suit_to_give(table: Table, survivor: Survivor) -> Suit:
    require_searchable(table, survivor)
    if suit := suit_of(survivor):
        return suit
    raise Forbidden(None, f"{survivor.name} has no armour.")


@action("armour.give", who=Who.OWN | Who.TABLE, example={"survivor": "kell", "to": "vex"})
class GiveArmour(Action):
    """Hand armour over, or take it from the fallen. If both have some, they swap."""

    survivor: SurvivorId
    to: SurvivorId

    TAKING_PART = ("survivor", "to")
    UNHARMED = ("to",)

    def actor_groups(self, table: Table) -> Sequence[Sequence[str]]:
        """In a swap, both give."""
        return [[self.survivor], [self.to]] if suit_of(table.survivor(self.to)) else [[self.survivor]]

    def decide(self, table: Table) -> Events:
        if self.to == self.survivor:
            raise Invalid("to", "Give the armour to someone else.")
        giver, taker = table.survivor(self.survivor), table.living(self.to)
        lasting = not table.battle_id or table.battle.stakes != "exhibition"
        table.require(lasting, "M3", "Armour does not change hands in an exhibition, where nothing lasts.")
        suit = suit_to_give(table, giver)
        yield from dress(table, giver, suit_of(taker))
        yield from dress(table, taker, suit)
