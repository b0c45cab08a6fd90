"""Starting a battle, passing its turns and ending it."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Annotated, Any, Literal

from msgspec import Meta

from events.battles import BattleEnded, BattleStarted, Stakes
from events.fields import Name, Slug, Text
from events.zombies import ZombiesRemoved
from projections.battles.scores import is_on_roster
from projections.state.campaign import Campaign
from projections.state.models import Survivor
from projections.story import counted, spoken
from rules.action import Action, Events, Who, action
from rules.battles.aftermath import clear_up
from rules.battles.exhibitions import end_exhibition
from rules.battles.objectives import Achieved, ClaimedBy, achievements, claim_place, reward
from rules.battles.result import is_a_side, sides_in, who_won
from rules.battles.spoils import settle_up, showings
from rules.campaign.effects import EFFECT_ROLLS
from rules.campaign.locations import LocationId, locate
from rules.fields import (
    MAX_LISTED,
    BattleId,
    ModeId,
    NewBattleId,
    PartyName,
    PartyOrPlayer,
    PlayerName,
    SurvivorId,
    free_id,
    slug,
)
from rules.horde.wind import WIND_ROLLS, blow
from rules.mode import DEFAULT_MODE, MODES, WithModeRolls, mode_named, mode_of
from rules.refusals import Invalid, Unknown, taken
from rules.table import Table

Players = Annotated[list[PlayerName], Meta(max_length=MAX_LISTED)]
Result = Annotated[
    Name | None,
    Meta(description="In words. It counts as a win for a party or player it names, or for all if 'victory'."),
]
Winners = Annotated[
    list[PartyOrPlayer],
    Meta(max_length=MAX_LISTED, description="The parties or players who won, where `result` does not say."),
]
Points = Annotated[
    dict[PartyOrPlayer, Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]],
    Meta(max_length=MAX_LISTED, description="By party or player.", examples=[{"Dockers": 3}]),
]
PlayedOn = Annotated[str, Meta(extra={"format": "date"}, examples=["2026-03-01"])] | None
Leftovers = Annotated[
    Literal["keep", "remove"], Meta(description="What becomes of its zombies. Turned survivors always stay.")
]


class BattleOpening(Action, kw_only=True):
    """What it takes to start a battle. Its plan, if it has one, fills in what is left out."""

    battle: Annotated[
        NewBattleId | None, Meta(description="A plan's id, or a new one. Left out, it is made from the name.")
    ] = None
    name: Name | None = None
    mode: Annotated[
        ModeId | None,
        Meta(description="Left out, its plan's if it has one.", extra_json_schema={"default": DEFAULT_MODE}),
    ] = None
    scribes: Annotated[Players, Meta(description="Players who may record anything in it.")] = []
    party: PartyName | None = None
    survivors: Annotated[list[SurvivorId], Meta(max_length=MAX_LISTED)] | None = None
    entrants: Annotated[Players, Meta(description="Players who take part with one-off teams.")] = []
    stakes: Annotated[Stakes, Meta(description="After an exhibition, only the result lasts (M3).")] = (
        "campaign"
    )
    options: Annotated[
        dict[Slug, Any],
        Meta(
            max_length=50,
            description="The mode's own, as GET /modes lists them.",
            extra={"options_of": "mode"},
        ),
    ] = {}
    location: LocationId | None = None

    def made_up(self, campaign: Campaign) -> dict[str, str]:
        if self.battle:
            # The game that was played stays that game, whatever a correction does to its plan.
            plan = campaign.plans.get(self.battle)
            return {"mode": plan.mode} if plan and plan.mode and not self.mode else {}
        if stem := slug(self.name or ""):
            return {"battle": free_id(stem, campaign.knows_battle)}
        numbered = (f"battle-{number}" for number in count(campaign.battle_ids.count + 1))
        return {"battle": next(id for id in numbered if not campaign.knows_battle(id))}

    def open(self, table: Table, also: Sequence[str] = ()) -> Events:
        assert self.battle is not None, "made_up fills it in"
        mode = mode_named(self.mode or DEFAULT_MODE)
        options = mode.read_options(self.options)
        if table.campaign.has_had_battle(self.battle):
            raise taken("battle", self.battle)
        plan = table.campaign.plans.get(self.battle)
        called = self._called_up(table, plan.parties if plan else (), everyone=mode.musters_everyone)
        named = table.remaining([*(self.survivors or ()), *also], "survivor")
        named = [id for id in named if self.stakes == "exhibition" or _is_fit(table, id)]
        free = [each.id for each in called or () if not each.battle]
        # A redo goes on without those who are in another battle, but never empties a game for that.
        needed = bool(also) or not (free or any(not table.survivor(id).battle for id in named))
        team = dict.fromkeys([*free, *(id for id in named if _can_join(table, id, needed=needed))])
        if not team and called is not None and table.campaign.survivors:
            busy = any(each.battle for each in called)
            (table.require if busy else table.require_live)(False, None, "Nobody is free to take part.")
        name = self.name or (plan.name if plan else spoken(self.battle).capitalize())
        yield BattleStarted(
            battle=self.battle,
            name=name,
            mode=mode.id,
            survivors=tuple(team),
            scribes=tuple(self.scribes),
            stakes=self.stakes,
            options=options,
            players=tuple(dict.fromkeys(self.entrants)),
            planned=plan is not None,
        )
        if location := self.location or (plan and plan.location):
            yield locate(table, location)

    def _called_up(self, table: Table, planned: Sequence[str], *, everyone: bool) -> list[Survivor] | None:
        """Those who take part without being named, if they are free. None where only the named do."""
        if self.survivors is not None and self.party:
            raise Invalid("party", "Give a party or survivors, not both.")
        if self.survivors is not None or not (self.party or ((everyone or planned) and not self.entrants)):
            return None
        parties = [self.party] if self.party else planned
        roster = [each for each in table.campaign.living() if not parties or each.party in parties]
        if self.party and not roster and not is_on_roster(table.campaign, "party", self.party):
            table.refuse_live(Unknown(self.party, f"Nobody is in a party called {self.party}."))
        return [each for each in roster if each.standing and not (each.misses and self.stakes == "campaign")]


def _is_fit(table: Table, id: str) -> bool:
    """A redo goes on without one who now has a game to miss."""
    survivor = table.survivor(id)
    if survivor.misses and (table.live or table.force):
        table.require(False, None, f"{survivor.name} has {counted(survivor.misses, 'game')} still to miss.")
        return True
    return not survivor.misses


def _can_join(table: Table, id: str, *, needed: bool) -> bool:
    survivor = table.active(id, "survivor")
    if survivor.battle and (table.live or needed):
        table.require(False, None, f"{survivor.name} is in {table.campaign.battles[survivor.battle].name}.")
        return True
    return not survivor.battle


@action(
    "battle.start",
    who=Who.GM,
    opens_battle=True,
    rolls=WithModeRolls(WIND_ROLLS, "start"),
    example={"battle": "docks", "name": "The docks", "survivors": ["vex", "orla"]},
)
class StartBattle(BattleOpening, kw_only=True):
    """Open a battle for a party, for some survivors, or for all who are free."""

    wind: Annotated[bool, Meta(description="Roll the wind now and at each turn (Z12).")] = False

    def decide(self, table: Table) -> Events:
        if self.wind and self.mode not in (None, DEFAULT_MODE):
            raise Invalid("wind", f"Only {MODES[DEFAULT_MODE].name} has wind.")
        yield from self.open(table)
        if self.wind:
            yield from blow(table, asked=True)
        yield from mode_of(table).begin(table)


@action(
    "turn.next",
    who=Who.OWN | Who.TABLE,
    rolls=WithModeRolls({}, "turn", "harm"),
    example={"battle": "docks"},
    odds_panel=True,
)
class NextTurn(Action, kw_only=True):
    """End the turn and start the next, making the rolls that are due."""

    battle: BattleId

    def players(self, table: Table) -> Sequence[str]:
        return mode_of(table).to_play(table)

    def decide(self, table: Table) -> Events:
        yield from mode_of(table).next_turn(table)


@action(
    "battle.end",
    who=Who.TABLE,
    rolls=WithModeRolls(EFFECT_ROLLS, "end"),
    example={"battle": "docks", "result": "victory", "points": {"Dockers": 3}},
)
class EndBattle(Action, kw_only=True):
    """Close a battle. Those who were out of action come back with 1 wound (C8).

    Where the game has been won by its own rules, or keeps a score, the result, winners and points default
    to that.
    """

    battle: BattleId
    result: Result = None
    winners: Winners = []
    points: Points = {}
    report: Text = ""
    played_on: PlayedOn = None
    zombies: Leftovers = "keep"
    objectives: Achieved = {}
    claimed_by: ClaimedBy = None
    overrule: Annotated[
        bool, Meta(description="Count the result, winners and points as given, whatever the game says.")
    ] = False

    def outsiders(self, table: Table) -> Sequence[str | None]:
        _require_known(table, "points", self.points)
        sides = sides_in(table.campaign, table.battle)
        scorers = (name for name, points in self.points.items() if points)
        gainers = filter(None, [*scorers, *self.objectives.values(), self.claimed_by])
        return [None for name in gainers if name not in sides]

    def decide(self, table: Table) -> Events:
        battle, campaign, mode = table.battle, table.campaign, mode_of(table)
        _require_known(table, "points", self.points)
        _require_known(table, "winners", self.winners)
        winners, victory = self.winners, mode.victory(table)
        points = dict(self.points or (victory.points if victory and not self.overrule else {}))
        if self.overrule and victory:
            agrees = not self.result and set(winners) == set(victory.players)
            winners, victory = ([], victory) if agrees else (winners, None)
        won = who_won(table, self.result, winners, victory)
        credits = mode.credits(table) if battle.stakes == "campaign" else {}
        yield from mode.finish(table)
        for objective, by in achievements(table, self.objectives):
            if objective.points:
                points[by] = points.get(by, 0) + objective.points
            yield from reward(table, objective, by)
        if self.claimed_by:
            yield from claim_place(table, self.claimed_by)
        team = showings(table, won.survivors)
        yield from end_exhibition(table)
        yield from clear_up(table, battle.id)
        if self.zombies == "remove":
            for group in campaign.groups_in(battle.id):
                if not group.was:
                    yield ZombiesRemoved(group.id)
        yield BattleEnded(
            battle=battle.id,
            name=battle.name,
            survivors=battle.survivors,
            result=won.result,
            winners=tuple(id for id in battle.survivors if id in won.survivors),
            points=points,
            report=self.report,
            played_on=self.played_on,
            players=battle.players,
            victors=tuple(name for name in battle.players if name in won.players),
            won_by=tuple(won.sides),
            teams=battle.game.team_records() if battle.game else (),
            credits=credits,
        )
        yield from settle_up(table, battle, team)


def _require_known(table: Table, field: str, names: Iterable[str]) -> None:
    if strangers := [name for name in names if not is_a_side(table.campaign, table.battle, name)]:
        table.refuse_live(Invalid(field, f"There is no party or player called {strangers[0]}."))
