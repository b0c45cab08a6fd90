"""Seasons and awards."""

from events.battles import BattleEnded
from events.campaign.seasons import AwardGiven, SeasonEnded
from projections.battles.scores import SIDES, credit
from projections.fold import folds, reacts_to
from projections.state.campaign import Campaign
from projections.state.models import Score
from projections.state.seasons import Season
from projections.story import Names, counted, tells


@reacts_to(BattleEnded)
def _count_game(campaign: Campaign, _: BattleEnded) -> None:
    campaign.season = Season(campaign.season.number, campaign.season.games + 1)


@folds(SeasonEnded)
def _begin_next(campaign: Campaign, event: SeasonEnded) -> None:
    campaign.season = Season(event.season + 1)


@folds(AwardGiven)
def _award(campaign: Campaign, event: AwardGiven) -> None:
    if event.survivor:
        points = campaign.survivors[event.survivor].points + event.points
        campaign.change_survivor(event.survivor, points=points)
    for side in SIDES:
        if event.points and (name := getattr(event, side)):
            credit(campaign, f"{side}:{name}", Score(points=event.points))


@tells(SeasonEnded)
def _ended(event: SeasonEnded, _: Names) -> str:
    name = f", {event.name}," if event.name else ""
    return f"Season {event.season}{name} ends, and season {event.season + 1} begins."


@tells(AwardGiven)
def _given(event: AwardGiven, names: Names) -> str:
    winner = names[event.survivor] if event.survivor else event.player or event.party
    season = f" for season {event.season}" * event.late
    points = f", with {counted(event.points, 'point')}" if event.points else ""
    return f"The award “{event.title}”{season} goes to {winner}{points}."
