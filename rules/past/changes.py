"""The changes that can be made to a history, and the steps that they leave to be decided."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, UnsetType

from events.past import ActionSetAside
from events.records import Entry, Request
from projections.state.campaign import Campaign
from rules.action import ACTIONS, read_action
from rules.battles.plans import PlanAction
from rules.campaign.clock import MAX_CLOCK
from rules.engine import check_dice, without_dice
from rules.fields import ActionId, GivenDice
from rules.pace import paced
from rules.refusals import Forbidden, Invalid, Refusal

MAX_CHANGES = 10_000

AnyAction = Annotated[dict[str, Any], Meta(extra={"action": True})]
Minute = Annotated[
    int, Meta(ge=0, le=MAX_CLOCK, description="It comes after whatever had happened by this campaign minute.")
]


class Change(msgspec.Struct, tag_field="op"):
    pass


class ChangeDice(Change, tag="dice"):
    """Put other faces over the first of each named roll. An empty list forgets that roll."""

    action: ActionId
    dice: GivenDice


class Replace(Change, tag="replace"):
    """Put another request in an action's place. It keeps its id, and the dice that are not given."""

    action: ActionId
    request: AnyAction = msgspec.field(name="with")


class Insert(Change, tag="insert"):
    """Add an action before another, or at a campaign minute, or with neither at the end.

    With `keep_times`, later `until` advances still end where they did, as they always do with a `time`.
    """

    request: AnyAction = msgspec.field(name="with")
    before: ActionId | None = None
    time: Minute | UnsetType | None = UNSET
    keep_times: bool | UnsetType = UNSET


class Drop(Change, tag="drop"):
    """Take an action out of the story."""

    action: ActionId


class Restore(Change, tag="restore"):
    """Bring a dropped or skipped action back in its old place."""

    action: ActionId


class TakeBack(Change, tag="take_back"):
    """Reverse an earlier correction or adoption, named by its `seq`. What has been played since stays."""

    correction: Annotated[int, Meta(ge=1, le=2**53)]


AnyChange = ChangeDice | Replace | Insert | Drop | Restore | TakeBack
Changes = Annotated[list[AnyChange], Meta(min_length=1, max_length=MAX_CHANGES)]
Expect = Annotated[
    Annotated[str, Meta(max_length=64)] | None,
    Meta(description="A preview's `digest`. Any other consequences are refused as `preview_stale`."),
]
NewDice = Annotated[
    list[ChangeDice], Meta(description="A preview's `new_dice`. The server rolls the same faces again.")
]


@dataclass(frozen=True, slots=True)
class OnBranch:
    """An action as a branch that is being adopted has it. `met` gives the state that it met there.

    With `taken`, its request is the one in force.
    """

    entry: Entry
    met: Callable[[], Campaign]
    taken: bool


@dataclass(slots=True)
class Step:
    """An action on its way through a redo.

    `entry` is how the old history has it. `pinned` holds faces that a change gives, and `pinned_by`
    says which change. `source` is set where a change gave the request, which is then judged as
    strictly as in live play.

    `played` gives its record, its battle and who entered it. That is `entry` too, unless an adoption
    or a change of ids has altered them. `lacked` says why an adoption leaves it out.

    With `retry`, one that is skipped is tried again. `part_of` is set on the first half of an advance
    while it is being cut off or joined up, and names the part that shares its dice and its story.
    `timed` is set on an insert that is to move no later game.
    """

    id: str
    request: Request
    entry: Entry | None = None
    out: Literal["dropped", "skipped"] | None = None
    pinned: dict[str, list[int]] = field(default_factory=dict)
    pinned_by: dict[str, str] = field(default_factory=dict)
    source: str | None = None
    ask: bool = False
    played: Entry | None = None
    branch: OnBranch | None = None
    lacked: str | None = None
    retry: bool = False
    part_of: str | None = None
    timed: bool = False

    @classmethod
    def of(cls, entry: Entry) -> "Step":
        assert entry.record
        aside = set_aside(entry)
        out, retry = (aside.why, aside.retry) if aside else (None, False)
        return cls(
            entry.id, entry.record.request, entry, out, played=entry, retry=retry, timed=entry.record.timed
        )

    @property
    def stood(self) -> Entry | None:
        """Its entry, if it was part of the old story."""
        return self.entry if self.entry and not set_aside(self.entry) else None

    @property
    def stood_on_branch(self) -> Entry | None:
        return self.branch.entry if self.branch and not set_aside(self.branch.entry) else None


