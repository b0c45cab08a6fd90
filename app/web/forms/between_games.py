"""The forms for a counter, an item and the rolls after a battle. A table's is written out in its template."""

from dataclasses import replace

import msgspec

from app.web.forms.choices import Choices, Option
from app.web.forms.edits import opened
from app.web.forms.field import Field
from app.web.forms.fields import Builder
from events.campaign.between_games import CounterRule, ItemRule
from events.campaign.house_rules import HouseRules

WHOM = {
    "survivor": "All survivors",
    "wounded": "The wounded",
    "downed": "The downed",
    "party": "Each party",
    "winner": "Winning parties",
}
_LABELS = {
    "of": "Kept by each",
    "start": "Starts at",
    "gain": "Gained after a battle",
    "battle": "For playing",
    "kill": "For each kill",
    "win": "For a win",
    "every": "A roll as it mounts up",
    "gained": "For every so many gained",
    "table": "Roll on",
    "daily_per_survivor": "Each midnight, per survivor",
    "when_out": "When it runs out, roll on",
    "use": "What using it does",
}


def definition_fields(choices: Choices, held: CounterRule | ItemRule) -> list[Field]:
    values = msgspec.json.decode(msgspec.json.encode(held))
    values = {name: value for name, value in values.items() if value not in (None, {}, [])}
    fields = [_relabelled(each) for each in Builder(choices, explicit=True).fields_of(type(held), values)]
    if held.name is None:
        return fields
    # What is emptied must be sent as its own kind of nothing, or the merge would keep the old value.
    nothing = {"gain": {}, "use": [], "start": 0, "daily_per_survivor": 0}
    return [
        opened(
            replace(each, merged=False, when_emptied=nothing.get(each.name)),
            values.get(each.name, nothing.get(each.name)),
        )
        for each in fields
    ]


def _relabelled(field: Field) -> Field:
    if field.name == "when_out":
        field = replace(field, value=field.value or None, options=[Option(None, "No table"), *field.options])
    return replace(
        field,
        label=_LABELS.get(field.name, field.label),
        help="Upkeep is a minus, such as -1." if field.name == "daily_per_survivor" else "",
        children=[_relabelled(each) for each in field.children],
    )


def after_battle_field(choices: Choices) -> Field:
    was = msgspec.json.decode(msgspec.json.encode(choices.state.house_rules.after_battle))
    others = set(HouseRules.__struct_fields__) - {"after_battle"}
    (rolls,) = Builder(choices).fields_of(HouseRules, {"after_battle": was}, others)

    def worded(row: Field) -> Field:
        table, whom = row.children
        options = [Option(*each) for each in WHOM.items()]
        return replace(row, children=[table.called("Roll on"), replace(whom, options=options)])

    rows, blank = [*map(worded, rolls.children)], rolls.blank and worded(rolls.blank)
    return opened(replace(rolls, label="Rolls", help="", children=rows, blank=blank).with_a_row(), was)
