"""Which actions a visitor is offered, and the form for each."""

import builtins
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

from msgspec import UNSET

from app.api.schemas import description_of
from app.services import people
from app.web.forms.choices import Choices
from app.web.forms.edits import is_edit, leaves_alone, opened, present_values
from app.web.forms.field import Field, fold
from app.web.forms.fields import Builder
from app.web.page import Visit
from app.web.words import for_players, title_of
from projections.state.battle import Battle
from projections.state.campaign import Campaign
from rules.action import ACTIONS, Action

UP_FRONT = 8
_PLAIN = "At the table"
_SENT_BY_OTHER_PAGES = ("roster.import", "battle.write_up", "write_up.withdraw")
_HANDLED = ("dice", "missing_dice", "force")


@dataclass(frozen=True)
class Offer:
    """`whose` is its first field, and `refers` the kind of thing that this names."""

    type: str
    title: str
    about: str
    whose: str
    refers: str
    needs_battle: bool
    opens_battle: bool
    has_odds: bool

    @staticmethod
    @cache
    def of(kind: "builtins.type[Action]") -> "Offer":
        about = for_players(description_of(kind))
        fields = Builder(Choices(Campaign())).fields_of(kind, {}, _HANDLED)
        first = next((each for each in fields if each.name != "battle"), Field("", ""))
        return Offer(
            kind.DECLARED.type,
            title_of(kind.__name__),
            about,
            first.name,
            first.refers if first.kind == "select" else "",
            needs_battle=any(each.refers == "battle" and each.required for each in fields),
            opens_battle=kind.DECLARED.opens_battle,
            has_odds=kind.DECLARED.odds_panel,
        )

    @cached_property
    def subject(self) -> str:
        subject, dot, _ = self.type.partition(".")
        return title_of(subject) if dot else _PLAIN


@dataclass(frozen=True)
class ActionForm:
    """`fields` are shown, and `more` are folded away.

    An edit has its `subject`: the field that names what is changed, which must be given before the rest.
    """

    offer: Offer
    fields: list[Field]
    more: list[Field]
    rolls: bool
    subject: Field | None = None

    @cached_property
    def by_name(self) -> dict[str, Field]:
        return {each.name: each for each in self.fields + self.more}

    @property
    def edits(self) -> bool:
        return any(each.edits for each in self.by_name.values())


def offers(
    visit: Visit,
    battle: Battle | None,
    survivor: str | None = None,
    *,
    unit: bool = False,
    asked: bool = False,
) -> dict[str, list[Offer]]:
    """By subject, the actions that suit a battle or the time between: all, a survivor's or a unit's.

    With `asked`, those that the visitor has to ask a GM for.
    """
    may = visit.may.ask if asked else visit.may.take
    wanted = ("survivor", "model") if survivor else ("unit",) if unit else None
    groups: dict[str, list[Offer]] = {}
    games = {battle.mode} if battle else set(Choices(visit.state).games)
    for type, kind in sorted(ACTIONS.items(), key=lambda each: ("." in each[0], each[0])):
        offer = Offer.of(kind)
        if type in _SENT_BY_OTHER_PAGES or (offer.opens_battle if battle else offer.needs_battle):
            continue
        if games.isdisjoint(kind.DECLARED.modes or games):
            continue
        if (not wanted or offer.refers in wanted) and may(type, battle, survivor):
            groups.setdefault(offer.subject, []).append(offer)
    # A heading over one or two is only another tap.
    few = [name for name, group in groups.items() if len(group) < 3 and name != _PLAIN]
    other = [offer for name in few for offer in groups.pop(name)]
    return groups | ({"Other": other} if other else {})


def choices_for(visit: Visit, state: Campaign, battle: str | None = None) -> Choices:
    known = people.everyone(visit.tracker, visit.campaign.key, visit.names) if visit.is_a("gm") else {}
    invited = (name for name, each in known.items() if any(token.role != "viewer" for token in each.tokens))
    return Choices(state, battle, tuple(invited), for_gm=visit.is_a("gm"), lately=lambda: visit.lately_gone)


def action_form(kind: type[Action], choices: Choices, values: Mapping[str, Any]) -> ActionForm:
    fields = [Field("type", "", kind.DECLARED.type, kind="fixed")]
    for each in Builder(choices).fields_of(kind, values, _HANDLED):
        fields.append(replace(each, kind="fixed") if each.name == "battle" and each.given else each)
    offer = Offer.of(kind)
    if offer.has_odds:
        # The odds show once these are filled in, so they come first.
        fields.sort(key=lambda each: not each.required)
    return ActionForm(offer, *fold(fields, UP_FRONT, ("id", "battle")), bool(kind.DECLARED.rolls))


def live_form(kind: type[Action], choices: Choices, values: Mapping[str, Any]) -> ActionForm:
    """The form for a new action. That of an edit opens with its subject's present values."""
    form = action_form(kind, choices, values)
    if not is_edit(kind):
        return form
    naming = (each for each in Builder(choices).fields_of(kind, values) if each.required and each.refers)
    if (subject := next(naming, None)) and not isinstance(subject.value, str):
        return replace(form, subject=replace(subject, value=UNSET))
    present = present_values(kind, choices.state, subject)
    fields = form.by_name | ({subject.name: replace(subject, kind="fixed")} if subject else {})
    for each in Builder(choices, explicit=True).fields_of(kind, present | dict(values)):
        if each.name in present:
            fields[each.name] = opened(
                each, present[each.name], always_sent=not leaves_alone(kind, each.name)
            )
    return ActionForm(form.offer, *fold([*fields.values()], UP_FRONT, ("battle",)), form.rolls, subject)
