"""Who a stored name stands for today. Tokens, branches and actors are never rewritten."""

from collections.abc import Callable
from functools import cached_property

from projections.names import followed, name_key, names_in, spelling
from projections.state.campaign import Campaign


class NameBook:
    """The players of a branch whose head is `seq`. `state_at` is asked only about a name that was changed."""

    def __init__(self, state: Campaign, seq: int, state_at: Callable[[int], Campaign]) -> None:
        self.state, self.seq, self.state_at = state, seq, state_at

    @cached_property
    def players(self) -> list[str]:
        return names_in(self.state, "player")

    def now(self, name: str, since: int) -> str:
        """Today's name of whoever was called this at a seq."""
        name = followed(name, "player", self.state, lambda: self.state_at(since))
        return spelling(name, self.players) or name

    def was_changed(self, name: str) -> bool:
        return any(name_key(each.player) == name_key(name) for each in self.state.people.renames)

    def on(self, other: Campaign, name: str) -> str:
        """A player's name on a branch that lacks some renames. Empty if it is another's there."""
        shared = {each.origin for each in other.people.renames}
        for rename in reversed(self.state.people.renames):
            if rename.origin not in shared:
                if name == rename.to and not rename.merged:
                    name = rename.player
                elif name_key(name) == name_key(rename.player) != name_key(rename.to):
                    return ""
        return spelling(name, names_in(other, "player")) or name


def _no_state(_seq: int) -> Campaign:
    return Campaign()


NO_NAMES = NameBook(Campaign(), 0, _no_state)
