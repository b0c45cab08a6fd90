"""A made-up id never collides: the newcomer gets another, and whatever refers to it follows.

A stored request does not say whether its id was typed, so one counts as made up if the tracker would
have given the same, but for its number.
"""

from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from itertools import count

from msgspec.structs import replace

from events.records import Die, Entry, Request
from projections.state.campaign import Campaign
from rules.action import read_action
from rules.fields import free_id, slug
from rules.past.changes import Step, set_aside
from rules.past.recorded_dice import OldDice
from rules.past.references import Id, follows_a_plan, made_by, new_ids, unnumbered, with_ids
from rules.refusals import Refusal


class Renames(dict[Id, str]):
    """What the ids of one history are now. An id that has not changed is left out."""

    def now(self, id: Id) -> str:
        return self.get(id, id.text)

    def swap(self, old: Id, new: str) -> None:
        """Whatever was called `new` takes the id given up, so that undoing the change undoes this too."""
        if (given_up := self.now(old)) != new:
            alike = (id for id, text in self.items() if text == new and id._replace(text=old.text) == old)
            for id, text in ((next(alike, old._replace(text=new)), given_up), (old, new)):
                self[id] = text
                if id.text == text:
                    del self[id]

    def pair(self, old: Sequence[Id], new: Sequence[Id]) -> None:
        """Match the ids that an action used to make with those that it makes now, in order."""
        left = list(new)
        for id in old:
            if id.kind == "survivor_unit":
                # It has its survivor's id, and is no other's unit however alike their ids are.
                self.swap(id._replace(kind="unit"), self.now(Id("model", id.text)))
                continue
            within = id.within and self.now(Id("battle" if id.kind == "unit" else "model", id.within))
            same = (id.kind, within, unnumbered(id.text))
            if match := next(
                (each for each in left if (each.kind, each.within, unnumbered(each.text)) == same), None
            ):
                left.remove(match)
                self.swap(id, match.text)

    def owner(self, id: str, battle: str | None) -> str:
        """The model or unit whose id is in a roll's name."""
        return self.get(Id("unit", id, battle or "")) or self.now(Id("model", id))

    def roll(self, name: str, battle: str | None) -> str:
        roll, colon, id = name.partition(":")
        return roll + colon + self.owner(id, battle)


