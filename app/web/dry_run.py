"""Whether an action can be taken now, found by having the engine decide it with no dice.

A button leaves some fields to its form. A refusal that never read such a field holds whatever is put in it,
so only the fields that were read are tried with other values.
"""

from collections import deque
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache, cached_property
from typing import Any

import msgspec
import msgspec.inspect as mi

from app.problems import Problem
from app.web.forms.actions import Offer
from app.web.forms.choices import Choices, Option
from app.web.forms.edits import is_edit
from app.web.page import Visit
from app.web.shortlists import few_roaming
from events.records import Request
from modes.common.state import game_in
from projections.state.battle import Battle
from projections.state.roster import in_play
from rules.action import ACTIONS, Action
from rules.dice import DiceNeeded, TableDice
from rules.engine import decide
from rules.refusals import Forbidden, Invalid, Refusal
from rules.table import Table

MOST_ATTEMPTS = 150
"""For one button. Past that it is offered, and the rules answer its form."""

_fields_read: ContextVar[set[str]] = ContextVar("fields_read")


class Prospect(IntEnum):
    """What would come of an action, from the worst to the best."""

    NOT_THEIRS = 0
    REFUSED = 1
    ALLOWED = 2


@dataclass(frozen=True)
class Blank:
    """A field, with the `values` that it can have or the kind of thing that it `refers` to.

    One that is `free` takes text or rows, of which no list of values can be made.
    """

    required: bool
    values: tuple[Any, ...] = ()
    refers: str = ""
    free: bool = False


@dataclass
class Tried:
    """`read` are the fields that the deciding check looked at."""

    prospect: Prospect = Prospect.NOT_THEIRS
    refusal: Refusal | Problem | None = None
    read: set[str] = field(default_factory=set)


class DryRun:
    """Asks about one visitor's actions in one battle. Nothing is kept of what the engine decides."""

    def __init__(self, visit: Visit, battle: Battle) -> None:
        self.visit, self.battle = visit, battle
        self._choices = Choices(visit.state, battle.id)
        self._options = cache(self._options_for)
        self._table: Table | None = None

    def prospect(self, given: Request) -> Prospect:
        """The best that can come of a request, however the rest of it is filled in."""
        kind, visit = ACTIONS[given["type"]], self.visit
        if not visit.may.take(given["type"], self.battle):
            return Prospect.NOT_THEIRS
        blanks = {name: each for name, each in _blanks(kind).items() if name not in given}
        first = given | {"battle": self.battle.id}
        for name, blank in blanks.items():
            if blank.required:
                if not (values := self._values(kind, name, blank, first)):
                    return Prospect.REFUSED
                first[name] = values[0]
        best, met = Prospect.NOT_THEIRS, set()
        tried: dict[bytes, Tried] = {}
        waiting = deque([iter([(first, blanks)])])
        while waiting:
            for request, left in waiting.popleft():
                # Two fields can be changed in either order.
                if (same := msgspec.json.encode(request, order="sorted")) not in tried:
                    if len(tried) == MOST_ATTEMPTS:
                        return Prospect.ALLOWED
                    tried[same] = self._attempt(kind, request)
                attempt = tried[same]
                if attempt.refusal is None or _is_for_the_form(attempt, request, blanks):
                    return Prospect.ALLOWED
                best = max(best, attempt.prospect)
                # A refusal is worked round once for each doer, or attempts would multiply with the fields.
                if (key := (attempt.refusal.detail, str(request.get(Offer.of(kind).whose)))) not in met:
                    met.add(key)
                    waiting.append(self._others(kind, request, left, attempt.read))
        return best

    def _others(
        self, kind: type[Action], request: Request, blanks: dict[str, Blank], read: set[str]
    ) -> Iterator[tuple[Request, dict[str, Blank]]]:
        """The request with one field changed, and the fields that are then still open."""
        for name in (name for name in blanks if name in read):
            left = {other: each for other, each in blanks.items() if other != name}
            values = self._values(kind, name, blanks[name], request)
            yield from ((request | {name: value}, left) for value in values if value != request.get(name))

    def _attempt(self, kind: type[Action], request: Request) -> Tried:
        attempt, state = Tried(), self.visit.state

        # A draft copies the whole roster, and most attempts end with nothing folded into theirs.
        draft = self._table.campaign if self._table and not self._table.facts else None

        def vet(action: Action, table: Table) -> None:
            self._table = table
            attempt.read.clear()
            self.visit.may.vet(action, table)
            attempt.read.clear()
            attempt.prospect = Prospect.REFUSED

        _fields_read.set(attempt.read)
        try:
            request = request | msgspec.convert(request, kind).made_up(state)
            action = msgspec.convert(request, _watched(kind))
            decide(state, action, request, TableDice({}, None), "", vet=vet, draft=draft)
        except DiceNeeded:
            pass
        except (Refusal, Problem) as refusal:
            # Its traceback would keep the draft, with a copy of the whole roster, until a full collection.
            attempt.refusal = refusal.with_traceback(None)
        return attempt

    def _values(self, kind: type[Action], name: str, blank: Blank, request: Request) -> list[Any]:
        if name == "target" and blank.refers == "unit" and self._targets:
            return self._targets
        if (options := self._options(blank.refers)) is not None:
            named = [value for value in request.values() if isinstance(value, str)]
            owned = [each for each in options if any(id in named for id in each.owners.split())]
            return [each.value for each in owned or options]
        return [*blank.values] or [kind.DECLARED.example.get(name)] * blank.required

    @cached_property
    def _targets(self) -> list[str]:
        """Units in the same case answer alike as targets, so two stand for all: one may be the doer."""
        if not (game := game_in(self.visit.state, self.battle.id)):
            return []
        alike: dict[object, list[str]] = {}
        for unit in (game.units[each.value] for each in self._options("unit") or ()):
            wounds = tuple(member.wounds for member in unit.members)
            case = (unit.side, unit.kind, unit.place, tuple(unit.marks), unit.foes, unit.inside, wounds)
            alike.setdefault(case, []).append(unit.id)
        return [id for ids in alike.values() for id in ids[:2]]

    def _options_for(self, refers: str) -> list[Option] | None:
        state = self.visit.state
        if refers == "unit" and (game := game_in(state, self.battle.id)):
            # The likeliest targets come first, which saves attempts.
            units = (each for each in game.units.values() if each.in_play or not each.zombies)
            ranked = sorted(units, key=lambda each: (not each.on_table, each.side == game.active))
            return [Option(each.id, each.name) for each in ranked]
        options = self._choices.of(refers)
        if options and refers in ("survivor", "zombies", "model", "target"):
            present = {*self.battle.survivors, *self._groups, *state.vehicles}
            return [each for each in options if each.value in present]
        return options

    @cached_property
    def _groups(self) -> list[str]:
        """Those in play, and of the roaming one of each sort, which stands for the rest."""
        state = self.visit.state
        sorts = {
            (each.stage, each.count > 1, bool(each.weapons)): each.id
            for each in few_roaming(state, self.battle.id)
        }
        return [*(each.id for each in in_play(state.zombies)), *sorts.values()]


