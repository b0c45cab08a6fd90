"""What an objective is worth, in words."""

from app.services.effect_words import effects_told
from events.plans import Objective
from projections.state.campaign import Campaign
from projections.story import counted


def rewards_told(objective: Objective, campaign: Campaign) -> str:
    points = counted(objective.points, "point") if objective.points else ""
    return ", ".join(filter(None, (points, effects_told(objective.effects, campaign))))
