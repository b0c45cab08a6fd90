"""Finding anyone or anything that a short list leaves out. js/finder.js shows this page in a dialog."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from flask import Response

from app.problems import invalid
from app.web.forms.choices import Choices
from app.web.page import BRANCH, Visit, page
from app.web.paging import searched
from events.battles import BattleStarted
from projections.state.models import Survivor
from projections.story import counted, day_of, spoken

# What a form offers only for its owner. The keys of OWNED_BY in js/controls.js.
_BELONGINGS = ("weapon", "packed_item", "item_at_hand")


@dataclass(frozen=True)
class Findable:
    """`path` is its own page."""

    id: str
    name: str
    about: str
    path: str


def _survivors(roster: Iterable[Survivor]) -> Iterator[Findable]:
    for each in roster:
        deeds = f"{counted(each.kills, 'kill')} in {counted(each.battles, 'battle')}"
        about = filter(None, (spoken(each.status).capitalize(), each.party, each.player, deeds))
        yield Findable(each.id, each.name, " · ".join(about), f"survivors/{each.id}")


def _everyone(visit: Visit) -> Iterator[Findable]:
    return _survivors(reversed(visit.state.survivors.values()))


def _gone(visit: Visit) -> Iterator[Findable]:
    roster = visit.state.survivors
    ids = dict.fromkeys(chain(visit.lately_gone, reversed(roster)))
    return _survivors(roster[id] for id in ids if not roster[id].living)


def _groups(visit: Visit) -> Iterator[Findable]:
    places = visit.state.world.locations
    for each in reversed(visit.state.zombies.values()):
        where = places[each.location].name if each.location else "in a battle" if each.battle else "roaming"
        about = f"{each.count} {each.stage} · {where} · since day {day_of(each.infected_at)}"
        yield Findable(
            each.id, each.name, about + " · once a survivor" * bool(each.was), f"zombies?id={each.id}"
        )


def _models(visit: Visit) -> Iterator[Findable]:
    return chain(_groups(visit), (each for each in _everyone(visit) if each.id not in visit.state.zombies))


def _battles(visit: Visit) -> Iterator[Findable]:
    for each in visit.reader.events(BattleStarted, backwards=True):
        start = each.event
        assert isinstance(start, BattleStarted)
        yield Findable(start.battle, start.name, f"Day {day_of(each.clock)}", f"battles/{start.battle}")


_KINDS: dict[str, tuple[str, Callable[[Visit], Iterator[Findable]]]] = {
    "survivor": ("Find a survivor", _everyone),
    "gone": ("Those who are gone", _gone),
    "zombies": ("Find a group", _groups),
    "model": ("Find a survivor or a group", _models),
    "target": ("Find a target", _models),
    "battle": ("Find a battle", _battles),
}


@page(BRANCH + "/find")
def find(visit: Visit) -> Response:
    if (kind := visit.request.args.get("kind", "survivor")) not in _KINDS:
        raise invalid("kind", "The address is damaged: it looks for a kind of thing that there is not.")
    title, everything = _KINDS[kind]

    def belongings(id: str) -> dict[str, list[tuple[str, str]]]:
        own = Choices(visit.state, only=id)
        return {refers: [(each.value, each.label) for each in own.of(refers) or ()] for refers in _BELONGINGS}

    found = searched(visit, everything(visit), lambda each: f"{each.name} {each.about} {each.id}")
    return visit.render("find.html", kind=kind, title=title, found=found, belongings=belongings)