class MadeUpIds:
    """`reserve` the ids of a redo's steps, then `settle` each before it is decided, and `note` it after."""

    def __init__(self, dice: OldDice) -> None:
        self._dice = dice
        self._here, self._on_branch, self._in_changes = Renames(), Renames(), Renames()
        # What an inserted action, and one from the adopted branch, must leave to the others.
        self._ever_made: set[Id] = set()
        self._not_on_branch: set[Id] = set()
        self._typed: set[Id] = set()
        self._made: set[Id] = set()

    @property
    def have_changed(self) -> bool:
        return bool(self._here or self._on_branch)

    def reserve(self, steps: Sequence[Step]) -> None:
        for step in steps:
            if made := _made_by(step.entry):
                self._ever_made.update(made)
                if step.stood and not step.out and not step.stood_on_branch:
                    self._not_on_branch.update(made)

    def settle(self, step: Step, campaign: Campaign) -> None:
        """Put a step's request, record and dice in the ids of the new history."""
        if step.source:
            self._settle_given(step, campaign)
        else:
            request = step.request
            self._follow(step)
            self._make_way(step, campaign)
            if step.request != request and step.played and (record := step.played.record):
                # What a branch brings keeps its new ids for good.
                given = (record.given or request) if step.entry else None
                given = None if given == step.request else given
                step.played = replace(step.played, record=replace(record, given=given))
        if self.have_changed or (step.played and step.request != _request_of(step.played)):
            self._rename_record(step)

    def note(self, step: Step, entry: Entry) -> None:
        """Take in the ids that a step has come to make. Some are not known until it is decided."""
        if not (made := _made_by(entry)):
            return
        if not set_aside(entry):
            self._made.update(made)
        self._pair(step, [id for id in made if not (step.source and id in self._typed)])
        for id in made if step.entry else ():
            self._in_changes.pop(id, None)

    def _pair(self, step: Step, made: list[Id]) -> None:
        self._here.pair(_made_by(step.entry), made)
        self._on_branch.pair(_made_by(step.branch.entry if step.branch else None), made)

    def _renames_of(self, step: Step) -> Renames:
        return self._on_branch if step.branch and step.branch.taken else self._here

    def _follow(self, step: Step) -> None:
        if renames := self._renames_of(step):
            step.request = with_ids(step.request, renames.now)

    def _settle_given(self, step: Step, campaign: Campaign) -> None:
        """A request that a change gives. Later ones may use the id that it would have had."""
        if self._in_changes:
            step.request = with_ids(step.request, self._in_changes.now)
        typed = {id for id, _ in new_ids(step.request)}
        self._typed |= typed.difference(_made_by(step.entry))
        # Deciding it will raise the same refusal, and say which change is at fault.
        with suppress(Refusal):
            step.request = step.request | read_action(step.request).made_up(campaign)
        own = set(_made_by(step.entry))

        def is_reserved(id: Id) -> bool:
            return id in self._ever_made and id not in own

        other = {
            id: self._another(id, part, campaign, is_reserved)
            for id, part in new_ids(step.request)
            if id not in typed and is_reserved(id)
        }
        self._in_changes |= other
        if self._in_changes:
            step.request = with_ids(step.request, Renames(other).now, makes=True)
            battle = step.request.get("battle")
            step.pinned = {self._in_changes.roll(name, battle): each for name, each in step.pinned.items()}
            step.pinned_by = {self._in_changes.roll(name, battle): by for name, by in step.pinned_by.items()}

    def _make_way(self, step: Step, campaign: Campaign) -> None:
        """Give a recorded action other ids where its own are taken, and its own back where they are free."""
        if step.out or not (own := new_ids(step.request)):
            return
        assert step.played and step.played.record
        if follows_a_plan(step.played.facts):
            step.request = with_ids(step.request, self._renames_of(step).now, makes=True)
            return
        other, reserved = Renames(), set() if step.entry else self._not_on_branch
        given = new_ids(step.played.record.given or step.request)
        for (id, part), (as_given, _) in zip(own, given, strict=True):
            first = id._replace(text=as_given.text)
            if not self._is_taken(first, campaign) and first not in reserved:
                other[id] = first.text
            elif id in self._typed or not _was_made_up(first, part, step.request):
                continue
            elif id in reserved or self._is_taken(id, campaign):
                chosen = {each._replace(text=other.now(each)) for each, _ in own}
                other[id] = self._another(first, part, campaign, self._ever_made.__contains__, chosen)
        if any(id.text != text for id, text in other.items()):
            step.request = with_ids(step.request, other.now, makes=True)
        # Its own dice may be named after what it makes.
        self._pair(step, [id for id, _ in new_ids(step.request)])

    def _rename_record(self, step: Step) -> None:
        if not (step.played and (record := step.played.record)):
            return
        renames, battle = self._renames_of(step), step.played.battle or record.request.get("battle")
        kinds = {renames.now(Id("model", id)): kind for id, kind in record.kinds.items()}
        now_in = step.played.battle and renames.now(Id("battle", step.played.battle))
        step.played = replace(step.played, record=replace(record, kinds=kinds), battle=now_in)
        held = step.entry.record if step.entry else None
        pools = (held.dice, held.spare) if held else ()
        rolled_here = {_whose(name, die) for pool in pools for name, dice in pool.items() for die in dice}

        def renamed(name: str, die: Die) -> tuple[str, Die]:
            # One advance can hold dice from both histories, for two survivors of the same id.
            of = self._here if _whose(name, die) in rolled_here else self._on_branch
            thread = die.thread and replace(die.thread, subject=of.owner(die.thread.subject, battle))
            return of.roll(name, battle), replace(die, thread=thread)

        self._dice.rename(step.id, renamed)

    def _is_taken(self, id: Id, campaign: Campaign) -> bool:
        match id.kind:
            case "battle":
                return campaign.has_had_battle(id.text)
            case "location":
                return id.text in campaign.world.locations
            case "cloud":
                return id.text in campaign.clouds
            case "model":
                return campaign.piece(id.text) is not None
        battle = campaign.battles.get(id.within)
        return id in self._made or bool(battle and battle.game and battle.game.knows(id.text))

    def _another(
        self,
        id: Id,
        part: Request,
        campaign: Campaign,
        is_reserved: Callable[[Id], bool],
        chosen: Container[Id] = (),
    ) -> str:
        def is_taken(text: str) -> bool:
            other, planned = id._replace(text=text), id.kind == "battle" and text in campaign.plans
            return planned or other in chosen or is_reserved(other) or self._is_taken(other, campaign)

        if (named := slug(part.get("name") or "")) and id.text.startswith(named):
            return free_id(named, is_taken)
        stem = unnumbered(id.text)
        number = int(id.text.rpartition("-")[2]) if stem != id.text else 1
        return next(text for n in count(number + 1) if not is_taken(text := f"{stem}-{n}"))


def _was_made_up(id: Id, part: Request, request: Request) -> bool:
    if (name := part.get("name")) and unnumbered(slug(name)) in ("", unnumbered(id.text)):
        return True
    with suppress(Refusal):
        left_out = {key: value for key, value in request.items() if key not in ("id", "battle")}
        return unnumbered(id.text) in map(unnumbered, read_action(left_out).made_up(Campaign()).values())
    return False


def _whose(name: str, die: Die) -> tuple[str, str | None]:
    return name, die.thread.origins[0] if die.thread else None


def _request_of(entry: Entry) -> Request:
    assert entry.record
    return entry.record.request


def _made_by(entry: Entry | None) -> list[Id]:
    return made_by(_request_of(entry), entry.facts) if entry else []
