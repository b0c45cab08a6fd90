"""Merging a change into a club's figures, which are kept as plain fields, as a request gives them."""

from collections.abc import Collection
from typing import Any

from events.campaign.house_rules import MAX_OWN
from rules.refusals import Forbidden, Invalid

Figures = dict[str, Any]


def without_reset(held: Figures, change: Figures, known: Collection[str], path: str) -> Figures:
    """The club's figures, less those that a change takes back."""
    for index, figure in enumerate(reset := change.get("reset", ())):
        if figure not in known:
            detail = f"There is no figure called {figure}. Choose from {', '.join(known)}."
            raise Invalid(f"{path}.reset.{index}", detail)
    return {figure: value for figure, value in held.items() if figure not in reset}


def given(change: Figures) -> Figures:
    return {figure: value for figure, value in change.items() if figure not in ("like", "reset")}


def require_room(held: Collection[str], what: str) -> None:
    if len(held) > MAX_OWN:
        raise Forbidden(None, f"A campaign has house rules for at most {MAX_OWN} {what}.")
