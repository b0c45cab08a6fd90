"""The few of the dead and of the roaming groups that a page lists. The Find page has all the rest."""

from collections.abc import Callable, Iterable
from itertools import chain, islice

from app.services.branch_reader import BranchReader
from events.infection import SurvivorTurned
from events.survivors import RulingMade, SurvivorDied, SurvivorRetired
from projections.state.campaign import Campaign
from projections.state.models import Survivor, ZombieGroup

FEW = 12
_PARTINGS = [each.TYPE for each in (SurvivorDied, SurvivorTurned, SurvivorRetired, RulingMade)]


def lately_gone(reader: BranchReader) -> tuple[str, ...]:
    """Newest first. The roster has only the order of joining, and a veteran may have fallen last night."""
    roster = reader.state.survivors
    if len(roster) - len(reader.state.living()) <= FEW:
        return ()
    partings = islice(reader.log(0, types=_PARTINGS, standing=True, backwards=True), 2 * FEW)
    named = (id for each in partings if each.event.TYPE in _PARTINGS for id in each.envelope.names)
    return tuple(id for id in dict.fromkeys(named) if id in roster and not roster[id].living)


def few_gone(
    state: Campaign, lately: Iterable[str], wanted: Callable[[Survivor], object] = bool
) -> list[Survivor]:
    """Those who went `lately`, and then the last to have joined."""
    found: dict[str, Survivor] = {}
    for each in chain(filter(None, map(state.survivors.get, lately)), reversed(state.survivors.values())):
        if not each.living and wanted(each):
            found[each.id] = each
            if len(found) == FEW:
                break
    return list(found.values())


def few_roaming(state: Campaign, battle: str | None) -> list[ZombieGroup]:
    """The newest few of those left at the battle's location, of turned survivors, and of any."""
    here = state.world.scene(battle).location
    roaming = [each for each in reversed(state.zombies.values()) if not each.battle]
    left = (each for each in roaming if each.location == here) if here else ()
    few = (*islice(left, FEW), *islice((each for each in roaming if each.was), FEW), *roaming[:FEW])
    return list({each.id: each for each in few}.values())
