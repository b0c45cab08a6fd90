"""The one door for reading: a branch's state and events, as whoever is looking may know them."""

import heapq
from collections.abc import Collection, Iterable, Iterator
from copy import copy
from functools import cached_property, partial
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from app.services.masks import WITHHELD, blank, entry_of, masked
from app.services.pictures import Pictures
from app.services.sight import Sight
from app.services.states import LUCK
from app.services.tokens import Caller, Role
from app.services.tracker import Tracker
from events.base import Event
from events.campaign.course import NoteAdded
from events.log import tags
from events.log.branches import Branch, branches, campaigns
from events.log.history import History
from events.log.stored import START, Logged, entries_of
from events.past import ActionSetAside, TimelineRewound
from events.records import ActionRecord, Entry
from events.secrets import SecretRevealed
from projections.state.campaign import Campaign
from projections.views.luck import LuckTable, luck_table

OUTSIDER = Caller("outsider", "", Role.VIEWER, campaign=0)
"""Whoever is at the far end of a webhook or a public link: a member of no campaign."""

_READ_BACK = 64


class Bookmark(NamedTuple):
    """Where a reader is, so that another process can read from there."""

    branch: Branch
    caller: Caller
    seq: int
    known_at: int | None
    minute: int | None


class BranchReader:
    """A branch after the event `seq`, which is its head unless `as_of` or `at_minute` chose another.

    Secrets that `caller` may not know are left out. One that has been revealed is shown in its place,
    except by `log`, which gives each event as it could be read when it was written.
    """

    def __init__(self, tracker: Tracker, branch: Branch, caller: Caller) -> None:
        self.branch, self.caller, self.seq = branch, caller, branch.head
        self._tracker, self._sight = tracker, Sight(tracker, branch, caller)
        self._history = self._sight.history
        self._known_at: int | None = None
        self._minute: int | None = None

    def bookmark(self) -> Bookmark:
        return Bookmark(self.branch, self.caller, self.seq, self._known_at, self._minute)

    @classmethod
    def opened_at(cls, tracker: Tracker, mark: Bookmark) -> "BranchReader":
        reader = cls(tracker, mark.branch, mark.caller)
        reader.seq, reader._known_at, reader._minute = mark.seq, mark.known_at, mark.minute
        return reader

    def as_of(self, seq: int) -> "BranchReader":
        """The branch as it was when that event was its newest."""
        then = copy(self)
        vars(then).pop("state", None)
        then.seq, then._minute = seq, None
        then._known_at = None if seq == self.branch.head else seq
        return then

    def at_minute(self, minute: int) -> "BranchReader":
        """The story that stands, up to the end of a campaign minute."""
        then = self.as_of(self._history.seq_at_minute(minute, self.seq))
        then._minute, then._known_at = minute, self._known_at
        return then

    @cached_property
    def state(self) -> Campaign:
        """It is shared: take a draft before changing it."""
        state = self.state_at(self.seq)
        return state if self._minute is None else replace(state, clock=self._minute)

    def state_at(self, seq: int) -> Campaign:
        state = self._tracker.states.at(self._history, seq)
        if (seen := self._sight.state(state, seq, self._known_at)) is state:
            return state
        # A hidden roll moves the clock to its own minute.
        return replace(seen, clock=self.event(seq).clock)

    def as_outsider(self) -> "BranchReader":
        """The same moment, with only what is public: for a shared screen or a printout."""
        then = copy(self)
        vars(then).pop("state", None)
        then.caller, then._sight = OUTSIDER, Sight(self._tracker, self.branch, OUTSIDER)
        return then

    @property
    def campaign_name(self) -> str:
        """A campaign is renamed outside its log, so the state has only the name that it began with."""
        return campaigns(self._tracker.db, "key = ?", self.branch.campaign)[0].name

    @property
    def pictures(self) -> Pictures:
        return Pictures(self._tracker.db, self.branch.campaign)

    def luck(self, *, briefly: bool = False) -> LuckTable:
        luck = self._tracker.states_of(LUCK).at(self._history, self.seq)
        if luck.hidden:
            luck = luck.draft()
            for secret, *_ in [rolls[0] for rolls in luck.hidden.values()]:
                if not self._sight.hides(secret, self.seq, self._known_at):
                    luck.bring_out(secret.id)
        return luck_table(luck, self.state, self.seq, briefly=briefly)

    def cache_key(self) -> str:
        """Readers with the same key see the same events, since a hash covers all before it."""
        return f"{self._history.at(self.seq).hash} {self._minute} {self._sight.key(self._known_at)}"

    def event(self, seq: int) -> Logged:
        """One that is withheld has the minute of the last that is not."""
        if (found := self._shown(self._history.at(seq), self._known_at)).event is not WITHHELD:
            return found
        earlier = self._visible(self._newest_first(0, seq))
        return blank(found, next(earlier).clock)

    def as_written(self, logged: Logged) -> Logged:
        """An event as the log gives it. It may be one that a preview would append."""
        if not logged.envelope.secrets:
            return logged
        shown = self._shown(logged, min(logged.seq, self.branch.head))
        return blank(shown) if shown.event is WITHHELD else shown

    def record_of(self, first: Logged) -> ActionRecord | None:
        """The request and the dice that an action's first event holds, even if that event is withheld."""
        return self._shown(first, self._known_at).envelope.record

    def events(
        self,
        kind: type[Event] | None = None,
        *,
        battle: str | None = None,
        about: str | None = None,
        after: int = 0,
        until: int | None = None,
        backwards: bool = False,
    ) -> Iterator[Logged]:
        """The events that stand and meet every filter, read only as they are asked for."""
        wanted = _tags(battle, about, kind.TYPE if kind else None)
        return self._visible(self._standing(wanted, after, self._last_standing(until), backwards))

    def _standing(self, wanted: list[str], after: int, last: int, backwards: bool) -> Iterator[Logged]:
        history = self._history
        if wanted:
            return history.standing(wanted[:1], wanted[1:], after=after, at=last, backwards=backwards)
        if backwards:
            return self._newest_first(after, last)
        return (each for span in history.spans(after, last) for each in history.logged(*span))

    def log(
        self,
        past: int,
        *,
        types: Collection[str] = (),
        battle: str | None = None,
        about: str | None = None,
        standing: bool = False,
        backwards: bool = False,
    ) -> Iterator[Logged]:
        """The events as they were written, beyond a seq or, with 0, all.

        A rewind passes every filter, and a reveal any that one of its events would.
        """
        history, narrowing = self._history, _tags(battle, about)
        after, last = (0, min(past - 1, self.seq) if past else self.seq) if backwards else (past, self.seq)
        if not (types or narrowing or standing):
            return map(
                self.as_written, self._read_back(1, last) if backwards else history.logged(after + 1, last)
            )
        stands = self._last_standing(last) if standing and backwards else last
        select = partial(
            history.standing if standing else history.tagged, after=after, at=stands, backwards=backwards
        )
        if narrowing:
            # The index can hold events to one more tag, but not to a choice of types: `wanted` does that.
            also = [*narrowing[1:], *map(tags.of_type, types if len(types) == 1 else ())]
            found = select(narrowing[:1], also)
        elif types:
            found = select(map(tags.of_type, types))
        else:
            found = self._standing([], after, self._last_standing(stands), backwards)
        wanted = (
            each
            for each in found
            if (not types or each.event.TYPE in types)
            and not (standing and isinstance(each.event, ActionSetAside))
        )
        rewinds = history.tagged(
            [tags.of_type(TimelineRewound.TYPE)], after=after, at=last, backwards=backwards
        )
        reveals = (
            each
            for each in select([tags.of_type(SecretRevealed.TYPE)])
            if any(_passes(held, types, battle, about) for held in self.as_written(each).carried)
        )
        # Either may also have matched the filter, and is given once.
        merged = heapq.merge(wanted, rewinds, reveals, key=lambda event: event.seq, reverse=backwards)
        shown = (self.as_written(next(same)) for _, same in groupby(merged, lambda event: event.seq))
        return (each for each in shown if each.event is not WITHHELD)

    def action(self, id: str) -> Entry | None:
        """An action as it is at the branch's head, whether it stands or is set aside."""
        place = self._history.place_of(id)
        return None if place is None else self._seen(self._history.entry_from(self._history.at(place)))

    def actions(
        self,
        after: int,
        until: int | None = None,
        *,
        kind: type[Event] | None = None,
        battle: str | None = None,
        about: str | None = None,
        backwards: bool = False,
    ) -> Iterator[Entry]:
        """Those after the end of one, with any that are set aside. One event must meet every filter."""
        if not (kind or battle or about or backwards):
            return filter(None, map(self._seen, self._history.entries(after, self._last_standing(until))))
        found = self.events(kind, battle=battle, about=about, after=after, until=until, backwards=backwards)
        runs = (sorted(run, key=lambda each: each.seq) for _, run in groupby(found, _action_of))
        return (
            entry for entry in map(self._whole, runs) if entry and entry.record and entry.first_seq > START
        )

    def versions(self, action: str, *, after: int = START, backwards: bool = False) -> Iterator[Entry]:
        """An action as it was first written, and as each redo wrote it again."""
        firsts = self._history.tagged([tags.opening(action)], after=after, at=self.seq, backwards=backwards)
        return filter(None, map(self._seen, map(self._history.entry_from, firsts)))

    def is_on(self, branch: str, entry: Entry) -> bool:
        """Whether another branch of the campaign has this action too."""
        others = branches(self._tracker.db, "campaign = ? AND id = ?", self.branch.campaign, branch)
        return any(History(self._tracker.db, other).place_of(entry.id) for other in others)

    def ends_action(self, seq: int) -> bool:
        return self._history.ends_action(seq)

    def seqs(self, after: int = 0, until: int | None = None) -> list[range]:
        """The runs of seqs that stand. No event is read."""
        spans = self._history.spans(after, self._last_standing(until))
        return [range(first, last + 1) for first, last in spans]

    def last_shared(self, other: "BranchReader") -> int:
        """The last event that stands at the heads of both branches: where they part."""
        return self._history.last_shared(other._history)

    def _last_standing(self, until: int | None) -> int:
        """What stood at an event that still stands is just what stands now, up to it."""
        if until is None:
            return self.seq
        spans = self._history.spans_back(self.seq)
        return next((min(last, until) for first, last in spans if first <= until), 0)

    def _whole(self, some: list[Logged]) -> Entry | None:
        """The action that some events belong to."""
        first = some[0]
        if first.envelope.size == len(some):
            return next(entries_of(some))
        if not first.envelope.size:
            first = next(
                self._history.tagged([tags.opening(_action_of(first))], at=first.seq, backwards=True)
            )
        return self._seen(self._history.entry_from(first))

    def _seen(self, entry: Entry) -> Entry | None:
        if not entry.secrets:
            return entry
        events = self._history.logged(entry.first_seq, entry.last_seq)
        return entry_of([self._shown(each, self._known_at) for each in events])

    def _visible(self, events: Iterable[Logged]) -> Iterator[Logged]:
        for each in events:
            if not each.envelope.secrets:
                yield each
            elif (shown := self._shown(each, self._known_at)).event is not WITHHELD:
                yield shown

    def _shown(self, logged: Logged, known_at: int | None) -> Logged:
        """Masked, and marked only with the secrets that are still kept."""
        if not logged.envelope.secrets:
            return logged
        logged = masked(logged, self._sight.hidden(logged, known_at))
        envelope = logged.envelope
        kept = tuple(each for each in envelope.secrets if not self._sight.is_public(each, known_at))
        envelope = replace(
            envelope, secrets=kept, secret=envelope.secret if envelope.secret in kept else None
        )
        logged = replace(logged, envelope=envelope)
        if not isinstance(reveal := logged.event, SecretRevealed):
            return logged
        before = min(logged.seq - 1, self.branch.head)
        held = self._history.standing([tags.of_secret(reveal.secret.id)], at=before)
        shown = (self._shown(each, known_at) for each in held)
        carried = tuple(each for each in shown if not each.event.BOOKKEEPING)
        note = next((each.event.text for each in carried if isinstance(each.event, NoteAdded)), "")
        return replace(logged, event=replace(reveal, note=note), carried=carried)

    def _newest_first(self, after: int, last: int) -> Iterator[Logged]:
        for span in self._history.spans_back(last):
            yield from self._read_back(max(span.first, after + 1), span.last)

    def _read_back(self, first: int, last: int) -> Iterator[Logged]:
        for end in range(last, first - 1, -_READ_BACK):
            yield from reversed(list(self._history.logged(max(first, end - _READ_BACK + 1), end)))


def _passes(logged: Logged, types: Collection[str], battle: str | None, about: str | None) -> bool:
    envelope = logged.envelope
    return (
        (not types or logged.event.TYPE in types)
        and battle in (None, envelope.battle)
        and about in (None, *envelope.names)
    )


def _action_of(logged: Logged) -> str:
    return logged.envelope.action


def _tags(battle: str | None, about: str | None, type: str | None = None) -> list[str]:
    """The rarest first, since the index is searched by that one."""
    asked = ((tags.in_battle, battle), (tags.about, about), (tags.of_type, type))
    return [tag(value) for tag, value in asked if value is not None]
