"""No new luck: the dice of an old history, served again to the new one."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from events.infection import SurvivorBitten
from events.records import Die, Entry, Pool, Thread
from projections.fold import evolve
from projections.state.campaign import Campaign
from rules.dice import Call, Chance, check_face

Holders = Callable[[str], Iterable[Entry]]
"""The entries before the redo that hold unused dice of the infection with this origin."""


@dataclass(slots=True, eq=False)
class RecordedDie:
    """A recorded die, in the keeping of an action until some roll takes it."""

    die: Die
    holder: str
    was_used: bool
    taken: bool = False


class OldDice:
    def __init__(self, earlier: Holders) -> None:
        self._held: dict[str, dict[str, list[RecordedDie]]] = {}
        self._threaded: dict[tuple[str, str, str, int], list[RecordedDie]] = {}
        self._earlier = earlier
        self._asked: set[str] = set()

    def deposit(self, entry: Entry, later: "LaterBites") -> None:
        assert entry.record
        for name, dice in entry.record.dice.items():
            for die in dice:
                if die.thread and (more := later.served.get((entry.id, die.thread.subject))):
                    origins = tuple(dict.fromkeys([*die.thread.origins, *more]))
                    die = replace(die, thread=replace(die.thread, origins=origins))
                self._keep(entry.id, name, die, was_used=True)
        self._keep_spare(entry)

    def _keep_spare(self, entry: Entry) -> None:
        for name, dice in entry.record.spare.items() if entry.record else ():
            for die in dice:
                self._keep(entry.id, name, die, was_used=False)

    def _keep(self, holder: str, name: str, die: Die, *, was_used: bool) -> None:
        slot = RecordedDie(die, holder, was_used)
        self.slots(holder, name).append(slot)
        for fitting in self._fitting(die) if die.thread else ():
            fitting.append(slot)

    def _fitting(self, die: Die) -> Iterator[list[RecordedDie]]:
        if thread := die.thread:
            for origin in thread.origins:
                yield self._threaded.setdefault((thread.kind, thread.subject, origin, thread.n), [])

    def rename(self, holder: str, renamed: Callable[[str, Die], tuple[str, Die]]) -> None:
        """Have an action's dice follow models whose ids have changed."""
        held, self._held[holder] = self._held.get(holder, {}), {}
        for old_name, slots in held.items():
            for slot in slots:
                name, die = renamed(old_name, slot.die)
                self.slots(holder, name).append(slot)
                if die != slot.die:
                    for fitting in self._fitting(slot.die):
                        fitting.remove(slot)
                    for fitting in self._fitting(die):
                        fitting.append(slot)
                    slot.die = die

    def hand_over(self, holder: str, to: str) -> None:
        """Put all of one action's dice in front of another's."""
        for name, slots in self._held.pop(holder, {}).items():
            self.slots(to, name)[:0] = slots
            for slot in slots:
                slot.holder = to

    def slots(self, holder: str, name: str) -> list[RecordedDie]:
        return self._held.setdefault(holder, {}).setdefault(name, [])

    def along(self, thread: Thread, sides: int, action: str) -> RecordedDie | None:
        """An infection's nth die, whichever action holds it."""
        for origin in thread.origins:
            if origin not in self._asked:
                self._asked.add(origin)
                for entry in self._earlier(origin):
                    if entry.id not in self._held:
                        self._keep_spare(entry)

        def claim(slot: RecordedDie) -> tuple[bool, ...]:
            # Several can fit where infections have merged, or where an undone advance was played again.
            own, origins = slot.holder == action, slot.die.thread.origins if slot.die.thread else ()
            # A die that has served these very bites, merged, keeps its place while it lies spare.
            served = own and set(thread.origins) <= set(origins) and origins[0] in thread.origins
            return own and slot.was_used, served, origins[:1] == thread.origins[:1], own, slot.was_used

        keys = ((thread.kind, thread.subject, origin, thread.n) for origin in thread.origins)
        # Of equal claims the later wins: it is the die that a change once passed over.
        fitting = (slot for key in keys for slot in reversed(self._threaded.get(key, ())))
        return max(
            (each for each in fitting if not each.taken and each.die.sides == sides), key=claim, default=None
        )

    def used_by(self, holder: str) -> dict[str, list[RecordedDie]]:
        return {
            name: [each for each in slots if each.was_used]
            for name, slots in self._held.get(holder, {}).items()
        }

    def may_lend(self, holder: str) -> bool:
        """Whether an action holds an infection's die that a later one may still take."""
        held = self._held.get(holder, {})
        return any(slot.die.thread and not slot.taken for slots in held.values() for slot in slots)

    def spare(self, holder: str) -> Pool:
        """What an action still holds."""
        spare: Pool = {}
        for name, slots in self._held.get(holder, {}).items():
            if dice := [slot.die for slot in slots if not slot.taken]:
                spare[name] = tuple(dice)
        return spare

    def forget(self, holder: str) -> None:
        self._held.pop(holder, None)


def has_infection_dice(entry: Entry) -> bool:
    assert entry.record
    pools = (entry.record.dice, entry.record.spare)
    return any(die.thread for pool in pools for dice in pool.values() for die in dice)


