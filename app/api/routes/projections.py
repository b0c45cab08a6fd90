"""The state and the records, at the head or at any earlier event or minute."""

from typing import Annotated

import msgspec
from msgspec import Meta

from app.api.call import ApiCall
from app.api.log_views import EventView, event_view
from app.api.paging import PagedWhen, When, moment_of, page, slice_of
from app.api.route import B, route
from app.problems import invalid, not_found
from app.services import finding, records
from app.services.records import AmmoRecord
from app.services.seasons import seasons, standings_of
from app.services.tokens import Role
from events.fields import Slug
from events.figures import Stage, SurvivorStatus
from projections.views.battles import BattleRecord
from projections.views.diff import Difference
from projections.views.infection import InfectionRecord
from projections.views.models import SurvivorView, ZombiesView, survivor_view, zombies_view
from projections.views.seasons import SeasonRecord
from projections.views.standings import Kind, Standing
from projections.views.state import StateView, census, state_view
from rules.campaign.seasons import SeasonAsked


class SurvivorFilter(PagedWhen, kw_only=True):
    name: Annotated[str, Meta(max_length=200, description="Any part of it, in any letter case.")] = ""
    player: Annotated[str, Meta(max_length=200)] = ""
    party: Annotated[str, Meta(max_length=200)] = ""
    status: SurvivorStatus | None = None


class InfectionFilter(PagedWhen, kw_only=True):
    survivor: Slug | None = None
    open: Annotated[bool, Meta(description="Only the infections that are not settled.")] = False


class StandingsFilter(PagedWhen, kw_only=True):
    kind: Kind | None = None
    season: SeasonAsked = None


class SurvivorList(msgspec.Struct):
    items: list[SurvivorView]
    next: str | None


class InfectionList(msgspec.Struct):
    items: list[InfectionRecord]
    next: str | None


class AmmoList(msgspec.Struct):
    items: list[AmmoRecord]
    next: str | None


class ZombiesList(msgspec.Struct):
    """`census` counts every zombie by stage, whatever the page."""

    items: list[ZombiesView]
    next: str | None
    census: dict[Stage, int]


class BattleList(msgspec.Struct):
    items: list[BattleRecord]
    next: str | None


class StandingsList(msgspec.Struct):
    items: list[Standing]
    next: str | None


class SeasonList(msgspec.Struct):
    items: list[SeasonRecord]
    next: str | None


class Frame(msgspec.Struct):
    """An event with what it changed: each `a` is the value before it, and each `b` the value after."""

    seq: int
    text: str
    event: EventView
    changes: list[Difference]


class Replay(msgspec.Struct):
    """`from_seq` is where the frames start from: read the state there with `at`."""

    items: list[Frame]
    next: str | None
    from_seq: int


@route("GET", B + "/state", Role.VIEWER)
def get_state(call: ApiCall, query: When) -> StateView:
    """Read everything that is in play."""
    moment = moment_of(call, query)
    return state_view(moment.state, moment.seq)


@route("GET", B + "/survivors", Role.VIEWER)
def list_survivors(call: ApiCall, query: SurvivorFilter) -> SurvivorList:
    """List the roster, the fallen included."""
    moment = moment_of(call, query)
    wanted = finding.survivors(
        moment.state.survivors.values(),
        name=query.name,
        player=query.player,
        party=query.party,
        status=query.status,
    )
    found, cursor = slice_of(wanted, query, moment.seq)
    return SurvivorList([survivor_view(survivor) for survivor in found], cursor)


@route("GET", B + "/survivors/<survivor>", Role.VIEWER)
def get_survivor(call: ApiCall, query: When) -> SurvivorView:
    """Read one survivor."""
    if survivor := moment_of(call, query).state.survivors.get(call.path["survivor"]):
        return survivor_view(survivor)
    raise not_found("survivor", call.path["survivor"])


@route("GET", B + "/infections", Role.VIEWER)
def list_infections(call: ApiCall, query: InfectionFilter) -> InfectionList:
    """List infections by first bite, each with its bites, its tests and, if open, its chance of turning."""
    moment = moment_of(call, query)
    found = records.infections(moment, query.position, query.survivor, only_open=query.open)
    return InfectionList(*page(found, query, lambda infection: infection.bites[0].seq, moment.seq))


@route("GET", B + "/ammo", Role.VIEWER)
def list_ammo(call: ApiCall, query: PagedWhen) -> AmmoList:
    """List every carried gun, with its state and its ammo rolls."""
    moment = moment_of(call, query)
    guns, cursor = slice_of(records.guns(moment.state), query, moment.seq)
    return AmmoList([records.ammo(moment, carrier, weapon) for carrier, weapon in guns], cursor)


@route("GET", B + "/zombies", Role.VIEWER)
def list_zombies(call: ApiCall, query: PagedWhen) -> ZombiesList:
    """List the zombie groups, each with its stage and its next change."""
    moment = moment_of(call, query)
    groups, cursor = slice_of(list(moment.state.zombies.values()), query, moment.seq)
    return ZombiesList([zombies_view(group) for group in groups], cursor, census(moment.state))


@route("GET", B + "/battles", Role.VIEWER)
def list_battles(call: ApiCall, query: PagedWhen) -> BattleList:
    """List battles, open and ended, oldest first."""
    moment = moment_of(call, query)
    return BattleList(
        *page(records.battles(moment, query.position), query, lambda each: each.first_seq, moment.seq)
    )


@route("GET", B + "/battles/<battle>", Role.VIEWER)
def get_battle(call: ApiCall, query: When) -> BattleRecord:
    """Read one battle."""
    if battle := records.battle(moment_of(call, query), call.path["battle"]):
        return battle
    raise not_found("battle", call.path["battle"])


@route("GET", B + "/battles/<battle>/replay", Role.VIEWER)
def replay_battle(call: ApiCall, query: PagedWhen) -> Replay:
    """Step through a battle. A frame is one event and its effect on the state."""
    moment, id = moment_of(call, query), call.path["battle"]
    if (first := next(moment.events(battle=id), None)) is None:
        raise not_found("battle", id)
    if (after := max(query.position, first.seq - 1)) > moment.seq:
        raise invalid("after", "That cursor is past the end.")
    found, cursor = page(records.frames(moment, id, after), query, lambda frame: frame[0].seq, moment.seq)
    views = [(event_view(event), changes) for event, changes in found]
    return Replay([Frame(view.seq, view.text, view, changes) for view, changes in views], cursor, after)


@route("GET", B + "/standings", Role.VIEWER)
def list_standings(call: ApiCall, query: StandingsFilter) -> StandingsList:
    """List the standings of survivors, players and parties, by points and then kills."""
    moment = moment_of(call, query)
    rows = [row for row in standings_of(moment, query.season) if query.kind in (None, row.kind)]
    return StandingsList(*slice_of(rows, query, moment.seq))


@route("GET", B + "/seasons", Role.VIEWER)
def list_seasons(call: ApiCall, query: PagedWhen) -> SeasonList:
    """List the seasons with their awards, oldest first. The last is being played."""
    moment = moment_of(call, query)
    return SeasonList(*slice_of(seasons(moment), query, moment.seq))
