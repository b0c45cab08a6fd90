"""The buttons of both consoles, and which of them a visitor is offered."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import msgspec

from app.web.dry_run import DryRun, Prospect
from app.web.forms.actions import ActionForm, Offer
from app.web.forms.field import Field
from events.records import Request
from rules.action import ACTIONS


class Control(msgspec.Struct, frozen=True):
    """A request, with its `label`. One with an `icon` is a tap, sent at once; any other opens its form.

    `told` names it while it waits. `aimed` lists the fields that take the ticked target. `sample` stands
    in for what is chosen later, where that bears on whether it can be sent, and `suggested` fills the form
    in without bearing on that. One that is `once` is a step of the whole table's, which two phones must
    not both take. A form opens over the console, unless it is `long`. A tap with a `confirm` says that first.
    """

    label: str
    type: str
    fields: Request = {}
    icon: str = ""
    told: str = ""
    aimed: str = ""
    sample: Request = {}
    suggested: Request = {}
    once: bool = False
    long: bool = False
    possible: bool = True
    battle: str = ""
    confirm: str = ""

    @property
    def request(self) -> Request:
        # Naming the battle has a tap that waited past its end refused, not entered as if it came later.
        return {"type": self.type, **self.fields, "battle": self.battle}


def offered(dry_run: DryRun, controls: Iterable[Control]) -> list[Control]:
    """Those that this visitor can use now. A refused tap stays, greyed, so that none moves under a finger."""
    found = []
    for each in controls:
        prospect = dry_run.prospect(each.request | each.sample)
        possible = each.possible and prospect > Prospect.REFUSED
        if possible or (each.icon and prospect is not Prospect.NOT_THEIRS):
            found.append(msgspec.structs.replace(each, battle=dry_run.battle.id, possible=possible))
    return found


def actions_of(mode: str, refers: str) -> Iterator[Offer]:
    """A game's own actions whose first field names this kind of thing, or nothing if `refers` is empty."""
    own = (Offer.of(kind) for kind in ACTIONS.values() if mode in kind.DECLARED.modes)
    return (each for each in own if each.refers == refers)


def sifted(dry_run: DryRun, offers: dict[str, list[Offer]], unit: str | None) -> dict[str, list[Offer]]:
    """A menu without what would be refused. A GM, who may overrule that, finds those at its end."""
    kept: dict[str, list[Offer]] = {}
    refused = []
    for subject, group in offers.items():
        for each in group:
            if (
                dry_run.prospect({"type": each.type} | ({each.whose: unit} if unit else {}))
                > Prospect.REFUSED
            ):
                kept.setdefault(subject, []).append(each)
            elif dry_run.visit.runs:
                refused.append(each)
    return kept | ({"Not for this battle just now": refused} if refused else {})


def narrowed(dry_run: DryRun, form: ActionForm) -> ActionForm:
    """A unit's form, whose other lists of units hold only those that it can act on.

    A GM, who may overrule the rules, keeps the rest at the end. A needed field with one answer is given it.
    """
    if (doer := form.by_name.get("unit")) is None or not doer.given:
        return form

    def narrow(field: Field) -> Field:
        if field is doer or (field.kind, field.refers) != ("select", "unit"):
            return field
        request = {"type": form.offer.type, "unit": doer.value}
        fit = [
            each
            for each in field.options
            if (field.name, each.value) != ("target", doer.value)
            if dry_run.prospect(request | {field.name: each.value}) is Prospect.ALLOWED
        ]
        if not fit:
            return field
        value = fit[0].value if field.required and len(fit) == 1 and not field.given else field.value
        kept = (each for each in field.options if dry_run.visit.runs or each.value == value)
        return replace(field, value=value, options=fit + [each for each in kept if each not in fit])

    return replace(form, fields=[narrow(each) for each in form.fields])
