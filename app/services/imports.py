"""Bringing an army list's models into a campaign as survivors."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import islice, takewhile
from typing import Any, get_args

import msgspec

from app.files.arms import WeaponMatcher
from app.files.limits import MAX_SHEET, MIB, shown, too_large, unreadable
from app.files.listing import Ids, doubts_of, some_of
from app.files.mends import Mends, ModelMend, settled, unsettled
from app.problems import invalid
from app.services import play
from app.services.long_writes import get_through
from app.services.tokens import Caller
from app.services.tracker import Tracker
from events.fields import MAX_TEXT
from events.figures import Profile, WeaponType
from events.log.branches import Branch
from events.log.history import History
from events.records import Request
from events.survivors import Gear
from projections.marks import mark_in_words
from projections.names import name_key
from projections.state.campaign import Campaign
from rules.campaign.counters import counter_name
from rules.equipment.armoury import profile_named
from rules.equipment.packs import ItemFinder
from rules.fields import MAX_WEAPONS, slug
from rules.pace import paced
from rules.refusals import Unknown
from rules.survivors.army_list import NO_SAVE, ArmyList, LeftOut, ListedModel, ListedWeapon, SheetReading
from rules.survivors.recruiting import ImportRoster

_GEAR = {slug(name): name for name in get_args(Gear)}
# More than a club has, and few enough that a sheet of strangers stays quick.
_NAMES_COMPARED = 40


@dataclass(frozen=True)
class ImportChoices:
    """`player` and `party` go over any that the file gives. `only` and `mends` go by a preview's ids."""

    player: str | None = None
    party: str | None = None
    only: Collection[str] | None = None
    mends: Mends = field(default_factory=Mends)


class ImportedSurvivor(msgspec.Struct):
    """`weapons` lists ids. `unit` and `points` are the list's, where it gives them.

    `listed_weapons` names the same weapons as mends do. `doubts` are the warnings that are about this model.
    `counters` and `items` go by their names, and `marks` are in words.
    """

    id: str
    name: str
    profile: Profile
    weapons: list[str]
    player: str | None
    party: str | None
    notes: str
    unit: str | None
    points: float | None
    listed_weapons: list[str]
    doubts: list[str]
    counters: dict[str, int]
    items: dict[str, int]
    marks: list[str]


class RosterImport(msgspec.Struct):
    """`points` is the whole list's. Dropping `action` undoes the import; a preview has none.

    `new_weapons` are those that the armoury lacked, under the ids by which they are mended.
    `sheet` is null for a roster file.
    """

    survivors: list[ImportedSurvivor]
    skipped: list[LeftOut]
    warnings: list[str]
    points: float | None
    name: str | None
    action: str | None
    head: int
    new_weapons: dict[str, WeaponType]
    sheet: SheetReading | None


def ids_in(text: str) -> list[str]:
    """The ids in a list that has commas between them."""
    return text.replace(",", " ").split()


def preview(
    tracker: Tracker, caller: Caller, branch: Branch, army: ArmyList, choices: ImportChoices
) -> RosterImport:
    plan = ImportPlan(tracker.states.at(History(tracker.db, branch)), army, choices)
    return plan.outcome(play.preview(tracker, caller, branch, [plan.request]).state, None, branch.head)


def prepare(
    tracker: Tracker, caller: Caller, branch: Branch, army: ArmyList, choices: ImportChoices
) -> Callable[[], RosterImport]:
    """Decide it on `branch` as it is given. What it returns stores it."""
    plan = ImportPlan(tracker.states.at(History(tracker.db, branch)), army, choices)
    decided = play.Decided(tracker, caller, branch, [plan.request])
    played = decided.foreseen()
    outcome = plan.outcome(played.state, played.entries[0].id, played.events[-1].seq)

    def store() -> RosterImport:
        with tracker.db.write():
            decided.store()
        return outcome

    return store


def import_list(
    tracker: Tracker, caller: Caller, branch: Branch, army: ArmyList, choices: ImportChoices
) -> RosterImport:
    return get_through(tracker, branch, lambda now: prepare(tracker, caller, now, army, choices)(), long=True)


