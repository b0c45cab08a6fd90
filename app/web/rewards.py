"""What an objective is worth, in words."""

from collections.abc import Iterator

from events.campaign.effects import GameEffect
from events.campaign.house_rules import HouseRules
from events.marks import Mark
from events.plans import Objective
from projections.marks import mark_in_words
from projections.story import counted, spoken


def rewards_told(objective: Objective, rules: HouseRules) -> str:
    points = [counted(objective.points, "point")] if objective.points else []
    return ", ".join([*points, *(part for each in objective.effects for part in effect_told(each, rules))])


def effect_told(effect: GameEffect, rules: HouseRules) -> Iterator[str]:
    """A phrase for each thing that it does. What the house rules no longer have does nothing."""
    if effect.mark:
        yield mark_in_words(Mark(effect.mark, effect.profile))
    if counter := rules.counters.get(effect.counter or ""):
        by = str(effect.by).strip()
        yield f"{'' if by[0] in '+-' else '+'}{by} {counter.name}"
    if effect.item:
        known = rules.items.get(effect.item)
        yield f"{effect.count or 1} \N{MULTIPLICATION SIGN} {known.name if known else effect.item}"
    if effect.weapon:
        yield spoken(effect.weapon)
    if effect.resupply:
        yield (
            "all guns reloaded" if effect.resupply is True else f"{counted(effect.resupply, 'gun')} reloaded"
        )
    if effect.heal:
        yield "all wounds healed" if effect.heal is True else f"wounds healed: {effect.heal}"
    if effect.treat:
        yield f"{effect.treat:+} against infection"
    if effect.bite:
        yield counted(int(effect.bite), "bite")
    if effect.die:
        yield "death"
    if effect.miss:
        yield f"{counted(effect.miss, 'game')} missed"
    if table := rules.tables.get(effect.table or ""):
        yield f"a roll on {table.name}"
