"""The campaign's start, its clock, its house rules and its timeline."""

from typing import Any

import msgspec
from msgspec.structs import replace

from events.campaign.course import (
    CampaignStarted,
    ClockAdvanced,
    DiceRolled,
    HouseRulesChanged,
    NoteAdded,
    NothingHappened,
    WeaponOverridden,
)
from events.campaign.house_rules import BETWEEN_GAMES, BY_ID, HouseRules
from projections.core.world import change_world, without
from projections.equipment.stash import rename_stashed
from projections.fold import folds
from projections.state.campaign import Campaign
from projections.story import Names, listed, says, spoken, tells, when

_FIGURES = {
    "short": 'short range {:g}"',
    "long": 'long range {:g}"',
    "to_hit_short": "{:+} to hit at short range",
    "to_hit_long": "{:+} to hit at long range",
    "s": "S{}",
    "ap": "AP{}",
    "ammo": "ammo {}+",
    "radius": '{:g}" radius',
}


@folds(CampaignStarted)
def _start(campaign: Campaign, event: CampaignStarted) -> None:
    campaign.name, campaign.house_rules = event.name, event.house_rules


@folds(HouseRulesChanged)
def _change_rules(campaign: Campaign, event: HouseRulesChanged) -> None:
    given = msgspec.convert(event.house_rules, HouseRules)
    changes = {rule: getattr(given, rule) for rule in event.house_rules}
    for rule in changes.keys() & BY_ID:
        merged = getattr(campaign.house_rules, rule) | changes[rule]
        changes[rule] = {id: figures for id, figures in merged.items() if figures is not None}
    if "items" in changes:
        rename_stashed(campaign, changes["items"])
    campaign.house_rules = replace(campaign.house_rules, **changes)


@folds(WeaponOverridden)
def _override(campaign: Campaign, event: WeaponOverridden) -> None:
    if event.figures:
        campaign.armoury[event.weapon] = event.figures
    else:
        campaign.armoury.pop(event.weapon, None)
    others = without(campaign.world.overridden, [event.weapon])
    change_world(campaign, overridden=others | {event.weapon: event.default} if event.default else others)


@folds(ClockAdvanced)
def _advance(campaign: Campaign, event: ClockAdvanced) -> None:
    campaign.clock = event.to


says(CampaignStarted, lambda event, _: f"The campaign begins: {event.name}.")
says(ClockAdvanced, lambda event, _: f"The clock moves on to {when(event.to)}.")
says(NoteAdded, lambda event, _: f"Note: {event.text}")
says(NothingHappened, lambda event, _: "Nothing changes.")


@tells(HouseRulesChanged)
def _rules_changed(event: HouseRulesChanged, _: Names) -> str:
    if event.imported:
        weapons = [_weapon(*each) for each in event.house_rules["weapons"].items()]
        return f"New to the armoury: {listed(weapons)}."
    settings = []
    for rule, value in event.house_rules.items():
        if rule == "games":
            settings.append(f"the club plays {', '.join(map(spoken, value)) or 'every game'}")
            continue
        if rule == "after_battle":
            rolls = listed(
                [f"{_called(event, 'tables', each['table'])} for each {each['for']}" for each in value]
            )
            settings.append(f"after a battle {f'come rolls on {rolls}' if rolls else 'no roll is owed'}")
            continue
        if rule in BETWEEN_GAMES:
            settings += _definitions(rule, "set", [whole["name"] for whole in value.values() if whole])
            settings += _definitions(
                rule, "removed", [_called(event, rule, id) for id in value if not value[id]]
            )
            continue
        if rule not in BY_ID:
            settings.append(f"{spoken(rule)} is {_in_words(value)}")
            continue
        for id, figures in value.items():
            what = f"the {spoken(id)}{' profile' * (rule == 'profiles')}"
            has = "no house figures" if figures is None else _in_words(figures) or "no figures"
            settings.append(f"{what} has {has}")
    return f"House rules from now on: {'; '.join(settings)}."


def _called(event: HouseRulesChanged, rule: str, id: str) -> str:
    whole = event.house_rules.get(rule, {}).get(id) or {}
    return whole.get("name") or event.called.get(rule, {}).get(id) or spoken(id)


def _weapon(id: str, figures: dict[str, Any]) -> str:
    """As in: the stub gun (short range 3", long range 6", S3, pistol)."""
    told = [
        _FIGURES[key].format(value) if key in _FIGURES else f"{spoken(key)} {_in_words(value)}"
        for key, value in figures.items()
        if value is not None and key != "traits"
    ]
    told += map(spoken, figures.get("traits", ()))
    return f"the {spoken(id)} ({', '.join(told) or 'no figures'})"


def _definitions(kind: str, deed: str, names: list[str]) -> list[str]:
    if len(names) > 1:
        return [f"the {kind} {listed(names)} are {deed}"]
    return [f"the {kind[:-1]} {name} is {deed}" for name in names]


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{spoken(key)} {_in_words(inner)}" for key, inner in value.items())
    if isinstance(value, list | tuple):
        return f"({'; '.join(map(_in_words, value))})" if value else "none"
    if isinstance(value, bool):
        return "on" if value else "off"
    return "none" if value is None else str(value).replace("_", " ")


@tells(WeaponOverridden)
def _overridden(event: WeaponOverridden, _: Names) -> str:
    if event.figures is None:
        return f"The {spoken(event.weapon)} is struck from the campaign's armoury."
    return f"The figures of the {spoken(event.weapon)} are entered afresh."


@tells(DiceRolled)
def _rolled(event: DiceRolled, names: Names) -> str:
    who = f"{names[event.survivor]} rolls " if event.survivor else ""
    faces = f" ({', '.join(map(str, event.faces))})" if event.faces else ""
    return f"{event.label}: {who}{event.total} on {event.expression}{faces}."
