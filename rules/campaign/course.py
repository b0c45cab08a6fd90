"""A campaign's start, its house rules, its notes and its free rolls."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import msgspec
from msgspec import UNSET, Meta

from events.campaign.course import CampaignStarted, DiceRolled, HouseRulesChanged, NoteAdded
from events.campaign.house_rules import BETWEEN_GAMES, BY_ID, HouseRules
from events.fields import DiceExpression, Name, Text
from events.records import Request
from projections.state.campaign import Campaign
from rules.action import Action, Declaration, Events, Who, action
from rules.campaign.house_rules import between_games, profiles, weapons
from rules.campaign.house_rules.checks import check_between_games
from rules.campaign.house_rules.figures import Figures, require_room
from rules.dice import TableDice, read_expression
from rules.engine import Outcome, decide
from rules.fields import MAX_LISTED, HouseRuleChanges, PlayerName, SurvivorId
from rules.mode import MODES
from rules.refusals import Invalid
from rules.table import Table

START = "campaign.start"
_MERGES: dict[str, Callable[[Table, str, Figures | None], Figures | None]] = {
    "weapons": weapons.merged,
    "profiles": profiles.merged,
    **{rule: partial(between_games.merged, rule) for rule in BETWEEN_GAMES if rule in BY_ID},
}


class StartCampaign(Action):
    """The first entry of every log. It is not declared, so nobody can post, drop or redo it."""

    DECLARED = Declaration(START, Who.GM, {})

    name: Name
    house_rules: HouseRuleChanges = {}

    def decide(self, table: Table) -> Events:
        _require_games(self.house_rules)
        later = dict.fromkeys((*BY_ID, *BETWEEN_GAMES))
        settings = {rule: value for rule, value in self.house_rules.items() if rule not in later}
        yield CampaignStarted(self.name, msgspec.convert(settings, HouseRules))
        if figures := {rule: self.house_rules[rule] for rule in later if self.house_rules.get(rule)}:
            yield from _change(table, figures)


def _require_games(changes: Request) -> None:
    for id in changes.get("games", ()):
        if id not in MODES:
            raise Invalid(
                "house_rules.games", f"There is no game called {id}. Choose from {', '.join(MODES)}."
            )


def _change(table: Table, changes: Request) -> Events:
    """Every `like` means the weapon or profile as it was before this change."""
    campaign, changes, before = table.campaign, dict(changes), table.campaign.house_rules
    for rule, merged in _MERGES.items():
        if rule in changes:
            changes[rule] = {id: merged(table, id, change) for id, change in changes[rule].items()}
    defaults = {id: weapons.default_of(campaign, id) for id in changes.get("weapons", ())}
    zombies = profiles.of_their_stage(table) if "profiles" in changes else None
    # As it will be read back from the log, with lists for tuples: a redo compares the two.
    changes = msgspec.json.decode(msgspec.json.encode(changes))
    yield HouseRulesChanged(changes, called=_called(before, changes))
    for rule in BY_ID:
        require_room(getattr(campaign.house_rules, rule), rule)
    for id, default in defaults.items():
        yield from weapons.put_in_force(table, id, default, changes["weapons"][id])
    if changes.keys() & {*BETWEEN_GAMES, "weapons"}:
        check_between_games(table, before)
    if zombies:
        yield from profiles.put_in_force(table, zombies)


def _called(before: HouseRules, changes: Request) -> dict[str, dict[str, str]]:
    """The names of what a change gives only by its id."""
    rolled = [each["table"] for each in changes.get("after_battle", ())]
    called: dict[str, dict[str, str]] = {}
    for rule in (each for each in BETWEEN_GAMES if each in BY_ID):
        given = dict.fromkeys(rolled if rule == "tables" else ()) | changes.get(rule, {})
        for id, whole in given.items():
            if not whole and (was := getattr(before, rule).get(id)):
                called.setdefault(rule, {})[id] = was.name
    return called


def start(name: str, house_rules: Request, id: str) -> Outcome:
    request = {"type": START, "name": name, "house_rules": house_rules}
    return decide(Campaign(), StartCampaign(name, house_rules), request, TableDice({}, None), id)


@action("rules.set", who=Who.GM, example={"house_rules": {"casualties": "out_of_action"}})
class SetHouseRules(Action):
    """Change house rules from now on. Settings, weapons and figures that are not named stay as they are."""

    house_rules: HouseRuleChanges

    def decide(self, table: Table) -> Events:
        changes = {rule: value for rule, value in self.house_rules.items() if value or rule not in BY_ID}
        if not changes:
            raise Invalid("house_rules", "Name at least one house rule.")
        _require_games(changes)
        yield from _change(table, changes)


@action("note", who=Who.ANY_PLAYER, example={"text": "The lights go out across the hab block."})
class Note(Action):
    """Add a line to the story."""

    text: Annotated[Text, Meta(min_length=1)]
    survivor: Annotated[SurvivorId | None, Meta(description="In whose life story it is a line.")] = None
    secret: Annotated[bool, Meta(description="Only the GMs and its author know, and those it is for.")] = (
        False
    )
    to: Annotated[
        list[PlayerName], Meta(max_length=MAX_LISTED, description="The players it is for. It is then secret.")
    ] = []

    def decide(self, table: Table) -> Events:
        about = table.survivor(self.survivor).id if self.survivor else UNSET
        if self.secret or self.to:
            yield NoteAdded(self.text, about, tuple(dict.fromkeys(self.to)), table.origin)
        else:
            yield NoteAdded(self.text, about)


@action(
    "roll",
    who=Who.ANY_PLAYER,
    rolls={"roll": None},
    example={"expression": "2D6+1", "label": "Searching the pharmacy", "dice": {"roll": [3, 5]}},
)
class FreeRoll(Action):
    """Roll for anything that the rules do not cover. It is logged, and changes nothing."""

    expression: DiceExpression
    label: Name
    survivor: Annotated[SurvivorId | None, Meta(description="Whose roll it is.")] = None

    TAKING_PART = ("survivor",)

    def decide(self, table: Table) -> Events:
        who = table.survivor(self.survivor).id if self.survivor else None
        count, sides, bonus = read_expression(self.expression)
        faces = table.roll("roll", count, f"for {self.label}", sides=sides, who=who)
        expression = str(self.expression).upper().replace(" ", "")
        yield DiceRolled(self.label, expression, tuple(faces), sum(faces) + bonus, who)
