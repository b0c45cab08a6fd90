"""What needs a player now, the most pressing first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.web.page import Visit
from projections.state.models import Survivor
from projections.story import counted, spoken, when
from rules.core.wording import whose


@dataclass(frozen=True)
class ToDo:
    """`link` is the words that lead to `url`."""

    text: str
    link: str
    url: str
    secret: bool = False


def to_do(visit: Visit, living: Sequence[Survivor]) -> list[ToDo]:
    return [
        *_tables(visit, living),
        *_fevers(visit, living),
        *_weapons(visit, living),
        *_absences(visit, living),
    ]


def _tables(visit: Visit, living: Sequence[Survivor]) -> Iterator[ToDo]:
    theirs = {each.battle for each in living}
    for battle in sorted(visit.state.battles.values(), key=lambda each: each.paused):
        if battle.id in theirs or visit.may.name in (*battle.scribes, *battle.players):
            text = f"{battle.name} is {'paused' if battle.paused else 'under way'}, at turn {battle.turn}."
            yield ToDo(text, "To the table", visit.url(f"battles/{battle.id}"))


def _fevers(visit: Visit, living: Sequence[Survivor]) -> Iterator[ToDo]:
    for each in living:
        if each.infection and not visit.state.is_paused(each.id):
            text = f"{each.name} is infected, and rolls on {when(each.infection.next_test_at)}."
            yield ToDo(text, "See the odds", visit.url(f"survivors/{each.id}"), each.infection.secret)


def _weapons(visit: Visit, living: Sequence[Survivor]) -> Iterator[ToDo]:
    for each in (each for each in living if not each.battle):
        for id, weapon in each.weapons.items():
            if weapon.status == "empty":
                link, type = "Resupply", "weapon.resupply"
            elif weapon.status == "jammed" and weapon.repaired_at is None:
                link, type = "Repair", "weapon.repair"
            else:
                continue
            url = visit.url(f"act/{type}", survivor=each.id, weapon=id)
            yield ToDo(f"{whose(each)} {spoken(id)} is {weapon.status}.", link, url)


def _absences(visit: Visit, living: Sequence[Survivor]) -> Iterator[ToDo]:
    for each in (each for each in living if each.misses):
        text = f"{each.name} must miss {counted(each.misses, 'game')}."
        yield ToDo(text, "See why", visit.url(f"survivors/{each.id}"))
