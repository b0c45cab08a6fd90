"""A table as it is typed, read as the house rules would hold it."""

import re
from typing import Annotated

import msgspec
from msgspec import Meta

from app.files.club_tables.dates import meanings
from app.files.club_tables.ranges import dice_for, span_in
from app.files.limits import shown
from app.services.effect_words import EffectReader, NotAnEffect, effects_told
from events.campaign.between_games import MAX_ROW_TEXT, MAX_ROWS, Holder, ResultRow, TableRule
from events.fields import DICE, MAX_NAME, MAX_TEXT, Slug
from projections.state.campaign import Campaign
from rules.campaign.house_rules.checks import cover_faults
from rules.campaign.house_rules.results import row_chances
from rules.fields import free_id, slug

Typed = Annotated[str, Meta(max_length=MAX_TEXT)]


class TypedRow(msgspec.Struct, frozen=True):
    """`roll` is such as 2-3 or 12+, and `effects` are in words."""

    roll: Typed = ""
    text: Typed = ""
    effects: Typed = ""


class TypedTable(msgspec.Struct, frozen=True):
    """With no `dice`, they are worked out from the rows. With no `id`, it is a new table."""

    rows: Annotated[list[TypedRow], Meta(max_length=MAX_ROWS)] = []
    id: Slug | None = None
    name: Annotated[str, Meta(max_length=MAX_NAME)] = ""
    of: Holder = "survivor"
    dice: Annotated[str, Meta(max_length=40)] | None = None


class TableDraft(msgspec.Struct):
    """Without `errors`, which go by paths in `typed`, `table` is ready for `rules.set` under `id`."""

    id: str
    typed: TypedTable
    table: TableRule | None
    chances: Annotated[list[float | None], Meta(description="Of each row whose results could be read.")]
    errors: dict[str, list[str]]
    warnings: list[str] = []


def as_typed(campaign: Campaign, row: ResultRow) -> TypedRow:
    joint = " to " if row.low < 0 else "-"
    roll = str(row.low) if row.low == row.high else f"{row.low}{joint}{row.high}"
    return TypedRow(roll, row.text, effects_told(row.effects, campaign))


def new_id(campaign: Campaign, rule: str, name: str) -> str:
    """For a counter, an item or a table."""
    return free_id(slug(name) or rule[:-1], getattr(campaign.house_rules, rule).__contains__)


def drafted(campaign: Campaign, typed: TypedTable) -> TableDraft:
    """Every fault of its rows at once. Whether it fits the other house rules is for `rules.set` to say."""
    id, name = typed.id or new_id(campaign, "tables", typed.name), typed.name.strip() or None
    spans = [span_in(row.roll) for row in typed.rows]
    dice = (typed.dice or "").strip().upper() or dice_for([span for span in spans if span]) or ""
    errors: dict[str, list[str]] = {}
    if not (has_dice := re.fullmatch(DICE, dice)):
        errors["dice"] = ["Say which dice are rolled, such as D6, 2D6+1 or D66."]
    reader, rows = EffectReader(campaign, {id: TableRule(name)}), {}
    for index, (row, span) in enumerate(zip(typed.rows, spans, strict=True)):
        try:
            effects = reader.read(row.effects, mark=row.text.partition(": ")[0][:MAX_NAME].strip(" ."))
        except NotAnEffect as error:
            effects, errors[f"rows.{index}.effects"] = (), [f"The row for {row.roll or row.text}: {error}"]
        if len(row.text) > MAX_ROW_TEXT:
            errors[f"rows.{index}.text"] = [f"A row's text has at most {MAX_ROW_TEXT:,} characters."]
        if span is None:
            errors[f"rows.{index}.roll"] = [_why_unread(row.roll)]
        elif has_dice:
            low, high = span.on(dice)
            rows[index] = ResultRow(low, None if high == low else high, row.text, effects)
    table = TableRule(name, typed.of, dice, tuple(rows.values()))
    for fault in cover_faults(table) if has_dice and all(spans) else ():
        errors.setdefault(fault.field, []).append(fault.detail)
    chances = dict(zip(rows, map(float, row_chances(table)), strict=True)) if rows else {}
    return TableDraft(
        id=id,
        typed=msgspec.structs.replace(typed, dice=dice or None),
        table=None if errors else table,
        chances=[chances.get(index) for index in range(len(spans))],
        errors=errors,
    )


def _why_unread(roll: str) -> str:
    if found := meanings(roll):
        ranges = " or ".join(f"{low}-{high}" for low, high in found)
        return (
            f"A spreadsheet has made the date {shown(roll)} of what may have been {ranges}. Type the range."
        )
    if not roll.strip():
        return "Give the results that this row is for, such as 4, 2-3 or 12+."
    return f"{shown(roll)} is not one unbroken run of results, such as 4, 2-3 or 12+."
