"""Rosters and sheets."""

import hashlib
from typing import Annotated, Literal

import msgspec
from flask import Response
from msgspec import Meta

from app.api.call import ApiCall, reply
from app.api.mends import LayoutText, MendsText, layout_in, mends_in
from app.api.route import B, route
from app.api.uploads import LIST_TYPES, Encoding, download, uploaded
from app.files import tables
from app.files.limits import MAX_FILE
from app.files.packs import survivor_counters
from app.files.reading import read_list
from app.files.sheets.template import XLSX, template_csv, template_xlsx
from app.services import imports
from app.services.imports import ImportChoices, RosterImport
from app.services.long_writes import get_through
from app.services.tokens import Role
from events.fields import Name
from events.log.branches import Branch
from projections.state.campaign import Campaign
from rules.survivors.army_list import ArmyList


class ImportOptions(msgspec.Struct):
    preview: Annotated[bool, Meta(description="Answer 200 with what would happen, and write nothing.")] = (
        False
    )
    player: Annotated[Name | None, Meta(description="The player of every survivor imported.")] = None
    party: Annotated[Name | None, Meta(description="The party of every survivor imported.")] = None
    only: Annotated[
        Annotated[str, Meta(max_length=250_000)] | None,
        Meta(description="Ids from the preview, with commas between them."),
    ] = None
    encoding: Encoding = None
    mends: MendsText = None
    layout: LayoutText = None


def list_in(call: ApiCall, data: bytes, query: ImportOptions) -> ArmyList:
    counters = survivor_counters(call.reader.state)
    return read_list(data, query.encoding, layout=layout_in(query.layout), counters=counters)


def choices_in(query: ImportOptions) -> ImportChoices:
    only = None if query.only is None else imports.ids_in(query.only)
    return ImportChoices(player=query.player, party=query.party, only=only, mends=mends_in(query.mends))


class TemplateOptions(msgspec.Struct):
    format: Literal["csv", "xlsx"] = "csv"


@route(
    "POST",
    B + "/imports/roster",
    Role.GM,
    replies={201: RosterImport, 200: RosterImport},
    errors=(409,),
    writes=True,
    if_match=True,
    upload=LIST_TYPES,
    limit=MAX_FILE,
    lists=("only",),
    example="Name,BS,Save,Weapons\nSable,4,5+,autogun\n",
)
def import_roster(call: ApiCall, query: ImportOptions) -> Response:
    """Import a roster or a sheet, as one action.

    It takes .ros, .rosz, New Recruit JSON, CSV, TSV, xlsx or pasted cells, and tells them by content.
    """
    data = uploaded(call)
    if repeat := call.take_key(lambda: hashlib.sha256(data).digest()):
        return repeat
    army, choices = list_in(call, data, query), choices_in(query)
    if query.preview:
        call.check_head(call.branch)
        return reply(imports.preview(call.tracker, call.caller, call.branch, army, choices))

    def attempt(branch: Branch) -> Response:
        call.check_head(branch)
        return call.commit(imports.prepare(call.tracker, call.caller, branch, army, choices), on=branch)

    return get_through(call.tracker, call.branch, attempt, long=True)


@route("GET", "/imports/template", Role.VIEWER, replies={200: ("text/csv", XLSX)})
def get_sheet_template(call: ApiCall, query: TemplateOptions) -> Response:
    """Download a sheet of survivors to fill in."""
    return _template(query, None)


@route("GET", B + "/imports/template", Role.VIEWER, replies={200: ("text/csv", XLSX)})
def get_campaign_template(call: ApiCall, query: TemplateOptions) -> Response:
    """Download a sheet of survivors to fill in, with columns for the campaign's counters, items and marks."""
    return _template(query, call.reader.state)


def _template(query: TemplateOptions, campaign: Campaign | None) -> Response:
    if query.format == "xlsx":
        return download(template_xlsx(campaign), XLSX, "survivors.xlsx")
    return download(template_csv(campaign), tables.MEDIA_TYPE, "survivors.csv")
