"""The house rules as a form."""

from typing import NamedTuple

from app.web.forms.choices import Choices
from app.web.forms.field import Field
from app.web.forms.fields import Builder, plain
from events.campaign.house_rules import HouseRules


class RuleFields(NamedTuple):
    """`tables` are the long ones, which a page folds away."""

    settings: list[Field]
    tables: list[Field]


def house_rule_fields(choices: Choices) -> RuleFields:
    """Every rule, set as it now stands."""
    fields = Builder(choices, explicit=True).fields_of(HouseRules, plain(choices.state.house_rules))
    tables = [each for each in fields if each.kind in ("list", "map")]
    return RuleFields([each for each in fields if each not in tables], tables)
