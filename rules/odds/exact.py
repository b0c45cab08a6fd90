"""The exact odds of any action: from its own plan where it has one, and else through the engine."""

from collections import Counter
from collections.abc import Callable, Container, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

from events.records import Request, faces_of
from projections.state.campaign import Campaign
from projections.story import listed
from rules import engine
from rules.action import Action, read_action
from rules.battles.muster import battle_of, muster, present
from rules.dice import Chance, TableDice, as_declared
from rules.odds.chances import Chances
from rules.odds.faces import FaceClasses
from rules.odds.harm import Harms, Odds, harms_in
from rules.odds.limits import TooLarge, in_force
from rules.odds.paths import TooManyPaths, paths
from rules.table import Table

MAX_PATHS = 2_000
MAX_DICE_ON_A_PATH = 30
ORIGIN = "odds"

A = TypeVar("A", bound=Action)
T = TypeVar("T", bound=Hashable)
OddsFromPlan = Callable[[A, Table], Odds | None]
UnorderedRolls = Callable[[A, Table], Container[str]]

_methods: dict[type[Action], tuple[OddsFromPlan[Any], Container[str]]] = {}
_unordered: dict[type[Action], UnorderedRolls[Any]] = {}


def odds_of(kind: type[A], given_rolls: Container[str] = ()) -> Callable[[OddsFromPlan[A]], OddsFromPlan[A]]:
    """Register how the odds of an action, or of a subclass, follow from its plan. None leaves a case out.

    The action has been accepted by then, and the table is set as for `decide`, but has no dice.
    It copes with a request's dice for `given_rolls`, named as declared. Any others go through the engine.
    """

    def register(method: OddsFromPlan[A]) -> OddsFromPlan[A]:
        _methods[kind] = method, given_rolls
        return method

    return register


def interchangeable(kind: type[A]) -> Callable[[UnorderedRolls[A]], UnorderedRolls[A]]:
    """Register the rolls, named without any `:ID`, in which the order of the dice changes no odds."""

    def register(unordered: UnorderedRolls[A]) -> UnorderedRolls[A]:
        _unordered[kind] = unordered
        return unordered

    return register


@dataclass(frozen=True)
class OddsAnswer:
    """`unused` holds the given dice that no outcome calls for."""

    odds: Odds
    unused: dict[str, list[int]]


def exact_odds(campaign: Campaign, request: Request) -> OddsAnswer:
    """Dice that the request gives are taken as rolled. It is refused as the action itself would be."""
    request = request | {"missing_dice": "roll"}
    accepted = engine.play(campaign, request, lambda _: 1, ORIGIN)
    action = read_action(request | accepted.record.request)
    try:
        odds = _from_plan(campaign, action) or through_the_engine(campaign, action, accepted.record.request)
    except TooManyPaths:
        given = _given_beyond_plan(action)
        advice = f"Leave out the dice for {listed(given)}, ask" if given and _method_of(action) else "Ask"
        raise TooLarge(
            f"Those dice can fall in more than {MAX_PATHS:,} different ways, or more than "
            f"{MAX_DICE_ON_A_PATH} are rolled. {advice} about fewer models, or ask for a forecast."
        ) from None
    spare = {name: faces[odds.used.get(name, 0) :] for name, faces in action.dice.items()}
    return OddsAnswer(odds, {name: faces for name, faces in spare.items() if faces})


def _method_of(action: Action) -> tuple[OddsFromPlan[Any], Container[str]] | None:
    return next((_methods[kind] for kind in type(action).__mro__ if kind in _methods), None)


def _given_beyond_plan(action: Action) -> list[str]:
    """The given rolls that its odds from the plan cannot cope with."""
    _, given_rolls = _method_of(action) or (None, ())
    return [name for name, faces in action.dice.items() if faces and as_declared(name) not in given_rolls]


def _from_plan(campaign: Campaign, action: Action) -> Odds | None:
    found = _method_of(action)
    if not found or _given_beyond_plan(action):
        return None
    return found[0](action, _set_table(campaign, action))


def _set_table(campaign: Campaign, action: Action) -> Table:
    table = Table(campaign.draft(), TableDice({}, None), ORIGIN, force=action.force)
    models = present(table, action)
    table.battle_id = battle_of(table, action, models)
    for event in muster(table, models):
        table.record(event)
    return table


def through_the_engine(campaign: Campaign, action: Action, request: Request) -> Odds:
    used: Counter[str] = Counter()

    def run(chance: Chance) -> Harms:
        outcome = engine.decide(campaign, action, request, TableDice(action.dice, chance), ORIGIN)
        for name, faces in faces_of(outcome.record.dice).items() if action.dice else ():
            used[name] = max(used[name], len(faces))
        return harms_in(campaign, outcome.facts)

    unordered = _unordered.get(type(action))
    odds = Odds.of(every_way(run, unordered(action, _set_table(campaign, action)) if unordered else ()))
    return Odds(odds.counts, used)


def every_way(run: Callable[[Chance], T], unordered: Container[str] = ()) -> Chances[T]:
    """The distribution of what `run` gives, over the dice that it asks for."""

    def checked(chance: Chance) -> T:
        # Hashing shows up a class of faces that has got into the result.
        hash(result := run(chance))
        return result

    most = in_force(MAX_PATHS, 40)
    found = paths(checked, FaceClasses(), most=most, depth=MAX_DICE_ON_A_PATH, interchangeable=unordered)
    return Chances.of((result, chance) for chance, result in found)
