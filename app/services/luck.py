"""Luck, as a projection with snapshots of its own."""

from app.services.records import BranchAt
from app.services.states import PROJECTIONS, Projection
from app.services.tracker import Tracker
from projections.luck import Luck, count_dice, freeze, thaw
from projections.views.luck import LuckTable, luck_table

LUCK = Projection(
    "luck",
    Luck,
    Luck.draft,
    lambda draft, history, span: count_dice(draft, (each.fact for each in history.logged(*span))),
    freeze,
    thaw,
    every=1000,
)
PROJECTIONS.append(LUCK)


def luck(tracker: Tracker, moment: BranchAt) -> LuckTable:
    return luck_table(tracker.states_of(LUCK).at(moment.history, moment.seq), moment.state, moment.seq)
