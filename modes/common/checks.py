"""Holding a roster to a game's limits. What the roster does not say is unchecked, and never passed."""

from collections.abc import Callable, Iterable, Sequence

import msgspec
from msgspec import UNSET

from modes.common.arms import ARMS
from modes.common.forces import ArmKind
from modes.common.roster import RosterWeapon, TeamModel
from projections.story import listed
from rules.equipment.armoury import PROFILES
from rules.fields import slug
from rules.survivors.army_list import NO_SAVE

# A file gives each model its share of a unit's price to two decimal places.
_ROUNDING = 0.005
Test = Callable[[TeamModel], bool | None]
"""Whether something is so of a model, or None where the roster does not say."""


class Finding(msgspec.Struct):
    rule: str
    detail: str


class TeamReport(msgspec.Struct):
    """`legal` is null where nothing is breached but something is unchecked, and so is an unknown `points`."""

    legal: bool | None = True
    points: float | None = None
    breaches: list[Finding] = []
    unchecked: list[Finding] = []
    passed: list[Finding] = []

    def judge(self, rule: str, limit: str, breach: str | None, unsaid: str | None = None) -> None:
        """`limit` is the rule in a sentence. What is known to breach it does so, whatever else is unsaid."""
        if breach:
            self.legal = False
            self.breaches.append(Finding(rule, f"{limit}: {breach}."))
        elif unsaid:
            self.legal = None if self.legal else self.legal
            self.unchecked.append(Finding(rule, f"{limit}: the roster does not give {unsaid}."))
        else:
            self.passed.append(Finding(rule, f"{limit}."))

    def none_of(
        self, rule: str, limit: str, models: Sequence[TeamModel], test: Test, *, what: str, but: int = 0
    ) -> None:
        """No models of which something is so, `but` for so many. `what` names the fact that tells."""
        found = [model for model in models if test(model)]
        unsaid = [model for model in models if test(model) is None]
        self.judge(
            rule,
            limit,
            f"it has {names(found)}" if size(found) > but else None,
            f"the {what} of {names(unsaid)}" if size(found) + size(unsaid) > but else None,
        )

    def upgrades(
        self,
        rule: str,
        limit: str,
        most: int,
        models: Sequence[TeamModel],
        test: Callable[[TeamModel, RosterWeapon], bool | None],
    ) -> None:
        """No more than `most` weapons of which something is so."""
        facts = [(model, weapon, test(model, weapon)) for model in models for weapon in model.arms]
        found = sum(model.count for model, _, fact in facts if fact)
        unsaid = [(model, weapon) for model, weapon, fact in facts if fact is None]
        unlisted = [model for model in models if model.weapons is None]
        gap = None
        if unlisted:
            gap = f"the weapons of {names(unlisted)}"
        elif found + size(model for model, _ in unsaid) > most:
            gap = f"enough about {listed(list(dict.fromkeys(weapon.name for _, weapon in unsaid)))}"
        self.judge(rule, limit, f"it has {found}" if found > most else None, gap)

    def budget(
        self,
        rule: str,
        most: int,
        models: Sequence[TeamModel],
        price: Callable[[TeamModel], float | None],
        extra: float = 0,
        unpriced: Sequence[str] = (),
    ) -> None:
        """`extra` is paid besides the models, and is only the least where anything is `unpriced`."""
        unsaid = [model for model in models if price(model) is None]
        known = round(extra + sum((price(model) or 0) * model.count for model in models), 2)
        if abs(known - round(known)) <= _ROUNDING * size(models):
            known = float(round(known))
        gap = names(unsaid) if unsaid else listed(unpriced)
        self.points = None if gap else known
        breach = f"it costs {'at least ' * bool(gap)}{known:g}" if known > most else None
        self.judge(rule, f"At most {most} points", breach, f"the cost of {gap}" if gap else None)


def size(models: Iterable[TeamModel]) -> int:
    return sum(model.count for model in models)


def names(models: Iterable[TeamModel]) -> str:
    counts: dict[str, int] = {}
    for model in models:
        counts[model.label] = counts.get(model.label, 0) + model.count
    return listed([name if count == 1 else f"{count} x {name}" for name, count in counts.items()])


def among(value: str | None, *choices: str) -> bool | None:
    return None if value is None else value in choices


def both(*facts: bool | None) -> bool | None:
    return False if False in facts else None if None in facts else True


def stat(model: TeamModel, name: str) -> int | None:
    """A figure that the roster gives, itself or by naming a profile. Having no save is `NO_SAVE`."""
    profile = PROFILES.get(slug(model.profile)) if isinstance(model.profile, str) else model.profile
    value = getattr(profile, name, UNSET)
    return None if value is UNSET else NO_SAVE if value is None else int(value)


def kind_of(weapon: RosterWeapon) -> ArmKind | None:
    known = ARMS.get(slug(weapon.name))
    return weapon.type or (known.kind if known else None)
