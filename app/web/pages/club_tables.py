"""The club's counters, items and tables: a page to read them on, and a screen to change each."""

import msgspec
from flask import Response

from app.files.club_tables.sets import MAX_SET_FILE
from app.files.club_tables.sheet import MAX_TABLE_FILE
from app.files.club_tables.typed import TypedRow, as_typed
from app.files.starter_set import starter_set
from app.problems import not_found
from app.web.forms.actions import choices_for
from app.web.forms.between_games import WHOM, after_battle_field, definition_fields
from app.web.page import BRANCH, Visit, page
from events.campaign.between_games import CounterRule, ItemRule, TableRule
from rules.campaign.house_rules.results import row_chances

_HERE = BRANCH + "/rules/between-games"


@page(_HERE)
def between_games(visit: Visit) -> Response:
    state, edits = visit.state, visit.may.take("rules.set")
    rows = {
        id: list(zip((as_typed(state, row) for row in table.rows), row_chances(table), strict=True))
        for id, table in state.house_rules.tables.items()
        if table
    }
    starter = starter_set() if edits else None
    return visit.render(
        "club_tables/all.html", rows=rows, whom=WHOM, edits=edits, starter=starter, limit=MAX_SET_FILE
    )


def _asked_for(visit: Visit, rule: str) -> str | None:
    """The `id` of the one to change, or None for a new one."""
    id = visit.request.args.get("id")
    if id is not None and id not in getattr(visit.state.house_rules, rule):
        raise not_found(rule[:-1], id)
    return id


@page(_HERE + "/table", for_runner=True)
def edit_table(visit: Visit) -> Response:
    id = _asked_for(visit, "tables")
    table = visit.state.house_rules.tables.get(id or "") or TableRule(dice="")
    return visit.render(
        "club_tables/table.html",
        rule="tables",
        id=id,
        held=table,
        was=msgspec.to_builtins(table),
        rows=[as_typed(visit.state, row) for row in table.rows] or [TypedRow()] * 3,
        blank=TypedRow(),
        limit=MAX_TABLE_FILE,
    )


@page(_HERE + "/counter", for_runner=True)
def edit_counter(visit: Visit) -> Response:
    return _definition(visit, "counters", CounterRule())


@page(_HERE + "/item", for_runner=True)
def edit_item(visit: Visit) -> Response:
    return _definition(visit, "items", ItemRule())


def _definition(visit: Visit, rule: str, blank: CounterRule | ItemRule) -> Response:
    id = _asked_for(visit, rule)
    held = getattr(visit.state.house_rules, rule).get(id, blank)
    fields = definition_fields(choices_for(visit, visit.state), held)
    return visit.render("club_tables/definition.html", rule=rule, id=id, held=held, own=fields)


@page(_HERE + "/after-battle", for_runner=True)
def edit_after_battle(visit: Visit) -> Response:
    rolls = after_battle_field(choices_for(visit, visit.state))
    return visit.render("club_tables/after_battle.html", rolls=rolls)
