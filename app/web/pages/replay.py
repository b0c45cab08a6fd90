"""The replay of a battle or of the whole campaign. Each moment is a page, and so has a link."""

from flask import Response

from app.problems import invalid, not_found
from app.services.branch_reader import BranchReader
from app.web.page import BRANCH, Nav, Visit, page
from app.web.replay_steps import ReplaySteps, ShownRoll, dice_of
from app.web.table_map import table_map
from events.battles import BattleStarted
from events.log.stored import Logged
from projections.story import tell

LINES_BEFORE = 6


@page(BRANCH + "/replay", nav=Nav("Replay", "replay", 50))
def replay(visit: Visit) -> Response:
    """`at` is a seq, which names the same moment for good. `step` is a place on the slider."""
    reader, at, id = visit.reader, visit.number("at"), visit.request.args.get("battle")
    if at is not None and not 1 <= at <= reader.seq:
        raise invalid("at", f"There is no moment {at}: this branch ends at {reader.seq}.")
    # A link to a moment that has since been corrected still shows what was known then.
    rewound = at is not None and not reader.seqs(after=at - 1, until=at)
    steps = ReplaySteps(reader.as_of(at) if at and rewound else reader, id)
    if not steps.length:
        raise not_found("battle", id or "")
    step = steps.step_of(at) if at else max(1, min(steps.length, visit.number("step") or 1))
    lines = steps.up_to(step, LINES_BEFORE) or [steps.event_at(step)]
    now, following = lines[-1], steps.after(step, 1)
    state = reader.state_at(now.seq)
    opening = steps.event_at(1).event
    battle = state.battles.get(now.envelope.battle or "")
    team = battle.survivors if battle else opening.survivors if isinstance(opening, BattleStarted) else None
    return visit.render(
        "replay.html",
        battle_id=id,
        title=opening.name if isinstance(opening, BattleStarted) else "The whole campaign",
        step=step,
        length=steps.length,
        now=now,
        lines=[(each, tell(each.fact)) for each in lines],
        dice={} if rewound else _dice(reader, lines),
        previous=lines[-2].seq if len(lines) > 1 else None,
        next=following[0].seq if following else None,
        rewound=rewound,
        state=state,
        battle=battle,
        survivors=[each for each in state.survivors.values() if not id or team is None or each.id in team],
        zombies=[each for each in state.zombies.values() if not id or each.battle == id],
        map=table_map(state, battle.id if battle else None),
    )


def _dice(reader: BranchReader, lines: list[Logged]) -> dict[int, list[ShownRoll]]:
    found: dict[int, list[ShownRoll]] = {}
    for action in {each.envelope.action for each in lines if each.envelope.rolls}:
        if entry := reader.action(action):
            found |= dice_of(entry)
    return found
