"""What a field that names something can be set to."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from app.services.plans import upcoming
from app.web.shortlists import few_gone, few_roaming
from app.web.words import title_of
from events.equipment.stash import Goods
from projections.names import Named, names_in
from projections.state.campaign import Campaign
from projections.state.models import Model, Survivor, ZombieGroup
from projections.story import spoken
from rules.equipment.armoury import profiles_in_force, weapons_in_force
from rules.equipment.packs import ItemFinder
from rules.mode import MODES

M = TypeVar("M", Survivor, ZombieGroup)


@dataclass(frozen=True)
class Option:
    """`owners` are ids. Where the form names an owner, only what is theirs is offered."""

    value: Any
    label: str
    owners: str = ""


@dataclass(frozen=True)
class Choices:
    """Within a `battle`, only those who are in it or could join it are offered.

    Of the dead and the roaming only a few are, with any that are `named`. `lately` gives those who went last.
    With `only`, nobody but that model is.
    """

    state: Campaign
    battle: str | None = None
    players: tuple[str, ...] = ()
    for_gm: bool = True
    lately: Callable[[], Iterable[str]] = tuple
    named: tuple[str, ...] = ()
    only: str | None = None

    def naming(self, values: Mapping[str, Any]) -> "Choices":
        """These choices, with whoever a form already holds."""
        new = [id for id in _texts_in(values) if self.state.model(id) and id not in self.named]
        return replace(self, named=(*self.named, *new)) if new else self

    def finds(self, refers: str) -> str:
        """The kind to look for on the Find page, if the options for `refers` leave any out."""
        survivors = refers in ("survivor", "model", "target") and len(self._roster) < len(
            self.state.survivors
        )
        groups = refers in ("zombies", "model", "target") and len(self._groups) < len(self.state.zombies)
        return refers if survivors or groups else ""

    @cached_property
    def _roster(self) -> list[Survivor]:
        state = self.state
        if self.only:
            return _among(state.survivors, [self.only])
        shown = [*state.living(), *(state.survivors_in(self.battle) if self.battle else ())]
        shown += few_gone(state, self.lately())
        return _among(state.survivors, [*(each.id for each in shown), *self.named])

    @cached_property
    def _groups(self) -> list[ZombieGroup]:
        state = self.state
        if self.only:
            return _among(state.zombies, [self.only])
        shown = [
            each for id in ([self.battle] if self.battle else state.battles) for each in state.groups_in(id)
        ]
        shown += few_roaming(state, self.battle)
        return _among(state.zombies, [*(each.id for each in shown), *self.named])

    @property
    def _models(self) -> list[Model]:
        return [*self._roster, *self._groups]

    @property
    def games(self) -> list[str]:
        """Those that the campaign plays."""
        return [id for id in MODES if id in self.state.house_rules.games] or list(MODES)

    def of(self, refers: str) -> list[Option] | None:
        """The options for a field's `refers`, or None where the id has to be typed."""
        state = self.state
        match refers:
            case "survivor":
                return self._survivors()
            case "zombies":
                return self._zombies()
            case "model":
                return self._zombies() + [
                    each for each in self._survivors() if each.value not in state.zombies
                ]
            case "vehicle":
                return [Option(id, vehicle.name) for id, vehicle in state.vehicles.items()]
            case "target":
                return [*(self.of("model") or ()), *(self.of("vehicle") or ())]
            case "cloud":
                return _titled(state.clouds)
            case "location":
                return [Option(id, location.name) for id, location in state.world.locations.items()]
            case "battle":
                return [Option(id, battle.name) for id, battle in state.battles.items()]
            case "plan":
                return [Option(each.id, each.name) for each in upcoming(state)]
            case "objective":
                plan = state.plans.get(self.battle or "")
                return [Option(each.id, each.text) for each in plan.objectives] if plan else []
            case "mode":
                return [Option(id, MODES[id].name) for id in self.games]
            case "game":
                return [Option(id, mode.name) for id, mode in MODES.items()]
            case "weapon":
                return _owned((model.id, model.weapons) for model in self._models)
            case "round":
                carried = {id: gun.type for model in self._models for id, gun in model.weapons.items()}
                return _owned(
                    (id, [each.id for each in state.armoury[type].rounds]) for id, type in carried.items()
                )
            case "side":
                return [Option(id, each["name"]) for id, each in self._game("sides").items()]
            case "unit":
                return self._units()
            case "unit_weapon":
                return _owned((id, unit["weapons"]) for id, unit in self._game("units").items())
            case "unit_model":
                return _owned((id, unit["models"]) for id, unit in self._game("units").items())
            case "weapon_type":
                return _titled(sorted(weapons_in_force(state)))
            case "stashed_weapon":
                return self._stashed(lambda goods: (gun.type for gun in goods.weapons.values()))
            case "stashed_ammo":
                return self._stashed(lambda goods: goods.ammo)
            case "stashed_item":
                return self._items(packed=False, stashed=True)
            case "packed_item" | "item_at_hand":
                return self._items(packed=True, stashed=refers == "item_at_hand")
            case "counter" | "table":
                rules = getattr(state.house_rules, f"{refers}s")
                return [Option(id, each.name) for id, each in rules.items()]
            case "party_counter":
                counters = state.house_rules.counters.items()
                return [Option(id, each.name or id) for id, each in counters if each and each.of == "party"]
            case "debt":
                return [Option(*each) for each in {each.debt: each.reason for each in state.owed}.items()]
            case "profile":
                return _titled(profiles_in_force(state))
        return None

    def names_for(self, *kinds: Named) -> list[str]:
        """The players, parties or items that there are, those with a living survivor first."""
        names: list[str | None] = []
        for kind in kinds:
            names += (getattr(each, kind, None) for each in self.state.living())
            names += [*(self.players if kind == "player" else ()), *names_in(self.state, kind)]
        return [name for name in dict.fromkeys(names) if name]

    def _survivors(self) -> list[Option]:
        def label(survivor: Survivor) -> str:
            if not survivor.standing:
                return f"{survivor.name} ({spoken(survivor.status)})"
            return survivor.name + " (not in this battle)" * elsewhere(survivor)

        def elsewhere(survivor: Survivor) -> bool:
            return self.battle is not None and survivor.battle != self.battle

        roster = sorted(self._roster, key=lambda each: (not each.standing, elsewhere(each)))
        return [Option(each.id, label(each)) for each in roster]

    def _zombies(self) -> list[Option]:
        near = self.state.nearest_first(self._groups, self.battle)
        return [Option(group.id, f"{group.name} ({group.count} {group.stage})") for group in near]

    def _units(self) -> list[Option]:
        """Those that are off the table come last, and say where they are."""
        units = sorted(self._game("units").items(), key=lambda each: each[1]["place"] != "table")
        return [
            Option(id, unit["name"] + f" ({spoken(unit['place'])})" * (unit["place"] != "table"))
            for id, unit in units
        ]

    def _stashed(self, types_in: Callable[[Goods], Iterable[str]]) -> list[Option]:
        """What is in any stash. It is owned by that party's survivors, or by a dash where it has none."""
        roster = self.state.living()
        return _owned(
            (owner, dict.fromkeys(types_in(goods)))
            for party, goods in self.state.world.stashes.items()
            for owner in [each.id for each in roster if (each.party or "") == party] or ["-"]
        )

    def _items(self, *, packed: bool, stashed: bool) -> list[Option]:
        finder, world = ItemFinder(self.state), self.state.world
        owners: dict[str, list[str]] = {}
        for each in self._roster:
            names = [item.name for item in finder.pack(each).values()] if packed and each.items else []
            if stashed and each.living and not each.battle:
                names += (finder.called(name).name for name in world.stash(each.party).items)
            for name in names:
                owners.setdefault(name, []).append(each.id)
        return [Option(name, name, " ".join(ids)) for name, ids in owners.items()]

    def _game(self, key: str) -> dict[str, Any]:
        battle = self.state.battles.get(self.battle or "")
        return dict(battle.game.view()[key]) if battle and battle.game else {}


def _among(models: Mapping[str, M], ids: Iterable[str]) -> list[M]:
    return [models[id] for id in dict.fromkeys(ids) if id in models]


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list | tuple):
        for each in value.items() if isinstance(value, Mapping) else value:
            yield from _texts_in(each)


def _owned(holdings: Iterable[tuple[str, Iterable[str]]]) -> list[Option]:
    owners: dict[str, list[str]] = {}
    for owner, ids in holdings:
        for id in ids:
            owners.setdefault(id, []).append(owner)
    return [Option(id, title_of(id), " ".join(held_by)) for id, held_by in owners.items()]


def _titled(ids: Iterable[str]) -> list[Option]:
    return [Option(id, title_of(id)) for id in ids]