def set_aside(entry: Entry) -> ActionSetAside | None:
    event = entry.facts[0].event
    return event if isinstance(event, ActionSetAside) else None


def insert_ids(changes: Sequence[AnyChange], exists: Callable[[str], bool]) -> dict[int, str]:
    """Ids for inserted actions, by the change's index.

    They follow from the change, so that the `new_dice` of a preview fit the correction made from it.
    """
    ids: dict[int, str] = {}
    # Identical inserts take the ids of one chain of hashes, each from where the last left off.
    reached: dict[str, str] = {}
    for index, change in enumerate(paced(changes)):
        if isinstance(change, Insert):
            place = change.time if isinstance(change.time, int) else change.before
            seed = msgspec.json.encode([place, without_dice(change.request)], order="sorted").decode()
            id = reached.get(seed, seed)
            while exists(id := hashlib.sha256(id.encode()).hexdigest()[:21]):
                pass
            ids[index] = reached[seed] = id
    return ids


def plan(
    entries: Iterable[Entry],
    changes: Sequence[AnyChange],
    inserted: dict[int, str],
    reversals: Mapping[int, Callable[[Mapping[str, Step]], None]],
) -> list[Step]:
    """Apply changes, in order, to the entries from the first that they touch.

    `inserted` and `reversals` go by the change's index.
    """
    old = [Step.of(entry) for entry in paced(entries)]
    steps = {step.id: step for step in old}
    before: dict[str | None, list[Step]] = {}
    for index, change in enumerate(paced(changes)):
        try:
            if isinstance(change, Insert):
                if change.before and change.before not in steps:
                    raise Invalid("before", f"There is no action {change.before}.")
                step = steps[inserted[index]] = Step(inserted[index], {})
                _give_request(step, change.request, f"changes.{index}.with")
                before.setdefault(change.before, []).append(step)
            elif isinstance(change, TakeBack):
                reversals[index](steps)
            else:
                _apply(change, _named(steps, change.action), f"changes.{index}")
        except Refusal as refusal:
            refusal.within = f"changes.{index}" + ".with" * isinstance(change, Insert | Replace)
            raise
    ordered: list[Step] = []
    waiting = [*old, *before.pop(None, ())][::-1]
    while waiting:
        if earlier := before.pop(waiting[-1].id, None):
            waiting += earlier[::-1]
        else:
            ordered.append(waiting.pop())
    return ordered


def give_dice(steps: Iterable[Step], changes: Sequence[ChangeDice]) -> None:
    """Apply changes of dice to steps that are already in order."""
    by_id = {step.id: step for step in steps}
    for index, change in enumerate(changes):
        try:
            _apply(change, _named(by_id, change.action), f"changes.{index}")
        except Refusal as refusal:
            refusal.within = f"changes.{index}"
            raise


def _named(steps: Mapping[str, Step], id: str) -> Step:
    if id not in steps:
        raise Invalid("action", f"There is no action {id}.")
    return steps[id]


def _apply(change: ChangeDice | Replace | Drop | Restore, step: Step, path: str) -> None:
    match change:
        case ChangeDice():
            if step.request["type"] not in ACTIONS:
                raise Invalid("action", f"There is no longer an action called {step.request['type']}.")
            _pin(step, change.dice, path)
        case Replace():
            _give_request(step, change.request, f"{path}.with")
        case Drop():
            if step.out == "dropped":
                raise Forbidden(None, "That action is already dropped.", code="already_dropped")
            step.out = "dropped"
        case Restore():
            if not (step.out or (step.played and step.played.record and step.played.record.came_back)):
                raise Forbidden(None, "That action already stands.", code="already_standing")
            step.out = None


def _give_request(step: Step, request: Request, source: str) -> None:
    action = read_action(request)
    stored = without_dice(request)
    if step.request.get("type") == stored["type"]:
        # Putting a name right must not cut later actions off from the id that was made from it.
        key = "battle" if action.DECLARED.opens_battle or isinstance(action, PlanAction) else "id"
        if key in step.request and stored.get(key) is None:
            stored[key] = step.request[key]
    if stored != step.request:
        step.request, step.source = stored, source
    step.ask = action.missing_dice == "ask"
    _pin(step, action.dice, source)


def _pin(step: Step, dice: dict[str, list[int]], path: str) -> None:
    check_dice(ACTIONS[step.request["type"]].DECLARED, dice)
    for name, faces in dice.items():
        step.pinned[name] = faces and faces + step.pinned.get(name, [])[len(faces) :]
        step.pinned_by[name] = path
