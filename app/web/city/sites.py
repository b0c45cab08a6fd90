"""What there is at each place, and how that differs between two branches."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from app.services.plans import upcoming
from events.campaign.locations import Location
from events.figures import Stage
from events.plans import BattlePlan
from projections.state.campaign import Campaign
from projections.state.models import ZombieGroup
from projections.state.world import GamesFought
from projections.story import counted, listed

FRIENDS_NAMED = 3


@dataclass(frozen=True)
class Site:
    """`yields` are in words."""

    place: Location
    yields: list[str]
    games: GamesFought
    plans: list[BattlePlan]
    groups: list[ZombieGroup]

    @cached_property
    def friends(self) -> list[ZombieGroup]:
        return [each for each in self.groups if each.was]

    @cached_property
    def stages(self) -> dict[Stage, int]:
        counts = dict.fromkeys(get_args(Stage), 0)
        for group in self.groups:
            counts[group.stage] += group.count
        return {stage: count for stage, count in counts.items() if count}

    @cached_property
    def details(self) -> dict[str, str]:
        """By their class on the map, the weightiest first."""
        unnamed = len(self.friends) - FRIENDS_NAMED
        others = [counted(unnamed, "other")] if unnamed > 0 else []
        lines = {
            "friends": listed([each.name for each in self.friends[-FRIENDS_NAMED:]] + others),
            "planned": f"Next: {self.plans[0].name}" if self.plans else "",
            "stages": ", ".join(f"{count} {stage}" for stage, count in self.stages.items()),
            "yields": f"{listed(self.yields)} a day" if self.yields else "",
            "games": f"{counted(self.games.count, 'game')} fought" if self.games.count else "",
        }
        return {kind: text for kind, text in lines.items() if text}


def sites_in(state: Campaign) -> dict[str, Site]:
    world, counters = state.world, state.house_rules.counters
    sites = {
        id: Site(
            place,
            [
                f"{n} {rule.name}"
                for counter, n in place.yields.items()
                if n and (rule := counters.get(counter)) and rule.of == "party"
            ],
            world.games.get(id, GamesFought()),
            plans=[],
            groups=[],
        )
        for id, place in world.locations.items()
    }
    for group in state.zombies.values() if sites else ():
        if group.location:
            sites[group.location].groups.append(group)
    for plan in upcoming(state):
        if plan.location in sites:
            sites[plan.location].plans.append(plan)
    return sites


def differing_sites(a: Campaign, b: Campaign) -> dict[str, tuple[str, str, str]]:
    """By id, a place's name and what is said of it on each branch, where that is not the same."""
    ours, theirs, found = sites_in(a), sites_in(b), {}
    for id, site in (theirs | ours).items():
        if id not in ours or id not in theirs:
            there, missing = "On the map", "Not on the map"
            found[id] = (site.place.name, *((there, missing) if id in ours else (missing, there)))
        elif pairs := [
            each
            for each in zip(_facts(ours[id], theirs[id]), _facts(theirs[id], ours[id]), strict=True)
            if each[0] != each[1]
        ]:
            one, other = (". ".join(side) for side in zip(*pairs, strict=True))
            found[id] = site.place.name, one, other
    return found


def _facts(site: Site, other: Site) -> Iterator[str]:
    place, details = site.place, site.details
    yield f"Called {place.name}"
    yield "Not put anywhere" if place.x is None else f"{place.x:g} across, {place.y:g} down"
    yield f"Held by {place.held_by or 'nobody'}"
    yield f"Yields {details.get('yields', 'nothing')}"
    yield f"Zombies: {details.get('stages', 'none')}"
    on_both = {each.id for each in other.friends}
    friends = [each.name for each in site.friends if each.id not in on_both]
    yield f"{listed(friends)} here" if friends else f"Nobody {'else ' * bool(site.friends)}who turned"
    yield details.get("games", "No games fought")
    yield details.get("planned", "No game planned")
