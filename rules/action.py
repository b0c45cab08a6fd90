"""How an action is declared. Its schema, its API entry, its permission and its form all follow from this."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Flag, auto
from typing import Annotated, Any, ClassVar, Literal, TypeVar

import msgspec
from msgspec import Meta

from events.base import Event
from events.records import Request
from projections.state.campaign import Campaign
from rules.fields import BattleId, GivenDice
from rules.refusals import Invalid, misfit
from rules.table import Table, ids_in

Events = Iterator[Event]

IN_HARMS_WAY = "Outside a battle, only a GM may put someone else's survivor in harm's way."


class Who(Flag):
    """Who may take an action, besides a GM."""

    GM = 0
    OWN = auto()
    TABLE = auto()
    ANY_PLAYER = auto()


@dataclass(frozen=True)
class Declaration:
    """`rolls` maps each roll's name to its sides, or to None where they vary.

    A name that ends in a colon takes a model's id. `modes` is empty where the action suits any game.
    With `odds_panel`, its form shows the odds as it is filled in. Only one that is declared
    `while_paused` is taken in a paused battle, and only one declared `after_battle` in one that is over.
    """

    type: str
    who: Who
    example: Request
    rolls: Mapping[str, int | None] = field(default_factory=dict)
    modes: Collection[str] = ()
    opens_battle: bool = False
    odds_panel: bool = False
    while_paused: bool = False
    after_battle: bool = False


class Action(msgspec.Struct, kw_only=True):
    """A request to do something in the game."""

    DECLARED: ClassVar[Declaration]
    TAKING_PART: ClassVar[tuple[str, ...]] = ()
    # Those of its fields whose models can come to no harm by it.
    UNHARMED: ClassVar[tuple[str, ...]] = ()

    battle: Annotated[BattleId | None, Meta(description="Left out, it follows from who takes part.")] = None
    dice: GivenDice = {}
    missing_dice: Annotated[
        Literal["roll", "ask"], Meta(description="Whether the server rolls missing dice or asks for them.")
    ] = "roll"
    force: Annotated[bool, Meta(description="A GM waives any refusal by the rules.")] = False

    def decide(self, table: Table) -> Events:
        """What happens. Each event is folded into `table.campaign` before the next is asked for."""
        raise NotImplementedError

    def participants(self) -> Sequence[str]:
        """The models that take part, from which the battle follows: those in the fields `TAKING_PART`."""
        return ids_in(self, self.TAKING_PART)

    def actors(self) -> Sequence[str]:
        """The models that act. A player may take it if all of them are their own survivors."""
        return self.participants()[:1]

    def actor_groups(self, table: Table) -> Sequence[Sequence[str]]:
        """Where models act together, as in a combat, a player needs only one survivor in each group."""
        return [[id] for id in self.actors()]

    def reserved(self) -> Sequence[str]:
        """Those of its given fields that only a GM may set, whoever else may take it."""
        return ()

    def beyond_owner(self, table: Table) -> str | None:
        """Why this one needs a GM or a scribe, though such an action is open to the survivor's own player."""
        return None

    def outsiders(self, table: Table) -> Sequence[str | None]:
        """The owners of what it would change outside its battle, where a scribe has no say."""
        return ()

    def players(self, table: Table) -> Sequence[str]:
        """Players who may take it whatever `who` says, by name, such as whoever commands a side."""
        return ()

    def made_up(self, campaign: Campaign) -> dict[str, str]:
        """Ids that the client left out. They are stored with the request, so that a redo keeps them."""
        return {}


A = TypeVar("A", bound=Action)
ACTIONS: dict[str, type[Action]] = {}


def action(type_name: str, *, who: Who, example: Request, **more: Any) -> Callable[[type[A]], type[A]]:
    """Declare an action. `more` takes the other fields of a `Declaration`."""

    def register(cls: type[A]) -> type[A]:
        if type_name in ACTIONS:
            raise ValueError(f"Two actions are named {type_name}.")
        cls.DECLARED = Declaration(type_name, who, {"type": type_name, **example}, **more)
        ACTIONS[type_name] = cls
        # They are listed by module, and within one as written, whichever was imported first.
        for name in sorted(ACTIONS, key=lambda name: ACTIONS[name].__module__):
            ACTIONS[name] = ACTIONS.pop(name)
        return cls

    return register


def read_action(request: Request) -> Action:
    if (kind := ACTIONS.get(request["type"])) is None:
        raise Invalid("type", f"There is no action called {request['type']}.")
    try:
        return msgspec.convert(request, kind)
    except msgspec.ValidationError as error:
        raise misfit(error) from None


def titled(type: str) -> str:
    """An action as a sentence names it, which is as its form is headed: turn.next is “Next turn”."""
    return f"“{re.sub('(?<=[a-z])(?=[A-Z])', ' ', ACTIONS[type].__name__).capitalize()}”"
