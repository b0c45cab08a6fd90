"""What the readers of rosters and of sheets both end with."""

from collections.abc import Iterable

from msgspec.structs import replace

from app.files.limits import too_large
from app.problems import Problem
from projections.story import listed
from rules.fields import slug
from rules.survivors.army_list import MAX_MODELS, ListedModel, ListedUnit


class Ids:
    """Hands out free ids as `free_id` does, without counting from 2 again for each of many alike."""

    def __init__(self, taken: set[str]) -> None:
        self._taken = taken
        self._last: dict[str, int] = {}

    def new(self, stem: str) -> str:
        id = stem
        while id in self._taken:
            self._last[stem] = self._last.get(stem, 1) + 1
            id = f"{stem[:57]}-{self._last[stem]}"
        self._taken.add(id)
        return id


def identified(units: list[ListedUnit]) -> list[ListedUnit]:
    """Give an id to each model that has none."""
    ids = Ids({model.id for unit in units for model in unit.models})

    def named(model: ListedModel) -> ListedModel:
        return model if model.id else replace(model, id=ids.new(slug(model.name) or "survivor"))

    return [replace(unit, models=tuple(map(named, unit.models))) for unit in units]


def some_of(names: list[str]) -> str:
    return listed(names if len(names) < 7 else [*names[:5], f"{len(names) - 5} more"])


def doubts_of(model: ListedModel) -> list[str]:
    return [f"{doubt[0].upper()}{doubt[1:]}." for doubt in model.doubts]


def doubts_told(models: Iterable[ListedModel]) -> list[str]:
    """Each doubt once, with the names of those whom it is about."""
    names: dict[str, list[str]] = {}
    for model in models:
        for doubt in model.doubts:
            names.setdefault(doubt, []).append(model.name)
    return [f"{some_of(whose)}: {doubt}." for doubt, whose in names.items()]


def too_many_models() -> Problem:
    return too_large(f"The file has more than the limit of {MAX_MODELS:,} models.")
