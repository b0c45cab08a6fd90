"""The dice of an action that a parent and its branch both hold: whichever of them changed a die has it."""

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

from msgspec.structs import replace

from events.records import ActionRecord, Die, Entry, Pool
from rules.past.by_id import ActionsById


class HeldDie(NamedTuple):
    roll: str
    die: Die
    used: bool


class Disagreement(Exception):
    """The parent and the branch have changed the same thing, differently."""


def dice_of(entry: Entry | None) -> dict[Hashable, HeldDie]:
    """An action's dice by their place: in its infection, or else in its roll."""
    held: dict[Hashable, HeldDie] = {}
    seen: Counter[Hashable] = Counter()
    if entry and entry.record:
        for pool in (entry.record.dice, entry.record.spare):
            for roll, dice in pool.items():
                for die in dice:
                    series = (roll, die.thread.origins[0], die.thread.n) if die.thread else roll
                    held[series, seen[series]] = HeldDie(roll, die, pool is entry.record.dice)
                    seen[series] += 1
    return held


def faces_changed(was: Entry, now: Entry) -> dict[Hashable, int]:
    """The faces that an action's dice have been given in place of others."""
    old = {place: each.die for place, each in dice_of(was).items()}
    return {
        place: die.face
        for place, (_, die, _) in dice_of(now).items()
        if place in old and old[place].face != die.face and len({old[place].sides, die.sides} - {0}) < 2
    }


class MergedDice:
    """Made from the `base`, the `parent` and the `branch`."""

    def __init__(self, *histories: ActionsById) -> None:
        # An infection's die may have moved to another advance in one history, and been changed in the other.
        self._of_infections = [
            {
                place: held
                for entry in entries.with_infection_dice
                if all(entry.id in each for each in histories)
                for place, held in dice_of(entry).items()
                if held.used and held.die.thread
            }
            for entries in histories
        ]

    def into_one(self, entry: Entry) -> Entry:
        """An action of one history only, which may have taken over a die that the other has changed."""
        assert entry.record
        base, *others = self._of_infections
        used: Pool = {}
        for place, (roll, die, is_used) in dice_of(entry).items():
            if place in base and base[place].die.face == die.face:
                now = (each[place].die for each in others if place in each)
                die = next((each for each in now if each.face != base[place].die.face), die)
            if is_used:
                used[roll] = (*used.get(roll, ()), die)
        return replace(entry, record=replace(entry.record, dice=used))

    def into(self, record: ActionRecord, *versions: Entry | None) -> ActionRecord:
        """A record with the dice of an action's three versions, in the same order as the histories."""
        own = base, parent, branch = [dice_of(each) for each in versions]
        used: Pool = {}
        spare: Pool = {}
        for place in parent | branch:
            was, ours, theirs = (
                mine.get(place) or anywhere.get(place)
                for mine, anywhere in zip(own, self._of_infections, strict=True)
            )
            die = _chosen(was and was.die, ours and ours.die, theirs and theirs.die)
            holders = [each[place] for each in (parent, branch) if place in each]
            if (
                place in base
                and len(holders) == 1
                and die.face == base[place].die.face == holders[0].die.face
            ):
                continue  # It has moved to another action, or been forgotten.
            pool, roll = used if any(each.used for each in holders) else spare, holders[0].roll
            pool[roll] = (*pool.get(roll, ()), die)
        return replace(record, dice=used, spare=spare)


def _chosen(was: Die | None, ours: Die | None, theirs: Die | None) -> Die:
    if not (ours and theirs):
        die = ours or theirs
        assert die
        return die
    if ours.face == theirs.face or (was and was.face == theirs.face):
        return ours
    if was and was.face == ours.face:
        return theirs
    # What the server rolled for want of a die is nobody's change.
    if ours.by == theirs.by == "table":
        raise Disagreement
    return theirs if theirs.by == "table" else ours
