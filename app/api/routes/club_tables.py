"""A club's own tables: reading them as typed or from a spreadsheet, and saving and loading a whole set."""

import hashlib
from functools import partial
from typing import Annotated, Any

import msgspec
from flask import Response
from msgspec import Meta

from app.api.call import ApiCall, reply
from app.api.reading import Reader, parse_json
from app.api.route import B, route
from app.api.uploads import LIST_TYPES, Encoding, download, uploaded
from app.files.club_tables.sets import MAX_SET_FILE, RuleSet, SetChanges, SetPart, set_of
from app.files.club_tables.sheet import MAX_TABLE_FILE, read_table
from app.files.club_tables.typed import TableDraft, Typed, TypedTable, drafted
from app.files.limits import unreadable
from app.files.text import decoded
from app.problems import Malformed, Problem, invalid
from app.services import play
from app.services.effect_words import EffectReader, NotAnEffect, looks_like_effects
from app.services.tokens import Role
from events.campaign.between_games import Holder
from events.campaign.effects import Effects
from events.fields import Name, Slug
from rules import engine
from rules.refusals import Invalid

_set_reader = Reader(RuleSet, "request")


class EffectWords(msgspec.Struct):
    words: Typed


class EffectsRead(msgspec.Struct):
    effects: Effects


class TableOptions(msgspec.Struct):
    id: Annotated[Slug | None, Meta(description="The table that it is to replace.")] = None
    name: Annotated[Name | None, Meta(description="In place of the sheet's title.")] = None
    of: Holder = "survivor"
    encoding: Encoding = None


class SetOptions(msgspec.Struct):
    preview: Annotated[bool, Meta(description="Answer 200 with what would change, and write nothing.")] = (
        False
    )


class SetLoaded(msgspec.Struct):
    """What is already as the set has it is in neither list. A preview has no `action`."""

    added: list[SetPart]
    replaced: list[SetPart]
    warnings: list[str]
    action: str | None


@route("POST", B + "/effects/read", Role.VIEWER, example={"words": "heal D3 wounds, miss 1 game"})
def read_effects(call: ApiCall, body: EffectWords) -> EffectsRead:
    """Read effects that are written in words. Nothing is saved."""
    try:
        return EffectsRead(EffectReader(call.reader.state).read(body.words))
    except NotAnEffect as error:
        raise invalid("words", str(error)) from None


@route(
    "POST",
    B + "/tables/check",
    Role.PLAYER,
    example={"name": "Luck", "rows": [{"roll": "1-5"}, {"roll": "6+", "effects": "heal all wounds"}]},
)
def check_table(call: ApiCall, body: TypedTable) -> TableDraft:
    """Read a table as people write one, with each row's chance and any fault. Nothing is saved."""
    return _checked(call, body)


@route(
    "POST",
    B + "/imports/table",
    Role.PLAYER,
    upload=LIST_TYPES,
    limit=MAX_TABLE_FILE,
    example="D6,Result,Effects\n1-5,Nothing,\n6+,A good night,heal all wounds\n",
)
def import_table(call: ApiCall, query: TableOptions) -> TableDraft:
    """Read a table from CSV, TSV, xlsx or pasted cells, and check it. Nothing is saved."""
    is_effects = partial(looks_like_effects, call.reader.state)
    typed, warnings = read_table(uploaded(call), query.encoding, is_effects)
    draft = _checked(
        call, msgspec.structs.replace(typed, id=query.id, of=query.of, name=query.name or typed.name)
    )
    draft.warnings = warnings + draft.warnings
    return draft


def _checked(call: ApiCall, typed: TypedTable) -> TableDraft:
    draft = drafted(call.reader.state, typed)
    if draft.table:
        request = _setting({"tables": {draft.id: msgspec.json.decode(msgspec.json.encode(draft.table))}})
        try:
            outcome = engine.play(call.reader.state, request, call.tracker.chance, "check")
            draft.warnings = list(outcome.warnings)
        except Invalid as error:
            draft.table = None
            draft.errors = {error.field.removeprefix(f"house_rules.tables.{draft.id}."): [error.detail]}
    return draft


def _setting(house_rules: dict[str, Any]) -> dict[str, Any]:
    return {"type": "rules.set", "house_rules": house_rules}


@route("GET", B + "/set", Role.VIEWER, replies={200: RuleSet}, beyond_log=True)
def get_set(call: ApiCall) -> Response:
    """Download the club's counters, items and tables, to load into another campaign."""
    content = msgspec.json.format(msgspec.json.encode(set_of(call.reader.state)), indent=1)
    return download(content, "application/json", f"{call.campaign.id}-set.json")


@route(
    "POST",
    B + "/imports/set",
    Role.PLAYER,
    replies={201: SetLoaded, 200: SetLoaded},
    errors=(409,),
    writes=True,
    if_match=True,
    upload=LIST_TYPES,
    limit=MAX_SET_FILE,
    example='{"counters": {"scrap": {"name": "Scrap", "of": "party"}}}',
)
def import_set(call: ApiCall, query: SetOptions) -> Response:
    """Load a set, as one `rules.set`. It replaces what has the same id, and leaves the rest."""
    data = uploaded(call)
    if repeat := call.take_key(lambda: hashlib.sha256(data).digest()):
        return repeat
    loaded = _read_set(data)

    def load() -> SetLoaded:
        changes = SetChanges(call.reader_of(call.branch_named(call.branch.id)).state.house_rules, loaded)
        if not changes.house_rules:
            raise invalid("file", "The campaign already has all of this set.")
        take = play.preview if query.preview else play.play
        played = take(call.tracker, call.caller, call.branch, [_setting(changes.house_rules)])
        action = None if query.preview else played.entries[0].id
        return SetLoaded(changes.added, changes.replaced, played.warnings, action)

    if query.preview:
        call.check_head(call.branch)
        return reply(load())
    return call.commit(load, on=call.branch)


def _read_set(data: bytes) -> RuleSet:
    advice = "Choose a file that was saved from the Between games page."
    try:
        given = parse_json(decoded(data)[0].encode())
    except Problem as problem:
        why = problem.detail.replace("The body", "it") if problem.code != "bad_file" else "it is not text."
        raise unreadable(f"The file is not a set: {why} {advice}") from None
    if not isinstance(given, dict) or not any(given.get(rule) for rule in RuleSet.__struct_fields__):
        raise unreadable(f"The file holds no counters, items or tables. {advice}")
    try:
        loaded: RuleSet = _set_reader.read(given)
    except Malformed as problem:
        path, messages = next(iter(problem.more["errors"].items()))
        steps = (f"number {int(step) + 1}" if step.isdecimal() else step for step in path.split("."))
        raise unreadable(f"The set is faulty at {', '.join(steps)}: {messages[0]}") from None
    return loaded