class LaterBites:
    """`served` has, by action and survivor, every bite of the infection rolled for, later ones too."""

    def __init__(self, start: Campaign) -> None:
        self.served: dict[tuple[str, str], list[str]] = {}
        self._state = start.draft()
        self._bites: dict[tuple[str, str], list[str]] = {}

    def read(self, entry: Entry) -> None:
        """The next action of the old history."""
        for dice in entry.record.dice.values() if entry.record else ():
            if thread := dice[0].thread:
                self.served[entry.id, thread.subject] = self._of(thread.subject)
        for fact in entry.facts:
            evolve(self._state, (fact.event,))
            if isinstance(fact.event, SurvivorBitten):
                self._of(fact.event.survivor)

    def _of(self, id: str) -> list[str]:
        if (survivor := self._state.survivors.get(id)) is None or survivor.infection is None:
            return []
        known = self._bites.setdefault((id, survivor.infection.origins[0]), [])
        known[:] = survivor.infection.origins
        return known


class RecordedDice:
    """One action's dice: a change's faces, then the bank's, then a preview's, and only then `chance`.

    `new` names the rolls that the server had a part in. `wanted` is the first call that chance had to
    answer, with the faces of that roll before it.
    """

    def __init__(
        self,
        bank: OldDice,
        action: str,
        chance: Chance,
        *,
        pinned: dict[str, list[int]],
        shown: Mapping[str, Sequence[int]],
    ) -> None:
        self._shown = shown
        self._bank = bank
        self._action = action
        self._chance = chance
        self._pinned = pinned
        self._faces: dict[str, list[int]] = {}
        self._own: dict[tuple[str, int], Iterator[RecordedDie]] = {}
        self._taken: list[RecordedDie] = []
        self.new: set[str] = set()
        self.wanted: tuple[Call, list[int]] | None = None
        for name, faces in pinned.items():
            if not faces:
                for slot in bank.slots(action, name):
                    slot.taken = True

    def draw(self, call: Call) -> list[Die]:
        faces, pinned = self._faces.setdefault(call.name, []), self._pinned.get(call.name, ())
        dice: list[Die] = []
        own, shown = self._own_dice(call), self._shown.get(call.name, ())
        for drawn in range(call.count):
            die = self._recorded(call, own, pinned[len(faces)] if len(faces) < len(pinned) else None)
            if die is None:
                self.new.add(call.name)
                if len(faces) >= len(shown) or (face := shown[len(faces)]) > call.sides:
                    self.wanted = self.wanted or (replace(call, count=call.count - drawn), faces.copy())
                    face = self._chance(call)
                die = Die(face, call.sides, "server", call.thread)
            dice.append(die)
            faces.append(die.face)
        return dice

    def _recorded(self, call: Call, own: Iterator[RecordedDie], pinned: int | None) -> Die | None:
        slot = self._bank.along(call.thread, call.sides, self._action) if call.thread else None
        slot = slot or next(own, None)
        if pinned is not None:
            check_face(call, pinned)
        overruled = pinned is not None and (slot is None or slot.die.face != pinned)
        # Another action's die is only passed over, so that taking this change back finds it again.
        if slot and (pinned is None or slot.holder == self._action):
            slot.taken = True
            self._taken.append(slot)
        thread = (slot and slot.die.thread) or call.thread
        if pinned is not None and overruled:
            return Die(pinned, call.sides, "table", thread)
        return Die(slot.die.face, call.sides, slot.die.by, thread) if slot else None

    def _own_dice(self, call: Call) -> Iterator[RecordedDie]:
        if (own := self._own.get(key := (call.name, call.sides))) is None:
            own = self._own[key] = (
                slot
                for slot in self._bank.slots(self._action, call.name)
                if not slot.taken and not slot.die.thread and _fits(slot.die, call.sides)
            )
        return own

    def put_back(self) -> None:
        """Return all that was drawn, for an outcome that is not kept."""
        for slot in self._taken:
            slot.taken = False
        self._faces, self._own, self._taken, self.new, self.wanted = {}, {}, [], set(), None

    def take_as_recorded(self) -> None:
        """Use up what the action used before, for a record that stands as it is."""
        for name, dice in self._bank.used_by(self._action).items():
            for slot in dice:
                slot.taken = True
            self._faces[name] = [slot.die.face for slot in dice]

    def keep_unused_pins(self) -> None:
        """Faces that a change gave and no roll wanted go over the action's spare dice."""
        for name, faces in self._pinned.items():
            slots = self._bank.slots(self._action, name)
            spare = iter([slot for slot in slots if not slot.taken])
            for face in faces[len(self._faces.get(name, ())) :]:
                if (slot := next(spare, None)) is None:
                    slots.append(RecordedDie(Die(face), self._action, was_used=False))
                elif face != slot.die.face:
                    slot.die = (
                        replace(slot.die, face=face, by="table") if face <= slot.die.sides else Die(face)
                    )


def _fits(die: Die, sides: int) -> bool:
    return die.sides == sides or (not die.sides and die.face <= sides)
