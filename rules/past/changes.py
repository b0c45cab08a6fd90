"""The changes that can be made to a history, and the steps that they leave to be decided."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from events.past import ActionSetAside
from events.records import Entry, Request
from projections.state.campaign import Campaign
from rules.action import ACTIONS, read_action
from rules.engine import check_dice, without_dice
from rules.fields import GivenDice
from rules.refusals import Forbidden, Invalid, Refusal

MAX_CHANGES = 10_000

ActionId = Annotated[str, Meta(pattern="^[0-9a-z]{1,40}$", examples=["19c3f0a7b2e4d8c1f5a90"])]
AnyAction = Annotated[dict[str, Any], Meta(extra={"action": True})]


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
    """Add an action before another or, with null, at the end."""

    request: AnyAction = msgspec.field(name="with")
    before: ActionId | None = None


class Drop(Change, tag="drop"):
    """Take an action out of the story."""

    action: ActionId


class Restore(Change, tag="restore"):
    """Bring a dropped or skipped action back in its old place."""

    action: ActionId


AnyChange = ChangeDice | Replace | Insert | Drop | Restore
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

    With `taken`, its request is the one in force. With `own`, the branch has played or changed it.
    """

    entry: Entry
    met: Callable[[], Campaign]
    taken: bool
    own: bool


@dataclass(slots=True)
class Step:
    """An action on its way through a redo.

    `entry` is how the old history has it. `pinned` holds faces that a change gives, and `pinned_by`
    says which change. `source` is set where a change gave the request, which is then judged as
    strictly as in live play.

    `played` gives its record, its battle and who entered it. That is `entry` too, unless an adoption
    or a change of ids has altered them. `lacked` says why an adoption leaves it out.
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

    @classmethod
    def of(cls, entry: Entry) -> "Step":
        assert entry.record
        aside = set_aside(entry)
        return cls(entry.id, entry.record.request, entry, aside.why if aside else None, played=entry)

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


def target_of(change: AnyChange) -> tuple[str, str | None]:
    """The field of a change that names an action, and its value."""
    return ("before", change.before) if isinstance(change, Insert) else ("action", change.action)


def insert_ids(changes: Sequence[AnyChange], exists: Callable[[str], bool]) -> dict[int, str]:
    """Ids for inserted actions, by the change's index.

    They follow from the change, so that the `new_dice` of a preview fit the correction made from it.
    """
    ids: dict[int, str] = {}
    for index, change in enumerate(changes):
        if isinstance(change, Insert):
            id = msgspec.json.encode([change.before, without_dice(change.request)], order="sorted").decode()
            while exists(id := hashlib.sha256(id.encode()).hexdigest()[:21]) or id in ids.values():
                pass
            ids[index] = id
    return ids


def plan(entries: Iterable[Entry], changes: Sequence[AnyChange], inserted: dict[int, str]) -> list[Step]:
    """Apply changes, in order, to the entries from the first that they touch."""
    old = [Step.of(entry) for entry in entries]
    steps = {step.id: step for step in old}
    before: dict[str | None, list[Step]] = {}
    for index, change in enumerate(changes):
        try:
            if isinstance(change, Insert):
                step = steps[inserted[index]] = Step(inserted[index], {})
                _give_request(step, change.request, f"changes.{index}.with")
                before.setdefault(change.before, []).append(step)
            else:
                _apply(change, steps[change.action], f"changes.{index}")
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
            if change.action not in by_id:
                raise Invalid("action", f"There is no action {change.action}.")
            _apply(change, by_id[change.action], f"changes.{index}")
        except Refusal as refusal:
            refusal.within = f"changes.{index}"
            raise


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
            if not step.out:
                raise Forbidden(None, "That action already stands.", code="already_standing")
            step.out = None


def _give_request(step: Step, request: Request, source: str) -> None:
    action = read_action(request)
    stored = without_dice(request)
    if step.request.get("type") == stored["type"]:
        # Putting a name right must not cut later actions off from the id that was made from it.
        key = "battle" if action.DECLARED.opens_battle else "id"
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
