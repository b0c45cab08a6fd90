"""The house rules as forms: one for the settings, and one for each weapon and profile."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from app.web.forms.choices import Choices, Option
from app.web.forms.edits import opened
from app.web.forms.field import Field
from app.web.forms.fields import Builder, plain
from app.web.words import title_of
from events.campaign.house_rules import BETWEEN_GAMES, HouseRules
from events.campaign.overrides import ProfileOverride, RoundOverride, WeaponOverride
from events.figures import WeaponType
from projections.state.campaign import Campaign
from rules.campaign.house_rules.weapons import default_of
from rules.equipment.armoury import DEFAULT_PROFILE, PROFILES, profiles_in_force, type_id, weapons_in_force
from rules.fields import slug

_NOT_FIGURES = ("like", "reset", "rounds")


class RuleFields(NamedTuple):
    """`tables` are the long ones, which a page folds away."""

    settings: list[Field]
    tables: list[Field]


def house_rule_fields(choices: Choices) -> RuleFields:
    """Every rule, set as it now stands."""
    fields = _as_it_stands(choices, HouseRules, plain(choices.state.house_rules), BETWEEN_GAMES)
    tables = [each for each in fields if each.kind in ("list", "map")]
    return RuleFields([each for each in fields if each not in tables], tables)


@dataclass(frozen=True, kw_only=True)
class FiguresForm:
    """One weapon or profile. A new one is `like` another, if any. With `published`, the rulebook has it."""

    rule: str
    id: str
    fields: list[Field]
    is_new: bool
    like: str | None
    published: bool
    house_ruled: bool
    rounds: dict[str, list[Field]]
    new_round: Field | None = None


def weapon_form(state: Campaign, name: str, like: str) -> FiguresForm:
    choices, known, model = Choices(state), type_id(state, name), type_id(state, like)
    id = known or slug(name)
    weapon = weapons_in_force(state).get(known or model or "", WeaponType(id))
    default = default_of(state, id)
    blank = Builder(choices).fields_of(RoundOverride, {}, without=("remove",))
    return FiguresForm(
        rule="weapons",
        id=id,
        fields=_beside(
            _as_it_stands(choices, WeaponOverride, plain(weapon), _NOT_FIGURES),
            default=default,
            held=state.house_rules.weapons.get(id),
        ),
        is_new=not known,
        like=None if known else model,
        published=default is not None,
        house_ruled=id in state.house_rules.weapons,
        rounds={
            each.id: _as_it_stands(choices, RoundOverride, plain(each) | {"remove": False}, ("id",))
            for each in weapon.rounds
        },
        new_round=Field("", "Rounds", kind="object", children=[replace(blank[0], label="Name"), *blank[1:]]),
    )


def profile_form(state: Campaign, name: str, like: str) -> FiguresForm:
    profiles = profiles_in_force(state)
    id = name if name in profiles else slug(name)
    model = like if like in profiles else DEFAULT_PROFILE
    figures = plain(profiles.get(id, profiles[model]))
    return FiguresForm(
        rule="profiles",
        id=id,
        fields=_beside(
            _as_it_stands(Choices(state), ProfileOverride, figures, _NOT_FIGURES),
            default=PROFILES.get(id),
            held=state.house_rules.profiles.get(id),
        ),
        is_new=id not in profiles,
        like=None if id in profiles else model,
        published=id in PROFILES,
        house_ruled=id in state.house_rules.profiles,
        rounds={},
    )


def _as_it_stands(
    choices: Choices, struct: type, values: dict[str, Any], without: tuple[str, ...] = ()
) -> list[Field]:
    fields = Builder(choices, explicit=True).fields_of(struct, values, without)
    return [opened(each, each.value) for each in fields]


def _beside(fields: list[Field], *, default: object, held: object) -> list[Field]:
    """Each number that the club has changed, with what it was before, and a tick to take any figure back."""
    usual, own = plain(default) or {}, plain(held) or {}
    shown = [
        replace(each, help=f"Usually {'none' if usual[each.name] is None else f'{usual[each.name]:g}'}.")
        if each.kind == "number" and usual.get(each.name, each.value) != each.value
        else each
        for each in fields
    ]
    ticks = [Option(name, title_of(name)) for name in usual if name in own]
    return shown + [Field("reset", "Back to the usual", kind="picks", options=ticks)] * bool(ticks)
