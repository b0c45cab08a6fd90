"""The replay of a battle or of the whole campaign. Each moment is a page, and so has a link."""

from flask import Response

from app.problems import invalid, not_found
from app.web.page import BRANCH, Nav, Visit, page
from app.web.reel import ReplayedStory, ShownRoll, dice_of
from app.web.table_map import table_map
from events.battles import BattleStarted
from events.log.history import History
from events.log.stored import Logged
from projections.story import tell

LINES_BEFORE = 6


@page(BRANCH + "/replay", nav=Nav("Replay", "replay", 50))
def replay(visit: Visit) -> Response:
    """`at` is a seq, which names the same moment for good. `step` is a place on the slider."""
    history, at, id = visit.history, visit.number("at"), visit.request.args.get("battle")
    if at is not None and not 1 <= at <= history.head:
        raise invalid("at", f"There is no moment {at}: this branch ends at {history.head}.")
    # A link to a moment that has since been corrected still shows what was known then.
    rewound = at is not None and not history.stands(at)
    reel = ReplayedStory(history, at if at and rewound else history.head, id)
    if not reel.length:
        raise not_found("battle", id or "")
    step = reel.step_of(at) if at else max(1, min(reel.length, visit.number("step") or 1))
    lines = reel.up_to(step, LINES_BEFORE) or [history.at(reel.seq_at(step))]
    now, following = lines[-1], reel.after(step, 1)
    state = visit.tracker.states.at(history, now.seq)
    opening = history.at(reel.seq_at(1)).event
    battle = state.battles.get(now.envelope.battle or "")
    team = battle.survivors if battle else opening.survivors if isinstance(opening, BattleStarted) else None
    return visit.render(
        "replay.html",
        battle_id=id,
        title=opening.name if isinstance(opening, BattleStarted) else "The whole campaign",
        step=step,
        length=reel.length,
        now=now,
        lines=[(each, tell(each.fact)) for each in lines],
        dice={} if rewound else _dice(history, lines),
        previous=lines[-2].seq if len(lines) > 1 else None,
        next=following[0].seq if following else None,
        rewound=rewound,
        state=state,
        battle=battle,
        survivors=[each for each in state.survivors.values() if not id or team is None or each.id in team],
        zombies=[each for each in state.zombies.values() if not id or each.battle == id],
        map=table_map(state, battle.id if battle else None),
    )


def _dice(history: History, lines: list[Logged]) -> dict[int, list[ShownRoll]]:
    found: dict[int, list[ShownRoll]] = {}
    for action in {each.envelope.action for each in lines if each.envelope.rolls}:
        if place := history.place_of(action):
            found |= dice_of(history.entry_from(history.at(place)))
    return found
