"""Answers that follow from what a reader sees, worked out once for all who see the same."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Generic, TypeVar

T = TypeVar("T")


class Kept(Generic[T]):
    """The `most` answers that were last asked for. They are shared: never change one."""

    def __init__(self, most: int) -> None:
        # Only the key is held, and not the reader with its state.
        self._place: Callable[[Hashable], list[T]] = lru_cache(most)(lambda _: [])

    def get(self, key: Hashable, work: Callable[[], T]) -> T:
        """`key` holds the reader's `cache_key`, and whatever else `work` depends on."""
        if not (place := self._place(key)):
            place.append(work())
        return place[0]