class _Spellings:
    """Each player or party as first spelt, or "dockers" would be a party beside "Dockers"."""

    def __init__(self, what: str, in_play: Iterable[str | None], listed: Iterable[str | None]) -> None:
        self._what = what
        self._kept = dict.fromkeys(filter(None, in_play))
        self._first: dict[str, str] = {}
        for name in (*self._kept, *filter(None, listed)):
            self._first.setdefault(name_key(name), name)

    def of(self, name: str | None, warnings: dict[str, None]) -> str | None:
        if not name or name in self._kept:
            return name
        if (first := self._first[name_key(name)]) != name:
            warnings[f"The {self._what} {name} is taken to be {first}."] = None
        elif meant := self._slip_for(name):
            warnings[f"{name} will be a new {self._what}, beside {meant}. Is it misspelt?"] = None
        return first

    def _slip_for(self, name: str) -> str | None:
        key = name_key(name)
        earlier = takewhile(key.__ne__, islice(self._first, _NAMES_COMPARED))
        return next((self._first[each] for each in get_close_matches(key, list(earlier), 1, 0.8)), None)


class ImportPlan:
    """The one action that imports the chosen models, and what has to be said about it."""

    def __init__(self, campaign: Campaign, army: ArmyList, choices: ImportChoices) -> None:
        self._campaign = campaign
        self._army = army
        self._choices = choices
        self._arms = WeaponMatcher(campaign, army, choices.mends.weapons)
        self._carried: dict[str, list[str]] = {}
        mends = choices.mends.models
        self._on_offer = {
            id: settled(model, mends[id]) if id in mends else model for id, model in self._offered()
        }
        self._chosen = self._choose()
        is_as_read = not mends and choices.only is None
        self._warnings = dict.fromkeys(
            army.warnings if is_as_read else unsettled(army, self._chosen.values())
        )
        self._warn_of_new_ids(self._chosen)
        known, listed = campaign.survivors.values(), army.models
        self._players = _Spellings(
            "player", (each.player for each in known), (each.player for each in listed)
        )
        self._parties = _Spellings("party", (each.party for each in known), (each.party for each in listed))
        recruits = [self._recruit(id, model) for id, model in paced(self._chosen.items())]
        self.request: Request = {"type": ImportRoster.DECLARED.type, "survivors": recruits}
        self._warn_of_the_unarmed(recruits)
        self._warn_of_misspelt_items()
        if self._arms.types:
            self.request["weapon_types"] = self._arms.types
        # The request becomes part of one line of an archive, which has to be read back.
        if len(msgspec.json.encode(self.request)) > MAX_SHEET:
            raise too_large(f"The survivors and their notes come to more than {MAX_SHEET // MIB} MiB.")

    def outcome(self, after: Campaign, action: str | None, head: int) -> RosterImport:
        units = {model.id: unit.name for unit in self._army.units for model in unit.models}
        survivors = []
        for id, model in self._chosen.items():
            new = after.survivors[id]
            survivors.append(
                ImportedSurvivor(
                    id=id,
                    name=new.name,
                    profile=new.profile,
                    weapons=list(new.weapons),
                    player=new.player,
                    party=new.party,
                    notes=new.notes,
                    unit=units[model.id],
                    points=_plain(model.points),
                    listed_weapons=self._carried[id],
                    doubts=doubts_of(model),
                    counters={counter_name(after, each): new.counters[each] for each in model.counters},
                    items={each.name: each.count for each in new.items.values()},
                    marks=[mark_in_words(each) for each in new.marks],
                )
            )
        return RosterImport(
            survivors=survivors,
            skipped=list(self._army.skipped),
            warnings=[*self._warnings, *self._arms.warnings],
            points=_plain(self._army.points),
            name=self._army.name,
            action=action,
            head=head,
            new_weapons={listed: after.armoury[id] for listed, id in self._arms.new.items()},
            sheet=self._army.sheet,
        )

    def _choose(self) -> dict[str, ListedModel]:
        offered, only = self._on_offer, self._choices.only
        if not offered:
            raise unreadable("The roster has no model on foot: only vehicles and buildings.")
        if only is not None and not only:
            raise invalid("only", "Choose at least one model.")
        for parameter, ids in (("only", only or ()), ("mends", self._choices.mends.models)):
            if unknown := next((shown(id) for id in ids if id not in offered), None):
                detail = f"The preview has no model {unknown}, or it has been imported since. Preview again."
                raise invalid(parameter, detail)
        wanted = set(offered if only is None else only)
        return {id: model for id, model in offered.items() if id in wanted}

    def _warn_of_new_ids(self, chosen: dict[str, ListedModel]) -> None:
        if renamed := [(id, model) for id, model in chosen.items() if id != model.id]:
            (id, model), *more = renamed
            said = f"The id {model.id} is taken, so {model.name} is {id}"
            rest = f", and {len(more)} more are renamed likewise. Has this file been imported before?"
            self._warnings[said + (rest if more else ".")] = None

    def _warn_of_the_unarmed(self, recruits: list[Request]) -> None:
        """A roster often leaves out what a model always has. A sheet has no units, and means it."""
        in_units = {model.id for unit in self._army.units if unit.name for model in unit.models}
        pairs = zip(self._chosen.values(), recruits, strict=True)
        if bare := [each["name"] for model, each in pairs if model.id in in_units and "weapons" not in each]:
            self._warnings[f"{some_of(bare)}: the list gives no weapon."] = None

    def _warn_of_misspelt_items(self) -> None:
        names = dict.fromkeys(name for model in self._chosen.values() for name in model.items)
        doubts = map(ItemFinder(self._campaign).doubt_about, islice(names, _NAMES_COMPARED))
        self._warnings |= dict.fromkeys(filter(None, doubts))

    def _offered(self) -> Iterator[tuple[str, ListedModel]]:
        """A taken id never moves on to another model's, so one preview serves for several imports."""
        campaign, models = self._campaign, self._army.models
        ids = Ids({*campaign.survivors, *campaign.zombies, *campaign.vehicles, *(each.id for each in models)})
        for model in models:
            if model.on_foot:
                yield ids.new(model.id) if campaign.piece(model.id) else model.id, model

    def _recruit(self, id: str, model: ListedModel) -> Request:
        mend = self._choices.mends.models.get(id) or ModelMend()
        weapons, gear, rest = [], [], []
        for weapon in model.weapons:
            if slug(weapon.name) in _GEAR and weapon.name not in self._army.weapon_types:
                gear.append(_GEAR[slug(weapon.name)])
            else:
                weapons += self._arms.types_of(weapon)
        for name in dict.fromkeys(model.wargear):
            if slug(name) in _GEAR:
                gear.append(_GEAR[slug(name)])
            elif self._arms.is_weapon(name):
                weapons += self._arms.types_of(ListedWeapon(name))
            else:
                rest.append(name)
        if mend.weapons is not None:
            weapons = [self._arms.named(name, f"mends.models.{id}.weapons") for name in mend.weapons]
        self._carried[id] = weapons[:MAX_WEAPONS]
        if len(weapons) > MAX_WEAPONS:
            self._warnings[f"{model.name}: only the first {MAX_WEAPONS} weapons are kept."] = None
        if rest:
            self._warnings["Wargear that these rules do not cover is listed in its bearer's notes."] = None
        notes = "\n".join(filter(None, [model.notes, f"Wargear: {', '.join(rest)}" if rest else ""]))
        recruit = {
            "id": id,
            "name": model.name,
            "profile": self._profile(model, mend),
            "weapons": [self._arms.use(each) for each in self._carried[id]],
            "party": self._choices.party or self._parties.of(model.party, self._warnings),
            "player": self._choices.player or self._players.of(model.player, self._warnings),
            "notes": notes[:MAX_TEXT],
            "gear": list(dict.fromkeys(gear)),
            "counters": model.counters,
            "items": model.items,
            "marks": [{"name": each.name, "profile": each.profile} for each in model.marks],
        }
        return {name: value for name, value in recruit.items() if value}

    def _profile(self, model: ListedModel, mend: ModelMend) -> str | dict[str, Any]:
        given = model.stats | ({"invulnerable": model.invulnerable} if model.invulnerable else {})
        saves = ("save", "invulnerable")
        figures = {key: None if key in saves and each == NO_SAVE else each for key, each in given.items()}
        figures |= msgspec.to_builtins(mend.profile)
        if model.profile is None:
            return figures
        try:
            named = profile_named(self._campaign, model.profile)
        except Unknown as unknown:
            more = {"sheet": msgspec.to_builtins(self._army.sheet)}
            raise unreadable(f"The row of {model.name}, column Profile: {unknown.detail}", **more) from None
        return msgspec.to_builtins(named) | figures if figures else model.profile


def _plain(points: float | None) -> float | None:
    """840 rather than 840.0."""
    return int(points) if points is not None and points % 1 == 0 else points
