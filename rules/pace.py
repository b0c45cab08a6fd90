"""The steps of long work, at which whoever runs it may pause it, or end it by raising."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

ON_STEP: ContextVar[Callable[[], None]] = ContextVar("on_step", default=lambda: None)
# Work that knows its size tells this what share of it is done.
ON_PROGRESS: ContextVar[Callable[[float], None]] = ContextVar("on_progress", default=lambda _: None)


@contextmanager
def at_each_step(on_step: Callable[[], None]) -> Iterator[None]:
    outer = ON_STEP.set(on_step)
    try:
        yield
    finally:
        ON_STEP.reset(outer)


def paced(items: Iterable[T]) -> Iterator[T]:
    """Each item is a step."""
    on_step = ON_STEP.get()
    for item in items:
        on_step()
        yield item
