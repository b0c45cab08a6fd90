"""Deciding a history again after a change: the same luck, the same rules, and nothing silent."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec.structs import replace

from events.equipment.weapons import FiguresRecorded
from events.figures import WeaponType
from events.past import ActionSetAside
from events.records import REQUEST_VERSION, ActionRecord, Entry, Fact, faces_of
from projections.fold import evolve
from projections.state.campaign import Campaign
from projections.story import tell_all
from rules.action import Action, read_action
from rules.dice import Chance, DiceNeeded, TableDice
from rules.engine import Outcome, check_owners, decide
from rules.past.changes import ChangeDice, Step, set_aside
from rules.past.consequences import Changed, Consequences, Skipped
from rules.past.ids import Ids
from rules.past.recorded_dice import Holders, OldDice, RecordedDice
from rules.refusals import Forbidden, Invalid, Refusal
from rules.table import FirstPlay, Table

OnConflict = Literal["refuse", "skip", "force"]


class Redo:
    """Feed it steps with `run`, as often as more arrive; then read `campaign`, `entries` and `consequences`.

    `new_dice` are a preview's: where the server has to roll, it rolls those again.
    """

    def __init__(
        self,
        start: Campaign,
        chance: Chance,
        *,
        ask: bool = False,
        force: bool = False,
        new_dice: Sequence[ChangeDice] = (),
        earlier: Holders = lambda _: (),
        actor: str = "",
        now: str = "",
    ) -> None:
        self.campaign = start
        self.consequences = Consequences()
        self._old = start.draft()
        self._chance = chance
        self._ask = ask
        self._force = force
        self._shown = {each.action: each.dice for each in new_dice}
        self._bank = OldDice(earlier)
        self._ids = Ids(self._bank)
        self._armoury: dict[str, WeaponType] = {}
        self._newcomer = Entry("", actor, now, ())
        self._entries: list[Entry] = []

    def run(self, steps: Sequence[Step]) -> None:
        old = [step.entry for step in steps if step.entry]
        played = [step.played for step in steps if step.played]
        self._bank.deposit(self._old, old, played)
        self._ids.reserve(steps)
        for fact in (fact for entry in played for fact in entry.facts):
            if isinstance(fact.event, FiguresRecorded):
                self._armoury.setdefault(fact.event.figures.id, fact.event.figures)
        for step in steps:
            self._ids.settle(step, self.campaign)
            shown = self._shown.get(step.id, {})
            supply = RecordedDice(self._bank, step.id, self._chance, pinned=step.pinned, shown=shown)
            if step.out:
                self._leave_out(step, step.out, step.lacked)
            else:
                self._take(step, supply)
            supply.keep_unused_pins()
            self._ids.note(step, self._entries[-1])
            if step.entry:
                evolve(self._old, [fact.event for fact in step.entry.facts])

    def entries(self) -> list[Entry]:
        """The new history. Spare dice are settled only now, as a later action may take an earlier one's."""
        return [
            replace(entry, record=replace(entry.record, spare=spare))
            if entry.record and (spare := self._bank.spare(entry.id))
            else entry
            for entry in self._entries
        ]

    def _take(self, step: Step, supply: RecordedDice) -> None:
        forced = bool(step.played and step.played.record and step.played.record.forced)
        result = self._decide(step, supply, forced)
        if kept := self._as_it_was(step, result):
            supply.put_back()
            supply.take_as_recorded()
            result = kept
        elif self._force and not forced and not step.source and self._is_in_conflict(step, result):
            supply.put_back()
            with_force = self._decide(step, supply, forced=True)
            if isinstance(result, Outcome) and not (
                isinstance(with_force, Outcome) and with_force.record.waived
            ):
                # Force is no help, and the action can go on without the absent.
                supply.put_back()
                result = self._decide(step, supply, forced=False)
            else:
                result = with_force
        if isinstance(result, Outcome):
            self._keep(step, result, supply)
            return
        roll = result.field.removeprefix("dice.") if isinstance(result, Invalid) else ""
        if at_fault := step.pinned_by.get(roll) or step.source:
            result.within = at_fault
            raise result
        supply.put_back()
        self._leave_out(step, "skipped", result.detail)

    def _is_in_conflict(self, step: Step, result: Outcome | Refusal) -> bool:
        """Whether the rules refuse an action, or go on without a survivor who really took part."""
        if isinstance(result, Refusal):
            return isinstance(result, Forbidden)
        if not ((stood := step.stood or step.stood_on_branch) and stood.record):
            return False
        missing = _models_named(stood.facts) - _models_named(result.facts)
        named = (
            self.campaign.survivors.get(id) for id in missing if stood.record.kinds.get(id) == "survivor"
        )
        return any(survivor and not survivor.standing for survivor in named)

    def _decide(self, step: Step, supply: RecordedDice, forced: bool) -> Outcome | Refusal:
        record = step.played.record if step.played else None
        try:
            action = _where_played(read_action(step.request), step, self.campaign, forced)
            if step.source and (made_up := action.made_up(self.campaign)):
                step.request = step.request | made_up
                action = read_action(step.request)
            redo = FirstPlay(record.kinds, self._armoury) if record and not step.source else None
            outcome = decide(self.campaign, action, step.request, supply, step.id, redo=redo, forced=forced)
            if step.pinned:
                known = outcome.record.dice | (record.dice | record.spare if record else {})
                check_owners(sorted(step.pinned.keys() - known), self.campaign, outcome.campaign)
            return outcome
        except Refusal as refusal:
            return refusal

    def _as_it_was(self, step: Step, result: Outcome | Refusal) -> Outcome | None:
        """No new rules: an old outcome, where only a change in the code makes the new one differ."""
        here, there = step.stood, step.stood_on_branch
        if any(stood and _events_and_dice(result) == _events_and_dice(stood) for stood in (here, there)):
            return None
        # What the rules refuse may stand as the parent played it, but not as a what-if made it come out.
        if isinstance(result, Refusal) and here:
            there = None
        if step.branch and there and (kept := self._as_recorded(step, there, step.branch.met, result)):
            return kept
        return self._as_recorded(step, here, lambda: self._old, result) if here else None

    def _as_recorded(
        self, step: Step, stood: Entry, met: Callable[[], Campaign], result: Outcome | Refusal
    ) -> Outcome | None:
        record = stood.record
        assert record
        if step.request != record.request:
            return None
        old = met()
        dice = faces_of(record.dice, record.spare)
        if isinstance(result, Outcome):
            # Today's code may want dice that were never rolled: both decisions must see the same ones.
            for name, faces in faces_of(result.record.dice).items():
                dice[name] = dice.get(name, []) + faces[len(dice.get(name, ())) :]
        again: Outcome | Refusal
        try:
            action = _where_played(read_action(record.request), step, old, record.forced)
            redo = FirstPlay(record.kinds, self._armoury)
            supply = TableDice(dice, None)
            again = decide(old, action, record.request, supply, step.id, redo=redo, forced=record.forced)
        except Refusal as refusal:
            again = refusal
        return self._refold(stood) if _events_and_dice(again) == _events_and_dice(result) else None

    def _refold(self, stood: Entry) -> Outcome | None:
        assert stood.record
        table = Table(
            self.campaign.draft(), TableDice({}, None), stood.id, redo=FirstPlay(stood.record.kinds, {})
        )
        try:
            for fact in stood.facts:
                table.rolls += fact.rolls
                table.record(fact.event)
        except KeyError:
            # Today's code refuses it before noticing that one of its models is gone.
            return None
        return Outcome(table.campaign, tuple(table.facts), replace(stood.record, spare={}), stood.battle)

    def _keep(self, step: Step, outcome: Outcome, supply: RecordedDice) -> None:
        if supply.wanted and (self._ask or step.ask):
            raise DiceNeeded(*supply.wanted, action=step.id)
        if supply.new:
            rolled = {name: dice for name, dice in outcome.record.dice.items() if name in supply.new}
            self.consequences.new_dice.append(ChangeDice(step.id, faces_of(rolled)))
        self.consequences.compare(step.id, step.stood, outcome.facts)
        old = step.entry.record if step.entry else None
        # Force lasts, so that a change and its reverse agree. It is told whenever it is needed anew.
        if outcome.record.forced and not set(outcome.record.waived) <= set(old.waived if old else ()):
            self.consequences.forced.append(step.id)
        self.consequences.warnings += outcome.warnings
        self.campaign = outcome.campaign
        self._append(step, outcome.facts, outcome.record, outcome.battle)

    def _leave_out(self, step: Step, why: Literal["dropped", "skipped"], reason: str | None = None) -> None:
        entry = step.stood or step.stood_on_branch or step.played
        aside = set_aside(entry) if entry else None
        was = aside.was if aside else tell_all(entry.facts if entry else ())
        if reason:
            self.consequences.skipped.append(Skipped(step.id, reason, was))
        elif step.stood:
            self.consequences.dropped.append(Changed(step.id, was, ""))
        event = ActionSetAside(why, was, reason or (aside.reason if aside else ""))
        old = step.played.record if step.played and not step.source else None
        record = ActionRecord(REQUEST_VERSION, step.request)
        if old:
            record = replace(record, kinds=old.kinds, forced=old.forced)
        self._append(step, (Fact(event, self.campaign.clock),), record, None)

    def _append(self, step: Step, facts: tuple[Fact, ...], record: ActionRecord, battle: str | None) -> None:
        old = step.played or self._newcomer
        if old.record and old.record.first_ids and not step.source:
            record = replace(record, first_ids=old.record.first_ids)
        self._entries.append(
            Entry(step.id, old.actor, old.recorded_at, facts, record, battle, redone(step.entry, len(facts)))
        )


def _where_played(action: Action, step: Step, campaign: Campaign, forced: bool) -> Action:
    """A forced action stays in its battle, though that no longer follows from who takes part."""
    battle = step.played.battle if forced and step.played and not step.source else None
    return replace(action, battle=battle) if battle in campaign.battles and not action.battle else action


def _models_named(facts: Sequence[Fact]) -> set[str]:
    return {id for fact in facts for id in fact.names}


def redone(old: Entry | None, size: int) -> tuple[int, ...]:
    """The old seq that each of `size` new events stands for."""
    return tuple(min(old.first_seq + index, old.last_seq) for index in range(size)) if old else ()


def _events_and_dice(result: Outcome | Entry | Refusal) -> object:
    """What must be equal for two decisions to agree: the events and their dice, whoever rolled them."""
    if isinstance(result, Refusal):
        return result.detail
    faces = [(roll.name, face) for fact in result.facts for roll in fact.rolls for face in roll.faces]
    return [fact.event for fact in result.facts], faces
