"""Ending a season, and giving awards."""

from typing import Annotated

import msgspec
from msgspec import Meta

from events.campaign.seasons import AwardGiven, SeasonEnded
from events.fields import MAX_COUNT, Name
from projections.names import names_in
from rules.action import Action, Events, Who, action
from rules.fields import PartyName, PlayerName, SurvivorId
from rules.refusals import Forbidden, Invalid
from rules.table import Table

MAX_AWARDS = 100

SeasonNumber = Annotated[int, Meta(ge=1, le=10**6)]
SeasonAsked = Annotated[SeasonNumber | None, Meta(description="Left out, the standings are for all time.")]
AwardPoints = Annotated[
    int, Meta(ge=-MAX_COUNT, le=MAX_COUNT, description="They go to whoever is named, and to nobody else.")
]


class NewAward(msgspec.Struct, kw_only=True):
    """For one survivor, player or party."""

    title: Name
    survivor: SurvivorId | None = None
    player: PlayerName | None = None
    party: PartyName | None = None
    points: AwardPoints = 0


def _given(table: Table, award: "NewAward | GiveAward", season: int, path: str = "") -> AwardGiven:
    campaign = table.campaign
    if sum(map(bool, (award.survivor, award.player, award.party))) != 1:
        raise Invalid(f"{path}survivor", f"Give “{award.title}” to one survivor, one player or one party.")
    if award.survivor:
        table.survivor(award.survivor)
    if award.party and award.party not in names_in(campaign, "party"):
        table.refuse_live(Invalid(f"{path}party", f"There is no party called {award.party}."))
    if award.player and award.player not in names_in(campaign, "player"):
        table.warn(f"{award.player} has no survivors and has played no game. Check the name.")
    return AwardGiven(
        award.title,
        season,
        survivor=award.survivor,
        player=award.player,
        party=award.party,
        points=award.points,
        late=season < campaign.season.number,
    )


@action("award.give", who=Who.GM, example={"title": "Best Painted", "player": "Ann", "points": 2})
class GiveAward(Action):
    """Give an award to a survivor, a player or a party. Its points count in its season's standings."""

    title: Name
    survivor: SurvivorId | None = None
    player: PlayerName | None = None
    party: PartyName | None = None
    points: AwardPoints = 0
    season: Annotated[
        SeasonNumber | None, Meta(description="It may be one that has ended. Left out, it is this one.")
    ] = None

    def decide(self, table: Table) -> Events:
        now = table.campaign.season
        if self.season is None and now.number > 1 and not now.games:
            table.warn(
                f"This counts in season {now.number}, which has had no game yet. "
                f"If it was meant for season {now.number - 1}, undo it and give it for that season."
            )
        season = self.season or now.number
        if season > now.number:
            table.refuse_live(Invalid("season", f"Season {season} has not begun."))
        yield _given(table, self, min(season, now.number))


@action("season.end", who=Who.GM, example={"name": "The Long Winter"})
class EndSeason(Action):
    """End the season, with any awards. The next begins at once, and survivors and stores carry on."""

    name: Annotated[Name | None, Meta(description="What the season that ends is to be called.")] = None
    awards: Annotated[list[NewAward], Meta(max_length=MAX_AWARDS)] = []
    season: Annotated[
        SeasonNumber | None, Meta(description="The one that is meant, so that a second tap ends no other.")
    ] = None

    def decide(self, table: Table) -> Events:
        now = table.campaign.season
        if self.season and self.season != now.number:
            why = "has already ended" if self.season < now.number else "has not begun"
            table.refuse_live(Forbidden(None, f"Season {self.season} {why}."))
        for battle in table.campaign.battles.values():
            table.require_live(battle.paused, None, f"{battle.name} is being played. End or pause it first.")
            table.warn(
                f"{battle.name} is not over. Its kills, bites and losses so far stay in season {now.number}, "
                "and its result will count in the next."
            )
        if not now.games:
            table.warn(f"No game was finished in season {now.number}.")
        for place, award in enumerate(self.awards):
            if not (award.survivor and not table.live and table.find(award.survivor, "survivor") is None):
                yield _given(table, award, now.number, f"awards.{place}.")
        yield SeasonEnded(now.number, self.name)
