"""Forms follow from declarations, so these hold for every action, present and to come."""

import msgspec.inspect as mi
import pytest

from app.web.forms.actions import action_form
from app.web.forms.choices import Choices
from app.web.words import for_players
from projections.state.campaign import Campaign
from rules.action import ACTIONS, Action, Who, action
from rules.mode import MODES
from tests.support.pages import html_of, links_of, owners_browser

HOME = "/c/aerni/main"
CHOICES = Choices(Campaign())


def held(field):
    """What a field would send untouched."""
    inner = [(each.name, held(each)) for each in field.children]
    given = [(name, value) for name, value in inner if value not in (..., {}, [])]
    match field.kind:
        case "object":
            return dict(given)
        case "list":
            return [value for _, value in given]
        case "map":
            return {row["key"]: row.get("value", {}) for _, row in given}
        case "either":
            return given[0][1] if given else ...
        case "select" | "picks" if field.given:
            wanted = field.value if field.kind == "picks" else [field.value]
            assert all(value in [option.value for option in field.options] for value in wanted)
    return field.value if field.given else ...


def everything_in(fields):
    for each in fields:
        yield each
        yield from everything_in([*each.children, *filter(None, [each.blank])])


@pytest.mark.parametrize("type", ACTIONS)
def test_a_form_has_every_field_and_holds_its_actions_example(type):
    kind = ACTIONS[type]
    example = {name: value for name, value in kind.DECLARED.example.items() if name not in ("dice", "force")}
    form = action_form(kind, CHOICES, example)
    fields = form.fields + form.more
    declared = {each.encode_name for each in mi.type_info(kind).fields} - {"dice", "missing_dice", "force"}
    assert {each.name for each in fields} == declared | {"type"}
    assert {each.name: held(each) for each in fields if each.name in example} == example
    assert {
        each.refers for each in everything_in(fields) if each.refers and CHOICES.of(each.refers) is None
    } <= {"picture"}


def test_an_attacks_needed_fields_come_first_and_a_long_list_to_tick_is_folded_away():
    shot = [each.name for each in action_form(ACTIONS["unit.shoot"], CHOICES, {}).fields]
    assert set(shot[:3]) == {"unit", "range", "target"}
    assert "gear" in [each.name for each in action_form(ACTIONS["survivor.add"], CHOICES, {}).more]


def test_the_odds_panel_follows_the_declaration_and_not_the_names_of_the_rolls(monkeypatch):
    monkeypatch.setattr("rules.action.ACTIONS", {})

    @action("throw", who=Who.GM, example={}, rolls={"aim": 6}, odds_panel=True)
    class Throw(Action):
        """Throw a brick."""

    @action("drill", who=Who.GM, example={}, rolls={"to_hit": 6, "to_wound": 6})
    class Drill(Action):
        """Shoot at tins."""

    assert [action_form(kind, CHOICES, {}).offer.has_odds for kind in (Throw, Drill)] == [True, False]


def test_a_description_names_fields_and_actions_as_the_forms_do():
    told = for_players("With `at_edge` null, wait for blast.resolve or `turn.next`. See rules.md.")
    assert told == "With “at edge” None, wait for “Resolve blast” or “Next turn”. See rules.md."


def test_every_action_is_reached_by_a_link_and_only_in_a_game_that_it_suits(app, tracker, club):
    gm = owners_browser(app, tracker)

    def offered(path):
        return {
            link.partition("/act/")[2].partition("?")[0]: link
            for link in links_of(gm, path)
            if "/act/" in link
        }

    reached = offered(f"{HOME}/act")
    for mode in MODES:
        club.act("battle.start", battle=mode, mode=mode, survivors=[])
        found = offered(f"{HOME}/battles/{mode}") | offered(f"{HOME}/act?battle={mode}")
        assert all(mode in (ACTIONS[type].DECLARED.modes or [mode]) for type in found)
        reached |= found
    assert ACTIONS.keys() - reached.keys() == {"roster.import", "battle.write_up", "write_up.withdraw"}
    for link in reached.values():
        html_of(gm, link)
