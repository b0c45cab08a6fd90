"""The log's search form: what it offers, and the search that it asks for."""

from dataclasses import dataclass
from itertools import islice

from app.problems import invalid
from app.services.finding import MAX_WORDS, ActionSearch
from app.web.page import Visit
from app.web.shortlists import FEW, few_gone
from app.web.words import title_of
from events.ammo.supply import WeaponRanOut
from events.base import EVENT_TYPES
from events.battles import BattleEnded, BattleStarted
from events.infection import SurvivorBitten, SurvivorRecovered, SurvivorTurned
from events.survivors import SurvivorDied, SurvivorWounded
from projections.names import names_in
from rules.action import ACTIONS

_FIELDS = ("q", "subject", "battle", "kind", "actor")
# These come of many kinds of action: a bite may be in a fight, on a sheet or by itself.
_OUTCOMES = {
    SurvivorBitten.TYPE: "Bites",
    SurvivorWounded.TYPE: "Wounds",
    SurvivorDied.TYPE: "Deaths",
    SurvivorTurned.TYPE: "Turnings",
    SurvivorRecovered.TYPE: "Recoveries",
    WeaponRanOut.TYPE: "Guns that ran dry",
    BattleEnded.TYPE: "Ends of battles",
}


@dataclass(frozen=True)
class LogFilters:
    """`asked` holds the fields that are filled in. Each choice is a label by its value."""

    asked: dict[str, str]
    search: ActionSearch
    survivors: dict[str, str]
    battles: dict[str, str]
    more_battles: bool
    kinds: dict[str, dict[str, str]]
    players: set[str]


def log_filters(visit: Visit) -> LogFilters:
    asked = {name: value for name in _FIELDS if (value := visit.request.args.get(name, "").strip())}
    kind = asked.get("kind", "")
    if kind and kind not in _OUTCOMES and kind not in ACTIONS:
        raise invalid("kind", "The address is damaged: it asks for a kind of entry that there is not.")
    if len(asked.get("q", "")) > MAX_WORDS:
        raise invalid("q", f"A search may have up to {MAX_WORDS} characters.")
    search = ActionSearch(
        words=asked.get("q", ""),
        types=[kind] if kind in ACTIONS else (),
        event=EVENT_TYPES[kind] if kind in _OUTCOMES else None,
        subject=asked.get("subject"),
        battle=asked.get("battle"),
        actor=asked.get("actor", ""),
        set_aside=True,
    )
    state, reader = visit.state, visit.reader
    shown = [*state.living(), *few_gone(state, visit.lately_gone), state.survivors.get(search.subject or "")]
    roster = sorted(filter(None, shown), key=lambda each: each.name.casefold())
    latest = list(islice(reader.events(BattleStarted, backwards=True), FEW + 1))
    chosen = reader.events(BattleStarted, battle=search.battle) if search.battle else ()
    starts = (each.event for each in (*latest[:FEW], *chosen))
    return LogFilters(
        asked,
        search,
        survivors={each.id: each.name for each in roster},
        battles={each.battle: each.name for each in starts if isinstance(each, BattleStarted)},
        more_battles=len(latest) > FEW,
        kinds=_kinds(),
        players=set(names_in(state, "player")),
    )


def _kinds() -> dict[str, dict[str, str]]:
    kinds = {"What happened": _OUTCOMES}
    for type in sorted(ACTIONS, key=lambda each: ("." in each, each)):
        subject, dot, _ = type.partition(".")
        group = kinds.setdefault(title_of(subject) if dot else "At the table", {})
        group[type] = title_of(ACTIONS[type].__name__)
    return kinds
