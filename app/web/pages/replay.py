"""The replay of a battle or of the whole campaign. Each moment is a page, and so has a link."""

from collections import Counter

from flask import Response

from app.addresses import address_for_others
from app.problems import invalid, not_found
from app.services import branches
from app.services.branch_reader import BranchReader
from app.web.news import REDRAW
from app.web.page import BRANCH, Nav, Visit, page
from app.web.replay_links import LinkedMoment, follow_link
from app.web.replay_steps import ReplaySteps, ShownRoll, dice_of
from app.web.secrets import told
from app.web.table_map import table_map
from app.web.timeline.drawing import draw
from app.web.timeline.lives import MARKS
from events.battles import BattleStarted
from events.log.stored import START, Logged
from projections.views.state import census

LINES_BEFORE = 6


@page(BRANCH + "/replay", nav=Nav("Replay", "replay", 50))
def replay(visit: Visit) -> Response:
    """`at` is a seq, which names the same moment for good. `step` is a place on the slider."""
    reader, (linked, id, steps) = visit.reader, _asked_for(visit)
    step = steps.step_for(linked.seq) if linked else max(1, min(steps.length, visit.number("step") or 1))
    lines = steps.up_to(step, LINES_BEFORE) or [steps.event_at(step)]
    now, following = lines[-1], steps.after(step, 1)
    state = reader.state_at(now.seq)
    opening = steps.event_at(1).event
    battle = state.battles.get(now.envelope.battle or "")
    involved = now.envelope.names
    # The lost and the leftover zombies only grow in number, so a moment lists those who are in it.
    team = battle.survivors if battle else [each.id for each in state.living()]
    horde = [each.id for each in state.groups_in(battle.id)] if battle else []
    zombies = [state.zombies[id] for id in dict.fromkeys([*horde, *involved]) if id in state.zombies]
    elsewhere = Counter({} if battle else census(state))
    for group in zombies:
        elsewhere[group.stage] -= group.count
    return visit.render(
        "replay.html",
        battle_id=id,
        site=address_for_others(visit.request).removesuffix(
            visit.viewpoint.prefix if visit.viewpoint else ""
        ),
        title=opening.name if isinstance(opening, BattleStarted) else "The whole campaign",
        step=step,
        length=steps.length,
        now=now,
        mark=MARKS.get(type(now.event)),
        changeable=now.seq != START and visit.is_a("player"),
        lines=[(each, told([each.fact])) for each in lines],
        dice=_dice(reader, lines),
        previous=lines[-2].seq if len(lines) > 1 else None,
        next=following[0].seq if following else None,
        linked=linked,
        battle=battle,
        survivors=[state.survivors[id] for id in dict.fromkeys([*team, *involved]) if id in state.survivors],
        zombies=zombies,
        elsewhere=+elsewhere,
        map=table_map(state, battle.id if battle else None),
        city=state if not id and visit.state.world.locations else None,
        is_step=REDRAW in visit.request.headers,
    )


@page(BRANCH + "/replay/lives")
def lives(visit: Visit) -> Response:
    """The timeline around a moment. The replay fetches it once, and not with each step."""
    linked, id, _ = _asked_for(visit)
    other = (
        visit.reader_of(branches.forked_from(visit.tracker, visit.branch, visit.caller))
        if visit.branch.parent
        else None
    )
    drawing = draw(visit.reader, other, battle=id, at=linked.seq if linked else START)
    return visit.render("lives.html", drawing=drawing, battle_id=id, other=other and other.branch.id)


def _asked_for(visit: Visit) -> tuple[LinkedMoment | None, str | None, ReplaySteps]:
    reader, at, id = visit.reader, visit.number("at"), visit.request.args.get("battle") or None
    if at is not None and not 1 <= at <= reader.seq:
        raise invalid("at", f"There is no moment {at}: this branch ends at {reader.seq}.")
    linked, steps = follow_link(reader, at) if at else None, ReplaySteps(reader, id)
    if steps.length:
        return linked, id, steps
    # A link outlives even its battle.
    if at and next(reader.as_of(at).events(battle=id), None):
        return linked, None, ReplaySteps(reader, None)
    raise not_found("battle", id or "")


def _dice(reader: BranchReader, lines: list[Logged]) -> dict[int, list[ShownRoll]]:
    found: dict[int, list[ShownRoll]] = {}
    for action in {each.envelope.action for each in lines if each.envelope.rolls}:
        if entry := reader.action(action):
            found |= dice_of(entry)
    return found
