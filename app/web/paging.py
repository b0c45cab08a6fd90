"""One page of a long list, narrowed by the words that were typed. parts/paging.html draws its controls."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar
from urllib.parse import urlencode

from app.web.page import Visit
from projections.names import name_key

T = TypeVar("T")

ITEMS_A_PAGE = 30


@dataclass(frozen=True)
class Stretch(Generic[T]):
    """`more` is the address of the next page, if there is one."""

    items: list[T]
    more: str | None


def paged(visit: Visit, items: Iterable[T]) -> Stretch[T]:
    skip = visit.number("skip") or 0
    found = list(islice(items, skip, skip + ITEMS_A_PAGE + 1))
    following = urlencode({**visit.request.args.to_dict(), "skip": skip + ITEMS_A_PAGE})
    return Stretch(found[:ITEMS_A_PAGE], f"?{following}" if found[ITEMS_A_PAGE:] else None)


def searched(visit: Visit, items: Iterable[T], text_of: Callable[[T], str]) -> Stretch[T]:
    """Those whose text has every word of `q`."""
    words = set(name_key(visit.request.args.get("q", "")).split())

    def matches(item: T) -> bool:
        text = name_key(text_of(item))
        return all(word in text for word in words)

    return paged(visit, filter(matches, items) if words else items)
