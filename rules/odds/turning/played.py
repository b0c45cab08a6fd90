"""One recorded action, decided again as a redo would, and watched while it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from events.figures import WeaponType
from events.records import Die, Entry, Fact
from projections.fold import evolve
from projections.state.campaign import Campaign
from rules.action import Action, read_action
from rules.dice import Call, Chance
from rules.engine import decide
from rules.odds.faces import FaceClasses
from rules.odds.turning.alternatives import Alternative
from rules.odds.turning.differences import Comparer, Differences, places_changed
from rules.odds.turning.effort import steps_of
from rules.odds.turning.fates import FateMet, fates_changed, fates_met
from rules.odds.turning.watched_state import Place
from rules.past.recorded_dice import OldDice, RecordedDice
from rules.refusals import Refusal
from rules.table import FirstPlay

Swap = Callable[[Call, int, int], int]
"""The face to show for a die, given its call, its index among the dice of that name, and its own face."""

_Result = tuple[Campaign, Sequence[Fact], str | None] | str
"""The state after an action, its facts and its battle; or why it is refused."""


class RolledDie(NamedTuple):
    """`index_in_roll` counts from 0 among the action's dice of that name."""

    call: Call
    index_in_roll: int
    face: int


@dataclass
class SearchContext:
    """What the actions of one battle share. `names` are those of whoever has met a fate."""

    battle: str
    old_dice: OldDice
    armoury: dict[str, WeaponType]
    classes: FaceClasses = field(default_factory=FaceClasses)
    comparer: Comparer = field(default_factory=Comparer)
    names: dict[str, str] = field(default_factory=dict)
    steps: int = 0


class StartingState(NamedTuple):
    """A state to decide the action from, as often as need be. `touched` gains all that is touched."""

    state: Campaign
    differences: Differences
    touched: set[Place]


class PlayedAction:
    """An action as played: the states around it, its dice, the fates met in it, and what it touched."""

    def __init__(self, context: SearchContext, entry: Entry, before: Campaign) -> None:
        assert entry.record
        self.entry = entry
        self.before = before
        self.after = evolve(before.draft(), (fact.event for fact in entry.facts))
        self.dice: list[RolledDie] = []
        self._context = context
        self._record = entry.record
        self._action: Action | None = None
        self._written = places_changed(self.after, before)
        self.fates = self._fates_met(before, entry.facts, entry.battle)
        # What it touches with another face is never asked, so this state is not watched.
        self.as_it_stood = StartingState(before, frozenset(), set())
        start = self.start(frozenset())
        today = self._decide(start, self._note, lambda _: 1)
        written = () if isinstance(today, str) else places_changed(today[0], start.state)
        self.touched = frozenset(start.touched.union(self._written, written))
        # No new rules: where today's code decides otherwise, that much is no effect of a change.
        recorded = [fact.event for fact in entry.facts]
        self._today = _events_or_refusal(today) if _events_or_refusal(today) != recorded else None
        if self._today is not None:
            self.dice.clear()

    def _note(self, call: Call, index: int, face: int) -> int:
        self.dice.append(RolledDie(call, index, face))
        return face

    def start(self, differences: Differences) -> StartingState:
        """It is good until the next is made."""
        state = self._context.comparer.watched(self.before, differences)
        return StartingState(state, differences, state.touched)

    def replay(self, start: StartingState, swap: Swap | None, chance: Chance) -> Alternative:
        """What comes of deciding it once more."""
        before = start.state
        result = self._decide(start, swap, chance)
        if self._today is not None and _events_or_refusal(result) == self._today:
            result = self._as_recorded(before) or result
        state, facts, battle = (before, (), None) if isinstance(result, str) else result
        written = self._written | places_changed(state, before)
        start.touched.update(written)
        kept = [each for each in start.differences if each.place[:2] not in written]
        return Alternative(
            frozenset([*kept, *self._context.comparer.differences(state, self.after, written)]),
            fates_changed(self._fates_met(before, facts, battle), self.fates),
        )

    def _decide(self, start: StartingState, swap: Swap | None, chance: Chance) -> _Result:
        context, record = self._context, self._record
        dice = RecordedDice(context.old_dice, self.entry.id, chance, pinned={}, shown={})
        try:
            self._action = self._action or read_action(record.request)
            outcome = decide(
                start.state,
                self._action,
                record.request,
                _Swapping(dice, swap) if swap else dice,
                self.entry.id,
                redo=FirstPlay(record.kinds, context.armoury, record.bites_withheld),
                forced=record.forced,
            )
        except Refusal as refusal:
            context.steps += steps_of(0, 0)
            return refusal.detail
        finally:
            dice.put_back()
        context.steps += steps_of(len(outcome.facts), sum(map(len, outcome.record.dice.values())))
        return outcome.campaign, outcome.facts, outcome.battle

    def _as_recorded(self, state: Campaign) -> _Result | None:
        try:
            after = evolve(state.draft(), (fact.event for fact in self.entry.facts))
        except KeyError:
            return None
        return after, self.entry.facts, self.entry.battle

    def _fates_met(self, before: Campaign, facts: Sequence[Fact], battle: str | None) -> list[FateMet]:
        met = list(fates_met(before, facts)) if battle == self._context.battle else []
        for fate, name in met:
            self._context.names.setdefault(fate.model, name)
        return [fate for fate, _ in met]


class _Swapping:
    """The recorded dice, each of which `swap` may show as another face."""

    def __init__(self, recorded: RecordedDice, swap: Swap) -> None:
        self._recorded = recorded
        self._swap = swap
        self._drawn: dict[str, int] = {}

    def draw(self, call: Call) -> list[Die]:
        dice, first = self._recorded.draw(call), self._drawn.get(call.name, 0)
        self._drawn[call.name] = first + call.count
        for at, die in enumerate(dice):
            if (face := self._swap(call, first + at, die.face)) is not die.face:
                dice[at] = replace(die, face=face)
        return dice


def _events_or_refusal(result: _Result) -> object:
    return result if isinstance(result, str) else [fact.event for fact in result[1]]
