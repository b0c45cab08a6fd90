"""A club's counters, items and tables as one file, and what loading one changes."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from app.files.limits import MIB
from events.campaign.between_games import AfterBattle, CounterRule, ItemRule, TableRule
from events.campaign.house_rules import MAX_OWN, HouseRules
from events.campaign.overrides import WeaponOverride
from events.fields import Slug
from projections.state.campaign import Campaign
from projections.story import spoken
from rules.equipment.armoury import type_id

MAX_SET_FILE = 2 * MIB

_OWN = Meta(max_length=MAX_OWN)
_BY_ID = ("counters", "items", "tables", "weapons")


class RuleSet(msgspec.Struct, frozen=True, omit_defaults=True):
    """Part of a campaign's house rules. `weapons` are those of the club's that its effects name."""

    counters: Annotated[dict[Slug, CounterRule], _OWN] = {}
    items: Annotated[dict[Slug, ItemRule], _OWN] = {}
    tables: Annotated[dict[Slug, TableRule], _OWN] = {}
    after_battle: Annotated[tuple[AfterBattle, ...], Meta(max_length=50)] = ()
    weapons: Annotated[dict[Slug, WeaponOverride], _OWN] = {}


class SetPart(msgspec.Struct):
    """`rule` is the house rule that holds it. For `after_battle`, the id and the name are the table's."""

    rule: str
    id: str
    name: str


def set_of(campaign: Campaign) -> RuleSet:
    rules = campaign.house_rules
    effects = [effect for item in rules.items.values() if item for effect in item.use]
    effects += [
        each for table in rules.tables.values() if table for row in table.rows for each in row.effects
    ]
    named = {type_id(campaign, effect.weapon) for effect in effects if effect.weapon}
    parts: dict[str, Any] = {rule: getattr(rules, rule) for rule in RuleSet.__struct_fields__}
    parts["weapons"] = {id: each for id, each in rules.weapons.items() if id in named}
    return RuleSet(**parts)


class SetChanges:
    """What the set defines is replaced whole, and all else stays. `house_rules` is for `rules.set`."""

    def __init__(self, rules: HouseRules, loaded: RuleSet) -> None:
        self.house_rules: dict[str, Any] = {}
        self.added: list[SetPart] = []
        self.replaced: list[SetPart] = []
        for rule in _BY_ID:
            for id, new in getattr(loaded, rule).items():
                if (old := getattr(rules, rule).get(id)) != new:
                    self.house_rules.setdefault(rule, {})[id] = _whole(old, new)
                    self._note(SetPart(rule, id, getattr(new, "name", None) or spoken(id)), replaces=old)
        tables, rolls = {**rules.tables, **loaded.tables}, rules.after_battle
        for id in dict.fromkeys(each.table for each in loaded.after_battle):
            had, has = ([each for each in them.after_battle if each.table == id] for them in (rules, loaded))
            if had != has:
                rolls = (*(each for each in rolls if each.table != id), *has)
                self.house_rules["after_battle"] = _as_json(rolls)
                name = getattr(tables.get(id), "name", None) or spoken(id)
                self._note(SetPart("after_battle", id, name), replaces=had)

    def _note(self, part: SetPart, *, replaces: object) -> None:
        (self.replaced if replaces else self.added).append(part)


def _as_json(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def _whole(old: object, new: object) -> Any:
    """A weapon holds only the figures that were given, so the old one's are taken back."""
    if isinstance(old, WeaponOverride):
        return _as_json(new) | {"reset": list(_as_json(old))}
    return _as_json(new)
