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
    """Those whose text has every word of `q`. First come those whose text starts with just those words."""
    if not (typed := name_key(visit.request.args.get("q", "")).split()):
        return paged(visit, items)
    words = set(typed)
    texts = ((name_key(text_of(item)), item) for item in items)
    found = [(text, item) for text, item in texts if all(word in text for word in words)]
    found.sort(key=lambda each: each[0].split()[: len(typed)] != typed)
    return paged(visit, (item for _, item in found))
