"""The one fold. Every state, cached or not, comes through `evolve`."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from events.base import Event
from projections.state.campaign import Campaign

F = TypeVar("F", bound=Callable[[Campaign, Any], None])
Fold = Callable[[Campaign, Any], None]

_owners: dict[type[Event], Fold] = {}
_folds: dict[type[Event], tuple[Fold, ...]] = {}


def folds(*kinds: type[Event]) -> Callable[[F], F]:
    """Register the one fold that owns an event. An event that only tells the story needs none."""

    def register(fold: F) -> F:
        for kind in kinds:
            if _owners.setdefault(kind, fold) is not fold:
                raise ValueError(f"Two folds own {kind.TYPE}. Make one of them a `reacts_to`.")
        return reacts_to(*kinds)(fold)

    return register


def reacts_to(*kinds: type[Event]) -> Callable[[F], F]:
    """Register what another subject makes of an event, after its owner. No reaction may rely on another."""

    def register(fold: F) -> F:
        for kind in kinds:
            steps: list[Fold] = [*_folds.get(kind, ()), fold]
            owner = _owners.get(kind)
            _folds[kind] = tuple(sorted(steps, key=lambda each: (each is not owner, each.__module__)))
        return fold

    return register


def evolve(draft: Campaign, events: Iterable[Event]) -> Campaign:
    """Fold events into a draft, in place."""
    steps_for = _folds.get
    for event in events:
        for step in steps_for(type(event), ()):
            step(draft, event)
    return draft