def _is_for_the_form(attempt: Tried, request: Request, blanks: dict[str, Blank]) -> bool:
    """Whether a refusal may be owed only to what nobody has typed yet."""
    if isinstance(attempt.refusal, Invalid):
        name = attempt.refusal.field.partition(".")[0]
        # An edit that changes nothing yet may be faulted at its subject.
        edits = is_edit(ACTIONS[request["type"]])
        return edits or name not in request or name not in blanks or blanks[name].free
    read = (blanks[name] for name in attempt.read & blanks.keys())
    return any(each.free and (each.required or isinstance(attempt.refusal, Forbidden)) for each in read)


@cache
def _watched(kind: type[Action]) -> type[Action]:
    """The same action, which notes each field that is read."""
    sent_as = {each.name: each.encode_name for each in msgspec.structs.fields(kind)}

    def note(action: Action, name: str) -> Any:
        if name in sent_as:
            _fields_read.get().add(sent_as[name])
        return object.__getattribute__(action, name)

    return msgspec.defstruct(kind.__name__, [], bases=(kind,), namespace={"__getattribute__": note})  # type: ignore[return-value]


@cache
def _blanks(kind: type[Action]) -> dict[str, Blank]:
    info = mi.type_info(kind)
    assert isinstance(info, mi.StructType)
    own = (each for each in info.fields if each.name not in Action.__struct_fields__)
    return {each.encode_name: _blank(each, each.type) for each in own}


def _blank(declared: mi.Field, type: mi.Type) -> Blank:
    required = declared.required
    match type:
        case mi.Metadata(extra={"refers": str(refers)}):
            return Blank(required, refers=refers)
        case mi.Metadata():
            return _blank(declared, type.type)
        case mi.UnionType():
            return _blank(declared, next(each for each in type.types if not isinstance(each, mi.NoneType)))
        case mi.LiteralType():
            return Blank(required, type.values)
        case mi.BoolType():
            return Blank(required, (not declared.default,) if not required else (False, True))
        case mi.IntType() | mi.FloatType() if type.ge is not None and (required or declared.default is None):
            # The least is the likeliest to be in range, and to be there to take.
            return Blank(required, (max(0, type.ge),))
        case mi.ListType():
            return Blank(required, free=required or declared.default is None)
    return Blank(required, free=required)
