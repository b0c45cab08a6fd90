"""Who in a squad gets what the squad was given. A guess is noted on each model that it touches."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from app.files.rosters.gear import Item, Loadout
from app.files.rosters.profiles import Figures, mentions_a_save
from projections.story import counted
from rules.fields import MAX_WEAPONS


@dataclass(eq=False)
class Kit:
    """One model's things. `extras` counts the options that it has and its squad-mates have not."""

    leads: bool = False
    items: list[Item] = field(default_factory=list)
    abilities: list[Figures] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    points: float = 0
    extras: int = 0

    def take(self, option: Loadout, times: int = 1, *, unless_held: bool = False) -> None:
        self.abilities += option.abilities
        for item in [each for each in option.items if not (unless_held and self.has(each))]:
            count = times * item.number // option.number if item.weapon else 1
            self.items += [item] * min(count, MAX_WEAPONS + 1 - len(self.items))

    def has(self, item: Item) -> bool:
        return any(map(item.is_like, self.items))

    @property
    def kinds(self) -> set[str]:
        return {item.kind for item in self.items if item.weapon}


def hand_out(options: Iterable[Loadout], groups: Sequence[list[Kit]], *, shared: bool) -> None:
    """`groups` hold models alike. What is `shared` is written on their unit, and not on the models."""
    everyone = [kit for group in sorted(groups, key=len, reverse=True) for kit in group]
    options = list(options)
    if shared:
        # A profile on the unit is only there to be looked up, where the ranks name their own weapons.
        ranks = [kit for kit in everyone if not kit.leads]
        options = [
            each for each in options if each.counted or not any(kit.has(each.items[0]) for kit in ranks)
        ]
    # Some catalogues write what each of several models has just once.
    totalled = shared or any(option.number > 1 for option in options)
    singles, some = [], []
    for option in options:
        for_all = option.is_plural or not (option.paid or (totalled and _is_main(option, shared)))
        if option.number >= len(everyone) or (option.number == 1 and for_all):
            times, over = divmod(max(option.number, len(everyone)), len(everyone))
            for kit in everyone:
                kit.take(option, times, unless_held=shared)
                if option.paid and option.weapons and option.number < len(everyone):
                    kit.doubts.append(
                        f"the list pays for the {option.name} once, and everyone is taken to have them"
                    )
            some += [(option, over)] * bool(over)
        elif option.number == 1 and option.weapons:
            singles.append(option)
        else:
            some.append((option, option.number))
    alone = sum(bool(option.weapons) for option in options) == 1
    for option in sorted(singles, key=_plainest_first):
        if not _arm_the_squad(option, everyone, alone=alone):
            some.append((option, 1))
    for option, number in some:
        _give_to_some(option, number, groups, everyone)


def _is_main(option: Loadout, shared: bool) -> bool:
    """Whether it is a weapon that may be just one model's, as a squad's free grenades never are."""
    return (shared or option.counted) and any(item.kind != "grenade" for item in option.weapons)


def _plainest_first(option: Loadout) -> tuple[float, bool, int]:
    weapon = option.weapons[0].weapon
    assert weapon
    return option.paid, weapon.range is None, weapon.s or 0


def _arm_the_squad(option: Loadout, everyone: list[Kit], *, alone: bool) -> bool:
    """A weapon written once is the usual one if most have none like it. Gives whether that settles it."""
    kinds = {item.kind for item in option.weapons}
    lacking = [kit for kit in everyone if kinds - kit.kinds]
    if option.paid:
        unarmed = [kit for kit in everyone if not kit.kinds]
        lacking = unarmed if alone and unarmed and not option.paid % len(unarmed) else []
    if len(lacking) * 2 < len(everyone):
        # A profile on the unit is there for whoever names it.
        return not option.counted and any(kit.has(option.weapons[0]) for kit in everyone)
    for kit in lacking:
        kit.take(option, unless_held=True)
        kit.doubts.append(
            f"the list has the {option.name} once, and it is taken to be the squad's usual weapon"
        )
    return True


def _give_to_some(option: Loadout, number: int, groups: Sequence[list[Kit]], everyone: list[Kit]) -> None:
    fitting = [group for group in groups if len(group) == number > 1]
    if fitting:
        chosen = min(fitting, key=lambda group: group[0].extras)
    else:
        # A special weapon goes to the ranks, unless they all have one and their leader has nothing.
        chosen = sorted(everyone, key=lambda kit: (kit.extras + (kit.leads and bool(kit.kinds)), kit.leads))
    for kit in chosen[:number]:
        kit.take(option)
        kit.extras += bool(option.weapons)
        if len(fitting) != 1 and (option.weapons or any(map(mentions_a_save, option.abilities))):
            went = counted(number, "model")
            kit.doubts.append(f"the list does not say who has the {option.name}, so it went to {went}")
