"""Battles: the list, the console of one that is open, and the record of one that is over."""

from itertools import islice

from flask import Response

from app.problems import not_found
from app.services import records
from app.services.write_ups import write_ups
from app.web.cards import bodies, card, undos, vehicle_controls
from app.web.controls import Control, offered
from app.web.dry_run import DryRun
from app.web.fixtures import fixtures
from app.web.owed import due_rolls
from app.web.page import BRANCH, Nav, Visit, page
from app.web.passages import TAGGED_A_PAGE, passages
from app.web.shortlists import few_roaming
from app.web.table_map import table_map
from app.web.units import GameConsole
from events.battles import BattleStarted
from modes.common.state import game_in
from projections.state.battle import Battle
from rules.mode import MODES

BATTLES_A_PAGE = 10


@page(BRANCH + "/battle", nav=Nav("Battle", "battle", 20))
def present_battle(visit: Visit) -> Response:
    """Straight to the table, where it is plain which one is meant."""
    state = visit.state
    theirs = {
        id for id in state.battles for each in state.survivors_in(id) if each.player == visit.caller.name
    }
    playing = [each.id for each in state.under_way()]
    ids = [id for id in playing if id in theirs] or [id for id in state.battles if id in theirs] or playing
    address = visit.url(f"battles/{ids[0]}" if len(ids) == 1 else "battles")
    return Response(status=302, headers={"Location": address, "Cache-Control": "no-store"})


@page(
    BRANCH + "/battles", nav=Nav("All battles", "battle", 105, "The campaign", "Every game, with its result.")
)
def battles(visit: Visit) -> Response:
    starts = visit.reader.events(BattleStarted, until=visit.number("until"), backwards=True)
    over = (each for each in starts if each.envelope.battle not in visit.state.battles)
    found = list(islice(over, BATTLES_A_PAGE + 1))
    return visit.render(
        "battles.html",
        planned=fixtures(visit),
        past=[records.battle(visit.reader, each.envelope.battle or "") for each in found[:BATTLES_A_PAGE]],
        earlier=found[-1].seq if len(found) > BATTLES_A_PAGE else None,
        modes=MODES,
    )


@page(BRANCH + "/battles/<battle>")
def battle(visit: Visit) -> Response:
    id = visit.path["battle"]
    if id in visit.state.battles:
        return _console(visit, visit.state.battles[id])
    if (record := records.battle(visit.reader, id)) is None:
        raise not_found("battle", id)
    events = visit.reader.events(battle=id, until=visit.number("until"), backwards=True)
    told, earlier = passages(events, TAGGED_A_PAGE)
    story = [each for each in reversed(told) if each.is_story]
    return visit.render(
        "battle_over.html", battle=record, modes=MODES, told=story, earlier=earlier, owed=due_rolls(visit)
    )


def _console(visit: Visit, battle: Battle) -> Response:
    state = visit.state
    told, _ = passages(visit.reader.events(battle=battle.id, backwards=True), TAGGED_A_PAGE)
    recent = undos(visit, told)
    # The fallen keep their places, so that no card moves under a finger.
    team = sorted(
        (state.survivors[id] for id in battle.survivors), key=lambda each: each.player != visit.caller.name
    )
    game, dry_run = game_in(state, battle.id), DryRun(visit, battle)
    zombies, roaming = state.groups_in(battle.id), [] if game else few_roaming(state, battle.id)
    found = state.zombies.get(visit.request.args.get("group", ""))
    if found and not found.battle and found not in roaming:
        roaming.append(found)
    vehicles = (each for each in state.vehicles.values() if each.battle == battle.id)
    horde = [Control("Add zombies", "zombies.add")]
    horde += [Control("Move the zombies", "zombies.turn", once=True)] * bool(zombies)
    return visit.render(
        "console.html",
        battle=battle,
        modes=MODES,
        game=game and game.view(),
        console=game and GameConsole(dry_run, game),
        cards=[*(card(dry_run, each, recent) for each in team), *bodies(visit, battle, told)],
        zombies=zombies,
        roaming=state.nearest_first(roaming, battle.id),
        more_roam=bool(roaming) and len(zombies) + len(roaming) < len(state.zombies),
        vehicles=[(each, vehicle_controls(dry_run, each)) for each in vehicles],
        horde=[] if game else offered(dry_run, horde),
        next_turn=offered(dry_run, [Control("Next turn", "turn.next")]),
        end=offered(dry_run, [Control("End the battle", "battle.end", long=True)]),
        pause=offered(dry_run, [Control("Pause", "battle.pause"), Control("Resume", "battle.resume")]),
        map=table_map(state, battle.id),
        recent=recent,
        write_ups=write_ups(visit.reader, battle.id),
    )
