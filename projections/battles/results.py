"""Who won a battle, in words."""

from collections.abc import Sequence

from projections.story import listed

VICTORIES = {"win", "won", "victory"}


def plain_words(result: str | None) -> str:
    return (result or "").strip(" .!").casefold()


def winners_told(result: str | None, winners: Sequence[str]) -> str:
    """A sentence that names the winners, unless there are none or the result has said just that."""
    names = listed(winners)
    told = plain_words(result) in {*VICTORIES, plain_words(names), plain_words(f"{names} won")}
    return "" if told or not winners else f"Won by {names.rstrip('.')}."
