"""A team as it is typed. The same roster is checked against a game's limits and put on the table."""

from dataclasses import dataclass
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from events.campaign.overrides import Statline
from events.fields import Inches, Name
from modes.common.forces import ArmKind, ArmRule, Rank, Side
from projections.state.campaign import Campaign
from rules.fields import PlayerName, SurvivorId, slug
from rules.survivors.roster import ProfileChoice

MAX_ENTRIES = 100

Points = Annotated[float, Meta(ge=0, le=10_000)]
Size = Annotated[int, Meta(ge=1, le=100)]
Slot = Literal["hq", "elites", "troops", "fast_attack", "heavy_support", "transport", "other"]
UnitType = Literal[
    "infantry",
    "jump",
    "jet_pack",
    "bike",
    "jetbike",
    "artillery",
    "cavalry",
    "beast",
    "monstrous",
    "walker",
    "vehicle",
]
Theme = Literal["jump", "jet_pack", "bike", "jetbike", "cavalry", "beast", "two_up_saves", "three_wounds"]
RuleName = Annotated[str, Meta(min_length=1, max_length=60, examples=["fearless"])]
RuleNames = Annotated[list[RuleName], Meta(max_length=20)]


class RosterWeapon(msgspec.Struct, kw_only=True):
    """A weapon by name. Figures go over those of a known one, and any other needs a `type`."""

    name: Name
    upgrade: Annotated[bool | None, Meta(description="Whether it was bought, or came with the model.")] = None
    type: ArmKind | None = None
    range: Inches | None = None
    s: Annotated[int, Meta(ge=1, le=10)] | None = None
    ap: Annotated[int, Meta(ge=1, le=6)] | None = None
    shots: Annotated[int, Meta(ge=1, le=20)] | None = None
    rules: Annotated[list[ArmRule], Meta(max_length=12)] | None = None


class UnitRule(msgspec.Struct):
    """An ability that is bought once for a whole unit."""

    name: RuleName
    points: Points


class TeamModel(msgspec.Struct, kw_only=True):
    """One model, or several that are alike. A check reports whatever is left out as unchecked."""

    name: Name | None = None
    count: Size = 1
    survivor: Annotated[
        SurvivorId | None, Meta(description="A campaign survivor, with their own figures.")
    ] = None
    profile: ProfileChoice | None = None
    weapons: Annotated[list[Name | RosterWeapon], Meta(max_length=10)] | None = None
    rules: Annotated[
        RuleNames, Meta(description="Special rules. Those of M2 are applied, and others shown.")
    ] = []
    points: Annotated[Points | None, Meta(description="For one model, with its wargear.")] = None
    leader: Annotated[bool, Meta(description="The team's leader.")] = False
    promotion: Annotated[
        Statline | None,
        Meta(description="The figures that change in its unit's leader version; none if it has none (K9)."),
    ] = None
    player: Annotated[PlayerName | None, Meta(description="Where the team is shared among players.")] = None
    armour: (
        Annotated[
            list[Annotated[int, Meta(ge=1, le=20)]],
            Meta(min_length=3, max_length=3, description="Front, side, rear."),
        ]
        | None
    ) = None
    entry: Annotated[Name | None, Meta(description="The codex unit that it comes from.")] = None
    entry_points: Annotated[
        Points | None, Meta(description="Its unit's price, where it has none itself.")
    ] = None
    entry_size: Annotated[Size | None, Meta(description="How many models that price buys.")] = None
    entry_limit: Annotated[Size | None, Meta(description="The most models that its unit can have.")] = None
    slot: Slot | None = None
    type: UnitType | None = None
    character: Annotated[bool | None, Meta(description="A sergeant, or another unit leader.")] = None
    unique: bool | None = None
    extra_rules: Annotated[RuleNames, Meta(description="Special rules that the game lets a team pick.")] = []
    unit_rules: Annotated[list[UnitRule], Meta(max_length=10)] = []
    aura: Annotated[RuleNames, Meta(description="Rules that its wargear gives to its whole unit.")] = []
    needs_transport: bool = False
    large_base: Annotated[bool, Meta(description="It stands on a 40 mm base.")] = False

    @property
    def label(self) -> str:
        return self.name or self.survivor or self.entry or "Model"

    @property
    def price(self) -> float | None:
        """An equal share of its unit's price, where that is given, and then `points`."""
        if self.entry_points is not None and self.entry_size:
            return self.entry_points / self.entry_size + (self.points or 0)
        return None if self.entry_points is not None else self.points

    @property
    def arms(self) -> list[RosterWeapon]:
        return [RosterWeapon(name=each) if isinstance(each, str) else each for each in self.weapons or ()]


TeamModels = Annotated[list[TeamModel], Meta(min_length=1, max_length=MAX_ENTRIES)]


class Roster(msgspec.Struct, kw_only=True):
    """A team to check. Those listed first take hits last."""

    models: TeamModels
    theme: Annotated[Theme | None, Meta(description="The one theme that it is built on, if any.")] = None


def rule_id(name: str) -> str:
    return slug(name).replace("-", "_") or name


@dataclass
class Team:
    """A roster that has passed its check, with each entry as models."""

    side: Side
    entries: list[tuple[TeamModel, Rank]]
    unchecked: tuple[str, ...]

    def player_of(self, campaign: Campaign, recruit: TeamModel) -> str | None:
        survivor = campaign.survivors.get(recruit.survivor or "")
        return recruit.player or self.side.player or (survivor.player if survivor else None)
