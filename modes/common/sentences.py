"""The common events in words. A name may be one model or many, so no verb follows it."""

from modes.common import events as e
from projections.story import Names, counted, listed, says, spoken, tells

MARKS = {
    "pinned": ("gone to ground", "back up"),
    "fleeing": ("fleeing", "rallied"),
    "landed": ("unable to move or charge this turn", "free to move"),
    "hasted": ("+1 to movement and Initiative this turn", "at the usual speed"),
    "slowed": ("moving as in difficult ground next turn", "sure of foot"),
    "rerolling": ("re-rolling whatever fails, to the end of the next turn", "no longer re-rolling"),
}
"""What to say as a mark is set and as it is lifted. Each game adds its own."""

_PLACES = {
    "table": "on the table",
    "reserve": "waiting in reserve",
    "destroyed": "destroyed",
    "fled": "fled from the table",
    "escaped": "safely away",
    "withdrawn": "taken off the table",
}


def strayed(scatter: e.Scatter) -> str:
    return (
        f"""{scatter.inches}" off the mark, towards {scatter.hour} o'clock"""
        if scatter.inches
        else "on the mark"
    )


says(e.GameOpened, lambda event, _: "The table is set.")
says(e.GameBegan, lambda event, _: f"The order of play is {', then '.join(event.names)}.")
says(e.GameWon, lambda event, _: f"{event.result}.")
says(e.SideTurnStarted, lambda event, _: f"It is the turn of {event.name}.")
says(e.UnitPlaced, lambda event, _: f"{event.name}: {event.where or _PLACES[event.place]}.")
says(e.ModelChanged, lambda event, _: f"{event.model.name}: {event.how}.")
says(e.UnitMarked, lambda event, _: f"{event.name}: {MARKS[event.mark][0]}.")
says(e.UnitUnmarked, lambda event, _: f"{event.name}: {MARKS[event.mark][1]}.")
says(e.ItemGained, lambda event, _: f"{event.name}: now carrying the {spoken(event.item)}.")
says(e.ItemSpent, lambda event, _: f"{event.name}: {spoken(event.item)} used.")
says(e.UnitMoved, lambda event, _: f'{event.name}: {spoken(event.how)} {event.inches}".')
says(e.ModelBitten, lambda event, _: f"{event.name}: bitten.")


@tells(e.SideJoined)
def _joined(event: e.SideJoined, _: Names) -> str:
    player = f", played by {event.side.player}" if event.side.player else ""
    unchecked = f" The roster could not be fully checked against {listed(event.unchecked)}."
    return f"A new side: {event.side.name}{player}.{unchecked if event.unchecked else ''}"


@tells(e.UnitFielded)
def _fielded(event: e.UnitFielded, _: Names) -> str:
    size = sum(rank.count for rank in event.ranks)
    strength = f", {size} strong" if size > 1 else ""
    return f"{event.name}{strength}: {event.where or _PLACES[event.place]}."


@tells(e.UnitReinforced)
def _reinforced(event: e.UnitReinforced, _: Names) -> str:
    return f"{event.name}: joined by {counted(event.rank.count, event.rank.model.name)}."


@tells(e.UnitEmbarked)
def _embarked(event: e.UnitEmbarked, _: Names) -> str:
    return f"{event.name}: {f'inside {event.into_name}' if event.into else 'back in the open'}."


@tells(e.UnitTested)
def _tested(event: e.UnitTested, _: Names) -> str:
    outcome = "passed" if event.passed else "failed"
    return f"{event.name}: {event.test} test {outcome}, with {event.roll} against {event.need}."


@tells(e.UnitAttacked)
def _attacked(event: e.UnitAttacked, _: Names) -> str:
    dice = counted(event.dice, "attack" if event.melee else "shot")
    weapon = f" ({spoken(event.weapon)})" if event.weapon else ""
    if not event.dice:
        return f"{event.name}: a marker{weapon} aimed at {event.target_name}."
    need = f", needing {event.need}+" if event.need else ""
    hits = counted(event.hits, "hit") if event.hits else "no hits"
    return f"{event.name}: {dice}{weapon} at {event.target_name}{need}, for {hits}."


@tells(e.UnitStruck)
def _struck(event: e.UnitStruck, _: Names) -> str:
    parts = [counted(event.wounds, "wound") if event.wounds else "no wounds"]
    tallies = ((event.saved, "saved"), (event.ignored, "ignored"), (event.bites, "turned to a bite"))
    parts += [f"{count} {how}" for count, how in tallies if count]
    why = f", {event.why}" if event.why else ""
    return f"{counted(event.hits, 'hit')} on {event.name}{why}: {', '.join(parts)}."


@tells(e.UnitHurt)
def _hurt(event: e.UnitHurt, _: Names) -> str:
    if event.hull and not event.left:
        return f"{event.name}: wrecked."
    if not event.left:
        return f"{event.name}: {'killed' if event.killed == 1 else f'the last {event.killed} killed'}."
    if event.killed:
        return f"{event.name}: {event.killed} killed, leaving {event.left}."
    return f"{event.name}: {counted(event.lost, 'hull point' if event.hull else 'wound')} lost."


@tells(e.UnitCharged)
def _charged(event: e.UnitCharged, _: Names) -> str:
    charge = f"{event.name}: a {'counter-' if event.counter else ''}charge at {event.target_name}"
    return f'{charge} falls short, at {event.reach}".' if event.short else f"{charge}."


@tells(e.UnitBroke)
def _broke(event: e.UnitBroke, _: Names) -> str:
    outcome = "run down by" if event.caught else "away from"
    return f"{event.name}: {outcome} {event.pursuer_name}, {event.flight} against {event.chase}."


@tells(e.MeleeDecided)
def _decided(event: e.MeleeDecided, _: Names) -> str:
    score = " to ".join(map(str, sorted(event.scores.values(), reverse=True)))
    return f"The melee {f'goes to {listed(event.winners)}' if event.winners else 'is drawn'}, {score}."


@tells(e.PoolChanged)
def _pool_changed(event: e.PoolChanged, _: Names) -> str:
    return f"The pool of the dead {'grows' if event.by > 0 else 'falls'} to {event.pool}."


@tells(e.BlastLanded)
def _landed(event: e.BlastLanded, _: Names) -> str:
    blast = event.blast
    where = f" {strayed(event.scatter)}" if event.scatter else ""
    reach = f'within {blast.radius}"' if blast.radius else "under the marker"
    return f"The {blast.name} bursts{where}: S{blast.s} on each model {reach}."


@tells(e.BlastResolved)
def _resolved(event: e.BlastResolved, _: Names) -> str:
    return f"The {event.name} catches {counted(event.caught, 'model') if event.caught else 'nobody'}."
