"""A roster's tree as an army list."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from app.files.limits import MAX_ELEMENTS, too_large, unreadable
from app.files.listing import doubts_told, identified, too_many_models
from app.files.rosters.gear import Item, cost_of, lend_profiles, options_of
from app.files.rosters.miniatures import MAX_STATLINES, Miniatures, UnitMiniatures, miniatures_in
from app.files.rosters.profiles import (
    Figures,
    armour_of,
    invulnerable_of,
    is_for_everyone,
    mentions_a_save,
    stats_of,
)
from app.files.rosters.sharing import Kit, hand_out
from app.files.rosters.tree import RosterFile, Selection
from app.files.rosters.weapons import conversions
from app.files.stats import labelled
from events.fields import MAX_NAME
from rules.survivors.army_list import (
    MAX_MODELS,
    STATS,
    USUAL_STRENGTH,
    ArmyList,
    LeftOut,
    ListedModel,
    ListedUnit,
    ListedWeapon,
)

NOT_ON_FOOT = "It is a vehicle or a building, with no Toughness."
_FOREIGN = "its statline is from another game, and cannot be converted"
_AT_TIMES = "is left out, since it may not always hold for this model"
_UNIQUE = {"unique", "epic hero", "named character", "special character"}


def army_of(roster: RosterFile) -> ArmyList:
    lend_profiles(roster.selections)
    found = [(unit, miniatures_in(unit)) for unit in roster.selections]
    _check_size([each for _, each in found])
    costs = [part.cost for unit in roster.selections for part in unit.walk() if part.cost is not None]
    reader = _Reader(priced=any(costs))
    units = [unit for selection, each in found if (unit := reader.unit(selection, each))]
    if not units:
        raise unreadable("The roster has no models.")
    points = roster.points if roster.points is not None or not reader.priced else sum(costs)
    units = identified(_numbered(units))
    return ArmyList(
        tuple(units),
        name=roster.name,
        system=roster.system,
        points=points,
        skipped=tuple(reader.skipped),
        warnings=tuple(doubts_told(model for unit in units for model in unit.models)),
    )


def _check_size(found: list[UnitMiniatures]) -> None:
    if sum(group.count for each in found for group in each.groups) > MAX_MODELS:
        raise too_many_models()
    carried = [(group.gear, group.selection, group.count) for each in found for group in each.groups]
    carried += [(gear, node, sum(b.count for b in to)) for each in found for node, gear, to in each.shared]
    parts = (
        count * (len(node.profiles) + sum(1 + len(part.profiles) for each in gear for part in each.walk()))
        for gear, node, count in carried
    )
    if sum(parts) > MAX_ELEMENTS:
        raise too_large(f"The models carry more than the limit of {MAX_ELEMENTS:,} things in all.")


class _Reader:
    def __init__(self, *, priced: bool) -> None:
        self.priced = priced
        self.skipped: list[LeftOut] = []
        self._weapons: dict[tuple[Item, int], ListedWeapon] = {}
        self._abilities: dict[Selection, list[Figures]] = {}

    def unit(self, selection: Selection, found: UnitMiniatures) -> ListedUnit | None:
        if not found.groups:
            if selection.number and (selection.type == "unit" or cost_of([selection])):
                self.skipped.append(LeftOut(selection.name, "It has no model with a statline."))
            return None
        for name in dict.fromkeys(line.name for line in found.unused):
            self.skipped.append(LeftOut(name, f"{selection.name} has its statline, but lists no such model."))
        kits = self._kits(found)
        alone = sum(group.count for group in found.groups if group.on_foot) == 1
        models = [model for group in found.groups for model in self._models(group, kits[group], alone=alone)]
        if len(models) == 1:
            # What the player wrote on a unit of one is about that model.
            name = found.groups[0].selection.custom_name or selection.custom_name or models[0].name
            models = [replace(models[0], name=name, notes=models[0].notes or selection.notes)]
        return ListedUnit(
            name=selection.custom_name or selection.name,
            models=tuple(models),
            category=selection.category,
            points=cost_of([selection]) if self.priced else None,
        )

    def _kits(self, found: UnitMiniatures) -> dict[Miniatures, list[Kit]]:
        alike: Counter[str] = Counter()
        for group in found.groups:
            alike[group.name] += group.count
        kits = {
            group: [Kit(leads=alike[group.name] == 1) for _ in range(group.count)] for group in found.groups
        }
        for group in found.groups:
            self._share(group.selection, group.gear, [kits[group]], shared=False)
        for node, gear, groups in found.shared:
            # A squad's wargear is not its transport's.
            takers = [group for group in groups if group.on_foot] or groups
            # A leader often costs nothing, because the unit's own price has paid for him.
            free = [kit for group in takers if not group.selection.cost for kit in kits[group]]
            cheapest = min(
                (group.selection.cost / group.count for group in takers if group.selection.cost), default=0
            )
            spent = max(0, min(node.cost or 0, cheapest * len(free)))
            for kit in free:
                kit.points += spent / len(free)
            self._share(node, gear, [kits[group] for group in takers], shared=True, spent=spent)
        return kits

    def _share(
        self,
        node: Selection,
        gear: list[Selection],
        groups: list[list[Kit]],
        *,
        shared: bool,
        spent: float = 0,
    ) -> None:
        everyone = [kit for group in groups for kit in group]
        share = ((node.cost or 0) - spent + cost_of(gear)) / len(everyone)
        for kit in everyone:
            kit.points += share
        hand_out(options_of(node, gear, self.priced), groups, shared=shared)

    def _models(self, group: Miniatures, kits: list[Kit], *, alone: bool) -> Iterator[ListedModel]:
        model = self._described(group)
        units = [each for unit in group.above[-2:] for each in self._saves_on(unit)]
        ours = [*group.selection.profiles, *(each for each in units if is_for_everyone(each, alone=alone))]
        for kit in kits:
            (stats, doubted), save = _stats(group, kit), None
            doubts = [*model.doubts, *kit.doubts, *doubted]
            if group.statline:
                save, at_times = invulnerable_of(group.statline, [*ours, *kit.abilities])
                at_times += [] if save else [each.name for each in units]
                doubts += [f"the invulnerable save of {name} {_AT_TIMES}" for name in at_times]
            yield replace(
                model,
                stats=stats,
                invulnerable=save,
                weapons=tuple(self._wielded(kit, stats.get("s", USUAL_STRENGTH))),
                wargear=tuple(item.name for item in kit.items if not item.weapon),
                points=round(kit.points, 2) if self.priced else None,
                doubts=tuple(dict.fromkeys(doubts)) if group.on_foot else (),
                doubted=doubted,
            )

    def _wielded(self, kit: Kit, strength: int) -> Iterator[ListedWeapon]:
        for item in kit.items:
            if item.weapon:
                if (key := (item, strength)) not in self._weapons:
                    self._weapons[key] = replace(item.weapon, conversions=conversions(item.modes, strength))
                yield self._weapons[key]

    def _described(self, group: Miniatures) -> ListedModel:
        """All that the models of a group have in common."""
        node, line = group.selection, group.statline
        unit_type = (line and line["type"]) or None
        keywords = tuple(dict.fromkeys(word for each in (node, *group.above) for word in each.keywords))
        said = f"{unit_type or ''} {' '.join(keywords)}".casefold()
        vehicle = not group.on_foot or "vehicle" in group.keywords
        if not group.on_foot:
            self.skipped += [LeftOut(group.name, NOT_ON_FOOT)] * group.count
        doubts = ["it is listed as a vehicle, but has a Toughness and so is offered"] * vehicle
        if line and group.has_anothers_statline:
            doubts.append(f"it has no statline of its own, and takes that of {line.name}")
        unique = "unique" in said or bool(group.keywords & _UNIQUE)
        return ListedModel(
            id="",
            name=node.custom_name or _units_own_name(group) or group.name or "Model",
            unit_type=unit_type,
            keywords=keywords,
            character=any(word in said for word in ("character", "sergeant", "(command"))
            if said != " "
            else None,
            unique=unique or None,
            vehicle=vehicle if line else None,
            armour=armour_of(line) if line else None,
            on_foot=group.on_foot,
            notes=node.notes,
            doubts=tuple(doubts),
        )

    def _saves_on(self, unit: Selection) -> list[Figures]:
        if unit not in self._abilities:
            self._abilities[unit] = list(filter(mentions_a_save, unit.profiles))[:MAX_STATLINES]
        return self._abilities[unit]


def _stats(group: Miniatures, kit: Kit) -> tuple[dict[str, int], dict[str, list[str]]]:
    """Its figures, and each doubt with those that it concerns."""
    if group.statline is None or group.statline.kind == "foreign":
        why = _FOREIGN if group.statline else "the list has no statline for it"
        return {}, {f"{why}, so it has the default profile": list(STATS[:-1])}
    stats, borrowed = stats_of(group.statline, [mode for item in kit.items for mode in item.modes])
    doubted = {}
    if borrowed:
        doubted[f"{labelled(borrowed)} came from its weapons"] = borrowed
    if missing := [key for key in STATS if key not in stats]:
        doubted[f"the list gives no usable {labelled(missing)}, so the default stands in"] = missing
    return stats, doubted


def _units_own_name(group: Miniatures) -> str:
    """The player's name for a unit is the model's, where the unit is that model."""
    unit = group.above[-1] if group.above else None
    return unit.custom_name if unit and group.count == 1 and unit.name == group.selection.name else ""


def _numbered(units: list[ListedUnit]) -> list[ListedUnit]:
    """Models of one name are told apart as "Grot 1" and "Grot 2"."""
    total = Counter(model.name for unit in units for model in unit.models)
    seen: Counter[str] = Counter()

    def numbered(model: ListedModel) -> ListedModel:
        seen[model.name] += 1
        name = f"{model.name[: MAX_NAME - 6]} {seen[model.name]}"
        return replace(model, name=name) if total[model.name] > 1 else model

    return [replace(unit, models=tuple(map(numbered, unit.models))) for unit in units]
