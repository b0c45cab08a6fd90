"""Deciding a history again after a change: the same luck, the same rules, and nothing silent."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from events.equipment.weapons import FiguresRecorded
from events.figures import WeaponType
from events.past import ActionSetAside
from events.records import REQUEST_VERSION, ActionRecord, Entry, Fact, Secret, faces_of, secrets_of
from events.secrets import GM_ONLY
from projections.fold import evolve
from projections.patches import is_same
from projections.state.campaign import Campaign
from projections.story import tell_all
from rules.action import Action, read_action
from rules.dice import Chance, DiceNeeded, TableDice
from rules.engine import Outcome, check_owners, decide
from rules.pace import ON_PROGRESS
from rules.past.absence import absences, missing_survivors
from rules.past.changes import ChangeDice, Step, set_aside
from rules.past.consequences import Changed, Consequences, Skipped, story_of
from rules.past.ids import MadeUpIds
from rules.past.reasons import reason_for
from rules.past.recorded_dice import Holders, LaterBites, OldDice, RecordedDice, has_infection_dice
from rules.past.secrets import made_open, made_secret, still_named
from rules.past.timed import BREAK, before_the_break, timing_of
from rules.refusals import Forbidden, Invalid, Refusal
from rules.secrets import may_hold_a_secret, told_by_spare
from rules.table import FirstPlay, Table

OnConflict = Literal["refuse", "skip", "force"]

# In steps: how often a redo looks whether its story has come back to the old one.
COMPARED_EVERY = 100


class Redo:
    """Feed it steps with `run`, as often as more arrive; then read `campaign` and `consequences`.

    It holds neither story. Each new entry goes to `keep` as it is decided, and the few that are `held` have
    their last form there. `new_dice` are a preview's: where the server has to roll, it rolls those again.
    """

    def __init__(
        self,
        start: Campaign,
        chance: Chance,
        keep: Callable[[Entry], object],
        *,
        ask: bool = False,
        force: bool = False,
        new_dice: Sequence[ChangeDice] = (),
        earlier: Holders = lambda _: (),
        actor: str = "",
        approved_by: str | None = None,
        now: str = "",
    ) -> None:
        self.campaign = start
        self.consequences = Consequences()
        # The ids and actors of the actions that are not as they were, even where they read the same.
        self.altered: list[Entry] = []
        self._pass_on, self._on_progress = keep, ON_PROGRESS.get()
        self._old = start.draft()
        self._chance = chance
        self._ask = ask
        self._force = force
        self._shown = {each.action: each.dice for each in new_dice}
        self._bank = OldDice(earlier)
        self._ids = MadeUpIds(self._bank)
        self._armoury: dict[str, WeaponType] = {}
        self._newcomer = Entry("", actor, now, (), approved_by=approved_by)
        # Each entry as it was and is, and the secrets that were open when it came and that it had touched.
        self._held: list[tuple[Entry | None, Entry, tuple[Secret, ...], tuple[Secret, ...]]] = []
        # What the first halves of an advance told and tell. Cutting it or joining it up is no change.
        self._old_halves: defaultdict[str, tuple[Fact, ...]] = defaultdict(tuple)
        self._new_halves: defaultdict[str, tuple[Fact, ...]] = defaultdict(tuple)

    def run(self, steps: Iterable[Step]) -> None:
        """`steps` are gone through twice, and may be read anew each time."""
        later, on_progress = LaterBites(self._old), self._on_progress
        # Play that is taken in afterwards would count from nothing again.
        self._on_progress = lambda _: None
        total, deposited = self._survey(steps, later)
        alike = False
        for done, step in enumerate(steps):
            on_progress(done / total)
            if alike and step.id not in deposited and self._is_untouched(step):
                self._repeat(step)
                continue
            self._part()
            if step.played and step.id not in deposited:
                self._bank.deposit(step.played, later)
            entry = self._redo(step)
            alike = alike and bool(step.entry and step.entry.facts == entry.facts)
            if not alike and (done + 1) % COMPARED_EVERY == 0:
                alike = self.campaign == self._old and is_same(self.campaign, self._old)
        self._part()

    def _is_untouched(self, step: Step) -> bool:
        """Whether nothing but the state could make it come out differently."""
        if not (stood := step.stood) or stood.secrets or self._ids.have_changed:
            return False
        assert stood.record
        return not stood.record.given and step == Step.of(stood)

    def _repeat(self, step: Step) -> None:
        """No new rules: on the very state that it first met, an action stands, and need not be decided."""
        entry = step.entry
        assert entry
        self._ids.note(step, entry)
        self._pass_on(replace(entry, redo_of=redone(entry, len(entry.facts)), first_seq=0))
        self.campaign = evolve(self._old, [fact.event for fact in entry.facts])

    def _part(self) -> None:
        """Give each story a state of its own again."""
        if self.campaign is self._old:
            self._old = self._old.draft()

    def _redo(self, step: Step) -> Entry:
        self._ids.settle(step, self.campaign)
        open_secrets = tuple(self.campaign.secrets.values())
        shown = self._shown.get(step.id, {})
        holder = step.part_of or step.id
        supply = RecordedDice(self._bank, holder, self._chance, pinned=step.pinned, shown=shown)
        if step.out and not (step.out == "skipped" and step.retry and not step.lacked):
            entry = self._leave_out(step, step.out, step.lacked)
        else:
            entry = self._take(step, supply)
        supply.keep_unused_pins()
        self._ids.note(step, entry)
        self._finish(step, entry, open_secrets)
        if step.entry:
            evolve(self._old, [fact.event for fact in step.entry.facts])
        return entry

    def held(self) -> list[tuple[Entry | None, Entry]]:
        """As they were and are: actions that are new, touch a secret, or had dice that another could take."""
        return [(old, self._with_spare(entry, *near)) for old, entry, *near in self._held]

    def _survey(self, steps: Iterable[Step], later: LaterBites) -> tuple[int, set[str]]:
        """Take in what an action may need of later ones. Gives the count, and whose dice are banked."""
        total = 0
        shared: dict[str, Entry] = {}
        halves: dict[str, str] = {}
        for step in steps:
            total += 1
            self._ids.reserve([step])
            if step.entry:
                later.read(step.entry)
            if step.part_of:
                halves[step.id] = step.part_of
            if played := step.played:
                if timing_of(played) or has_infection_dice(played):
                    shared[step.id] = replace(played, facts=())
                for fact in played.facts:
                    if isinstance(fact.event, FiguresRecorded):
                        self._armoury.setdefault(fact.event.figures.id, fact.event.figures)
        for entry in shared.values():
            self._bank.deposit(entry, later)
        for half, rest in reversed(halves.items()):
            self._bank.hand_over(half, rest)
        return total, set(shared)

    def _finish(self, step: Step, entry: Entry, open_secrets: tuple[Secret, ...]) -> None:
        stood = step.stood
        if not (stood and stood.facts == entry.facts and stood.battle == entry.battle):
            old = (story_of(stood.facts), stood.battle) if stood else None
            if old != (None if set_aside(entry) else (story_of(entry.facts), entry.battle)):
                self.altered.append(Entry(entry.id, entry.actor, "", (), approved_by=entry.approved_by))
        touched = secrets_of(step.entry, step.played)
        whole = self._with_spare(entry, open_secrets, touched)
        self._pass_on(whole)
        if not step.entry or touched or secrets_of(whole) or self._bank.may_lend(step.id):
            self._held.append((step.entry, entry, open_secrets, touched))
        else:
            self._bank.forget(step.id)

    def _with_spare(self, entry: Entry, *secrets_near: tuple[Secret, ...]) -> Entry:
        if not (entry.record and (spare := self._bank.spare(entry.id))):
            return entry
        secrets = (*entry.secrets, *told_by_spare(spare, *secrets_near))
        return replace(entry, record=replace(entry.record, spare=spare), secrets=secrets)

    def _take(self, step: Step, supply: RecordedDice) -> Entry:
        forced = bool(step.played and step.played.record and step.played.record.forced)
        result = self._decide(step, supply, forced)
        if isinstance(result, Outcome) and (stood := step.stood) and stood.facts == result.facts:
            return self._keep(step, result, supply, as_before=True)
        if kept := self._as_it_was(step, result):
            supply.put_back()
            supply.take_as_recorded()
            result = kept
        elif not (forced or step.source or step.out) and self._force_might_help(step, result):
            result = self._try_force(step, supply, result)
        if isinstance(result, Outcome):
            return self._keep(step, result, supply)
        roll = result.field.removeprefix("dice.") if isinstance(result, Invalid) else ""
        if not step.out and (at_fault := step.pinned_by.get(roll) or step.source):
            result.within = at_fault
            raise result
        supply.put_back()
        return self._leave_out(step, "skipped", reason_for(step, result, self._old))

    def _force_might_help(self, step: Step, result: Outcome | Refusal) -> bool:
        """Whether the rules refuse an action, or go on without a survivor who really took part."""
        if self.consequences.can_keep_as_played:
            return False
        if isinstance(result, Refusal):
            return isinstance(result, Forbidden)
        return any(not each.standing for each in missing_survivors(step, result.facts, self.campaign))

    def _try_force(self, step: Step, supply: RecordedDice, result: Outcome | Refusal) -> Outcome | Refusal:
        """Keep an action as it was played or, where that was not asked for, find out if it could be."""
        supply.put_back()
        with_force = self._decide(step, supply, forced=True)
        refused = isinstance(result, Refusal)
        helps = isinstance(with_force, Outcome) and (refused or bool(with_force.record.waived))
        if self._force and (helps or refused):
            return with_force
        self.consequences.can_keep_as_played = helps
        supply.put_back()
        return self._decide(step, supply, forced=False)

    def _decide(self, step: Step, supply: RecordedDice, forced: bool) -> Outcome | Refusal:
        record = step.played.record if step.played else None
        try:
            action = _where_played(read_action(step.request), step, self.campaign, forced)
            if step.source and (made_up := action.made_up(self.campaign)):
                step.request = step.request | made_up
                action = read_action(step.request)
            redo = self._first_play(record) if record and not step.source else None
            outcome = decide(self.campaign, action, step.request, supply, step.id, redo=redo, forced=forced)
            if step.pinned:
                known = outcome.record.dice | (record.dice | record.spare if record else {})
                check_owners(sorted(step.pinned.keys() - known), self.campaign, outcome.campaign)
            return outcome
        except Refusal as refusal:
            return refusal

    def _first_play(self, record: ActionRecord) -> FirstPlay:
        return FirstPlay(record.kinds, self._armoury, record.bites_withheld)

    def _as_it_was(self, step: Step, result: Outcome | Refusal) -> Outcome | None:
        """No new rules: an old outcome, where only a change in the code makes the new one differ."""
        here, there = step.stood, step.stood_on_branch
        if any(stood and _events_and_dice(result) == _events_and_dice(stood) for stood in (here, there)):
            return None
        # What the rules refuse may stand as the parent played it, but not as a what-if made it come out.
        if isinstance(result, Refusal) and here:
            there = None
        # Nor as it came out on a branch that was played without a secret.
        if isinstance(result, Outcome) and any(fact.secret for fact in result.facts):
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
            redo = self._first_play(record)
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

    def _keep(self, step: Step, outcome: Outcome, supply: RecordedDice, *, as_before: bool = False) -> Entry:
        if supply.wanted and (self._ask or step.ask):
            raise DiceNeeded(*supply.wanted, action=step.id)
        if supply.new:
            rolled = {name: dice for name, dice in outcome.record.dice.items() if name in supply.new}
            self.consequences.new_dice.append(ChangeDice(step.id, faces_of(rolled)))
        if not as_before or timing_of(step.played):
            self._tell(step, outcome.facts)
        old = step.entry.record if step.entry else None
        # Force lasts, so that a change and its reverse agree. It is told whenever it is needed anew.
        if outcome.record.forced and not set(outcome.record.waived) <= set(old.waived if old else ()):
            self.consequences.forced.append(step.id)
        self.consequences.warnings += outcome.warnings
        if not as_before:
            self.consequences.warnings += made_secret(step.stood, outcome.facts)
            self.consequences.warnings += made_open(step.stood, outcome.facts)
        self.campaign = outcome.campaign
        return self._entry(
            step, outcome.facts, outcome.record, outcome.battle, still_named(step, outcome.facts)
        )

    def _tell(self, step: Step, facts: tuple[Fact, ...]) -> None:
        if step.part_of:
            self._new_halves[step.part_of] += before_the_break(facts)
        elif step.out and not step.stood:
            self.consequences.restored.append(Changed(step.id, "", tell_all(facts)))
        else:
            if (stood := step.stood) and step.id in self._old_halves:
                stood = replace(stood, facts=self._old_halves[step.id] + stood.facts)
            self.consequences.compare(step.id, stood, self._new_halves.get(step.id, ()) + facts)
            self.consequences.absent += absences(step, facts, self.campaign)

    def _leave_out(self, step: Step, why: Literal["dropped", "skipped"], reason: str | None = None) -> Entry:
        entry = step.entry or step.played
        aside = set_aside(entry) if entry else None
        was = aside.was if aside else tell_all(entry.facts if entry else ())
        if (timing := timing_of(step.played)) and timing.rest and (step.part_of or not was):
            was = BREAK
        if reason and (step.stood or not step.out):
            self.consequences.skipped.append(Skipped(step.id, reason, was))
        elif step.stood and step.part_of:
            self._old_halves[step.part_of] += before_the_break(step.stood.facts)
        elif step.stood:
            self.consequences.dropped.append(Changed(step.id, was, ""))
        retry = why == "skipped" and (step.retry or not step.out)
        event = ActionSetAside(why, was, reason or (aside.reason if aside else ""), retry)
        old = step.played.record if step.played and not step.source else None
        record = ActionRecord(REQUEST_VERSION, step.request)
        if old:
            record = replace(record, kinds=old.kinds, forced=old.forced)
        facts = entry.facts if entry else ()
        secrets = secrets_of(step.entry, step.played)
        secret = facts[0].secret if facts and all(fact.secret for fact in facts) else None
        if step.source and may_hold_a_secret(step.request, self.campaign):
            secret = GM_ONLY
        if secrets:
            openly = aside.openly if aside else tell_all(fact for fact in facts if not fact.secret)
            event = replace(event, openly=was if openly is None else openly)
        return self._entry(step, (Fact(event, self.campaign.clock, secret=secret),), record, None, secrets)

    def _entry(
        self,
        step: Step,
        facts: tuple[Fact, ...],
        record: ActionRecord,
        battle: str | None,
        secrets: tuple[Secret, ...] = (),
    ) -> Entry:
        old = step.played or self._newcomer
        if old.record and old.record.given and not step.source:
            record = replace(record, given=old.record.given)
        if step.timed:
            record = replace(record, timed=True)
        if old.record and old.record.bites_withheld and not step.source:
            record = replace(record, bites_withheld=True)
        if old.record:
            stands = not isinstance(facts[0].event, ActionSetAside)
            came_back = stands and (old.record.came_back or bool(step.out))
            if (old.record.timing, came_back) != (record.timing, record.came_back):
                record = replace(record, timing=old.record.timing, came_back=came_back)
        redo_of = redone(step.entry, len(facts))
        return replace(
            old,
            id=step.id,
            facts=facts,
            record=record,
            battle=battle,
            redo_of=redo_of,
            first_seq=0,
            secrets=secrets,
        )


def _where_played(action: Action, step: Step, campaign: Campaign, forced: bool) -> Action:
    """A forced action stays in its battle, though that no longer follows from who takes part."""
    battle = step.played.battle if forced and step.played and not step.source else None
    return replace(action, battle=battle) if battle in campaign.battles and not action.battle else action


def redone(old: Entry | None, size: int) -> tuple[int, ...]:
    """The old seq that each of `size` new events stands for."""
    if not old:
        return ()
    seqs = range(old.first_seq, old.first_seq + len(old.facts))
    return (*seqs[:size], *[seqs[-1]] * (size - len(seqs)))


def _events_and_dice(result: Outcome | Entry | Refusal) -> object:
    """What must be equal for two decisions to agree: the events and their dice, whoever rolled them."""
    if isinstance(result, Refusal):
        return result.detail
    faces = [(roll.name, face) for fact in result.facts for roll in fact.rolls for face in roll.faces]
    return [fact.event for fact in result.facts], faces
